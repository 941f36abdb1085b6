import type { DerivedEntity } from './derived.ts';
import type { Entity } from './unit.ts';

/** `overrides` is stored by the overriding method's file, and read backwards, as a `dispatches` edge. */
export const LINK_KINDS = [
  'calls',
  'instantiates',
  'dispatches',
  'overrides',
  'imports',
  'extends',
  'implements',
  'references',
  'reads',
  'writes',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface Link {
  kind: LinkKind;
  /** A symbol of the linked file. */
  from: Entity;
  to: Entity;
  line: number;
  reason: string | undefined;
  /** It rests on a name or a literal alone. */
  isInferred: boolean;
}

/**
 * A file's half of a dynamic hop. A symbol that `sends` on a channel reaches those that receive on it. What is given
 * to a channel that `forwards` to another arrives there too, as when a parameter is kept in a field. `receivesIfKept`
 * holds only after such a step: a lambda that is called at once already counts as a part of its author.
 */
export const END_ROLES = ['sends', 'receives', 'receivesIfKept', 'forwards'] as const;

/**
 * The edge has the kind and the reason that its receiver gives, or else those of its sender, or else it `dispatches`.
 * Only the receivers of a channel's highest `rank` are reached.
 */
export type ChannelEnd = { channel: string; line: number } & (
  | { role: 'sends'; symbol: Entity; kind?: LinkKind; reason?: string; isInferred?: boolean }
  | { role: 'receives' | 'receivesIfKept'; symbol: Entity; kind?: LinkKind; reason?: string; rank?: number }
  | { role: 'forwards'; into: string }
);

/** A method call whose receiver could not be typed. */
export interface UnresolvedCall {
  name: string;
  line: number;
}

/** What a framework runs by convention receives on this channel, on which nothing sends. */
export const ENTRY_POINTS = '[entry points]';

export interface FileLinks {
  derived: DerivedEntity[];
  links: Link[];
  ends: ChannelEnd[];
  unresolved: UnresolvedCall[];
  /** How many calls were bound inside the project, and how many are known to leave it or to go through a value. */
  boundCalls: number;
  otherCalls: number;
  /** The keys of what linking asked of the other files. */
  lookups: number[];
}
