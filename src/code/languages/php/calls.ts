import { construct, declared, type Expr, member, name, named, Space, UNKNOWN } from '../../facts/expr.ts';
import { keyed } from '../../facts/forms.ts';
import { type Argument, callWith } from '../frame/lambdas.ts';
import { printed } from '../frame/printf.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readClass } from './classes.ts';
import { classNamed, type Context } from './context.ts';
import { arrayOf } from './doc-types.ts';
import { read } from './expressions.ts';
import { readClosure } from './functions.ts';
import { narrow } from './statements.ts';
import { SCALAR, stringValue } from './strings.ts';
import { noteRendering } from './template-variables.ts';

const NAMES: ReadonlySet<string> = new Set(['name', 'qualified_name', 'relative_name', 'relative_scope']);

/** The position at which a library function takes a callback. Only there is a string known to name a function. */
const CALLBACK_POSITIONS: ReadonlyMap<string, number> = new Map([
  ...['array_map', 'call_user_func', 'call_user_func_array', 'spl_autoload_register'].map((key) => [key, 0] as const),
  ...['register_shutdown_function', 'set_error_handler', 'set_exception_handler'].map((key) => [key, 0] as const),
  ...['array_filter', 'array_reduce', 'array_walk', 'usort', 'uasort', 'uksort'].map((key) => [key, 1] as const),
  ['preg_replace_callback', 1],
]);

/** What stands before `::`, or after `new` or `instanceof`. */
export function readClassReference(context: Context, node: SyntaxNode | undefined): Expr {
  return node && NAMES.has(node.type) ? classNamed(context, node.text) : read(context, node);
}

function readArgument(context: Context, argument: SyntaxNode, isCallback: boolean): Argument {
  const [keyword, node] = [argument.field('name')?.text, argument.children.at(-1)];
  if (node?.type === 'anonymous_function' || node?.type === 'arrow_function') {
    return { keyword, read: (type) => readClosure(context, node, type) };
  }
  const functionName = isCallback ? stringValue(node) : undefined;
  const value = functionName ? name(functionName.replace(/^\\/, ''), 0, Space.Call) : read(context, node);
  return keyword === undefined ? value : named(keyword, value);
}

function readArguments(context: Context, list: SyntaxNode | undefined, callbackPosition = -1): Argument[] {
  return list?.children.map((argument, i) => readArgument(context, argument, i === callbackPosition)) ?? [];
}

function recordCall({ facts, owner }: Context, line: number, site: Expr, { endLine }: SyntaxNode): Expr {
  facts.call(owner, line, site, endLine);
  return site;
}

/** `f(...)` makes a closure of `f`, and calls nothing. */
function callOrClosure(context: Context, node: SyntaxNode, callee: Expr, line: number, callbackPosition = -1): Expr {
  const list = node.field('arguments');
  if (list?.child('variadic_placeholder')) {
    context.facts.use(context.owner, line, callee);
    return callee;
  }
  return recordCall(context, line, callWith(callee, readArguments(context, list, callbackPosition)), node);
}

/** `compact('a')` is `['a' => $a]`. */
function compacted({ locals }: Context, { operands }: Expr): Expr {
  const names = operands.flatMap(({ form }) => (form?.op === 'literal' ? form.text : []));
  return keyed(
    arrayOf(UNKNOWN),
    names.map((key) => [key, locals.lookup(`$${key}`) ?? UNKNOWN]),
  );
}

export function readFunctionCall(context: Context, node: SyntaxNode): Expr {
  const target = node.field('function');
  if (!target) return UNKNOWN;
  if (!NAMES.has(target.type)) return callOrClosure(context, node, read(context, target), target.endLine);
  const globalName = target.text.replace(/^\\/, '');
  const callee = context.names.resolve(target.text, Space.Call);
  if (globalName === 'call_user_func' || globalName === 'call_user_func_array') {
    const [callback = UNKNOWN, ...args] = readArguments(context, node.field('arguments'), 0);
    return recordCall(
      context,
      target.line,
      callWith('read' in callback ? callback.read(UNKNOWN) : callback, args),
      node,
    );
  }
  const site = callOrClosure(context, node, callee, target.line, CALLBACK_POSITIONS.get(globalName));
  if (globalName === 'assert') narrow(context, node.field('arguments')?.children[0]?.children[0], true);
  noteRendering(context, globalName, target.line, site);
  if (globalName === 'compact') return compacted(context, site);
  const [, format, ...values] = site.operands;
  return (globalName === 'sprintf' ? printed(SCALAR, format, values) : undefined) ?? site;
}

/** `$object->method(…)` and `Class::method(…)`. */
export function readMethodCall(context: Context, node: SyntaxNode): Expr {
  const [scope, nameNode] = [node.field('scope'), node.field('name')];
  const receiver = scope ? readClassReference(context, scope) : read(context, node.field('object'));
  if (nameNode?.type !== 'name') {
    read(context, nameNode);
    return callOrClosure(context, node, UNKNOWN, node.line);
  }
  if (scope && receiver.op === 'name' && scope.type !== 'relative_scope') {
    context.facts.use(context.owner, scope.line, receiver);
  }
  const site = callOrClosure(context, node, member(receiver, nameNode.text, Space.Call), nameNode.line);
  noteRendering(context, nameNode.text, nameNode.line, site);
  if (nameNode.text === 'assertInstanceOf') {
    const [type, subject] = node.field('arguments')?.children ?? [];
    const [className] = site.operands[1]?.operands ?? [];
    if (type && className && subject?.child('variable_name')) context.locals.bind(subject.text, className);
  }
  return site;
}

export function readCreation(context: Context, node: SyntaxNode): Expr {
  const [target] = node.children;
  const isAnonymous = target?.type === 'anonymous_class';
  const args = readArguments(context, (isAnonymous ? target : node).child('arguments'));
  const type = isAnonymous ? declared(readClass(context, target, 'class')) : readClassReference(context, target);
  return recordCall(context, node.line, callWith(type, args, construct), node);
}
