import { append } from '../../../base/collections.ts';
import {
  builtin,
  call,
  type Expr,
  index,
  instance,
  member,
  moduleAt,
  name,
  Protocol,
  Space,
  special,
  named,
  UNKNOWN,
} from '../../facts/expr.ts';
import { joined, literal, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readArray } from './arrays.ts';
import { readClassReference, readCreation, readFunctionCall, readMethodCall } from './calls.ts';
import { type Context, thisOf } from './context.ts';
import { arrayOf } from './doc-types.ts';
import { readClosure } from './functions.ts';
import { Special } from './names.ts';
import { narrowed, readStatement } from './statements.ts';
import { readText, SCALAR } from './strings.ts';

export function store({ facts, owner }: Context, line: number, slot: Expr, value: Expr): void {
  if (mayHoldFunction(value)) facts.store(owner, line, slot, value);
}

function freeVariable({ statements }: Context, variable: string): Expr {
  return statements ? special(Special.Given, [name(variable, 0)]) : UNKNOWN;
}

function readProperty(context: Context, node: SyntaxNode): Expr {
  const [scope, nameNode] = [node.field('scope'), node.field('name')];
  const object = scope ? readClassReference(context, scope) : read(context, node.field('object'));
  if (nameNode?.type !== (scope ? 'variable_name' : 'name')) {
    read(context, nameNode);
    return UNKNOWN;
  }
  const property = member(object, scope ? nameNode.text : `$${nameNode.text}`);
  const { facts, owner } = context;
  const isAssigned = node.fills('left') && node.parent!.type.endsWith('assignment_expression');
  // The wrapping keeps the models from taking an assignment for a reading.
  facts.use(owner, nameNode.line, isAssigned ? named('=', property) : property);
  if (isAssigned && object !== UNKNOWN) facts.notation(owner, nameNode.line, call(member(property, '[assign]')));
  return context.locals.lookup(node.text) ?? property;
}

/** `X::class` */
export function classLiteral(type: Expr): Expr {
  return written(builtin('class-string', [instance(type)]), type);
}

function readClassConstant(context: Context, node: SyntaxNode): Expr {
  const [scope, nameNode] = node.children;
  const type = readClassReference(context, scope);
  const isClassName = nameNode?.text === 'class';
  const target = isClassName ? type : member(type, nameNode?.text ?? '');
  context.facts.use(context.owner, node.line, target);
  return isClassName ? classLiteral(type) : target;
}

function readSubscript(context: Context, node: SyntaxNode): Expr {
  const [containerNode, keyNode] = node.children;
  const key = read(context, keyNode);
  const container = read(context, containerNode);
  // The keys of a local array mean nothing outside it.
  const holder = containerNode?.text.startsWith('$_') ? name(containerNode.text, 0) : container;
  if (key.form && (holder.op === 'name' || holder.op === 'member')) {
    context.facts.notation(context.owner, node.line, call(member(holder, Protocol.Index), [key]));
  }
  return index(container);
}

function innermostItem(value: Expr): Expr {
  return value.op === 'builtin' && value.text === 'array' ? innermostItem(value.operands[0]!) : value;
}

/** Gives a variable, a property, an item or a list of them a value. */
export function assign(context: Context, target: SyntaxNode | undefined, value: Expr): void {
  if (!target) return;
  switch (target.type) {
    case 'variable_name':
      return context.locals.bind(target.text, value);
    case 'by_ref':
      return assign(context, target.children[0], value);
    case 'list_literal':
      return target.children.forEach((item, i) => assign(context, item, index(value, target.has('=>') ? -1 : i)));
    case 'subscript_expression': {
      const [container, key] = target.children;
      read(context, key);
      const old = container?.type === 'variable_name' ? read(context, container) : UNKNOWN;
      return assign(context, container, oneOf([old, arrayOf(value)]));
    }
    default: {
      const slot = read(context, target);
      const isItem = target.parent?.type === 'subscript_expression';
      store(context, target.line, slot, isItem ? innermostItem(value) : value);
      const isOwn = slot.op === 'member' && ['self', 'declared'].includes(slot.operands[0]!.op);
      if (isOwn && context.enclosing) append(context.enclosing.assigned, slot.text, value);
    }
  }
}

function readAssignment(context: Context, node: SyntaxNode): Expr {
  const [left, value] = [node.field('left'), read(context, node.field('right'))];
  if (node.type !== 'augmented_assignment_expression') {
    assign(context, left, value);
    return value;
  }
  const old = read(context, left);
  if (node.has('.=') && left?.type === 'variable_name') assign(context, left, joined(SCALAR, [old, value]));
  if (!node.has('??=')) return old;
  assign(context, left, left?.type === 'variable_name' ? oneOf([old, value]) : value);
  return oneOf([old, value]);
}

function readBinary(context: Context, node: SyntaxNode): Expr {
  const [leftNode, rightNode, operator] = [node.field('left'), node.field('right'), node.field('operator')?.type];
  const left = read(context, leftNode);
  if (operator === 'instanceof') {
    context.facts.use(context.owner, node.line, readClassReference(context, rightNode));
    return SCALAR;
  }
  const isGuarded = (operator === '&&' || operator === '||') && !rightNode?.text.includes(' = ');
  const right = read(isGuarded ? narrowed(context, leftNode, operator === '&&') : context, rightNode);
  if (operator === '.') return joined(SCALAR, [left, right]);
  if (operator === '+') return left.text === SCALAR.text ? SCALAR : left;
  return operator === '??' ? oneOf([left, right]) : SCALAR;
}

function readConditional(context: Context, node: SyntaxNode): Expr {
  const [condition, body] = [node.field('condition'), node.field('body')];
  const tested = read(context, condition);
  const whenTrue = body ? read(narrowed(context, condition, true), body) : tested;
  return oneOf([whenTrue, read(narrowed(context, condition, false), node.field('alternative'))]);
}

function readMatch(context: Context, node: SyntaxNode): Expr {
  read(context, node.field('condition'));
  const results = (node.field('body')?.children ?? []).map((arm) => {
    const conditions = arm.field('conditional_expressions');
    read(context, conditions);
    const only = conditions?.children.length === 1 ? conditions.children[0] : undefined;
    return read(narrowed(context, only, true), arm.field('return_expression'));
  });
  return oneOf(results);
}

function readInclude(context: Context, node: SyntaxNode): void {
  const path = /^\(?\s*(?:__DIR__\s*\.\s*)?['"]([^'"$]+)['"]\s*\)?$/.exec(node.children[0]?.text ?? '')?.[1];
  const { facts, owner } = context;
  if (path) facts.import(node.line, moduleAt(path));
  facts.notation(owner, node.line, call(name('require', 0, Space.Call), [read(context, node.children[0])]));
}

/** Records what an expression or a statement does, and gives its value. */
export function read(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'null':
      return UNKNOWN;
    case 'variable_name':
      return node.text === '$this'
        ? thisOf(context)
        : (context.locals.lookup(node.text) ?? freeVariable(context, node.text));
    case 'name':
    case 'qualified_name': {
      const constant = context.names.resolve(node.text, Space.Value);
      context.facts.use(context.owner, node.line, constant);
      return constant;
    }
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
    case 'scoped_property_access_expression':
      return readProperty(context, node);
    case 'class_constant_access_expression':
      return readClassConstant(context, node);
    case 'function_call_expression':
      return readFunctionCall(context, node);
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
    case 'scoped_call_expression':
      return readMethodCall(context, node);
    case 'object_creation_expression':
      return readCreation(context, node);
    case 'anonymous_function':
    case 'arrow_function':
      return readClosure(context, node, UNKNOWN);
    case 'array_creation_expression':
      return readArray(context, node);
    case 'subscript_expression':
      return readSubscript(context, node);
    case 'variadic_unpacking':
      return index(read(context, node.children[0]));
    case 'assignment_expression':
    case 'reference_assignment_expression':
    case 'augmented_assignment_expression':
      return readAssignment(context, node);
    case 'binary_expression':
      return readBinary(context, node);
    case 'conditional_expression':
      return readConditional(context, node);
    case 'match_expression':
      return readMatch(context, node);
    case 'parenthesized_expression':
    case 'clone_expression':
    case 'error_suppression_expression':
      return read(context, node.children[0]);
    case 'string':
    case 'encapsed_string':
    case 'heredoc':
    case 'nowdoc':
      return readText(context, node);
    case 'integer':
    case 'float':
    case 'boolean':
      return literal(SCALAR, node.text.toLowerCase(), node.line);
    case 'cast_expression': {
      const value = read(context, node.field('value'));
      return node.field('type')?.text === 'string' ? joined(SCALAR, [value]) : UNKNOWN;
    }
    case 'require_expression':
    case 'require_once_expression':
    case 'include_expression':
    case 'include_once_expression':
      readInclude(context, node);
      return UNKNOWN;
    default:
      readStatement(context, node);
      return UNKNOWN;
  }
}
