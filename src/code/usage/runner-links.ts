/** Links tests to what runs with them without their naming it: set-up files, settings, and the programs they start. */
import { nameSet } from '../files/paths.ts';
import { wholeFile } from './file-links.ts';
import type { Part, Source } from './inventory.ts';
import { FOLLOWS_LINKS, FOLLOWS_REDIRECTS, type RunGraph, SERVES } from './run-graph.ts';
import { doubtOf, FREE, namedAt } from './step.ts';
import { type TestFile, testsAround } from './test-files.ts';
import { isData, isShipped } from './traits.ts';

/** The node of the tests that drive the running application from outside, and so may run anything. */
export const DRIVES_BROWSER = 'drives a browser';
const STARTS_PROGRAMS = 'starts programs';

const CUES: readonly [hub: string, words: RegExp][] = [
  [FOLLOWS_LINKS, /^(?:click|submit)/],
  [
    FOLLOWS_REDIRECTS,
    /^(?:follow|visit$)|[rR]edirects$|Follow\w*Redirect|^(?:HttpClient|CreateClient|TestClient|DefaultClient)$/,
  ],
  [DRIVES_BROWSER, /^(?:goto|[wW]eb[dD]river|cy|driven_by|browse)$/],
  [
    STARTS_PROGRAMS,
    /^(?:spawn|spawnSync|execa|execFile|execFileSync|execSync|subprocess|[pP]open\d?e?|capture\de?|ProcessBuilder|ProcessStartInfo|proc_open|cargo_bin|CARGO_BIN_EXE_\w+)$/,
  ],
];
const SET_UP = /(?:conftest|helper|set_?up|support|env|bootstrap)[^/]*(?:\/[^/]*)?$|(?:^|\/)main_test\.go$/i;
const SETTINGS =
  /(?:^|\/)(?:config|bootstrap|settings)\/|(?:^|\/)(?:\w*settings\w*|apps|Kernel)\.\w+$|\/src\/main\/resources\/[^/]+$/;
/** Entry points that run on demand or on a schedule, and not because a request is served. */
const RUNS_APART = /command|console|job|task|worker|cron|schedul|migrat|seed|admin|script|\bbin\b|\bcli\b|\bcmd\b/i;
const PROGRAM_NAMES = nameSet('main __main__ cli index server app manage program');

export function startOf({ links }: RunGraph, { source }: TestFile): number {
  return links.hub(`test ${source.file.path}`);
}

function isProgram({ file, parts, programLines }: Source): boolean {
  const stem = /([^/.]+)[^/]*$/.exec(file.path)?.[1]?.toLowerCase() ?? '';
  const hasMain = parts.some(({ symbol }) => symbol.name.toLowerCase() === 'main' && symbol.kind !== 'file');
  return hasMain || programLines.size > 0 || PROGRAM_NAMES.has(stem) || /(?:^|\/)(?:bin|exe|scripts)\//.test(file.path);
}

function linkCues(run: RunGraph, part: Part): void {
  for (const { word, line, spelling } of part.mentions) {
    if (
      (spelling !== 'bare' && spelling !== 'member' && !word.startsWith('CARGO')) ||
      part.source.listingLines.has(line)
    )
      continue;
    const isCommand =
      word === 'Command' && /\bexec\.Command|Command::new/.test(run.inventory.graph.lines(part.symbol.file)[line - 1]!);
    const hub = isCommand ? STARTS_PROGRAMS : CUES.find(([, words]) => words.test(word))?.[0];
    if (hub) run.links.link(part.index, run.links.hub(hub), namedAt(part, word, line));
  }
}

function linkSetUp(run: RunGraph, source: Source, tests: readonly TestFile[]): void {
  const [own, { path }] = [source.parts[0]!, source.file];
  const isNamed = run.links.linksInto(own.index).some(({ from }) => {
    const loader = run.inventory.parts[from];
    return loader && loader.source !== source && loader.symbol.role === 'test';
  });
  if (isNamed && !path.includes('conftest')) return;
  const step = doubtOf(own, 'may be loaded by the test runner');
  const hooks = source.parts.filter((part) => part === own || part.symbol.name === 'TestMain');
  for (const test of testsAround(path, tests))
    for (const { index } of hooks) run.links.link(startOf(run, test), index, step);
}

/** Middleware, listeners and the like, which a framework finds by itself and runs around any request. */
function linkEntryPoints(run: RunGraph): void {
  const { inventory, links } = run;
  for (const part of inventory.parts)
    if (part.symbol.kind === 'route' && isShipped(part)) links.link(part.index, links.hub(SERVES), FREE);
  const entries = inventory.graph.entryPoints().map((id) => inventory.byId.get(id)!);
  for (const part of entries.toSorted((a, b) => a.index - b.index)) {
    const isAround =
      isShipped(part) &&
      !isData(part) &&
      !part.users.some(isShipped) &&
      !RUNS_APART.test(part.symbol.key) &&
      !isProgram(part.source);
    if (isAround && !run.isUsed(part, ({ source }) => source.family === ''))
      links.link(links.hub(SERVES), part.index, doubtOf(part, 'may be run by a framework around any request'));
  }
}

export function linkRunner(run: RunGraph, tests: readonly TestFile[]): void {
  const { inventory, links } = run;
  const runnable = new Set(tests.map(({ source }) => source));
  for (const test of tests) {
    for (const { index } of test.parts) links.link(startOf(run, test), index, FREE);
    links.link(startOf(run, test), links.hub(`tests in ${test.source.family}`), FREE);
    if (test.source.family === 'shell' || test.source.family === '')
      links.link(startOf(run, test), links.hub(STARTS_PROGRAMS), doubtOf(test.parts[0]!, 'is a script'));
  }
  for (const source of inventory.sources.values()) {
    const { file, family, parts } = source;
    if (file.role === 'test') for (const part of parts) linkCues(run, part);
    if (family === '') continue;
    if (file.role === 'test' && SET_UP.test(file.path) && (!runnable.has(source) || family === 'go'))
      linkSetUp(run, source, tests);
    if (!isShipped(parts[0]!)) continue;
    if (isProgram(source))
      links.link(links.hub(STARTS_PROGRAMS), wholeFile(run, source), doubtOf(parts[0]!, 'may be started by a test'));
    const isImported = mustBeImported(source);
    if (SETTINGS.test(file.path) && !isImported && !parts.some(({ symbol }) => symbol.kind === 'route'))
      links.link(
        links.hub(`tests in ${family}`),
        wholeFile(run, source),
        doubtOf(parts[0]!, 'may be loaded by a framework'),
      );
  }
  links.link(links.hub(FOLLOWS_LINKS), links.hub(FOLLOWS_REDIRECTS), FREE);
  linkEntryPoints(run);
}

/** Where no framework loads settings by their place. */
function mustBeImported({ family }: Source): boolean {
  return !['python', 'ruby', 'php', 'jvm'].includes(family);
}
