/** Mixins: functions that make a class out of the class that they are given. */
import type { Expr } from '../../../facts/expr.ts';
import { evaluate, valueOf } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { entitiesOf } from '../../../linker/value.ts';

const MAX_NESTING = 12;
const ANY_ARGUMENT = -1;

/** The positions of the parameters that a base is, or is made from. */
function parametersIn({ op, position, operands }: Expr): number[] {
  if (op === 'parameter' || op === 'parameterOf') return [position];
  if (op === 'call') return operands.slice(1).flatMap(parametersIn);
  return op === 'instance' || op === 'special' ? operands.slice(0, 1).flatMap(parametersIn) : [];
}

interface Mixin {
  classes: Entity[];
  /** The positions of the arguments that they extend. */
  extended: number[];
}

function mixinOf(linker: Linker, maker: Entity, nesting: number): Mixin {
  const { type } = maker.declaration;
  const classes = linker.childrenOf(maker).filter(({ kind, declaration }) => kind === 'class' && declaration.bases[0]);
  const extended = classes.flatMap(({ declaration }) => parametersIn(declaration.bases[0]!));
  if (extended.length > 0) return { classes, extended };
  if (type.op !== 'call') return { classes: [], extended: [] };
  // It applies other mixins, or is one that a library wrapped.
  const inner = maker.isData ? entitiesOf(evaluate(linker, type.operands[1] ?? type, maker.unit))[0] : undefined;
  if (inner?.isFunction && nesting < MAX_NESTING) return mixinOf(linker, inner, nesting + 1);
  return { classes: classesOf(linker, type, maker.unit, nesting + 1), extended: parametersIn(type) };
}

function classesOf(linker: Linker, expr: Expr, unit: Unit, nesting: number): Entity[] {
  if (nesting > MAX_NESTING) return [];
  if (expr.op !== 'call') {
    const [named] = entitiesOf(evaluate(linker, expr, unit));
    if (named?.isData) return classesOf(linker, named.declaration.type, named.unit, nesting + 1);
    return named?.kind === 'class' && !named.unit.isBuiltin && nesting > 0 ? [named] : [];
  }
  const [callee, ...args] = expr.operands;
  const target = evaluate(linker, callee!, unit);
  const [maker] = entitiesOf(target);
  // What a library makes out of classes nearly always has their members.
  const { classes, extended } = maker
    ? mixinOf(linker, maker, nesting)
    : { classes: [], extended: target.kind === 'external' ? [ANY_ARGUMENT] : [] };
  const bases = args.filter((_, position) => extended.includes(position) || extended.includes(ANY_ARGUMENT));
  return [...classes, ...bases.flatMap((base) => classesOf(linker, base, unit, nesting + 1))];
}

/** The classes that mixins have put into what `expr` names, in lookup order, but for the one that it evaluates to. */
export function mixedInto(linker: Linker, expr: Expr, unit: Unit): Entity[] {
  const classes = classesOf(linker, expr, unit, 0);
  if (classes.length === 0) return classes;
  const own = entitiesOf(valueOf(linker, expr, unit));
  return [...new Set(classes)].filter((entity) => !own.includes(entity));
}
