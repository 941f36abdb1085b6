/** Links each word that the graph doesn't explain to the symbols that it may mean. */
import { append } from '../../base/collections.ts';
import { nameSet, parentOf } from '../files/paths.ts';
import type { Inventory, Mention, Part, Source } from './inventory.ts';
import type { ReachGraph } from './reach-graph.ts';
import { folded, wordOf } from './scan-text.ts';
import { FREE, namedAt, type Step } from './step.ts';
import {
  hasForeignBase,
  isAnnotated,
  isData,
  isLocal,
  isMember,
  isShipped,
  isType,
  mustImport,
  propertyOf,
} from './traits.ts';

/** In these, a member is never named without its receiver. */
const EXPLICIT_RECEIVERS = nameSet('python javascript go rust php');
/** A file that has one of these may turn any of its strings into a member. */
export const REFLECTS: RegExp =
  /\b(?:[gs]etattr|attrgetter|methodcaller|send|public_send|method|MethodByName|[gG]et(?:Declared)?Method|call_user_func\w*)\(|\w\[[a-z][\w.]*\](?:\(|\.(?:call|apply|bind)\()|->\{?\$\w+\}?\(/;
const DESTRUCTURES = /\}\s*(?:=[^=>]|\)\s*(?:=>|\{)|:)|^\s*[\w$]+,?$/;
const AFFIX = /^_[^_].|.[^_]_$/;

/** Where a name leads, for whoever reaches the gate too. */
export type Destination = [node: number, gate: number | undefined];

function isExplained({ uses, source }: Part, { word, line, spelling }: Mention): boolean {
  return uses.some(({ kind, target, line: at, isInferred }) => {
    if (isInferred || kind === 'dispatches' || (at !== line && (kind !== 'references' || spelling !== 'bare')))
      return false;
    if (spelling === 'member' && target.source === source && !isMember(target) && mustImport(source)) return false;
    // Whatever has such a method may stand for an interface, without saying so.
    const isOpen = target.parent?.symbol.kind === 'interface' && mustImport(target.source);
    return !isOpen && wordOf(target.symbol.name) === word;
  });
}

/** The keys under which a symbol can be found. The better the graph knows its users, the fewer they are. */
function keysOf(part: Part): string[] {
  const { symbol, source, users } = part;
  if (isLocal(part) || symbol.kind === 'field') return [];
  const word = wordOf(symbol.name);
  const isLinked = users.some(({ symbol: { role } }) => role === symbol.role);
  const keys: string[] = [];
  if (isMember(part)) {
    keys.push(...[word, ...part.aliases].map((each) => `member ${each}`));
    if (propertyOf(part) !== word) keys.push(`property ${folded(propertyOf(part))}`);
    if (!isLinked) keys.push(`unlinked ${word}`);
  } else if (!isLinked) keys.push(isData(part) ? `export ${word}` : `unlinked ${word}`);
  if (!isMember(part) || isType(part)) {
    const isHandler = users.some((user) => user.symbol.kind === 'route');
    if (!mustImport(source)) keys.push(`global ${word}`);
    else if (source.family === 'javascript' && symbol.exported && !isHandler) keys.push(`export ${word}`);
    if (symbol.role === 'test' && (isAnnotated(part) || !isLinked)) keys.push(`given ${word}`);
    if (isAnnotated(part) && !isHandler) keys.push(`unlinked ${word}`);
  }
  if (isType(part) || symbol.kind === 'component' || (symbol.kind === 'namespace' && source.family === 'ruby')) {
    if (!isLinked || source.family === 'ruby') keys.push(`class ${folded(word)}`);
    if (hasForeignBase(part)) keys.push(`unlinked ${word}`);
  }
  return keys.map((key) => `${source.family} ${key}`);
}

function affixKeysOf({ symbol: { name } }: Part): string[] {
  return [...name.matchAll(/(?<=.)_/g)].flatMap(({ index }) => [
    `affix ${name.slice(0, index + 1)}`,
    `affix ${name.slice(index)}`,
  ]);
}

/** The keys that a word may mean. `isDynamic` says that its file looks members up by their names. */
function keysMeantBy({ word, spelling }: Mention, family: string, isDynamic: boolean): string[] {
  const [member, global, unlinked] = [`member ${word}`, `global ${word}`, `unlinked ${word}`];
  const [property, type] = [`property ${folded(word)}`, `class ${folded(word)}`];
  switch (spelling) {
    case 'bare':
      return [global, `given ${word}`, ...(EXPLICIT_RECEIVERS.has(family) ? [] : [member])];
    case 'member':
      return [member, global, unlinked, property, `export ${word}`];
    case 'embedded':
      return [global, unlinked, ...(family === 'python' || family === 'go' ? [] : [member, property])];
    case 'symbol':
      return [member, global, type, type.replace(/s$/, '')];
    case 'quoted':
      return [
        unlinked,
        property,
        ...(isDynamic ? [member, global, `export ${word}`] : []),
        ...(family === 'ruby' ? [global] : [type]),
      ];
    case 'prose':
      return /_|[a-z][A-Z]/.test(word) ? [unlinked] : [];
  }
}

export class NameLinks {
  readonly #inventory: Inventory;
  readonly #links: ReachGraph<Step>;
  readonly #keys = new Map<Part, string[]>();
  readonly #families = new Set<string>();
  /** The parts that mention each key, and those that were linked straight to a symbol. */
  readonly #mentioners = new Map<string | Part, Part[]>();

  constructor(inventory: Inventory, links: ReachGraph<Step>) {
    this.#inventory = inventory;
    this.#links = links;
    for (const part of [...inventory.named.values()].flat()) {
      this.#keys.set(part, keysOf(part));
      for (const key of this.#keys.get(part)!) links.hub(key);
      this.#families.add(part.source.family);
    }
  }

  /** `runnerOf` gives the node that runs a mention, or nothing for one that runs nothing. */
  addSource(source: Source, runnerOf: (part: Part, mention: Mention) => number | undefined): void {
    const lines = this.#inventory.graph.lines(source.file.path);
    const isDynamic = source.family !== '' && lines.some((line) => REFLECTS.test(line));
    const imported = new Set(source.parts[0]!.uses.flatMap(({ kind, target }) => (kind === 'imports' ? target : [])));
    for (const part of source.parts) {
      for (const mention of part.mentions) {
        const from = runnerOf(part, mention);
        const namesakes = this.#inventory.named.get(mention.word) ?? [];
        if (from === undefined || (namesakes.length > 0 && isExplained(part, mention))) continue;
        const step = namedAt(part, mention.word, mention.line);
        const near = namesakes.filter((target) => isNear(part, mention, target, imported));
        for (const target of near) {
          this.#links.link(from, target.index, step);
          append(this.#mentioners, target, part);
        }
        const isTakenApart =
          source.family === 'javascript' &&
          mention.spelling === 'bare' &&
          near.length === 0 &&
          DESTRUCTURES.test(lines[mention.line - 1]!);
        this.#addKeys(part, isTakenApart ? { ...mention, spelling: 'member' } : mention, from, step, isDynamic);
      }
    }
  }

  /** Call it once, after every source was added. */
  finish(destinationOf: (part: Part) => Destination): void {
    for (const [part, keys] of this.#keys) {
      const mentioned = [...keys, ...(keys.length > 0 ? affixKeysOf(part) : [])].filter((key) =>
        this.#mentioners.has(key),
      );
      if (mentioned.length === 0) continue;
      const [node, gate] = destinationOf(part);
      for (const key of mentioned) this.#links.link(this.#links.hub(key), node, FREE, gate);
    }
  }

  /** Whether another part that passes `test` may mean this one by a word. */
  isNamed(part: Part, test: (namer: Part) => boolean): boolean {
    return [part, ...(this.#keys.get(part) ?? [])].some((key) =>
      this.#mentioners.get(key)?.some((namer) => namer !== part && test(namer)),
    );
  }

  #addKeys(part: Part, mention: Mention, from: number, step: Step, isDynamic: boolean): void {
    const { family } = part.source;
    const { word, spelling } = mention;
    const keys = [...(family === '' ? this.#families : [family])]
      .flatMap((each) => keysMeantBy(mention, each, isDynamic).map((key) => `${each} ${key}`))
      .filter((key) => this.#links.hasHub(key));
    // A name may be computed, as `"visit_" + kind` is.
    if (spelling !== 'bare' && spelling !== 'member' && family !== '' && AFFIX.test(word)) keys.push(`affix ${word}`);
    for (const key of keys) {
      this.#links.link(from, this.#links.hub(key), step);
      if (this.#mentioners.get(key)?.at(-1) !== part) append(this.#mentioners, key, part);
    }
  }
}

/** Whether a word names something that its file declares or imports: by itself, or in a string that a class's own code reads. */
function isNear(part: Part, { spelling }: Mention, target: Part, imported: ReadonlySet<Part>): boolean {
  const { source } = part;
  if (isMember(target)) {
    const isInClass = target.parent === part || (target.parent === part.parent && isData(part));
    return isInClass && target.symbol.kind !== 'field' && (spelling === 'bare' || spelling === 'quoted');
  }
  if ((spelling !== 'bare' && spelling !== 'embedded') || !mustImport(source) || isLocal(target)) return false;
  // The linker knows scopes, so a name that it binds elsewhere and not here is a local variable's.
  if (target.users.length > 0 && isShipped(part)) return false;
  if (source.family === 'go')
    return parentOf(target.symbol.file) === parentOf(source.file.path) && (isShipped(target) || !isShipped(part));
  return (
    target.source === source ||
    imported.has(target) ||
    (imported.has(target.source.parts[0]!) && target.symbol.exported && !isData(target))
  );
}
