import {
  builtin,
  element,
  type Expr,
  index,
  instance,
  member,
  name,
  parameterOf,
  Space,
  special,
  superOf,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { joined, keyed, listed, written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readCall, readConstruction, readMisparsedConstruction } from './calls.ts';
import type { Context } from './context.ts';
import { readClosure } from './functions.ts';
import { isText, readString, scalarValue } from './literals.ts';
import { readStatement } from './statements.ts';
import { identifier, labelledTuple, readType } from './types.ts';
import { Special } from './vocabulary.ts';

const OPERATIONS =
  /^(?:additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|open_start_range|infix|prefix|ternary|try|await)_expression$|^bitwise_operation$/;

export function store({ facts, owner }: Context, line: number, slot: Expr, value: Expr): void {
  if (mayHoldFunction(value)) facts.store(owner, line, slot, value);
}

/**
 * The grammar reads `a + b.c()` as `(a + b).c()`. This reads the operands that only seem to come before a postfix
 * operator, and gives the one that does.
 */
export function postfixOperand(context: Context, node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || !OPERATIONS.test(node.type) || (node.type === 'prefix_expression' && node.has('.'))) return node;
  for (const operand of node.children.slice(0, -1)) read(context, operand);
  return postfixOperand(context, node.children.at(-1));
}

function mentioned(context: Context, line: number, target: Expr, space: Space): Expr {
  if (space !== Space.Call) context.facts.use(context.owner, line, target);
  return target;
}

function readIdentifier(context: Context, node: SyntaxNode, space: Space): Expr {
  const { locals, typeParameters, closure, owner } = context;
  const text = identifier(node);
  if (text === 'Self' || text === 'self') return context.self;
  if (closure && /^\$\d/.test(text)) return parameterOf(closure.type, Number(text.slice(1)));
  return (
    locals.lookup(text) ?? typeParameters.lookup(text) ?? mentioned(context, node.line, name(text, owner, space), space)
  );
}

/** A name, a member, or a member of the expected type: `.name`. */
export function readAccess(context: Context, node: SyntaxNode, space: Space, expectedType: Expr): Expr {
  if (node.type === 'simple_identifier') return readIdentifier(context, node, space);
  const isImplicit = node.type === 'prefix_expression' && node.has('.');
  if (!isImplicit && node.type !== 'navigation_expression') return read(context, node);
  const target = isImplicit ? undefined : postfixOperand(context, node.children[0]);
  const nameNode = isImplicit ? node.children[0] : node.child('navigation_suffix')?.children[0];
  const receiver = isImplicit ? special(Special.TypeOf, [expectedType]) : read(context, target, expectedType);
  if (!nameNode) return UNKNOWN;
  if (nameNode.type === 'call_expression') return readCall(context, nameNode, expectedType);
  // A metatype is read as its type.
  if (nameNode.text === 'self') return written(instance(receiver), receiver);
  return mentioned(context, nameNode.line, member(receiver, identifier(nameNode), space, context.owner), space);
}

function readAssignment(context: Context, node: SyntaxNode): void {
  const target = node.field('target')?.children[0];
  const slot = read(context, target);
  const value = read(context, node.field('result'), slot);
  const isLocal = target?.type === 'simple_identifier' && context.locals.lookup(target.text);
  if (!isLocal) store(context, node.line, slot, value);
  else if (node.has('+=') && isText(slot)) context.locals.assign(target.text, joined(slot, [slot, value]));
}

/** Reads operands that have one type, which the first tells the others. */
function readAlike(
  context: Context,
  operands: readonly SyntaxNode[],
  expectedType: Expr,
): { type: Expr; values: Expr[] } {
  let type = UNKNOWN;
  const values = operands.map((operand) => {
    const value = read(context, operand, type === UNKNOWN ? expectedType : type);
    if (type === UNKNOWN) type = value;
    return value;
  });
  return { type, values };
}

function readArithmetic(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const { type, values } = readAlike(context, node.children, expectedType);
  if (node.has('+') && values.some(isText)) return joined(type, values);
  return type.form ? { ...type, form: undefined } : type;
}

function readChoice(context: Context, options: readonly SyntaxNode[], expectedType: Expr): Expr {
  const { type, values } = readAlike(context, options, expectedType);
  return values.some(({ form }) => form) ? written(type, union(values)) : type;
}

function readComparison(context: Context, node: SyntaxNode): Expr {
  readAlike(context, node.children, UNKNOWN);
  return builtin('Bool');
}

function readArray(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const itemType = element(expectedType);
  const items = node.children.map((item) => read(context, item, itemType));
  return listed(builtin('Array', [union(items.slice(0, 8))]), items);
}

function readDictionary(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const keys = node.fields('key').map((key) => read(context, key));
  const values = node.fields('value').map((value) => read(context, value, index(expectedType)));
  const entries = keys.flatMap(({ form }, i) =>
    form?.op === 'literal' ? [[form.text, values[i] ?? UNKNOWN] as const] : [],
  );
  return keyed(builtin('Dictionary', [keys[0] ?? UNKNOWN, union(values.slice(0, 16))]), entries);
}

export function tupleLabel({ children }: SyntaxNode, item: SyntaxNode): string | undefined {
  return item.tokenBefore === ':' ? identifier(children[children.indexOf(item) - 1]) : undefined;
}

function readTuple(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const items = node.fields('value');
  return labelledTuple(
    items.map((item) => read(context, item, items.length === 1 ? expectedType : UNKNOWN)),
    items.map((item) => tupleLabel(node, item)),
  );
}

/** Records what an expression or a statement does, and gives its value. */
export function read(context: Context, node: SyntaxNode | undefined, expectedType: Expr = UNKNOWN): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'simple_identifier':
    case 'navigation_expression':
      return readAccess(context, node, Space.Value, expectedType);
    case 'prefix_expression':
      return node.has('.') ? readAccess(context, node, Space.Value, expectedType) : read(context, node.children.at(-1));
    case 'key_path_expression':
      return node.children[0] ? read(context, node.children[0]) : parameterOf(expectedType, 0);
    case 'self_expression':
      return context.self;
    case 'super_expression':
      return superOf(context.type);
    case 'call_expression':
      return readCall(context, node, expectedType);
    case 'constructor_expression':
      return readConstruction(context, node);
    case 'lambda_literal':
      return readClosure(context, node, expectedType);
    case 'try_expression':
    case 'await_expression':
      return read(context, node.children.at(-1), expectedType);
    case 'postfix_expression':
      return read(context, postfixOperand(context, node.children[0]), expectedType);
    case 'as_expression': {
      const type = readType(context, node.children.at(-1));
      read(context, node.children[0], type);
      return type;
    }
    case 'user_type':
    case 'array_type':
    case 'dictionary_type':
      return readType(context, node);
    case 'assignment':
      readAssignment(context, node);
      return UNKNOWN;
    case 'nil_coalescing_expression':
      return readChoice(context, node.children, expectedType);
    case 'additive_expression':
    case 'multiplicative_expression':
      return readArithmetic(context, node, expectedType);
    case 'equality_expression':
    case 'comparison_expression':
      return readMisparsedConstruction(context, node) ?? readComparison(context, node);
    case 'ternary_expression':
      read(context, node.children[0]);
      return readChoice(context, node.children.slice(1), expectedType);
    case 'array_literal':
      return readArray(context, node, expectedType);
    case 'dictionary_literal':
      return readDictionary(context, node, expectedType);
    case 'tuple_expression':
      return readTuple(context, node, expectedType);
    case 'value_argument_label':
    case 'modifiers':
    case 'attribute':
    case 'availability_condition':
      return UNKNOWN;
    case 'line_string_literal':
    case 'multi_line_string_literal':
    case 'raw_string_literal':
      return readString(context, node);
    case 'conjunction_expression':
    case 'disjunction_expression':
      readStatement(context, node, expectedType);
      return builtin('Bool');
    default:
      return scalarValue(node) ?? readStatement(context, node, expectedType);
  }
}
