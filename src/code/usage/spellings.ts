/** Links every line to each symbol whose name it spells, in any form. For `unused`, a chance of a use is a use. */
import { checkpoint } from '../../base/checkpoint.ts';
import { append } from '../../base/collections.ts';
import { singular } from '../../base/inflections.ts';
import { nameOf, nameSet } from '../files/paths.ts';
import { isCommentLine } from '../store/chunks.ts';
import { type Inventory, ownersByLine, type Part, type Source } from './inventory.ts';
import type { ReachGraph } from './reach-graph.ts';
import { folded, wordOf, wordsIn } from './scan-text.ts';
import { isMember, isType } from './traits.ts';

/** In these, the linker's choice among the methods of one name can be trusted. */
const TYPED = nameSet('go rust jvm csharp');
const REEXPORT = /^(?:export\b|module\.exports|exports\.|__all__|pub(?:\(\w+\))? use)/;
const KEBAB = /[A-Za-z]\w*(?:-[A-Za-z]\w*)+/g;
const AUTO_IMPORTS = /\.vue$/;
const TAG = /<([A-Za-z][\w-]*)/g;
const PREFIX = /\b([A-Za-z]\w{2,})(?:#\{|\$\{|\{[$a-z]|%s|['"]\s*[+.]\s*[$a-z])/g;
const SUFFIX = /(?:\}|%s|[+.]\s*['"])([A-Z_]\w{2,})['"`]/g;

/** The lines that only pass a name on. With `as`, the name can't be followed, so it counts as used. */
export function reexportLines(source: Source, lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  let isReexport = false;
  lines.forEach((text, at) => {
    if (/^[^\s})\]]/.test(text)) isReexport = REEXPORT.test(text) || source.file.path.endsWith('__init__.py');
    if (isReexport && source.listingLines.has(at + 1) && !/\bas\b/.test(text)) found.add(at + 1);
  });
  return found;
}

/** A symbol is known by its name. A type or a component is known by any spelling of it, and by its file's name. */
function keysOf(part: Part): string[] {
  const { symbol, source } = part;
  const word = wordOf(symbol.name);
  const isNamedLoosely =
    symbol.kind === 'component' || ((isType(part) || symbol.kind === 'namespace') && source.family !== 'go');
  const keys = [word, ...part.aliases].map((each) => `word ${each}`);
  if (isNamedLoosely || source.family === 'javascript') keys.push(`kebab ${folded(word)}`);
  if (symbol.kind === 'component' && AUTO_IMPORTS.test(symbol.file) && part.users.length === 0)
    keys.push(`tag ${folded(word)}`);
  if (isNamedLoosely) keys.push(`quoted ${folded(word)}`);
  // Python's and Ruby's names are often spelled in another case by a template, a schema or a protocol.
  if (/[a-z]_[a-z]|[a-z][A-Z]/.test(word) && isMember(part)) keys.push(`quoted ${folded(word)}`);
  return keys;
}

function isBound(owner: Part, word: string, line: number): boolean {
  return owner.uses.some(({ target, line: at, isInferred, kind }) => {
    if (at !== line || isInferred || kind === 'dispatches' || wordOf(target.symbol.name) !== word) return false;
    return isMember(target)
      ? TYPED.has(target.source.family) && target.parent?.symbol.kind !== 'interface'
      : target.source.family !== 'c';
  });
}

class Spellings {
  readonly #inventory: Inventory;
  readonly #links: ReachGraph<undefined>;
  readonly #affixes = new Map<string, Part[]>();

  constructor(inventory: Inventory, links: ReachGraph<undefined>) {
    this.#inventory = inventory;
    this.#links = links;
    for (const part of [...inventory.named.values()].flat())
      for (const key of keysOf(part)) links.link(links.hub(key), part.index, undefined);
  }

  read(source: Source, skipped: ReadonlySet<number>): void {
    checkpoint();
    const owners = ownersByLine(source);
    const declared = new Set(
      source.parts
        .slice(1)
        .flatMap(({ symbol, declaration }) => (declaration ? `${symbol.line} ${wordOf(symbol.name)}` : [])),
    );
    const ownName = folded(nameOf(source.file.path).replace(/\..*/, ''));
    this.#inventory.graph.lines(source.file.path).forEach((text, at) => {
      const [line, owner] = [at + 1, owners[at + 1]!];
      if (skipped.has(line) || (source.family !== '' && isCommentLine(text) && !/\{@link|@see/.test(text))) return;
      const words = wordsIn(text);
      for (const word of words) {
        if (declared.delete(`${line} ${word}`) || !this.#links.hasHub(`word ${word}`)) continue;
        if (words.indexOf(word) !== words.lastIndexOf(word) || !isBound(owner, word, line))
          this.#link(owner, `word ${word}`);
      }
      for (const [name] of text.matchAll(KEBAB))
        if (folded(name) !== ownName) this.#link(owner, `kebab ${folded(name)}`);
      if (AUTO_IMPORTS.test(source.file.path)) for (const [, tag] of text.matchAll(TAG)) this.#linkTag(owner, tag!);
      if (source.family === '') return;
      for (const [, prefix] of text.matchAll(PREFIX)) append(this.#affixes, `${source.family} ^${prefix}`, owner);
      for (const [, suffix] of text.matchAll(SUFFIX)) append(this.#affixes, `${source.family} ${suffix}$`, owner);
    });
    for (const part of source.parts) {
      for (const { word, spelling } of part.mentions) {
        if (spelling === 'bare' || spelling === 'prose' || (spelling === 'member' && source.family !== '')) continue;
        for (const form of [word, singular(word)]) this.#link(part, `quoted ${folded(form)}`);
      }
    }
  }

  /** A name may be computed, as `"visit_" + kind` is. */
  linkAffixes(): void {
    for (const part of [...this.#inventory.named.values()].flat()) {
      const [{ name }, { family }] = [part.symbol, part.source];
      for (const { index } of name.matchAll(/(?<=.)(?:[A-Z_]|(?<=_).)/g)) {
        const computers = [`${family} ^${name.slice(0, index)}`, `${family} ${name.slice(index)}$`].flatMap(
          (key) => this.#affixes.get(key) ?? [],
        );
        for (const computer of computers) this.#links.link(computer.index, part.index, undefined);
      }
    }
  }

  /** A component that is imported automatically has its folders' names, or `Lazy`, before its own. */
  #linkTag(owner: Part, tag: string): void {
    for (const { index } of tag.matchAll(/\B[A-Z]|-/g)) {
      const ending = tag.slice(index).replace(/^-/, '');
      this.#link(owner, `tag ${folded(ending)}`);
    }
  }

  #link(from: Part, key: string): void {
    if (this.#links.hasHub(key)) this.#links.link(from.index, this.#links.hub(key), undefined);
  }
}

/** `skippedIn` gives the lines of a file that use nothing. */
export function linkSpellings(
  inventory: Inventory,
  links: ReachGraph<undefined>,
  skippedIn: (source: Source) => ReadonlySet<number>,
): void {
  const spellings = new Spellings(inventory, links);
  for (const source of inventory.sources.values()) spellings.read(source, skippedIn(source));
  spellings.linkAffixes();
}
