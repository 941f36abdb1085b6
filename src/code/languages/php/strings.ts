import { builtin, type Expr } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { read } from './expressions.ts';

export const SCALAR: Expr = builtin('scalar');

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };
const PLAIN_PIECES: ReadonlySet<string> = new Set(['string_content', 'nowdoc_string', 'escape_sequence']);

function textOf({ type, text }: SyntaxNode): string {
  if (type !== 'escape_sequence' || text.length !== 2) return text;
  return ESCAPES[text[1]!] ?? text[1]!;
}

/** The text of a string that has nothing interpolated. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' && node?.type !== 'encapsed_string') return undefined;
  return node.children.every(({ type }) => PLAIN_PIECES.has(type)) ? node.children.map(textOf).join('') : undefined;
}

/** A string in either kind of quotes, a heredoc or a nowdoc. */
export function readText(context: Context, node: SyntaxNode): Expr {
  const isDocument = node.type === 'heredoc' || node.type === 'nowdoc';
  const pieces = (isDocument ? node.child(`${node.type}_body`) : node)?.children ?? [];
  const parts: Expr[] = [];
  let [text, line] = ['', pieces[0]?.line ?? node.line];
  pieces.forEach((piece, i) => {
    // The grammar leaves the ends of a heredoc's lines out of its pieces.
    if (isDocument && i > 0) text += context.text.slice(pieces[i - 1]!.end, piece.start).replaceAll(/[^\n]/g, '');
    if (PLAIN_PIECES.has(piece.type)) {
      text += textOf(piece);
      return;
    }
    if (text !== '') parts.push(literal(SCALAR, text, line));
    parts.push(read(context, piece));
    [text, line] = ['', piece.endLine];
  });
  if (parts.length === 0) return literal(SCALAR, text, line);
  return joined(SCALAR, text === '' ? parts : [...parts, literal(SCALAR, text, line)]);
}
