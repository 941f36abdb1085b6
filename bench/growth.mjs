// node bench/growth.mjs [--size N] [NAME…]
// Whether indexing grows faster than its input. Each generated project is indexed at one size and at ten times that, and
// the processor time beyond that of a single line is compared. Linear work gives 10 or less. It needs GNU time.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '300' } },
});

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const files = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, i) => file(i)));
const EXPRESS = "import express from 'express';\nconst app = express();\n";

const PROJECTS = {
  overloads: (n) => ({
    'Visitor.java': `${lines(n, (i) => `class N${i} {}`)}
      class Visitor {
        ${lines(n, (i) => `void visit(N${i} node) {}`)}
        ${lines(n, (i) => `void enter${i}(N${i} node) { visit(node); }`)}
      }`,
  }),
  overrides: (n) => ({
    'Visitor.java': `${lines(n, (i) => `class N${i} { void accept(Visitor visitor) { visitor.visit(this); } }`)}
      interface Visitor { ${lines(n, (i) => `void visit(N${i} node);`)} }
      class Printer implements Visitor { ${lines(n, (i) => `public void visit(N${i} node) {}`)} }`,
  }),
  namesakes: (n) => ({
    'messages.py': lines(
      n,
      (i) =>
        `class M${i}:\n  def read_all(self, other):\n    self.send()\n    other.read_all(1)\n  def send(self): pass`,
    ),
  }),
  inheritance: (n) => ({
    'chain.py': `class C0:\n  def run(self): pass\n${lines(n, (i) => `class C${i + 1}(C${i}):\n  def step${i}(self): self.run()`)}`,
  }),
  implementations: (n) => ({
    'shapes.go': `package shapes\n${lines(n, (i) => `type I${i} interface { Area() int; M${i}() }\ntype S${i} struct{}\nfunc (S${i}) Area() int { return 0 }\nfunc (S${i}) M${i}() {}`)}`,
  }),
  extensions: (n) => ({
    'lib.rs': `struct Big;\n${lines(n, (i) => `trait T${i} { fn m${i}(&self); }\nimpl T${i} for Big { fn m${i}(&self) { self.m0(); } }`)}`,
  }),
  barrel: (n) => ({
    'index.ts': lines(n / 3, (i) => `export * from './m${i}';`),
    ...files(n / 3, (i) => [
      `m${i}.ts`,
      `import { f${i >> 1} } from './index';\nexport function f${i}() { f${i >> 1}(); }`,
    ]),
  }),
  routes: (n) => ({
    'server.js':
      EXPRESS + lines(n, (i) => `app.get('/api/kind${i}/:id/items', (request, response) => response.send(${i}));`),
    'client.js': lines(n, (i) => `export function load${i}(id) { return fetch(\`/api/kind${i}/\${id}/items\`); }`),
  }),
  mounts: (n) => ({
    'server.js':
      EXPRESS +
      lines(n, (i) => `const r${i} = express.Router(); r${i}.get('/', (a, b) => b.end()); app.use('/p${i}', r${i});`),
  }),
  wrappers: (n) => ({
    'api.js': lines(n, (i) => `export function get${i}(path) { return fetch('/v${i}' + path); }`),
    ...files(n / 3, (i) => [`page${i}.js`, `import { get${i} } from './api.js';\nget${i}('/users');`]),
  }),
  tables: (n) => ({
    'app/models.py': `from django.db import models\n${lines(n, (i) => `class T${i}(models.Model):\n  name = models.TextField()\n  up = models.ForeignKey('T${i >> 1}', related_name='down${i}')`)}`,
    'app/views.py': `from . import models\n${lines(n, (i) => `def view${i}(): return models.T${i >> 1}.objects.get(name='a').down${i}.all()`)}`,
    'schema.sql': lines(n, (i) => `CREATE TABLE s${i} (id INT);\nALTER TABLE s0 ADD COLUMN c${i} INT;`),
  }),
  events: (n) => ({
    'bus.js': `import { EventEmitter } from 'events';\nconst bus = new EventEmitter();\n${lines(n, (i) => `function h${i}() { bus.emit('job:done'); }\nbus.on('job:done', h${i});`)}`,
  }),
};

const scratch = mkdtempSync(join(tmpdir(), 'clew-growth-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function measure(project) {
  const root = mkdtempSync(join(scratch, 'project-'));
  for (const [path, text] of Object.entries(project)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  }
  const env = { ...process.env, CLEW_DATA_DIR: join(scratch, 'data') };
  const command = ['-f', '%U %S %M', process.execPath, CLI, 'init', '--quiet', root];
  const { status, stderr } = spawnSync('/usr/bin/time', command, { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const [user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { seconds: user + system, megabytes: kilobytes / 1024 };
}

const size = Number(values.size);
console.log(`| Project | ${size}, s | ${10 * size}, s | Growth | Peak MB |\n|---|---|---|---|---|`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PROJECTS)) {
  const [least, small, large] = [3, size, 10 * size].map((count) => measure(PROJECTS[name](count)));
  const growth = (large.seconds - least.seconds) / (small.seconds - least.seconds);
  const cells = [small.seconds.toFixed(2), large.seconds.toFixed(2), growth.toFixed(1), large.megabytes.toFixed(0)];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
