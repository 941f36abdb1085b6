import { readDeclaration, readDeclarators } from './declarations.ts';
import { readParameters, skipAttributes } from './declarators.ts';
import { readExpression } from './expressions.ts';
import type { Reader } from './reader.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import { startsVariable } from './syntax/lookahead.ts';

/** Macros that stand for nothing, and only mark the call after them. */
const EMPTY_WORDS = new Set(['emit', 'Q_EMIT']);

function startsDeclaration(reader: Reader, isCondition: boolean): boolean {
  // A macro's parameter may be a type.
  const isValue = reader.kind === Kind.Name && reader.context.place !== 'macro' && !reader.isCpp;
  if (isValue && reader.locals.lookup(reader.text)) return false;
  return startsVariable(reader, reader.isCpp, isCondition);
}

/** The brackets of an `if`, `for`, `while` or `switch`, and the statement that they govern. */
function readGoverned(reader: Reader): void {
  const isLoop = reader.next() === 'for';
  reader.accept('constexpr');
  if (!reader.is('(')) return;
  reader.inBlock(() => {
    reader.inside(() => {
      if (startsDeclaration(reader, !isLoop)) readDeclarators(reader);
      reader.repeat(() => readExpression(reader));
    });
    if (!reader.isAtEnd) readStatement(reader);
    // What the condition declares reaches into the `else`, but a chain of `else if` must not nest.
    if (reader.is('else') && reader.peek() === '{') {
      reader.at++;
      readBlock(reader);
    }
  });
}

function readCatch(reader: Reader): void {
  reader.at++;
  if (!reader.is('(')) return;
  reader.inBlock(() => {
    for (const { name, type } of readParameters(reader)) reader.locals.bind(name, type);
    if (reader.is('{')) readBlock(reader);
  });
}

function readReturn(reader: Reader): void {
  reader.at++;
  reader.context.returned.push(readExpression(reader));
}

const STATEMENTS_BY_KEYWORDS: Record<string, (reader: Reader) => void> = {
  'if for while switch': readGoverned,
  'else do try case default break continue': (reader) => reader.skip(),
  'using namespace': (reader) => readDeclaration(reader),
  goto: (reader) => reader.skipUntil(';'),
  return: readReturn,
  catch: readCatch,
};
/** Any other keyword starts an expression. */
const KEYWORD_STATEMENTS = new Map(
  Object.entries(STATEMENTS_BY_KEYWORDS).flatMap(([words, read]) => words.split(' ').map((word) => [word, read])),
);

/** No semicolon is required, so a macro that acts as a loop reads as a call followed by a statement. */
function readStatement(reader: Reader): void {
  const { kind } = reader;
  if (reader.is('{')) return readBlock(reader);
  if (kind === Kind.Name) {
    // `emit changed(value);` would otherwise declare a variable.
    const precedesCall = reader.kindAt(reader.at + 1) === Kind.Name || reader.peek() === 'this';
    if (reader.isCpp && precedesCall && EMPTY_WORDS.has(reader.text)) return reader.skip();
    const isLabel = reader.peek() === ':' && reader.peek(-1) !== 'case';
    if (isLabel || (reader.peek() === '{' && isMacroLike(reader.text))) return reader.skip();
  } else if (kind === Kind.Attribute || (reader.is('[') && reader.peek() === '[')) {
    return skipAttributes(reader);
  }
  const read = kind === Kind.Keyword ? KEYWORD_STATEMENTS.get(reader.text) : undefined;
  if (read) read(reader);
  else if (startsDeclaration(reader, false)) readDeclarators(reader);
  else readExpression(reader);
  reader.accept(';');
}

function readAlternatives(reader: Reader): void {
  for (const tokens of reader.takeAlternatives()) readStatements(reader.over(tokens));
}

export function readStatements(reader: Reader): void {
  reader.repeat(() => {
    readAlternatives(reader);
    readStatement(reader);
  });
  readAlternatives(reader);
}

export function readBlock(reader: Reader): void {
  reader.inBlock(() => reader.inside(() => readStatements(reader)));
}
