import { counted } from '../../base/counts.ts';
import { compareText, getOrCreate, groupBy, preferring } from '../../base/collections.ts';
import { isProgram } from '../languages/registry.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type CodeSymbol, compareSymbols } from '../store/graph-types.ts';
import { fileOfSymbol } from '../store/schema.ts';
import { spotOf } from './answer.ts';
import { isInFolder } from './folders.ts';

/** A folder with all below it, or without the subfolders that are listed apart. */
interface Area {
  folder: string;
  files: IndexedFile[];
  lines: number;
  isWhole: boolean;
}

/** Types and functions say what a folder is for; a much-used constant or field doesn't. */
const CENTRALITY: Partial<Record<CodeSymbol['kind'], number>> = {
  class: 1.5,
  component: 1,
  interface: 1,
  function: 1,
  method: 0.6,
  type: 0.4,
  enum: 0.5,
  macro: 0.4,
  constant: 0.3,
  variable: 0.3,
};
const CHARACTERS_PER_AREA = 330;
const MAX_AREAS = 40;
const MAX_ENTRY_POINTS = 8;
const ENTRY_FILE = /(?:^|\/)(?:__main__|main|cli|manage|server|app|index|lib|program)\.\w+$/i;

const areaOf = (folder: string, files: IndexedFile[], isWhole: boolean): Area => ({
  folder,
  files,
  lines: files.reduce((sum, file) => sum + file.lines, 0),
  isWhole,
});
const bySize = (a: Area, b: Area): number => b.lines - a.lines || compareText(a.folder, b.folder);
const labelOf = ({ folder }: Area): string => (folder === '' ? './' : `${folder}/`);

/** An area's subfolders of at least `minLines`, and what is left of it. */
function split({ folder, files }: Area, minLines: number): Area[] {
  const start = folder === '' ? 0 : folder.length + 1;
  const groups = groupBy(files, ({ path }) =>
    path.includes('/', start) ? path.slice(0, path.indexOf('/', start)) : folder,
  );
  const parts = [...groups].map(([subfolder, inside]) => areaOf(subfolder, inside, true));
  const listed = parts.filter((part) => part.folder !== folder && part.lines >= minLines);
  const rest = parts.filter((part) => !listed.includes(part)).flatMap((part) => part.files);
  return rest.length > 0 ? [...listed, areaOf(folder, rest, false)] : listed;
}

/** Opens the largest folder again and again, until all are of a size that `count` lines can describe. */
function areasOf(whole: Area, count: number): Area[] {
  let areas = [whole];
  for (;;) {
    const largest = areas.filter(({ isWhole }) => isWhole).toSorted(bySize)[0];
    if (!largest || largest.lines < (2 * whole.lines) / count) return areas.toSorted(bySize);
    areas = [...areas.filter((area) => area !== largest), ...split(largest, whole.lines / count / 3)];
  }
}

/** Each area's symbols that the most other files use. */
function centralSymbols(
  graph: CodeGraph,
  files: readonly IndexedFile[],
  areas: readonly Area[],
): Map<Area, CodeSymbol[]> {
  const users = new Map(graph.userCounts(files));
  const areaOfFile = new Map(areas.flatMap((area) => area.files.map(({ id }) => [id, area] as const)));
  const byArea = groupBy(users.keys(), (id) => areaOfFile.get(fileOfSymbol(id)));
  return new Map(
    areas.map((area) => {
      const counts = (byArea.get(area) ?? []).map((id) => users.get(id)!).toSorted((a, b) => b - a);
      const leading = (byArea.get(area) ?? []).filter((id) => users.get(id)! >= (counts[30] ?? 0));
      const weightOf = ({ id, kind }: CodeSymbol): number => users.get(id)! * (CENTRALITY[kind] ?? 0);
      const symbols = graph.symbols.withIds(leading).filter((symbol) => weightOf(symbol) > 0);
      return [area, symbols.toSorted((a, b) => weightOf(b) - weightOf(a) || compareSymbols(a, b))];
    }),
  );
}

function dependenciesOf(graph: CodeGraph, areas: readonly Area[]): Map<Area, Area[]> {
  const areaOfFile = new Map(areas.flatMap((area) => area.files.map(({ id }) => [id, area] as const)));
  return new Map(
    areas.map((area) => {
      const counts = new Map<Area, number>();
      for (const [file, count] of graph.usedFiles(area.files)) {
        const used = areaOfFile.get(file);
        if (used && used !== area) counts.set(used, getOrCreate(counts, used, () => 0) + count);
      }
      return [area, [...counts.keys()].toSorted((a, b) => counts.get(b)! - counts.get(a)! || bySize(a, b))];
    }),
  );
}

function entryPointLines(graph: CodeGraph, files: readonly IndexedFile[]): string[] {
  const paths = new Set(files.map(({ path }) => path));
  const depthOf = (path: string): number => path.split('/').length;
  const mains = graph
    .symbolsNamed('main')
    .filter(({ file, kind }) => paths.has(file) && (kind === 'function' || kind === 'method'));
  const mainLanguages = new Set(mains.map(({ language }) => language));
  const named = files
    .filter(({ path, language }) => ENTRY_FILE.test(path) && !mainLanguages.has(language))
    .map(({ path }) => path);
  const shallowest = named.reduce((least, path) => Math.min(least, depthOf(path)), Infinity);
  const entries = [
    ...mains.map(({ file, line }) => ({ file, text: `main ${file}:${line}` })),
    ...named
      .filter((file) => depthOf(file) <= shallowest + Number(named.length < 30))
      .map((file) => ({ file, text: file })),
  ].toSorted((a, b) => depthOf(a.file) - depthOf(b.file));
  const routes = graph.symbolsOfKind('route').filter(({ file }) => paths.has(file));
  const listed = (label: string, items: readonly string[]): string[] => {
    const more = items.length > MAX_ENTRY_POINTS ? [`+${items.length - MAX_ENTRY_POINTS} more`] : [];
    return items.length > 0 ? [`${label}: ${[...items.slice(0, MAX_ENTRY_POINTS), ...more].join(', ')}`] : [];
  };
  return [
    ...listed(
      'Entry points',
      entries.map(({ text }) => text),
    ),
    ...listed(
      'Routes',
      routes.map(({ name, file, line }) => `${name} ${file}:${line}`),
    ),
  ];
}

function summaryLine(folder: string, code: readonly IndexedFile[], product: Area): string {
  const languages = [...groupBy(product.files, ({ language }) => language)]
    .map(([language, files]) => areaOf(language, files, true))
    .toSorted(bySize)
    .map(({ folder: language, lines }) => `${language} ${Math.round((100 * lines) / product.lines)}%`)
    .filter((share) => !share.endsWith(' 0%'));
  const tests = code.filter(({ role }) => role === 'test').length;
  const size = `${counted(product.files.length, 'source file')}, ${counted(product.lines, 'line')}`;
  return `Map of ${folder === '' ? 'the project' : `${folder}/`}: ${size} (${languages.join(', ')}); ${counted(tests, 'test file')}`;
}

/** The main folders, their central symbols and what they use, and the entry points, within `characters`. */
export function projectMap(graph: CodeGraph, folder: string, characters: number): string[] {
  const code = graph.files().filter((file) => isProgram(file) && isInFolder(file.path, folder));
  const product = areaOf(folder, [...preferring(code, ({ role }) => role === 'product')], true);
  if (code.length === 0) return [];
  const count = Math.min(MAX_AREAS, Math.max(2, Math.floor(characters / CHARACTERS_PER_AREA)));
  const all = areasOf(product, count);
  const areas = all.slice(0, count);
  const users = graph.files().filter(({ role }) => role === 'product' || product.files[0]!.role !== 'product');
  const [central, dependencies] = [centralSymbols(graph, users, areas), dependenciesOf(graph, areas)];
  const describe = (area: Area, detail: number): string[] => {
    const start = area.folder === '' ? 0 : area.folder.length + 1;
    const symbols = central
      .get(area)!
      .slice(0, detail)
      .map((symbol) => `${spotOf(symbol).name} ${symbol.file.slice(start)}:${symbol.line}`);
    const uses = dependencies.get(area)!.slice(0, Math.min(3, detail)).map(labelOf);
    const heading = `${labelOf(area)} ${counted(area.files.length, 'file')}, ${counted(area.lines, 'line')}`;
    return [
      uses.length > 0 ? `${heading} → ${uses.join(', ')}` : heading,
      ...(symbols.length > 0 ? [`  ${symbols.join(', ')}`] : []),
    ];
  };
  const head = [summaryLine(folder, code, product), ...entryPointLines(graph, product.files)];
  const rest = all.length > count ? [`+${counted(all.length - count, 'smaller folder')}`] : [];
  const listed = areas.toSorted((a, b) => compareText(a.folder, b.folder));
  for (let detail = Math.max(5, Math.min(12, Math.floor(characters / areas.length / 90))); ; detail--) {
    const lines = [...head, ...listed.flatMap((area) => describe(area, detail)), ...rest];
    if (lines.join('\n').length <= characters) return lines;
    let length = -1;
    if (detail === 0) return lines.filter((line) => length + line.length < characters && (length += line.length + 1));
  }
}
