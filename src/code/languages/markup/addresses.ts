/** Shows the models of frameworks each element that holds an address, as a call such as `<form>(action, method)`. */
import { builtin, call, type Expr, name, named, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { joined, literal } from '../../facts/forms.ts';
import { type LineFinder, lineFinder } from '../frame/line-finder.ts';
import {
  type Attribute,
  attributeText,
  blanked,
  type Element,
  readElements,
  type Span,
  withoutEntities,
} from './elements.ts';
import { type ScriptRequest, scriptRequestsIn } from './script-requests.ts';

/** A stretch of a template's own code, with its delimiters. */
export interface Island extends Span {
  /** What it prints. A statement or a comment has none. */
  value?: Expr | undefined;
  /** Set if it prints the hidden field that gives the form around it another method. */
  method?: Expr | undefined;
}

export interface MarkupOptions {
  /** The declaration in which an offset lies. The default is the file. */
  ownerAt?(offset: number): number;
  /** Has the first word on an attribute that is written in the template's own language. */
  readAttribute?(attribute: Attribute, element: Element): [name: string, value: Expr] | undefined;
  /** The elements, if they have been read already. */
  elements?: readonly Element[];
}

const TEXT = builtin('string');
const ADDRESS = /^(?:href|action|formaction|to|src|(?:data-)?hx-(?:get|post|put|patch|delete)|asp-.+|wire:.+)$/;
const METHOD = /^(?:method|formmethod|data-(?:turbo-)?method)$/;
const NO_ADDRESS = /^(?:$|#|javascript:|mailto:|tel:|data:)/;

/** The position of the first island that starts at or after an offset. */
function firstFrom(islands: readonly Island[], offset: number): number {
  let [low, high] = [0, islands.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (islands[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function islandsIn(islands: readonly Island[], { start, end }: Span): Island[] {
  return islands.slice(firstFrom(islands, start), firstFrom(islands, end));
}

class AddressReader {
  readonly #text: string;
  readonly #islands: readonly Island[];
  readonly #options: MarkupOptions;
  readonly lineAt: LineFinder;

  constructor(text: string, islands: readonly Island[], options: MarkupOptions) {
    this.#text = text;
    this.#islands = islands;
    this.#options = options;
    this.lineAt = lineFinder(text);
  }

  valueOf(span: Span): Expr {
    const parts: Expr[] = [];
    let at = span.start;
    const addText = (end: number): void => {
      const text = withoutEntities(this.#text.slice(at, end)).trim();
      if (text !== '') parts.push(literal(TEXT, text, this.lineAt(at)));
    };
    for (const island of islandsIn(this.#islands, span)) {
      addText(island.start);
      parts.push(island.value ?? UNKNOWN);
      at = island.end;
    }
    addText(span.end);
    return parts.length > 1 ? joined(TEXT, parts) : (parts[0] ?? literal(TEXT, '', this.lineAt(at)));
  }

  /** Any `data-*` attribute may hold an address, so it counts if it starts like one or is computed by a call. */
  #isAddress(key: string, value: Expr): boolean {
    const first = value.form?.op === 'joined' ? (value.form.operands[0] ?? UNKNOWN) : (value.form ?? value);
    if (ADDRESS.test(key)) return first.op !== 'literal' || !NO_ADDRESS.test(first.text);
    if (!key.startsWith('data-')) return false;
    if (first.op === 'literal') return first.text.startsWith('/');
    return first.op === 'call' || /url|href|action|path|endpoint|src/.test(key);
  }

  /** The attributes that hold an address or a method, and whether any is an address. */
  argumentsOf(element: Element): { args: Map<string, Expr>; hasAddress: boolean } {
    const args = new Map<string, Expr>();
    let hasAddress = false;
    for (const attribute of element.attributes) {
      const own = this.#options.readAttribute?.(attribute, element);
      const key = own?.[0] ?? attribute.name.toLowerCase();
      if (!ADDRESS.test(key) && !METHOD.test(key) && !key.startsWith('data-')) continue;
      // The template's own attribute replaces a plain one, which is there for a preview.
      if (!own && args.has(key)) continue;
      const value = own?.[1] ?? this.valueOf(attribute.value);
      const isAddress = !METHOD.test(key) && this.#isAddress(key, value);
      if (isAddress || METHOD.test(key)) args.set(key, value);
      hasAddress ||= isAddress;
    }
    return { args, hasAddress };
  }

  /** It is shown as `<script>(requests, method)`. */
  siteOf({ address, isOpenEnded, method }: ScriptRequest): Expr {
    const parts: Expr[] = [];
    let { start } = address;
    for (const { 0: placeholder, index } of this.#text.slice(start, address.end).matchAll(/\$\{[^{}]*\}/g)) {
      parts.push(this.valueOf({ start, end: address.start + index }), UNKNOWN);
      start = address.start + index + placeholder.length;
    }
    parts.push(this.valueOf({ start, end: address.end }), ...(isOpenEnded ? [UNKNOWN] : []));
    const verb = literal(TEXT, method, this.lineAt(address.start));
    return call(name('<script>', 0), [named('requests', joined(TEXT, parts)), named('method', verb)]);
  }

  /** The methods that forms get from a hidden field named `_method`. */
  overriddenMethods(elements: readonly Element[]): Map<Element, Expr> {
    const methods = new Map<Element, Expr>();
    const overriding = this.#islands.filter(({ method }) => method);
    for (const element of elements) {
      if (isForm(element)) {
        const island = overriding[firstFrom(overriding, element.end)];
        if (island && island.start < element.contentEnd) methods.set(element, island.method!);
      } else if (attributeText(this.#text, element, 'name') === '_method') {
        const form = formAround(element);
        const value = element.attributes.find((attribute) => attribute.name === 'value')?.value;
        if (form && value) methods.set(form, this.valueOf(value));
      }
    }
    return methods;
  }
}

function isForm(element: Element): boolean {
  return element.name.toLowerCase() === 'form';
}

function formAround(element: Element): Element | undefined {
  let outer = element.parent;
  while (outer && !isForm(outer)) outer = outer.parent;
  return outer;
}

/**
 * `islands` are in order, and their code has been walked already. A form is shown even without an action, since it then
 * goes to its own page. A button with a `formaction` is given its form's `method`.
 */
export function noteAddresses(
  facts: FactsBuilder,
  text: string,
  islands: readonly Island[],
  options: MarkupOptions = {},
): void {
  const elements = options.elements ?? readElements(text, islands);
  const reader = new AddressReader(text, islands, options);
  const methods = reader.overriddenMethods(elements);
  for (const element of elements) {
    const { args, hasAddress } = reader.argumentsOf(element);
    if (!hasAddress && !isForm(element)) continue;
    const form = args.has('formaction') ? formAround(element) : element;
    const method = args.get('formmethod') ?? (form && methods.get(form)) ?? args.get('method');
    if (method) args.set('method', method);
    if (method && isForm(element)) methods.set(element, method);
    const site = call(
      name(`<${element.name.toLowerCase()}>`, 0),
      [...args].map(([key, value]) => named(key, value)),
    );
    const from = options.ownerAt?.(element.start) ?? 0;
    facts.notation(from, reader.lineAt(element.start), site, reader.lineAt(element.end - 1));
  }
  const scripts = elements.filter((element) => element.name.toLowerCase() === 'script');
  const markup = scripts.length > 0 ? blanked(text, islands) : '';
  for (const script of scripts) {
    for (const request of scriptRequestsIn(markup, { start: script.end, end: script.contentEnd })) {
      const { start } = request.address;
      facts.notation(options.ownerAt?.(start) ?? 0, reader.lineAt(start), reader.siteOf(request));
    }
  }
}
