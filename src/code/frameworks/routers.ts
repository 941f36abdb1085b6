/**
 * Names for routers, by which files that know nothing of each other speak of the same one: the call that makes it, the
 * key of a variable, a parameter or a result of a function, or the key of the declaration whose body holds routes.
 */
import { Flag } from '../facts/declaration.ts';
import type { Entity } from '../linker/unit.ts';
import { Definition } from './reading/definition.ts';
import { Site } from './reading/site.ts';
import type { Term } from './reading/term.ts';
import type { Routing } from './routing/wiring.ts';

/**
 * A value, a call that makes a router, a declaration, or a name that a model makes up and that holds in all files. A value
 * that is no router of its own, such as a facade or a lambda's parameter, stands for the group or the declaration around it.
 */
export type Router = Term | Site | Definition | string;

/** The router that nothing can mount, for a path that is already whole. */
export const ROOT = '[root]';

const MAX_STEPS = 200;

export const parameterId = (owner: Entity, position: number): string => `${owner.key}(${position})`;
export const resultId = (owner: Entity): string => `${owner.key}()`;

/** Names the routers of one file, once the models have said which of its calls make one. */
export class RouterNames {
  /** The ids of the calls that make a router. */
  readonly made: Set<string> = new Set();
  readonly #routing: Routing;

  constructor(routing: Routing) {
    this.#routing = routing;
  }

  /** The router that routes are added to, as seen from a site. */
  parents(router: Router, site: Site | undefined, author: Entity, caller?: Site): string[] {
    if (typeof router === 'string') return [router];
    if (router instanceof Site) return [router.id];
    if (router instanceof Definition) return [router.key];
    const own = this.of(router);
    return own.length > 0 ? own : [this.groupAround(site) ?? this.groupAround(caller) ?? (site?.author ?? author).key];
  }

  /** The routers that are mounted. A function stands for its body, its first parameter and its result. */
  children(router: Router): string[] {
    if (typeof router === 'string') return [router];
    if (router instanceof Site) return [router.id];
    const definitions =
      router instanceof Definition ? [router] : router.itemsOrSelf.flatMap((item) => item.definitions);
    const bodies = definitions.flatMap(({ entity, key }) => {
      if (entity.isFunction) return [key, parameterId(entity, 0), resultId(entity)];
      return entity.isData && !(router instanceof Definition) ? [] : [key];
    });
    return [...new Set([...bodies, ...(router instanceof Definition ? [] : this.of(router))])];
  }

  groupAround(site: Site | undefined): string | undefined {
    return site?.enclosing.find(({ id }) => this.made.has(id))?.id;
  }

  /** Those of a value's routers that a call of this file makes. */
  madeAmong(term: Term): string[] {
    if (this.made.size === 0) return [];
    return term.chain
      .flatMap((call) => Site.of(call)?.id ?? [])
      .filter((id) => this.made.has(id))
      .slice(0, 1);
  }

  /** The routers that a value may be or hold. */
  of(term: Term, steps = 0): string[] {
    if (steps > MAX_STEPS || term.place.budget.steps <= 0) return [];
    const further = (next: readonly Term[]): string[] => [
      ...new Set(next.flatMap((inner) => this.of(inner, steps + 1))),
    ];
    const { op, at, position, form, operands } = term.expr;
    if (op === 'call' || op === 'new') return this.#ofCall(term, further);
    if (op === 'parameter' && !form) {
      const given = term.place.frame?.owner.index === at ? term.place.frame.args[position] : undefined;
      return given ? further([given]) : [parameterId(term.place.unit.entity(at), position)];
    }
    if (op === 'tuple' && !form) return further(operands.map((item) => term.part(item)));
    if (op === 'joined') return further(operands.map((part) => term.part(part)));
    // A list that is spread or looped over may be a library's, whose items can't be seen.
    if (op === 'element' && !form && !term.steps.some((item) => item.place.body))
      return further([term.part(operands[0])]);
    const variables = term.variables;
    // A router's subclass may override what the library's has as a property.
    const isProperty =
      op === 'member' && variables.some(({ entity, owner }) => entity.has(Flag.Getter) && owner?.asType.isA(/Router$/));
    if (isProperty) return further([term.part(operands[0])]);
    if (variables.length > 0) return variables.flatMap((variable) => this.#ofVariable(variable, further));
    const held = further(term.steps);
    // What a library's router has, such as its `urls`, stands for it, as does an item for its list, or the first of a pair.
    const isPart = op === 'member' || op === 'element' || (op === 'index' && position === 1);
    return held.length > 0 || !isPart ? held : further([term.part(operands[0])]);
  }

  #ofVariable({ key, value }: Definition, further: (next: readonly Term[]) => string[]): string[] {
    const isAlias = ['declared', 'name', 'member'].includes(value.expr.op) && value.variables.length > 0;
    if (isAlias) return further([value]);
    for (const { entity } of value.ownCall?.functions ?? []) this.#routing.results.push([key, resultId(entity)]);
    return [key];
  }

  #ofCall(term: Term, further: (next: readonly Term[]) => string[]): string[] {
    const call = term.ownCall!;
    const id = Site.of(call)?.id;
    if (id !== undefined && this.made.has(id)) return [id];
    const returned = call.functions;
    if (returned.length === 0) return call.receiver.exists ? further([call.receiver]) : [];
    const given = term.place.rulebook.returnedRouter(call);
    if (given) return further([given]);
    if (id === undefined) return returned.map(({ entity }) => resultId(entity));
    for (const { entity } of returned) this.#routing.results.push([id, resultId(entity)]);
    return [id];
  }
}
