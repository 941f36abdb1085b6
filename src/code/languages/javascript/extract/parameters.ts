import type { BindingPattern, ParamPattern, TSType, TSTypeParameterDeclaration } from 'oxc-parser';
import type { Parameter } from '../../../facts/declaration.ts';
import { element, type Expr, index, parameter, parameterOf, typeParameter, UNKNOWN } from '../../../facts/expr.ts';
import { walkDecorators } from './decorators.ts';
import { bindPattern, typeOfDefault } from './patterns.ts';
import { arrayOf, heldAs, withoutForm } from './primitives.ts';
import { newBinding } from './scope.ts';
import { annotatedType, typeOf } from './types.ts';
import type { Walk } from './walk.ts';

const NONE: readonly never[] = [];

/** Binds type parameters in the current scope. Without an `owner` to infer them for, each stands for its bound. */
export function bindTypeParameters(
  walk: Walk,
  list: TSTypeParameterDeclaration | null | undefined,
  owner: number,
): void {
  if (!list) return;
  list.params.forEach(({ name }, position) => {
    walk.bind(name.name, owner ? typeParameter(owner, position) : UNKNOWN, 'types');
  });
  const bounds = list.params.map(({ name, constraint, default: fallback }) => {
    const node = constraint ?? fallback;
    const bound = node ? typeOf(walk, node) : UNKNOWN;
    if (!owner) walk.bind(name.name, bound, 'types');
    return bound;
  });
  if (owner) walk.facts.at(owner).typeParameters = bounds;
}

/** `...args: [A, B]` is two parameters. */
function restParameters(name: string, node: TSType | undefined, type: Expr): Parameter[] {
  if (node?.type === 'TSTupleType' && type.op === 'tuple') {
    return type.operands.map((item) => ({ name, type: item, arity: 'required' }));
  }
  return [{ name, type: type === UNKNOWN ? type : element(type), arity: 'rest' }];
}

/** The list whose items a callback of `forEach` or `map` is given. */
function listVisitedBy({ op, operands }: Expr): Expr | undefined {
  const callee = op === 'expected' ? operands[0]!.operands[0]! : undefined;
  return callee?.op === 'member' && (callee.text === 'forEach' || callee.text === 'map')
    ? callee.operands[0]
    : undefined;
}

export function patternOf(node: ParamPattern): BindingPattern {
  const inner = node.type === 'TSParameterProperty' ? node.parameter : node;
  if (inner.type === 'RestElement') return inner.argument;
  return inner.type === 'AssignmentPattern' ? inner.left : inner;
}

/**
 * Binds parameters in the current scope. `owner` is the declared function, or 0. Those without a type take it from
 * their documentation, their default, or the type that is `expected` of the function.
 */
export function bindParameters(
  walk: Walk,
  nodes: readonly ParamPattern[],
  owner: number,
  expected: Expr = UNKNOWN,
  documented?: ReadonlyMap<string, Expr>,
): readonly Parameter[] {
  if (nodes.length === 0) return NONE;
  const parameters: Parameter[] = [];
  for (const outer of nodes) {
    const node = outer.type === 'TSParameterProperty' ? outer.parameter : outer;
    const pattern = patternOf(node);
    const name = pattern.type === 'Identifier' ? pattern.name : '';
    walkDecorators(walk, outer.decorators, name || `[${parameters.length}]`);
    const annotation = node.typeAnnotation ?? pattern.typeAnnotation;
    let type = annotation ? annotatedType(walk, annotation) : (documented?.get(name) ?? UNKNOWN);
    const position = parameters.length;

    if (name === 'this') walk.self = newBinding(type);
    else if (node.type === 'RestElement' && pattern.type === 'ArrayPattern' && owner) {
      // `...[first, second]: Pair` is two parameters.
      pattern.elements.forEach((item, i) => {
        parameters.push({
          name: item?.type === 'Identifier' ? item.name : '',
          type: index(type, i),
          arity: 'optional',
        });
        if (item) bindPattern(walk, patternOf(item), parameter(owner, position + i));
      });
    } else if (node.type === 'RestElement') {
      parameters.push(...restParameters(name, annotation?.typeAnnotation, type));
      bindPattern(walk, pattern, owner && type.op !== 'tuple' ? arrayOf(parameter(owner, position)) : type);
    } else {
      if (!annotation && type === UNKNOWN && expected !== UNKNOWN) type = parameterOf(expected, position);
      const list = position === 0 && !owner ? listVisitedBy(expected) : undefined;
      if (list) type = heldAs(type, element(list));
      const fallback = node.type === 'AssignmentPattern' ? typeOfDefault(walk, node.right, type) : undefined;
      if (fallback && !annotation && type === UNKNOWN) type = withoutForm(fallback);
      // Only a declared function's callers are known, so only there can a default be told from what is passed.
      if (fallback?.form && owner) type = heldAs(type, fallback);
      parameters.push({ name, type, arity: fallback || pattern.optional ? 'optional' : 'required' });
      bindPattern(walk, pattern, owner ? parameter(owner, position) : type);
    }
  }
  return parameters;
}
