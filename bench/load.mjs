// Clients mix explores, reads and writes against `clew serve --http`. docs/performance.md has the figures.
//   node bench/load.mjs PROJECT [--clients 32] [--seconds 60]
// It starts a server of its own on loopback, with a throw-away memory. PROJECT is indexed if it isn't yet.
// It exits 1 after an error, a lost write, or memory that is still rising at the end.
import { execFile, spawn } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const PERIODS = 6;
/** By how much the last period's memory may exceed the highest before it. */
const ALLOWED_RISE = 1.05;
const WRITE = 'MATCH (c:Counter) SET c.n = c.n + 1 CREATE (:Entry {id: $id})';
const READ = 'MATCH (e:Entry {id: $id}) RETURN e.id';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { clients: { type: 'string', default: '32' }, seconds: { type: 'string', default: '60' } },
});
if (positionals.length !== 1) throw new Error("Give a project's folder.");
const token = randomBytes(16).toString('hex');
const authorization = { Authorization: `Bearer ${token}` };
const latencies = { 'Explore (MCP)': [], 'Read (REST)': [], 'Write (REST)': [], 'Write (MCP)': [] };
const acknowledged = [];
const errors = [];

async function startServer(project) {
  // The user's own settings, in variables or in a file, could lead the writes to a shared graph.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:CLEW|MCP|CODEGRAPH)_/.test(name));
  const own = { XDG_CONFIG_HOME: join(tmpdir(), randomUUID()), PROJECT_ROOT: resolve(project), CLEW_HTTP_TOKEN: token };
  const env = { ...Object.fromEntries(inherited), ...own };
  const args = [CLI, 'serve', '--http', '--port', '0', '--rate-limit', '0', '--ephemeral'];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'inherit', 'pipe'] });
  process.on('exit', () => child.kill());
  const log = createInterface({ input: child.stderr });
  const [firstLine] = await once(log, 'line');
  const url = /^clew: listening on (.+)/.exec(firstLine)?.[1];
  if (!url) throw new Error(firstLine);
  log.on('line', (line) => errors.push(`The server said: ${line}`));
  return { child, url };
}

async function post(path, body) {
  const headers = { ...authorization, 'Content-Type': 'application/json' };
  const response = await fetch(new URL(path, server.url), { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return response.json();
}

async function callTool(client, name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(`${name}: ${content[0].text}`);
  return content[0].text;
}

/** Clients alternate between the protocol's two eras. */
async function connect(number) {
  const mode = number % 2 === 0 ? 'legacy' : { pin: '2026-07-28' };
  const client = new Client({ name: 'load', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: authorization };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }));
  return client;
}

async function timed(kind, request) {
  const started = performance.now();
  try {
    await request();
    latencies[kind].push(performance.now() - started);
  } catch (error) {
    errors.push(`${kind}: ${error.message}`);
  }
}

async function runClient(client, number, names, end) {
  for (let round = 0; performance.now() < end; round++) {
    const name = names[(round * clients.length + number) % names.length];
    const params = { id: `${number}-${round}` };
    const overRest = round % 2 === 0;
    await timed('Explore (MCP)', async () => {
      const answer = await callTool(client, 'codegraph_explore', { query: `how does ${name} work` });
      if (!answer.includes(name)) throw new Error(`The answer about ${name} doesn't mention it.`);
    });
    await timed(overRest ? 'Write (REST)' : 'Write (MCP)', async () => {
      await (overRest
        ? post('/write', { cypher: WRITE, params })
        : callTool(client, 'write_query', { cypher: WRITE, params }));
      acknowledged.push(params.id);
    });
    await timed('Read (REST)', async () => {
      const { rows } = await post('/query', { cypher: READ, params });
      if (rows.length !== 1) throw new Error(`The write ${params.id} was read ${rows.length} times.`);
    });
  }
  await client.close();
}

/** The server's resident megabytes, every half second. */
async function sampleMemory(end) {
  const samples = [];
  while (performance.now() < end) {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(server.child.pid)]);
    samples.push(Number(stdout) / 1024);
    await sleep(500);
  }
  return samples;
}

function percentile(numbers, share) {
  return Math.round(numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))]);
}

function mediansByPeriod(samples) {
  const length = samples.length / PERIODS;
  return Array.from({ length: PERIODS }, (_, at) => percentile(samples.slice(at * length, (at + 1) * length), 0.5));
}

const server = await startServer(positionals[0]);
const symbols = await post('/query', {
  cypher: "MATCH (s:Symbol) WHERE s.kind IN ['function', 'method'] AND size(s.name) > 7 RETURN DISTINCT s.name AS name",
  code: true,
  timeout_ms: 300_000,
});
const names = symbols.rows.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
await post('/write', { cypher: 'CREATE (:Counter {n: 0})' });
const clients = await Promise.all(Array.from({ length: Number(options.clients) }, (_, number) => connect(number)));

const end = performance.now() + Number(options.seconds) * 1000;
const [samples] = await Promise.all([
  sampleMemory(end),
  ...clients.map((client, number) => runClient(client, number, names, end)),
]);

const stored = await post('/query', { cypher: 'MATCH (c:Counter), (e:Entry) RETURN c.n AS n, collect(e.id) AS ids' });
const [{ n: counter, ids }] = stored.rows;
const storedIds = new Set(ids);
const lost = acknowledged.filter((id) => !storedIds.has(id));
const memory = mediansByPeriod(samples);
const isLevel = memory.at(-1) <= ALLOWED_RISE * Math.max(...memory.slice(0, -1));
server.child.kill();
const [exitCode] = await once(server.child, 'exit');

console.log(
  `${clients.length} clients, ${options.seconds} s, ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}\n`,
);
console.log('| Request | Answered | Median ms | 99th percentile ms |\n|---|---|---|---|');
for (const [kind, times] of Object.entries(latencies)) {
  console.log(`| ${kind} | ${times.length} | ${percentile(times, 0.5)} | ${percentile(times, 0.99)} |`);
}
console.log(`\nErrors: ${errors.length}`, ...errors.slice(0, 5).map((message) => `\n  ${message}`));
console.log(`Writes: ${acknowledged.length} acknowledged, ${lost.length} lost, the counter at ${counter}`);
console.log(`Resident MB, by sixth of the run: ${memory.join(', ')} (${isLevel ? 'level' : 'still rising'})`);
console.log(`The server's exit code: ${exitCode}`);
const hasPassed = errors.length === 0 && lost.length === 0 && counter === acknowledged.length && isLevel;
process.exitCode = hasPassed && exitCode === 0 ? 0 : 1;
