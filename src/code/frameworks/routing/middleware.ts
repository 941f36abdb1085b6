/** Which of a router's middleware a route below it runs. */
import { joinRoutePath, splitRoutePath } from './paths.ts';
import type { MiddlewareHalf } from './wiring.ts';

/** Middleware on the way to a route, with the full paths that it is limited to. */
export type PendingMiddleware = Omit<MiddlewareHalf, 'router'>;

export function pendingFrom(halves: readonly MiddlewareHalf[], parts: readonly string[]): PendingMiddleware[] {
  return halves.map((half) => ({ ...half, under: half.under?.map((path) => joinRoutePath([...parts, path])) }));
}

function comesBefore(call: string, other: string): boolean {
  const at = call.lastIndexOf('@') + 1;
  return at > 0 && other.startsWith(call.slice(0, at)) && Number(call.slice(at)) < Number(other.slice(at));
}

/** What is left for the route or the mount that the call `origin` adds. Below a mount, order is settled. */
export function runBy(steps: readonly PendingMiddleware[], origin: string): PendingMiddleware[] {
  return steps.flatMap((step) => {
    if (step.after === undefined) return step;
    return comesBefore(origin, step.after) ? [] : { ...step, after: undefined };
  });
}

export function isCovered(path: string, { under }: PendingMiddleware): boolean {
  if (!under) return true;
  const segments = splitRoutePath(path);
  return under.some((prefix) =>
    splitRoutePath(prefix).every(
      (wanted, i) =>
        wanted === segments[i] || wanted.startsWith('*') || (wanted.startsWith(':') && i < segments.length),
    ),
  );
}
