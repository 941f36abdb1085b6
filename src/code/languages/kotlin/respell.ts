/**
 * The grammar fails on some everyday Kotlin, and one failure can cost a whole class. So those forms are rewritten into
 * ones that it parses, and that mean the same to the index. Every line keeps its number.
 *
 * The other grammar, @tree-sitter-grammars/tree-sitter-kotlin 1.1.0, would not end this. Of the 1,112 files of clikt,
 * okhttp and Komga's server, ours has errors in 73 as they are and in 22 respelled, and the other in 20 and 13. But its
 * failures cost more: without respelling it finds 431 fewer classes and functions than ours does with it, in 23 files,
 * ten of which show no error. In no file does it find more.
 */
import { lineBreaksOf } from '../../files/lines.ts';

/** A primary constructor that stands on a line of its own. */
const DETACHED_CONSTRUCTOR =
  /(\bclass \w+(?:<[^\n{(]{1,400}>)?)( *\n\s*(?:(?:@[\w.]+(?:\([^()]*\))?|private|internal|protected|public|actual)\s+)*constructor\()/g;

const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\bfun interface\b/g, 'interface'],
  [/\b0[bB][01_]+/g, '0'],
  // An annotation outside a class may be taken to start an expression, which swallows the declaration. A modifier can't.
  [/^@(?!file:)/gm, 'final @'],
  [/^( +)(?=@[\w.]+\([^\n]*\)\n *(?:fun|class|val|var) )/gm, '$1final '],
  // Names that are, or start with, a keyword.
  [/\b(open|annotation|data|inner|sealed|operator|external)(?=[(.]| = )(?<=\n\s*\w+|\{ \w+)/g, '`$1`'],
  [/!(?=i[sn]\w)/g, '! '],
  [/<[\w*, ]+>(?=::)/g, ''],
  [/\n( *)where (?=\w+ ?:)/g, ' where\n$1'],
  [/\.\.</g, '..'],
  [/\$\$+(?=")/g, ''],
  // A line that starts with `in` or `as` is taken to continue the one before, even if that only begins a name.
  [/([\w)"'}\]])(?=\n\s*(?:in[\d_]|as[\d_]|!?in [^\n]*->))/g, '$1;'],
  // A cast on a line of its own.
  [/\n( *)(as\??) (?=\p{Lu})/gu, ' $2\n$1'],
  // A class's body after `by delegate` is taken for a trailing lambda. A property's `by lazy { … }` has one.
  [/ by (?<=(?:\b(?:class|object)\b[^\n]{0,200}|^ *\) :[^\n]{0,200}|^ *\p{Lu}[\w.<>]*) by )[\w.]+(?= \{)/gmu, ''],
  // A trailing comma among a branch's conditions.
  [/,(?=\s*->)/g, ''],
  [/\bcompanion object(?=\n)/g, 'companion object {}'],
  // A qualified receiver of a function type becomes one name.
  [/\b(\p{Lu}\w*(?:\.\p{Lu}\w*){1,8})(?=\.\()/gu, '`$1`'],
  // An assignment to a property of a call's result.
  [/(\)(?:(?:\?|!!)?\.\w+)+) [-+]?= /g, '$1 == '],
  // A guard in a `when` branch, and context parameters.
  [/^( *is [\w.]+(?:<[^\n]*?>)?) if (?=[^\n]*->)/gm, '$1, '],
  [/^ *context\([^()\n]*\)(?=\n)/gm, ''],
];

export function respelled(text: string): string {
  let result = text.replace(
    DETACHED_CONSTRUCTOR,
    (_, heading: string, rest: string) => heading + rest.replaceAll('\n', ' ') + lineBreaksOf(rest),
  );
  for (const [pattern, replacement] of RESPELLINGS) result = result.replace(pattern, replacement);
  return result;
}
