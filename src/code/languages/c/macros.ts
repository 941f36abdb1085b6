/** Macros as symbols. One kind is also expanded: one that defines functions, where its own file uses it. */
import { Flag, type Parameter } from '../../facts/declaration.ts';
import { type Expr, parameter, UNKNOWN } from '../../facts/expr.ts';
import { CFlag, Published, UNSEEN } from './conventions.ts';
import { readExpression } from './expressions.ts';
import { Reader, type SourceFile } from './reader.ts';
import { readStatements } from './statements.ts';
import type { Macro } from './syntax/directives.ts';
import { Kind } from './syntax/keywords.ts';
import { startsVariable } from './syntax/lookahead.ts';
import type { TokenList } from './syntax/token-list.ts';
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
  const { parameters } = file.facts.at(index);
  parameters.forEach((given, position) => reader.locals.bind(given.name, parameter(index, position)));
  const isExpression = (reader.kind === Kind.Name || reader.is('(')) && !startsVariable(reader, reader.isCpp, false);
  const value = isExpression ? readExpression(reader) : UNKNOWN;
  const isWhole = reader.isAtEnd;
  readStatements(reader);
  return isWhole ? value : UNKNOWN;
}

/** A function-like macro is a function of its own kind, and any other a constant that holds its body's value. */
function declareMacro(reader: Reader, macro: Macro): void {
  const { file } = reader;
  const { name, parameters, body, line, endLine } = macro;
  // `#define run run` only announces that the function exists.
  if (body === name) return;
  const isShared = file.isHeader && !macro.isUndefined;
  const index = reader.declare({ text: name, line }, parameters ? 'macro' : 'constant', {
    flags: isShared ? CFlag.Macro | Flag.Exported : CFlag.Macro,
    namespace: isShared ? '' : undefined,
    parameters: parameters?.map(parameterNamed),
    endLine,
  });
  if (LITERAL_BODY.test(body)) return;
  file.facts.at(index).type = readBody(file, macro, index);
  if (parameters && body.includes(':')) {
    const positions = [...body.matchAll(FIXTURE)].map(([, base, owner]) => parameters.indexOf(base ?? owner!));
    const position = positions.find((at) => at >= 0);
    if (position !== undefined) file.facts.at(index).receiver = parameter(index, position);
  }
  for (const [, text = ''] of body.includes('namespace') ? body.matchAll(OPENS_NAMESPACE) : []) {
    reader.declare({ text, line }, 'variable', { flags: UNSEEN, namespace: Published.MacroNamespaces });
  }
}

/** The rows of a generated table can be searched for, but are no symbols: they would outnumber all the others. */
export function declareMacros(reader: Reader, macros: readonly Macro[]): void {
  const code = macros.filter(({ parameters, body }) => parameters || !LITERAL_BODY.test(body));
  for (const macro of macros.length - code.length > MAX_PLAIN_VALUES ? code : macros) declareMacro(reader, macro);
}

/** A type and a name, then parameters and a body. */
const DEFINES_FUNCTION = /^(?!do\b)[^(){}]*[\w*&][\s\\*&]+[\w#]+\s*\([^(){}]*\)[\s\\]*\{/;
const MAX_HEAD_LENGTH = 400;
const WORD = /[\w$]+/g;
const PASTE = /\s*##\s*/g;

/** Characters of expansions that a file may have. Uses past that stay calls of the macro. */
export const EXPANSION_BUDGET = 500_000;

export function functionDefiners(macros: readonly Macro[]): Map<string, Macro> {
  const definers = macros.filter(
    ({ parameters, body }) =>
      parameters && body.includes('{') && DEFINES_FUNCTION.test(body.slice(0, MAX_HEAD_LENGTH).replace(PASTE, '##')),
  );
  return new Map(definers.map((macro) => [macro.name, macro]));
}

function argumentTexts(reader: Reader): string[] {
  const args = [''];
  const end = reader.after(reader.at + 1) - 1;
  for (let at = reader.at + 2; at < end; at = reader.after(at)) {
    if (reader.textAt(at) === ',') args.push('');
    else args[args.length - 1] += ` ${reader.tokens.texts.slice(at, reader.after(at)).join(' ')}`;
  }
  return args.map((text) => text.trim());
}

/** What the use of a macro that starts here stands for, all on its line. */
export function expansionAt(reader: Reader): TokenList | undefined {
  const { file, line } = reader;
  const macro = file.functionDefiners.get(reader.text);
  if (!macro || macro.line > line || reader.context.place !== 'namespace') return undefined;
  const args = argumentTexts(reader);
  if (args.length !== macro.parameters!.length) return undefined;
  const text = macro.body.replace(WORD, (word) => {
    const given = args[macro.parameters!.indexOf(word)] ?? word;
    file.expansionBudget -= given.length;
    return file.expansionBudget < 0 ? '' : given;
  });
  if (file.expansionBudget < 0) return undefined;
  const tokens = tokenizeMacro(text.replace(PASTE, ''), file.dialect, line);
  tokens.lines.fill(line);
  return tokens;
}
