import { globMatcher } from '../../base/glob.ts';
import { isWithin, nameOf, parentOf } from '../files/paths.ts';
import { isProgramming } from '../languages/language.ts';
import { languageNamed } from '../languages/registry.ts';
import { isTest } from '../retrieval/dependents.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Inventory, Part, Source } from './inventory.ts';

/** A file that a test runner can be given. */
export interface TestFile {
  source: Source;
  /** All its parts or, in a source file with a module of tests, that module's. */
  parts: Part[];
}

const TEST_NAME =
  /[._-](?:tests?|spec|cy|e2e|e2e-spec|test-d|unittest)\.\w+$|^(?:test|spec)_(?!helpers?\.|utils?\.)|^tests\.|[a-z\d](?:Tests?|IT|Spec)\.\w+$|\.(?:bats|phpt|feature)$/;
const OUTLINE_TEST_NAME = /^(?!.*(?:helper|util|support)).*(?:test|spec|suite|\.t(?:\.sol)?$)/i;
const DECLARES_TESTS =
  /^\s*(?:(?:\w+\.)?(?:describe|it|test|suite|context|scenario|specify)(?:\.\w+)*\s*[('"`]|(?:async )?def test|func (?:Test|test)|(?:public )?function test|@(?:\w*Test|test)\b|#?\[(?:\w+::)?(?:[Tt]est\w*|Fact|Theory)\b|TEST\w*\()/m;
const FIXTURES = /(?:^|\/)(?:_*fixtures?_*|_*mocks?_*|test_?data|__snapshots__)\//i;
const ASSERTS = /\bassert|\bexpect\(/;

function isRunnable(graph: CodeGraph, { file, family }: Source, isImported: boolean): boolean {
  if (file.role !== 'test') return false;
  if (family === '') {
    const language = languageNamed(file.language);
    if (!language?.isOutline || !isProgramming(language)) return /\.(?:bats|phpt|feature)$/.test(file.path);
    return !FIXTURES.test(file.path) && OUTLINE_TEST_NAME.test(nameOf(file.path));
  }
  if (TEST_NAME.test(nameOf(file.path))) return true;
  if (FIXTURES.test(file.path) || nameOf(file.path) === 'conftest.py') return false;
  const text = graph.lines(file.path).join('\n');
  return (
    DECLARES_TESTS.test(text) ||
    (!isImported && ASSERTS.test(text) && !/conftest|helper|setup|support/i.test(file.path))
  );
}

/** The project's tests, by path. `filter` is a glob that names them in place of the usual conventions. */
export function testFilesOf(inventory: Inventory, filter: string | undefined): TestFile[] {
  const sources = [...inventory.sources.values()];
  if (filter !== undefined) {
    const isChosen = globMatcher(filter);
    return sources.filter(({ file }) => isChosen(file.path)).map((source) => ({ source, parts: source.parts }));
  }
  const imported = new Set(
    inventory.parts.flatMap(({ uses, source }) =>
      uses.flatMap(({ target }) => (target.source === source ? [] : target.source)),
    ),
  );
  return sources.flatMap((source) => {
    if (isRunnable(inventory.graph, source, imported.has(source))) return { source, parts: source.parts };
    const parts =
      source.file.role === 'test' || source.family !== 'rust'
        ? []
        : source.parts.filter(({ symbol }) => isTest(symbol));
    return parts.length > 0 ? { source, parts } : [];
  });
}

/** The tests in the nearest folder around a path that has any. */
export function testsAround(path: string, tests: readonly TestFile[]): TestFile[] {
  for (let folder = parentOf(path); ; folder = parentOf(folder)) {
    const within = tests.filter(({ source }) => isWithin(folder, source.file.path));
    if (within.length > 0 || folder === '') return within;
  }
}
