import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, instance, self, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { CFlag, Special, UNSEEN } from './conventions.ts';
import { extensionFor, readDeclarations } from './declarations.ts';
import { type Name, readName, skipAttributes, startsName, targetOf, typeNamed } from './declarators.ts';
import { readExpression } from './expressions.ts';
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
      continue;
    }
    const isNameKnown = name >= 0 && !isMacroLike(reader.textAt(name));
    if (end === at || (isNameKnown && text !== 'final' && !isMacroLike(text))) return -1;
    if (name < 0 || (text !== 'final' && !isNameKnown)) name = at;
    at = end;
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

function readEnumerator(reader: Reader, parent: number, type: Expr): void {
  const { text, line } = reader;
  const mark = reader.beginDeclaration();
  // A macro that expands to enumerators needs no comma.
  if (reader.kind !== Kind.Name || reader.peek() === '(') return void readExpression(reader);
  reader.skipUntil('=', ',');
  if (reader.accept('=')) readExpression(reader);
  const publication = reader.publication(reader.file.isHeader ? 'type' : 'internal', Flag.Static);
  const given = { parent, type, endLine: reader.lastLine, ...publication };
  reader.claimReferences(mark, reader.declare({ text, line }, 'constant', given));
}

interface TypeHead {
  tag: Name | undefined;
  startLine: number;
  isEnum: boolean;
  isScoped: boolean;
  isTypedef: boolean;
}

function declareType(reader: Reader, { tag, startLine, isEnum, isTypedef }: TypeHead, bases: Expr[]): number {
  const endLine = reader.closingLine();
  const parent = tag?.qualifier ? extensionFor(reader, tag, startLine, endLine) : reader.typeParent();
  let publication = reader.publication('type', tag && !reader.isCpp ? CFlag.Tag : 0);
  if (!tag && !isTypedef) publication = { flags: UNSEEN, namespace: undefined };
  else if (tag?.args.length) publication = { flags: publication.flags | CFlag.Nameless, namespace: undefined };
  else if (tag?.qualifier) publication.namespace = undefined;
  const name = tag ?? { text: nameAfterBody(reader), line: startLine };
  const index = reader.declare(name, isEnum ? 'enum' : 'class', { parent, bases, startLine, endLine, ...publication });
  reader.claimTemplate(index);
  return index;
}

/** Declares the type whose body opens here, with its members. */
function readBody(reader: Reader, head: TypeHead, bases: Expr[]): Expr {
  const index = declareType(reader, head, head.isEnum ? [] : bases);
  const type = instance(declared(index));
  if (head.isEnum) {
    const parent = head.isScoped ? index : reader.context.parent;
    reader.within(head.isScoped ? { place: 'record' } : {}, () =>
      reader.repeatInside(() => readEnumerator(reader, parent, type)),
    );
  } else {
    const lookupScope = reader.isCpp ? index : reader.context.lookupScope;
    reader.within({ place: 'record', parent: index, author: index, self: self(index), lookupScope, section: '' }, () =>
      reader.inside(() => readDeclarations(reader)),
    );
  }
  return type;
}

function readDefinition(reader: Reader, head: TypeHead): Expr {
  const bases = readBases(reader);
  if (!reader.is('{')) return UNKNOWN;
  const { place } = reader.context;
  const isUntagged = !head.tag && !head.isEnum;
  // What a macro defines belongs to wherever it is expanded.
  if (place === 'macro') reader.skip();
  else if (place === 'record' && isUntagged && nameAfterBody(reader) === '')
    reader.inside(() => readDeclarations(reader));
  else if (place !== 'record' || isUntagged || reader.isCpp) return readBody(reader, head, bases);
  else {
    // In C, a type never belongs to another.
    const parent = reader.parentOutsideClasses();
    return reader.within({ place: parent === 0 ? 'namespace' : 'function', parent }, () =>
      readBody(reader, head, bases),
    );
  }
  return UNKNOWN;
}

/** `class Impl;` in a class promises a definition elsewhere, as `class Owner::Impl {…}`. */
function declareNested(reader: Reader, tag: Name): void {
  const type = special(Special.NestedClass, [declared(reader.facts.declarations.length)], reader.context.parent);
  reader.claimTemplate(reader.declare(tag, 'type', { flags: Flag.Hidden | Flag.Transparent, type }));
}

/** Reads from `struct`, `union`, `enum` or `class` to the end of the name or, in a definition, of the body. */
export function readTaggedType(reader: Reader, isTypedef: boolean): Expr {
  const startLine = reader.line;
  const isFriend = reader.peek(-1) === 'friend';
  const isEnum = reader.next() === 'enum';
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
