/** The standard functions whose results the table of built-ins can't describe. */
import {
  call,
  element,
  type Expr,
  index,
  intersection,
  member,
  signature,
  special,
  tuple,
  unwrap,
} from '../../../facts/expr.ts';
import { joined, written } from '../../../facts/forms.ts';
import { Special } from '../conventions.ts';
import { arrayOf, promiseOf, STRING } from './primitives.ts';
import { textResult } from './texts.ts';
import type { Walk } from './walk.ts';

const allOf = (promises: Expr): Expr =>
  promises.op === 'tuple' ? tuple(promises.operands.map(unwrap)) : arrayOf(unwrap(element(promises)));

const RESULTS = new Map<string, (first: Expr, args: readonly Expr[]) => Expr>([
  ['Object.values', (object) => arrayOf(index(object))],
  ['Object.entries', (object) => arrayOf(tuple([STRING, index(object)]))],
  ['Object.assign', (_, objects) => intersection(objects)],
  ['Object.freeze', (object) => object],
  ['Object.seal', (object) => object],
  ['Object.create', (prototype) => prototype],
  ['Promise.resolve', (value) => promiseOf(unwrap(value))],
  ['Promise.all', (promises) => promiseOf(allOf(promises))],
  ['Promise.race', (promises) => promiseOf(unwrap(element(promises)))],
]);

/** A store of Pinia is what its setup function returns, or else has its actions and its state as members. */
function storeOf(definition: Expr): Expr {
  if (definition.op === 'lambda') return call(definition);
  return intersection([member(definition, 'actions'), call(member(definition, 'state'))]);
}

export function intrinsicResult(walk: Walk, callee: Expr, args: readonly Expr[], site: Expr): Expr | undefined {
  if (callee.text === 'defineStore' && args[1]) return signature([], storeOf(args[1]));
  if (callee.op !== 'member') return undefined;
  const object = callee.operands[0]!;
  const text = textResult(object, callee.text, args);
  if (text || args.length === 0) return text;
  if (callee.text === 'bind') return written(special(Special.Bound, [object, site]), object);
  if (object.op !== 'name' || (object.text !== 'Object' && object.text !== 'Promise')) return undefined;
  return walk.isGlobal(object.text) ? RESULTS.get(`${object.text}.${callee.text}`)?.(args[0]!, args) : undefined;
}

/** A `URL` reads as the address that it was made of. */
export function constructedValue(walk: Walk, site: Expr): Expr {
  const [type, address] = site.operands;
  return address && type!.op === 'name' && type!.text === 'URL' && walk.isGlobal('URL')
    ? joined(site, [address])
    : site;
}
