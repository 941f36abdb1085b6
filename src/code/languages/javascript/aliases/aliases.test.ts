import { expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../../test/support/scratch-project.ts';

const json = (value) => JSON.stringify(value);
const RUN = 'export function run() {}';
const project = (specifier, others) => ({
  'web/package.json': '{}',
  'web/src/main.js': `import { run } from '${specifier}';\nexport function main() { run(); }`,
  'web/src/jobs/task.js': RUN,
  'web/src/task.js': RUN,
  'tools/package.json': json({ name: '@shop/tools', version: '2.1.0' }),
  'tools/task.js': RUN,
  ...others,
});

test.each([
  ['svelte.config.js', `export default { kit: { alias: { $j: 'src/jobs' } } }`, '$j/task.js'],
  ['svelte.config.js', `export default { kit: { alias: { '$j/*': 'src/jobs/*' } } }`, '$j/task'],
  ['svelte.config.js', `export default { kit: { files: { lib: 'src/jobs' } } }`, '$lib/task'],
  ['nuxt.config.ts', `export default defineNuxtConfig({ srcDir: 'src/jobs/' })`, '~/task'],
  [
    'vite.config.ts',
    `export default () => ({ resolve: { alias: { '@': fileURLToPath(new URL('./src/jobs', import.meta.url)) } } })`,
    '@/task',
  ],
  [
    'vite.config.ts',
    `const here = dirname(fileURLToPath(import.meta.url)); const alias = { j: join(here, 'src', 'jobs') }; export default { resolve: { alias } }`,
    'j/task',
  ],
  [
    'vite.config.js',
    'export default { resolve: { alias: [{ find: /^~j\\//, replacement: `${__dirname}/src/jobs/` }] } }',
    '~j/task',
  ],
  ['vite.config.js', `export default { resolve: { alias: [{ find: 'j', replacement: '/src/jobs' }] } }`, 'j/task'],
  [
    'config/webpack.base.js',
    `function at(dir) { return path.join(__dirname, '..', dir) }; module.exports = { resolve: { alias: { task$: at('src/jobs/task.js') } } }`,
    'task',
  ],
  [
    'webpack.config.js',
    `module.exports = { resolve: { modules: [path.resolve('src'), 'node_modules'] } }`,
    'jobs/task',
  ],
  [
    'next.config.js',
    `module.exports = { webpack(config) { config.resolve.alias['j'] = __dirname + '/src/jobs' } }`,
    'j/task',
  ],
  [
    'vue.config.js',
    `module.exports = { chainWebpack: (c) => c.resolve.alias.set('a', resolve('x')).set('j', resolve('src/jobs')) }`,
    'j/task',
  ],
  ['.babelrc', json({ plugins: [['module-resolver', { alias: { '^j/(.+)': './src/jobs/\\1' } }]] }), 'j/task'],
  ['babel.config.js', `module.exports = { plugins: [['module-resolver', { root: ['./src'] }]] }`, 'jobs/task'],
  ['package.json', json({ jest: { moduleNameMapper: { '^j/(.*)$': '<rootDir>/src/jobs/$1' } } }), 'j/task'],
  ['deno.json', json({ imports: { 'j/': './src/jobs/' } }), 'j/task.js'],
])('an alias in %s leads to its file: %s', async (name, text, specifier) => {
  const graph = await indexed(project(specifier, { [`web/${name}`]: text }));
  expect(graph.callees('main')).toEqual(['web/src/jobs/task.js#run']);
});

test.each([
  [
    'of another application',
    { 'admin/vite.config.js': `export default { resolve: { alias: { j: '../web/src/jobs' } } }` },
  ],
  [
    'to a mock',
    {
      'web/jest.config.js': `module.exports = { moduleNameMapper: { '^j/task$': '<rootDir>/mocks/task.js' } }`,
      'web/mocks/task.js': RUN,
    },
  ],
  ['that is defined by itself', { 'web/vite.config.js': `const j = join(j, j); export default { alias: { j } }` }],
])('an alias %s leads nowhere', async (_, others) => {
  expect((await indexed(project('j/task', others))).callees('main')).toEqual([]);
});

test.each([
  ['npm:@shop/tools@^2.0.0', ['tools/task.js#run']],
  ['npm:@shop/tools', ['tools/task.js#run']],
  ['workspace:@shop/tools@*', ['tools/task.js#run']],
  ['workspace:../tools', ['tools/task.js#run']],
  ['file:../tools', ['tools/task.js#run']],
  ['link:../tools', ['tools/task.js#run']],
  ['npm:@shop/tools@1.4.0', []],
  ['npm:elsewhere@2', []],
])('a dependency on %s leads to %j', async (range, callees) => {
  const graph = await indexed(project('kit/task.js', { 'web/package.json': json({ dependencies: { kit: range } }) }));
  expect(graph.callees('main')).toEqual(callees);
});

test('adding and changing an alias gives what a new index gives', async () => {
  const files = project('j/task', {});
  const edited = scratchProject(files);
  await graphOf(edited);
  for (const folder of ['src/jobs', 'src']) {
    const config = { 'web/vite.config.js': `export default { resolve: { alias: { j: './${folder}' } } }` };
    writeFiles(edited.root, config);
    const graph = await graphOf(edited);
    expect(graph.callees('main')).toEqual([`web/${folder}/task.js#run`]);
    expect(graphText(graph)).toBe(graphText(await indexed({ ...files, ...config })));
  }
});
