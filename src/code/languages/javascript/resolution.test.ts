import { describe, expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../test/support/scratch-project.ts';

const json = (value) => JSON.stringify(value);
const caller = (specifier) => `import { run } from '${specifier}';\nexport function main() { run(); }`;
const RUN = 'export function run() {}';

describe('a specifier finds its file', () => {
  test.each([
    ['without its extension', './task', 'app/task.tsx', {}],
    ['by the name of its compiled form', './task.js', 'app/task.ts', {}],
    ['as a folder', './task', 'app/task/index.js', {}],
    ['as the folder above', '..', 'index.ts', {}],
    ['before its declaration file', './task', 'app/task.js', { 'app/task.d.ts': 'export function run(): void;' }],
    ['through a folder’s package.json', './task', 'app/task/go.js', { 'app/task/package.json': json({ main: 'go' }) }],
    [
      'from baseUrl',
      'jobs/task',
      'src/jobs/task.js',
      { 'jsconfig.json': json({ compilerOptions: { baseUrl: 'src' } }) },
    ],
    [
      'by the longest pattern of an inherited paths',
      '@x/deep/task',
      'deeper/task.ts',
      {
        'conf/base.json':
          '{ /* shared */ "compilerOptions": { "paths": { "@x/*": ["../x/*"], "@x/deep/*": ["../deeper/*"] }, } }',
        'app/tsconfig.json': json({ extends: '../conf/base' }),
        'x/deep/task.ts': RUN,
      },
    ],
    [
      'by the paths of a referenced project',
      'my/task',
      'lib/task.ts',
      {
        'tsconfig.json': json({ references: [{ path: './tsconfig.app.json' }] }),
        'tsconfig.app.json': json({ compilerOptions: { paths: { 'my/*': ['./lib/*'] } } }),
      },
    ],
    [
      'by the package’s imports',
      '#jobs/task',
      'src/jobs/task.ts',
      { 'package.json': json({ imports: { '#jobs/*': './src/jobs/*.js' } }) },
    ],
    [
      'in a workspace package, by its source and not its build',
      '@shop/jobs/nightly',
      'packages/jobs/src/at/night.ts',
      {
        'packages/jobs/package.json': json({
          name: '@shop/jobs',
          exports: { './nightly': { types: './dist/types/at/night.d.ts', default: './dist/at/night.mjs' } },
        }),
      },
    ],
    ['by a customary alias', '@/task', 'src/task.ts', { 'package.json': '{}' }],
  ])('%s', async (_, specifier, target, others) => {
    const graph = await indexed({ 'app/main.ts': caller(specifier), [target]: RUN, ...others });
    expect(graph.callees('main')).toEqual([`${target}#run`]);
  });

  test.each([
    ['a fixture that imitates a dependency', 'runner', 'test/fixtures/runner'],
    ['a package that bears the name of a module of Node', 'events', 'packages/events'],
  ])('but not in %s', async (_, name, folder) => {
    const graph = await indexed({
      'app/main.ts': caller(name),
      [`${folder}/package.json`]: json({ name }),
      [`${folder}/index.js`]: RUN,
    });
    expect(graph.callees('main')).toEqual([]);
  });

  test('in spite of configurations that extend each other or are broken', async () => {
    const graph = await indexed({
      'tsconfig.json': json({ extends: './other.json', compilerOptions: { baseUrl: 'lib', paths: { '*': 7 } } }),
      'other.json': json({ extends: './tsconfig.json' }),
      'package.json': '{ "name": ',
      'main.ts': caller('task'),
      'lib/task.ts': RUN,
    });
    expect(graph.callees('main')).toEqual(['lib/task.ts#run']);
  });
});

describe('an option of tsconfig.json', () => {
  const options = (compilerOptions, rest) => json({ compilerOptions, ...rest });
  const inherited = (compilerOptions) => ({
    'conf/base.json': options(compilerOptions),
    'app/tsconfig.json': json({ extends: '../conf/base.json' }),
  });
  const jobs = (entry) => ({ 'jobs/package.json': json({ name: 'jobs', exports: entry }) });
  const suffixes = { moduleSuffixes: ['.ios', '.native', ''] };

  test.each([
    ['configDir in paths', 'my/task', 'app/lib/task.ts', inherited({ paths: { 'my/*': ['${configDir}/lib/*'] } })],
    ['configDir in baseUrl', 'task', 'app/lib/task.ts', inherited({ baseUrl: '${configDir}/lib' })],
    [
      'rootDirs',
      './views/task',
      'made/app/views/task.ts',
      inherited({ rootDirs: ['..', '${configDir}', '../made/app'] }),
    ],
    ['moduleSuffixes', './task', 'app/task.native.ts', inherited(suffixes), { 'app/task.ts': RUN }],
    ['moduleSuffixes for a compiled name', './task.js', 'app/task.ios.ts', inherited(suffixes)],
    ['moduleSuffixes for a folder in baseUrl', 'task', 'task/index.ios.tsx', inherited({ ...suffixes, baseUrl: '..' })],
    [
      'outDir and rootDir',
      'jobs',
      'jobs/code/task.ts',
      { 'jobs/tsconfig.json': options({ outDir: 'target/js', rootDir: 'code' }) },
      jobs('./target/js/task.js'),
    ],
    [
      'declarationDir and include, in a file for the build',
      'jobs',
      'jobs/code/task.ts',
      { 'jobs/tsconfig.build.json': options({ declarationDir: 'typings' }, { include: ['code/**/*.ts'] }) },
      { ...jobs({ types: './typings/task.d.ts' }), 'jobs/tsconfig.json': '{}', 'jobs/task.ts': RUN },
    ],
    [
      'outDir for a relative path',
      '../jobs/target',
      'jobs/src/index.ts',
      { 'jobs/tsconfig.json': options({ outDir: 'target' }) },
    ],
    [
      'baseUrl with a folder named like a module of Node',
      'constants',
      'constants/index.ts',
      inherited({ baseUrl: '..' }),
    ],
    ['paths with such a name', 'crypto', 'shim.ts', inherited({ paths: { crypto: ['../shim.ts'] } })],
  ])('leads to a file, until it is removed: %s', async (_, specifier, target, configs, others = {}) => {
    const emptied = Object.fromEntries(Object.keys(configs).map((path) => [path, '{}']));
    const files = { 'app/main.ts': caller(specifier), [target]: RUN, ...others };
    const project = scratchProject(files);
    await graphOf(project);
    for (const written of [configs, emptied]) {
      writeFiles(project.root, written);
      const graph = await graphOf(project);
      expect(graph.callees('main').includes(`${target}#run`)).toBe(written === configs);
      expect(graphText(graph)).toBe(graphText(await indexed({ ...files, ...written })));
    }
  });

  test('leaves a module of Node alone where its namesake wraps it, or its prefix is written', async () => {
    const graph = await indexed({
      'tsconfig.json': options({ baseUrl: '.' }),
      'crypto.ts': `import { hash } from 'crypto';\n${RUN}`,
      'util.ts': RUN,
      'main.ts': `import 'node:util';\n${caller('crypto')}`,
    });
    expect(graph.edges.filter(({ kind }) => kind === 'imports')).toEqual([]);
  });

  test('gives no suffixes to a project below that has its own configuration', async () => {
    const graph = await indexed({
      'tsconfig.json': options(suffixes),
      'web/tsconfig.json': '{}',
      'web/main.ts': caller('./task'),
      'web/task.ts': RUN,
      'web/task.ios.ts': RUN,
    });
    expect(graph.callees('main')).toEqual(['web/task.ts#run']);
  });
});

describe('exports', () => {
  test('pass through stars, even in a cycle, renames and namespaces', async () => {
    const graph = await indexed({
      'a.ts': "export * from './b';\nexport * as tools from './c';\nexport { default as boot } from './c';",
      'b.ts': "export * from './a';\nfunction inner() {}\nexport function hidden() {}\nexport { inner as outer };",
      'c.ts': 'export function hammer() {}\nexport default function start() {}',
      'main.ts': "import * as all from './a';\nexport function main() { all.outer(); all.tools.hammer(); all.boot(); }",
    });
    expect(graph.callees('main')).toEqual(['b.ts#inner', 'c.ts#hammer', 'c.ts#start']);
    expect(graph.symbol('inner').exported).toBe(true);
  });

  test('under another name hide the declaration of that name', async () => {
    const graph = await indexed({
      'task.ts': 'function run() {}\nfunction safeRun() { run(); }\nexport { safeRun as run };',
      'main.ts': caller('./task'),
    });
    expect(graph.callees('main')).toEqual(['task.ts#safeRun']);
    expect(graph.callees('safeRun')).toEqual(['task.ts#run']);
  });

  test('are reached by a dynamic import', async () => {
    const graph = await indexed({
      'task.ts': 'export function run() {}\nexport function stop() {}',
      'main.ts': `export async function main() {
        const { run } = await import('./task');
        run();
        import('./task').then((task) => task.stop());
      }`,
    });
    expect(graph.callees('main')).toEqual(['task.ts#run', 'task.ts#stop']);
  });

  test('of CommonJS take every usual form', async () => {
    const graph = await indexed({
      'object.js': 'function a() {}\nmodule.exports = { a, b() { this.a(); } };',
      'members.js': 'exports.c = () => exports.d();\nmodule.exports.d = function () {};',
      'class.js': 'class Pool { drain() {} }\nmodule.exports = Pool;\nmodule.exports.create = () => new Pool();',
      'barrel.js': "module.exports = { ...require('./members') };",
      'main.js': `const { a } = require('./object');
        const Pool = require('./class');
        class Lake extends Pool {}
        function main() { a(); require('./barrel').c(); Pool.create(); new Lake().drain(); }`,
      'esm.mjs':
        "import object from './object.js';\nimport { d } from './members.js';\nfunction esm() { object.b(); d(); }",
    });
    expect(graph.callees('main')).toEqual([
      'class.js#Pool.drain',
      'class.js#create',
      'main.js#Lake',
      'members.js#c',
      'object.js#a',
    ]);
    expect(graph.callees('esm')).toEqual(['members.js#d', 'object.js#b']);
    expect(graph.callees('b')).toEqual(['object.js#a']);
    expect(graph.callees('c')).toEqual(['members.js#d']);
  });
});

describe('globals', () => {
  test('of a classic script are seen by other scripts, but not by modules', async () => {
    const graph = await indexed({
      'toast.js': 'function toast() {}',
      'page.js': 'function page() { toast(); }',
      'module.js': 'export function strict() { toast(); }',
    });
    expect(graph.callees('page')).toEqual(['toast.js#toast']);
    expect(graph.callees('strict')).toEqual([]);
  });

  test('may be declared on the window', async () => {
    const graph = await indexed({
      'app.ts': 'export class App { reset() {} }\ndeclare global { interface Window { app: App } }',
      'main.ts': 'export function main() { window.app.reset(); }',
    });
    expect(graph.callees('main')).toEqual(['app.ts#App.reset']);
  });
});
