import type { Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import type { Rulebook, Rulebooks } from '../rulebook.ts';
import type { Body } from './body.ts';
import type { Term } from './term.ts';

/** One call of a function, whose body is being read with the arguments of that call. */
export interface Frame {
  readonly owner: Entity;
  readonly args: readonly (Term | undefined)[];
  readonly receiver: Term | undefined;
  /** How many calls deep it is. */
  readonly depth: number;
}

/** Where an expression stands, and how the reading got there. */
export interface Place {
  readonly linker: Linker;
  readonly rulebook: Rulebook;
  readonly unit: Unit;
  /** The bodies that it is part of. A file's surface has none. */
  readonly body: Body | undefined;
  readonly frame: Frame | undefined;
  /** How many variables were followed. */
  readonly depth: number;
  /** Shared by all that is read from one starting point, so that no code can make the reading take long. */
  readonly budget: { steps: number };
}

const STEPS = 5000;

export function placeIn(linker: Linker, rulebook: Rulebook, unit: Unit, body?: Body, frame?: Frame): Place {
  return { linker, rulebook, unit, body, frame, depth: 0, budget: { steps: STEPS } };
}

/** The same place, for a reading that may take only so many steps. */
export function placeWithin({ linker, rulebook, unit, body, frame, depth }: Place, steps: number): Place {
  return { linker, rulebook, unit, body, frame, depth, budget: { steps } };
}

/** The surface of `unit`, for a reading that is cached and so may depend on no other. */
export function placeOf(linker: Linker, unit: Unit): Place {
  return placeIn(linker, (linker.conventions as Rulebooks).of(unit), unit);
}

/** The surface of `unit`, or with a frame one of its functions, one step further on. */
export function placeBeyond({ linker, rulebook, depth, budget }: Place, unit: Unit, frame?: Frame, body?: Body): Place {
  return { linker, rulebook, unit, body, frame, depth: depth + 1, budget };
}
