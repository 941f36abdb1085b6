/** What a file, a namespace or a class holds: which declaration starts here, and those that shape lookup. */
import { getOrCreate } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { instance, name, Space, typeParameter } from '../../facts/expr.ts';
import { joinNamespace, Published, UNSEEN, USING_DIRECTIVE } from './conventions.ts';
import {
  type Declarator,
  type Name,
  readDeclarator,
  readName,
  readType,
  skipAttributes,
  targetOf,
} from './declarators.ts';
import { readOperand } from './expressions.ts';
import { followSuites, readFunction, readMacroFunction } from './functions.ts';
import { expansionAt } from './macros.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import { holdsParameters } from './syntax/lookahead.ts';
import { declareTypeAlias, readTypedef, readVariable, type DeclarationStart } from './variables.ts';

const STARTS_ANEW = new Set(['namespace', 'template', 'using', 'public', 'protected', 'private', 'extern']);

/** `public:`, and its kin such as `public slots:` and `signals:`. */
function skipAccessLabel(reader: Reader): boolean {
  if (!reader.isCpp || reader.context.place !== 'record') return false;
  const isLabel = reader.kind === Kind.Keyword ? reader.text.startsWith('p') : reader.peek() === ':';
  if (!isLabel || reader.kind === Kind.Tag) return false;
  reader.skipUntil(':', ';');
  reader.context.section = reader.peek(-1);
  return reader.accept(':');
}

function isConstructorName(reader: Reader, text: string): boolean {
  return reader.isCpp && reader.context.place === 'record' && reader.facts.at(reader.context.parent).name === text;
}

/** A macro in a declaration's place: `EXPORT(run);`, `BEGIN_NAMESPACE` or `TEST(Suite, Case) {…}`. */
function readMacroUse(reader: Reader): boolean {
  const { text, line } = reader;
  if (reader.kind !== Kind.Name || isConstructorName(reader, text)) return false;
  if (reader.peek() !== '(') {
    const standsAlone = STARTS_ANEW.has(reader.peek()) || reader.lineAt(reader.at + 1) > line + 1;
    if (!standsAlone || !isMacroLike(text)) return false;
    reader.at++;
    return true;
  }
  const next = reader.after(reader.at + 1);
  if (reader.textAt(next) === '{') {
    const isMacro = reader.isCpp || /^[A-Z][A-Z\d_]+$/.test(text);
    if (isMacro) readMacroFunction(reader);
    return isMacro;
  }
  const isLast = reader.textAt(next) === ';' || reader.kindAt(next) === Kind.Closer;
  if (!isLast && reader.lineAt(next) === reader.lineAt(next - 1)) return false;
  followSuites(reader);
  const expansion = expansionAt(reader);
  readOperand(reader);
  // Macros within it are left as they are, so none can expand itself.
  if (expansion) readDeclarations(reader.over(expansion, { functionDefiners: new Map() }));
  return true;
}

function declaresFunction(reader: Reader, { bracket, base }: Declarator): boolean {
  if (bracket < 0) return false;
  if (!reader.isCpp || !base || reader.context.place === 'record' || reader.is('{')) return true;
  if (reader.isInBody) return false;
  // What is left may be a variable with its constructor's arguments.
  const startsWithType = reader.kindAt(bracket + 1) === Kind.Name && !/^k[A-Z]/.test(reader.textAt(bracket + 1));
  return holdsParameters(reader, bracket) || !reader.is(';') || (startsWithType && reader.file.isHeader);
}

/** Whether `name(…)` with no type before it is a macro that defines something, as in `static DEFINE_LOCK(lock);`. */
function isDefiningMacro(reader: Reader, { base, bracket, name }: Declarator): boolean {
  if (base || name?.text !== reader.textAt(bracket - 1) || name.qualifier || isConstructorName(reader, name.text))
    return false;
  return isMacroLike(name.text) || (!reader.is('{') && !reader.isCpp && !holdsParameters(reader, bracket));
}

/** Reads the variables, functions or typedefs that share one type, up to the semicolon. */
export function readDeclarators(reader: Reader): void {
  let previous: Declarator | undefined;
  do {
    const start: DeclarationStart = { startLine: reader.line, mark: reader.beginDeclaration() };
    const head = readDeclarator(reader, 'named', previous);
    previous = head;
    if (isDefiningMacro(reader, head)) {
      reader.at = head.bracket - 1;
      if (reader.isInBody || !readMacroUse(reader)) readOperand(reader);
    } else if (head.specifiers.includes('typedef')) readTypedef(reader, head, start);
    else if (!declaresFunction(reader, head)) readVariable(reader, head, start);
    else if (readFunction(reader, head, start)) return;
  } while (reader.accept(','));
}

export function readDeclaration(reader: Reader): void {
  const { text } = reader;
  if (reader.kind === Kind.Keyword || text === 'inline') {
    if (text === 'namespace' || (text === 'inline' && reader.peek() === 'namespace')) return readNamespace(reader);
    if (text === 'template') return readTemplate(reader);
    if (text === 'using') return readUsing(reader);
  }
  if (text === 'extern' && reader.peek() === '""' && reader.peek(2) === '{') {
    reader.at += 2;
    return reader.inside(() => readDeclarations(reader));
  }
  if (text === ';' || skipAccessLabel(reader)) return;
  reader.beginDeclaration();
  if (reader.isInBody || !readMacroUse(reader)) readDeclarators(reader);
}

/** The contents of a file, a namespace or a record. */
export function readDeclarations(reader: Reader): void {
  reader.repeat(() => {
    // The branches that began inside an earlier declaration declare nothing of their own.
    reader.takeAlternatives(reader.at - 1);
    for (const tokens of reader.takeAlternatives()) {
      // A variant comes last and is no overload, so that the key goes to the first branch, which has the shared body.
      const branch = reader.over(tokens, { extensions: new Map(), spellings: new Map() });
      reader.file.postponed.push(() => readDeclarations(branch));
    }
    readDeclaration(reader);
  });
}

/** The extension that holds what is defined as `Owner::member`. The owner may turn out to be a namespace. */
export function extensionFor(
  reader: Reader,
  { path, qualifier }: Pick<Name, 'path' | 'qualifier'>,
  line: number,
  endLine: number,
): number {
  let { parent } = reader.context;
  const index = getOrCreate(reader.file.extensions, `${parent} ${path.join('::')}`, () => {
    // The words before the owner's, as in `List::Iterator::next`, belong in its members' qualified names.
    for (const text of path.slice(0, -1))
      parent = reader.declare({ text, line }, 'variable', { parent, flags: UNSEEN, endLine });
    return reader.declare({ text: path.at(-1) ?? '', line }, 'extension', { parent, type: instance(qualifier!) });
  });
  reader.facts.at(index).endLine = endLine;
  return index;
}

function declareAlias(reader: Reader, alias: Name, target: Name, space: Space): void {
  const type = targetOf(reader, target, space);
  const { namespace } = reader.publication('internal');
  reader.declare(alias, 'alias', { parent: reader.typeParent(), type, namespace });
}

function readNamespaceBody(reader: Reader, [first, ...rest]: readonly string[], startLine: number): void {
  if (first === undefined) return reader.inside(() => readDeclarations(reader));
  const { namespace } = reader.context;
  const given = { namespace: Published.Namespaces + namespace, endLine: reader.closingLine() };
  const index = reader.declare({ text: first, line: startLine }, 'namespace', given);
  reader.within({ parent: index, author: index, lookupScope: index, namespace: joinNamespace(namespace, first) }, () =>
    readNamespaceBody(reader, rest, startLine),
  );
}

/** The members of an inline or anonymous namespace count as those of the one around it. */
function readNamespace(reader: Reader): void {
  const startLine = reader.line;
  const isInline = reader.accept('inline');
  reader.at++;
  skipAttributes(reader);
  const declared = reader.kind === Kind.Name ? readName(reader) : undefined;
  if (declared && reader.accept('=')) return declareAlias(reader, declared, readName(reader), Space.Type);
  reader.skipUntil('{', ';');
  if (!reader.is('{') || reader.isInBody) return;
  if (declared) readNamespaceBody(reader, isInline ? [] : [...declared.path, declared.text], startLine);
  else reader.within({ isInAnonymousNamespace: true }, () => readNamespaceBody(reader, [], startLine));
}

function readUsing(reader: Reader): void {
  const startLine = reader.line;
  const mark = reader.beginDeclaration();
  reader.at++;
  const isDirective = reader.accept('namespace');
  reader.accept('typename');
  const used = readName(reader);
  skipAttributes(reader);
  if (isDirective) {
    const parent = reader.typeParent();
    const type = name([...used.path, used.text].join('::'), parent);
    reader.declare({ text: USING_DIRECTIVE, line: startLine }, 'variable', { flags: Flag.Hidden, type });
  } else if (reader.accept('=')) {
    declareTypeAlias(reader, used, readType(reader), { startLine, mark });
  } else if (reader.context.place !== 'record' && used.qualifier) {
    // In a class it names a base's members, which are found anyway.
    declareAlias(reader, used, used, Space.Any);
  }
  reader.skipUntil(';');
}

/** The names between the angle brackets that open here. A parameter without one gives an empty name. */
function readTemplateParameters(reader: Reader): string[] {
  const names = [''];
  let isDefault = false;
  for (let depth = 0; !reader.isAtEnd && !reader.is(';'); reader.skip()) {
    if (reader.is('<')) depth++;
    else if (reader.is('>') && --depth === 0) break;
    else if (depth !== 1) continue;
    else if (reader.is(',')) [isDefault, names[names.length]] = [false, ''];
    else if (reader.is('=')) isDefault = true;
    else if (reader.kind === Kind.Name && !isDefault) names[names.length - 1] = reader.text;
  }
  reader.accept('>');
  return names;
}

function skipConstraint(reader: Reader): void {
  do {
    reader.accept('!');
    if (reader.is('(')) reader.skip();
    else readName(reader);
  } while (reader.accept('&&') || reader.accept('||'));
}

function readTemplate(reader: Reader): void {
  reader.at++;
  // Without parameters, it only instantiates a template.
  if (!reader.is('<')) return reader.skipUntil(';');
  const names = readTemplateParameters(reader);
  if (reader.accept('requires')) skipConstraint(reader);
  if (reader.is('concept')) return reader.skipUntil(';');
  const parameters = names.map((_, position) => typeParameter(0, position));
  reader.inBlock(() => {
    names.forEach((text, position) => reader.locals.bind(text, parameters[position]!));
    reader.templateParameters = parameters;
    readDeclaration(reader);
    reader.templateParameters = [];
  });
}
