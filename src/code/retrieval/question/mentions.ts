import { preferring, uniqueBy } from '../../../base/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { isBuildWord } from '../build-words.ts';
import { isInFolder } from '../folders.ts';
import { routesOfAnyMethod } from '../candidates/addresses.ts';
import { chunksWith } from '../candidates/occurrences.ts';
import type { WrittenPlace, Question } from './question.ts';
import { stem } from '../../../base/terms.ts';
import { isCallable } from '../pack/symbols.ts';
import { isEveryday } from './thesaurus.ts';
import { nearestNames, slipLimit } from './spelling.ts';
import { roleWeight } from '../candidates/weights.ts';

export interface NamedPlace extends Omit<WrittenPlace, 'path'> {
  file: IndexedFile;
}

/** What a question names that the project has. */
export interface Mentions {
  /** The definitions of each name, the likeliest first. */
  definitions: CodeSymbol[][];
  places: NamedPlace[];
  /** Whether the question holds nothing else. */
  isComplete: boolean;
}

export interface Correction {
  written: string;
  meant: string;
}

const MAX_FILES_PER_PATH = 4;
/** A list may hold a few plain words as names; in a sentence they are just words. */
const MAX_LISTED_WORDS = 4;
const MAX_CORRECTIONS = 3;
const LOOKUP_WORDS =
  /^(?:defined|definition|declared|implemented|function|method|class|type|source|code|find|work|works|file)$/i;

/** A stack frame's path starts outside the project, so its front is dropped until the rest matches. */
function filesAt(graph: CodeGraph, written: string): IndexedFile[] {
  const segments = written.replaceAll('\\', '/').split('/');
  const matches = graph.filesMatching(written);
  if (matches.length > 0 || segments.includes('node_modules')) return matches;
  for (let start = 1; start < segments.length; start++) {
    const file = graph.file(segments.slice(start).join('/'));
    if (file) return [file];
  }
  return segments.length > 2 ? graph.filesMatching(segments.slice(-2).join('/')) : [];
}

function namedPlaces(graph: CodeGraph, { places, folder }: Question): (NamedPlace & { written: string })[] {
  const named = places.flatMap(({ path, line, endLine }) => {
    const files = filesAt(graph, path).filter((file) => !file.skipped && isInFolder(file.path, folder));
    const likely = preferring(
      preferring(files, (file) => (line ?? 0) <= file.lines),
      ({ role }) => role === 'product',
    );
    return likely.length > MAX_FILES_PER_PATH ? [] : likely.map((file) => ({ file, line, endLine, written: path }));
  });
  return uniqueBy(named, ({ file, line, endLine }) => `${file.path}:${line}-${endLine}`);
}

/** Product code before tests, and what is used much before what is used little. Only the best kind is kept. */
function likeliest(graph: CodeGraph, symbols: readonly CodeSymbol[], question: Question): CodeSymbol[] {
  const weightOf = ({ role }: CodeSymbol): number => Math.min(1, roleWeight(role, question.roles));
  const best = symbols.reduce((most, symbol) => Math.max(most, weightOf(symbol)), 0);
  const kept = preferring(
    symbols.filter((symbol) => weightOf(symbol) === best),
    ({ kind }) => kind !== 'field' && kind !== 'namespace' && kind !== 'message' && kind !== 'column',
  );
  if (kept.length < 2 || kept.length > 40) return [...kept];
  const uses = new Map(kept.map(({ id }) => [id, graph.hops(id, 'in').length]));
  return kept.toSorted((a, b) => uses.get(b.id)! - uses.get(a.id)!);
}

/** In "App.Start of the http app", the other words say which one is meant. */
function inDescribedFiles(symbols: readonly CodeSymbol[], words: readonly string[]): readonly CodeSymbol[] {
  const telling = words
    .filter(({ length }) => length > 2 && words.length <= MAX_LISTED_WORDS)
    .map((word) => word.toLowerCase());
  const fit = ({ file, role }: CodeSymbol): number =>
    role === 'product' ? telling.filter((word) => file.toLowerCase().includes(word)).length : 0;
  const best = symbols.reduce((most, symbol) => Math.max(most, fit(symbol)), 0);
  return symbols.filter((symbol) => fit(symbol) === best);
}

function definitionsOfName(graph: CodeGraph, name: string): readonly CodeSymbol[] {
  const exact = graph.definitionsOf(name);
  // In `request.getPath`, the front may be a variable, which qualifies nothing.
  const [, variable, member] = /^([a-z]\w*)(?:\.|->)(\w{4,})$/.exec(name) ?? [];
  return exact.length === 0 && variable && member && /[A-Z_]/.test(member) ? graph.definitionsOf(member) : exact;
}

export function findMentions(graph: CodeGraph, question: Question): Mentions {
  const places = namedPlaces(graph, question);
  const isInPath = (word: string): boolean => places.some(({ written }) => written.split(/\W+/).includes(word));
  const names = question.names.filter(
    (name) => !places.some(({ written }) => written.endsWith(name) || written.includes(`${name}/`)),
  );
  const otherWords = question.words.filter((word) => !isInPath(word));
  const words =
    names.length + otherWords.length > 1 ? otherWords.filter((word) => !LOOKUP_WORDS.test(word)) : otherWords;
  const isOnlyWord = words.length === 1 && names.length === 0;
  const wordsAreNames = isOnlyWord || words.length === 0 || (question.isList && words.length <= MAX_LISTED_WORDS);

  const lookUp = (name: string): CodeSymbol[] => {
    const all = definitionsOfName(graph, name).filter(({ file }) => isInFolder(file, question.folder));
    const isInNamedFile = ({ file }: CodeSymbol): boolean => places.some((place) => place.file.path === file);
    const meant = all.filter((symbol) => isInNamedFile(symbol) || !isBuildWord(symbol, name));
    const inNamedFile = preferring(meant, isInNamedFile);
    return likeliest(graph, wordsAreNames ? inNamedFile : inDescribedFiles(inNamedFile, words), question);
  };
  const isTypeName = (word: string): boolean =>
    /^\p{Lu}\p{Ll}/u.test(word) && graph.symbolsNamed(word).some(({ name }) => name === word);
  const definitions = [
    ...names,
    ...(wordsAreNames ? words : words.slice(1, MAX_LISTED_WORDS * 4).filter(isTypeName)),
  ].map(lookUp);
  const found = definitions.filter((symbols) => symbols.length > 0);
  const isComplete = wordsAreNames && found.length === definitions.length && found.length + places.length > 0;
  // Of `Type.missing`, the type is still worth showing.
  const owners = names
    .filter((_, i) => definitions[i]!.length === 0)
    .flatMap((name) => /^(.+)(?:::|\.)\w+$/.exec(name)?.[1] ?? []);
  return { definitions: [...found, ...owners.map(lookUp).filter(({ length }) => length > 0)], places, isComplete };
}

/** Names that occur nowhere in the project but are a slip away from one that does. */
export function findCorrections(graph: CodeGraph, question: Question): Correction[] {
  const { names, words, guesses, isLong, ends } = question;
  // A report names what its writer's own code has, and a pattern means just what it says.
  if (isLong || question.pattern) return [];
  const written = [...names.flatMap((name) => name.split(/[^\p{L}\d_$]+/u)), ...(words.length <= 3 ? words : [])];
  const canRun = (name: string): boolean =>
    graph.symbolsNamed(name).some((symbol) => symbol.name === name && isCallable(symbol));
  // The values that fill a route's parameters are nobody's misspellings.
  const isInRoute = (word: string): boolean =>
    (ends ?? [question]).some(
      ({ address }) => address?.url.includes(word) && routesOfAnyMethod(graph, address).length > 0,
    );
  return (
    written
      .filter((word) => !guesses.some((guess) => guess.includes(word)) && !isEveryday(stem(word)))
      .filter((word) => slipLimit(word) > 0 && /^[a-z_$]/i.test(word) && chunksWith(graph, word).length === 0)
      // A framework may give a table a name that no file spells.
      .filter((word) => !isInRoute(word) && !graph.symbolsNamed(word).some(({ name }) => name === word))
      .slice(0, MAX_CORRECTIONS)
      .flatMap((word) => {
        const near = nearestNames(graph, word, slipLimit(word));
        const inSameCase = preferring(near, (name) => name[0] === word[0]);
        const [meant] = ends ? preferring(inSameCase, canRun) : inSameCase;
        return meant ? [{ written: word, meant }] : [];
      })
  );
}
