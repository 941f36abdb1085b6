import type { Declaration } from '../../facts/declaration.ts';
import type { Expr } from '../../facts/expr.ts';
import type { Unit } from '../../linker/unit.ts';
import { WatchedDeclaration } from '../../linker/watched-declaration.ts';

/** The file of an expression. */
export interface Declared {
  readonly declarations: readonly Declaration[];
}

/** The last name that an expression is written with. An import that was renamed gives its first name. */
export function simpleName(expr: Expr, unit: Declared): string {
  switch (expr.op) {
    case 'name':
    case 'member':
    case 'builtin':
    case 'module':
      return expr.text;
    case 'declared': {
      const { kind, name, type } = unit.declarations[expr.at]!;
      return kind === 'alias' && type.op === 'member' && type.text !== 'default' ? type.text : name;
    }
    case 'parameter': {
      const owner = unit.declarations[expr.at]!;
      const { position } = expr;
      return (
        (owner instanceof WatchedDeclaration ? owner.parameterAt(position) : owner.parameters[position])?.name ?? ''
      );
    }
    case 'specialised':
    case 'instance':
    case 'unwrap':
    case 'named':
    case 'union':
      return simpleName(expr.operands[0]!, unit);
    case 'special':
      return expr.operands[0] ? simpleName(expr.operands[0], unit) : '';
    default:
      return '';
  }
}

export function calleeName(call: Expr, unit: Unit): string {
  return simpleName(call.operands[0]!, unit);
}

/** The object that a call is made on. */
export function receiverOf(call: Expr): Expr | undefined {
  let callee = call.operands[0]!;
  while (callee.op === 'specialised' || callee.op === 'instance') callee = callee.operands[0]!;
  return callee.op === 'member' ? callee.operands[0] : undefined;
}
