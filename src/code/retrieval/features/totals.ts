/** The highest value, or 0 if there is none. */
export const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
