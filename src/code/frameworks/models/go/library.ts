/** Which member of which library a value comes from. Go's types say so, however the value was handed on. */
import type { Expr } from '../../../facts/expr.ts';
import { evaluate } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { entitiesOf } from '../../../linker/value.ts';
import type { CallRule, Names } from '../../model.ts';
import type { Term } from '../../reading/term.ts';

const MAX_STEPS = 40;

function rootsOfEntity(linker: Linker, { isType, declaration, unit }: Entity, steps: number): string[] {
  // A type has the methods of what it embeds.
  const sources = isType ? [...declaration.bases, declaration.type] : [declaration.type];
  return sources.flatMap((source) => roots(linker, source, unit, steps + 4));
}

function roots(linker: Linker, expr: Expr, unit: Unit, steps: number): string[] {
  if (steps > MAX_STEPS) return [];
  const from = (inner: Expr | undefined): string[] => (inner ? roots(linker, inner, unit, steps + 1) : []);
  const [first] = expr.operands;
  switch (expr.op) {
    case 'parameter':
      return from(unit.declarations[expr.at]!.parameters[expr.position]?.type);
    case 'declared':
    case 'name':
    case 'member': {
      const qualifier = first?.op === 'name' ? evaluate(linker, first, unit) : undefined;
      // The names of the project's own packages end in a slash.
      if (qualifier?.kind === 'namespace' && !qualifier.name.endsWith('/'))
        return [`${qualifier.name.replace(/[/.]v\d+$/, '')}.${expr.text}`];
      const entity = entitiesOf(evaluate(linker, expr, unit)).find((found) => !found.unit.isBuiltin);
      return entity ? rootsOfEntity(linker, entity, steps) : from(first);
    }
    case 'special':
      return expr.position === 0 ? from(first) : [];
    case 'builtin':
      return from(expr.operands.at(-1));
    case 'lambda':
    case 'signature':
    case 'record':
      return [];
    default:
      return from(first);
  }
}

/** For `r.Group("/a").GET` where `r` is a `*gin.Engine`, it is `github.com/gin-gonic/gin.Engine`. Versions are left out. */
export function rootsOf({ expr, place }: Term): string[] {
  return roots(place.linker, expr, place.unit, 0);
}

export function isFrom(term: Term, root: RegExp): boolean {
  return rootsOf(term).some((found) => root.test(found));
}

/** Makes rules for the calls on what comes from `root`, or of `root` itself. */
export function callsOn(root: RegExp): (names: Names, run: CallRule['run']) => CallRule {
  return (names, run) => ({
    on: 'call',
    names,
    run(site, out) {
      if (isFrom(site.callee, root)) run(site, out);
    },
  });
}
