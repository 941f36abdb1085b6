import { builtin, type Expr } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { formatted, textBlock, unescaped } from '../frame/typed-forms.ts';

export const STRING: Expr = builtin('string');
export const NULL: Expr = builtin('null');

const NUMBER_SUFFIXES: Readonly<Record<string, string>> = { l: 'long', u: 'uint', f: 'float', m: 'decimal' };
const PLACEHOLDER = /(?<!\{)\{(\d+)(?:[,:][^{}]*)?\}/g;

export const isString = ({ op, text }: Expr): boolean => op === 'builtin' && text === STRING.text;

function numberLiteral({ type, text, line }: SyntaxNode): Expr {
  const suffixed = /^0x/i.test(text) ? undefined : NUMBER_SUFFIXES[text.slice(-1).toLowerCase()];
  const digits = (suffixed ? text.replace(/[a-z]+$/i, '') : text).replaceAll('_', '');
  return literal(builtin(suffixed ?? (type === 'real_literal' ? 'double' : 'int')), digits, line);
}

/** Undefined for a node that is no literal. */
export function literalOf(node: SyntaxNode): Expr | undefined {
  const { line } = node;
  switch (node.type) {
    case 'string_literal':
      return literal(STRING, unescaped(node.text.slice(1, node.text.lastIndexOf('"'))), line);
    case 'verbatim_string_literal':
      return literal(STRING, node.text.slice(2, node.text.lastIndexOf('"')).replaceAll('""', '"'), line);
    case 'raw_string_literal':
      return textBlock(STRING, node.child('raw_string_content')?.text ?? '', line);
    case 'character_literal':
      return literal(builtin('char'), unescaped(node.text.slice(1, -1)), line);
    case 'boolean_literal':
      return literal(builtin('bool'), node.text, line);
    case 'integer_literal':
    case 'real_literal':
      return numberLiteral(node);
    case 'null_literal':
      return NULL;
    default:
      return undefined;
  }
}

/** `nameof(A.B<T>)` is `"B"`. */
export function nameofLiteral({ text, line }: SyntaxNode): Expr {
  return literal(STRING, /(\w+)\s*(?:<[^()]*>)?\s*\)$/.exec(text)?.[1] ?? '', line);
}

export function interpolated(node: SyntaxNode, readHole: (hole: SyntaxNode | undefined) => Expr): Expr {
  const isRaw = node.child('interpolation_quote') !== undefined;
  const isVerbatim = node.child('interpolation_start')?.text.includes('@');
  const parts: Expr[] = [];
  let [pending, line] = ['', node.line];
  const endText = (): void => {
    const text = isRaw ? pending : pending.replaceAll(/([{}])\1/g, '$1');
    if (text !== '') parts.push(literal(STRING, isVerbatim ? text.replaceAll('""', '"') : text, line));
    pending = '';
  };
  for (const part of node.children) {
    if (part.type === 'string_content') pending += part.text;
    if (part.type === 'escape_sequence') pending += unescaped(part.text);
    if (part.type !== 'interpolation') continue;
    endText();
    parts.push(readHole(part.children[1]));
    line = part.endLine;
  }
  endText();
  return joined(STRING, parts);
}

/** The call, with the form of its result if it is `string.Format` or `string.Concat`. */
export function withLibraryForm(site: Expr): Expr {
  const [callee, ...args] = site.operands;
  if (callee!.op !== 'member' || callee!.operands[0]!.text.toLowerCase() !== 'string') return site;
  if (callee!.text === 'Concat') return joined(site, args);
  // A culture may come first.
  return callee!.text === 'Format' ? formatted(site, args[0]?.form ? args : args.slice(1), PLACEHOLDER, 0) : site;
}
