import {
  builtin,
  call,
  declared,
  element,
  type Expr,
  index,
  member,
  name,
  parameterOf,
  Protocol,
  special,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { joined, literal, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { assignTo, readAssignment, readAugmentedAssignment } from './assignments.ts';
import { readCall } from './calls.ts';
import type { Frame } from './frame.ts';
import { holdsImport } from './imports.ts';
import { noteDottedPath, readComputedName } from './indirect-calls.ts';
import { BOOLEAN, isNumber, MAX_TUPLE, NUMBER, readComprehension, readDictionary, readSequence } from './literals.ts';
import { Special } from './markers.ts';
import { narrowedScope } from './narrowing.ts';
import { parameterNameOf } from './parameters.ts';
import { isText, percentParts, readString, STRING, textOf } from './strings.ts';

const OPERATOR_METHODS = new Map([
  ['+', '__add__'],
  ['-', '__sub__'],
  ['*', '__mul__'],
  ['/', '__truediv__'],
  ['%', '__mod__'],
  ['@', '__matmul__'],
  ['|', '__or__'],
  ['&', '__and__'],
]);

export function valueOfName(frame: Frame, text: string): Expr {
  return frame.lookup(text) ?? name(text, 0);
}

/** Whether a name's value is a declaration or an import, and not a local or a built-in. */
export function mayBeSymbol(frame: Frame, value: Expr): boolean {
  if (value.op === 'name') return frame.file.hasStarImport || frame.module.names.own.has(value.text);
  return value.op === 'declared' || holdsImport(frame, value);
}

/** What `a` or `a.b.c` denotes, without recording a use. */
export function dottedPath(frame: Frame, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return valueOfName(frame, node.text);
  if (node?.type !== 'attribute' && node?.type !== 'dotted_name') return UNKNOWN;
  const [first, ...attributes] = node.children;
  return attributes.reduce((object, attribute) => member(object, attribute.text), dottedPath(frame, first));
}

function readName(frame: Frame, node: SyntaxNode): Expr {
  const value = valueOfName(frame, node.text);
  if (mayBeSymbol(frame, value)) frame.facts.use(frame.author, node.line, value);
  return value;
}

/** `object.attribute`, without recording a use of the attribute. */
export function readMember(frame: Frame, node: SyntaxNode): Expr {
  const object = readExpression(frame, node.children[0]);
  const attribute = node.field('attribute')?.text ?? '';
  return attribute === '__class__' ? special(Special.ClassOf, [object]) : member(object, attribute);
}

function readAttribute(frame: Frame, node: SyntaxNode): Expr {
  const value = readMember(frame, node);
  if (value.operands[0]!.op === 'unknown') return UNKNOWN;
  const object = node.children[0]!;
  // Of a longer path, only a member of a class is worth looking up: `models.User.name`.
  const isNamed =
    object.type === 'identifier' || (object.type === 'attribute' && /^[A-Z]/.test(object.children[1]?.text ?? ''));
  if (isNamed && value.op === 'member') frame.facts.use(frame.author, node.endLine, value);
  return value;
}

function readSubscript(frame: Frame, node: SyntaxNode): Expr {
  const [object, ...keys] = node.children;
  const container = readExpression(frame, object);
  const [key] = keys.map((part) => readExpression(frame, part));
  if (container.op === 'unknown') return UNKNOWN;
  if (keys[0]?.type === 'slice')
    return container.op === 'builtin' ? builtin(container.text, container.operands) : container;
  if (key && object?.text === 'globals()') return readComputedName(frame, declared(0), key, node.line);
  if (textOf(key) !== undefined) {
    const site = call(member(container, Protocol.Index), [key!]);
    frame.facts.notation(frame.author, node.endLine, site);
    return written(index(container), site);
  }
  // `index` with a position would iterate over a dictionary, so a number counts only if it meets a tuple.
  const position = keys[0]?.type === 'integer' ? Number(keys[0].text) : Number.NaN;
  return position < MAX_TUPLE
    ? special(Special.Item, [index(container), index(container, position)])
    : index(container);
}

function resultOfOperator(operator: string, left: Expr, right: Expr): Expr {
  if (isText(left)) return STRING;
  if (isNumber(left) || left.op === 'unknown') return UNKNOWN;
  if (left.op === 'builtin') return left.operands.length > 0 ? oneOf([left, right]) : builtin(left.text);
  const method = OPERATOR_METHODS.get(operator);
  return method === undefined ? UNKNOWN : call(member(left, method), [right]);
}

/** `left + right`, of the given type. Unless a number is among them, they may be texts or lists. */
export function sumOf(type: Expr, left: Expr, right: Expr): Expr {
  const isArithmetic = isNumber(left) || isNumber(right);
  return isArithmetic || (left === UNKNOWN && right === UNKNOWN) ? type : joined(type, [left, right]);
}

function readOperation(frame: Frame, node: SyntaxNode): Expr {
  const left = readExpression(frame, node.field('left'));
  const right = readExpression(frame, node.field('right'));
  const operator = node.field('operator')?.type ?? '';
  const result = resultOfOperator(operator, left, right);
  if (operator === '+') return sumOf(result, left, right);
  const parts = operator === '%' ? percentParts(left, right) : undefined;
  return parts ? joined(result, parts) : result;
}

/** Reads what runs only if a condition has that outcome. */
function readGuarded(
  frame: Frame,
  node: SyntaxNode | undefined,
  condition: SyntaxNode | undefined,
  outcome: boolean,
): Expr {
  const scope = narrowedScope(frame, condition, outcome);
  return scope === frame.scope ? readExpression(frame, node) : frame.within(scope, () => readExpression(frame, node));
}

function readLogic(frame: Frame, node: SyntaxNode): Expr {
  const [first, second] = node.children;
  const isAnd = node.has('and');
  const left = readExpression(frame, first);
  const right = readGuarded(frame, second, first, isAnd);
  return isAnd ? right : oneOf([left, right]);
}

function readConditional(frame: Frame, node: SyntaxNode): Expr {
  const [whenTrue, condition, whenFalse] = node.children;
  readExpression(frame, condition);
  return oneOf([readGuarded(frame, whenTrue, condition, true), readGuarded(frame, whenFalse, condition, false)]);
}

export function readLambda(frame: Frame, node: SyntaxNode, expectedType: Expr): Expr {
  const scope = frame.innerScope();
  const parameters = (node.field('parameters')?.children ?? []).map((parameter, position) => {
    const fallback = parameter.field('value');
    const passed = expectedType === UNKNOWN ? UNKNOWN : parameterOf(expectedType, position);
    scope.bind(parameterNameOf(parameter)?.text ?? '', fallback ? readExpression(frame, fallback) : passed);
    return UNKNOWN;
  });
  return lambdaWith(frame.facts, parameters, () =>
    frame.within(scope, () => readExpression(frame, node.field('body'))),
  );
}

function readYield(frame: Frame, node: SyntaxNode): Expr {
  const value = readExpression(frame, node.children[0]);
  frame.yields.push(node.has('from') ? element(value) : value);
  return UNKNOWN;
}

function readText(frame: Frame, node: SyntaxNode): Expr {
  const value = readString(node, ({ children }) => children.map((part) => readExpression(frame, part))[0] ?? UNKNOWN);
  noteDottedPath(frame, textOf(value), node.line);
  return value;
}

function readChildren(frame: Frame, node: SyntaxNode): void {
  for (const child of node.children) readExpression(frame, child);
}

/** Records what an expression calls and mentions, and returns what it evaluates to. */
export function readExpression(frame: Frame, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
      return readName(frame, node);
    case 'attribute':
      return readAttribute(frame, node);
    case 'call':
      return readCall(frame, node);
    case 'string':
    case 'concatenated_string':
      return readText(frame, node);
    case 'assignment':
      return readAssignment(frame, node);
    case 'augmented_assignment':
      readAugmentedAssignment(frame, node);
      return UNKNOWN;
    case 'integer':
    case 'float':
      return literal(NUMBER, node.text, node.line);
    case 'true':
    case 'false':
      return literal(BOOLEAN, node.type, node.line);
    case 'not_operator':
      readChildren(frame, node);
      return BOOLEAN;
    case 'subscript':
      return readSubscript(frame, node);
    case 'binary_operator':
      return readOperation(frame, node);
    case 'boolean_operator':
      return readLogic(frame, node);
    case 'conditional_expression':
      return readConditional(frame, node);
    case 'parenthesized_expression':
      return readExpression(frame, node.children[0]);
    case 'list':
    case 'set':
    case 'tuple':
    case 'expression_list':
      return readSequence(frame, node);
    case 'dictionary':
      return readDictionary(frame, node);
    case 'list_comprehension':
      return readComprehension(frame, node, 'list');
    case 'set_comprehension':
      return readComprehension(frame, node, 'set');
    case 'dictionary_comprehension':
      return readComprehension(frame, node, 'dict');
    case 'generator_expression':
      return readComprehension(frame, node, 'Iterator');
    case 'lambda':
      return readLambda(frame, node, UNKNOWN);
    case 'await':
      return unwrap(readExpression(frame, node.children[0]));
    case 'yield':
      return readYield(frame, node);
    case 'named_expression': {
      const value = readExpression(frame, node.field('value'));
      assignTo(frame, node.field('name'), value);
      return value;
    }
    case 'dotted_name': {
      const value = dottedPath(frame, node);
      frame.facts.use(frame.author, node.line, value);
      return value;
    }
    case 'keyword_argument':
      return readExpression(frame, node.field('value'));
    default:
      readChildren(frame, node);
      return UNKNOWN;
  }
}
