import type {
  CallExpression,
  Function,
  ParamPattern,
  Span,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import {
  builtin,
  call,
  declared,
  type Expr,
  lambda,
  self,
  signature,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { written } from '../../../facts/forms.ts';
import { ScriptFlag } from '../conventions.ts';
import { pathValue, valueOf } from './expressions.ts';
import { documentedSignature } from './jsdoc.ts';
import { type FunctionNode, isCapitalised, lastName, nameAt } from './nodes.ts';
import { bindParameters, bindTypeParameters } from './parameters.ts';
import { promiseOf } from './primitives.ts';
import { type Binding, newBinding, Scope } from './scope.ts';
import { walkStatements } from './statements.ts';
import { isText } from './texts.ts';
import { annotatedType, typeArgumentsOf } from './types.ts';
import type { Frame, OpenClass, Placement, Walk } from './walk.ts';
import type { FunctionValue } from './wrappers.ts';

/** What the place of a function's definition tells about it. */
export interface FunctionContext {
  /** The type that it is expected to have. */
  expected?: Expr;
  /** What `this` is, and whose members it has. An arrow function has those of its surroundings. */
  self?: Binding;
  openClass?: OpenClass;
  /** The offset that its JSDoc comment precedes. */
  docsAt?: number;
}

export interface SignatureNode extends Span {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
}

/** A function's first few results tell what the rest are like. */
const MAX_RESULTS = 8;
const NO_SELF = newBinding(UNKNOWN);

function inferredResult(node: FunctionNode, { results, yields }: Frame): Expr {
  if (node.generator) return builtin('Generator', [union(yields.slice(0, MAX_RESULTS))]);
  const result = union(results.filter((value) => value !== UNKNOWN).slice(0, MAX_RESULTS));
  return node.async ? promiseOf(result === UNKNOWN ? result : unwrap(result)) : result;
}

function walkBody(walk: Walk, node: FunctionNode, index: number, declaredResult: Expr, expected: Expr): Expr {
  let wanted = declaredResult === UNKNOWN && expected !== UNKNOWN ? call(expected) : declaredResult;
  if (node.async && wanted !== UNKNOWN) wanted = unwrap(wanted);
  const frame: Frame = { index, expected: wanted, results: [], yields: [] };
  walk.frame = frame;
  if (node.body?.type === 'BlockStatement') walkStatements(walk, node.body.body);
  else if (node.body) walk.result(node.body, valueOf(walk, node.body, wanted));
  if (declaredResult === UNKNOWN) return inferredResult(node, frame);
  const returned = union(frame.results.slice(0, MAX_RESULTS));
  return isText(returned) ? written(declaredResult, returned) : declaredResult;
}

/** Walks a function, which is the declaration `index` or, if that is 0, anonymous. Returns it as a value. */
export function walkFunction(walk: Walk, node: FunctionNode, index: number, context: FunctionContext): Expr {
  const { scope, owner, frame, self: outerSelf, openClass, hookOwner, jsxCount, facts } = walk;
  const { expected = UNKNOWN } = context;
  const firstReference = facts.references.length;
  walk.scope = new Scope('function', scope);
  if (node.type !== 'ArrowFunctionExpression') {
    walk.self = context.self ?? NO_SELF;
    walk.openClass = context.openClass;
  }
  if (index) {
    walk.owner = walk.hookOwner = index;
    if (node.type === 'FunctionExpression' && node.id) walk.bind(node.id.name, declared(index));
  } else if (!frame) walk.hookOwner = owner;

  bindTypeParameters(walk, node.typeParameters, index);
  const docs = documentedSignature(walk, context.docsAt ?? node.start);
  const parameters = bindParameters(walk, node.params, index, expected, docs?.parameters);
  if (index) facts.at(index).parameters = parameters;
  const declaredResult = node.returnType ? annotatedType(walk, node.returnType) : (docs?.result ?? UNKNOWN);
  const result = walkBody(walk, node, index, declaredResult, expected);

  walk.scope = scope;
  walk.owner = owner;
  walk.frame = frame;
  walk.self = outerSelf;
  walk.openClass = openClass;
  walk.hookOwner = hookOwner;
  if (!index) {
    const types = parameters.map(({ type }) => type);
    return lambda(types, result, firstReference, facts.references.length);
  }
  const declaration = facts.at(index);
  declaration.type = result;
  const rendersJsx = walk.jsxCount > jsxCount && isCapitalised(declaration.name);
  if (rendersJsx && declaration.kind === 'function') declaration.kind = 'component';
  return declared(index);
}

/** A capitalised function in plain JavaScript may be a constructor, whose `this.x = …` declare fields. */
function withConstructorSelf(walk: Walk, index: number, context: FunctionContext): FunctionContext {
  if (walk.isTyped || context.self || !isCapitalised(walk.facts.at(index).name)) return context;
  const openClass = { index, members: new Map<string, number>(), hasUntypedProps: false };
  return { ...context, self: newBinding(self(index)), openClass };
}

/** Walks all of a transparent wrapper but the function inside. Returns the type that it expects of that. */
function walkWrapper(walk: Walk, node: CallExpression, expected: Expr): Expr {
  walk.facts.call(walk.owner, walk.lineOf(node.callee), call(pathValue(walk, node.callee)));
  for (const argument of node.arguments.slice(1)) if (argument.type !== 'SpreadElement') valueOf(walk, argument);
  const [first, second] = typeArgumentsOf(walk, node.typeArguments);
  if (!first) return expected;
  const name = lastName(node.callee);
  if (name === 'forwardRef') return signature([second ?? UNKNOWN, builtin('react.RefObject', [first])], UNKNOWN);
  return name === 'memo' ? signature([first], UNKNOWN) : first;
}

/** Walks the function that a variable, field or property is initialised with. */
export function walkFunctionValue(walk: Walk, index: number, value: FunctionValue, context: FunctionContext): Expr {
  let { expected = UNKNOWN } = context;
  for (const wrapper of value.wrappers) expected = walkWrapper(walk, wrapper, expected);
  return walkFunction(walk, value.node, index, withConstructorSelf(walk, index, { ...context, expected }));
}

/** A function in the place of a value. One with a name is a symbol. */
export function functionValue(walk: Walk, node: FunctionNode, expected: Expr): Expr {
  const index = node.id ? walk.declare(node.id, 'function', walk.owner, { span: node, flags: ScriptFlag.Local }) : 0;
  return walkFunction(walk, node, index, index ? withConstructorSelf(walk, index, { expected }) : { expected });
}

/** Gives a declaration the types of a signature that has no body. */
export function walkSignature(walk: Walk, node: SignatureNode, index: number): void {
  const outerSelf = walk.self;
  walk.inBlock(() => {
    const declaration = walk.facts.at(index);
    bindTypeParameters(walk, node.typeParameters, index);
    declaration.parameters = bindParameters(walk, node.params, index);
    declaration.type = annotatedType(walk, node.returnType);
  });
  walk.self = outerSelf;
}

/** Overloads are one symbol. Their signatures lie hidden beside it, for a call to choose from. */
export function declareOverloads(walk: Walk, index: number, signatures: readonly SignatureNode[]): void {
  const { name, kind, parent, flags } = walk.facts.at(index);
  for (const node of signatures) {
    const placement = { span: node, flags: flags | Flag.Hidden | Flag.Forward };
    const overload = walk.declare(nameAt(name, node), kind, parent, placement);
    walk.within(index, () => walkSignature(walk, node, overload));
  }
}

/** `signatures` are the overloads that precede it. */
export function defineFunction(
  walk: Walk,
  node: Function,
  placement: Placement,
  signatures: readonly Function[] = [],
): number {
  const index = walk.define(node.id ?? nameAt('default', node), 'function', placement);
  if (signatures.length > 0 && walk.isAtTop)
    declareOverloads(walk, index, node.body ? signatures : [...signatures, node]);
  walkFunction(walk, node, index, withConstructorSelf(walk, index, { docsAt: placement.span.start }));
  return index;
}
