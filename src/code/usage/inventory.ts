import { checkpoint } from '../../base/checkpoint.ts';
import { append } from '../../base/collections.ts';
import type { Declaration } from '../facts/declaration.ts';
import { nameOf, nameSet, parentOf } from '../files/paths.ts';
import { languageNamed } from '../languages/registry.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { declarationsById } from '../store/declarations.ts';
import type { Hop } from '../store/edge-table.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import { scanCode, scanPlainText, type Spelling, type TextVisitor, wordOf } from './scan-text.ts';
import { aliasesAt, moduleNamedOn, type Statements, statementsOf } from './statements.ts';

export interface Mention {
  word: string;
  line: number;
  spelling: Spelling;
}

export interface Use extends Omit<Hop, 'other'> {
  target: Part;
}

/** A symbol, or the top level of a file, with all that it says of the others. */
export interface Part {
  /** Its position among the inventory's parts. */
  index: number;
  symbol: CodeSymbol;
  /** Undefined for a file that is only text, and for what linking derives, such as a route. */
  declaration: Declaration | undefined;
  /** Whether it is declared in a block that adds a supertype to its type, such as an `impl Trait for`. */
  isConformance: boolean;
  source: Source;
  parent: Part | undefined;
  children: Part[];
  /** Its other names, as in `res.set = res.header = function …`. */
  aliases: string[];
  uses: Use[];
  /** The other parts that have an edge to it, except those that only import or export it. */
  users: Part[];
  mentions: Mention[];
  strings: { content: string; line: number }[];
}

export interface Source extends Statements {
  file: IndexedFile;
  /** Code can name only the code of its own family. Empty for templates and data, which may name any. */
  family: string;
  /** The file's own part comes first. */
  parts: Part[];
}

/** Beyond this, reading every file would take minutes and gigabytes. */
const MAX_BYTES = 100_000_000;
const MAX_STRING_LENGTH = 300;
/** These have symbols, and nothing that runs. */
const DESCRIBING_FAMILIES = nameSet('data markup protobuf graphql');
/** In these, a type can be declared in several places. */
const OPEN_TYPES = nameSet('ruby csharp swift rust go c');
const BUILT_IN_NAMESPACES = 'Object Array JSON Math Promise Reflect Buffer Date Number String console process'.split(
  ' ',
);
/** Of the bare words that name no symbol, only those are kept that tell something of the code around them. */
const TELLING_WORD = /^(?:super|parent|base|[gs]etattr|send|public_send|descendants|subclasses)$/;

function textSymbol({ path, lines, language, role }: IndexedFile): CodeSymbol {
  const name = nameOf(path);
  const place = { file: path, line: 1, startLine: 1, endLine: lines };
  const traits = { exported: false, language, role, parent: undefined };
  return { id: -1, key: path, name, qualifiedName: name, kind: 'file', ...place, ...traits };
}

/** Symbols that hold code. The others, such as a route or a column, share their lines with one that does. */
export function isCode({ kind }: CodeSymbol): boolean {
  return !['route', 'table', 'column', 'setting', 'message'].includes(kind);
}

/** The same for every declaration of one type or namespace. */
export function typeKey({ family, file }: Source, qualifiedName: string): string {
  if (!OPEN_TYPES.has(family)) return `type ${file.path} ${qualifiedName}`;
  if (family === 'go') return `type ${parentOf(file.path)} ${qualifiedName}`;
  return `type ${family} ${family === 'ruby' || family === 'csharp' ? qualifiedName : wordOf(qualifiedName)}`;
}

/** The key of the type or namespace that a part lies in. */
export function ownerKey({ source, symbol: { qualifiedName, name } }: Part): string {
  return typeKey(source, qualifiedName.slice(0, -name.length - 1));
}

/** The innermost code on each line. */
export function ownersByLine({ parts, file }: Source): Part[] {
  const owners = Array.from<Part>({ length: file.lines + 2 }).fill(parts[0]!);
  for (const part of parts.slice(1).filter(({ symbol }) => isCode(symbol))) {
    const { kind, line, startLine, endLine } = part.symbol;
    // A field that a method assigns is declared on a line of that method.
    if (kind !== 'field' || owners[line] === part.parent) owners.fill(part, startLine, endLine + 1);
  }
  return owners;
}

/** Every symbol of a project, with its edges and with the words that it spells, whether or not they were linked. */
export class Inventory {
  readonly graph: CodeGraph;
  readonly parts: Part[] = [];
  readonly sources: Map<string, Source> = new Map();
  /** By the word that mentions them. */
  readonly named: Map<string, Part[]> = new Map();
  readonly byId: Map<number, Part> = new Map();
  readonly #types = new Map<string, Part[]>();
  readonly #pathWords = new Set<string>();

  static fits(graph: CodeGraph): boolean {
    return graph.files().reduce((sum, { bytes, language }) => sum + (language ? bytes : 0), 0) <= MAX_BYTES;
  }

  constructor(graph: CodeGraph) {
    this.graph = graph;
    for (const file of graph.files()) this.#addFile(file);
    for (const source of this.sources.values()) {
      checkpoint();
      const lines = graph.lines(source.file.path);
      if (source.family !== '') Object.assign(source, statementsOf(lines));
      for (const part of source.parts) this.#readEdges(part);
      this.#readText(source, lines);
    }
  }

  /** The declarations of the type or namespace that a part lies in, which may be in other files. */
  ownersOf(part: Part): readonly Part[] {
    return this.#types.get(ownerKey(part)) ?? [];
  }

  #addFile(file: IndexedFile): void {
    checkpoint();
    const language = languageNamed(file.language);
    // An outline is read as text is: any word of it may name any symbol, and none of its own is ever unused.
    const given = language && !language.isOutline ? language.family : '';
    const runs = given !== '' && !DESCRIBING_FAMILIES.has(given);
    const family = runs && !/\.(?:erb|html|cshtml|razor|blade\.php)$/.test(file.path) ? given : '';
    const source: Source = { file, family, parts: [], listingLines: new Set(), programLines: new Set() };
    const symbols = this.graph.symbolsIn(file.path);
    const own = symbols.find(({ kind }) => kind === 'file') ?? textSymbol(file);
    const declarations = declarationsById(this.graph, file);
    for (const symbol of [own, ...symbols.filter((other) => other !== own)]) {
      const { declaration, isConformance = false } = declarations.get(symbol.id) ?? {};
      const found = { parent: undefined, children: [], aliases: [], uses: [], users: [], mentions: [], strings: [] };
      const part: Part = { index: this.parts.length, symbol, declaration, isConformance, source, ...found };
      this.parts.push(part);
      source.parts.push(part);
      if (symbol.id >= 0) this.byId.set(symbol.id, part);
      if (symbol !== own && isCode(symbol) && declaration && runs) append(this.named, wordOf(symbol.name), part);
      if (['class', 'interface', 'enum', 'type', 'namespace'].includes(symbol.kind))
        append(this.#types, typeKey(source, symbol.qualifiedName), part);
    }
    for (const part of source.parts.slice(1)) {
      part.parent = this.byId.get(part.symbol.parent!) ?? source.parts[0]!;
      part.parent.children.push(part);
    }
    this.sources.set(file.path, source);
    for (const word of file.path.split(/[/.]/)) this.#pathWords.add(word);
  }

  #readEdges(part: Part): void {
    const hops = part.symbol.id < 0 ? [] : this.graph.hops(part.symbol.id, 'out');
    part.uses = hops.map(({ other, ...hop }) => ({ ...hop, target: this.byId.get(other)! }));
    part.uses.sort((a, b) => a.line - b.line || a.target.index - b.target.index);
    for (const use of part.uses) {
      if (use.target !== part && use.target.users.at(-1) !== part && !isListed(part, use)) use.target.users.push(part);
    }
  }

  /** The names that stand for a library's module in a file. Their members are never the project's. */
  #foreignNames({ listingLines, parts }: Source, lines: readonly string[]): Set<string> {
    const names = new Set(BUILT_IN_NAMESPACES.filter((name) => !this.named.has(name)));
    const linked = new Set(parts[0]!.uses.map(({ line }) => line));
    for (const line of listingLines) {
      const named = linked.has(line) ? undefined : moduleNamedOn(lines[line - 1]!);
      if (named && !this.#pathWords.has(named.module.split('/')[0]!)) names.add(named.name);
    }
    return names;
  }

  #readText(source: Source, lines: readonly string[]): void {
    const { parts, family, file } = source;
    const owners = ownersByLine(source);
    const declared = new Set<string>();
    for (const part of parts.slice(1).filter(({ symbol }) => isCode(symbol))) {
      const { kind, name, line } = part.symbol;
      if (part.declaration) declared.add(`${line} ${wordOf(name)}`);
      if (kind === 'method' && family === 'javascript') part.aliases = aliasesAt(lines, line);
      for (const alias of part.aliases) declared.add(`${line - 1} ${alias}`).add(`${line} ${alias}`);
    }
    // A template that a constant holds is rendered by those who use the constant.
    for (const use of parts[0]!.uses.filter(({ reason, line }) => reason === 'renders' && owners[line] !== parts[0])) {
      parts[0]!.uses.splice(parts[0]!.uses.indexOf(use), 1);
      owners[use.line]!.uses.push(use);
    }
    const foreign = this.#foreignNames(source, lines);
    const visitor: TextVisitor = {
      word: (word, line, spelling, receiver) => {
        const isName = this.named.has(word);
        if (
          ((isName || spelling === 'member') && declared.delete(`${line} ${word}`)) ||
          (isName && foreign.has(receiver ?? ''))
        )
          return;
        const isTelling = spelling === 'bare' ? file.role === 'test' || TELLING_WORD.test(word) : spelling !== 'prose';
        if (isName || isTelling) owners[line]!.mentions.push({ word, line, spelling });
      },
      string: (content, line) => {
        if (content.length <= MAX_STRING_LENGTH) owners[line]!.strings.push({ content, line });
      },
    };
    if (family === '') scanPlainText(lines.join('\n'), file.path, visitor);
    else scanCode(lines.join('\n'), file.language, visitor);
  }
}

/** Whether an edge only imports its target, or exports it. */
export function isListed({ source }: Part, { kind, line }: Use): boolean {
  return kind === 'imports' || (kind === 'references' && source.listingLines.has(line));
}
