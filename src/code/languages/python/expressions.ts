import {
  builtin,
  call,
  declared,
  element,
  type Expr,
  index,
  member,
  Protocol,
  special,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { literal, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { assignTo, readAssignment, readAugmentedAssignment } from './assignments.ts';
import { readCall, readCallee, readLambda } from './calls.ts';
import { Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { noteDottedPath, readComputedName } from './indirect-calls.ts';
import { isNumber, MAX_TUPLE, NUMBER, readComprehension, readDictionary, readSequence, sumOf } from './literals.ts';
import { mayBeSymbol, valueOfName } from './names.ts';
import { narrow } from './narrowing.ts';
import { isText, percentFormatted, readString, STRING, textOf } from './strings.ts';
import { lastNameOf, type Node, parsed } from './syntax/node.ts';

const BOOLEAN = builtin('bool');
const OPERATOR_METHODS: Record<string, string> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '%': '__mod__',
  '@': '__matmul__',
  '|': '__or__',
  '&': '__and__',
};

function readName(frame: Frame, { text, line }: Node): Expr {
  const value = valueOfName(frame, text);
  if (mayBeSymbol(frame, value)) frame.mention(value, line);
  return value;
}

function readAttribute(frame: Frame, node: Node): Expr {
  const value = readCallee(frame, node);
  if (value.operands[0]!.op === 'unknown') return UNKNOWN;
  const object = node.children[0]!;
  // Of a longer path, only a member of a class is worth looking up: `models.User.name`.
  const isNamed = object.type === 'name' || (object.type === 'attribute' && /^[A-Z]/.test(lastNameOf(object)));
  if (isNamed && value.op === 'member') frame.facts.use(frame.author, node.endLine, value);
  return value;
}

function readSubscript(frame: Frame, { children, line, endLine }: Node): Expr {
  const [container = UNKNOWN, key] = frame.readAll(children);
  const [object, keyNode] = children;
  if (container.op === 'unknown') return UNKNOWN;
  if (keyNode?.type === 'pair')
    return container.op === 'builtin' ? builtin(container.text, container.operands) : container;
  if (key && object!.text === 'globals()') return readComputedName(frame, declared(0), key, line);
  if (textOf(key) !== undefined) {
    const site = call(member(container, Protocol.Index), [key!]);
    frame.facts.notation(frame.author, endLine, site);
    return written(index(container), site);
  }
  // `index` with a position would iterate over a dictionary, so a number counts only if it meets a tuple.
  const position = keyNode?.type === 'number' ? Number(keyNode.text) : Number.NaN;
  const item = index(container);
  return position < MAX_TUPLE ? special(Special.Item, [item, index(container, position)]) : item;
}

function resultOfOperator(operator: string, left: Expr, right: Expr): Expr {
  if (isText(left)) return STRING;
  if (isNumber(left) || left.op === 'unknown') return UNKNOWN;
  if (left.op === 'builtin') return left.operands.length > 0 ? oneOf([left, right]) : builtin(left.text);
  const method = OPERATOR_METHODS[operator];
  return method === undefined ? UNKNOWN : call(member(left, method), [right]);
}

/** Whether a value is known to be a text, a list or the like. */
const isWritten = ({ op, form }: Expr): boolean => op === 'builtin' || op === 'tuple' || form !== undefined;

/** Whether its operator gives nothing that a text or a list could be added to. */
const isNumeric = ({ type, mark }: Node): boolean =>
  type === 'binary' && (mark === '-' || mark === '/' || mark === '**');

function readOperation(frame: Frame, { children, mark }: Node): Expr {
  const [left, right] = [frame.read(children[0]), frame.read(children[1])];
  const result = resultOfOperator(mark, left, frame.formula?.passed(children[1]!, right) ?? right);
  if (mark === '+') {
    const isArithmetic = frame.formula !== undefined || children.some(isNumeric);
    return isArithmetic && !isWritten(left) && !isWritten(right) ? result : sumOf(result, left, right);
  }
  return (mark === '%' && isText(left) && percentFormatted(result, left, right)) || result;
}

/** Reads what runs only if a condition has that outcome. */
function readGuarded(frame: Frame, node: Node | undefined, condition: Node, outcome: boolean): Expr {
  return frame.within(narrow(frame, condition, outcome), () => frame.read(node));
}

function readLogic(frame: Frame, { type, children: [first, second] }: Node): Expr {
  const [left, right] = [frame.read(first), readGuarded(frame, second, first!, type === 'and')];
  return type === 'and' ? right : oneOf([left, right]);
}

function readConditional(frame: Frame, { children: [whenTrue, condition, whenFalse] }: Node): Expr {
  frame.read(condition);
  return oneOf([readGuarded(frame, whenTrue, condition!, true), readGuarded(frame, whenFalse, condition!, false)]);
}

function readYield(frame: Frame, { children, mark }: Node): void {
  const value = frame.read(children[0]);
  frame.yields.push(mark === 'from' ? element(value) : value);
}

function readText(frame: Frame, node: Node): Expr {
  const value = readString(node, (field) => frame.readAll(field.children)[0]!);
  noteDottedPath(frame, textOf(value), node.line);
  return value;
}

function readWalrus(frame: Frame, { children: [target, source] }: Node): Expr {
  const value = frame.read(source);
  assignTo(frame, target!, value);
  return value;
}

function readChildren(frame: Frame, { type, children }: Node): Expr {
  for (const child of children) frame.read(child);
  return type === 'not' ? BOOLEAN : UNKNOWN;
}

const EXPRESSIONS: Record<string, (frame: Frame, node: Node) => Expr | void> = {
  name: readName,
  attribute: readAttribute,
  call: (frame, node) => frame.formula?.readOnce(frame, node, readCall) ?? readCall(frame, node),
  subscript: readSubscript,
  binary: (frame, node) => frame.formula?.readOnce(frame, node, readOperation) ?? readOperation(frame, node),
  and: readLogic,
  or: readLogic,
  conditional: readConditional,
  assignment: readAssignment,
  augmented: readAugmentedAssignment,
  ':=': readWalrus,
  string: readText,
  strings: readText,
  // Without their lines, the equal parts of a file's formulas are stored once.
  number: ({ formula }, { text, line }) => literal(NUMBER, text, formula ? 0 : line),
  True: (_, { line }) => literal(BOOLEAN, 'true', line),
  False: (_, { line }) => literal(BOOLEAN, 'false', line),
  list: readSequence,
  set: readSequence,
  tuple: readSequence,
  dict: readDictionary,
  comprehension: readComprehension,
  generator: readComprehension,
  deferred: (frame, node) => frame.read(parsed(node)),
  lambda: readLambda,
  yield: readYield,
  await: (frame, { children }) => unwrap(frame.read(children[0])),
  parentheses: (frame, { children }) => frame.read(children[0]),
  keyword: (frame, { children }) => frame.read(children[1]),
};

/** A map finds a key that varies sooner than an object does. */
const READERS = new Map(Object.entries(EXPRESSIONS));

export function readExpression(frame: Frame, node: Node): Expr {
  return (READERS.get(node.type) ?? readChildren)(frame, node) || UNKNOWN;
}
