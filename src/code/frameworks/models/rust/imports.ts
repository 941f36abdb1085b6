/** Paths to what a macro generates. The linker can't resolve them, so they are read as they are written. */
import type { Expr } from '../../../facts/expr.ts';
import { Pseudo } from '../../../languages/rust/conventions.ts';
import { evaluate } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { entitiesOf } from '../../../linker/value.ts';
import type { Term } from '../../reading/term.ts';

const MAX_IMPORTS = 6;

export interface Path {
  segments: string[];
  /** The project's module that holds its last segment. */
  module: Entity | undefined;
}

function scopesAround(linker: Linker, unit: Unit, index: number): Entity[] {
  const scope = linker.at(unit, index);
  return index === 0 ? [scope] : [scope, ...scopesAround(linker, unit, scope.parent!.index)];
}

/** The globs that are in force where a name stands. */
function globsAround(linker: Linker, unit: Unit, index: number): Entity[] {
  return scopesAround(linker, unit, index).flatMap((scope) => linker.declaredIn(scope, Pseudo.Glob));
}

const modulesNamedBy = (linker: Linker, expr: Expr, unit: Unit): readonly Entity[] =>
  entitiesOf(evaluate(linker, expr, unit)).filter(({ kind }) => kind === 'file' || kind === 'namespace');

function holdersOf(linker: Linker, { op, at, operands }: Expr, unit: Unit): readonly Entity[] {
  if (op === 'member') return modulesNamedBy(linker, operands[0]!, unit);
  const globbed = globsAround(linker, unit, at).flatMap(({ declaration }) =>
    modulesNamedBy(linker, declaration.type, unit),
  );
  return [...scopesAround(linker, unit, at), ...globbed];
}

function follow(linker: Linker, expr: Expr, unit: Unit, imports: number): Path {
  const { op, text, operands } = expr;
  if (op !== 'name' && op !== 'member') return { segments: [], module: undefined };
  const holders = holdersOf(linker, expr, unit);
  const found = holders.flatMap((holder) => linker.declaredIn(holder, text))[0];
  const imported = found?.kind === 'alias' && found.declaration.type.op === 'member' ? found : undefined;
  if (imported && imports < MAX_IMPORTS) return follow(linker, imported.declaration.type, imported.unit, imports + 1);
  const before = op === 'member' ? follow(linker, operands[0]!, unit, imports + 1).segments : [];
  return { segments: [...before, text], module: holders[0] };
}

/** A path in full: `schema::users::table` for `users` after `use schema::users::table as users`. */
export function pathOf({ expr, place }: Term): Path {
  return follow(place.linker, expr.op === 'instance' ? expr.operands[0]! : expr, place.unit, 0);
}

/** The paths of the globs that a bare name may come from. */
export function globPathsOf({ expr, place: { linker, unit } }: Term): string[][] {
  return globsAround(linker, unit, expr.at).map(
    ({ declaration }) => follow(linker, declaration.type, unit, 0).segments,
  );
}
