/** Handlebars, and Mustache, which it extends. */
import { element, type Expr, name, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { nameSet } from '../../files/paths.ts';
import type { Span } from '../markup/elements.ts';
import { FRAGMENTS, Notation } from './conventions.ts';
import { itemOf } from './infix.ts';
import { fieldsOf, type PrefixDialect, PrefixReader } from './prefix.ts';
import { Template } from './template.ts';
import { closerAfter, type Word } from './words.ts';

const THIS = 'this';
const BUILT_IN = nameSet('if unless each with else lookup log yield true false null undefined');

function evaluate(template: Template, { text, at }: Word, args: readonly Expr[] | undefined): Expr {
  if (BUILT_IN.has(text)) return UNKNOWN;
  if (args) return template.helper(text, args, at);
  const isOuter = /^(?:\.\.\/|@)/.test(text);
  const [head = THIS, ...fields] = text.split(/[./@]/).filter((part) => part !== '' && part !== 'root');
  if (isOuter) return fieldsOf(template, name(head, 0), fields, at);
  const context = template.bound(THIS);
  const start = template.bound(head) ?? (context ? template.field(context, head, at) : name(head, 0));
  return fieldsOf(template, start, fields, at);
}

function readBlock(template: Template, reader: PrefixReader, dialect: PrefixDialect): void {
  const { words } = reader;
  const head = words.next();
  const args = reader.arguments();
  const value = dialect.evaluate(head, args.length > 0 ? args : undefined);
  template.open(head.text);
  const variable = words.take('as') && words.take('|') ? words.next().text : undefined;
  const [first = UNKNOWN] = args;
  if (head.text === 'with') template.bind(variable ?? THIS, first);
  else if (head.text === 'each') template.bind(variable ?? THIS, variable ? itemOf(first, variable) : element(first));
  else if (args.length === 0) template.bind(THIS, element(value));
}

/** Returns what it prints. */
function readMustache(template: Template, code: Span, dialect: PrefixDialect): Expr | undefined {
  const reader = new PrefixReader(template, code, dialect);
  const { words } = reader;
  const { at } = words.peek();
  const isBlock = words.take('#');
  if (words.take('>') || words.take('<')) {
    const partial = words.sees('(') ? undefined : words.next();
    if (partial) template.helper(Notation.Fragment, [template.string(partial.text, partial.at)], at);
    reader.arguments();
  } else if (isBlock && words.take('*') && words.take('inline') && words.peek().text !== '') {
    template.define('inline', words.next().text, 'component', at, FRAGMENTS);
  } else if (isBlock) readBlock(template, reader, dialect);
  else if (words.take('/')) template.close(at, words.next().text);
  else if (words.take('else') || words.take('^')) reader.pipeline();
  else {
    words.take('&');
    return reader.pipeline();
  }
  return undefined;
}

export function extractHandlebars(_path: string, text: string, facts: FactsBuilder): void {
  const template = new Template(text, facts);
  const dialect: PrefixDialect = { evaluate: (word, args) => evaluate(template, word, args) };
  for (let start = text.indexOf('{{'); start >= 0;) {
    const [opener] = /^\{\{~?(?:\{|!--|!)?/.exec(text.slice(start, start + 6))!;
    const isComment = opener.includes('!');
    const closer = opener.endsWith('--') ? '--}}' : opener.endsWith('{{{') ? '}}}' : '}}';
    const close = isComment ? text.indexOf(closer, start) : closerAfter(text, closer, start + opener.length);
    if (close < 0) break;
    const code = { start: start + opener.length, end: close - (text[close - 1] === '~' ? 1 : 0) };
    const end = close + closer.length;
    template.islands.push({ start, end, value: isComment ? undefined : readMustache(template, code, dialect) });
    start = text.indexOf('{{', end);
  }
  template.finish();
}
