import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { OUTLINE_SAMPLES } from '../../../../test/support/outline-samples.ts';
import { scratchProject } from '../../../../test/support/scratch-project.ts';
import { cellsOf } from '../../files/notebooks.ts';
import { explore } from '../../retrieval/explore.ts';
import { renderAnswer } from '../../retrieval/render.ts';
import { findUnused } from '../../usage/find-unused.ts';
import { selectTests } from '../../usage/select-tests.ts';
import { languageOf } from '../registry.ts';
import { OUTLINE_LANGUAGES } from './languages.ts';

const DATA = new URL('data/', import.meta.url);
const withData = readdirSync(DATA).map((name) => name.replace('.ts', ''));

test('every outline language has a sample, and its data is under 80 lines', () => {
  expect(OUTLINE_SAMPLES.map(({ language }) => language).toSorted()).toEqual(
    OUTLINE_LANGUAGES.map(({ name }) => name).toSorted(),
  );
  expect(withData.filter((name) => readFileSync(new URL(`${name}.ts`, DATA), 'utf8').split('\n').length >= 80)).toEqual(
    [],
  );
});

test.each(OUTLINE_SAMPLES)('$language has just the symbols and edges of its sample', async (sample) => {
  const graph = await indexed(sample.files);
  const symbols = graph.symbols.filter(({ kind }) => kind !== 'file');
  const edges = graph.edges.filter(({ kind }) => kind !== 'contains');
  expect(
    symbols.map(({ kind, key, startLine, endLine }) => `${kind} ${key} ${startLine}-${endLine}`).toSorted(),
  ).toEqual(sample.symbols.toSorted());
  expect(edges.map(({ from, line, kind, to }) => `${from.key}:${line} ${kind} ${to.key}`).toSorted()).toEqual(
    sample.edges.toSorted(),
  );
  expect(edges.some(({ kind }) => kind === 'calls')).toBe(true);
  if (withData.includes(sample.language))
    expect(edges.filter(({ kind, inferred }) => kind !== 'imports' && !inferred)).toEqual([]);
});

describe('a call has no edge', () => {
  test.each([
    [
      'to either of two global functions',
      { 'a.R': 'f <- function() g()', 'b.R': 'g <- function() 1', 'c.R': 'g <- function() 2' },
    ],
    ['to overloads that take as many arguments', { 'a.jl': 'f() = g(1)\ng(a::Int) = 1\ng(a::String) = 2' }],
    [
      "to a test's stand-in for a library's function",
      { 'a.lua': 'function f() print(1) end', 'tests/b.lua': 'function print() end' },
    ],
    [
      "to a method that bears a library's word",
      { 'a.lua': 'function f(file) file:close() end\nfunction M:close() end' },
    ],
    [
      'to either of two methods',
      { 'a.lua': 'function f(x) x:pay_now() end\nfunction A:pay_now() end\nfunction B:pay_now() end' },
    ],
    ['to a function that is not imported', { 'A.hs': 'module A where\nf = g 1', 'B.hs': 'module B where\ng a = a' }],
    [
      'to one that is not exported',
      { 'A.hs': 'module A where\nimport B\nf = g 1', 'B.hs': 'module B (h) where\ng a = a\nh = 1' },
    ],
    ['to one that is defined too late', { 'a.ml': 'let f a = compare a a\nlet compare a b = compare b a' }],
    ["to another Makefile's target", { Makefile: 'f: g\n', 'sub/Makefile': 'g:\n' }],
  ])('%s', async (_, files) => {
    expect((await indexed(files)).callees('f')).toEqual([]);
  });
});

test.each([
  ['a.m', '#import "A.h"\n', 'objc'],
  ['a.m', 'function a()\nend\n', 'matlab'],
  ['a.m', ':- module a.\n', undefined],
  ['a.h', '#import <Foundation/Foundation.h>\n@interface A\n@end\n', 'objc'],
  ['a.h', '#ifdef __OBJC__\n@protocol A;\n#endif\nint a();\n', 'c'],
  ['a.pl', 'use strict;\n', 'perl'],
  ['a.pl', 'parent(A, B) :- father(A, B).\n', undefined],
  ['a.t', 'use Test::More;\n', 'perl'],
  ['a.t', 'Run it:\n\n  $ echo a\n', undefined],
  ['a.d', 'module a;\nprivate:\n', 'd'],
  ['a.d', 'a.o: a.c a.h\n', undefined],
  ['a.R', 'a <- 1\n', 'r'],
  ['a.r', 'REBOL [Title: "A"]\n', undefined],
  ['a.v', 'module a;\n', undefined],
  ['highlights.scm', '(identifier) @variable\n', undefined],
  ['sub/GNUmakefile', '', 'make'],
  ['Dockerfile.dev', '', 'dockerfile'],
  ['CMakeLists.txt', '', 'cmake'],
  ['run', '#!/usr/bin/env Rscript\n', 'r'],
])('%s with %j is %s', (path, text, language) => {
  expect(languageOf(path, text)?.name).toBe(language);
});

describe('beside a full language', () => {
  const FILES = {
    'src/main.ts': "import { build } from './build';\nbuild();\n",
    'src/build.ts':
      '/** Builds the site from its pages. */\nexport function build() {\n  cleanUp();\n}\nfunction cleanUp() {}\n',
    'test/other.test.ts': "test('other', () => {});\n",
    Makefile: '# Builds the site from its pages.\nbuild: pages\n\tnode src/main.ts\npages:\nclean:\n',
    Dockerfile: 'FROM node AS build\nRUN make build\n',
    'build.gradle': 'def build() { }\n',
    'src/hooks.lua': 'local M = {}\nfunction M.used() end\nfunction M.never_called() end\nreturn M\n',
    'test/hooks_spec.lua': "require('hooks').used()\n",
  };

  test.each(['build', 'clean', 'how is the site built from its pages'])(
    'build files rank below code for "%s"',
    async (question) => {
      const answer = await scratchProject(FILES).read((graph) =>
        renderAnswer(explore(graph, question, { characters: 3000, files: 6 })),
      );
      expect(/^## (\S+)/m.exec(answer)[1]).toBe('src/build.ts');
    },
  );

  test('build files keep their role', async () => {
    const files = await scratchProject(FILES).read((graph) => graph.files());
    expect(
      files
        .filter(({ role }) => role === 'config')
        .map(({ path }) => path)
        .toSorted(),
    ).toEqual(['Dockerfile', 'Makefile', 'build.gradle']);
  });

  test('nothing in outline is called unused', async () => {
    expect(await scratchProject(FILES).read(findUnused)).toMatchObject({ unused: [], onlyTested: [] });
  });

  test('a change in outline runs every test, even if one is known to reach it', async () => {
    const { tests, reasonsToRunAll } = await scratchProject(FILES).read((graph) => {
      const symbols = graph.symbolsIn('src/hooks.lua').filter(({ name }) => name === 'used');
      return selectTests(
        graph,
        [{ path: 'src/hooks.lua', isDeleted: false, symbols, removedNames: [] }],
        undefined,
        Infinity,
      );
    });
    expect(reasonsToRunAll).toEqual([expect.stringContaining('only in outline')]);
    expect(tests.map(({ file }) => file)).toEqual(['test/hooks_spec.lua', 'test/other.test.ts']);
  });
});

describe('a notebook', () => {
  const notebook = (cells, language = 'python') =>
    JSON.stringify({ cells, metadata: { language_info: { name: language } } }, null, 1);
  const code = (...source) => ({
    cell_type: 'code',
    outputs: [{ data: { 'image/png': 'iVBOR'.repeat(100_000) } }],
    source,
  });

  test('keeps the line numbers of its JSON, and loses its outputs', async () => {
    const json = notebook([code('def a():\n', '    return "b"')]);
    const { line } = (await indexed({ 'a.ipynb': json })).symbol('a');
    expect(json.split('\n')[line - 1].trim()).toBe('"def a():\\n",');
    expect(
      cellsOf(json)
        .split('\n')
        .filter((text) => text.trim()),
    ).toEqual(['# Notebook in python', 'def a():', '    return "b"']);
  });

  test('is only searched where its code is not Python, or has no lines of its own', async () => {
    const graph = await indexed({
      'a.ipynb': notebook([code('a = 1')], 'R'),
      'b.ipynb': notebook([code('%%bash\n', 'b=1')]),
      'c.ipynb': JSON.stringify({ cells: [code('def c():\n', '  pass')] }),
      'd.ipynb': '{"cells": ["a", [{"cell_type": "code", "source": "\\x',
      'e.ipynb': '{"cells": {"cell_type": {"a": "b"',
    });
    expect([graph.keys(), graph.skipped]).toEqual([[], {}]);
    expect(cellsOf(JSON.stringify({ cells: [code('def c():\n', '  pass')] }))).toContain('def c():');
  });
});
