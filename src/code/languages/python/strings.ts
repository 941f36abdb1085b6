/** The text of strings, and of what the language's own formatting makes of them. */
import { builtin, type Expr, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import type { Node } from './syntax/node.ts';

export const STRING: Expr = builtin('str');

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{1,3}|[^])/g;
const SIMPLE_ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\', "'": "'", '"': '"' }));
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
  return value?.form?.op === 'literal' && isText(value) ? value.form.text : undefined;
}

function unescaped(escape: string): string {
  const mark = escape[1]!;
  if (mark >= '0' && mark <= '7') return String.fromCodePoint(Number.parseInt(escape.slice(1), 8));
  if (escape.length > 2) return String.fromCodePoint(Number.parseInt(escape.slice(2), 16));
  return SIMPLE_ESCAPES.get(mark) ?? escape;
}

function contentOf(string: Node, { text }: Node): string {
  if (!/[\\{}]/.test(text)) return text;
  const prefix = /^\w*/.exec(string.text)![0];
  const plain = /[ft]/i.test(prefix) ? text.replaceAll(/([{}])\1/g, '$1') : text;
  return /r/i.test(prefix) ? plain : plain.replaceAll(ESCAPE, unescaped);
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

function fill(template: Expr, fields: RegExp, valueOf: (field: RegExpExecArray) => Expr | string): Expr[] | undefined {
  const text = textOf(template);
  if (text === undefined) return undefined;
  const parts: (Expr | string)[] = [];
  let end = 0;
  for (const field of text.matchAll(fields)) {
    parts.push(text.slice(end, field.index), valueOf(field));
    end = field.index + field[0].length;
  }
  return [...parts, text.slice(end)]
    .filter((part) => part !== '')
    .map((part) => (typeof part === 'string' ? literal(STRING, part, template.form!.position) : part));
}

function keywordIn(values: readonly Expr[], keyword: string): Expr {
  return values.find(({ op, text }) => op === 'named' && text === keyword)?.operands[0] ?? UNKNOWN;
}

/** The parts of `template % values`, if the template is known. */
export function percentParts(template: Expr, values: Expr): Expr[] | undefined {
  const items = values.op === 'tuple' ? values.operands : [values];
  let next = 0;
  return fill(template, PERCENT_FIELD, ([field, key]) => {
    if (field === '%%') return '%';
    return key === undefined ? (items[next++] ?? UNKNOWN) : keywordIn(values.form?.operands ?? [], key);
  });
}

function formatParts(template: Expr, args: readonly Expr[]): Expr[] | undefined {
  let next = 0;
  return fill(template, BRACE_FIELD, ([field, key, rest = '']) => {
    if (key === undefined) return field[0]!;
    const value = /^\D/.test(key) ? keywordIn(args, key) : args[key === '' ? next++ : Number(key)];
    return !value || value.op === 'named' || /^[.[]/.test(rest) ? UNKNOWN : value;
  });
}

function joinParts(separator: Expr, list: Expr | undefined): Expr[] | undefined {
  const items = list?.form ?? list;
  if (textOf(separator) === undefined || items?.op !== 'tuple') return undefined;
  return items.operands.flatMap((item, position) => (position === 0 ? [item] : [separator, item]));
}

/** A call, with the text that it makes if it is `'…'.format(…)` or `'…'.join([…])`. */
export function withFormattedText(site: Expr): Expr {
  const { op, text, operands } = site.operands[0]!;
  if (op !== 'member' || (text !== 'format' && text !== 'join')) return site;
  const args = site.operands.slice(1);
  const parts = text === 'format' ? formatParts(operands[0]!, args) : joinParts(operands[0]!, args[0]);
  return parts ? joined(site, parts) : site;
}
