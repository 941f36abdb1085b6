// Installs Clew outside the checkout, as its users do, and uses it. The git install takes what is committed.
//   node .ci/check-package.mjs [OTHER_NODE…]
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../scripts/sources.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'clew-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const RUN = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };

function shell(command, cwd) {
  return execSync(command, { ...RUN, cwd });
}

/** A copy of the project in `consumer/`, with Clew installed in it. */
function install(name, source) {
  const folder = join(scratch, name);
  cpSync(join(ROOT, '.ci/consumer'), folder, { recursive: true });
  shell(`npm install --no-audit --no-fund "${source}"`, folder);
  return folder;
}

/** The answers must come from each kind of parser, and from an index made by this run. */
function checkAnswers(label, folder, clew) {
  rmSync(join(folder, '.clew'), { recursive: true, force: true });
  assert.match(clew('explore', '--init', 'toReceipt'), /^\d+\tfunction toReceipt/m);
  assert.match(clew('callers', 'toReceipt'), /pay\.ts:2 pay/);
  assert.match(clew('callers', 'to_invoice'), /bill\.py:2 bill/);
  assert.match(clew('callers', 'toParcel'), /ship\.go:3 Ship/);
  console.log(`ok: ${label}`);
}

function checkOnNode(node, folder) {
  const run = (...args) => execFileSync(node, args, { ...RUN, cwd: folder });
  const version = run('--version').trim();
  checkAnswers(`tarball, Node ${version}`, folder, (...args) => run('node_modules/clew-graph/dist/cli.js', ...args));
  assert.equal(run('out/use-library.js').trim(), 'pay');
  assert.match(run('use-server.js'), /pay\.ts:2 pay/);
  console.log(`ok: library and MCP server, Node ${version}`);
  assert.match(run('node_modules/clew-graph/dist/cli.js', 'demo'), /^Every check passed\.$/m);
  console.log(`ok: clew demo, Node ${version}`);
}

const packed = join(scratch, 'packed');
mkdirSync(packed);
shell(`npm pack --silent --pack-destination "${packed}"`, ROOT);
const tarball = join(packed, readdirSync(packed)[0]);

const fromTarball = install('tarball', tarball);
execFileSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], { cwd: fromTarball, stdio: 'inherit' });
console.log('ok: shipped types');
assert.doesNotMatch(readdirSync(join(fromTarball, 'node_modules')).join(), /onnx|huggingface/);
console.log('ok: no model runtime is installed');
for (const node of [process.execPath, ...process.argv.slice(2)]) checkOnNode(node, fromTarball);

const fromGit = install('git', `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`);
checkAnswers('git URL', fromGit, (...args) => shell(`npx --no -- clew ${args.join(' ')}`, fromGit));

const prefix = join(scratch, 'global');
shell(`npm install --global --no-audit --no-fund --prefix "${prefix}" "${tarball}"`, scratch);
const command = process.platform === 'win32' ? join(prefix, 'clew.cmd') : join(prefix, 'bin/clew');
checkAnswers('global install', fromGit, (...args) => shell(`"${command}" ${args.join(' ')}`, fromGit));
