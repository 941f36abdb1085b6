import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { commitAll, git, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';
import { explainEmptyListing, listProject } from './list-project.ts';

const onWindows = process.platform === 'win32';
const filesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, 'x\n']));
const sourcesOf = (root) => listProject(root).files.filter((path) => !/\.(?:git|clew)(?:ignore|modules)$/.test(path));

function initialised(root) {
  git(root, 'init');
  return root;
}

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['in git', (tree) => initialised(scratchTree(tree))],
  ['outside git', scratchTree],
])('%s', (_, project) => {
  test('paths may hold spaces and any script, and are sorted by code unit', () => {
    const paths = ['B.ts', 'a b/ü [1].ts', 'a.ts', 'a/-z.ts', '源码/订单.py'];
    expect(sourcesOf(project(filesAt(...paths)))).toEqual(paths);
  });

  test('the nearest ignore rule wins', () => {
    const root = project({
      '.gitignore': '*.tmp.ts\r\ncache/\r\n/top.ts\r\n',
      'lib/.gitignore': '!keep.tmp.ts\n!cache/\n',
      ...filesAt('top.ts', 'a.tmp.ts', 'cache/a.ts', 'lib/top.ts', 'lib/keep.tmp.ts'),
      ...filesAt('lib/cache/a.ts', 'lib/cache/b.tmp.ts'),
    });
    expect(sourcesOf(root)).toEqual(['lib/cache/a.ts', 'lib/keep.tmp.ts', 'lib/top.ts']);
  });

  test('.clewignore removes more, even if saved as UTF-16, and can ask for a folder that looks like output', () => {
    const root = project({
      '.clewignore': Buffer.from('\ufefflegacy/\r\n!build/\r\n', 'utf16le'),
      'lib/.clewignore': 'old.ts',
      ...filesAt('legacy/a.ts', 'build/a.ts', 'old.ts', 'lib/old.ts'),
    });
    expect(sourcesOf(root)).toEqual(['build/a.ts', 'old.ts']);
  });

  test('folders include the empty ones and those with only ignored files, but no ignored one', () => {
    const root = project({
      '.gitignore': 'cache/\n*.tmp\nlogs/*\n',
      'empty/deeper/': '',
      ...filesAt('src/a.ts', 'scratch/a.tmp', 'scratch/cache/b.ts', 'logs/old/a.ts', 'node_modules/a/a.js', '.clew/a'),
    });
    expect(listProject(root).folders).toEqual(['', 'empty', 'empty/deeper', 'logs', 'scratch', 'src']);
  });

  test('dependencies, output, lock files and media are left out', () => {
    const kept = ['app/App.csproj', 'package.json', 'src/i18n/format.ts', 'src/lock.ts', 'third/vendor/a.js'];
    const leftOut = filesAt(
      ...'node_modules/a/a.js dist/a.js build/a.js target/a.rs app/obj/a.cs env/pyvenv.cfg env/lib/a.py'.split(' '),
      ...'vendor/modules.txt vendor/a/a.go yarn.lock package-lock.json go.sum locales/index.json de.mo'.split(' '),
      ...'logo.PNG a.min.js a.js.map data.parquet'.split(' '),
    );
    expect(sourcesOf(project({ ...filesAt(...kept), ...leftOut }))).toEqual(kept);
  });

  test('of each set of translations, only the primary one is listed', () => {
    const kept = [
      'app/Errors.resx config/locales/devise.en.yml i18n/zh-CN.json lang/en/auth.php locale/de/LC_MESSAGES/app.po',
      'locale/it/formats.py locales/en-US/common.json locales/fr/only.json res/values/strings.xml',
      'src/messages.properties src/messages_en.properties',
    ].flatMap((line) => line.split(' '));
    const others = [
      'app/Errors.de-AT.resx config/locales/devise.ar.yml i18n/ja.json lang/de_informal/auth.php',
      'locale/it/LC_MESSAGES/app.po locales/en-GB/common.json locales/fr/common.json res/values-pt-rBR/strings.xml',
      'src/messages_pt_BR.properties',
    ].flatMap((line) => line.split(' '));
    expect(sourcesOf(project(filesAt(...kept, ...others)))).toEqual(kept);
  });

  test('the examples of a .env file are listed, unless they lie among secrets', () => {
    const kept = ['.env.example', '.env.production.sample', 'api/example.env'];
    const secrets = ['.env.example.local', '.env.production', '.aws/.env.example', '.envs/.env.example', 'a.env'];
    expect(sourcesOf(project(filesAt(...kept, ...secrets)))).toEqual(kept);
  });

  test('source in a folder that is only named like output is kept', () => {
    const kept = ['bin/cli.js', 'build/__init__.py', 'cmd/dist/a.go', 'env/a.ts', 'src/build/a.rs', 'src/target/a.c'];
    expect(sourcesOf(project(filesAt(...kept)))).toEqual(kept);
  });

  test('secrets are left out, and the code that handles them is not', () => {
    const kept = ['credentials/store.go', 'src/credentials.ts', 'src/env.ts', 'src/key.rs', 'src/secrets.py'];
    const secrets = filesAt(
      ...'.env .env.local api/.ENV.production prod.env tls/server.key tls/a.pem id_ed25519 .npmrc'.split(' '),
      ...'.aws/config config/credentials.json secrets.yaml service-account-1.json main.tfvars'.split(' '),
    );
    expect(sourcesOf(project({ ...filesAt(...kept), ...secrets }))).toEqual(kept);
  });

  test.skipIf(onWindows)('a symlink is listed only if it leads to an ordinary file in the project', () => {
    const root = project(filesAt('src/a.ts', '.env'));
    const outside = scratchTree(filesAt('b.ts'));
    const links = { 'inside.ts': 'src/a.ts', 'secret.ts': '.env', 'loop.ts': 'loop.ts', 'src/up': '..', gone: 'none' };
    for (const [link, target] of Object.entries({ ...links, away: outside, 'away.ts': join(outside, 'b.ts') })) {
      symlinkSync(target, join(root, link));
    }
    expect(sourcesOf(root)).toEqual(['inside.ts', 'src/a.ts']);
  });

  test('a nested repository is listed by its own rules', () => {
    const root = project({ 'inner/.gitignore': 'b.ts', ...filesAt('a.ts', 'inner/a.ts', 'inner/b.ts') });
    commitAll(join(root, 'inner'));
    expect(sourcesOf(root)).toEqual(['a.ts', 'inner/a.ts']);
  });

  test('an empty listing names the rule that hides everything', () => {
    const root = project({ '.gitignore': '# packaging\n/*\n!/debian/\n', ...filesAt('main.c', 'lib/a.c') });
    expect(listProject(root).files).toEqual([]);
    expect(explainEmptyListing(root)).toContain('the rule "/*" in .gitignore:2');
    expect(explainEmptyListing(project({ '.clewignore': '*', 'a.c': '' }))).toContain('"*" in .clewignore:1');
    expect(explainEmptyListing(project(filesAt('logo.png')))).toContain('no readable source');
  });
});

test('tracked files count even if ignored or in a folder named like output, unless they are gone', () => {
  const root = commitAll(scratchTree(filesAt('package.json', 'build/a.ts', 'dist/a.js', 'gen/a.ts', 'gone.ts')));
  writeTree(root, {
    '.gitignore': 'gen/',
    '.git/info/exclude': 'mine.ts',
    ...filesAt('gen/b.ts', 'mine.ts', 'new.ts'),
  });
  rmSync(join(root, 'gone.ts'));
  expect(sourcesOf(root)).toEqual(['build/a.ts', 'gen/a.ts', 'new.ts', 'package.json']);
});

test('submodules are included and linked worktrees are not', () => {
  const root = commitAll(scratchTree(filesAt('a.ts')));
  git(root, 'worktree', 'add', 'trees/feature');
  git(root, 'submodule', 'add', commitAll(scratchTree(filesAt('b.ts'))), 'libs/b');
  expect(sourcesOf(root)).toEqual(['a.ts', 'libs/b/b.ts']);
  expect(sourcesOf(join(root, 'trees/feature'))).toEqual(['a.ts']);
  rmSync(join(root, 'libs/b/.git'));
  expect(sourcesOf(root)).toEqual(['a.ts', 'libs/b/b.ts']);
});

test("a subfolder follows its repository's rules, unless they ignore it whole", () => {
  const files = filesAt('app/a.ts', 'app/a.tmp', 'scratch/try/a.ts');
  const outer = commitAll(scratchTree({ '.gitignore': '*.tmp\nscratch/\n', ...files }));
  expect(sourcesOf(join(outer, 'app'))).toEqual(['a.ts']);
  expect(sourcesOf(join(outer, 'scratch/try'))).toEqual(['a.ts']);
});

test('the ignore files decide when git is missing or its repository is damaged', () => {
  const root = commitAll(scratchTree({ '.gitignore': 'b.ts', ...filesAt('a.ts', 'b.ts') }));
  writeTree(root, { '.git/index': 'not an index, though long enough to be taken for one' });
  expect(sourcesOf(root)).toEqual(['a.ts']);
  vi.stubEnv('PATH', scratchTree());
  expect(sourcesOf(root)).toEqual(['a.ts']);
});

test("the variables of a git hook don't point the listing at another repository", () => {
  const root = commitAll(scratchTree(filesAt('a.ts')));
  vi.stubEnv('GIT_DIR', join(initialised(scratchTree({ '.git/info/exclude': '*' })), '.git'));
  expect(sourcesOf(root)).toEqual(['a.ts']);
});

test.skipIf(onWindows)("a repository's file-system monitor is not run", () => {
  const root = commitAll(scratchTree(filesAt('a.ts')));
  const monitor = join(scratchTree({ monitor: '#!/bin/sh\ntouch "$0.ran"\n' }), 'monitor');
  chmodSync(monitor, 0o755);
  git(root, 'config', 'core.fsmonitor', monitor);
  expect(sourcesOf(root)).toEqual(['a.ts']);
  expect(existsSync(`${monitor}.ran`)).toBe(false);
  git(root, 'ls-files', '--others');
  expect(existsSync(`${monitor}.ran`)).toBe(true);
});

test('random ignore files give the same listing with git and without', () => {
  const folders = ['', 'a/', 'a/a/', 'a/b/', 'a/b/a/', 'b/'];
  const files = filesAt(...folders.flatMap((folder) => [`${folder}x.ts`, `${folder}y.py`]));
  const pattern = fc.constantFrom('a', 'a/', '/b', 'b/*', '*', '*/', '*.ts', '**/a/x.ts', 'a/**', 'a/b', '/y.py');
  const rule = fc.tuple(fc.constantFrom('', '!'), pattern).map((parts) => parts.join(''));
  const ignoreFile = fc.array(rule, { maxLength: 3 }).map((rules) => rules.join('\n'));
  const ignoreFiles = fc.record({ '.gitignore': ignoreFile, 'a/.gitignore': ignoreFile, 'a/b/.gitignore': ignoreFile });
  const agree = (rules) => {
    const root = scratchTree({ ...files, ...rules });
    const walked = listProject(root);
    expect(listProject(initialised(root))).toMatchObject({ files: walked.files, folders: walked.folders });
  };
  fc.assert(fc.property(ignoreFiles, agree), { seed: 1, numRuns: 40 });
});
