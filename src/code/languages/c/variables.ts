/** Variables, fields and typedefs, and how functions get into them. */
import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import { declared, element, type Expr, member, signature, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { POSITION_MARK } from './conventions.ts';
import {
  type Declarator,
  DEDUCED,
  type Name,
  readParameters,
  skipAttributes,
  type WrittenParameter,
} from './declarators.ts';
import { readArguments, readConstruction, readExpression, readExpressions } from './expressions.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';

const MAX_NESTING = 4;
const CONSTANT_NAME = /^[A-Z_\d]+$/;

/** Most values plainly are no function, and leaving them out keeps the facts of large projects small. */
export function mayBeFunction({ op, text, operands }: Expr, nesting = 0): boolean {
  if (op === 'name' || op === 'member') return !CONSTANT_NAME.test(text);
  if (op !== 'union' && op !== 'builtin') return op === 'parameter' || op === 'lambda';
  return nesting < MAX_NESTING && operands.some((operand) => mayBeFunction(operand, nesting + 1));
}

/** Whether it is or lies in a variable or a field, rather than in a local. */
function isSlot(place: Expr): boolean {
  if (place.op === 'index' || place.op === 'unwrap') return isSlot(place.operands[0]!);
  return place.op === 'declared' || place.op === 'name' || place.op === 'member' || place.op === 'union';
}

export function storeInto(reader: Reader, slot: Expr, value: Expr, line: number): void {
  if (isSlot(slot) && mayBeFunction(value)) reader.facts.store(reader.context.author, line, slot, value);
}

const heldName = (local: string): string => `=${local}`;

/** Remembers the function that a local was given. The local itself keeps its declared type. */
export function hold(reader: Reader, local: string, value: Expr, how: 'declared' | 'assigned'): void {
  const { locals } = reader;
  const held = mayBeFunction(value) || value.op === 'index' || value.op === 'unwrap' ? value : UNKNOWN;
  if (how === 'declared') locals.bind(heldName(local), held);
  else locals.assign(heldName(local), union([heldBy(reader, local) ?? UNKNOWN, held]));
}

/** What calling a local runs, if that is known. */
export function heldBy(reader: Reader, local: string): Expr | undefined {
  const held = reader.locals.lookup(heldName(local));
  return held === UNKNOWN ? undefined : held;
}

/** Follows `.field` and `[index]` up to the `=`. Any item of an array stands for all of them. */
function readDesignators(reader: Reader, holder: Expr): Expr | undefined {
  let slot: Expr | undefined;
  for (;;) {
    if (reader.is('.') && reader.kindAt(reader.at + 1) === Kind.Name) {
      slot = member(slot ?? holder, reader.peek());
      reader.at += 2;
    } else if (reader.is('[') && '=.['.includes(reader.textAt(reader.after(reader.at)))) {
      reader.inside(() => readExpressions(reader));
      slot ??= holder;
    } else {
      if (slot) reader.accept('=');
      return slot;
    }
  }
}

/** Reads the braces that open here, filling `holder`, which is a variable, a field or a type. Returns the items. */
export function readInitialiserItems(reader: Reader, holder: Expr): Expr[] {
  const items: Expr[] = [];
  let knowsPosition = holder !== UNKNOWN;
  reader.repeatInside(() => {
    if (reader.accept(',')) return;
    const { line } = reader;
    const designated = readDesignators(reader, holder);
    const isList = reader.is('{');
    const value = isList ? UNKNOWN : readExpression(reader);
    if (isList || mayBeFunction(value)) {
      const isArrayItem = designated === holder;
      const item = knowsPosition || isArrayItem ? member(holder, POSITION_MARK + items.length) : UNKNOWN;
      if (isList) readInitialiserItems(reader, designated && !isArrayItem ? designated : item);
      // Only the linker can tell an array, which holds the function itself, from a struct.
      else storeInto(reader, designated ?? union([holder, item]), value, line);
    }
    items.push(value);
    // An item without a comma after it is a macro for any number of them.
    if (designated || !reader.is(',')) knowsPosition = false;
  });
  return items;
}

/** Where a declaration began: its line, and what `Reader.beginDeclaration` returned. */
export interface DeclarationStart {
  startLine: number;
  mark: number;
}

export function declareTypeAlias(reader: Reader, name: Name, type: Expr, { startLine, mark }: DeclarationStart): void {
  if (reader.context.place === 'macro') return;
  const publication = reader.publication(reader.file.isHeader ? 'type' : 'internal', Flag.Transparent);
  const given = { parent: reader.typeParent(), type, startLine, endLine: reader.lastLine, ...publication };
  const index = reader.declare(name, 'type', given);
  reader.claimTemplate(index);
  reader.claimReferences(mark, index);
}

/** The parameters after a declarator's name, wherever the cursor is. */
export function parametersOf(reader: Reader, { bracket }: Declarator): WrittenParameter[] {
  return reader.revisit(bracket, () => readParameters(reader));
}

/** `typedef struct point {…} point` makes one symbol, the struct. */
export function readTypedef(reader: Reader, head: Declarator, start: DeclarationStart): void {
  const { name, base } = head;
  const tag = base?.op === 'instance' ? base.operands[0]! : UNKNOWN;
  const tagName = tag.op === 'declared' ? reader.facts.at(tag.at).name : tag.op === 'name' && tag.text;
  if (!name || name.text === tagName) return;
  const parameterTypes = head.bracket < 0 ? undefined : parametersOf(reader, head).map(({ type }) => type);
  const type = parameterTypes ? signature(parameterTypes, head.type) : head.type;
  declareTypeAlias(reader, name, type, tag.op === 'declared' ? { ...start, startLine: name.line } : start);
}

/** Reads whatever gives a variable its first value, and returns that value. `slot` is the variable. */
function readInitialiser(reader: Reader, head: Declarator, slot: Expr): Expr {
  const line = head.name?.line ?? reader.line;
  const isObject = reader.isCpp && !head.isIndirect && head.type.op === 'instance';
  const construct = (): Expr => readConstruction(reader, head.type, line);
  if (head.bracket >= 0)
    return reader.revisit(head.bracket, isObject ? construct : () => readArguments(reader)[0] ?? UNKNOWN);
  skipAttributes(reader);
  while (reader.kind === Kind.Name && isMacroLike(reader.text) && reader.line === reader.lastLine) {
    reader.at = reader.peek() === '(' ? reader.after(reader.at + 1) : reader.at + 1;
  }
  const isAssigned = reader.accept('=');
  if (reader.is('{')) {
    if (isObject) return construct();
    const items = readInitialiserItems(reader, slot);
    return items.length === 1 ? items[0]! : UNKNOWN;
  }
  if (isAssigned) {
    const value = readExpression(reader);
    storeInto(reader, slot, value, line);
    return value;
  }
  const isDefinition = reader.context.place !== 'record' && !head.specifiers.includes('extern');
  return isObject && isDefinition && (reader.is(';') || reader.is(',')) ? construct() : UNKNOWN;
}

/** `auto [key, value]`. Only a pair's parts have known types. */
function readBindingNames(reader: Reader): string[] {
  const names = reader.tokens.texts.slice(reader.at + 1, reader.after(reader.at) - 1).filter((text) => text !== ',');
  reader.skip();
  return names;
}

function readLocal(reader: Reader, head: Declarator): void {
  const { name, type } = head;
  const parts = type === DEDUCED && reader.is('[') ? readBindingNames(reader) : [];
  if (name) reader.locals.bind(name.text, type === DEDUCED ? UNKNOWN : type);
  const value = reader.accept(':') ? element(readExpression(reader)) : readInitialiser(reader, head, type);
  parts.forEach((part, position) => reader.locals.bind(part, member(value, position === 0 ? 'first' : 'second')));
  if (!name) return;
  if (type === DEDUCED) return reader.locals.bind(name.text, value);
  if (value.form) reader.locals.bind(name.text, written(type, value));
  if (!head.isPlain) hold(reader, name.text, value, 'declared');
}

function kindOf(reader: Reader, { specifiers, isIndirect, type }: Declarator): SymbolKind {
  const isRecord = reader.context.place === 'record';
  if (isRecord && !specifiers.includes('static')) return 'field';
  const isConstant =
    specifiers.includes('constexpr') || (specifiers.includes('const') && (!isIndirect || type.text === 'array'));
  if (isConstant) return 'constant';
  return isRecord ? 'field' : 'variable';
}

export function readVariable(reader: Reader, head: Declarator, { startLine, mark }: DeclarationStart): void {
  const { facts } = reader;
  const { name, specifiers, type } = head;
  if (reader.isInBody) return specifiers.includes('extern') ? undefined : readLocal(reader, head);
  if (reader.context.place === 'record' && reader.accept(':')) readExpression(reader);
  if (!name || !head.base || specifiers.includes('friend')) return;
  // A static member's symbol is its declaration in the class.
  if (name.qualifier) return void readInitialiser(reader, head, member(name.qualifier, name.text));

  const isForward = specifiers.includes('extern') && !reader.is('=');
  const isStatic = specifiers.includes('static');
  const isInternal = isStatic || (isForward && !reader.file.isHeader);
  const memberFlags = isStatic && reader.context.place === 'record' ? Flag.Static : 0;
  const index = reader.declare(name, kindOf(reader, head), {
    type,
    startLine: type.operands[0]?.op === 'declared' ? name.line : startLine,
    ...reader.publication(isInternal ? 'internal' : 'external', isForward ? Flag.Forward | Flag.Hidden : memberFlags),
  });
  reader.claimReferences(mark, index);
  const { author } = reader.context;
  reader.context.author = index;
  const value = readInitialiser(reader, head, declared(index));
  reader.context.author = author;
  if (type === DEDUCED) facts.at(index).type = value;
  else if (value.form) facts.at(index).type = written(type, value);
  if (type === DEDUCED && value.op === 'lambda') facts.at(index).flags |= Flag.Callable;
  facts.at(index).endLine = reader.lastLine;
}
