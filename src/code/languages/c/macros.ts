import { Flag, type Parameter } from '../../facts/declaration.ts';
import { type Expr, parameter, UNKNOWN } from '../../facts/expr.ts';
import { CFlag, Published } from './conventions.ts';
import { readExpression } from './expressions.ts';
import { Reader, type SourceFile } from './reader.ts';
import { readStatements } from './statements.ts';
import type { Macro } from './syntax/directives.ts';
import { Kind } from './syntax/keywords.ts';
import { startsVariable } from './syntax/lookahead.ts';
import { tokenizeMacro } from './syntax/tokenizer.ts';

/** A number, a string or nothing, perhaps with a comment: the bulk of all macros, which need no parsing. */
const LITERAL_BODY = /^(?:\(?-?\d\w*\)?|"[^"]*")?\s*(?:\/[/*]|$)/;

const OPENS_NAMESPACE = /\bnamespace\s+(\w+)[\s\\]*\{/g;

/** A base class, or the owner of the method whose head ends the macro. */
const FIXTURE =
  /\b(?:class|struct)\s[^{};]*?[^:]:[\s\\]*(?:public|protected|private)?[\s\\]*(\w+)|(\w+)::[\w#]+\([^(){};]*\)\s*$/g;

/** A header with more plain values than this is a generated table, such as a map of a chip's registers. */
const MAX_PLAIN_VALUES = 2000;

function parameterNamed(text: string): Parameter {
  const isRest = text.endsWith('...');
  const name = isRest ? text.slice(0, -3).trim() || '__VA_ARGS__' : text;
  return { name, type: UNKNOWN, arity: isRest ? 'rest' : 'required' };
}

/** Returns the body's value, if it is an expression. */
function readBody(file: SourceFile, { name, body, line }: Macro, index: number): Expr {
  const reader = new Reader(tokenizeMacro(body, file.dialect, line), file);
  reader.context = { ...reader.context, place: 'macro', parent: index, author: index };
  // A macro isn't expanded within itself.
  reader.locals.bind(name, UNKNOWN);
  file.facts
    .at(index)
    .parameters.forEach((given, position) => reader.locals.bind(given.name, parameter(index, position)));
  const isExpression = (reader.kind === Kind.Name || reader.is('(')) && !startsVariable(reader, reader.isCpp, false);
  const value = isExpression ? readExpression(reader) : UNKNOWN;
  const isWhole = reader.isAtEnd;
  readStatements(reader);
  return isWhole ? value : UNKNOWN;
}

function declareOpenedNamespaces({ facts }: SourceFile, { body, line }: Macro): void {
  const flags = Flag.Hidden | CFlag.Nameless;
  for (const [, name = ''] of body.matchAll(OPENS_NAMESPACE)) {
    const namespace = Published.MacroNamespaces;
    facts.declare({ name, kind: 'variable', parent: 0, flags, namespace, startLine: line, endLine: line });
  }
}

/** A function-like macro is a function of its own kind, and any other a constant that holds its body's value. */
function declareMacro(file: SourceFile, macro: Macro): void {
  const { name, parameters, body, line, endLine } = macro;
  // `#define run run` only announces that the function exists.
  if (body === name) return;
  const isShared = file.isHeader && !macro.isUndefined;
  const index = file.facts.declare({
    name,
    kind: parameters ? 'macro' : 'constant',
    parent: 0,
    flags: isShared ? CFlag.Macro | Flag.Exported : CFlag.Macro,
    namespace: isShared ? '' : undefined,
    parameters: parameters?.map(parameterNamed),
    startLine: line,
    endLine,
  });
  if (LITERAL_BODY.test(body)) return;
  file.facts.at(index).type = readBody(file, macro, index);
  if (parameters && body.includes(':')) {
    const positions = [...body.matchAll(FIXTURE)].map(([, base, owner]) => parameters.indexOf(base ?? owner!));
    const position = positions.find((at) => at >= 0);
    if (position !== undefined) file.facts.at(index).receiver = parameter(index, position);
  }
  if (body.includes('namespace')) declareOpenedNamespaces(file, macro);
}

/** The rows of a generated table can be searched for, but are no symbols: they would outnumber all the others. */
export function declareMacros(file: SourceFile, macros: readonly Macro[]): void {
  const code = macros.filter(({ parameters, body }) => parameters || !LITERAL_BODY.test(body));
  for (const macro of macros.length - code.length > MAX_PLAIN_VALUES ? code : macros) declareMacro(file, macro);
}
