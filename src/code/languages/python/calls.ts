import { builtin, type Expr, member, named, special, superOf, tuple, union, UNKNOWN } from '../../facts/expr.ts';
import { joined, written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { type Argument, callWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { noteEvent } from './events.ts';
import { readExpression, readLambda, readMember, valueOfName } from './expressions.ts';
import type { Frame } from './frame.ts';
import { readExportList, standardNameOf } from './imports.ts';
import { noteCallOfResult, readComputedName } from './indirect-calls.ts';
import { Special } from './markers.ts';
import { textOf, withFormattedText } from './strings.ts';

/** The argument with this keyword or, failing that, at this position. */
export function argumentOf(call: SyntaxNode, keyword: string, position = -1): SyntaxNode | undefined {
  const args = call.field('arguments')?.children ?? [];
  const keyed = args.find((argument) => argument.type === 'keyword_argument' && argument.children[0]!.text === keyword);
  return keyed?.field('value') ?? (args[position]?.type === 'keyword_argument' ? undefined : args[position]);
}

/** The built-ins know no keywords, so their `key` is passed by position. */
const TAKES_KEY = new Set(['sorted', 'min', 'max', 'sort']);

function readArguments(frame: Frame, list: SyntaxNode | undefined, calleeName: string): Argument[] {
  if (list?.type !== 'argument_list') return [readExpression(frame, list)];
  return list.children.map((node): Argument => {
    const keyword = node.type === 'keyword_argument' ? node.children[0]!.text : undefined;
    const value = keyword === undefined ? node : node.field('value');
    if (value?.type === 'lambda') {
      return {
        keyword: keyword === 'key' && TAKES_KEY.has(calleeName) ? undefined : keyword,
        read: (expectedType) => readLambda(frame, value, expectedType),
      };
    }
    const argument = readExpression(frame, value);
    return keyword === undefined ? argument : named(keyword, argument);
  });
}

/** The calls that are part of the language rather than of a library. Undefined for any other. */
function readSpecialForm(
  frame: Frame,
  name: string,
  callee: SyntaxNode,
  args: readonly SyntaxNode[],
): Expr | undefined {
  if (name !== 'super' && name !== 'type' && name !== 'cast' && name !== 'getattr') return undefined;
  if (standardNameOf(frame, callee) !== name) return undefined;
  const [first, second] = args;
  if (name === 'cast') {
    const value = readExpression(frame, second);
    return written(readAnnotation(frame, first), value);
  }
  if (name === 'type' && args.length === 1) return special(Special.ClassOf, [readExpression(frame, first)]);
  if (name === 'getattr') return readGetattr(frame, args, callee.line);
  if (name !== 'super') return undefined;
  const start = first ? valueOfName(frame, first.text) : undefined;
  const owner = start?.op === 'name' ? frame.module.members.get(start.text)?.at(-1) : undefined;
  const type = frame.file.classes.get(owner ?? -1) ?? frame.enclosingClass;
  return type ? superOf(type.owner) : UNKNOWN;
}

function readGetattr(frame: Frame, args: readonly SyntaxNode[], line: number): Expr {
  const [object = UNKNOWN, key = UNKNOWN, fallback = UNKNOWN] = args.map((argument) => readExpression(frame, argument));
  if (object.op === 'unknown') return UNKNOWN;
  const attribute = textOf(key);
  if (attribute !== undefined) {
    const value = member(object, attribute);
    frame.facts.use(frame.author, line, value);
    return union([value, fallback]);
  }
  const chosen = readComputedName(frame, object, key, line);
  if (mayHoldFunction(fallback))
    frame.facts.dispatch(frame.author, line, special(Special.Functions, [fallback]), 'handler table');
  return chosen;
}

/** A table that is written in the function itself has no variable through which its entries could be followed. */
function localTableOf(callee: Expr): Expr | undefined {
  const [first] = callee.operands;
  const isLookup = callee.op === 'call' && first!.op === 'member' && first!.text === 'get';
  if (!isLookup && callee.op !== 'index' && callee.op !== 'element') return undefined;
  const table = isLookup ? first!.operands[0]! : first!;
  return table.op === 'builtin' || table.op === 'tuple' ? table : undefined;
}

/** `items.append(item)` adds to a local list, and tells what one that began empty holds. */
function noteAddition(frame: Frame, callee: SyntaxNode, site: Expr): void {
  const [method, item] = site.operands;
  const [receiver] = callee.children;
  if (!item || receiver?.type !== 'identifier') return;
  const collection = method!.operands[0]!;
  if (frame.kind !== 'function' || collection.op !== 'builtin') return;
  const added = method!.text === 'extend' ? item : tuple([item]);
  if (collection.operands[0]?.op === 'unknown' && added !== item) {
    frame.bind(receiver.text, joined(builtin(collection.text, [item]), [collection, added]));
  } else if (collection.form) frame.scope.bind(receiver.text, joined(collection, [collection, added]));
}

function noteMethodCall(frame: Frame, node: SyntaxNode, site: Expr): void {
  const callee = node.children[0]!;
  const method = site.operands[0]!.text;
  if (method === 'append' || method === 'add' || method === 'extend') noteAddition(frame, callee, site);
  if (frame.kind === 'module' && callee.children[0]!.text === '__all__' && method !== 'remove') {
    for (const names of node.field('arguments')?.children ?? []) readExportList(frame, names);
  }
  noteEvent(frame, node, site);
}

/** `User(admin=True)` mentions the field `admin`. */
function noteKeywordFields(frame: Frame, type: Expr, list: SyntaxNode | undefined): void {
  for (const argument of list?.childrenOfType('keyword_argument') ?? []) {
    frame.facts.use(frame.author, argument.line, special(Special.Field, [named(argument.children[0]!.text, type)]));
  }
}

export function readCallee(frame: Frame, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return valueOfName(frame, node.text);
  return node?.type === 'attribute' ? readMember(frame, node) : readExpression(frame, node);
}

export function readCall(frame: Frame, node: SyntaxNode): Expr {
  const [calleeNode, list] = [node.field('function'), node.field('arguments')];
  if (!calleeNode) return UNKNOWN;
  const isMethod = calleeNode.type === 'attribute';
  const name = isMethod || calleeNode.type === 'identifier' ? (calleeNode.children[1] ?? calleeNode).text : '';
  const form = readSpecialForm(frame, name, calleeNode, list?.type === 'argument_list' ? list.children : []);
  if (form) return form;

  const callee = readCallee(frame, calleeNode);
  const site = withFormattedText(callWith(callee, readArguments(frame, list, name)));
  const table = localTableOf(callee);
  if (table) frame.facts.dispatch(frame.author, calleeNode.endLine, table, 'handler table');
  else noteCallOfResult(frame, callee, calleeNode.endLine);
  frame.facts.call(frame.author, calleeNode.endLine, site, node.endLine);
  if (isMethod && callee.op === 'member') noteMethodCall(frame, node, site);
  // `cls(…)` makes an instance of whichever subclass the method was called on.
  const isOwnClass = callee.op === 'special' && callee.text === Special.ClassOf && callee.operands[0]!.op === 'self';
  if (isOwnClass || /^_*[A-Z]/.test(name)) noteKeywordFields(frame, callee, list);
  return isOwnClass ? written(callee.operands[0]!, site) : site;
}
