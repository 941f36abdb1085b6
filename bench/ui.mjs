// Times the pages of `clew ui` in Chromium, from following a link to the frame after its content is drawn.
//   node bench/ui.mjs PROJECT QUESTION
// PROJECT must be indexed. docs/performance.md has the figures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpus, loadavg } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../scripts/browsers.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const ROUNDS = 7;
const LARGEST_FILE = "MATCH (f:File {role: 'product'}) RETURN f.key AS key ORDER BY f.lines DESC LIMIT 1";
const MOST_CALLED = 'MATCH ()-[:CALLS]->(s) WITH s, count(*) AS n RETURN s.key AS key ORDER BY n DESC LIMIT 1';

const [project, question] = process.argv.slice(2);
if (!question) throw new Error("Give a project's folder and a question about it.");

async function keyFrom(url, cypher) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' } };
  const response = await fetch(`${url}views/rows`, { ...request, body: JSON.stringify({ cypher, code: true }) });
  const { rows, error } = await response.json();
  if (error) throw new Error(error.message);
  return rows[0].key;
}

/** Runs in the page. */
async function timeVisit([link, content]) {
  const start = performance.now();
  location.hash = link;
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(`[aria-busy="false"] :is(${content}, .problem)`));
  const problem = document.querySelector('.problem');
  if (problem) throw new Error(problem.textContent);
  await new Promise((resolve) => setTimeout(resolve));
  return Math.round(performance.now() - start);
}

async function measure(url, browser) {
  const [file, symbol] = [await keyFrom(url, LARGEST_FILE), await keyFrom(url, MOST_CALLED)];
  // Each page differs in its content from the one before, so that it is never taken for drawn too soon.
  const visits = [
    ['Map', '#/map', '.tile'],
    [`Longest file, ${file}`, `#/file?path=${encodeURIComponent(file)}`, '[aria-label="Symbols"]'],
    [`Most called symbol, ${symbol}`, `#/symbol?key=${encodeURIComponent(symbol)}`, '[aria-label="Callers"]'],
    ['Question', `#/ask?q=${encodeURIComponent(question)}`, '.excerpts'],
    ['Class hierarchy, as a graph', '#/memory?graph=code', '.canvas canvas'],
  ];
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${url}#/memory`);
  const times = visits.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, [, ...visit]] of visits.entries()) times[at].push(await page.evaluate(timeVisit, visit));
  }
  console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}, load ${loadavg()[0].toFixed(1)}`);
  console.log('| Page | First visit, ms | Later visits, median ms |\n|---|---|---|');
  for (const [at, [first, ...later]] of times.entries()) {
    console.log(`| ${visits[at][0]} | ${first} | ${later.toSorted((a, b) => a - b)[ROUNDS >> 1]} |`);
  }
}

const browser = await launchChromium();
const server = spawn(process.execPath, [CLI, 'ui', '--path', project, '--port', '0']);
try {
  const [line] = await once(createInterface({ input: server.stderr }), 'line');
  const url = /^clew: listening on (.*)/.exec(line)?.[1];
  if (!url) throw new Error(line);
  await measure(url, browser);
} finally {
  server.kill();
  await browser.close();
}
