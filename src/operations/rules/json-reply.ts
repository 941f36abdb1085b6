import { mostThatFit, REPLY_LIMIT } from '../reply.ts';

/** Both renderers are generic so that an operation's output is inferred from its `run` alone. */
export function asJson<Output>(output: Output): string {
  return JSON.stringify(output);
}

/** Renders as JSON, dropping whole items from the end of one list if the reply would be too long. */
export function asJsonCutting<Field extends string>(
  field: Field,
): <Output extends Partial<Record<Field, unknown[]>>>(output: Output) => string {
  return (output) => {
    const whole = asJson(output);
    if (whole.length < REPLY_LIMIT) return whole;
    const items: unknown[] = output[field] ?? [];
    const withItems = (count: number): string => asJson({ ...output, [field]: items.slice(0, count), truncated: true });
    return withItems(mostThatFit(items.length, (count) => withItems(count).length < REPLY_LIMIT));
  };
}
