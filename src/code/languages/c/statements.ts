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
  const isLoop = reader.textAt(reader.at++) === 'for';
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

/** Returns false for a keyword that starts an expression. */
function readKeywordStatement(reader: Reader): boolean {
  switch (reader.text) {
    case 'if':
    case 'for':
    case 'while':
    case 'switch':
      readGoverned(reader);
      return true;
    case 'return':
      reader.at++;
      reader.context.returned.push(readExpression(reader));
      return true;
    case 'goto':
      reader.skipUntil(';');
      return true;
    case 'catch':
      readCatch(reader);
      return true;
    case 'using':
    case 'namespace':
      readDeclaration(reader);
      return true;
    case 'else':
    case 'do':
    case 'try':
    case 'case':
    case 'default':
    case 'break':
    case 'continue':
      reader.at++;
      return true;
    default:
      return false;
  }
}

/** No semicolon is required, so a macro that acts as a loop reads as a call followed by a statement. */
function readStatement(reader: Reader): void {
  const { kind } = reader;
  if (reader.is('{')) return readBlock(reader);
  if (kind === Kind.Name) {
    // `emit changed(value);` would otherwise declare a variable.
    if (
      reader.isCpp &&
      EMPTY_WORDS.has(reader.text) &&
      (reader.kindAt(reader.at + 1) === Kind.Name || reader.peek() === 'this')
    ) {
      return reader.skip();
    }
    const isLabel = reader.peek() === ':' && reader.peek(-1) !== 'case';
    if (isLabel || (reader.peek() === '{' && isMacroLike(reader.text))) return reader.skip();
  } else if (kind === Kind.Attribute || (reader.is('[') && reader.peek() === '[')) {
    return skipAttributes(reader);
  }
  if (kind !== Kind.Keyword || !readKeywordStatement(reader)) {
    if (startsDeclaration(reader, false)) readDeclarators(reader);
    else readExpression(reader);
  }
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
