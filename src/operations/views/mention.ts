import type { SymbolKind } from '../../code/facts/declaration.ts';
import { nameOf } from '../../code/files/paths.ts';
import { spotOf } from '../../code/retrieval/answer.ts';
import type { Dependent } from '../../code/retrieval/dependents.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';

/** A symbol as the page links to it. */
export interface Mention {
  key: string;
  name: string;
  kind: SymbolKind;
  file: string;
  /** The line that matters here, such as that of a call. */
  line: number;
  /** That line's code, or another few words. */
  detail?: string;
  /** For a hop made at run time, its reason. */
  via?: string;
  /** The way here has an edge that rests on a name or a literal alone. */
  isInferred?: boolean;
}

export interface MentionList {
  label: string;
  mentions: Mention[];
  omitted: number;
}

const MAX_LISTED = 200;

export function mentionOf(symbol: CodeSymbol, line: number = symbol.line): Mention {
  const { key, kind, file } = symbol;
  return { key, name: kind === 'file' ? symbol.name : spotOf(symbol).name, kind, file, line };
}

/** A test file, at the line where it comes nearest to what these depend on. An import is the last resort. */
export function mentionOfTestFile(file: string, dependents: readonly Dependent[]): Mention {
  const inFile = dependents.filter(({ symbol }) => symbol.file === file);
  const nearest = inFile.find(({ symbol }) => symbol.kind !== 'file') ?? inFile[0];
  return {
    key: file,
    name: nameOf(file),
    kind: 'file',
    file,
    line: nearest?.line ?? 1,
    isInferred: nearest?.isInferred,
  };
}

/** Takes an edge's printed label apart, since the page marks an inferred edge in a way of its own. */
export function viaOf(label: string | undefined): Pick<Mention, 'via' | 'isInferred'> {
  const via = label?.replace(/(?:^|, )inferred$/, '');
  return { via: via || undefined, ...(via !== label && { isInferred: true }) };
}

export function listOf<Item>(label: string, items: readonly Item[], mention: (item: Item) => Mention): MentionList {
  const mentions = items.slice(0, MAX_LISTED).map((item) => mention(item));
  return { label, mentions, omitted: items.length - mentions.length };
}
