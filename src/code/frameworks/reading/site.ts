import type { Reference } from '../../facts/reference.ts';
import type { Callee } from '../../linker/callees.ts';
import type { Body } from './body.ts';
import { Call } from './call.ts';
import { Definition } from './definition.ts';
import type { Place } from './place.ts';

const MAX_AROUND = 32;

/** A call or an annotation in a body that is being read, where what stands around it is known too. */
export class Site extends Call {
  readonly index: number;
  readonly reference: Reference;
  readonly body: Body;

  /** `place` has the body. */
  constructor(index: number, place: Place, callees?: readonly Callee[]) {
    const reference = place.body!.at(index);
    super(reference.expr, place, callees);
    this.index = index;
    this.reference = reference;
    this.body = place.body!;
  }

  /** The site that a call is, if it stands in a body. */
  static of({ expr, place }: Call): Site | undefined {
    const index = place.body?.indexOf(expr);
    return index === undefined ? undefined : new Site(index, place);
  }

  get id(): string {
    return this.body.idOf(this.index);
  }

  /** The declaration in whose body it stands, or that it annotates. */
  get author(): Definition {
    return new Definition(this.place.unit.entity(this.reference.from), this.place);
  }

  /** The name of the parameter that it annotates, or nothing. */
  get parameter(): string {
    return this.reference.text;
  }

  /** The calls in whose lambdas or blocks it stands, from the innermost. */
  get enclosing(): Site[] {
    const sites: Site[] = [];
    let index = this.body.enclosing(this.index);
    for (; index !== undefined && sites.length < MAX_AROUND; index = this.body.enclosing(index)) {
      sites.push(new Site(index, this.place));
    }
    return sites;
  }

  /** The calls that are chained after it: `b` and `c` for `a().b().c()`. */
  get followers(): Site[] {
    const sites: Site[] = [this];
    for (let i = 0; i < sites.length && i < MAX_AROUND; i++) {
      sites.push(...this.body.followers(sites[i]!.expr).map((index) => new Site(index, this.place)));
    }
    return sites.slice(1);
  }

  /** The call that it is an argument of. */
  get consumer(): Site | undefined {
    const index = this.body.consumer(this.expr);
    return index === undefined ? undefined : new Site(index, this.place);
  }

  /** The calls that stand directly in its lambdas or blocks, in order. */
  get inner(): Site[] {
    return this.siblings.filter(({ index }) => this.body.enclosing(index) === this.index);
  }

  /** All the calls of its author, in order. */
  get siblings(): Site[] {
    return this.body.callsOf(this.reference.from).map((index) => new Site(index, this.place));
  }
}
