import * as z from 'zod';
import { groupBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { indexPathOf } from '../../code/files/written-path.ts';
import { dependentsOf, isTest } from '../../code/retrieval/dependents.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { Change } from '../../code/usage/change.ts';
import type { SelectedTest } from '../../code/usage/test-reach.ts';
import { fileSubject, linesOfNotes, type Noted, readWithNotes } from '../notes/on-subjects.ts';
import { defineOperation } from '../operation.ts';
import { nameInput } from './inputs.ts';
import { headingOf, infoOf, type SymbolInfo } from './symbol-info.ts';
import { andMore, indent } from './wording.ts';

const MAX_SYMBOLS_SHOWN = 40;
const MAX_REASONS_SHOWN = 5;

export interface Affected extends Noted {
  /** The test files that reach the change, nearest first, and then those that may. A changed test has the distance 0. */
  tests: SelectedTest[];
  /** Whether Clew can't tell which tests the change spares. `tests` then holds all that it knows. */
  runAll: boolean;
  reasonsToRunAll: string[];
  /** With `diff`: the symbols that it changes, and those that use them. */
  changed: SymbolInfo[];
  callers: SymbolInfo[];
  /** Changed files that the index doesn't hold, such as deleted ones. */
  unknownFiles: string[];
}

function wholeFiles(graph: CodeGraph, given: string): Change[] {
  const indexed = graph.filesMatching(given).map(({ path }) => path);
  const paths = indexed.length > 0 ? indexed : [indexPathOf(graph.root, given)];
  return paths.map((path) => ({ path, isDeleted: indexed.length === 0, symbols: undefined, removedNames: [] }));
}

function section(title: string, symbols: readonly SymbolInfo[]): string[] {
  const shown = symbols.slice(0, MAX_SYMBOLS_SHOWN).map(headingOf);
  return symbols.length > 0
    ? [title, ...indent([...shown, ...andMore(symbols.length - shown.length, '--json lists all')])]
    : [];
}

function testLines({ tests, runAll, reasonsToRunAll }: Affected): string[] {
  const certain = tests.filter((test) => test.certain).map(({ file }) => file);
  const possible = tests.filter((test) => !test.certain);
  const lines =
    certain.length > 0 ? [`${counted(certain.length, 'test file')} to run, nearest first`, ...indent(certain)] : [];
  if (runAll) {
    const reasons = reasonsToRunAll.slice(0, MAX_REASONS_SHOWN);
    const omitted = andMore(reasonsToRunAll.length - reasons.length, '--json lists all');
    return [...lines, 'Run every test, because', ...indent([...reasons, ...omitted])];
  }
  if (possible.length === 0) return lines.length > 0 ? lines : ['No test is affected.'];
  const groups = [...groupBy(possible, ({ reason }) => reason)];
  return [
    ...lines,
    `${counted(possible.length, certain.length > 0 ? 'more test file' : 'test file')} to run, which may reach the change`,
    ...indent(groups.flatMap(([reason, group]) => [`Because ${reason}`, ...indent(group.map(({ file }) => file))])),
  ];
}

export const affected = defineOperation({
  name: 'codegraph_affected',
  summary: 'List the tests to run after a change: those that reach it, then those that may',
  tool: false,
  input: z.object({
    files: z.array(nameInput).default([]).describe('The changed files'),
    diff: z
      .union([z.boolean(), nameInput])
      .optional()
      .describe('Start from the symbols that differ from a git revision (HEAD)'),
    depth: z
      .int()
      .min(1)
      .max(50)
      .optional()
      .describe('Leave out the tests that are more steps away, which is not safe'),
    filter: nameInput.optional().describe('A glob that says which files are tests'),
  }),
  async run({ files, diff, depth = Infinity, filter }, context): Promise<Affected> {
    const [{ changeOf, editsSince }, { selectTests }] = await Promise.all([
      import('../../code/usage/change.ts'),
      import('../../code/usage/select-tests.ts'),
    ]);
    const edits = diff ? await editsSince((await context.project()).root, diff === true ? 'HEAD' : diff) : [];
    return readWithNotes(context, (graph, notesOf) => {
      const edited = edits.map((edit) => changeOf(graph, edit));
      const changes = [...edited, ...files.flatMap((path) => wholeFiles(graph, path))];
      const changed = edited.flatMap(({ path, symbols }) => symbols ?? graph.symbolsIn(path));
      const callers = dependentsOf(graph, changed, { depth: 1 }).filter(({ symbol }) => !isTest(symbol));
      const { tests, reasonsToRunAll } = selectTests(graph, changes, filter, depth);
      const subjects = changes.flatMap(({ path, symbols }) => [
        fileSubject(path),
        ...(symbols ?? graph.symbolsIn(path)),
      ]);
      return {
        ...notesOf([subjects])[0],
        tests,
        runAll: reasonsToRunAll.length > 0,
        reasonsToRunAll,
        changed: changed.map(infoOf),
        callers: callers.map(({ symbol }) => infoOf(symbol)),
        unknownFiles: changes.map(({ path }) => path).filter((path) => !graph.file(path)),
      };
    });
  },
  render: (answer) =>
    [
      ...section('Changed', answer.changed),
      ...linesOfNotes(answer),
      ...section('Used by', answer.callers),
      ...(answer.unknownFiles.length > 0 ? [`Not in the index: ${answer.unknownFiles.join(', ')}`] : []),
      ...testLines(answer),
    ].join('\n'),
  command: {
    usage: 'affected [files...]',
    flags: { diff: '--diff [ref]', depth: '-d, --depth <n>', filter: '-f, --filter <glob>' },
    stdin: 'files',
    renderQuietly: ({ tests }) => tests.map(({ file }) => file).join('\n'),
  },
});
