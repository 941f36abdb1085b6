import { construct, declared, type Expr, member, name, named, Space, UNKNOWN } from '../../facts/expr.ts';
import { keyed, literalText } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { annotation, lambda } from '../frame/expressions.ts';
import type { Argument } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { printed } from '../frame/texts.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readClass } from './declarations.ts';
import { stringValue } from './literals.ts';
import { classNamed, type Php } from './names.ts';
import { assume } from './statements.ts';
import { noteRendering } from './template-variables.ts';
import { arrayOf, SCALAR } from './types.ts';

const NAMES: ReadonlySet<string> = new Set(['name', 'qualified_name', 'relative_name', 'relative_scope']);

/** The library's functions that take a callback first, and second. Only there is a string known to name a function. */
const CALLBACK_TAKERS = [
  /^(?:array_map|call_user_func(?:_array)?|spl_autoload_register|register_shutdown_function|set_(?:error|exception)_handler)$/,
  /^(?:array_filter|array_reduce|array_walk|usort|uasort|uksort|preg_replace_callback)$/,
];

/** What stands before `::`, or after `new` or `instanceof`. */
export function readClassReference(node: SyntaxNode | undefined, place: Place<Php>): Expr {
  return node && NAMES.has(node.type) ? classNamed(node.text, place) : place.read(node);
}

function readArguments(node: SyntaxNode, place: Place<Php>, callbackPosition: number): Argument[] {
  const nodes = node.field('arguments')?.children ?? [];
  const args = place.readArguments(nodes);
  const functionName = callbackPosition >= 0 && stringValue(nodes[callbackPosition]?.children.at(-1));
  if (!functionName) return args;
  const callback = name(functionName.replace(/^\\/, ''), 0, Space.Call);
  const keyword = nodes[callbackPosition]!.field('name');
  return args.with(callbackPosition, keyword ? named(keyword.text, callback) : callback);
}

/** `f(...)` makes a closure of `f`, and calls nothing. */
function callOrClosure(node: SyntaxNode, place: Place<Php>, callee: Expr, line: number, callbackPosition = -1): Expr {
  if (node.field('arguments')?.child('variadic_placeholder')) return place.use({ line }, callee);
  return place.call({ line, endLine: node.endLine }, callee, readArguments(node, place, callbackPosition));
}

/** `compact('a')` is `['a' => $a]`. */
function compacted({ operands }: Expr, { scope }: Place<Php>): Expr {
  const names = operands.flatMap((operand) => literalText(operand) ?? []);
  const entries = names.map((key) => [key, scope.lookup(`$${key}`) ?? UNKNOWN] as const);
  return keyed(arrayOf(UNKNOWN), entries);
}

function readFunctionCall(node: SyntaxNode, place: Place<Php>): Expr {
  const target = node.field('function');
  if (!target) return UNKNOWN;
  if (!NAMES.has(target.type)) return callOrClosure(node, place, place.read(target), target.endLine);
  const globalName = target.text.replace(/^\\/, '');
  if (globalName === 'call_user_func' || globalName === 'call_user_func_array') {
    const [callback = UNKNOWN, ...args] = readArguments(node, place, 0);
    return place.call(node, 'read' in callback ? callback.read(UNKNOWN) : callback, args);
  }
  const callee = place.state.names.resolve(target.text, Space.Call);
  const callbackPosition = CALLBACK_TAKERS.findIndex((takers) => takers.test(globalName));
  const site = callOrClosure(node, place, callee, target.line, callbackPosition);
  if (globalName === 'assert') assume(node.field('arguments')?.children[0]?.children[0], place, true);
  noteRendering(place.facts, globalName, target.line, site);
  if (globalName === 'compact') return compacted(site, place);
  const [, format, ...values] = site.operands;
  return (globalName === 'sprintf' ? printed(SCALAR, format, values) : undefined) ?? site;
}

/** `$object->method(…)` and `Class::method(…)`. */
function readMethodCall(node: SyntaxNode, place: Place<Php>): Expr {
  const [scope, nameNode] = [node.field('scope'), node.field('name')];
  const receiver = scope ? readClassReference(scope, place) : place.read(node.field('object'));
  if (nameNode?.type !== 'name') {
    place.read(nameNode);
    return callOrClosure(node, place, UNKNOWN, node.line);
  }
  if (scope && receiver.op === 'name' && scope.type !== 'relative_scope') place.use(scope, receiver);
  const site = callOrClosure(node, place, member(receiver, nameNode.text, Space.Call), nameNode.line);
  noteRendering(place.facts, nameNode.text, nameNode.line, site);
  if (nameNode.text === 'assertInstanceOf') {
    const [subject, className] = [node.field('arguments')?.children[1], site.operands[1]?.operands[0]];
    if (className && subject?.child('variable_name')) place.scope.bind(subject.text, className);
  }
  return site;
}

function readCreation(node: SyntaxNode, place: Place<Php>): Expr {
  const [target] = node.children;
  const isAnonymous = target?.type === 'anonymous_class';
  const args = place.readArguments((isAnonymous ? target : node).child('arguments')?.children);
  const type = isAnonymous ? declared(readClass(target, place, 'class')) : readClassReference(target, place);
  return place.call(node, type, args, construct);
}

export const CALLS: Table<Php> = {
  function_call_expression: readFunctionCall,
  'member_call_expression|nullsafe_member_call_expression|scoped_call_expression': readMethodCall,
  object_creation_expression: readCreation,
  // Valid code reads no outer variable that it doesn't capture, so a closure is given them all.
  'anonymous_function|arrow_function': lambda({
    parameters: (node) => node.field('parameters')?.children,
    name: 'name',
    type: 'type',
    readBody(node, place) {
      const [type, value] = [place.readType(node.field('return_type')), place.read(node.field('body'))];
      return type === UNKNOWN ? oneOf([value, ...place.returned]) : type;
    },
  }),
  // An attribute names a class, which only reflection constructs.
  attribute: annotation({
    type: (node, place) => readClassReference(node.children[0], place),
    arguments: (node) => node.child('arguments')?.children,
  }),
};
