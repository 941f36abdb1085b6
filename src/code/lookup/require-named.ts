// The symbol or the file that a user names, or else a refusal that says what comes nearest.
import { ClewError } from '../../base/errors.ts';
import { clip } from '../../base/shorten.ts';
import { productFirst } from '../retrieval/neighbours.ts';
import { nearestNames, slipLimit } from '../retrieval/question/spelling.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import { searchNames } from './name-search.ts';

const MAX_SUGGESTIONS = 5;
const MAX_ECHO_LENGTH = 100;

function listed(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const omitted = distinct.length - MAX_SUGGESTIONS;
  return distinct.slice(0, MAX_SUGGESTIONS).join(', ') + (omitted > 0 ? ` and ${omitted} more` : '');
}

function unknownSymbol(graph: CodeGraph, name: string, file: string | undefined): ClewError {
  const quoted = `"${clip(name, MAX_ECHO_LENGTH)}"`;
  const elsewhere = file === undefined ? [] : graph.definitionsOf(name).map((symbol) => symbol.file);
  if (elsewhere.length > 0)
    return new ClewError('NOT_FOUND', `${quoted} is not in ${file}, but in ${listed(elsewhere)}.`);
  const lastPart = /[^.:]*$/.exec(name)?.[0] || name;
  const containing = searchNames(graph, lastPart).map((symbol) => symbol.qualifiedName);
  const similar = containing.length > 0 ? containing : nearestNames(graph, lastPart, slipLimit(lastPart));
  const advice = similar.length > 0 ? `Similar names: ${listed(similar)}.` : 'Explore finds code by its words too.';
  return new ClewError('NOT_FOUND', `No symbol is named ${quoted}. ${advice}`);
}

/** A name's definitions, the product's most used first. A similar name is suggested, but never taken in its place. */
export function requireDefinitions(graph: CodeGraph, name: string, file?: string): CodeSymbol[] {
  const definitions = graph.definitionsOf(name, { file });
  if (definitions.length === 0) throw unknownSymbol(graph, name, file);
  const uses = ({ id }: CodeSymbol): number => graph.hops(id, 'in').length;
  return definitions.toSorted((a, b) => productFirst(a, b) || uses(b) - uses(a));
}

export function requireFile(graph: CodeGraph, path: string): IndexedFile {
  const [file, ...others] = graph.filesMatching(path);
  if (!file) {
    const advice = 'Give a path from its root. Ignored files, dependencies and secrets are left out.';
    throw new ClewError('NOT_FOUND', `The project's index has no file "${clip(path, MAX_ECHO_LENGTH)}". ${advice}`);
  }
  if (others.length > 0) {
    const paths = listed([file, ...others].map((match) => match.path));
    throw new ClewError('INVALID_ARGUMENT', `"${path}" may be ${paths}. Give more of the path.`);
  }
  if (file.skipped) throw new ClewError('NOT_FOUND', `${file.path} was skipped: ${file.skipped}.`);
  return file;
}
