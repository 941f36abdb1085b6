/** Taking values apart and naming the parts: properties, patterns and parameters. */
import type * as ast from 'oxc-parser';
import { Flag, type Parameter } from '../../../facts/declaration.ts';
import {
  call,
  declared,
  element,
  type Expr,
  index,
  instance,
  member,
  named,
  parameter,
  parameterOf,
  record,
  typeParameter,
  union,
  UNKNOWN,
} from '../../../facts/expr.ts';
import { joined } from '../../../facts/forms.ts';
import { ScriptFlag, UNWRITTEN_ALIAS } from '../conventions.ts';
import { keyName, plainName } from './nodes.ts';
import { isStringMap, noteSubscript } from './notations.ts';
import { arrayOf, heldAs, isText, withChoice, withoutForm } from './values.ts';
import { newBinding, type OpenClass, type Walk } from './walk.ts';

type Bind = (name: ast.BindingIdentifier, value: Expr) => unknown;

/** Without a type for its props, a class component takes those that it reads from `this.props`. */
function noteProp({ facts }: Walk, { index: parent, members }: OpenClass, name: string): void {
  const hidden = { ...UNWRITTEN_ALIAS, kind: 'field', parent, flags: Flag.Hidden } as const;
  if (!members.has('props')) members.set('props', facts.declare({ ...hidden, name: 'props', type: record([]) }));
  const holder = facts.at(members.get('props')!);
  const fields = holder.type.operands;
  if ((holder.flags & Flag.Hidden) === 0 || fields.some(({ text }) => text === name)) return;
  const field = facts.declare({ ...hidden, name, flags: Flag.Hidden | ScriptFlag.Local });
  holder.type = record([...fields, named(name, declared(field))]);
}

export function propertyValue(walk: Walk, node: ast.Span, object: Expr, key: string): Expr {
  const subscript = isStringMap(object) ? noteSubscript(walk, node, object, key) : undefined;
  if (subscript && object.text === 'dataset') return joined(member(object, key), [subscript]);
  if (key === 'prototype') return instance(object);
  const isOwnProp = object.text === 'props' && object.op === 'member' && object.operands[0]!.op === 'self';
  if (isOwnProp && walk.openClass?.hasUntypedProps) noteProp(walk, walk.openClass, key);
  return member(object, key);
}

/** What a default value tells of a variable's type. A default function tells nothing: it is there to be replaced. */
function typeOfDefault(walk: Walk, node: ast.Expression, type: Expr): Expr {
  const value = walk.value(node, type);
  return value.op === 'new' || value.op === 'builtin' || value.op === 'call' ? value : UNKNOWN;
}

/** Hands each name in a pattern to `bind`, with its part of `value`. By default they become locals. */
export function bindPattern(walk: Walk, node: ast.Node | null, value: Expr, bind?: Bind): void {
  const inner = (pattern: ast.Node | null, part: Expr): void => bindPattern(walk, pattern, part, bind);
  switch (node?.type) {
    case 'Identifier':
      return void (bind ? bind(node as ast.BindingIdentifier, value) : walk.bind(node.name, value));
    case 'RestElement':
      return inner(node.argument, value);
    case 'AssignmentPattern': {
      const fallback = typeOfDefault(walk, node.right, value);
      if (value === UNKNOWN) return inner(node.left, withoutForm(fallback));
      if (!walk.isTyped) return inner(node.left, union([value, fallback]));
      return inner(node.left, isText(fallback) ? withChoice(value, fallback) : value);
    }
    case 'ArrayPattern':
      return node.elements.forEach((item, position) =>
        inner(item, item?.type === 'RestElement' || value === UNKNOWN ? value : index(value, position)),
      );
    case 'ObjectPattern':
      return node.properties.forEach((property) => inner(property, value));
    case 'Property': {
      const key = keyName(node);
      if (key === undefined) walk.value(node.key);
      return inner(node.value, key === undefined ? index(value) : propertyValue(walk, node, value, key));
    }
    default:
  }
}

/** The decorators of the declaration that is being walked, or of its parameter with this name. */
export function walkDecorators(walk: Walk, decorators: readonly ast.Decorator[] = [], parameterName = ''): void {
  for (const { expression: node } of decorators) {
    // A decorator is called, whether or not it is written as a call.
    const site = node.type === 'CallExpression' ? walk.value(node) : walk.call(node, call(walk.pathValue(node)));
    const options = { endLine: walk.endLineOf(node), parameter: parameterName };
    if (site.op === 'call') walk.facts.annotate(walk.owner, walk.lineOf(node), site, options);
  }
}

export interface Generic {
  typeParameters?: ast.TSTypeParameterDeclaration | null;
}

/** Binds type parameters in the current scope. Without an `owner` to infer them for, each stands for its bound. */
export function bindTypeParameters(walk: Walk, { typeParameters: list }: Generic, owner: number): void {
  if (!list) return;
  list.params.forEach(({ name }, i) => walk.bind(name.name, owner ? typeParameter(owner, i) : UNKNOWN, 'types'));
  const bounds = list.params.map(({ name, constraint, default: fallback }) => {
    const bound = walk.type(constraint ?? fallback);
    if (!owner) walk.bind(name.name, bound, 'types');
    return bound;
  });
  if (owner) walk.facts.at(owner).typeParameters = bounds;
}

/** The list whose items a callback of `forEach` or `map` is given. */
function listVisitedBy({ op, operands }: Expr): Expr | undefined {
  const callee = op === 'expected' ? operands[0]!.operands[0]! : UNKNOWN;
  return callee.op === 'member' && ['forEach', 'map'].includes(callee.text) ? callee.operands[0] : undefined;
}

export function patternOf(node: ast.ParamPattern): ast.BindingPattern {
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
  nodes: readonly ast.ParamPattern[],
  owner: number,
  expected: Expr = UNKNOWN,
  documented?: ReadonlyMap<string, Expr>,
): readonly Parameter[] {
  const parameters: Parameter[] = [];
  for (const outer of nodes) {
    const node = outer.type === 'TSParameterProperty' ? outer.parameter : outer;
    const pattern = patternOf(node);
    const name = plainName(pattern) ?? '';
    const position = parameters.length;
    walkDecorators(walk, outer.decorators, name || `[${position}]`);
    const annotation = node.typeAnnotation ?? pattern.typeAnnotation;
    let type = annotation ? walk.type(annotation) : (documented?.get(name) ?? UNKNOWN);

    if (name === 'this') walk.self = newBinding(type);
    else if (node.type === 'RestElement' && pattern.type === 'ArrayPattern' && owner) {
      // `...[first, second]: Pair` is two parameters.
      pattern.elements.forEach((item, i) => {
        parameters.push({ name: plainName(item) ?? '', type: index(type, i), arity: 'optional' });
        if (item) bindPattern(walk, patternOf(item), parameter(owner, position + i));
      });
    } else if (node.type === 'RestElement') {
      // So is `...args: [A, B]`.
      if (annotation?.typeAnnotation.type === 'TSTupleType' && type.op === 'tuple') {
        for (const item of type.operands) parameters.push({ name, type: item, arity: 'required' });
      } else parameters.push({ name, type: type === UNKNOWN ? type : element(type), arity: 'rest' });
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
  if (owner) walk.facts.at(owner).parameters = parameters;
  return parameters;
}
