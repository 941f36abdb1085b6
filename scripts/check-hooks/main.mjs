// Checks in the real agents on PATH that what the hooks say reaches the model. Each run has a scratch home and an
// environment of its own, so none of the user's configuration or credentials is read, and the model is a script.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { DIST, ROOT } from '../sources.mjs';
import { AGENTS } from './agents.mjs';
import { startScriptedModel } from './scripted-model.mjs';

const TIMEOUT_MS = 60_000;
const SIGNATURE = 'export function pay(amount: number) {';
const PROJECT = {
  'project/pay.ts': `${SIGNATURE}\n  return amount;\n}\n`,
  'project/cart.ts': "import { pay } from './pay';\nexport const total = pay(5);\n",
};
/** What the model must be sent in each of its turns, and not before. */
const EXPECTED = [
  ['the brief', 'Releases leave on Thursdays.'],
  ["the file's note", 'Auditors parse this.'],
  ['the untouched caller', 'cart.ts:2: export const total = pay(5);'],
];

/** The clone has what is committed, as a user's would. */
async function installPlugin(run, home) {
  const clone = join(home, 'clone');
  await run('git', 'clone', '--quiet', ROOT, clone);
  for (const folder of [clone, join(clone, 'plugin')]) await run('claude', 'plugin', 'validate', folder);
  await run('claude', 'plugin', 'marketplace', 'add', clone);
  await run('claude', 'plugin', 'install', 'clew@clew');
  const servers = await run('claude', 'mcp', 'list');
  if (!/clew: .*Connected/.test(servers)) throw new Error(`The plugin's server is not connected:\n${servers}`);
}

async function check(agent, home, model) {
  for (const [path, content] of Object.entries({ ...PROJECT, ...agent.files?.(model.url, join(home, 'project')) })) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  }
  mkdirSync(join(home, 'bin'));
  symlinkSync(join(DIST, 'cli.js'), join(home, 'bin', 'clew'));
  const env = { ...agent.env?.(model.url), HOME: home, PATH: join(home, 'bin') + delimiter + process.env.PATH };
  async function run(command, ...args) {
    const running = promisify(execFile)(command, args, { cwd: join(home, 'project'), env, timeout: TIMEOUT_MS });
    running.child.stdin.end();
    const { stdout, stderr } = await running;
    return stdout + stderr;
  }

  const version = /\d+\.\d+\.\d+/.exec(await run(agent.program, '--version'))?.[0];
  await run('clew', 'init');
  await run('clew', 'remember', EXPECTED[0][1]);
  await run('clew', 'remember', EXPECTED[1][1], '--about', 'pay.ts');
  if (agent.isPlugin) await installPlugin(run, home);
  else await run('clew', 'install', '--hooks', '--target', agent.program, '--yes');
  const output = await run(agent.program, ...agent.args);
  for (const [turn, [what, text]] of EXPECTED.entries()) {
    if (model.turns.findIndex((body) => body.includes(text)) === turn) continue;
    throw new Error(`The model did not get ${what} in turn ${turn + 1} of ${model.turns.length}:\n${output}`);
  }
  if (agent.isPlugin && !model.turns[0].includes('clew:clew')) throw new Error('The model was not offered the skill.');
  return `${version}: the model got ${EXPECTED.map(([what]) => what).join(', then ')}`;
}

const named = process.argv.slice(2);
const unknown = named.find((id) => !Object.hasOwn(AGENTS, id));
if (unknown) {
  console.error(`There is no check for "${unknown}". Name any of: ${Object.keys(AGENTS).join(', ')}.`);
  process.exit(2);
}
for (const id of named.length > 0 ? named : Object.keys(AGENTS)) {
  const agent = AGENTS[id];
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'clew-hooks-')));
  const edited = SIGNATURE.replace(')', ', currency: string)');
  const model = await startScriptedModel(agent.calls(join(home, 'project/pay.ts'), SIGNATURE, edited));
  try {
    console.log(`ok     ${id} ${await check(agent, home, model)}`);
  } catch (error) {
    const isMissing = error.code === 'ENOENT' && error.path === agent.program;
    console.log(
      `FAILED ${id}: ${isMissing ? `Put the npm package ${agent.package} on PATH.` : error.message + (error.stdout ?? '')}`,
    );
    process.exitCode = 1;
  } finally {
    model.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
