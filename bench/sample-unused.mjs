// Draws entries of `clew unused` at random, to be judged against the source. docs/performance.md has the figures.
//   node bench/sample-unused.mjs PROJECT… [--seed 1] [--entries 50]
// The projects take turns, so that no large one fills the sample.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const { values, positionals: roots } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, entries: { type: 'string', default: '50' } },
});
if (roots.length === 0 || !/^\d+$/.test(values.entries)) {
  console.error('Usage: sample-unused.mjs PROJECT… [--seed TEXT] [--entries N]');
  process.exit(2);
}

const rankOf = ({ key }) => createHash('sha1').update(`${values.seed} ${key}`).digest().readUIntBE(0, 6);

function entriesIn(root) {
  const clew = (...args) =>
    execFileSync(process.execPath, [CLI, ...args], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 });
  clew('init', '--yes');
  const unused = JSON.parse(clew('unused', '--json', '--limit', '100000')).unused.symbols;
  console.log(`${basename(root)}: ${unused.length} unused`);
  return unused.toSorted((a, b) => rankOf(a) - rankOf(b)).map((symbol, turn) => ({ root, symbol, turn }));
}

roots
  .flatMap(entriesIn)
  .toSorted((a, b) => a.turn - b.turn)
  .slice(0, Number(values.entries))
  .forEach(({ root, symbol }, index) => {
    console.log(`${index + 1}. ${basename(root)}: ${symbol.kind} ${symbol.key}:${symbol.startLine}`);
  });
