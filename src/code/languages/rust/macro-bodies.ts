/** Turns what a macro is given into Rust that can be parsed. Every line stays where it is. */
import { lineBreaksOf } from '../../files/lines.ts';
import { closerOf, type Piece, piecesOf } from './tokens.ts';

const ITEM_START =
  /\s*(?:pub\b\s*(?:\([^)]*\))?\s*)?(?:(?:async|unsafe|default)\s+)*(?:fn|struct|enum|union|trait|impl|mod|use|type|const|static|extern|macro_rules)\b/y;
const ATTRIBUTE_START = /\s*#!?\[/y;
const NESTED_MACRO = /\s*[\w:]+!\s*\{/y;

function matchesAt(pattern: RegExp, text: string, start: number): boolean {
  pattern.lastIndex = start;
  return pattern.test(text);
}

function startsWithItem(body: string): boolean {
  let start = 0;
  while (matchesAt(ATTRIBUTE_START, body, start))
    start = (closerOf(body, ATTRIBUTE_START.lastIndex - 1) ?? body.length) + 1;
  return matchesAt(ITEM_START, body, start) || matchesAt(NESTED_MACRO, body, start);
}

/** What the outermost braces hold, as in the branches of `if #[cfg(unix)] { … } else { … }`. */
function contentsOfBlocks(body: string, takesStatements: boolean): string | undefined {
  let code = '';
  let end = 0;
  for (let opener = body.indexOf('{'); opener >= 0; opener = body.indexOf('{', end)) {
    const closer = closerOf(body, opener) ?? body.length;
    const contents = body.slice(opener + 1, closer);
    const isCode = takesStatements || startsWithItem(contents);
    code += `${lineBreaksOf(body.slice(end, opener))} ${isCode ? contents : lineBreaksOf(contents)}`;
    end = closer;
  }
  return code.trim() === '' ? undefined : code;
}

/** The items that a macro is given, if that is what it is given. */
export function asItems(macro: string, body: string, mayHaveBranches: boolean): string | undefined {
  if (!startsWithItem(body)) return mayHaveBranches ? contentsOfBlocks(body, macro === 'cfg_if') : undefined;
  if (macro === 'lazy_static') return body.replaceAll(/\bstatic ref\b/g, 'static');
  if (!macro.endsWith('thread_local')) return body;
  return `${body.replaceAll(/(\bstatic\s+\w+\s*:)([^=]+)=/g, '$1 std::thread::LocalKey<$2> =')};`;
}

/** The arguments of `matches!(value, pattern)` as a `match`. */
export function asMatch(body: string): string {
  const [subject, pattern] = piecesOf(body);
  return `match (${subject!.text}) { ${pattern?.text ?? '_'} => () }`;
}

const BINDING = /^[^=]*[^=!<>]=(?!=)/;
/** `key = `, `"key": `, and the `?` or `%` of a logged field. */
const LABEL = /^\s*(?:(?:[\w.]+|"[^"]*")\s*(?:=(?!=)|:(?!:)))?\s*[?%]?/;

function asStatement({ text, separator }: Piece, isArmHead: boolean): string {
  // In `select!`, `pattern = future => handler` binds what the future gives.
  if (isArmHead && BINDING.test(text)) return `let ${text}.await;`;
  const guard = /^\s*(?:if|else)\b/.exec(text)?.[0];
  const label = (separator === '=>' ? guard : undefined) ?? LABEL.exec(text)![0];
  return `${lineBreaksOf(label)}${text.slice(label.length)};`;
}

/** Each piece between separators as a statement, for a macro with a syntax of its own. */
export function asStatements(body: string): string {
  const pieces = piecesOf(body);
  const isGuard = (piece: Piece | undefined): boolean => piece?.separator === '=>' && /^\s*if\b/.test(piece.text);
  return pieces.map((piece, i) => asStatement(piece, piece.separator === '=>' || isGuard(pieces[i + 1]))).join('');
}

/** `$($tokens)*` may stand for anything, and so is best left out. */
const PASSED_ON = /\$\( ?\$\w+ ?\)[*+]/g;

/** The right-hand sides of a `macro_rules!` as blocks, with each repetition written once. */
export function asExpansions(rules: string): string {
  const pieces = piecesOf(rules);
  const blocks = pieces.map(({ text }, i) =>
    pieces[i - 1]?.separator === '=>' ? text.replace(/[([{]([^]*)[)\]}]/, '{$1};') : lineBreaksOf(text),
  );
  let code = blocks.join('').replaceAll('$crate', 'crate').replaceAll(PASSED_ON, '');
  for (let start = code.lastIndexOf('$('); start >= 0; start = code.lastIndexOf('$(', start - 1)) {
    const closer = closerOf(code, start + 1) ?? code.length;
    code =
      code.slice(0, start) +
      code.slice(start + 2, closer) +
      code.slice(closer + 1).replace(/^ ?([,;])?.? ?[*+?]/, '$1');
  }
  return code;
}
