import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('an import is known by its alias, by its package clause, or by its members after a dot', async () => {
  const graph = await indexed({
    'go.mod': 'module example.org/app/v3',
    'main.go': `package main
      import (
        c "example.org/app/v3/cache"
        "example.org/app/v3/third-party/fmtlib"
        . "example.org/app/v3/units"
      )
      func main() { c.Warm(); pretty.Print(); Metres(); }`,
    'cache/cache.go': 'package cache\nfunc Warm() {}\nfunc Print() {}',
    'third-party/fmtlib/print.go': 'package pretty\nfunc Print() {}',
    'units/units.go': 'package units\nfunc Metres() {}',
  });
  expect(graph.callees('main')).toEqual([
    'cache/cache.go#Warm',
    'third-party/fmtlib/print.go#Print',
    'units/units.go#Metres',
  ]);
});

test('other modules are found by their own path, by a replacement, or in vendor', async () => {
  const graph = await indexed({
    'app/go.mod': 'module example.org/app\nreplace (\n  upstream.io/log v1.2.0 => ../forks/log\n)',
    'app/main.go': `package main
      import ("example.org/lib/auth"; "upstream.io/log"; "other.io/uuid"; "absent.io/auth/errors")
      func main() { auth.Check(); log.Info(); uuid.New(); errors.Wrap() }`,
    'app/auth/auth.go': 'package auth\nfunc Check() {}',
    'app/errors/errors.go': 'package errors\nfunc Wrap() {}',
    'app/vendor/other.io/uuid/uuid.go': 'package uuid\nfunc New() {}',
    'library/go.mod': 'module example.org/lib',
    'library/auth/auth.go': 'package auth\nfunc Check() {}',
    'forks/log/log.go': 'package log\nfunc Info() {}',
  });
  expect(graph.callees('main')).toEqual([
    'app/vendor/other.io/uuid/uuid.go#New',
    'forks/log/log.go#Info',
    'library/auth/auth.go#Check',
  ]);
});

test('an external test package and a generator keep their names apart from the package', async () => {
  const graph = await indexed({
    'go.mod': 'module m',
    'p/p.go': 'package p\nfunc Run() { setup() }',
    'p/setup.go': 'package p\nfunc setup() {}',
    'p/gen.go': '//go:build ignore\npackage main\nfunc setup() {}',
    'p/p_test.go': 'package p_test\nimport "m/p"\nfunc TestRun() { setup(); p.Run() }',
    'p/setup_test.go': 'package p_test\nfunc setup() {}',
  });
  expect(graph.callees('Run')).toEqual(['p/setup.go#setup']);
  expect(graph.callees('TestRun')).toEqual(['p/p.go#Run', 'p/setup_test.go#setup']);
});

test('a call reaches each build variant, unless its own file has one', async () => {
  const graph = await indexed({
    'main.go': 'package p\nfunc run() { poll() }',
    'poll_linux.go': 'package p\nfunc poll() {}\nfunc spin() { poll() }',
    'poll_windows.go': 'package p\nfunc poll() {}',
  });
  expect(graph.callees('run')).toEqual(['poll_linux.go#poll', 'poll_windows.go#poll']);
  expect(graph.callees('spin')).toEqual(['poll_linux.go#poll']);
});

test('locals, the standard library and predeclared functions hide their namesakes', async () => {
  const graph = await indexed({
    'go.mod': 'module m',
    'a.go': `package p
      import ("os"; "m/store")
      func run(flush func(), store *os.File) {
        flush()
        store.Close()
        file, _ := os.Open("x")
        file.Close()
        if load := func() {}; true { load() }
        _ = min(1, 2)
      }
      func later() { { load := 1; _ = load }; load() }`,
    'b.go': 'package p\ntype T struct{}\nfunc (T) Close() {}\nfunc Open() {}\nfunc flush() {}\nfunc load() {}',
    'store/store.go': 'package store\nfunc Close() {}\nfunc min() {}',
  });
  expect(graph.callees('run')).toEqual([]);
  expect(graph.callees('later')).toEqual(['b.go#load']);
});

test("a variable that differs between builds has the usual build's type", async () => {
  const graph = await indexed({
    'main.go': 'package p\nfunc run() { codec.Encode() }',
    'a.go': '//go:build slim && (linux || go1.21)\npackage p\nvar codec Slim\ntype Slim int\nfunc (Slim) Encode() {}',
    'b.go': '//go:build !slim\npackage p\nvar codec Full\ntype Full int\nfunc (Full) Encode() {}',
  });
  expect(graph.callees('run')).toEqual(['b.go#Full.Encode']);
});

test('an import leads to the file that is named after the package', async () => {
  const graph = await indexed({
    'go.mod': 'module m',
    'main.go': 'package main\nimport (_ "m/driver"; "fmt")',
    'driver/conn.go': 'package driver',
    'driver/driver.go': 'package driver',
  });
  expect(graph.edges.filter(({ kind }) => kind === 'imports')).toMatchObject([{ to: { file: 'driver/driver.go' } }]);
});

const LIBRARY = {
  'app/main.go': 'package main\nimport "example.org/lib/auth"\nfunc main() { auth.Check() }',
  'the lib/auth/auth.go': 'package auth\nfunc Check() {}',
};

test.each([
  'module (\n\t// The path.\n\texample.org/lib\n)\n',
  'module(\r\n"example.org/lib"\r\n)\r\n',
  'module `example.org/lib`',
  '// module example.org/old\ngo 1.22\nrequire (\n\tmodule v1.0.0\n)\nmodule example.org/lib// Deprecated: use v2.',
])('a module is known by each form of its directive: %j', async (manifest) => {
  const graph = await indexed({ ...LIBRARY, 'app/go.mod': 'module example.org/app', 'the lib/go.mod': manifest });
  expect(graph.callees('main')).toEqual(['the lib/auth/auth.go#Check']);
});

test.each([
  ['app/go.mod', 'replace example.org/lib => "../the lib" // A fork.'],
  ['app/go.mod', 'replace (\n// example.org/lib => ../copy\n"example.org/lib" v1.0.0 => `..\\the lib`\n)'],
  ['go.work', 'use ./app\nuse "./the lib"'],
  ['go.work', 'replace example.org/lib => ./copy\nuse (\n\t./app\n\t"the lib"\n)'],
  ['go.work', 'replace example.org/lib => ".\\\\the lib"'],
])('of two modules with one path, %s chooses by %j', async (path, manifest) => {
  const graph = await indexed({
    ...LIBRARY,
    'the lib/go.mod': 'module example.org/lib',
    'copy/go.mod': 'module example.org/lib',
    'copy/auth/auth.go': 'package auth\nfunc Check() {}',
    [path]: manifest,
  });
  expect(graph.callees('main')).toEqual(['the lib/auth/auth.go#Check']);
});
