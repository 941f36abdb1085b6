import { Flag } from '../../facts/declaration.ts';
import { builtin, declared, element, type Expr, index, member, special, tuple, UNKNOWN } from '../../facts/expr.ts';
import { oneOf } from '../frame/branches.ts';
import type { Scope } from '../frame/scope.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { type Context, methodOf, plainCall, sideOf } from './context.ts';
import { readExpression } from './expressions.ts';
import { Special } from './markers.ts';
import { concatenation } from './strings.ts';
import { bodyContext, declareConstant, declareMember, makerOf, readMaker } from './types.ts';

function isOnClass(context: Context, variable: SyntaxNode): boolean {
  return context.self === 'class' || variable.type === 'class_variable';
}

/** `@name` or `@@name`. Outside a class, as in an example group, one is followed like a local. */
export function variableAt(context: Context, node: SyntaxNode): Expr {
  if (context.self === 'template' && !context.fields.has(node.text))
    return member(special(Special.Renderer), node.text);
  if (context.type === 0) return context.fields.has(node.text) ? declared(context.fields.get(node.text)!) : UNKNOWN;
  return member(sideOf(context.type, isOnClass(context, node)), node.text);
}

function store(context: Context, line: number, slot: Expr, value: Expr): void {
  if (mayHoldFunction(value)) context.facts.store(context.author, line, slot, value);
}

/** The first assignment in a class's opening is the symbol, and holds the values of all of them. */
function assignVariable(context: Context, node: SyntaxNode, value: Expr): void {
  const { facts, fields, type: parent } = context;
  const isStatic = isOnClass(context, node);
  const key = parent === 0 ? node.text : `${parent} ${isStatic} ${node.text}`;
  const existing = fields.get(key);
  if (existing === undefined) {
    const flags = (isStatic ? Flag.Static : 0) | (parent === 0 ? Flag.Hidden : 0);
    fields.set(
      key,
      declareMember(context, { name: node.text, kind: 'field', parent, flags, type: value, ...spanOf(node) }),
    );
  } else {
    facts.at(existing).type = oneOf([facts.at(existing).type, value]);
    facts.use(context.author, node.line, declared(existing));
  }
  store(context, node.line, variableAt(context, node), value);
}

function assignConstant(context: Context, target: SyntaxNode, value: Expr): void {
  const constant = declareConstant(context, target.text, 'constant', spanOf(target.parent ?? target, target));
  context.facts.at(constant).type = value;
  store(context, target.line, declared(constant), value);
}

/** `self.name = value` nearly always ends in `@name`, which the reader returns. */
function noteWritten(context: Context, method: SyntaxNode, value: Expr): void {
  if (value === UNKNOWN) return;
  const flags = Flag.Hidden | (context.self === 'class' ? Flag.Static : 0);
  declareMember(context, {
    name: `@${method.text}`,
    kind: 'field',
    parent: context.type,
    flags,
    type: value,
    ...spanOf(method),
  });
}

/** Calls the writer of `object.name` or of `object[key]`. */
function callWriter(context: Context, target: SyntaxNode, value: Expr): void {
  const [objectNode, ...rest] = target.children;
  const object = readExpression(context, objectNode);
  const method = target.field('method');
  const keys = method ? [] : rest.map((key) => readExpression(context, key));
  if (method && objectNode?.type === 'self' && context.type !== 0) noteWritten(context, method, value);
  if (!method) store(context, target.line, object, value);
  if (!method && (object === UNKNOWN || object.op === 'builtin')) return;
  const writer = methodOf(object, method ? `${method.text}=` : '[]=');
  context.facts.call(context.author, (method ?? target).line, plainCall(writer, [...keys, value]));
}

export function assignTo(context: Context, target: SyntaxNode | undefined, value: Expr): void {
  if (!target || target.end === target.start) return;
  switch (target.type) {
    case 'identifier':
      return context.scope.bind(target.text, value);
    case 'instance_variable':
    case 'class_variable':
      return assignVariable(context, target, value);
    case 'constant':
    case 'scope_resolution':
      return assignConstant(context, target, value);
    case 'call':
    case 'element_reference':
      return callWriter(context, target, value);
    case 'rest_assignment':
      return assignTo(context, target.children[0], builtin('Array', [element(value)]));
    default:
      target.children.forEach((item, position) => {
        const given = value.op === 'tuple' ? value.operands[position] : undefined;
        assignTo(context, item, given ?? (value === UNKNOWN ? UNKNOWN : index(value, position)));
      });
  }
}

/** Makes a local of every name in a pattern, so that none is taken for a method. */
export function bindNames(scope: Scope, pattern: SyntaxNode): void {
  const isShorthand = pattern.type === 'keyword_pattern' && pattern.children.length === 1;
  if (pattern.type === 'identifier' || isShorthand) scope.bind((pattern.children[0] ?? pattern).text, UNKNOWN);
  else if (pattern.type !== 'variable_reference_pattern') for (const part of pattern.children) bindNames(scope, part);
}

export function readAssignment(context: Context, node: SyntaxNode): Expr {
  const [target, source] = [node.field('left'), node.field('right')];
  const maker = target?.type === 'constant' ? makerOf(source) : undefined;
  if (maker) {
    const type = declareConstant(context, target!.text, maker === 'Module' ? 'namespace' : 'class', spanOf(node));
    return readMaker(context, bodyContext(context, type), source!);
  }
  // The name is a local from here on, even in its own value.
  if (target?.type === 'identifier' && !context.scope.lookup(target.text)) context.scope.bind(target.text, UNKNOWN);
  const isList = source?.type === 'right_assignment_list';
  const value = isList
    ? tuple(source.children.map((item) => readExpression(context, item)))
    : readExpression(context, source);
  assignTo(context, target, value);
  return value;
}

/** `x ||= y` may give either. Any other operator is taken to leave the type of `x` alone. */
export function readOperatorAssignment(context: Context, node: SyntaxNode): Expr {
  const target = node.field('left');
  const isLocal = target?.type === 'identifier';
  const isRead = target?.type === 'call' || target?.type === 'element_reference';
  const old = isLocal ? (context.scope.lookup(target.text) ?? UNKNOWN) : readExpression(context, target);
  const given = readExpression(context, node.field('right'));
  const added = node.has('||=') || node.has('&&=') ? given : UNKNOWN;
  const value = (isLocal && node.has('+=') ? concatenation(old, given) : undefined) ?? oneOf([old, added]);
  if (!isRead) assignTo(context, target, isLocal ? value : added);
  else if (old.op === 'call' && old.operands[0]!.op === 'member') {
    const [reader, ...args] = old.operands;
    const writer = methodOf(reader!.operands[0]!, `${reader!.text}=`);
    context.facts.call(context.author, target.endLine, plainCall(writer, [...args.slice(0, -1), given]));
  }
  return value;
}
