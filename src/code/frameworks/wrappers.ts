/** A function of the project that passes its parameter on to a boundary is that boundary for its callers. */
import { appended, getOrCreate, NONE } from '../../base/collections.ts';
import { relayedFor } from '../facts/relays.ts';
import { type Callee, calleesOf } from '../linker/callees.ts';
import { cachedByName, type Linker } from '../linker/linker.ts';
import type { Entity, Unit } from '../linker/unit.ts';
import { Halves } from './halves.ts';
import { Body, isCall } from './reading/body.ts';
import { Call } from './reading/call.ts';
import { calleeName } from './reading/names.ts';
import { isPartOf } from './reading/origins.ts';
import { type Frame, type Place, placeIn } from './reading/place.ts';
import { Site } from './reading/site.ts';
import { type Spot, spotAt } from './route-halves.ts';
import type { Entry, Rulebook, Rulebooks } from './rulebook.ts';

const MAX_WRAPPERS = 4;
/** A wrapper is read again for each of its callers. One that fans out further is an algorithm, and would take hours. */
const MAX_RELAYS = 100;

/** The rules for a call. What the project declares itself is no library's, unless the project is that library. */
export function rulesFor(call: Call): readonly Entry<'call'>[] {
  const { rulebook } = call.place;
  let rules: readonly Entry<'call'>[] = NONE;
  for (const entry of rulebook.named('call', call.name)) {
    const { model, rule } = entry;
    if (rule.when?.(call) === false || !rulebook.appliesTo(model, call)) continue;
    if (rule.includesOwn || !call.isOwn || (model.libraries && isPartOf(call.callee.origin, model.libraries)))
      rules = appended(rules, entry);
  }
  return rules;
}

function rulebookOf(linker: Linker, unit: Unit): Rulebook {
  return (linker.conventions as Rulebooks).of(unit);
}

/**
 * How many calls pass a parameter on, on its ways to calls that some rule reads, within that many further functions.
 * It is 0 for a function that is no wrapper.
 */
const relayCount = cachedByName(0, (linker, owner: Entity, further): number => {
  const relays = linker.relaysOf(owner).filter(isCall);
  let [count, wraps] = [relays.length, false];
  for (const { expr } of relays) {
    if (count > MAX_RELAYS) break;
    const call = new Call(expr, placeIn(linker, rulebookOf(linker, owner.unit), owner.unit));
    wraps ||= rulesFor(call).some(({ rule }) => rule.names);
    for (const frame of further === '0' ? [] : call.frames)
      count += relayCount(linker, frame.owner, String(Number(further) - 1));
  }
  return (wraps || count > relays.length) && count <= MAX_RELAYS ? count : 0;
});

/** A call in a wrapper that a rule may read, or that passes parameters on. */
interface Step {
  body: Body;
  index: number;
  callees: readonly Callee[];
  /** The functions whose parameters it passes on. */
  relayed: readonly number[];
}

/** Applies the rules inside the wrappers that one file calls. */
export class Wrappers {
  readonly #own: Body;
  readonly #steps = new Map<Entity, readonly Step[]>();
  readonly #ownHalves = new Map<Entity, ReadonlySet<string>>();

  constructor(own: Body) {
    this.#own = own;
  }

  /** Only the halves that the arguments make a difference to count for the caller. */
  apply(site: Site, spot: Spot): void {
    for (const frame of this.#framesOf(site)) {
      // Most calls give no half, and then the wrapper need not be read a second time.
      const isOwn = (half: string): boolean => this.#ownHalvesOf(frame.owner, site, spot).has(half);
      this.#run(frame, site, {
        ...spot,
        isRelayed: true,
        caller: site,
        admits: (half) => !isOwn(half) && spot.admits(half),
      });
    }
  }

  /** The same for a function that is declared inside the one whose frame `place` has, and sees its parameters. */
  applyInside(closure: Entity, place: Place, spot: Spot): void {
    const own = new Set<string>();
    const relayed = { ...spot, isRelayed: true };
    this.#run({ ...place.frame!, args: [] }, { place }, { ...relayed, admits: (half) => !own.add(half) }, closure);
    this.#run(place.frame!, { place }, { ...relayed, admits: (half) => !own.has(half) && spot.admits(half) }, closure);
  }

  #framesOf(call: Call): Frame[] {
    const { linker } = call.place;
    return call.frames.filter(({ owner, depth }) => relayCount(linker, owner, String(MAX_WRAPPERS - depth)) > 0);
  }

  #ownHalvesOf(owner: Entity, site: Site, spot: Spot): ReadonlySet<string> {
    return getOrCreate(this.#ownHalves, owner, () => {
      const halves = new Set<string>();
      const admits = (half: string): boolean => !halves.add(half);
      this.#run({ owner, args: [], receiver: undefined, depth: 1 }, site, { ...spot, isRelayed: true, admits });
      return halves;
    });
  }

  #run(frame: Frame, { place: { linker } }: Pick<Site, 'place'>, spot: Spot, closure?: Entity): void {
    const owner = closure ?? frame.owner;
    const rulebook = rulebookOf(linker, owner.unit);
    for (const { body, index, callees, relayed } of this.#stepsOf(linker, owner)) {
      const site = new Site(index, placeIn(linker, rulebook, owner.unit, body, frame), callees);
      for (const { rule } of rulesFor(site)) rule.run(site, new Halves(spotAt(spot, site)));
      if (relayed.includes(frame.owner.index)) for (const inner of this.#framesOf(site)) this.#run(inner, site, spot);
    }
  }

  #stepsOf(linker: Linker, owner: Entity): readonly Step[] {
    return getOrCreate(this.#steps, owner, () => {
      const { unit } = owner;
      const body = unit === this.#own.unit ? this.#own : Body.around(linker, owner);
      return body.callsInto(owner.index).flatMap((index) => {
        const reference = body.at(index);
        const relayed = relayedFor(reference);
        const { expr } = reference;
        const isRead = rulebookOf(linker, unit).named('call', calleeName(expr, unit)).length > 0;
        return isRead || relayed.length > 0
          ? { body, index, callees: calleesOf(linker, { expr, unit }), relayed }
          : NONE;
      });
    });
  }
}
