import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import { declared, element, type Expr, member, signature, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { type Declarator, DEDUCED, readParameters, skipAttributes, type WrittenParameter } from './declarators.ts';
import { readArguments, readConstruction, readExpression } from './expressions.ts';
import { hold, readInitialiserList, storeInto } from './initialisers.ts';
import type { Name } from './names.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';

/** Where a declaration began: its line, and what `Reader.beginDeclaration` returned. */
export interface Start {
  startLine: number;
  mark: number;
}

export function declareTypeAlias(reader: Reader, name: Name, type: Expr, { startLine, mark }: Start): void {
  const { facts } = reader;
  if (reader.context.place === 'macro') return;
  const span = { line: name.line, startLine, endLine: reader.lastLine };
  const publication = reader.publication(reader.file.isHeader ? 'type' : 'internal', Flag.Transparent);
  const index = facts.declare({
    name: name.text,
    kind: 'type',
    parent: reader.typeParent(),
    type,
    ...span,
    ...publication,
  });
  facts.at(index).typeParameters = Array.from({ length: reader.claimTemplate(index) }, () => UNKNOWN);
  reader.claimReferences(mark, index);
}

/** The parameters after a declarator's name, wherever the cursor is. */
export function parametersOf(reader: Reader, { bracket }: Declarator): WrittenParameter[] {
  return reader.revisit(bracket, () => readParameters(reader));
}

/** `typedef struct point {…} point` makes one symbol, the struct. */
export function readTypedef(reader: Reader, head: Declarator, start: Start): void {
  const { name, base } = head;
  const tag = base?.op === 'instance' ? base.operands[0]! : UNKNOWN;
  const tagName = tag.op === 'declared' ? reader.facts.at(tag.at).name : tag.op === 'name' && tag.text;
  if (!name || name.text === tagName) return;
  const parameterTypes = head.bracket < 0 ? undefined : parametersOf(reader, head).map(({ type }) => type);
  const startLine = tag.op === 'declared' ? name.line : start.startLine;
  declareTypeAlias(reader, name, parameterTypes ? signature(parameterTypes, head.type) : head.type, {
    ...start,
    startLine,
  });
}

/** Reads whatever gives a variable its first value, and returns that value. `slot` is the variable. */
function readInitialiser(reader: Reader, head: Declarator, slot: Expr): Expr {
  const line = head.name?.line ?? reader.line;
  const isObject = reader.isCpp && !head.isIndirect && head.type.op === 'instance';
  if (head.bracket >= 0) {
    return reader.revisit(head.bracket, () =>
      isObject ? readConstruction(reader, head.type, line) : (readArguments(reader)[0] ?? UNKNOWN),
    );
  }
  skipAttributes(reader);
  while (reader.kind === Kind.Name && isMacroLike(reader.text) && reader.line === reader.lastLine) {
    reader.at = reader.peek() === '(' ? reader.after(reader.at + 1) : reader.at + 1;
  }
  const isAssigned = reader.accept('=');
  if (reader.is('{')) return isObject ? readConstruction(reader, head.type, line) : readInitialiserList(reader, slot);
  if (isAssigned) {
    const value = readExpression(reader);
    storeInto(reader, slot, value, line);
    return value;
  }
  const isDefinition = reader.context.place !== 'record' && !head.specifiers.includes('extern');
  return isObject && isDefinition && (reader.is(';') || reader.is(','))
    ? readConstruction(reader, head.type, line)
    : UNKNOWN;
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

export function readVariable(reader: Reader, head: Declarator, { startLine, mark }: Start): void {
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
  const index = facts.declare({
    name: name.text,
    kind: kindOf(reader, head),
    parent: reader.context.parent,
    type,
    line: name.line,
    startLine: type.operands[0]?.op === 'declared' ? name.line : startLine,
    endLine: name.line,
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
