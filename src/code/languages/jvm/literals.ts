import { builtin, type Expr } from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import { unescaped } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

export const INT: Expr = builtin('int');
const CHAR = builtin('char');
const LONG = builtin('long');
const FLOAT = builtin('float');
const DOUBLE = builtin('double');

export const characterLiteral = ({ text, line }: SyntaxNode): Expr => literal(CHAR, unescaped(text.slice(1, -1)), line);

export function integerLiteral({ text, line }: SyntaxNode): Expr {
  return literal(/l$/i.test(text) ? LONG : INT, text.replaceAll(/_|l$/gi, ''), line);
}

export function floatingLiteral({ text, line }: SyntaxNode): Expr {
  return literal(/f$/i.test(text) ? FLOAT : DOUBLE, text.replaceAll(/_|[fd]$/gi, ''), line);
}
