// Draws boundary edges at random, to be judged against the source. docs/performance.md has the figures.
//   node bench/sample-boundaries.mjs PROJECT… [--seed 1] [--edges 50]
// The kinds take turns, and so do the projects within a kind, so that no plentiful kind or large project fills the sample.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const KINDS = ['request', 'rpc', 'job', 'event', 'renders', 'reads', 'writes', 'message'];

const { values, positionals: roots } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, edges: { type: 'string', default: '50' } },
});
if (roots.length === 0 || !/^\d+$/.test(values.edges)) {
  console.error('Usage: sample-boundaries.mjs PROJECT… [--seed TEXT] [--edges N]');
  process.exit(2);
}

const rankOf = (key) => createHash('sha1').update(`${values.seed} ${key}`).digest().readUIntBE(0, 6);

function kindOf({ kind, reason }, target) {
  if (kind === 'dispatches') return reason === 'event handler' ? undefined : reason?.split(' ')[0];
  return kind === 'references' && target.kind === 'message' ? 'message' : kind;
}

function edgesIn(root) {
  const clew = (...args) =>
    execFileSync(process.execPath, [CLI, ...args], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 });
  clew('init', '--yes');
  const rows = clew('export', '--format', 'jsonl')
    .split('\n')
    .filter(Boolean)
    .map((row) => JSON.parse(row));
  const symbols = new Map(rows.filter(({ type }) => type === 'symbol').map((symbol) => [symbol.id, symbol]));
  return rows
    .filter(({ type }) => type === 'edge')
    .map((edge) => {
      const [from, to] = [symbols.get(edge.from), symbols.get(edge.to)];
      return { ...edge, root, from, to, kind: kindOf(edge, to) };
    })
    .filter(({ kind }) => KINDS.includes(kind))
    .map((edge) => ({ ...edge, rank: rankOf(`${edge.from.id}:${edge.line} ${edge.to.id}`) }))
    .toSorted((a, b) => a.rank - b.rank);
}

/** The first of each list, then the second of each, and so on. */
function byTurns(lists) {
  const placed = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return placed.toSorted((a, b) => a.turn - b.turn).map(({ item }) => item);
}

const projects = roots.map(edgesIn);
const ofKinds = KINDS.map((wanted) => {
  const lists = projects.map((edges) => edges.filter(({ kind }) => kind === wanted)).filter(({ length }) => length > 0);
  const turnOf = ([{ root }]) => rankOf(`${wanted} ${basename(root)}`);
  return byTurns(lists.toSorted((a, b) => turnOf(a) - turnOf(b)));
});
const lineOf = (root, file, line) =>
  readFileSync(join(root, file), 'utf8')
    .split(/\r\n?|\n/)
    [line - 1]?.trim()
    .slice(0, 200);

console.log(`Edges: ${KINDS.map((kind, i) => `${ofKinds[i].length} ${kind}`).join(', ')}`);
byTurns(ofKinds)
  .slice(0, Number(values.edges))
  .forEach(({ root, kind, from, to, line, inferred }, index) => {
    console.log(`${index + 1}. ${basename(root)}, ${kind}${inferred ? ', inferred' : ''}: ${from.id}`);
    console.log(`     ${line}  ${lineOf(root, from.file, line)}\n     → ${to.id} (${to.kind}, line ${to.startLine})`);
  });
