import type { Unit } from '../../linker/unit.ts';
import type { Library } from '../model.ts';
import { importsAny, isPartOf, originOf } from './origins.ts';
import type { Term } from './term.ts';

/** Where a value comes from: its origin, and the files of the variables and the classes on the way. */
export class Source {
  readonly #term: Term;
  readonly #origin: string;
  readonly #units = new Set<Unit>();
  #hasTypes = false;

  constructor(term: Term) {
    this.#term = term;
    this.#origin = originOf(term.place.linker, term.expr, term.place.unit, this.#units);
  }

  isAmong(libraries: readonly Library[]): boolean {
    if (isPartOf(this.#origin, libraries)) return true;
    if (!this.#hasTypes) this.#addTypes();
    for (const home of this.#units) if (importsAny(this.#term.place.linker, home, libraries)) return true;
    return false;
  }

  #addTypes(): void {
    const term = this.#term;
    const object = term.expr.op === 'member' ? term.part(term.expr.operands[0]) : term;
    for (const { lineage } of object.types) {
      for (const { instance } of lineage)
        if (instance.kind === 'instance' && !instance.type.unit.isBuiltin) this.#units.add(instance.type.unit);
    }
    this.#hasTypes = true;
  }
}
