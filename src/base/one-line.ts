/** For text that others wrote: it can neither start a line of its own, steer a terminal nor be shown out of order. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
