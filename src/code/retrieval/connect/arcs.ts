import type { Hop } from '../../store/edge-table.ts';

/** What an edge means to a reader who follows the code. */
export const ARC_KINDS = ['call', 'boundary', 'data', 'indirect', 'mention'] as const;
export type ArcKind = (typeof ARC_KINDS)[number];

const BOUNDARY = /^(?:request|route|rpc|job|event|renders)/;

export function arcKindOf({ kind, reason, line }: Hop): ArcKind | undefined {
  if (kind === 'calls' || kind === 'instantiates') return 'call';
  if (kind === 'reads' || kind === 'writes') return 'data';
  if (kind === 'references') return 'mention';
  if (kind !== 'dispatches') return undefined;
  // A method leads to its overrides as surely as a route to its handler.
  return line === 0 || BOUNDARY.test(reason ?? '') ? 'boundary' : 'indirect';
}

/** How much of a symbol's relevance passes along one such edge. */
export const PASSES_ON: Readonly<Record<ArcKind, number>> = {
  call: 0.75,
  boundary: 0.95,
  data: 0.7,
  indirect: 0.6,
  mention: 0.5,
};
