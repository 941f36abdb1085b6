/** The languages of `{% tag %}` and `{{ value }}`: Jinja, Twig, Nunjucks, Liquid and their kin. */
import { declared, type Expr, member, name, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { nameSet } from '../../files/paths.ts';
import type { Span } from '../markup/elements.ts';
import { Notation } from './conventions.ts';
import { InfixReader, itemOf } from './infix.ts';
import { Template } from './template.ts';
import { closerAfter } from './words.ts';

const OPENER = /\{[{%#]/g;
const CLOSERS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}' };
/** What stands between one of these and its end is no code. */
const VERBATIM = nameSet('comment raw verbatim');
const INCLUDING = nameSet('include embed use render include_relative');
const TRANSLATING = nameSet('trans translate blocktrans blocktranslate');
const CONTROL = nameSet('if elif elseif elsif unless case when do ifchanged firstof cycle call autoescape');
const WITHOUT_VALUES = nameSet('load else empty plural pluralize break continue');
const MAX_MESSAGE_LENGTH = 1000;

class JinjaReader {
  readonly #template: Template;

  constructor(template: Template) {
    this.#template = template;
  }

  read(): void {
    const { text, islands } = this.#template;
    const unclosed = new Set<string>();
    for (let at = 0; ;) {
      OPENER.lastIndex = at;
      const { 0: opener = '', index: start = 0 } = OPENER.exec(text) ?? {};
      const closer = CLOSERS[opener];
      if (closer === undefined) return;
      let close = -1;
      if (!unclosed.has(opener)) {
        close = opener === '{#' ? text.indexOf(closer, start + 2) : closerAfter(text, closer, start + 2);
      }
      at = close < 0 ? start + 2 : close + 2;
      if (close < 0) {
        unclosed.add(opener);
        continue;
      }
      const code = {
        start: start + (/[-~+]/.test(text[start + 2]!) ? 3 : 2),
        end: close - (/[-~]/.test(text[close - 1]!) ? 1 : 0),
      };
      let value: Expr | undefined;
      if (opener === '{{') value = new InfixReader(this.#template, code).argumentsUntil()[0];
      else if (opener === '{%') {
        const tag = /^\s*(\w+)/.exec(text.slice(code.start, code.end))?.[1] ?? '';
        if (VERBATIM.has(tag)) at = this.#endOf(tag, at)?.end ?? at;
        else value = this.#readTag(code, at);
      }
      islands.push({ start, end: at, value });
    }
  }

  /** The tag that ends `tag`. */
  #endOf(tag: string, from: number, limit = Infinity): Span | undefined {
    const match = new RegExp(String.raw`\{%[-~]?\s*end${tag}\b[^%]*%\}`).exec(
      this.#template.text.slice(from, from + limit),
    );
    return match ? { start: from + match.index, end: from + match.index + match[0].length } : undefined;
  }

  /** Returns what the tag prints. `after` is the offset behind it. */
  #readTag(code: Span, after: number): Expr | undefined {
    const template = this.#template;
    const reader = new InfixReader(template, code);
    const { words } = reader;
    const { text: tag, at, kind } = words.next();
    if (kind !== 'name' || WITHOUT_VALUES.has(tag)) return undefined;
    if (tag.startsWith('end')) template.close(at, tag.slice(3));
    else if (tag === 'block') this.#readBlock(reader, at);
    else if (tag === 'macro') this.#readMacro(reader, at);
    else if (tag === 'for') this.#readLoop(reader);
    else if (tag === 'with' || tag === 'set' || tag === 'assign') {
      if (tag === 'with') template.open(tag);
      this.#readBindings(reader);
    } else if (tag === 'extends' || tag === 'layout') template.helper(Notation.Extends, [reader.expression()], at);
    else if (INCLUDING.has(tag)) {
      template.helper(Notation.Include, [reader.expression()], at);
      reader.argumentsUntil();
    } else if (tag === 'import' || tag === 'from') this.#readImport(reader, at);
    else if (CONTROL.has(tag)) reader.argumentsUntil();
    else return this.#readCustomTag(reader, tag, at, after);
    return undefined;
  }

  #readBlock(reader: InfixReader, at: number): void {
    const { words } = reader;
    const title = words.next();
    if (title.kind === 'end') return;
    let text = title.text;
    while (words.peek().isAttached) text += words.next().text;
    this.#template.define('block', text, 'component', at);
    // Twig's short form has its content in the tag, and no end.
    const isShort = !words.isDone && !words.sees('scoped') && !words.sees('required');
    reader.argumentsUntil();
    if (isShort) this.#template.close(words.peek().at, 'block');
  }

  #readMacro({ words }: InfixReader, at: number): void {
    const template = this.#template;
    const { kind, text } = words.next();
    if (kind !== 'name') return;
    template.bindGlobally(text, declared(template.define('macro', text, 'macro', at)));
  }

  #readLoop(reader: InfixReader): void {
    const { words } = reader;
    const variables: string[] = [];
    while (!words.isDone && !words.take('in')) {
      const { kind, text } = words.next();
      if (kind === 'name') variables.push(text);
    }
    const items = reader.argumentsUntil()[0] ?? UNKNOWN;
    this.#template.open('for');
    for (const variable of variables) {
      this.#template.bind(variable, variables.length === 1 ? itemOf(items, variable) : name(variable, 0));
    }
  }

  #readBindings(reader: InfixReader): void {
    const { words } = reader;
    const values = reader.argumentsUntil('as');
    for (const { op, text, operands } of values) if (op === 'named') this.#template.bind(text, operands[0]!);
    if (words.take('as')) this.#template.bind(words.next().text, values[0] ?? UNKNOWN);
  }

  /** An imported macro is a member of the notation that imports its file. */
  #readImport(reader: InfixReader, at: number): void {
    const { words } = reader;
    const template = this.#template;
    const file = template.helper(Notation.Import, [reader.expression()], at);
    if (words.take('as')) template.bind(words.next().text, file);
    if (!words.take('import')) return;
    do {
      const { text } = words.next();
      template.bind(words.take('as') ? words.next().text : text, member(file, text));
    } while (words.take(','));
  }

  #readCustomTag(reader: InfixReader, tag: string, at: number, after: number): Expr | undefined {
    const template = this.#template;
    const { words } = reader;
    const args = reader.argumentsUntil('as');
    let value: Expr;
    if (TRANSLATING.has(tag)) {
      const isInline = !tag.startsWith('block') && args[0] !== undefined && args[0].form?.op === 'literal';
      value = template.helper(Notation.Message, [isInline ? args[0]! : this.#enclosedMessage(tag, after)], at);
    } else value = template.helper(tag, args, at);
    if (!words.take('as')) return value;
    template.bind(words.next().text, value);
    return undefined;
  }

  /** The text up to the tag's end or its plural, with variables spelled as a catalogue has them. */
  #enclosedMessage(tag: string, from: number): Expr {
    const template = this.#template;
    const end = this.#endOf(tag, from, MAX_MESSAGE_LENGTH);
    if (!end) return UNKNOWN;
    const [singular = ''] = template.text.slice(from, end.start).split('{%');
    const key = singular.replace(/\{\{\s*(\w+)\s*\}\}/g, '%($1)s').replace(/\s*\n\s*/g, ' ');
    return template.string(key.trim(), from);
  }
}

export function extractJinja(_path: string, text: string, facts: FactsBuilder): void {
  const template = new Template(text, facts);
  new JinjaReader(template).read();
  template.finish();
}
