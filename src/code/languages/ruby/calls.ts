/** Calls, and the words and operators that may be calls. */
import { Flag } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  type Expr,
  index,
  member,
  moduleAt,
  name,
  parameter,
  Protocol,
  signature,
  Space,
  special,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { printed } from '../frame/texts.ts';
import { isText } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { blockArgument, readBlock } from './blocks.ts';
import { Mixin, Special, TOP_METHODS } from './conventions.ts';
import { inAnonymous, makerOf, readAncestor, readMaker } from './declarations.ts';
import { concatenation, isNoHeredoc, isString, literalName, readEntries } from './literals.ts';
import { readMacro } from './macros.ts';
import {
  callMethod,
  constantAt,
  isConstant,
  methodOf,
  objectOf,
  ownMethod,
  plainCall,
  readWord,
  type Ruby,
  selfOf,
  sideOf,
  STRING,
} from './objects.ts';

const RETURNS_RECEIVER = new Set(['dup', 'clone', 'freeze', 'tap', 'itself']);
/** These leave a text as it is, as far as a key or a query goes. */
const KEEPS_TEXT = new Set(['to_s', 'to_sym', 'strip', 'chomp', 'squish', 'strip_heredoc']);
const YIELDS_RECEIVER = new Set(['tap', 'then', 'yield_self']);
const NAMES_A_METHOD = new Set(['send', '__send__', 'public_send', 'try', 'method']);
/** With these and `describe Type`, RSpec defines what the examples below them use. */
const EXAMPLE_VALUES = new Set(['let', 'let!', 'subject']);
const MAX_MACROS = 300;

const isEntry = ({ type }: SyntaxNode): boolean => type === 'pair' || type === 'hash_splat_argument';
const isBlock = ({ type }: SyntaxNode): boolean => type === 'block_argument';

/** Keyword arguments make one hash, as they do for a method without keywords. */
function readArguments(nodes: readonly SyntaxNode[], place: Place<Ruby>): Expr[] {
  const args = place.readAll(nodes.filter((node) => !isEntry(node) && !isBlock(node) && isNoHeredoc(node)));
  return nodes.some(isEntry) ? [...args, readEntries(nodes.filter(isEntry), place)] : args;
}

function superMethod({ declaration, state, type }: Place<Ruby>): Expr {
  if (!state.method || type === 0) return UNKNOWN;
  const above = declaration.flags & Flag.Static ? special(Special.Above, [sideOf(type, true)]) : superOf(type);
  return methodOf(above, declaration.name);
}

/** `value.call` may run a proc, whose callers are followed through the variable that holds it. */
function noteProcCall(line: number, place: Place<Ruby>, receiver: Expr, args: Expr[]): void {
  const { op, at, position, operands } = receiver;
  const isLookup = op === 'call' && operands[0]!.op === 'member' && ['[]', 'fetch'].includes(operands[0]!.text);
  let table = isLookup ? operands[0]!.operands[0] : undefined;
  // A constant is followed by its name.
  if (table?.op === 'special' && table.text === Special.Object) table = table.operands[0];
  if (table || ['parameter', 'parameterOf', 'member', 'index'].includes(op))
    place.facts.call(place.owner, line, call(table ? index(table) : receiver));
  if (op === 'parameter' && position === 0 && at === place.owner) place.state.method?.yields.push(args);
}

/** Records the file that `require`, `require_relative` or `autoload` loads. */
function noteRequire(node: SyntaxNode | undefined, place: Place<Ruby>, method: string): void {
  const path = node?.type === 'string' ? literalName(node) : undefined;
  if (!node || path === undefined) return;
  const type = moduleAt(method === 'require_relative' ? `./${path}` : path);
  place.facts.import(node.line, type);
  if (method === 'require') place.facts.requires(path);
  place.declare(node, Mixin.Require, 'alias', { parent: 0, type });
}

/** The calls that are values of the language rather than calls of the project. Undefined for any other. */
function readSpecialForm(node: SyntaxNode, place: Place<Ruby>, method: string): Expr | undefined {
  const [receiver, block] = [node.field('receiver'), node.field('block')];
  const args = node.field('arguments')?.children ?? [];
  if (receiver && makerOf(node)) return readMaker(node, place, inAnonymous(node, place));
  const makesProc = receiver ? method === 'new' && receiver.text === 'Proc' : method === 'lambda' || method === 'proc';
  if (makesProc && block) return readBlock(block, place);
  if (receiver) return undefined;
  if (/^(?:require(?:_relative)?|autoload)$/.test(method))
    noteRequire(args[method === 'autoload' ? 1 : 0], place, method);
  if (place.type !== 0) return !place.state.method && readMacro(node, place, method, args) ? UNKNOWN : undefined;
  if (method === 'include' && place.owner === 0 && !place.state.isInBlock) {
    for (const module of args) {
      const type = place.use(module, readAncestor(module, place));
      place.declare(module, Mixin.Include, 'alias', { namespace: TOP_METHODS, type });
    }
  } else if (block && EXAMPLE_VALUES.has(method)) {
    place.scope.bind(literalName(args[0]) ?? method, readBlock(block, place).operands[0]!);
  } else return undefined;
  return UNKNOWN;
}

/**
 * A call in a class's body does what an annotation does elsewhere, so other files can see it. Of those in a block, which
 * may be a test's, that holds only if they name something by a symbol or stand in a module.
 */
function noteMacro(first: SyntaxNode | undefined, place: Place<Ruby>, method: string, args: readonly Expr[]): void {
  const { declaration: type, state } = place;
  if (!place.isInType || (state.isInBlock && type.kind === 'class' && first?.type !== 'simple_symbol')) return;
  if (type.annotations.length < MAX_MACROS)
    type.annotations = [...type.annotations, call(name(method, 0, Space.Call), args)];
}

function readCall(node: SyntaxNode, place: Place<Ruby>): Expr {
  const [receiverNode, methodNode] = [node.field('receiver'), node.field('method')];
  const [spelt, { line }] = [methodNode?.text ?? 'call', methodNode ?? node];
  const nodes = node.field('arguments')?.children ?? [];
  const form = readSpecialForm(node, place, spelt);
  if (form) return form;

  const receiver = receiverNode && place.read(receiverNode);
  if (receiver && spelt === 'class') return special(Special.ClassOf, [receiver]);
  const named = NAMES_A_METHOD.has(spelt) ? literalName(nodes[0]) : undefined;
  const method = named ?? spelt;
  const ordinary = receiver ? methodOf(receiver, method) : ownMethod(method, place);
  const callee = methodNode?.type === 'super' ? superMethod(place) : ordinary;
  if (spelt === 'method' && named !== undefined) return place.use({ line }, callee);

  const args = readArguments(named === undefined ? nodes : nodes.slice(1), place);
  const yielded = receiver && YIELDS_RECEIVER.has(method) ? signature([receiver], UNKNOWN) : undefined;
  const items = method === 'each' && receiver?.form?.op === 'tuple' ? receiver.form.operands.filter(isText) : undefined;
  const described = method === 'describe' && place.type === 0 && isConstant(nodes[0]) && nodes[0];
  const inner = described ? place.inBlock() : place;
  if (described) inner.scope.bind('described_class', objectOf(constantAt(described, place)));
  const block = blockArgument(node.field('block') ?? nodes.find(isBlock), inner, yielded, items);
  const site = place.call({ line, endLine: node.endLine }, callee, [...args, block]);
  if (!receiver) {
    noteMacro(nodes[0], place, method, args);
    return ((method === 'format' || method === 'sprintf') && printed(STRING, args[0], args.slice(1))) || site;
  }
  if (method === 'call') noteProcCall(line, place, receiver, args);
  return RETURNS_RECEIVER.has(method) || (KEEPS_TEXT.has(method) && isText(receiver)) ? receiver : site;
}

/** `items << item` also tells what a local array that began empty holds. */
function readAppend(node: SyntaxNode, place: Place<Ruby>, collection: Expr, item: Expr): Expr {
  const local = node.children[0]!.type === 'identifier' && node.children[0];
  const isBuiltin = collection.op === 'builtin';
  if (local && isBuiltin && collection.operands[0] === UNKNOWN) place.bind(local, builtin(collection.text, [item]));
  else if (local && isString(collection)) place.bind(local, concatenation(collection, item)!);
  else if (collection !== UNKNOWN && !isBuiltin) callMethod(node, place, methodOf(collection, '<<'), [item]);
  return collection;
}

function readBinary(node: SyntaxNode, place: Place<Ruby>): Expr {
  const [left, right] = [place.read(node.field('left')), place.read(node.field('right'))];
  const operator = node.field('operator')?.type ?? '';
  if (operator === '||' || operator === 'or') return oneOf([left, right]);
  if (operator === '&&' || operator === 'and') return right;
  if (operator === '<<') return readAppend(node, place, left, right);
  if (operator === '%' && left.text === STRING.text)
    return printed(STRING, left, right.form?.op === 'tuple' ? right.form.operands : [right]) ?? STRING;
  const text = operator === '+' ? concatenation(left, right) : undefined;
  if (left === UNKNOWN || !'+-*/%|&'.includes(operator)) return text ?? UNKNOWN;
  if (left.op === 'builtin') return text ?? builtin(left.text, left.operands);
  return written(plainCall(methodOf(left, operator), [right]), text ?? UNKNOWN);
}

export const CALLS: Table<Ruby> = {
  identifier(node, place) {
    if (node.text === 'module_function' && place.type !== 0) readMacro(node, place, node.text, []);
    return readWord(node, place);
  },
  'constant|scope_resolution': (node, place) => objectOf(place.use(node, constantAt(node, place))),
  self: (_, place) => selfOf(place),
  call: readCall,
  binary: readBinary,
  lambda: (node, place) => readBlock(node, place),
  super: (node, place) => callMethod(node, place, superMethod(place)),
  yield(node, place) {
    const args = readArguments(node.children[0]?.children ?? [], place);
    place.state.method?.yields.push(args);
    if (place.state.method) place.facts.call(place.owner, node.line, call(parameter(place.owner, 0)));
  },
  // `object[key]` calls a method where the object is the project's, and is a lookup otherwise.
  element_reference(node, place) {
    const [object, keys] = [place.read(node.children[0]), readArguments(node.children.slice(1), place)];
    if (keys[0]?.form?.op === 'literal' && (keys[0].text === STRING.text || isConstant(node.children[0])))
      place.notation(node, member(object, Protocol.Index), [keys[0]]);
    if (object.op === 'builtin' || object.op === 'parameter') return index(object);
    return object === UNKNOWN ? UNKNOWN : callMethod(node, place, methodOf(object, '[]'), keys);
  },
};
