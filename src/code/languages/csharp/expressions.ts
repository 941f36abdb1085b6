import { Flag } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  element,
  type Expr,
  index,
  member,
  name,
  named,
  Protocol,
  record,
  Space,
  special,
  specialised,
  superOf,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { joined, listed, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { appendTo, chosen, isNumber, noteAssigned, reassign } from '../frame/typed-forms.ts';
import { readCreation, readInvocation } from './calls.ts';
import type { Context } from './context.ts';
import { readLambda } from './functions.ts';
import { interpolated, isString, literalOf, NULL, STRING } from './literals.ts';
import { bindPattern, readQuery, readStatement, readSwitch } from './statements.ts';
import { namedTuple, readType, simpleName, typeArguments, typeName } from './types.ts';
import { Special, withArity } from './vocabulary.ts';

const BOOLEAN_OPERATORS: ReadonlySet<string> = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);

/** `this` and `base` are bare tokens in the grammar. */
function readReceiver(context: Context, node: SyntaxNode, field: string): Expr {
  const receiver = node.field(field);
  if (receiver?.isNamed) return read(context, receiver);
  return node.has('base') ? superOf(context.type) : context.self;
}

/** In a call, `Name<T>` is a method; elsewhere it is a type. */
function readName(context: Context, node: SyntaxNode, space: Space, receiver?: Expr): Expr {
  const { facts, owner } = context;
  const args = typeArguments(context, node);
  const text = space === Space.Call ? simpleName(node) : withArity(simpleName(node), args.length);
  const local = receiver ? undefined : (context.locals.lookup(text) ?? context.typeParameters.lookup(text));
  if (local) return local;
  const target = receiver ? member(receiver, text, space, owner) : name(text, owner, space);
  if (space !== Space.Call) facts.use(owner, node.line, target);
  return specialised(target, args);
}

/** A key that is a string, or may be a constant, is shown to the models. */
function readSubscript(context: Context, container: Expr, list: SyntaxNode | undefined): Expr {
  const keys = list?.children.map((key) => read(context, key)) ?? [];
  const [key = UNKNOWN] = keys;
  const mayBeConstant = (key.op === 'name' || key.op === 'member') && /^\p{Lu}/u.test(key.text);
  if (list && (mayBeConstant || (isString(key) && key.form))) {
    context.facts.notation(context.owner, list.line, call(member(container, Protocol.Index), keys), list.endLine);
  }
  return list?.children[0]?.child('range_expression') ? container : index(container);
}

export function readAccess(context: Context, node: SyntaxNode, space: Space): Expr {
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
      return readName(context, node, space);
    case 'member_access_expression': {
      const [receiver, nameNode] = [readReceiver(context, node, 'expression'), node.field('name')];
      return nameNode ? readName(context, nameNode, space, receiver) : UNKNOWN;
    }
    case 'conditional_access_expression': {
      const [receiver, binding] = [readReceiver(context, node, 'condition'), node.children.at(-1)];
      const nameNode = binding?.field('name');
      if (nameNode) return readName(context, nameNode, space, receiver);
      return readSubscript(context, receiver, binding);
    }
    default:
      return read(context, node);
  }
}

/** Reads a value that goes into a field, a property or a collection. */
export function assignTo(context: Context, slot: Expr, node: SyntaxNode | undefined): Expr {
  const value = read(context, node, slot);
  if (node && mayHoldFunction(value)) context.facts.store(context.owner, node.line, slot, value);
  return value;
}

function readAssignment(context: Context, node: SyntaxNode): Expr {
  const [left, right] = [node.field('left'), node.field('right')];
  if (left?.type === 'tuple_expression') {
    bindPattern(context, left, read(context, right));
    return UNKNOWN;
  }
  const slot = read(context, left);
  const isLocal = left?.type === 'identifier' && context.locals.lookup(left.text);
  if (isLocal || node.has('-=')) {
    const given = read(context, right, slot);
    if (isLocal && node.has('+=')) appendTo(context.locals, left.text, given);
    if (isLocal && node.has('=')) reassign(context.locals, left.text, given, node.parent?.parent?.type === 'block');
    return given;
  }
  const value = assignTo(context, slot, right);
  if (node.has('=') && context.facts.at(context.owner).flags & Flag.Constructor)
    noteAssigned(context.assigned, slot, value);
  if (node.has('+=') && (value.op === 'name' || value.op === 'member')) {
    context.facts.dispatch(context.owner, node.line, special(Special.ExternalHandler, [slot, value]), 'event');
  }
  return value;
}

function readBinary(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const operator = node.field('operator')?.type ?? '';
  const left = read(context, node.field('left'));
  const right = read(context, node.field('right'), operator === '??' ? left : expectedType);
  if (BOOLEAN_OPERATORS.has(operator)) return builtin('bool');
  if (operator === '??') return chosen(left.op === 'unknown' ? right : left, [left, right]);
  if (isString(left) || isString(right)) return joined(STRING, [left, right]);
  if (operator === '+' && !isNumber(left) && !isNumber(right)) return joined(left, [left, right]);
  // The result has the operand's type, but not its value.
  return left.op === 'builtin' ? builtin(left.text, left.operands) : left;
}

function readAnonymousObject(context: Context, node: SyntaxNode): Expr {
  const fields = node.children.flatMap((child, i) => {
    if (node.children[i + 1]?.tokenBefore === '=') return [];
    const label = child.tokenBefore === '=' ? node.children[i - 1] : (child.field('name') ?? child);
    return named(label?.type === 'identifier' ? label.text : '', read(context, child));
  });
  return record(fields);
}

function readItems(context: Context, node: SyntaxNode | undefined, collection: Expr): Expr[] {
  const itemType = element(collection);
  return node?.children.map((item) => read(context, item, itemType)) ?? [];
}

function collectionOf(type: string, items: readonly Expr[]): Expr {
  return listed(builtin(type, [oneOf(items)]), items);
}

/** The type of either branch: they differ only where one is `null`, or converts to the other. */
export function eitherOf(values: readonly Expr[]): Expr {
  return values.find((value) => value.op !== 'unknown' && value !== NULL) ?? UNKNOWN;
}

/** Records what an expression or a statement does, and gives its value. */
export function read(context: Context, node: SyntaxNode | undefined, expectedType: Expr = UNKNOWN): Expr {
  if (!node) return UNKNOWN;
  const first = node.children[0];
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
    case 'member_access_expression':
    case 'conditional_access_expression':
      return readAccess(context, node, Space.Value);
    case 'this':
      return context.self;
    case 'predefined_type':
    case 'qualified_name':
    case 'alias_qualified_name':
      return typeName(context, node);
    case 'invocation_expression':
      return readInvocation(context, node);
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return readCreation(context, node, expectedType);
    case 'element_access_expression':
      return readSubscript(context, readReceiver(context, node, 'expression'), node.field('subscript'));
    case 'assignment_expression':
      return readAssignment(context, node);
    case 'binary_expression':
      return readBinary(context, node, expectedType);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return readLambda(context, node, expectedType);
    case 'await_expression':
      return unwrap(read(context, first));
    case 'argument':
    case 'parenthesized_expression':
    case 'arrow_expression_clause':
    case 'postfix_unary_expression':
    case 'prefix_unary_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'collection_element':
    case 'expression_element':
      if (!first) return node.has('this') ? context.self : UNKNOWN;
      return read(context, node.children.at(-1), expectedType);
    case 'spread_element':
      return element(read(context, first));
    case 'cast_expression':
    case 'as_expression': {
      const type = readType(context, node.field('type') ?? node.field('right'));
      return written(type, read(context, node.field('value') ?? node.field('left'), type));
    }
    case 'is_expression':
      read(context, node.field('left'));
      readType(context, node.field('right'));
      return builtin('bool');
    case 'is_pattern_expression':
      bindPattern(context, node.field('pattern'), read(context, node.field('expression')));
      return builtin('bool');
    case 'conditional_expression': {
      read(context, node.field('condition'));
      const branches = ['consequence', 'alternative'].map((field) => read(context, node.field(field), expectedType));
      return chosen(eitherOf(branches), branches);
    }
    case 'switch_expression':
      return readSwitch(context, node, expectedType);
    case 'query_expression':
      return readQuery(context, node);
    case 'declaration_expression':
      return bindPattern(context, node, expectedType);
    case 'default_expression':
      return readType(context, node.field('type'));
    case 'typeof_expression': {
      const type = readType(context, node.field('type'));
      return written(builtin('Type'), type.op === 'instance' ? type.operands[0]! : type);
    }
    case 'array_creation_expression': {
      const type = readType(context, node.field('type'));
      read(context, node.field('type')?.field('rank'));
      const items = readItems(context, node.child('initializer_expression'), type);
      return items.length > 0 ? listed(type, items) : type;
    }
    case 'implicit_array_creation_expression':
      return collectionOf('array', readItems(context, first, UNKNOWN));
    case 'initializer_expression':
      return collectionOf('array', readItems(context, node, expectedType));
    case 'collection_expression':
      return collectionOf('collection', readItems(context, node, expectedType));
    case 'anonymous_object_creation_expression':
      return readAnonymousObject(context, node);
    case 'tuple_expression':
      return namedTuple(
        node.children.map((item) => read(context, item)),
        node.children.map((item) => (item.field('name') ?? item.child('identifier'))?.text),
      );
    case 'with_expression': {
      const original = read(context, first);
      for (const change of node.childrenOfType('with_initializer')) read(context, change.after('='));
      return original;
    }
    case 'interpolated_string_expression':
      return interpolated(node, (hole) => read(context, hole));
    default:
      return literalOf(node) ?? readStatement(context, node);
  }
}
