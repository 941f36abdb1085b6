/** Which library a value comes from. */
import { NONE } from '../../../base/collections.ts';
import { type Declaration, IMPORTS } from '../../facts/declaration.ts';
import type { Expr } from '../../facts/expr.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';
import type { Library } from '../model.ts';

const MAX_STEPS = 16;

export function isPartOf(specifier: string, libraries: readonly Library[]): boolean {
  for (const library of libraries) {
    if (typeof library !== 'string' ? library.test(specifier) : isBelow(specifier, library)) return true;
  }
  return false;
}

function isBelow(specifier: string, library: string): boolean {
  return specifier.startsWith(library) && './\\:('.includes(specifier.charAt(library.length));
}

export function importsAny(linker: Linker, unit: Unit, libraries: readonly Library[]): boolean {
  const [imports] = linker.declaredIn(unit.entity(0), IMPORTS);
  for (const { text } of imports?.declaration.type.operands ?? NONE) if (isPartOf(text, libraries)) return true;
  return false;
}

export function entitiesNamed(linker: Linker, expr: Expr, unit: Unit): readonly Entity[] {
  const entities = entitiesOf(evaluate(linker, expr, unit));
  const holder = entities.length === 0 ? unit.rules.holderOf?.(linker, expr, unit) : undefined;
  return holder ? [holder] : entities;
}

/** Whether one of the `entitiesNamed` is a variable, or serves as one. */
export const holdsValue = ({ isData, kind }: Entity): boolean => isData || kind === 'alias';

const isImport = ({ kind, type }: Declaration): boolean =>
  kind === 'alias' && (type.op === 'module' || type.op === 'member' || type.op === 'special');

/** How a value is got from its root, through the project's variables. `units` gets the files on the way. */
export function originOf(linker: Linker, expr: Expr, unit: Unit, units: Set<Unit>, steps = 0): string {
  if (steps > MAX_STEPS) return '';
  const from = (inner: Expr | undefined, home = unit): string =>
    inner ? originOf(linker, inner, home, units.add(home), steps + 1) : '';
  const first = expr.operands[0];
  switch (expr.op) {
    case 'module':
    case 'builtin':
      return expr.text;
    case 'call':
    case 'new':
      return `${from(first)}()`;
    case 'parameter':
      return from(unit.declarations[expr.at]!.parameterAt(expr.position)?.type);
    case 'declared':
    case 'name':
    case 'member':
    case 'special': {
      const entity = entitiesNamed(linker, expr, unit).find((found) => !found.unit.isBuiltin);
      if (entity && holdsValue(entity)) return from(entity.declaration.type, entity.unit);
      if (entity) units.add(entity.unit);
      if (expr.op === 'member') return `${from(first)}.${expr.text}`;
      if (expr.op === 'name') {
        const imported = linker.declaredIn(unit.entity(0), expr.text).find(({ declaration }) => isImport(declaration));
        return imported ? from(imported.declaration.type) : expr.text;
      }
      if (expr.op === 'special') return from(first);
      const { kind, name, type } = unit.declarations[expr.at]!;
      return kind === 'alias' ? from(type) : name;
    }
    case 'unknown':
      return from(expr.form);
    case 'lambda':
    case 'record':
    case 'tuple':
      return '';
    default:
      return from(first);
  }
}
