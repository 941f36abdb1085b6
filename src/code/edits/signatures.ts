// Signatures are compared as they are written, since the facts keep only the types that the linker can follow.
import { groupBy } from '../../base/collections.ts';
import { plainTokens } from '../anchors/plain-tokens.ts';
import { type Declaration, Flag, isSymbol, localKeysOf, qualify } from '../facts/declaration.ts';
import { FactsBuilder } from '../facts/facts-builder.ts';
import { withoutBulkLiterals } from '../languages/bulk-literals.ts';
import { isProgramming, type Language } from '../languages/language.ts';
import { languageOf } from '../languages/registry.ts';
import { needsOwnProcess } from '../store/own-process.ts';

const MAX_LINES = 60;
const QUOTED_OR_PARENTHESIS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|[()]/g;
const COMMENT = /(?<=^|\s)(?:\/\/|#\s).*|\/\*[^]*?\*\//gm;
const BODY_START = /[{;=\n]/;
/** What ends a name and its type parameters. */
const PARAMETERS_OR_BODY = /[(;]|=>|(?<=\blambda\b.*):|(?<!<[^>]*)[{\n]|$/;
/** As in `save = debounce(`, whose parentheses hold the whole function. */
const WRAPPERS = /^[^(\n]*?=\s*(?:(?!async\b|function\b)[\w$.]+(?:<[^()]*>)?\(\s*)+/;
const FUNCTION_START = /^(?:[(<]|async\b|function\b|[\w$]+\s*=>)/;
/** Words before a name that no caller has to follow. */
const IDLE_WORDS = /\b(?:export|default|pub|public|final|override|inline|function|const|let|var)\b/g;

export interface ChangedSignature {
  name: string;
  qualifiedName: string;
  isConstructor: boolean;
  /** It was removed or renamed. */
  isGone: boolean;
}

interface Signature extends Omit<ChangedSignature, 'isGone'> {
  firstLine: string;
  form: string;
}

/** The offset after the parenthesis that closes the first one from `start` on. */
function endOfParentheses(text: string, start: number): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(QUOTED_OR_PARENTHESIS)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return start + index + 1;
  }
  return undefined;
}

/** The text from a line on, and where the name first stands in that line as a word. */
function textAround(lines: readonly string[], line: number, name: string): [text: string, at: number] {
  const text = lines
    .slice(line - 1, line - 1 + MAX_LINES)
    .join('\n')
    .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ''));
  const words = [...text.split('\n', 1)[0]!.matchAll(/[\p{L}\d_$]+/gu)];
  return [text, words.find(([word]) => word === name)?.index ?? 0];
}

/** The line on which the arguments of a call end. */
export function lastLineOfCall(lines: readonly string[], line: number, name: string): number {
  const [text, at] = textAround(lines, line, name);
  const end = /^[^\n]*\(/.test(text.slice(at)) ? endOfParentheses(text, at) : undefined;
  return line + text.slice(0, end ?? 0).split('\n').length - 1;
}

function headerOf(lines: readonly string[], { name, line }: Declaration, language: Language): string {
  const [text, at] = textAround(lines, line, name);
  const before = text.slice(0, at).replace(IDLE_WORDS, '');
  const wrappers = WRAPPERS.exec(text.slice(at))?.[0] ?? '';
  const rest = text.slice(at + wrappers.length);
  if (wrappers && !FUNCTION_START.test(rest)) return before;
  const opening = PARAMETERS_OR_BODY.exec(rest)!;
  const end = opening[0] === '(' ? endOfParentheses(rest, 0) : undefined;
  if (end === undefined) return before + rest.slice(0, opening.index);
  const [result] = rest.slice(end).split(language.name === 'python' ? /[:\n]/ : BODY_START, 1);
  return before + rest.slice(0, end) + result;
}

function isCallable(declaration: Declaration): boolean {
  const { kind, flags } = declaration;
  return isSymbol(declaration) && (['function', 'method', 'component'].includes(kind) || (flags & Flag.Callable) !== 0);
}

async function signaturesIn(path: string, lines: readonly string[], language: Language): Promise<Signature[]> {
  const facts = new FactsBuilder(lines.length);
  const extract = await language.loadExtractor();
  await extract(path, withoutBulkLiterals(lines.join('\n')), facts);
  facts.finish();
  const keys = localKeysOf(facts.declarations);
  return facts.declarations.flatMap((declaration, at) => {
    if (!isCallable(declaration)) return [];
    const { name, line, flags } = declaration;
    return {
      name,
      qualifiedName: qualify(keys[at]!.qualifier, name),
      isConstructor: (flags & Flag.Constructor) !== 0,
      firstLine: lines[line - 1] ?? '',
      form: plainTokens(path, headerOf(lines, declaration, language).trim().split('\n')).join(' '),
    };
  });
}

/** The functions that a file no longer declares as it did. A change of form, of a body or of a comment is none. */
export async function changedSignatures(
  path: string,
  before: readonly string[],
  after: readonly string[],
): Promise<ChangedSignature[]> {
  const language = languageOf(path, after.join('\n'));
  if (!language || !isProgramming(language) || needsOwnProcess(language)) return [];
  const old = groupBy(await signaturesIn(path, before, language), ({ qualifiedName }) => qualifiedName);
  const current = groupBy(await signaturesIn(path, after, language), ({ qualifiedName }) => qualifiedName);
  return [...old].flatMap(([qualifiedName, overloads]) => {
    const now = current.get(qualifiedName);
    // Halfway through a change a file may not parse, which hides functions that are still written there.
    const isKept = ({ form, firstLine }: Signature): boolean =>
      now ? now.some((each) => each.form === form) : after.includes(firstLine);
    const { name, isConstructor } = overloads[0]!;
    return overloads.every(isKept) ? [] : { name, qualifiedName, isConstructor, isGone: !now };
  });
}
