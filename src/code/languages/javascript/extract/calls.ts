/** Calls and their callees, with the hops that they make at run time: events, state setters, lazy components, tables. */
import type * as ast from 'oxc-parser';
import {
  call,
  construct,
  declared,
  element,
  type Expr,
  index,
  intersection,
  member,
  Protocol,
  signature,
  special,
  specialised,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { joined, written } from '../../../facts/forms.ts';
import { type Argument, callWith } from '../../frame/lambdas.ts';
import { isCapitalised } from '../../frame/scope.ts';
import { camelCase, Special } from '../conventions.ts';
import { prototypeCallValue } from './assignments.ts';
import { ownExports, requiredBy } from './modules.ts';
import {
  dottedName,
  keepsType,
  keyName,
  type MaybeNode,
  plainName,
  stringOf,
  takesContext,
  withoutCasts,
} from './nodes.ts';
import { isStringMap, noteNotation, noteSubscript } from './notations.ts';
import { propertyValue } from './patterns.ts';
import { mayHoldFunction, STANDARD_RESULTS, textResult } from './values.ts';
import type { Walk } from './walk.ts';

const SENDERS = new Set(['emit', '$emit', 'emitAsync', 'trigger', 'fire', 'publish', 'dispatchEvent']);
const RECEIVERS = new Set(['on', '$on', 'once', 'addListener', 'prependListener', 'addEventListener', 'subscribe']);
const LAZY_LOADERS = new Set(['lazy', 'dynamic', 'defineAsyncComponent']);

/** `this['on' + kind]` may be any method of the class that begins so. */
function noteComputedName(walk: Walk, node: ast.Span, object: Expr, { form }: Expr): void {
  const start = form?.op === 'joined' ? form.operands[0]! : undefined;
  if (object.op !== 'self' || start?.op !== 'literal' || start.text.length < 2) return;
  for (const [name, method] of walk.openClass?.members ?? []) {
    const isCandidate = name.startsWith(start.text) && name !== start.text && walk.facts.at(method).kind === 'method';
    if (isCandidate && method !== walk.owner) walk.dispatch(node, declared(method), 'handler table');
  }
}

/** The value of `object.property`. The member itself is not noted as used, since it may be called instead. */
export function memberValue(walk: Walk, node: ast.MemberExpression, computedKeys?: Expr[]): Expr {
  const { property } = node;
  const object = ownExports(walk, node.object) ?? walk.value(node.object);
  if (property.type === 'Literal' && typeof property.value === 'number') return index(object, property.value);
  const key = keyName(node);
  if (key !== undefined) {
    if (node.computed && !isStringMap(object)) noteSubscript(walk, property, object, key);
    return propertyValue(walk, property, object, key);
  }
  const computed = walk.value(property);
  computedKeys?.push(computed);
  noteComputedName(walk, property, object, computed);
  return index(object);
}

function calleeValue(walk: Walk, node: ast.Node, computedKeys?: Expr[]): Expr {
  if (node.type === 'Identifier') return walk.variableValue(node.name);
  return node.type === 'MemberExpression' ? memberValue(walk, node, computedKeys) : walk.value(node);
}

const nameOfCallee = (node: ast.Node): ast.Span => (node.type === 'MemberExpression' ? node.property : node);

/** `wanted` replaces the type that the callee expects, if it is known. */
function argumentOf(walk: Walk, node: ast.Argument, wanted: Expr): Argument {
  if (takesContext(node)) return { read: (expected) => walk.value(node, wanted === UNKNOWN ? expected : wanted) };
  if (node.type !== 'SpreadElement') return walk.value(node);
  const list = walk.value(node.argument);
  // `...rest` passes a parameter on.
  const item = list.op === 'builtin' ? list.operands[0] : undefined;
  return item?.op === 'parameter' ? written(element(list), item) : element(list);
}

/** An event's name. A constant's own name serves as well as its value, since both sides use the constant. */
function topicOf(node: MaybeNode): string | undefined {
  if (node?.type === 'NewExpression') return topicOf(node.arguments[0]);
  const constant = dottedName(node);
  return constant && isCapitalised(constant) ? constant : stringOf(node);
}

/** `this.$emit(…)` in a component, or the `emit` that its `setup` is handed. */
function isOwnEmit({ component }: Walk, node: ast.Expression, { text, operands }: Expr): boolean {
  if (component === 0) return false;
  if (text === 'emit') return operands[0]!.op === 'parameter';
  return text === '$emit' && node.type === 'MemberExpression' && node.object.type === 'ThisExpression';
}

function noteHops(walk: Walk, node: ast.CallExpression, at: ast.Span, callee: Expr, args: readonly Expr[]): void {
  const { facts, owner } = walk;
  const [{ op, text }, source] = [callee, callee.operands[0]!];
  if (LAZY_LOADERS.has(text) && args[0]?.op === 'lambda') {
    walk.dispatch(at, member(unwrap(call(args[0])), 'default'), 'lazy import');
  } else if (op === 'member' && (text === 'setState' || text === 'forceUpdate')) {
    walk.dispatch(at, special(Special.Render, [source]), 're-render');
  } else if (op === 'special' && text === Special.Setter) walk.dispatch(at, source, 're-render');
  else if (op === 'index' || op === 'element') {
    const isLocalTable = source.op === 'record' || source.op === 'tuple';
    if (isLocalTable && mayHoldFunction(source)) walk.dispatch(at, source, 'handler table');
  }

  const isEvent =
    op === 'member' ? SENDERS.has(text) || RECEIVERS.has(text) : op === 'special' && text === Special.Emit;
  const topic = isEvent ? topicOf(node.arguments[0]) : undefined;
  if (topic === undefined) return;
  const line = walk.lineOf(at);
  if (op === 'special') facts.send(owner, line, source, camelCase(topic));
  else if (isOwnEmit(walk, node.callee, callee)) facts.send(owner, line, declared(walk.component), camelCase(topic));
  else if (SENDERS.has(text)) facts.send(owner, line, source, topic);
  else if (args[1]) facts.receive(owner, line, source, topic, args[1]);
}

/** A store of Pinia is what its setup function returns, or else has its actions and its state as members. */
function storeOf(definition: Expr): Expr {
  if (definition.op === 'lambda') return call(definition);
  return intersection([member(definition, 'actions'), call(member(definition, 'state'))]);
}

/** The result of a call, where its arguments tell more than its callee's type does. */
function knownResult(walk: Walk, { op, text, operands }: Expr, args: readonly Expr[], site: Expr): Expr | undefined {
  if (text === 'defineStore' && args[1]) return signature([], storeOf(args[1]));
  if (op !== 'member') return undefined;
  const object = operands[0]!;
  const made = textResult(object, text, args);
  if (made || !args[0]) return made;
  if (text === 'bind') return written(special(Special.Bound, [object, site]), object);
  const isStandard = object.op === 'name' && (object.text === 'Object' || object.text === 'Promise');
  return isStandard && walk.isGlobal(object.text)
    ? STANDARD_RESULTS[`${object.text}.${text}`]?.(args[0], args)
    : undefined;
}

export function callValue(walk: Walk, node: ast.CallExpression | ast.NewExpression, wanted: Expr): Expr {
  const isCall = node.type === 'CallExpression';
  const target = withoutCasts(node.callee);
  const specifier = requiredBy(node);
  if (specifier !== undefined) return special(Special.Required, [walk.importModule(specifier, node)]);
  const macro = isCall && walk.macros.get(plainName(target) ?? '');
  if (macro) return macro(node, UNKNOWN);
  const computedKeys: Expr[] = [];
  let callee = calleeValue(walk, target, computedKeys);
  const extension = isCall && prototypeCallValue(walk, node, callee.text);
  if (extension) return extension;
  // One item of a tuple is known for certain, unlike an entry that is picked from a table.
  if (callee.op === 'index' && callee.position > 0) callee = unwrap(callee);

  const chosen = specialised(callee, walk.typeArguments(node.typeArguments));
  const given = node.arguments.map((part, i) => argumentOf(walk, part, i === 0 && keepsType(node) ? wanted : UNKNOWN));
  const site = callWith(chosen, given, isCall ? call : construct);
  const args = site.operands.slice(1);
  const result = isCall ? knownResult(walk, callee, args, site) : undefined;
  const isHopOnly = callee.op === 'special' && (callee.text === Special.Setter || callee.text === Special.Emit);
  // `Object.assign` and its like call none of the functions that they are given.
  const isPlainCopy = result !== undefined && callee.operands[0]?.text === 'Object';
  if (!isHopOnly) walk.call(nameOfCallee(target), isPlainCopy ? call(callee) : site, node);
  // Models see `object[name](…)` as a call whose first argument is the name.
  if (computedKeys[0] && args[0])
    noteNotation(walk, node, call(member(callee.operands[0]!, Protocol.Call), [...computedKeys, ...args]));
  if (isCall) noteHops(walk, node, nameOfCallee(target), callee, args);
  // A `URL` reads as the address that it was made of.
  const isAddress = !isCall && chosen.op === 'name' && chosen.text === 'URL' && walk.isGlobal('URL');
  return result ?? (isAddress && args[0] ? joined(site, [args[0]]) : site);
}

export function taggedTemplateValue(walk: Walk, { tag, quasi }: ast.TaggedTemplateExpression): Expr {
  return walk.call(nameOfCallee(tag), call(calleeValue(walk, tag), [walk.value(quasi)]), quasi);
}
