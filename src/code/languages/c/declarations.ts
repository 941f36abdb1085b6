import { type Declarator, readDeclarator } from './declarators.ts';
import { expansionAt } from './expansion.ts';
import { readOperand } from './expressions.ts';
import { readFunction } from './functions.ts';
import { followSuites, readMacroFunction } from './macro-functions.ts';
import { readNamespace, readTemplate, readUsing } from './namespaces.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import { holdsParameters } from './syntax/lookahead.ts';
import { readTypedef, readVariable, type Start } from './variables.ts';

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
    const standsAlone = STARTS_ANEW.has(reader.peek()) || reader.tokens.lines[reader.at + 1]! > line + 1;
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
  if (!isLast && reader.tokens.lines[next] === reader.tokens.lines[next - 1]) return false;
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
    const start: Start = { startLine: reader.line, mark: reader.beginDeclaration() };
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
