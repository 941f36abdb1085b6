import { builtin, type Expr } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import { interpolated, scalar } from '../frame/expressions.ts';
import type { Table } from '../frame/tables.ts';
import { byPosition, filled } from '../frame/texts.ts';
import { textBlock, unescaped } from '../frame/typed-forms.ts';
import type { CSharp } from './types.ts';

export const STRING: Expr = builtin('string');
export const NULL: Expr = builtin('null');

const NUMBER_SUFFIXES: Readonly<Record<string, string>> = { l: 'long', u: 'uint', f: 'float', m: 'decimal' };
const PLACEHOLDER = /(?<!\{)\{(\d+)(?:[,:][^{}]*)?\}/g;

export const isString = ({ op, text }: Expr): boolean => op === 'builtin' && text === STRING.text;

export const LITERALS: Table<CSharp> = {
  null_literal: () => NULL,
  boolean_literal: scalar(builtin('bool')),
  character_literal: scalar(builtin('char'), (text) => unescaped(text.slice(1, -1))),
  string_literal: scalar(STRING, (text) => unescaped(text.slice(1, text.lastIndexOf('"')))),
  verbatim_string_literal: scalar(STRING, (text) => text.slice(2, text.lastIndexOf('"')).replaceAll('""', '"')),
  raw_string_literal: (node) => textBlock(STRING, node.child('raw_string_content')?.text ?? '', node.line),
  'integer_literal|real_literal'({ type, text, line }) {
    const suffixed = /^0x/i.test(text) ? undefined : NUMBER_SUFFIXES[text.slice(-1).toLowerCase()];
    const digits = (suffixed ? text.replace(/[a-z]+$/i, '') : text).replaceAll('_', '');
    return literal(builtin(suffixed ?? (type === 'real_literal' ? 'double' : 'int')), digits, line);
  },
  interpolated_string_expression(node, place) {
    const isVerbatim = node.child('interpolation_start')?.text.includes('@');
    const pieces = node.children.flatMap((part) => {
      if (part.type === 'interpolation') return part.children[1] ?? part;
      if (part.type !== 'string_content') return part.type === 'escape_sequence' ? unescaped(part.text) : [];
      const text = node.child('interpolation_quote') ? part.text : part.text.replaceAll(/([{}])\1/g, '$1');
      return isVerbatim ? text.replaceAll('""', '"') : text;
    });
    return interpolated(place, STRING, pieces, node.line);
  },
};

/** The call, with the form of its result if it is `string.Format` or `string.Concat`. */
export function withLibraryForm(site: Expr): Expr {
  const [callee, ...args] = site.operands;
  if (callee!.op !== 'member' || callee!.operands[0]!.text.toLowerCase() !== 'string') return site;
  if (callee!.text === 'Concat') return joined(site, args);
  // A culture may come first.
  const [format, ...values] = args[0]?.form ? args : args.slice(1);
  return (callee!.text === 'Format' && filled(site, format, PLACEHOLDER, byPosition(values, 0))) || site;
}
