import { isAbsolute, posix, relative } from 'node:path';
import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { compareText, groupBy } from '../../base/collections.ts';
import { globMatcher } from '../../base/glob.ts';
import { isWithin, nameOf, parentOf, pathBelow } from '../../code/files/paths.ts';
import type { IndexedFile } from '../../code/store/catalog.ts';
import { defineOperation } from '../operation.ts';
import { nameInput } from './inputs.ts';
import { indent } from './wording.ts';

/** Without `maxDepth`, a tree is as deep as fits in this many lines. */
const MAX_TREE_LINES = 400;
const FORMATS = ['tree', 'flat', 'grouped'] as const;

export interface ListedFile {
  path: string;
  /** `text` for a file that is only searched by its words. */
  language: string;
  lines: number;
  symbols: number;
}

export interface FileList {
  folder: string;
  files: ListedFile[];
  format: (typeof FORMATS)[number];
  includeMetadata: boolean;
  maxDepth: number | undefined;
}

export function listedFile({ path, language, lines, symbols }: IndexedFile): ListedFile {
  return { path, language: language || 'text', lines, symbols };
}

function folderFrom(root: string, path: string): string {
  const fromRoot = (isAbsolute(path) && path !== '/' ? relative(root, path) : path).replaceAll('\\', '/');
  return posix.normalize(fromRoot).replace(/^\.(?:\/|$)|\/$/g, '');
}

function depthOf(list: FileList, file: ListedFile): number {
  return pathBelow(list.folder, file.path).split('/').length;
}

function describe(label: string, { lines, symbols }: ListedFile, list: FileList): string {
  if (!list.includeMetadata) return label;
  return `${label} (${counted(lines, 'line')}${symbols > 0 ? `, ${counted(symbols, 'symbol')}` : ''})`;
}

function treeLines(list: FileList, folder: string, files: readonly ListedFile[], depth: number): string[] {
  const below = files.filter(({ path }) => parentOf(path) !== folder);
  const subfolders = [...groupBy(below, ({ path }) => pathBelow(folder, path).split('/')[0]!)];
  return [
    ...subfolders.flatMap(([name, inside]) => {
      if (depth === 1) return [`${name}/ (${counted(inside.length, 'file')})`];
      return [`${name}/`, ...indent(treeLines(list, posix.join(folder, name), inside, depth - 1))];
    }),
    ...files.filter(({ path }) => parentOf(path) === folder).map((file) => describe(nameOf(file.path), file, list)),
  ];
}

function tree(list: FileList): string[] {
  const { folder, files, maxDepth } = list;
  if (maxDepth !== undefined) return treeLines(list, folder, files, maxDepth);
  const fullDepth = files.reduce((deepest, file) => Math.max(deepest, depthOf(list, file)), 1);
  let lines = treeLines(list, folder, files, 1);
  for (let depth = 2; depth <= fullDepth; depth++) {
    const deeper = treeLines(list, folder, files, depth);
    if (deeper.length > MAX_TREE_LINES) break;
    lines = deeper;
  }
  return lines;
}

function render(list: FileList): string {
  const { files, format, folder, maxDepth = Infinity } = list;
  if (files.length === 0) return 'No results.';
  if (format === 'tree')
    return [`${folder || '.'}/ (${counted(files.length, 'file')})`, ...indent(tree(list))].join('\n');

  const shown = files.filter((file) => depthOf(list, file) <= maxDepth);
  const deeper = files.length > shown.length ? [`… ${counted(files.length - shown.length, 'file')} deeper down`] : [];
  const lineOf = (file: ListedFile): string => describe(file.path, file, list);
  if (format === 'flat') return [...shown.map(lineOf), ...deeper].join('\n');
  const groups = [...groupBy(shown, ({ language }) => language)]
    .toSorted(([a], [b]) => Number(a === 'text') - Number(b === 'text') || compareText(a, b))
    .flatMap(([language, group]) => [`${language} (${counted(group.length, 'file')})`, ...indent(group.map(lineOf))]);
  return [...groups, ...deeper].join('\n');
}

export const files = defineOperation({
  name: 'codegraph_files',
  summary: 'List the indexed files',
  input: z.object({
    path: z.string().optional().describe('Only this folder'),
    pattern: nameInput.optional().describe('Only paths that match this glob, such as *.ts or src/**/*.py'),
    format: z.enum(FORMATS).default('tree').describe('The layout; grouped is by language'),
    includeMetadata: z.boolean().default(true).describe('The counts of lines and symbols'),
    maxDepth: z.int().min(1).optional().describe('How many levels of folders to show'),
  }),
  run: ({ path = '', pattern = '*', format, includeMetadata, maxDepth }, context) =>
    context.read((graph): FileList => {
      const wanted = folderFrom(graph.root, path);
      const folder = graph.file(wanted) ? parentOf(wanted) : wanted;
      const matches = globMatcher(pattern);
      const found = graph
        .files()
        .filter((file) => !file.skipped && isWithin(wanted, file.path))
        .filter((file) => matches(file.path) || matches(pathBelow(folder, file.path)));
      return { folder, files: found.map(listedFile), format, includeMetadata, maxDepth };
    }),
  render,
  command: {
    usage: 'files',
    flags: { path: '--filter <folder>', pattern: '--pattern <glob>', includeMetadata: '--no-metadata' },
  },
});
