import type { DeclarationKind, SymbolKind } from '../facts/declaration.ts';
import type { DerivedEntity } from '../linker/derived.ts';
import { ENTRY_POINTS, type LinkKind } from '../linker/links.ts';
import type { Entity } from '../linker/unit.ts';
import {
  columnChannel,
  literalChannel,
  messageChannel,
  pageChannel,
  settingChannel,
  tableChannel,
  templateChannel,
} from './channels.ts';
import type { Handlers } from './handlers.ts';
import { Definition } from './reading/definition.ts';
import { placeIn } from './reading/place.ts';
import { Site } from './reading/site.ts';
import { Term } from './reading/term.ts';
import { isExact } from './reading/texts.ts';
import { RouteHalves, type Texts, textsIn } from './route-halves.ts';
import { isSample, isTemplate, templateNamesOf } from './template-names.ts';

/** A call, or a declaration of the file that is being linked. */
export type Position = Site | Definition;

export interface Column {
  name: string;
  /** What the code calls it. The default is the name of `field`, or else its own. */
  property?: string;
  field?: Definition;
  /** The default is its field, or else the table's place. */
  at?: Position;
}

export interface Table {
  name: string;
  /** The class or variable through which the code uses it. */
  model?: Definition;
  /** Other names by which the code uses it, with its columns by their properties. Give them a prefix and no dot. */
  aliases?: readonly string[];
  columns?: readonly Column[];
  /** Where several declare one table, uses lead to those of the highest rank. The default is 1. */
  rank?: number;
}

interface Declaring {
  within?: DerivedEntity;
  rank?: number;
  /** How many lines it has, if not those of the rule's place. */
  lines?: number;
  /** The one channel on which it is found, in place of its name. */
  channel?: string;
}

const CHANNELS_OF_KEYS: Partial<Record<DeclarationKind, (name: string) => string>> = {
  table: tableChannel,
  setting: settingChannel,
  message: messageChannel,
};

const CONSTANT_NAME = /^[A-Z\d_]+$/;

const exactsIn = (texts: Texts): string[] => textsIn(texts).filter((text) => text !== '' && isExact(text));

/** What a rule can say. Each half counts for the symbol and the line at which the rule is applied. */
export class Halves extends RouteHalves {
  /** The same, as if applied at another call or declaration of this file. Elsewhere, the position stays. */
  at(position: Position | undefined): Halves {
    const { file } = this.spot;
    if (position instanceof Site) {
      if (position.body !== this.spot.body) return new Halves({ ...this.spot, site: position });
      const { line, endLine } = position.reference;
      return new Halves({ ...this.spot, site: position, author: file.authorOf(position.reference), line, endLine });
    }
    if (position?.entity.unit !== file.unit) return this;
    const { line, endLine } = file.declarationLines[position.entity.index]!;
    return new Halves({ ...this.spot, author: file.authorOf({ from: position.entity.index }), line, endLine });
  }

  /** The calls or the annotations of a declaration of this file, with their lines. One from elsewhere has none. */
  sitesOf({ entity, place }: Definition, kind: 'call' | 'annotation' = 'call'): Site[] {
    const { body } = this.spot;
    if (entity.unit !== body.unit) return [];
    return body
      .callsOf(entity.index, kind)
      .map((index) => new Site(index, placeIn(place.linker, place.rulebook, body.unit, body)));
  }

  /** A variable's value. For one of this file, its lambdas can be handlers and its calls have their lines. */
  heldBy({ entity, place, value }: Definition): Term {
    const { body } = this.spot;
    const own = entity.unit === body.unit ? body.references : [];
    const written = own.find(({ kind, from }) => kind === 'result' && from === entity.index);
    return written ? new Term(written.expr, placeIn(place.linker, place.rulebook, body.unit, body)) : value;
  }

  onLine(line: number): Halves {
    return new Halves({ ...this.spot, line, endLine: line });
  }

  /** The same for another symbol of this file, such as one that `declare` gave. */
  from(author: Entity | undefined): Halves {
    return author ? new Halves({ ...this.spot, author }) : this;
  }

  /** An edge to symbols that the rule can name. */
  link(kind: LinkKind, targets: Handlers, reason?: string, { isInferred = false } = {}): void {
    const { file, author, line } = this.spot;
    for (const target of this.symbolsOf(targets, reason ?? 'lambda')) {
      if (target !== author && this.spot.admits(`${kind} ${target.key}`))
        file.link(kind, author, target, line, reason, isInferred);
    }
  }

  dispatch(targets: Handlers, reason: string): void {
    this.link('dispatches', targets, reason);
  }

  /** The same for a function that another one made. What it does with its maker's arguments counts here too. */
  dispatchClosure(closure: Term, reason: string): void {
    this.dispatch(closure, reason);
    for (const { place, named } of closure.trail) {
      const inner = named.find(({ entity }) => entity.isFunction && entity.parent === place.frame?.owner);
      if (inner) this.spot.wrappers.applyInside(inner.entity, place, this.spot);
    }
  }

  /** Reaches whatever receives on the channel, in any file and language. Give channels a prefix, such as `job:`. */
  send(
    channels: Texts,
    reason: string | undefined,
    { kind, isInferred }: { kind?: LinkKind; isInferred?: boolean } = {},
  ): void {
    const { file, author: symbol, line } = this.spot;
    for (const channel of exactsIn(channels)) {
      if (this.spot.admits(`${kind} ${channel}`))
        file.ends.push({ role: 'sends', channel, symbol, line, kind, reason, isInferred });
    }
  }

  /** Only the receivers of a channel's highest rank are reached. A lambda gets a symbol that is called `name`. */
  receive(channels: Texts, handlers: Handlers, { rank = 1, name = '' } = {}): void {
    const wanted = exactsIn(channels).filter((channel) => this.spot.admits(`receives ${channel}`));
    if (wanted.length === 0) return;
    this.registers();
    for (const symbol of this.symbolsOf(handlers, name || `${wanted[0]!.replace(/^\w+:/, '')} handler`)) {
      for (const channel of wanted) this.#receive(channel, symbol, rank);
    }
  }

  /**
   * The call's texts mean something that makes no half by itself, so they are not to be guessed at.
   * Those that are given count for a wrapper's caller too.
   */
  understood(texts?: Texts): void {
    this.spot.admits(`understood ${textsIn(texts).join(' ')}`);
  }

  /** A framework runs or reads these by convention, so they are not unused. */
  entry(handlers: Handlers): void {
    if (!this.spot.admits('entry')) return;
    for (const symbol of this.symbolsOf(handlers, 'handler')) this.#receive(ENTRY_POINTS, symbol, 1);
  }

  /** A new symbol on these lines. A `table`, `column`, `setting` or `message` is then found by its name. */
  declare(
    kind: SymbolKind,
    name: string,
    { within, rank = 1, lines, channel }: Declaring = {},
  ): DerivedEntity | undefined {
    const { file, line, endLine } = this.spot;
    if (!isExact(name) || !this.spot.admits(`${kind} ${within?.name} ${name}`)) return undefined;
    const symbol = file.derived.add(
      { name, kind, startLine: line, endLine: lines ? line + lines - 1 : endLine },
      within,
    );
    if (channel === undefined) this.define(symbol, rank);
    else this.#receive(channel, symbol, rank);
    return symbol;
  }

  /** Makes a `table`, `column`, `setting` or `message` the target of what uses its name. */
  define(symbol: Entity, rank: number): void {
    const { kind, name } = symbol;
    if (kind === 'column') return this.#receive(columnChannel(symbol.parent!.name, name), symbol, rank);
    const channel = CHANNELS_OF_KEYS[kind]?.(name);
    if (channel === undefined) return;
    this.#receive(channel, symbol, rank);
    // An enum's value or a role often has a message of its name, but most code that spells it shows no text.
    if (kind === 'message' && CONSTANT_NAME.test(name)) return;
    this.#receive(literalChannel(name), symbol, rank, kind === 'setting' ? 'reads' : 'references');
  }

  /** Declares a table and its columns. Each refers to the class or the field that stands for it. */
  table({ name, model, aliases = [], columns = [], rank = 1 }: Table): void {
    const table = this.declare('table', name, { rank });
    if (!table) return;
    const uses = model ? [model, ...aliases] : aliases;
    for (const use of uses) this.#receive(tableChannel(use), table, rank);
    this.from(table).link('references', model);
    for (const { name: columnName, field, property = field?.name ?? columnName, at } of columns) {
      const here = this.at(at ?? field);
      const column = here.declare('column', columnName, { within: table, rank, lines: here === this ? 1 : undefined });
      if (!column) continue;
      for (const use of uses) this.#receive(columnChannel(use, property), column, rank);
      here.from(column).link('references', field);
    }
  }

  /** Reads or writes a table, and these of its columns. For a model, they are named as the code names them. */
  access(kind: 'reads' | 'writes', table: Texts | Definition, columns: Iterable<string> = []): void {
    const names = [...columns];
    for (const one of table instanceof Definition ? [table] : exactsIn(table)) {
      this.send(tableChannel(one), undefined, { kind });
      for (const name of names) this.accessColumn(kind, one, name);
    }
  }

  accessColumn(kind: 'reads' | 'writes', table: string | Definition, column: string): void {
    this.send(columnChannel(table, column), undefined, { kind });
  }

  setting(names: Texts): void {
    this.send(exactsIn(names).map(settingChannel), undefined, { kind: 'reads' });
  }

  message(keys: Texts): void {
    this.send(exactsIn(keys).map(messageChannel), undefined, { kind: 'references' });
  }

  /** Renders the template at this path below a folder of templates, with or without its extensions. */
  render(names: Texts, { isInferred = false } = {}): void {
    this.send(exactsIn(names).map(templateChannel), 'renders', { isInferred });
    this.showOnPage(exactsIn(names));
  }

  /** These templates are part of the author's page, to which their forms go if they have no action. */
  showOnPage(templates: readonly string[]): void {
    const { file, wiring, author, line } = this.spot;
    const pages = isTemplate(file.unit.path) ? templateNamesOf(file.unit.path) : [wiring.idOf(author)];
    for (const into of templates.map(pageChannel)) {
      for (const page of pages) file.ends.push({ role: 'forwards', channel: pageChannel(page), into, line });
    }
  }

  /** Posts to the address of the page that this template is rendered on. */
  postToPage(): void {
    const { path } = this.spot.file.unit;
    if (isTemplate(path)) this.send(templateNamesOf(path).map(pageChannel), 'request');
  }

  /** The author is the template with these names. A literal finds it by those that `isDistinctive`. */
  template(names: readonly string[], { rank = 1, isDistinctive = false } = {}): void {
    const { file, author: symbol, line } = this.spot;
    const use = isSample(file.unit.path)
      ? { kind: 'references' as const }
      : { kind: 'dispatches' as const, reason: 'renders' };
    for (const name of names) {
      this.#receive(templateChannel(name), symbol, rank);
      const channel = literalChannel(name);
      if (isDistinctive) file.ends.push({ role: 'receives', channel, symbol, line, rank, ...use });
    }
  }

  #receive(channel: string, symbol: Entity, rank: number, kind?: LinkKind): void {
    this.spot.file.ends.push({ role: 'receives', channel, symbol, line: this.spot.line, rank, kind });
  }
}
