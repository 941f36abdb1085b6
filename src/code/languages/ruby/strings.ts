import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, STRING } from './context.ts';
import { readStatements } from './control-flow.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', s: ' ', '\n': '' };

/** The body of each heredoc, by its opening. Bodies follow in the order of the openings, but anywhere in the tree. */
export function heredocsIn(root: SyntaxNode): Map<SyntaxNode, SyntaxNode> {
  const bodies = new Map<SyntaxNode, SyntaxNode>();
  const visit = (node: SyntaxNode, waiting: SyntaxNode[]): void => {
    if (node.type === 'heredoc_beginning') waiting.push(node);
    const opening = node.type === 'heredoc_body' ? waiting.shift() : undefined;
    if (opening) bodies.set(opening, node);
    const inner = opening ? [] : waiting;
    for (const child of node.children) visit(child, inner);
  };
  if (/<<[-~]?["'A-Za-z_]/.test(root.text)) visit(root, []);
  return bodies;
}

function textOf({ type, text }: SyntaxNode): string {
  if (type === 'escape_sequence') return ESCAPES[text.slice(1)] ?? (text.length === 2 ? text.slice(1) : text);
  return type === 'heredoc_end' ? '' : text.replaceAll(/\\(['\\])/g, '$1');
}

/** A string, a quoted symbol or the body of a heredoc. */
export function readText(context: Context, node: SyntaxNode, type: Expr): Expr {
  const pieces = node.type === 'chained_string' ? node.children.flatMap(({ children }) => children) : node.children;
  const parts: Expr[] = [];
  let [text, line] = ['', node.line];
  for (const piece of pieces) {
    if (piece.type !== 'interpolation') {
      text += textOf(piece);
      continue;
    }
    if (text !== '') parts.push(literal(type, text, line));
    parts.push(readStatements(context, piece));
    [text, line] = ['', piece.endLine];
  }
  if (parts.length === 0) return literal(type, text, line);
  return joined(type, text === '' ? parts : [...parts, literal(type, text, line)]);
}

export function readHeredoc(context: Context, opening: SyntaxNode): Expr {
  const body = context.heredocs.get(opening);
  return body ? readText(context, body, STRING) : STRING;
}

export function isText({ form }: Expr): boolean {
  return form?.op === 'literal' || form?.op === 'joined';
}

/** `left + right`, where either is written as a string. */
export function concatenation(left: Expr, right: Expr): Expr | undefined {
  const isString = (value: Expr): boolean => isText(value) && value.text === STRING.text;
  if (isString(left)) return joined(STRING, [left, right]);
  return isString(right) ? joined(UNKNOWN, [left, right]) : undefined;
}
