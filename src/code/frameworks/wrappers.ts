/** A function of the project that passes its parameter on to a boundary is that boundary for its callers. */
import { getOrCreate } from '../../base/collections.ts';
import type { Reference } from '../facts/reference.ts';
import { isRelay } from '../facts/relays.ts';
import { cachedByName, type Linker } from '../linker/linker.ts';
import type { Entity, Unit } from '../linker/unit.ts';
import { Halves } from './halves.ts';
import { Body } from './reading/body.ts';
import { Call } from './reading/call.ts';
import { isPartOf } from './reading/origins.ts';
import { type Frame, type Place, placeIn } from './reading/place.ts';
import { Site } from './reading/site.ts';
import type { Spot } from './route-halves.ts';
import type { Entry, Rulebook, Rulebooks } from './rulebook.ts';

const MAX_WRAPPERS = 4;
/** A wrapper is read again for each of its callers. One that fans out further is an algorithm, and would take hours. */
const MAX_RELAYS = 100;

/** The rules for a call. What the project declares itself is no library's, unless the project is that library. */
export function rulesFor(call: Call): Entry<'call'>[] {
  const { rulebook } = call.place;
  return rulebook.named('call', call.name).filter(({ model, rule }) => {
    if (!rulebook.appliesTo(model, call)) return false;
    return rule.includesOwn || !call.isOwn || isPartOf(call.callee.origin, model.libraries ?? []);
  });
}

const isCall = ({ kind }: Reference): boolean => kind === 'call' || kind === 'notation';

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

/** Applies the rules inside the wrappers that one file calls. */
export class Wrappers {
  readonly #bodies = new Map<Unit, Body>();
  readonly #ownHalves = new Map<Entity, ReadonlySet<string>>();

  constructor(own: Body) {
    this.#bodies.set(own.unit, own);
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
    const { unit, index: owner } = closure ?? frame.owner;
    const body = getOrCreate(this.#bodies, unit, () => new Body(unit, linker.referencesOf(unit)));
    for (const index of [...body.callsOf(owner), ...body.closureCallsOf(owner)]) {
      const site = new Site(index, { ...placeIn(linker, rulebookOf(linker, unit), unit, body), frame });
      for (const { rule } of rulesFor(site)) rule.run(site, new Halves({ ...spot, site }));
      if (!isRelay({ ...site.reference, from: frame.owner.index })) continue;
      for (const inner of this.#framesOf(site)) this.#run(inner, site, spot);
    }
  }
}
