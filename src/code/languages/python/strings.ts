/** The text of strings, and of what the language's own formatting makes of them. */
import { builtin, type Expr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal, literalText, written } from '../../facts/forms.ts';
import { filled, unescaper } from '../frame/texts.ts';
import type { Node } from './syntax/node.ts';

export const STRING: Expr = builtin('str');

const PERCENT_FIELD = /%(?:\((\w*)\))?[-+ #\d.*]*[a-zA-Z%]/g;
const BRACE_FIELD = /\{\{|\}\}|\{(\w*)([^{}]*)\}/g;

/** The text of a string literal that interpolates nothing, as it is written. */
export function stringValue(node: Node | undefined): string | undefined {
  if (node?.type !== 'string' || node.children.some(({ type }) => type === 'field')) return undefined;
  return node.children[0]?.text ?? '';
}

export function isText({ op, text, operands }: Expr): boolean {
  return op === 'union' ? operands.every(isText) : op === 'builtin' && text === STRING.text;
}

/** The text that a value is known to have. */
export function textOf(value: Expr | undefined): string | undefined {
  return value && isText(value) ? literalText(value) : undefined;
}

const unescaped = unescaper(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{1,3}|([ntr\n\\'"]))/g);

function contentOf(string: Node, { text }: Node): string {
  if (!/[\\{}]/.test(text)) return text;
  const prefix = /^\w*/.exec(string.text)![0];
  const plain = /[ft]/i.test(prefix) ? text.replaceAll(/([{}])\1/g, '$1') : text;
  return /r/i.test(prefix) ? plain : unescaped(plain);
}

/** A string, or several side by side. `readField` gives the value of a field in braces. */
export function readString(node: Node, readField: (field: Node) => Expr): Expr {
  const parts: Expr[] = [];
  let text = '';
  for (const string of node.type === 'string' ? [node] : node.children) {
    for (const part of string.children) {
      if (part.type === 'text') text += contentOf(string, part);
      if (part.type !== 'field') continue;
      if (text !== '') parts.push(literal(STRING, text, node.line));
      parts.push(readField(part));
      text = '';
    }
  }
  const last = literal(STRING, text, node.line);
  if (parts.length === 0) return last;
  return joined(STRING, text === '' ? parts : [...parts, last]);
}

function keywordIn(values: readonly Expr[], keyword: string): Expr {
  return values.find(({ op, text }) => op === 'named' && text === keyword)?.operands[0] ?? UNKNOWN;
}

/** `template % values`, of the given type, if the template is known. */
export function percentFormatted(type: Expr, template: Expr, values: Expr): Expr | undefined {
  const items = values.op === 'tuple' ? values.operands : [values];
  let next = 0;
  return filled(type, template, PERCENT_FIELD, ([field, key]) => {
    if (field === '%%') return '%';
    return key === undefined ? (items[next++] ?? UNKNOWN) : keywordIn(values.form?.operands ?? [], key);
  });
}

function braceFormatted(template: Expr, args: readonly Expr[]): Expr | undefined {
  let next = 0;
  return filled(STRING, template, BRACE_FIELD, ([field, key, rest = '']) => {
    if (key === undefined) return field[0]!;
    const value = /^\D/.test(key) ? keywordIn(args, key) : args[key === '' ? next++ : Number(key)];
    return !value || value.op === 'named' || /^[.[]/.test(rest) ? UNKNOWN : value;
  });
}

function joinedBy(separator: Expr, list: Expr | undefined): Expr | undefined {
  const items = list?.form ?? list;
  return items?.op === 'tuple'
    ? joined(STRING, items.operands.flatMap((item) => [separator, item]).slice(1))
    : undefined;
}

/** A call, with the text that it makes if it is `'…'.format(…)` or `'…'.join([…])`. */
export function withFormattedText(site: Expr): Expr {
  const { op, text, operands } = site.operands[0]!;
  if (op !== 'member' || (text !== 'format' && text !== 'join') || textOf(operands[0]) === undefined) return site;
  const args = site.operands.slice(1);
  const made = text === 'format' ? braceFormatted(operands[0]!, args) : joinedBy(operands[0]!, args[0]);
  return made ? written(site, made) : site;
}
