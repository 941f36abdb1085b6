import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, instance, self, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { CFlag, Special } from './conventions.ts';
import { readDeclarations } from './declarations.ts';
import { skipAttributes } from './declarators.ts';
import { readExpression } from './expressions.ts';
import { type Name, readName, startsName, targetOf, typeNamed } from './names.ts';
import { extensionFor } from './namespaces.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import { afterName } from './syntax/lookahead.ts';

const ACCESS = new Set(['public', 'protected', 'private', 'virtual']);

/** The index of the name of the type that is defined here, of its `{` or `:` if it has none, or -1 for a mere use. */
function nameOfDefinition(reader: Reader): number {
  let name = -1;
  for (let at = reader.at; ;) {
    const text = reader.textAt(at);
    if (text === '{') return name < 0 ? at : name;
    // A bit-field has a number after its colon.
    if (text === ':') return reader.isCpp && reader.kindAt(at + 1) !== Kind.Literal ? (name < 0 ? at : name) : -1;
    const end = afterName(reader, at, reader.isCpp);
    if (reader.textAt(at + 1) === '(' && (reader.kindAt(at) === Kind.Attribute || (name < 0 && isMacroLike(text)))) {
      at = reader.after(at + 1);
    } else if (
      end === at ||
      (name >= 0 && text !== 'final' && !isMacroLike(reader.textAt(name)) && !isMacroLike(text))
    ) {
      return -1;
    } else {
      if (name < 0 || (text !== 'final' && isMacroLike(reader.textAt(name)))) name = at;
      at = end;
    }
  }
}

function readBases(reader: Reader): Expr[] {
  const bases: Expr[] = [];
  reader.skipUntil(':', '{');
  while (reader.accept(':') || reader.accept(',')) {
    while (ACCESS.has(reader.text)) reader.at++;
    if (startsName(reader)) {
      const base = readName(reader);
      bases.push(instance(targetOf(reader, base, Space.Type), base.args));
    }
    reader.skipUntil(',', '{', ';');
  }
  return bases;
}

/** The first name that is declared with the type whose body opens here. */
function nameAfterBody(reader: Reader): string {
  let name = '';
  for (let at = reader.after(reader.at); reader.kindAt(at) !== Kind.Closer; at = reader.after(at)) {
    const text = reader.textAt(at);
    if (text === ';' || text === ',' || text === '=') break;
    const isName = reader.kindAt(at) === Kind.Name && reader.textAt(at + 1) !== '(';
    if (isName && (name === '' || name.startsWith('__'))) name = text;
  }
  return name;
}

function readEnumerators(reader: Reader, parent: number, type: Expr): void {
  const { facts } = reader;
  reader.repeat(() => {
    const { text: name, line: startLine } = reader;
    const mark = reader.beginDeclaration();
    const isEnumerator = reader.kind === Kind.Name && reader.peek() !== '(';
    // A macro that expands to enumerators needs no comma.
    if (!isEnumerator) return void readExpression(reader);
    reader.skipUntil('=', ',');
    if (reader.accept('=')) readExpression(reader);
    const publication = reader.publication(reader.file.isHeader ? 'type' : 'internal', Flag.Static);
    const span = { startLine, endLine: reader.lastLine };
    reader.claimReferences(mark, facts.declare({ name, kind: 'constant', parent, type, ...span, ...publication }));
  });
}

function readMembers(reader: Reader, record: number): void {
  const lookupScope = reader.isCpp ? record : reader.context.lookupScope;
  reader.within({ place: 'record', parent: record, author: record, self: self(record), lookupScope, section: '' }, () =>
    reader.inside(() => readDeclarations(reader)),
  );
}

/** Calls `read` where a type that is defined here belongs. In C, that is never inside another type. */
function atHomeOfType(reader: Reader, isNamed: boolean, read: () => void): void {
  if (reader.isCpp || !isNamed || reader.context.place !== 'record') return read();
  let { parent } = reader.context;
  while (reader.facts.at(parent).kind === 'class') parent = reader.facts.at(parent).parent;
  reader.within({ place: parent === 0 ? 'namespace' : 'function', parent }, read);
}

interface TypeHead {
  tag: Name | undefined;
  startLine: number;
  isEnum: boolean;
  isScoped: boolean;
  isTypedef: boolean;
}

function declareType(reader: Reader, { tag, startLine, isEnum, isTypedef }: TypeHead, bases: Expr[]): number {
  const { facts } = reader;
  const name = tag?.text ?? nameAfterBody(reader);
  const endLine = reader.tokens.lines[reader.after(reader.at) - 1]!;
  const parent = tag?.qualifier ? extensionFor(reader, tag, startLine, endLine) : reader.typeParent();
  let publication = reader.publication('type', tag && !reader.isCpp ? CFlag.Tag : 0);
  if (!tag && !isTypedef) publication = { flags: Flag.Hidden | CFlag.Nameless, namespace: undefined };
  else if (tag?.args.length) publication = { flags: publication.flags | CFlag.Nameless, namespace: undefined };
  else if (tag?.qualifier) publication.namespace = undefined;
  const span = { line: tag?.line ?? startLine, startLine, endLine };
  const index = facts.declare({ name, kind: isEnum ? 'enum' : 'class', parent, bases, ...span, ...publication });
  facts.at(index).typeParameters = Array.from({ length: reader.claimTemplate(index) }, () => UNKNOWN);
  return index;
}

function readDefinition(reader: Reader, head: TypeHead): Expr {
  const { tag, isEnum, isScoped } = head;
  const bases = readBases(reader);
  if (!reader.is('{')) return UNKNOWN;
  // What a macro defines belongs to wherever it is expanded.
  if (reader.context.place === 'macro') {
    reader.skip();
    return UNKNOWN;
  }
  const isAnonymous = !tag && nameAfterBody(reader) === '';
  if (isAnonymous && !isEnum && reader.context.place === 'record') {
    reader.inside(() => readDeclarations(reader));
    return UNKNOWN;
  }
  let type = UNKNOWN;
  atHomeOfType(reader, tag !== undefined || isEnum, () => {
    const index = declareType(reader, head, isEnum ? [] : bases);
    type = instance(declared(index));
    if (!isEnum) return readMembers(reader, index);
    const parent = isScoped ? index : reader.context.parent;
    reader.within(isScoped ? { place: 'record' } : {}, () =>
      reader.inside(() => readEnumerators(reader, parent, type)),
    );
  });
  return type;
}

/** `class Impl;` in a class promises a definition elsewhere, as `class Owner::Impl {…}`. */
function declareNested(reader: Reader, { text: name, line }: Name): void {
  const { parent } = reader.context;
  const type = special(Special.NestedClass, [declared(reader.facts.declarations.length)], parent);
  const flags = Flag.Hidden | Flag.Transparent;
  const index = reader.facts.declare({ name, kind: 'type', parent, flags, type, startLine: line, endLine: line });
  reader.claimTemplate(index);
}

/** Reads from `struct`, `union`, `enum` or `class` to the end of the name or, in a definition, of the body. */
export function readTaggedType(reader: Reader, isTypedef: boolean): Expr {
  const startLine = reader.line;
  const isFriend = reader.peek(-1) === 'friend';
  const isEnum = reader.textAt(reader.at++) === 'enum';
  const isScoped = isEnum && (reader.accept('class') || reader.accept('struct'));
  skipAttributes(reader);
  const nameAt = nameOfDefinition(reader);
  if (nameAt >= 0) {
    reader.at = nameAt;
    const tag = startsName(reader) ? readName(reader) : undefined;
    return readDefinition(reader, { tag, startLine, isEnum, isScoped, isTypedef });
  }
  // `class API Later;` declares no variable.
  if (reader.isCpp && isMacroLike(reader.text) && reader.peek(2) === ';' && reader.peek(-1) === 'class') reader.at++;
  if (!startsName(reader)) return UNKNOWN;
  const tag = readName(reader);
  if (!reader.is(';')) return typeNamed(reader, tag);
  if (reader.isCpp && reader.context.place === 'record' && !isFriend) declareNested(reader, tag);
  return UNKNOWN;
}
