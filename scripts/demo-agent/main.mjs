// Has the Codex CLI learn what the user calls a project, and recall it in a fresh process.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DIST, ROOT } from '../sources.mjs';
import { codexVersion, runCodex } from './codex.mjs';
import { PROJECT, promptOf, SCENES } from './scenes.mjs';
import { startScriptedModel } from './scripted-model.mjs';
import { toolCallsIn } from './traffic.mjs';

const CLI = join(DIST, 'cli.js');
const EVIDENCE = join(ROOT, '.cache', 'agent-demo');

/** A throw-away graph that holds one project. Returns how to start a server on it. */
function prepareServer(scratch) {
  // With its own configuration folder, Clew reads none of the user's variables, such as a team's server.
  const env = { XDG_CONFIG_HOME: scratch, CLEW_DATA_DIR: join(scratch, 'data'), CLEW_MACHINE: 'desktop' };
  const project = JSON.stringify({ title: PROJECT, workspaceRoot: join(scratch, 'rivvl') });
  execFileSync(process.execPath, [CLI, 'call', 'register_project', project], { cwd: scratch, env });
  return { args: [CLI, 'serve', '--mcp', '--modules', 'routing'], env };
}

async function play(setting) {
  const played = [];
  for (const scene of SCENES) {
    const files = join(EVIDENCE, `${played.length + 1}-${scene.name}`);
    console.log(`\nUser   > ${scene.says}`);
    const answer = await runCodex(promptOf(scene, played.at(-1)), files, setting);
    const calls = toolCallsIn(`${files}.mcp.jsonl`);
    for (const { tool, reply } of calls) console.log(`Clew   > ${tool}: ${reply?.outcome ?? 'failed'}`);
    console.log(`Codex  > ${answer}`);

    const claims = {
      'no tool call fails': calls.every(({ reply }) => reply),
      ...scene.claims({ calls, answer }, played),
    };
    const assertions = Object.entries(claims).map(([claim, holds]) => ({ claim, holds: Boolean(holds) }));
    for (const { claim, holds } of assertions) console.log(`${holds ? 'ok    ' : 'FAILED'}   ${claim}`);
    played.push({ scene: scene.name, says: scene.says, answer, calls, assertions });
  }
  return played;
}

function readFlags() {
  try {
    // The second is the name that circe-graph gave it.
    const model = { type: 'string', default: process.env.CLEW_DEMO_MODEL || process.env.CIRCE_DEMO_MODEL || undefined };
    return parseArgs({ options: { model, scripted: { type: 'boolean' } } }).values;
  } catch (error) {
    console.error(`${error.message}\nUsage: npm run demo:agent -- [--model NAME] [--scripted]`);
    return process.exit(2);
  }
}

async function main() {
  const values = readFlags();
  const scratch = mkdtempSync(join(tmpdir(), 'clew-agent-demo-'));
  const scriptedModel = values.scripted ? await startScriptedModel() : undefined;
  try {
    const setting = { scratch, server: prepareServer(scratch), model: values.model, modelUrl: scriptedModel?.url };
    const run = { agent: codexVersion(setting), model: scriptedModel ? 'scripted' : (values.model ?? 'default') };
    console.log(`${run.agent}, with the ${run.model} model. Each request starts a new agent and a new server.`);
    rmSync(EVIDENCE, { recursive: true, force: true });
    mkdirSync(EVIDENCE, { recursive: true });
    const scenes = await play(setting);
    const passed = scenes.every(({ assertions }) => assertions.every(({ holds }) => holds));
    writeFileSync(join(EVIDENCE, 'assertions.json'), `${JSON.stringify({ ...run, passed, scenes }, null, 2)}\n`);
    console.log(`\n${passed ? 'Passed' : 'Failed'}. The MCP traffic and the assertions are in ${EVIDENCE}`);
    if (!passed) process.exitCode = 1;
  } finally {
    scriptedModel?.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

try {
  await main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
