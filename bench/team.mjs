// Team mode against a FalkorDB on loopback that syncs every write to the disk. docs/performance.md has the figures.
//   node bench/team.mjs [--seconds 3] [--rounds 3] [--history 20000]
import { strictEqual } from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import clew from '../dist/index.js';
import { startFalkor } from '../test/team/falkor-server.mjs';

const WRITER = fileURLToPath(new URL('team/writer.mjs', import.meta.url));
const READS = 500;

const { values: options } = parseArgs({
  options: {
    seconds: { type: 'string', default: '3' },
    rounds: { type: 'string', default: '3' },
    history: { type: 'string', default: '20000' },
  },
});
const scratch = mkdtempSync(join(tmpdir(), 'clew-bench-'));
const newFolder = () => mkdtempSync(join(scratch, 'data-'));
const server = await startFalkor({ keptIn: newFolder() });

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const figure = (value) => Number(value.toPrecision(3));

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function withMemory(config, work) {
  const memory = await clew.openMemory(config);
  return work(memory).finally(() => memory.close());
}

const countItems = async (memory) => (await memory.readQuery('MATCH (n:Item) RETURN count(n) AS items')).rows[0].items;

/** Each writer of a team is a machine with its own replica. Local writers share one file. */
async function race(falkorUrl, writerCount, graph) {
  const shared = newFolder();
  const newConfig = () => ({ dataDir: falkorUrl === 'off' ? shared : newFolder(), tenant: 'bench', graph, falkorUrl });
  const writers = Array.from({ length: writerCount }, () => fork(WRITER, [JSON.stringify(newConfig())]));
  const hearAll = () => Promise.all(writers.map(async (writer) => (await once(writer, 'message'))[0]));
  await hearAll();
  for (const writer of writers) writer.send(Number(options.seconds));
  const reports = await hearAll();
  const times = reports.flatMap((report) => report.times);
  strictEqual(await withMemory(newConfig(), countItems), times.length, 'Every commit must be there, once.');
  return { times, rate: times.length / Math.max(...reports.map(({ seconds }) => seconds)) };
}

async function reportRaces() {
  const cases = [1, 4].flatMap((writerCount) => [
    { title: `Team, ${writerCount}`, url: server.url, writerCount, runs: [] },
    { title: `Local file, ${writerCount}`, url: 'off', writerCount, runs: [] },
  ]);
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const { url, writerCount, runs } of cases) runs.push(await race(url, writerCount, `${writerCount}-${round}`));
  }
  console.log('| Writers | Commits a second | Median write, ms | 99th percentile | Slowest |\n|---|---|---|---|---|');
  for (const { title, runs } of cases) {
    const [rates, times] = [runs.map((run) => run.rate), runs.flatMap((run) => run.times)];
    const figures = [quantile(rates, 0.5), ...[0.5, 0.99, 1].map((share) => quantile(times, share))];
    console.log(`| ${title} | ${figures.map(figure).join(' | ')} |`);
  }
}

async function reportCatchingUp() {
  const commits = Number(options.history);
  const config = { tenant: 'bench', graph: 'history', falkorUrl: server.url };
  await withMemory({ ...config, dataDir: newFolder() }, async (memory) => {
    for (let id = 0; id < commits; id++) await memory.writeQuery('CREATE (:Item {id: $id})', { params: { id } });
  });
  await withMemory({ ...config, dataDir: newFolder() }, async (memory) => {
    const milliseconds = await timed(async () => strictEqual(await countItems(memory), commits));
    console.log(`\nA new replica catches up on ${commits} commits in ${figure(milliseconds / 1000)} s.`);
    const times = [];
    for (let id = 0; id < READS; id++) {
      times.push(await timed(() => memory.readQuery('MATCH (n:Item {id: $id}) RETURN n', { params: { id } })));
    }
    console.log(`A lookup then takes ${figure(quantile(times, 0.5))} ms, with its trip to the server.`);
  });
}

try {
  await reportRaces();
  await reportCatchingUp();
  console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  await server.remove();
  rmSync(scratch, { recursive: true });
}
