import { element, type Expr, name, UNKNOWN, union } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { joined } from '../../facts/forms.ts';
import { nameSet } from '../../files/paths.ts';
import { printed } from '../frame/texts.ts';
import type { Span } from '../markup/elements.ts';
import { FRAGMENTS, Notation, ROOT } from './conventions.ts';
import { itemOf } from './infix.ts';
import { fieldsOf, type PrefixDialect, PrefixReader } from './prefix.ts';
import { Template, TEXT } from './template.ts';
import { closerAfter, type Word } from './words.ts';

const DOT = '.';
const BUILT_IN = nameSet('and not len eq ne lt le gt ge call html js println true false nil break continue');

function evaluate(template: Template, { text, at }: Word, args: readonly Expr[] | undefined): Expr {
  const [head = '', ...fields] = text.split('.');
  if (head === '' || head.startsWith('$')) {
    const value = fieldsOf(template, template.bound(head || DOT) ?? name(ROOT, 0), fields, at);
    return args ? template.invoke(value, args, at) : value;
  }
  const [first = UNKNOWN, ...rest] = args ?? [];
  if (BUILT_IN.has(head)) return UNKNOWN;
  if (head === 'or') return union([first, ...rest]);
  if (head === 'index') return element(first);
  if (head === 'urlquery' || head === 'slice') return first;
  if (head === 'print') return joined(TEXT, [first, ...rest]);
  if (head === 'printf') return printed(TEXT, first, rest) ?? UNKNOWN;
  if (fields.length === 0) return template.helper(head, args ?? [], at);
  const value = fieldsOf(template, name(head, 0), fields, at);
  return args ? template.invoke(value, args, at) : value;
}

/** The variables before a `:=`, which are passed. */
function takeVariables({ words }: PrefixReader): string[] {
  const count = words.sees(',', 1) ? 2 : 1;
  const isAssigned = words.sees(':=', 2 * count - 1) || words.sees('=', 2 * count - 1);
  if (!isAssigned) return [];
  return Array.from({ length: count }, () => {
    const { text } = words.next();
    words.next();
    return text;
  });
}

/** `if`, `with` or `range`, in a section that is open. */
function readCondition(template: Template, reader: PrefixReader, keyword: string): void {
  const variable = takeVariables(reader).at(-1);
  let value = reader.pipeline();
  if (keyword === 'range') value = variable === undefined ? element(value) : itemOf(value, variable.slice(1));
  if (variable !== undefined) template.bind(variable, value);
  if (keyword !== 'if') template.bind(DOT, value);
}

/** Returns what the action prints. */
function readAction(template: Template, code: Span, dialect: PrefixDialect): Expr | undefined {
  const reader = new PrefixReader(template, code, dialect);
  const { words } = reader;
  const { text: keyword, at } = words.peek();
  if (words.take('end')) template.close(at);
  else if (words.take('else')) {
    template.unbind();
    if (!words.isDone) readCondition(template, reader, words.next().text);
  } else if (words.take('if') || words.take('with') || words.take('range')) {
    template.open(keyword);
    readCondition(template, reader, keyword);
  } else if (words.take('template') || words.take('block') || words.take('define')) {
    const title = words.next();
    reader.pipeline();
    if (title.kind !== 'string' || title.text === '') return undefined;
    if (keyword === 'template') template.helper(Notation.Fragment, [template.string(title.text, title.at)], at);
    else {
      template.define(keyword, title.text, 'component', at, FRAGMENTS);
      template.bind(DOT, name(ROOT, 0));
    }
  } else {
    const [variable] = takeVariables(reader);
    const value = reader.pipeline();
    if (variable === undefined) return value;
    template.bind(variable, value);
  }
  return undefined;
}

export function extractGoTemplate(_path: string, text: string, facts: FactsBuilder): void {
  const template = new Template(text, facts);
  const dialect: PrefixDialect = { evaluate: (word, args) => evaluate(template, word, args) };
  for (let start = text.indexOf('{{'); start >= 0;) {
    const isComment = /^-? ?\/\*/.test(text.slice(start + 2, start + 6));
    const commentEnd = isComment ? text.indexOf('*/', start) : start;
    const close = commentEnd < 0 ? -1 : closerAfter(text, '}}', commentEnd);
    if (close < 0) break;
    const code = { start: start + (text[start + 2] === '-' ? 3 : 2), end: close - (text[close - 1] === '-' ? 1 : 0) };
    template.islands.push({
      start,
      end: close + 2,
      value: isComment ? undefined : readAction(template, code, dialect),
    });
    start = text.indexOf('{{', close + 2);
  }
  template.finish();
}
