/** Which tests to run after a change. Wherever the graph can't tell, the choice widens: to importers, then to all. */
import { compareText, uniqueBy } from '../../base/collections.ts';
import { globMatcher } from '../../base/glob.ts';
import { nameOf } from '../files/paths.ts';
import { roleOf } from '../files/role.ts';
import { languageNamed, languageOf } from '../languages/registry.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Change } from './change.ts';
import { namesOf, pathsIn } from './file-links.ts';
import { Inventory, type Part, type Source } from './inventory.ts';
import { wordOf } from './scan-text.ts';
import { nameOfPart } from './step.ts';
import { testFilesOf, testsAround } from './test-files.ts';
import { type SelectedTest, TestReach } from './test-reach.ts';
import { isShipped } from './traits.ts';

export interface Selection {
  /** The certain ones first, and among either kind the nearest. */
  tests: SelectedTest[];
  /** Why every test should be run, if it should. `tests` then holds them all. */
  reasonsToRunAll: string[];
}

const MEDIA = /\.(?:png|jpe?g|gif|ico|webp|avif|svg|mp[34]|webm|woff2?|[to]tf|pdf|css|scss|sass|less)$/i;
/** What only people, editors and hosting services read. */
const INERT =
  /(?:^|\/)(?:\.github|\.vscode|\.idea|\.changeset|\.devcontainer)\/|(?:^|\/)(?:\.(?:git|docker|npm|prettier|eslint)ignore|\.editorconfig|\.mailmap|\.prettierrc[^/]*|CODEOWNERS)$/;
/** What decides how all the code is built, or with which libraries. */
const MANIFEST =
  /(?:^|\/)(?:package\.json|[jt]sconfig[^/]*\.json|pyproject\.toml|setup\.cfg|requirements[^/]*\.txt|go\.(?:mod|sum)|Cargo\.toml|pom\.xml|Gemfile|composer\.json|\.env[^/]*|[^/]*[.-]lock(?:\.json|\.yaml)?|[^/]*\.(?:csproj|gemspec|gradle))$/;
const SCHEMA =
  /(?:^|\/)(?:migrations?|migrate|changelog|alembic)\/.*\.(?!md$)\w+$|(?:^|\/)(?:schema|structure)\.(?:rb|sql|prisma)$/i;

class Selector {
  readonly reasonsToRunAll: string[] = [];
  readonly #inventory: Inventory;
  readonly #reach: TestReach;
  readonly #changed: Part[] = [];
  readonly #found: SelectedTest[] = [];
  /** The tests to which no path leads, each with the reason for running it. */
  readonly #pathless: [file: string, reason: string][] = [];

  constructor(graph: CodeGraph, filter: string | undefined) {
    this.#inventory = new Inventory(graph);
    this.#reach = new TestReach(this.#inventory, testFilesOf(this.#inventory, filter));
  }

  add(change: Change): void {
    const { path, symbols, removedNames } = change;
    const source = this.#inventory.sources.get(path);
    const isCode = source ? source.family !== '' : languageOf(path, '') !== undefined;
    const role = source && !source.file.skipped ? source.file.role : roleOf(path, '', isCode);
    const isOutline = (source ? languageNamed(source.file.language) : languageOf(path, ''))?.isOutline ?? false;
    if (symbols?.length === 0 && removedNames.length === 0 && !isOutline) return;
    const parts = symbols?.map(({ id }) => this.#inventory.byId.get(id)!) ?? source?.parts ?? [];
    this.#changed.push(...parts);
    const users = this.#usersOfRemoved(change, source);
    const isReached = users > 0 || parts.some((part) => this.#reach.isReached(part));

    if (MANIFEST.test(path) && role !== 'test')
      this.reasonsToRunAll.push(`${path} decides how all the code is built or run`);
    else if (SCHEMA.test(path) && role !== 'docs')
      this.reasonsToRunAll.push(`${path} shapes the database of every test`);
    else if (INERT.test(path) || role === 'docs' || (MEDIA.test(path) && role !== 'test')) return;
    else if (role === 'test') this.#addSupport(change, parts, isReached && !isOutline);
    else if (isOutline) this.reasonsToRunAll.push(`${path} is read only in outline, so not all its users are known`);
    else if (role === 'config' && !this.#isData(source, parts, users))
      this.reasonsToRunAll.push(`${path} is configuration, which any test may read`);
    else if (source && symbols) this.#widen(source, parts);
    else if (!isReached) this.reasonsToRunAll.push(`no test is known to reach ${path}`);
    if (role !== 'test' && (!source || isShipped(source.parts[0]!))) this.#pathless.push(...this.#reach.opaqueTests());
  }

  tests(depth: number): SelectedTest[] {
    const found = [...this.#reach.testsOf(this.#changed), ...this.#found]
      .filter(({ distance }) => distance <= depth)
      .toSorted(
        (a, b) => Number(b.certain) - Number(a.certain) || a.distance - b.distance || compareText(a.file, b.file),
      );
    const [firstReason] = this.reasonsToRunAll;
    const all = firstReason ? this.#reach.tests.map(({ source }) => [source.file.path, firstReason] as const) : [];
    const distance = found.reduce((farthest, test) => Math.max(farthest, test.distance), 0) + 1;
    const rest = [...this.#pathless, ...all].map(([file, reason]) => ({ file, distance, certain: false, reason }));
    return uniqueBy([...found, ...rest], ({ file }) => file);
  }

  #addPossible(parts: readonly Part[], reason: string): number {
    const tests = this.#reach.testsOf(parts);
    for (const { file, distance } of tests) this.#found.push({ file, distance: distance + 1, certain: false, reason });
    return tests.length;
  }

  /** A file of data that the code names, or of texts whose users are known, is no setting of the whole project. */
  #isData(source: Source | undefined, parts: readonly Part[], users: number): boolean {
    if (!source || source.file.skipped) return users > 0 && !source;
    if (source.family !== '' || source.parts.some(({ symbol }) => symbol.kind === 'setting')) return false;
    return parts.some((part) => this.#reach.isReached(part));
  }

  /** For what no test is known to reach, those that load its file stand in, or else all. */
  #widen({ parts: [file] }: Source, parts: readonly Part[]): void {
    const [lost] = parts.filter((part) => !this.#reach.isReached(part));
    if (!lost) return;
    const reason = `it loads ${nameOfPart(file!)}, and nothing better is known of ${nameOfPart(lost)}`;
    if (this.#addPossible([file!], reason) === 0)
      this.reasonsToRunAll.push(`no test is known to reach ${nameOfPart(lost)}`);
  }

  /** A fixture or a helper that nothing is known to use belongs to the tests around it. */
  #addSupport({ path, isDeleted }: Change, parts: readonly Part[], isReached: boolean): void {
    const isTestItself =
      isDeleted && /[._-](?:test|spec)\.|(?:^|\/)test_|Tests?\.\w+$/.test(path) && !path.endsWith('.snap');
    const isKnown = isReached && (parts[0]?.source.family !== '' || this.#isSpelledOut(path));
    if (isKnown || isTestItself) return;
    for (const { source } of testsAround(path, this.#reach.tests))
      this.#pathless.push([source.file.path, `it lies near ${path}`]);
  }

  #isSpelledOut(path: string): boolean {
    return this.#inventory.parts.some(({ strings }) => strings.some(({ content }) => content.endsWith(nameOf(path))));
  }

  /** Adds the tests of whatever still names a removed symbol, or a file that the index lacks. Returns how many. */
  #usersOfRemoved({ path, removedNames }: Change, source: Source | undefined): number {
    const { graph, sources } = this.#inventory;
    const words = removedNames.map(wordOf).filter(Boolean);
    const [names, family] = [source ? new Set() : namesOf(path), languageOf(path, '')?.family];
    if (words.length + names.size === 0) return 0;
    const anyWord = new RegExp(words.length > 0 ? String.raw`\b(?:${words.join('|')})\b` : '(?!)');
    const users: Part[] = [];
    for (const other of [...sources.values()].filter(({ file }) => file.role !== 'docs')) {
      const lines = other.family === '' || other.family === family || !source ? graph.lines(other.file.path) : [];
      lines.forEach((text, at) => {
        const isImport = other.listingLines.has(at + 1);
        const paths =
          names.size === 0 ? [] : text.split(/[^\w@~/.-]+/).filter((run) => isImport || /\w[./]\w/.test(run));
        const namesFile = paths.some((run) =>
          pathsIn(run).some((each) => names.has(each) || names.has(each.replace(/\.js$/, ''))),
        );
        const namesSymbol = (other.family === '' || other.family === family) && anyWord.test(text);
        if (namesFile || namesSymbol)
          users.push(this.#inventory.byId.get(graph.symbolAt(other.file.path, at + 1)?.id ?? -1) ?? other.parts[0]!);
      });
    }
    return this.#addPossible(
      users,
      source ? `it reaches code that names what was removed from ${path}` : `it reaches code that names ${path}`,
    );
  }
}

function everyTest(graph: CodeGraph, filter: string | undefined, reason: string): Selection {
  const isChosen = filter === undefined ? undefined : globMatcher(filter);
  const files = graph
    .files()
    .filter(({ path, role, language }) => isChosen?.(path) ?? (role === 'test' && language !== ''));
  return {
    tests: files.map(({ path }) => ({ file: path, distance: 1, certain: false, reason })),
    reasonsToRunAll: [reason],
  };
}

/** `filter` is a glob that says which files are tests. `depth` leaves out those that are more steps away. */
export function selectTests(
  graph: CodeGraph,
  changes: readonly Change[],
  filter: string | undefined,
  depth: number,
): Selection {
  if (changes.length === 0) return { tests: [], reasonsToRunAll: [] };
  if (!Inventory.fits(graph)) return everyTest(graph, filter, 'the project is too large to follow every possible call');
  const selector = new Selector(graph, filter);
  for (const change of changes) selector.add(change);
  return { tests: selector.tests(depth), reasonsToRunAll: selector.reasonsToRunAll };
}
