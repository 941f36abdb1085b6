/** Functions and signatures, and the calls that make a function out of a function. */
import type * as ast from 'oxc-parser';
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
import { isCapitalised } from '../../frame/scope.ts';
import { walkStatements } from './blocks.ts';
import { documentedSignature, RESULT } from './jsdoc.ts';
import {
  type FunctionNode,
  isFunctionNode,
  lastName,
  type MaybeNode,
  nameAt,
  plainName,
  withoutCasts,
} from './nodes.ts';
import { bindParameters, bindTypeParameters, type Generic } from './patterns.ts';
import { isText, OPAQUE, promiseOf } from './values.ts';
import { type Binding, newBinding, type OpenClass, type OpenFunction, type Walk } from './walk.ts';

/** What the place of a function's definition tells about it. */
interface Surroundings {
  /** The type that it is expected to have. */
  expected?: Expr;
  /** What `this` is, and whose members it has. An arrow function has those of the code around it. */
  self?: Binding;
  openClass?: OpenClass;
}

interface SignatureNode extends ast.Span, Generic {
  params: ast.ParamPattern[];
  returnType?: ast.TSTypeAnnotation | null;
}

/** These give back what they are given, for all that a caller can tell. */
const TRANSPARENT = new Set(['useCallback', 'useEffectEvent', 'memo', 'forwardRef', 'observer']);
const WRAPPING = /^(with[A-Z]|wrap|debounce|throttle|memo|once$|use\w*(Callback|Event|Handler|Fn)$|forwardRef$)/;
/** A function's first few results tell what the rest are like. */
const MAX_RESULTS = 8;
const NO_SELF = newBinding(UNKNOWN);

/** A function of the project's own may bear such a name and do something else. */
function isTransparent(walk: Walk, callee: ast.Expression): boolean {
  const root = plainName(callee.type === 'MemberExpression' ? callee.object : callee);
  if (!TRANSPARENT.has(lastName(callee) ?? '') || root === undefined) return false;
  const binding = walk.scope.find(root);
  if (!binding) return true;
  let source = binding.declaration ? walk.facts.at(binding.declaration).type : binding.value;
  while (source && (source.op === 'member' || source.op === 'special')) source = source.operands[0];
  return source?.op === 'module' ? !source.text.startsWith('.') : source?.text === 'React';
}

/** The function that an initialiser defines, inside any casts and transparent wrappers. */
export function functionIn(walk: Walk, initialiser: MaybeNode): FunctionNode | undefined {
  const node = initialiser && withoutCasts(initialiser);
  if (isFunctionNode(node)) return node;
  return node?.type === 'CallExpression' && isTransparent(walk, node.callee)
    ? functionIn(walk, node.arguments[0])
    : undefined;
}

/** Whether a variable defines a function by a call such as `debounce(() => …)`, or `byName` as in `debounce(save)`. */
export function wrapsFunction(initialiser: MaybeNode, byName: boolean): boolean {
  const node = initialiser && withoutCasts(initialiser);
  if (node?.type !== 'CallExpression' || !WRAPPING.test(lastName(node.callee) ?? '')) return false;
  const [wrapped] = node.arguments;
  if (wrapped?.type === 'CallExpression') return wrapsFunction(wrapped, false);
  return isFunctionNode(wrapped) || (byName && wrapped?.type === 'Identifier');
}

/** Markup stays out of the surface, or any edit to it would relink the component's users. */
function withoutMarkup(value: Expr): Expr {
  if (value.op === 'union') return union(value.operands.map(withoutMarkup));
  return value.form?.op === 'call' && value.text === OPAQUE.text ? OPAQUE : value;
}

/** The function that is being walked returns `node`. */
export function walkResult(walk: Walk, statement: ast.Span, node: MaybeNode): void {
  const { openFunction } = walk;
  const result = withoutMarkup(walk.value(node, openFunction?.expected));
  openFunction?.results.push(result);
  if (openFunction?.index) walk.facts.returns(openFunction.index, walk.lineOf(statement), result);
}

/** Returns the function's result. */
function walkBody(walk: Walk, node: FunctionNode, index: number, declaredResult: Expr, expected: Expr): Expr {
  let wanted = declaredResult === UNKNOWN && expected !== UNKNOWN ? call(expected) : declaredResult;
  if (node.async && wanted !== UNKNOWN) wanted = unwrap(wanted);
  const { results, yields }: OpenFunction = (walk.openFunction = { index, expected: wanted, results: [], yields: [] });
  if (node.body?.type === 'BlockStatement') walkStatements(walk, node.body.body);
  else if (node.body) walkResult(walk, node.body, node.body);
  if (declaredResult !== UNKNOWN) {
    const returned = union(results.slice(0, MAX_RESULTS));
    return isText(returned) ? written(declaredResult, returned) : declaredResult;
  }
  if (node.generator) return builtin('Generator', [union(yields.slice(0, MAX_RESULTS))]);
  const result = union(results.filter((value) => value !== UNKNOWN).slice(0, MAX_RESULTS));
  return node.async ? promiseOf(result === UNKNOWN ? result : unwrap(result)) : result;
}

function bindThis(walk: Walk, index: number, given: Surroundings): void {
  // A capitalised function in plain JavaScript may be a constructor, whose `this.x = …` declare fields.
  const mayConstruct = !walk.isTyped && !given.self && isCapitalised(walk.facts.at(index).name);
  walk.self = mayConstruct ? newBinding(self(index)) : (given.self ?? NO_SELF);
  walk.openClass = mayConstruct ? { index, members: new Map() } : given.openClass;
}

/** Walks all of a transparent wrapper but the function inside. Returns the type that it expects of that. */
function walkWrapper(walk: Walk, node: ast.CallExpression, expected: Expr): Expr {
  walk.call(node.callee, call(walk.pathValue(node.callee)));
  for (const argument of node.arguments.slice(1)) walk.value(argument);
  const [first, second = UNKNOWN] = walk.typeArguments(node.typeArguments);
  if (!first) return expected;
  if (lastName(node.callee) === 'forwardRef') return signature([second, builtin('react.RefObject', [first])], UNKNOWN);
  return lastName(node.callee) === 'memo' ? signature([first], UNKNOWN) : first;
}

/** Walks a function with what wraps it, and returns it as a value. It is the declaration `index`, or else anonymous. */
export function walkFunction(walk: Walk, outer: ast.Node, index: number, given: Surroundings = {}): Expr {
  const { expected = UNKNOWN } = given;
  const inner = withoutCasts(outer);
  if (inner.type === 'CallExpression') {
    return walkFunction(walk, inner.arguments[0]!, index, { ...given, expected: walkWrapper(walk, inner, expected) });
  }
  const [node, { facts, jsxCount }] = [inner as FunctionNode, walk];
  const firstReference = facts.references.length;
  return walk.inScope(() => {
    if (node.type !== 'ArrowFunctionExpression') bindThis(walk, index, given);
    if (index) walk.owner = index;
    if (index || !walk.openFunction) walk.hookOwner = walk.owner;
    if (index && node.type === 'FunctionExpression' && node.id) walk.bind(node.id.name, declared(index));
    bindTypeParameters(walk, node, index);
    const docs = documentedSignature(walk, walk.offsets[index] ?? node.start);
    const types = bindParameters(walk, node.params, index, expected, docs).map(({ type }) => type);
    const declaredResult = node.returnType ? walk.type(node.returnType) : (docs?.get(RESULT) ?? UNKNOWN);
    const result = walkBody(walk, node, index, declaredResult, expected);
    if (!index) return lambda(types, result, firstReference, facts.references.length);

    const declaration = facts.at(index);
    declaration.type = result;
    const rendersJsx = walk.jsxCount > jsxCount && isCapitalised(declaration.name);
    if (rendersJsx && declaration.kind === 'function') declaration.kind = 'component';
    return declared(index);
  }, 'function');
}

/** The type of a signature that has no body. The declaration `index` takes its parts, unless that is 0. */
export function walkSignature(walk: Walk, node: SignatureNode, index = 0): Expr {
  return walk.inScope(() => {
    bindTypeParameters(walk, node, index);
    const types = bindParameters(walk, node.params, index).map(({ type }) => type);
    const result = walk.type(node.returnType);
    return signature(types, index ? walk.setType(index, result) : result);
  });
}

/** Overloads are one symbol. Their signatures lie hidden beside it, for a call to choose from. */
export function declareOverloads(walk: Walk, index: number, signatures: readonly SignatureNode[]): void {
  const { name, kind, parent, flags } = walk.facts.at(index);
  for (const node of signatures) {
    const overload = walk.declare(nameAt(name, node), kind, parent, node, flags | Flag.Hidden | Flag.Forward);
    walk.within(index, () => walkSignature(walk, node, overload));
  }
}
