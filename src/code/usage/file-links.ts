/** Links the strings of a project to the files that they may name: templates, fixtures, and modules loaded by name. */
import { checkpoint } from '../../base/checkpoint.ts';
import { append, getOrCreate, groupBy } from '../../base/collections.ts';
import { isWithin, nameOf, parentOf } from '../files/paths.ts';
import { isListed, type Part, type Source } from './inventory.ts';
import { FOLLOWS_LINKS, type RunGraph } from './run-graph.ts';
import { FREE, namedAt } from './step.ts';
import { isShipped } from './traits.ts';

interface Text {
  part: Part;
  content: string;
  line: number;
}

const HOLE = /%\(?\w*\)?[sd]|[$#]?\{[^}]*\}|\*+/g;
const LOADS_CODE =
  /\b(?:readdir(?:Sync)?|import_module|__import__|import_string|iter_modules|walk_packages|listdir|scandir|r?glob(?:Sync)?|constantize|const_get|autoload|forName)\b|\bDir[[.]|\b(?:require|import)\((?:[\w`]|['"][^'"]*['"]\s*\+)|\brequire\w* (?:\w|".*#\{)/;
const ONE_WORD = /^[\w-]+$/;
/** A word that this many files bear, such as `index`, names none of them. */
const MAX_NAMESAKES = 3;

/** The endings of a path by which a string may name it, with and without extensions. */
export function namesOf(path: string): Set<string> {
  const bare = path.replace(/(?<=[^/])\.[^/]*$/, '');
  const forms = [
    path,
    path.replace(/\.[^./]+$/, ''),
    bare,
    bare.replace(/\/(?:index|__init__|mod)$/, ''),
    bare.replace(/\/_(?=[^/]*$)/, '/'),
  ];
  return new Set(forms.flatMap((form) => form.split('/').map((_, at, segments) => segments.slice(at).join('/'))));
}

/** The paths that a string may stand for, the likeliest first. A dotted name may end in a symbol of its module. */
export function pathsIn(text: string): string[] {
  const path = text.replace(/^(?:\.{0,2}\/|[@~]\/)+|[?#].*|\/$/g, '');
  if (path.includes('/')) {
    const tails = path.split('/').map((_, at, segments) => segments.slice(at).join('/'));
    return tails.filter((tail, at) => at === 0 || /\.\w+$/.test(tail));
  }
  const segments = path.split(/[.:\\]+/);
  const lengths = [0, 1, 2].map((dropped) => segments.length - dropped).filter((length) => length > 1);
  return [path, ...lengths.map((length) => segments.slice(0, length).join('/'))];
}

/** The node for a file that is run by convention: it is loaded, and so is whatever it offers and doesn't use itself. */
export function wholeFile(run: RunGraph, source: Source): number {
  const key = `whole ${source.file.path}`;
  if (run.links.hasHub(key)) return run.links.hub(key);
  const hub = run.links.hub(key);
  run.links.link(hub, run.programOf(source), FREE);
  for (const part of source.parts) {
    const isTop = ['file', 'namespace'].includes(part.parent?.symbol.kind ?? '') && part.symbol.kind !== 'route';
    const isOffered = isTop && !part.users.some((user) => user.source === source || user.symbol.kind === 'route');
    if (!part.parent || isOffered) run.links.link(hub, part.index, FREE);
  }
  return hub;
}

class FileLinks {
  readonly #run: RunGraph;
  readonly #sources: Source[];
  readonly #byName = new Map<string, Source[]>();
  /** The files that something other than a test has an edge to, or names by more than a word. */
  readonly #known = new Set<Source>();
  readonly #texts: Source[];
  readonly #loaders = new Map<Source, boolean>();

  constructor(run: RunGraph) {
    this.#run = run;
    this.#sources = [...run.inventory.sources.values()];
    this.#texts = this.#sources.filter(({ family, file }) => family === '' && file.role !== 'docs');
    for (const source of this.#sources)
      for (const name of namesOf(source.file.path)) append(this.#byName, name, source);
    for (const part of run.inventory.parts.filter(({ symbol }) => symbol.role !== 'test')) {
      for (const use of part.uses) {
        const isKnown =
          use.target.source !== part.source && use.line > 0 && (isListed(part, use) || use.reason !== 'callback');
        if (isKnown) this.#known.add(use.target.source);
      }
    }
  }

  link(): void {
    const texts = this.#run.inventory.parts
      .filter(({ symbol }) => symbol.role !== 'docs')
      .flatMap((part): Text[] => {
        const symbols = part.mentions.filter(({ spelling }) => spelling === 'symbol');
        return [...part.strings, ...symbols.map(({ word, line }) => ({ content: word, line }))].map((text) => ({
          ...text,
          part,
        }));
      });
    const named = texts.flatMap((text) =>
      this.#linkPaths(text).filter(() => isShipped(text.part) && text.part.symbol.role !== 'config'),
    );
    for (const source of named) this.#known.add(source);
    const byFolder = new Map<string, Source[]>();
    for (const source of this.#sources.filter((each) => !this.#known.has(each) && each.file.role !== 'docs')) {
      for (let folder = parentOf(source.file.path); folder !== ''; folder = parentOf(folder))
        append(byFolder, folder, source);
    }
    const foldersByName = groupBy(byFolder, ([folder]) => nameOf(folder));
    for (const text of texts) if (text.part.source.family !== '') this.#linkWord(text, foldersByName);
  }

  #reach({ part, content, line }: Text, source: Source, isWhole: boolean): void {
    const node = isWhole ? wholeFile(this.#run, source) : source.parts[0]!.index;
    // A page's scripts run only in a browser.
    const gate =
      part.source.family === '' && isShipped(part) && part.symbol.role !== 'config' && source.family === 'javascript'
        ? this.#run.links.hub(FOLLOWS_LINKS)
        : undefined;
    this.#run.links.link(this.#run.runnerOf(part, line), node, namedAt(part, content, line), gate);
  }

  /** Links a string that is a path, a pattern of paths or a qualified name, and returns the files. */
  #linkPaths(text: Text): Source[] {
    checkpoint();
    const { part, content, line } = text;
    const isImport = part.source.listingLines.has(line);
    if (isImport && part.uses.some((use) => use.kind === 'imports' && use.line === line)) return [];
    const runs = content.includes(' ')
      ? content.split(/[^\w@~/.-]+/).filter((each) => /\w[./]\w/.test(each))
      : [content];
    const found = this.#matching(content);
    for (const source of found) this.#reach(text, source, false);
    for (const each of runs.filter((run) => isImport || !(ONE_WORD.test(run) || /^[\w-]+\/$/.test(run)))) {
      for (const source of pathsIn(each)
        .map((path) => this.#byName.get(path))
        .find(Boolean) ?? []) {
        const isSpelledOut = each.includes(nameOf(source.file.path));
        const isSameKind =
          source.family === ''
            ? !isImport && source.file.role !== 'docs'
            : [source.family, ''].includes(part.source.family);
        if (!this.#maySee(part, source) || !(isSpelledOut || (isSameKind && !each.startsWith('/')))) continue;
        const meant = source.parts.filter(
          ({ parent, symbol }) =>
            parent && !parent.parent && !isSpelledOut && each.split(/[.:]/).slice(-2).includes(symbol.name),
        );
        for (const { index } of meant) this.#run.links.link(part.index, index, namedAt(part, content, line));
        this.#reach(text, source, !isImport && meant.length === 0 && !this.#known.has(source));
        found.push(source);
      }
    }
    return found;
  }

  /** The templates and data that a string with holes may be, such as `emails/%s.html`. */
  #matching(content: string): Source[] {
    const pieces = content.split(HOLE);
    const isPattern =
      pieces.length > 1 &&
      /\.[a-z]{2,}$/.test(pieces.at(-1)!) &&
      /^[\w./-]*(?:\w[/_-]|[/_-]\w)[\w./-]*$/.test(pieces.join(''));
    if (!isPattern) return [];
    return this.#texts.filter(
      ({ file: { path } }) => path.endsWith(pieces.at(-1)!) && pieces.every((piece) => path.includes(piece)),
    );
  }

  #loadsCode(source: Source): boolean {
    return getOrCreate(this.#loaders, source, () =>
      this.#run.inventory.graph.lines(source.file.path).some((line) => LOADS_CODE.test(line)),
    );
  }

  #maySee(part: Part, source: Source): boolean {
    if (source === part.source) return false;
    return isShipped(source.parts[0]!) || !isShipped(part) || part.symbol.role === 'config';
  }

  /** A file that nothing is known to use may be found by its own name or its folder's, as a command or a plug-in is. */
  #linkWord(text: Text, foldersByName: ReadonlyMap<string, [string, Source[]][]>): void {
    const { part, content, line } = text;
    if (part.source.listingLines.has(line) || content.includes(' ')) return;
    if (isShipped(part) && part.source.parts.some(({ symbol }) => symbol.kind === 'route' && symbol.line === line))
      return;
    const words = content.replace(HOLE, '').split(/[/.]/).filter(Boolean);
    const isLoadable = (source: Source): boolean => {
      const { family, file } = source;
      if (this.#known.has(source) || !this.#maySee(part, source) || file.role === 'docs' || file.role === 'config')
        return false;
      return (
        family === '' || (family === part.source.family && (file.role !== 'test' || /fixture|data/i.test(file.path)))
      );
    };
    const isAddress = content.startsWith('/') && part.symbol.role === 'test';
    const namesakes =
      ONE_WORD.test(content) || isAddress ? (this.#byName.get(words[0] ?? '') ?? []).filter(isLoadable) : [];
    for (const source of namesakes) {
      if (source.family === '' ? !isAddress : namesakes.length <= MAX_NAMESAKES || isAddress)
        this.#reach(text, source, true);
    }
    for (const [folder, sources] of isAddress ? [] : (foldersByName.get(words.at(-1) ?? '') ?? [])) {
      if (isWithin(folder, part.symbol.file) && isShipped(part) && !/[/.]$|[{%]/.test(content)) continue;
      for (const source of sources.filter(isLoadable)) {
        const isNear =
          source.family === '' || (isWithin(parentOf(folder), part.symbol.file) && this.#loadsCode(part.source));
        if (isNear && source.file.role === part.symbol.role) this.#reach(text, source, true);
      }
    }
  }
}

export function linkFiles(run: RunGraph): void {
  new FileLinks(run).link();
}
