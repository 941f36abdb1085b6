/** Thymeleaf, whose code stands in attributes such as `th:text`, and between tags in `[[…]]`. */
import { type Expr, UNKNOWN, union } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { joined } from '../../facts/forms.ts';
import { type Attribute, type Element, readElements, type Span } from '../markup/elements.ts';
import { Notation } from './conventions.ts';
import { InfixReader, itemOf } from './infix.ts';
import { Template, TEXT } from './template.ts';

const PREFIX = /^(?:th:|data-th-|(?=layout:))(.+)/;
/** These are processed before an element's other attributes, in this order. */
const FIRST = ['fragment', 'layout:fragment', 'each', 'object', 'with'];
const INCLUDING = /^(?:replace|insert|include|substituteby|layout:(?:replace|insert))$/;
const INLINE = /\[[[(]([$*#@]\{.{0,500}?\})[\])]\]/g;
const SELECTION = '*';
const MAX_DEPTH = 20;

class ThymeleafReader {
  readonly #template: Template;
  readonly #text: string;
  /** What each attribute comes to, under its name without the prefix. */
  readonly values = new Map<Attribute, [name: string, value: Expr]>();
  #depth = 0;

  constructor(template: Template) {
    this.#template = template;
    this.#text = template.text;
  }

  #slice({ start, end }: Span): string {
    return this.#text.slice(start, end);
  }

  /** The offset of the first of these marks that is outside strings and brackets, or else the span's end. */
  #find(marks: string, { start, end }: Span): number {
    let depth = 0;
    let isQuoted = false;
    for (let at = start; at < end; at++) {
      const mark = this.#text[at]!;
      if (mark === "'") isQuoted = !isQuoted;
      else if (isQuoted) continue;
      else if (depth === 0 && marks.includes(mark)) return at;
      else if (mark === '{' || mark === '(') depth++;
      else if (mark === '}' || mark === ')') depth--;
    }
    return end;
  }

  #split(mark: string, { start, end }: Span): Span[] {
    const parts: Span[] = [];
    for (let at = start; at <= end; at = parts.at(-1)!.end + 1)
      parts.push({ start: at, end: this.#find(mark, { start: at, end }) });
    return parts;
  }

  /** `${…}` and its kin, from its sign to its last brace. */
  #readBraces(sign: string, inside: Span): Expr {
    const template = this.#template;
    if (sign === '~') return this.readFragment(inside, Notation.Include);
    if (sign === '$' || sign === '*') {
      if (this.#slice(inside).includes('__$')) return joined(TEXT, [this.#readText(inside)]);
      const selection = sign === '*' ? template.bound(SELECTION) : undefined;
      return new InfixReader(template, inside, selection).argumentsUntil()[0] ?? UNKNOWN;
    }
    const head = { start: inside.start, end: this.#find('(', inside) };
    const value = this.#slice(head).includes("'") ? this.readExpression(head) : this.#readText(head);
    this.readExpression({ start: head.end + 1, end: inside.end });
    return sign === '#' ? template.helper(Notation.Message, [value], inside.start) : value;
  }

  /** Reads the braces that start at `at`, if any do. */
  #bracesAt(at: number, end: number): { value: Expr; end: number } | undefined {
    const sign = this.#text[at]!;
    if (!'$*#@~'.includes(sign) || this.#text[at + 1] !== '{' || this.#depth >= MAX_DEPTH) return undefined;
    const close = this.#find('}', { start: at + 2, end });
    this.#depth++;
    const value = this.#readBraces(sign, { start: at + 2, end: close });
    this.#depth--;
    return { value, end: close + 1 };
  }

  /** Plain text with expressions and `{placeholders}` in it. */
  #readText({ start, end }: Span): Expr {
    const parts: Expr[] = [];
    let from = start;
    const addText = (to: number): void => {
      const pieces = this.#text
        .slice(from, to)
        .replace(/^__|__$|\|/g, '')
        .trim()
        .split(/\{\w*\}/);
      pieces.forEach((piece, position) => {
        if (position > 0) parts.push(UNKNOWN);
        if (piece !== '') parts.push(this.#template.string(piece, from));
      });
    };
    for (let at = start; at < end; at++) {
      const braces = this.#bracesAt(at, end);
      if (!braces) continue;
      addText(at);
      parts.push(braces.value);
      from = braces.end;
      at = from - 1;
    }
    addText(end);
    return parts.length === 1 ? parts[0]! : joined(TEXT, parts);
  }

  /** Texts and braces, joined by `+`, or chosen between by `?` and `:`. */
  readExpression({ start, end }: Span): Expr {
    const options: Expr[][] = [[]];
    for (let at = start; at < end; at++) {
      const mark = this.#text[at]!;
      const braces = this.#bracesAt(at, end);
      if (braces) {
        options.at(-1)!.push(braces.value);
        at = braces.end - 1;
      } else if (mark === "'" || mark === '|') {
        const close = Math.min(end, this.#text.indexOf(mark, at + 1) >>> 0);
        options.at(-1)!.push(this.#readText({ start: at + 1, end: close }));
        at = close;
      } else if (mark === '?' && this.#text[at + 1] !== ':') options.splice(-1, 1, []);
      else if (mark === ':') options.push([]);
    }
    return union(options.map((parts) => (parts.length > 1 ? joined(TEXT, parts) : (parts[0] ?? UNKNOWN))));
  }

  /** `template :: fragment (arguments)`, of which any part may be missing. */
  readFragment(span: Span, notation: string): Expr {
    const template = this.#template;
    const [head, file = ''] = /^\s*([\w/.-]*)\s*(?:::\s*[\w-]+)?/.exec(this.#slice(span))!;
    this.readExpression({ start: span.start + head.length, end: span.end });
    if (file !== '' && file !== 'this') template.helper(notation, [template.string(file, span.start)], span.start);
    return UNKNOWN;
  }

  #readAttribute(key: string, attribute: Attribute): void {
    const template = this.#template;
    const { value: span, start } = attribute;
    const word = /^\s*([\w-]+)/.exec(this.#slice(span))?.[1];
    if (key.endsWith('fragment')) {
      if (word !== undefined) template.define('fragment', word, 'component', start);
    } else if (key === 'each') {
      const items = this.readExpression({ start: this.#find(':', span) + 1, end: span.end });
      if (word !== undefined) template.bind(word, itemOf(items, word));
    } else if (key === 'with' || key === 'attr') {
      for (const part of this.#split(',', span)) {
        const equals = this.#find('=', part);
        const variable = this.#text.slice(part.start, equals).trim();
        const value = this.readExpression({ start: equals + 1, end: part.end });
        if (key === 'with') template.bind(variable, value);
        else if (!this.values.has(attribute)) this.values.set(attribute, [variable, value]);
      }
    } else if (key.startsWith('layout:decorat')) {
      const skipped = /^\s*(?:~\{)?/.exec(this.#slice(span))![0].length;
      this.readFragment({ start: span.start + skipped, end: span.end }, Notation.Extends);
    } else if (INCLUDING.test(key) && word !== undefined) this.readFragment(span, Notation.Include);
    else {
      const value = word !== undefined && key === 'method' ? template.string(word, start) : this.readExpression(span);
      if (key === 'object') template.bind(SELECTION, value);
      this.values.set(attribute, [key, value]);
    }
  }

  /** Returns whether it has opened a section. */
  readElement({ attributes }: Element): boolean {
    const rank = (key: string): number => FIRST.indexOf(key) >>> 0;
    const own = attributes.flatMap((attribute) => {
      const key = PREFIX.exec(attribute.name.toLowerCase())?.[1];
      return key === undefined ? [] : [{ key, attribute }];
    });
    if (own.length === 0) return false;
    this.#template.open('element');
    for (const { key, attribute } of own.toSorted((a, b) => rank(a.key) - rank(b.key)))
      this.#readAttribute(key, attribute);
    return true;
  }
}

function isElement(span: Span): span is Element {
  return 'attributes' in span;
}

export function extractThymeleaf(_path: string, text: string, facts: FactsBuilder): void {
  const template = new Template(text, facts);
  const reader = new ThymeleafReader(template);
  const elements = readElements(text);
  const inlined = [...text.matchAll(INLINE)].map(({ index, 1: code }) => ({
    start: index + 2,
    end: index + 2 + code!.length,
  }));
  const openEnds: number[] = [];
  const closeBefore = (offset: number): void => {
    while (openEnds.length > 0 && openEnds.at(-1)! <= offset) template.close(openEnds.pop()!, 'element');
  };
  for (const item of [...elements, ...inlined].toSorted((a, b) => a.start - b.start)) {
    closeBefore(item.start);
    if (!isElement(item)) reader.readExpression(item);
    else if (reader.readElement(item)) openEnds.push(item.contentEnd);
  }
  closeBefore(Infinity);
  template.finish({ elements, readAttribute: (attribute) => reader.values.get(attribute) });
}
