// Graph memory beside FalkorDB. docs/performance.md has the figures.
//   node bench/memory.mjs [--data FOLDER] [--sizes 100000,1000000] [--rounds N]
// Graphs are kept in --data, and are filled only if they are not there yet.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { createReadStream, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { FalkorDB } from 'falkordb';
import clew from '../dist/index.js';
import { startFalkor } from '../test/team/falkor-server.mjs';
import { fill, LINKS_PER_NODE, linksOf, randomBelow } from './memory/data.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const QUERIES = {
  'Point lookup': 'MATCH (a:Item {id: $id}) RETURN a.name AS name',
  'Two hops': 'MATCH (a:Item {id: $id})-[:LINKS]->()-[:LINKS]->(c) RETURN c.name AS name',
};
const COMPARED_ANSWERS = 50;
/** A turn is this many calls of one system. Turns alternate, so that other load on the machine affects all alike. */
const CALLS_PER_TURN = 50;
const WRITES_PER_TURN = 5;

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    sizes: { type: 'string', default: '100000,1000000' },
    rounds: { type: 'string', default: '60' },
  },
});
// What is measured is the local graph, whatever the user's .env file says.
process.env.CLEW_FALKOR_URL = 'off';
const sizes = options.sizes.split(',').map(Number);
const dataDir = options.data ?? mkdtempSync(join(tmpdir(), 'clew-bench-'));
mkdirSync(dataDir, { recursive: true });

async function once(name, work) {
  const marker = join(dataDir, `${name}.filled`);
  if (existsSync(marker)) return;
  const started = performance.now();
  await work();
  writeFileSync(marker, '');
  console.error(`Filled ${name} in ${Math.round((performance.now() - started) / 1000)} s`);
}

async function openSubject(size, falkorClient) {
  const name = `size-${size}`;
  const config = { dataDir, tenant: 'bench', graph: name };
  const memory = await clew.openMemory(config);
  const falkor = falkorClient.selectGraph(name);
  await Promise.all([
    once(`clew-${name}`, async () => {
      await memory.createSkill('about', 'Link Bug to Item as ABOUT when item equals name');
      await memory.createLiveView('bugs', 'MATCH (b:Bug)-[:ABOUT]->(i) RETURN b.id, i.name');
      await fill(size, (cypher, params) => memory.writeQuery(cypher, { params, timeoutMs: 300_000 }));
    }),
    once(`falkor-${name}`, async () => {
      await falkor.query('CREATE INDEX FOR (n:Item) ON (n.id)');
      await fill(size, (cypher, params) => falkor.query(cypher, { params }));
      await (await falkorClient.connection).sendCommand(['SAVE']);
    }),
  ]);
  // FalkorDB holds all its data in memory, so Clew's file is put in the operating system's cache.
  await finished(createReadStream(join(dataDir, 'graphs', config.tenant, name, 'graph.db')).resume());
  // The pin is no longer the newest snapshot by the time that it is read.
  const { snapshot_id: pin } = await memory.readQuery('RETURN 1');
  await memory.writeQuery('CREATE (:Note)');
  return { size, config, memory, falkor, pin };
}

/** Each is a row of the table: its title, the calls to a turn, and a call for a node's number. */
function casesOf({ config, memory, falkor, pin }) {
  const paramsOf = (number) => ({ id: `n${number}` });
  const reads = Object.entries(QUERIES).flatMap(([title, cypher]) => [
    [`${title}, Clew`, CALLS_PER_TURN, (number) => memory.readQuery(cypher, { params: paramsOf(number) })],
    [
      `${title}, Clew, pinned`,
      CALLS_PER_TURN,
      (number) => memory.readQuery(cypher, { params: paramsOf(number), snapshotUri: pin }),
    ],
    [`${title}, FalkorDB`, CALLS_PER_TURN, (number) => falkor.roQuery(cypher, { params: paramsOf(number) })],
  ]);
  const write = (number) => memory.writeQuery('CREATE (:Bug {item: $item})', { params: { item: `item${number}` } });
  const start = async (number) => {
    const opened = await clew.openMemory(config);
    await opened.readQuery(QUERIES['Point lookup'], { params: paramsOf(number) });
    await opened.close();
  };
  const env = { ...process.env, CLEW_DATA_DIR: dataDir, CLEW_TENANT: config.tenant, CLEW_GRAPH: config.graph };
  const node = (...args) => execFileSync(process.execPath, args, { env });
  return [
    ...reads,
    ['Synced write, with a view and a skill', WRITES_PER_TURN, write],
    ['`openMemory`, one lookup, `close`', WRITES_PER_TURN, start],
    [
      '`clew cypher`, one lookup',
      1,
      (number) => node(CLI, 'cypher', QUERIES['Point lookup'], '--param', `id=n${number}`),
    ],
    ['`node -e 0`', 1, () => node('-e', '0')],
  ];
}

/**
 * Each system is checked against the generated links. In openCypher a row is a path that repeats no relationship.
 * FalkorDB multiplies matrices where a query leaves the relationships unused, so it gives each end of a walk once.
 */
async function compareAnswers({ size, memory, falkor }) {
  const links = linksOf(size);
  const check = (rows, numbers) =>
    deepStrictEqual(rows.map(({ name }) => name).toSorted(), numbers.map((number) => `item${number}`).toSorted());
  const randomNode = randomBelow(size, 2);
  for (let count = 0; count < COMPARED_ANSWERS; count++) {
    const start = randomNode();
    const walks = links[start].flatMap((middle, first) =>
      links[middle].map((end, second) => ({ end, isPath: middle !== start || first !== second })),
    );
    const cases = [
      [QUERIES['Point lookup'], [start], [start]],
      [
        QUERIES['Two hops'],
        walks.filter(({ isPath }) => isPath).map(({ end }) => end),
        [...new Set(walks.map(({ end }) => end))],
      ],
    ];
    const params = { id: `n${start}` };
    for (const [cypher, ours, theirs] of cases) {
      check((await memory.readQuery(cypher, { params })).rows, ours);
      check((await falkor.roQuery(cypher, { params })).data, theirs);
    }
  }
}

async function measure(subjects) {
  const runs = subjects.flatMap((subject) => {
    const randomNode = randomBelow(subject.size, 3);
    return casesOf(subject).map(([title, calls, call]) => ({ title, calls, call, randomNode, times: [] }));
  });
  for (let round = 0; round < Number(options.rounds); round++) {
    // A turn that follows another kind of work finds the processor's caches cold, so the order alternates.
    for (const { calls, call, randomNode, times } of round % 2 === 0 ? runs : runs.toReversed()) {
      for (let count = 0; count < calls; count++) {
        const started = performance.now();
        await call(randomNode());
        times.push(performance.now() - started);
      }
    }
  }
  return runs;
}

function report(runs) {
  const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1].toPrecision(3);
  const headings = sizes.map((size) => `${size} nodes, ${size * LINKS_PER_NODE} relationships`);
  console.log(`| Median, ms | ${headings.join(' | ')} |\n|---|${'---|'.repeat(sizes.length)}`);
  for (const title of new Set(runs.map((run) => run.title))) {
    const medians = runs.filter((run) => run.title === title).map(({ times }) => median(times));
    console.log(`| ${title} | ${medians.join(' | ')} |`);
  }
  console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
}

const server = await startFalkor({ args: ['--appendonly', 'no'], keptIn: dataDir });
const client = await FalkorDB.connect({ url: server.url });
const subjects = [];
try {
  for (const size of sizes) subjects.push(await openSubject(size, client));
  for (const subject of subjects) await compareAnswers(subject);
  report(await measure(subjects));
} finally {
  for (const { memory } of subjects) await memory.close();
  await client.close();
  await server.remove();
  if (!options.data) rmSync(dataDir, { recursive: true });
}
