import { builtin, call, declared, type Expr, member, name, Space } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import { type LineFinder, lineFinder } from '../frame/line-finder.ts';
import { type Island, type MarkupOptions, noteAddresses } from '../markup/addresses.ts';

export const TEXT: Expr = builtin('string');

/** A part of the template that has variables of its own, and may be a symbol. */
interface Section {
  /** The word that opened it. */
  keyword: string;
  owner: number;
  variables: Map<string, Expr>;
}

const MAX_DEPTH = 100;

/** What the readers of all template languages write to. */
export class Template {
  readonly text: string;
  readonly islands: Island[] = [];
  readonly #facts: FactsBuilder;
  readonly #lineAt: LineFinder;
  readonly #sections: Section[] = [{ keyword: '', owner: 0, variables: new Map() }];
  /** The offsets at which the owner changes, in order. */
  readonly #owners: { start: number; owner: number }[] = [];

  constructor(text: string, facts: FactsBuilder) {
    this.text = text;
    this.#facts = facts;
    this.#lineAt = lineFinder(text);
  }

  get #section(): Section {
    return this.#sections.at(-1)!;
  }

  get depth(): number {
    return this.#sections.length;
  }

  /** The word that opened the innermost section. */
  get keyword(): string {
    return this.#section.keyword;
  }

  open(keyword: string, owner: number = this.#section.owner): void {
    if (this.#sections.length < MAX_DEPTH) this.#sections.push({ keyword, owner, variables: new Map() });
  }

  /** Opens a section that is a symbol. A `component` is rendered with its file, and a `macro` only when it is called. */
  define(keyword: string, title: string, kind: 'component' | 'macro', at: number, namespace?: string): number {
    const line = this.#lineAt(at);
    const parent = this.#section.owner;
    const { endLine } = this.#facts.at(parent);
    const owner = this.#facts.declare({ name: title, kind, parent, startLine: line, endLine, namespace });
    // Go's `define` prints nothing where it stands.
    if (kind === 'component' && keyword !== 'define') this.#facts.dispatch(parent, line, declared(owner), 'renders');
    this.open(keyword, owner);
    this.#owners.push({ start: at, owner });
    return owner;
  }

  /** Ends the innermost section that this word opened, or the innermost of all, and those within it. */
  close(at: number, keyword: string = this.#section.keyword): void {
    const depth = this.#sections.findLastIndex((section) => section.keyword === keyword);
    if (depth < 1) return;
    const closed = this.#sections.splice(depth);
    const { owner } = this.#section;
    for (const section of closed) if (section.owner !== owner) this.#facts.at(section.owner).endLine = this.#lineAt(at);
    if (closed.at(-1)!.owner !== owner) this.#owners.push({ start: at, owner });
  }

  bind(variable: string, value: Expr): void {
    this.#section.variables.set(variable, value);
  }

  bindGlobally(variable: string, value: Expr): void {
    this.#sections[0]!.variables.set(variable, value);
  }

  /** Forgets the innermost section's variables, as the `else` of a loop does. */
  unbind(): void {
    if (this.#sections.length > 1) this.#section.variables.clear();
  }

  bound(variable: string): Expr | undefined {
    return this.#sections.findLast(({ variables }) => variables.has(variable))?.variables.get(variable);
  }

  variable(variable: string): Expr {
    return this.bound(variable) ?? name(variable, 0);
  }

  string(text: string, at: number): Expr {
    return literal(TEXT, text, this.#lineAt(at));
  }

  field(object: Expr, field: string, at: number): Expr {
    const value = member(object, field);
    this.#facts.use(this.#section.owner, this.#lineAt(at), value);
    return value;
  }

  invoke(callee: Expr, args: readonly Expr[], at: number): Expr {
    const site = call(callee, args);
    const [from, line] = [this.#section.owner, this.#lineAt(at)];
    if (callee.op === 'declared') this.#facts.dispatch(from, line, callee, 'renders');
    else this.#facts.notation(from, line, site);
    return site;
  }

  /** A function, filter or tag that the program gives to its templates, or a `Notation`. */
  helper(helper: string, args: readonly Expr[], at: number): Expr {
    return this.invoke(name(helper, 0, Space.Call), args, at);
  }

  /** Ends the file, by noting its forms and links. */
  finish(options: MarkupOptions = {}): void {
    const ownerAt = (offset: number): number => this.#owners.findLast(({ start }) => start <= offset)?.owner ?? 0;
    noteAddresses(this.#facts, this.text, this.islands, { ...options, ownerAt });
  }
}
