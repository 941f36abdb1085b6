import type { Argument, CallExpression, Expression, NewExpression, Span, TaggedTemplateExpression } from 'oxc-parser';
import { call, construct, element, expected, type Expr, specialised, UNKNOWN, unwrap } from '../../../facts/expr.ts';
import { written } from '../../../facts/forms.ts';
import { Special } from '../conventions.ts';
import { requiredValue } from './commonjs.ts';
import { memberValue, valueOf, variableValue } from './expressions.ts';
import { noteHops } from './hops.ts';
import { constructedValue, intrinsicResult } from './intrinsics.ts';
import { takesContext } from './literals.ts';
import { withoutCasts } from './nodes.ts';
import { noteComputedCall } from './notations.ts';
import { walkPrototypeCall } from './prototypes.ts';
import { typeArgumentsOf } from './types.ts';
import type { Walk } from './walk.ts';
import { keepsType } from './wrappers.ts';

type MakeSite = (callee: Expr, args: readonly Expr[]) => Expr;

const NONE: readonly Expr[] = [];

function calleeValue(walk: Walk, node: Expression, onComputed?: (key: Expr) => void): Expr {
  if (node.type === 'Identifier') return variableValue(walk, node.name);
  return node.type === 'MemberExpression' ? memberValue(walk, node, onComputed) : valueOf(walk, node);
}

function nameOfCallee(node: Expression): Span {
  return node.type === 'MemberExpression' ? node.property : node;
}

/** `...rest` passes a parameter on. */
function spreadValue(list: Expr): Expr {
  const item = list.op === 'builtin' ? list.operands[0] : undefined;
  return item?.op === 'parameter' ? written(element(list), item) : element(list);
}

/** The plain arguments go first, since they decide which types the functions among the rest are given. */
function argumentValues(
  walk: Walk,
  nodes: readonly Argument[],
  callee: Expr,
  makeSite: MakeSite,
  first: Expr,
): readonly Expr[] {
  if (nodes.length === 0) return NONE;
  const args = nodes.map((node) => {
    if (node.type === 'SpreadElement') return spreadValue(valueOf(walk, node.argument));
    return takesContext(node) ? UNKNOWN : valueOf(walk, node);
  });
  nodes.forEach((node, position) => {
    if (node.type === 'SpreadElement' || !takesContext(node)) return;
    args[position] = valueOf(
      walk,
      node,
      position === 0 && first !== UNKNOWN ? first : expected(makeSite(callee, args), position),
    );
  });
  return args;
}

export function callValue(walk: Walk, node: CallExpression | NewExpression, wanted: Expr = UNKNOWN): Expr {
  const target = withoutCasts(node.callee);
  const isCall = node.type === 'CallExpression';
  if (isCall && target.type === 'Identifier') {
    const value = requiredValue(walk, node) ?? walk.macros.get(target.name)?.(node, UNKNOWN);
    if (value) return value;
  }
  let computed: Expr | undefined;
  let callee = calleeValue(walk, target, (key) => (computed = key));
  if (isCall && !walk.isTyped && walkPrototypeCall(walk, node, callee.text)) return UNKNOWN;
  // One item of a tuple is known for certain, unlike an entry that is picked from a table.
  if (callee.op === 'index' && callee.position > 0) callee = unwrap(callee);

  const makeSite = isCall ? call : construct;
  const chosen = specialised(callee, typeArgumentsOf(walk, node.typeArguments));
  const args = argumentValues(walk, node.arguments, chosen, makeSite, isCall && keepsType(node) ? wanted : UNKNOWN);

  const site = makeSite(chosen, args);
  const line = walk.lineOf(nameOfCallee(target));
  const isHopOnly = callee.op === 'special' && (callee.text === Special.Setter || callee.text === Special.Emit);
  const result = isCall ? intrinsicResult(walk, callee, args, site) : undefined;
  // `Object.assign` and its like call none of the functions that they are given.
  const isPlainCopy = result !== undefined && callee.operands[0]?.text === 'Object';
  if (!isHopOnly) walk.facts.call(walk.owner, line, isPlainCopy ? call(callee) : site, walk.endLineOf(node));
  if (computed && args.length > 0) noteComputedCall(walk, node, callee.operands[0]!, [computed, ...args]);
  if (isCall) noteHops(walk, node, line, callee, args);
  return result ?? (isCall ? site : constructedValue(walk, site));
}

export function taggedTemplateValue(walk: Walk, { tag, quasi }: TaggedTemplateExpression): Expr {
  const site = call(calleeValue(walk, tag), [valueOf(walk, quasi)]);
  walk.facts.call(walk.owner, walk.lineOf(nameOfCallee(tag)), site, walk.endLineOf(quasi));
  return site;
}
