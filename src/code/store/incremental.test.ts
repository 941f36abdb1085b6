import { readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { graphOf, graphText } from '../../../test/support/indexed.ts';
import { loadSamples } from '../../../test/support/language-sample.ts';
import { currentDatabase, scratchProject, writeFiles } from '../../../test/support/scratch-project.ts';
import { supervise } from '../../base/checkpoint.ts';
import { Database } from '../../base/sqlite.ts';
import { explore } from '../retrieval/explore.ts';
import { renderAnswer } from '../retrieval/render.ts';
import { StoredLinker } from './link-rows.ts';
import { OpenIndex } from './open-index.ts';
import { readMeta } from './schema.ts';

const samples = await loadSamples();
const pick = (items, seed) => items[seed % items.length];
const wordsOf = (text) => text.match(/[A-Za-z_]\w{2,}/g) ?? ['word'];

function changeLines(text, seed, change) {
  const lines = text.split('\n');
  change(lines, seed % lines.length);
  return lines.join('\n');
}

function insertAt(text, places, seed, addition) {
  const at = pick([...text.matchAll(places)], seed)?.index ?? 0;
  return text.slice(0, at) + addition + text.slice(at);
}

/** Each takes the files, one of their paths and a random number, and gives the files that it writes or (null) deletes. */
const EDITS = {
  deleteLine: (files, path, seed) => ({ [path]: changeLines(files[path], seed, (lines, at) => lines.splice(at, 1)) }),
  repeatLine: (files, path, seed) => ({
    [path]: changeLines(files[path], seed, (lines, at) => lines.splice(at, 0, lines[at])),
  }),
  shiftLines: (files, path) => ({ [path]: files[path].replace('\n', '\n\n\n') }),
  renameWord: (files, path, seed) => ({ [path]: files[path].replaceAll(pick(wordsOf(files[path]), seed), 'renamed') }),
  swapWord: (files, path, seed) => ({
    [path]: files[path].replaceAll(
      pick(wordsOf(files[path]), seed),
      pick(wordsOf(Object.values(files).join(' ')), seed >> 8),
    ),
  }),
  addFirstInBrackets: (files, path, seed) => ({ [path]: insertAt(files[path], /(?<=\w\()(?!\))/g, seed, 'extra, ') }),
  addLastInBrackets: (files, path, seed) => ({ [path]: insertAt(files[path], /(?<!\()(?=\))/g, seed, ', extra') }),
  empty: (_, path) => ({ [path]: '' }),
  remove: (_, path) => ({ [path]: null }),
  copyBeside: (files, path) => ({ [path.replace(/(\.\w+)?$/, 'Copy$1')]: files[path] }),
  move: (files, path, seed) => ({
    [path]: null,
    [join(dirname(pick(Object.keys(files), seed)), seed & 256 ? 'sub' : '', path.split('/').at(-1)).replaceAll(
      '\\',
      '/',
    )]: files[path],
  }),
  ignore: (_, path, seed) => ({ '.clewignore': seed & 1 ? `/${path}\n` : '' }),
  restore: (_, __, seed, original) => Object.fromEntries([pick(Object.entries(original), seed)]),
};

const edit = fc.record({ kind: fc.constantFrom(...Object.keys(EDITS)), file: fc.nat(), seed: fc.noBias(fc.nat()) });

async function stateOf(project, questions) {
  const answers = await project.read((graph) => [
    ...questions.map((question) => renderAnswer(explore(graph, question, { characters: 3000, files: 6 }))),
    JSON.stringify({ ...graph.totals(), indexBytes: 0 }),
  ]);
  return [graphText(await graphOf(project)), ...answers].join('\n\n');
}

async function freshStateOf(files, questions) {
  const project = scratchProject(files);
  const state = await stateOf(project, questions);
  project.close();
  return state;
}

describe.each(samples)('$language', (sample) => {
  test('after any edits, the graph and the answers are those of a new index', async () => {
    const [from, to] = sample.calls[0].map((key) => /(\w+)(?:\(.*\))?$/.exec(key)[1]);
    const questions = [
      to,
      `how does ${from} reach ${to}`,
      wordsOf(Object.values(sample.files).join(' ')).slice(0, 60).join(' '),
    ];
    const history = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 });
    const replay = async (steps) => {
      const files = { ...sample.files };
      const project = scratchProject(files);
      await project.refresh();
      for (const edits of steps) {
        for (const { kind, file, seed } of edits) {
          const paths = Object.keys(files).toSorted();
          const changes = EDITS[paths.length > 1 ? kind : 'restore'](files, pick(paths, file), seed, sample.files);
          for (const [path, text] of Object.entries(changes)) {
            if (text === null) {
              delete files[path];
              rmSync(join(project.root, path));
            } else writeFiles(project.root, { [path]: (files[path] = text) });
          }
        }
        expect((await project.refresh()).rebuilt).toBe(false);
        expect(await stateOf(project, questions)).toBe(await freshStateOf(files, questions));
      }
      project.close();
    };
    const numRuns = Number(process.env.CLEW_TEST_RUNS ?? 3);
    await fc.assert(fc.asyncProperty(history, replay), { seed: 7, numRuns, endOnFailure: true });
  }, 600_000);

  test('a file depends on the same lookups, whatever was linked before it', async () => {
    const project = scratchProject(sample.files);
    await project.refresh();
    const location = currentDatabase(project);
    const index = new OpenIndex(project.root, dirname(location), basename(location));
    index.catchUp();
    const paths = [...index.catalog.byPath.values()].filter(({ language }) => language).map(({ path }) => path);
    const warm = await StoredLinker.open(index);
    for (const path of paths) warm.link(path);
    for (const path of paths) {
      const cold = await StoredLinker.open(index);
      expect(new Set(warm.link(path).lookups), path).toEqual(new Set(cold.link(path).lookups));
    }
    index.close();
  });
});

describe('what a refresh relinks', () => {
  const files = {
    'money.ts':
      'export function round(n: number) { return n; }\nexport function format(n: number) { return `${n}`; }\n',
    'cart.ts': "import { round } from './money';\nexport function total() { return round(1); }\n",
    'label.ts': "import { format, pad } from './money';\nexport function label() { return pad(format(1)); }\n",
  };

  async function relinkedBy(change) {
    const project = scratchProject(files);
    await project.refresh();
    writeFiles(project.root, { 'money.ts': change(files['money.ts']) });
    let relinked = 0;
    supervise({ onProgress: ({ stage, total }) => stage === 'Linking' && (relinked = total) });
    await project.refresh();
    supervise({});
    return relinked;
  }

  test('an edit that leaves the surface alone relinks that file alone', async () => {
    expect(
      await relinkedBy((text) => `// moved down\n\n${text.replace('return n;', 'console.log(n); return n;')}`),
    ).toBe(1);
  });

  test('a new name relinks only the files that looked for it in vain', async () => {
    expect(await relinkedBy((text) => `${text}export function unused() {}\n`)).toBe(1);
    expect(await relinkedBy((text) => `${text}export function pad(text: string) { return text; }\n`)).toBe(2);
  });

  test('a new parameter relinks no caller that gives it nothing', async () => {
    expect(await relinkedBy((text) => text.replace('round(n: number', 'round(n: number, digits = 0'))).toBe(1);
  });
});

describe('an edit of a function that others read', () => {
  const files = {
    'server.js':
      "import express from 'express';\nconst app = express();\napp.get('/a', () => {});\napp.post('/a', () => {});\n",
    'lib.js': [
      'export function load(path, other) { fetch(path); }',
      'export function later(first, second) { first(); }',
      "export function mount(target) { target.get('/b', () => {}); }",
      'export function unrelated() { console.log(1); }',
    ].join('\n'),
    'page.js': "import { load } from './lib.js';\nexport function show() { load('/a', '/c'); }\n",
    'jobs.js': "import { later } from './lib.js';\nfunction one() {}\nfunction two() {}\nlater(one, two);\n",
    'main.js': "import { mount } from './lib.js';\nimport { parent } from 'elsewhere';\nmount(parent);\n",
  };

  test.each([
    ['swaps its parameters', 'later(first, second) { first(); }', 'later(second, first) { first(); }', 2],
    ['swaps those of a wrapper', 'load(path, other)', 'load(other, path)', 2],
    ['changes what a wrapper does', 'fetch(path)', "fetch(path, { method: 'POST' })", 2],
    ['names a parameter as a router', /target/g, 'router', 2],
    ['changes its neighbour', 'console.log(1)', 'console.log(1); console.log(2)', 1],
  ])('%s', async (_, from, to, expected) => {
    const project = scratchProject(files);
    await project.refresh();
    const edited = { 'lib.js': files['lib.js'].replace(from, to) };
    writeFiles(project.root, edited);
    let relinked = 0;
    supervise({ onProgress: ({ stage, total }) => stage === 'Linking' && (relinked = total) });
    await project.refresh();
    supervise({});
    expect(relinked).toBe(expected);
    expect(await stateOf(project, [])).toBe(await freshStateOf({ ...files, ...edited }, []));
  });
});

test('a renamed folder and a changed alias show in the next answer', async () => {
  const project = scratchProject({
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./old/*"] } } }',
    'main.ts': "import { run } from '@lib/run';\nexport function main() { run(); }\n",
    'old/run.ts': 'export function run() {}\n',
  });
  expect((await graphOf(project)).callees('main')).toEqual(['old/run.ts#run']);
  renameSync(join(project.root, 'old'), join(project.root, 'new'));
  expect((await graphOf(project)).callees('main')).toEqual([]);
  writeFiles(project.root, {
    'tsconfig.json': readFileSync(join(project.root, 'tsconfig.json'), 'utf8').replace('old', 'new'),
  });
  expect((await graphOf(project)).callees('main')).toEqual(['new/run.ts#run']);
});

test('many small refreshes leave few segments and the same ranking', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 6 }, (_, i) => [`m${i}.py`, `def handle_${i}():\n    return "ticket ${i}"\n`]),
  );
  const project = scratchProject(files);
  for (let round = 0; round < 60; round++) {
    const path = `m${round % 6}.py`;
    writeFiles(project.root, { [path]: (files[path] += `# ticket${round % 4 ? '' : ' ticket'} refund\n`) });
    await project.refresh();
  }
  expect(await stateOf(project, ['ticket refund'])).toBe(await freshStateOf(files, ['ticket refund']));
  const database = new Database(currentDatabase(project));
  expect(readMeta(database, 'state').segments.terms.length).toBeLessThan(6);
  database.close();
});
