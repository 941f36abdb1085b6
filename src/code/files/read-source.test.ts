import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { letFilesSettle, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';
import { readIndexed, readSource } from './read-source.ts';
import { stampOf } from './stamp.ts';

const onWindows = process.platform === 'win32';
const read = (path, content) => readSource(scratchTree({ [path]: content }), path);
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const LARGE_JSON = JSON.stringify({ values: Array.from({ length: 20_000 }, (_, id) => ({ id })) });

test.each(['\n', '\r\n', '\r'])('the line end %j gives the same text in each encoding', (lineEnd) => {
  const source = ['# prix en €', '', 'def total(): pass', ''].join(lineEnd);
  const cp1252 = Buffer.from(source.replace('€', '\x80'), 'latin1');
  for (const content of [source, `\ufeff${source}`, Buffer.from(source, 'utf16le'), cp1252]) {
    expect(read('a.py', content)).toMatchObject({ state: 'read', text: '# prix en €\n\ndef total(): pass\n' });
  }
});

test.each([
  ['over 5 MB', 'a.c', 'int a;\n'.repeat(800_000)],
  ['binary', 'a.ts', Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * 37) % 256))],
  ['binary', 'program', Buffer.concat([Buffer.from('\x7fELF'), Buffer.alloc(100)])],
  ['minified', 'a.js', `/*! licence */\n${'function a(b){return b+1};'.repeat(200)}`],
  ['bulk data', 'a.json', LARGE_JSON],
  ['bulk data', 'a.CSV', '1,2,3\n'.repeat(5000)],
  ['holds a private key', 'deploy', KEY],
  ['holds a private key', 'account.json', JSON.stringify({ private_key: KEY })],
  ['may hold secrets', '.env.local', 'TOKEN=1'],
  ['may hold secrets', '.git/config', '[core]'],
])('is skipped as %s: %s', (reason, path, content) => {
  expect(read(path, content)).toMatchObject({ state: 'skipped', reason });
});

test.each([
  ['an empty file', '__init__.py', ''],
  ['a large manifest on one line', 'package.json', LARGE_JSON],
  ['a long string', 'a.ts', `export const icon = '${'QUJD'.repeat(5000)}';\nexport function draw() {}\n`],
  ['a NUL in a string', 'a.ts', "export function fieldsOf(line: string) {\n  return line.split('\0');\n}\n"],
  ['code that parses keys', 'a.go', 'const header = "-----BEGIN RSA PRIVATE KEY-----"\n\nfunc parse() {}\n'],
])('reads %s', (_, path, text) => {
  expect(read(path, text)).toMatchObject({ state: 'read', text, bytes: text.length });
});

test('a key inside code is masked, and the code keeps its lines', () => {
  const source = `const key = \`${KEY}\`;\nconst same = ${JSON.stringify(KEY)};\nexport function sign() {}\n`;
  const { text } = read('a.ts', source);
  for (const line of KEY.split('\n').slice(1, 4)) expect(text).not.toContain(line.slice(0, 20));
  expect(text).toContain(String.raw`-----\n[redacted]\n[redacted]`);
  expect(text.split('\n').indexOf('export function sign() {}')).toBe(source.split('\n').length - 2);
});

test('a missing file is gone', () => {
  const root = scratchTree({ 'a.ts': '' });
  for (const path of ['b.ts', 'a.ts/b.ts', 'a\0.ts']) expect(readSource(root, path)).toEqual({ state: 'gone' });
  expect([stampOf(root, 'b.ts'), stampOf(root, 'a.ts/b.ts')]).toEqual([undefined, undefined]);
});

test.skipIf(onWindows)('no path or symlink leads outside the project or to a secret', () => {
  const outside = scratchTree({ 'a.ts': 'outside' });
  const root = scratchTree({ '.env': 'TOKEN=1', 'a.ts': 'inside', 'db.yml': 'password: abc' });
  symlinkSync('db.yml', join(root, 'db.txt'));
  symlinkSync(outside, join(root, 'away'));
  symlinkSync('.env', join(root, 'settings.ts'));
  symlinkSync('a.ts', join(root, 'alias.ts'));
  symlinkSync(root, join(outside, 'project'));
  for (const path of ['away/a.ts', `../${basename(outside)}/a.ts`, join(outside, 'a.ts')]) {
    expect(readSource(root, path)).toMatchObject({ reason: 'outside the project' });
  }
  for (const link of ['settings.ts', 'db.txt'])
    expect(readSource(root, link)).toMatchObject({ reason: 'may hold secrets' });
  expect(readSource(join(outside, 'project'), 'alias.ts')).toMatchObject({ text: 'inside' });
});

test.skipIf(onWindows)('a FIFO or a folder is skipped without waiting', () => {
  const root = scratchTree({ 'folder.ts/': '' });
  execFileSync('mkfifo', [join(root, 'pipe.ts')]);
  for (const path of ['pipe.ts', 'folder.ts']) expect(readSource(root, path).reason).toBe('not a regular file');
});

test.skipIf(onWindows || process.getuid() === 0)('an unreadable file is skipped', () => {
  const root = scratchTree({ 'a.ts': '' });
  chmodSync(join(root, 'a.ts'), 0);
  expect(readSource(root, 'a.ts')).toMatchObject({ state: 'skipped', reason: 'unreadable (EACCES)' });
});

test('a stamp is kept only once the file has settled, and shows an edit that keeps size and mtime', async () => {
  const root = scratchTree({ 'a.ts': 'one' });
  utimesSync(join(root, 'a.ts'), 1000, 1000);
  expect(readSource(root, 'a.ts').stamp).toBe('');
  await letFilesSettle();
  const before = readSource(root, 'a.ts');
  expect(before.stamp).toBe(stampOf(root, 'a.ts'));
  writeTree(root, { 'a.ts': 'two' });
  utimesSync(join(root, 'a.ts'), 1000, 1000);
  expect(stampOf(root, 'a.ts')).not.toBe(before.stamp);
  expect(readSource(root, 'a.ts').hash).not.toBe(before.hash);
});

test('an indexed file is read again only while it is unchanged', () => {
  const root = scratchTree({ 'a.py': 'x = 1\r\n' });
  const indexed = { path: 'a.py', ...readSource(root, 'a.py') };
  expect(readIndexed(root, indexed)).toBe('x = 1\n');
  for (const edited of ['x = 2\r\n', 'x = 1\r\n\n', 'x = 1', '']) {
    writeTree(root, { 'a.py': edited });
    expect(readIndexed(root, indexed)).toBeUndefined();
  }
  expect(readIndexed(root, { ...indexed, path: 'gone.py' })).toBeUndefined();
});
