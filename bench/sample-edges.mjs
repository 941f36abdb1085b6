// Draws call edges and call sites at random, to be judged against the source. docs/performance.md has the figures.
//   node bench/sample-edges.mjs PROJECT [--files REGEX] [--seed 1] [--edges 30] [--sites 60]
// Sites are found in the text, as `name(`, so that calls which Clew never saw are drawn too. So are definitions and
// comments: pass over those, and judge the first 30 real calls. PROJECT is indexed if it isn't yet.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const NAME_BEFORE_BRACKET =
  /(?<![\w$])(?!(?:if|for|while|switch|catch|return|sizeof|defined)\b)[a-z_$][\w$]*(?=\s*\()/gi;
const COMMENT = /^(?:\/\/|\/\*|[*#]\s)/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    edges: { type: 'string', default: '30' },
    sites: { type: 'string', default: '60' },
  },
});
if (positionals.length !== 1 || ![values.edges, values.sites].every((count) => /^\d+$/.test(count))) {
  console.error('Usage: sample-edges.mjs PROJECT [--files REGEX] [--seed TEXT] [--edges N] [--sites N]');
  process.exit(2);
}
const [root] = positionals;
const wanted = new RegExp(values.files);
const clew = (...args) =>
  execFileSync(process.execPath, [CLI, ...args], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 });

/** Ranks by a hash of the seed and the item, so that a change to the graph leaves the rest of a sample as it was. */
function draw(items, count, keyOf) {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha1')
        .update(`${values.seed} ${keyOf(item)}`)
        .digest()
        .readUIntBE(0, 6),
    }))
    .toSorted((a, b) => a.rank - b.rank)
    .slice(0, Number(count))
    .map(({ item }) => item);
}

clew('init', '--yes');
const rows = clew('export', '--format', 'jsonl')
  .split('\n')
  .filter(Boolean)
  .map((row) => JSON.parse(row));
const symbols = new Map(rows.filter(({ type }) => type === 'symbol').map((symbol) => [symbol.id, symbol]));
const edges = rows
  .filter(({ type, kind }) => type === 'edge' && (kind === 'calls' || kind === 'instantiates'))
  .map(({ from, to, line }) => ({ file: symbols.get(from).file, line, to: symbols.get(to) }))
  .filter(({ file }) => wanted.test(file));
const sourceFiles = new Set(
  [...symbols.values()].filter(({ kind, file }) => kind !== 'file' && wanted.test(file)).map(({ file }) => file),
);

const linesOf = (file) =>
  readFileSync(join(root, file), 'utf8')
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
const sites = [...sourceFiles].flatMap((file) =>
  linesOf(file).flatMap((text, index) =>
    COMMENT.test(text)
      ? []
      : [...text.matchAll(NAME_BEFORE_BRACKET)].map((match) => ({
          file,
          line: index + 1,
          column: match.index,
          name: match[0],
        })),
  ),
);

const showPlace = ({ file, line }) => `${file}:${line}  ${linesOf(file)[line - 1]}`;
const showTarget = ({ to }) => `     → ${to.id} (${to.kind}, line ${to.startLine})`;

console.log(`Edges, of ${edges.length}: does the line call that definition?`);
draw(edges, values.edges, ({ file, line, to }) => `${file}:${line} ${to.id}`).forEach((edge, index) => {
  console.log(`${index + 1}. ${showPlace(edge)}\n${showTarget(edge)}`);
});

console.log(`\nSites, of ${sites.length}: has the call its edge, or none if it leaves the project?`);
draw(sites, values.sites, ({ file, line, column }) => `${file}:${line}:${column}`).forEach((site, index) => {
  const onLine = edges.filter(({ file, line }) => file === site.file && line === site.line);
  console.log(`${index + 1}. ${site.name} in ${showPlace(site)}`);
  console.log(onLine.map(showTarget).join('\n') || '     no edge on this line');
});
