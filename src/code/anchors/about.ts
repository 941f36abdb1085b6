// What the `about` of a note refers to.
import { isAbsolute, relative } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { quoted } from '../../base/shorten.ts';
import { requireDefinitions, requireFile } from '../lookup/require-named.ts';
import { isInFolder, normaliseFolder } from '../retrieval/folders.ts';
import { productFirst } from '../retrieval/neighbours.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { fileTarget, folderTarget, symbolTarget, targetAt, type Target } from './target.ts';

const MAX_CHOICES_NAMED = 10;
/** As an exploration prints a place. */
const FILE_AND_LINE = /^(.+):(\d+)$/;

function atLine(graph: CodeGraph, about: string): Target[] {
  const [, path, line] = FILE_AND_LINE.exec(about) ?? [];
  const files = path === undefined ? [] : graph.filesMatching(path);
  const symbols = files.flatMap((file) =>
    Number(line) <= graph.lines(file.path).length ? (graph.symbolAt(file.path, Number(line)) ?? []) : [],
  );
  return symbols.map(symbolTarget);
}

/** The folder of the index that `about` names, if it does. */
export function folderNamed(graph: CodeGraph, about: string): string | undefined {
  const folder = normaliseFolder(isAbsolute(about) ? relative(graph.root, about) : about);
  return !graph.file(folder) && graph.files().some(({ path }) => isInFolder(path, folder)) ? folder : undefined;
}

export function targetsOf(graph: CodeGraph, about: string): Target[] {
  const exact = targetAt(graph, about, about.split('#')[0]!);
  if (exact) return [exact];
  const files = graph.filesMatching(about).filter(({ skipped }) => !skipped);
  if (files.length > 0 && /[./\\]/.test(about)) return files.map(({ path }) => fileTarget(path));
  const folders = [folderNamed(graph, about)].flatMap((folder) => (folder ? folderTarget(folder) : []));
  // Otherwise `src/router` would be taken for any `router` under a `src`.
  if (/[/\\]/.test(about) && folders.length > 0) return folders;
  const symbols = graph.definitionsOf(about).filter(({ kind }) => kind !== 'file');
  // A constructor may have its class's name, and lies within it.
  const outermost = symbols.filter(({ parent }) => !symbols.some(({ id }) => id === parent)).sort(productFirst);
  const found = [...files.map(({ path }) => fileTarget(path)), ...outermost.map(symbolTarget), ...atLine(graph, about)];
  return found.length > 0 ? found : folders;
}

export function ambiguityOf(about: string, targets: readonly Target[]): string {
  const named = targets.slice(0, MAX_CHOICES_NAMED).map(({ key }) => key);
  const rest = targets.length > named.length ? ` and ${targets.length - named.length} more` : '';
  return `${quoted(about)} may be ${named.join(', ')}${rest}. Give one of them as about.`;
}

/** The project's own folder stands for the project, which has no target. */
export function requireTarget(graph: CodeGraph, about: string): Target | undefined {
  const targets = targetsOf(graph, about);
  if (targets.length === 1) return targets[0]!;
  if (targets.length > 1) throw new ClewError('CONFLICT', ambiguityOf(about, targets));
  if (folderNamed(graph, about) === '') return undefined;
  // These say what comes nearest, or why a file is not in the index.
  const [path = '', name] = about.split('#');
  if (name !== undefined) requireDefinitions(graph, name, path);
  else if (/[/\\]/.test(path) || graph.filesMatching(path).length > 0) requireFile(graph, path);
  else requireDefinitions(graph, path);
  throw new ClewError('NOT_FOUND', `${quoted(about)} is not in the index. Give a path, a symbol or path#name.`);
}
