// node bench/tuning.mjs [REPOSITORY QUESTIONS.jsonl] [--only learning|rules|snapshots]
// What learning gains on held-out questions, what 1,000 rules cost a query, and what a second snapshot costs the disk.
import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { percent, printTable, setUp, sum, whole } from './tokens/set-up.mjs';
import { median } from './timing.mjs';

const RULES = 1000;
const WORDS_PER_RULE = 4;
const MCP_ROUNDS = 7;
const CLI_QUESTIONS = 40;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const { name, root, scratch, questions, clew, serve } = setUp(positionals);

function learning() {
  const file = join(scratch, 'questions.jsonl');
  writeFileSync(file, questions.map(({ question, files }) => JSON.stringify({ question, files })).join('\n'));
  const env = { CLEW_DATA_DIR: join(scratch, 'learned'), CLEW_FALKOR_URL: 'off' };
  const { recall, tokens, baselines, held_out, discovered } = JSON.parse(
    clew(['eval', file, '--learn', '--json'], env),
  );
  const active = JSON.parse(clew(['rules', 'list', '--status', 'active', '--json'], env)).count;
  printTable(`${name}: ${questions.length} questions; ${discovered} rules discovered, ${active} active`, [
    ['', 'file recall', 'tokens'],
    ['search', percent(recall), whole(tokens)],
    ['grep, then read', percent(baselines.grep_read.recall), whole(baselines.grep_read.tokens)],
    ["read the answer's files", '', whole(baselines.whole_files.tokens)],
    ['held out, before', percent(held_out.before), ''],
    ['held out, after', percent(held_out.after), ''],
  ]);
}

/** Active rules of all three types, whose words and targets are drawn from the questions, so that some match. */
function writeRules(file) {
  const words = [...new Set(questions.flatMap(({ question }) => question.toLowerCase().match(/[a-z]{4,}/g) ?? []))];
  const targets = questions.flatMap(({ files }) => files);
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const rules = Array.from({ length: RULES }, (_, at) => ({
    rule_id: `r${at}`,
    rule_type: ['pattern', 'preference', 'constraint'][at % 3],
    condition: Array.from({ length: WORDS_PER_RULE }, () => pick(words)).join(' '),
    targets: [pick(targets)],
    status: 'active',
  }));
  writeFileSync(file, JSON.stringify({ version: 1, rules }));
  // Saving one through Clew gives them all the form that it writes.
  clew(['call', 'rules_apply', '{"rule_id":"r0"}'], { MCP_RULES_PATH: file });
}

/** The two take turns on each question. Returns each one's mean, over the questions, of its median time. */
async function race(queries, rounds, contenders) {
  const times = contenders.map(() => queries.map(() => []));
  for (let round = 0; round < rounds; round++) {
    for (const [at, query] of queries.entries()) {
      for (const side of (round + at) % 2 ? [0, 1] : [1, 0]) {
        const start = performance.now();
        await contenders[side](query);
        times[side][at].push(performance.now() - start);
      }
    }
  }
  const [without, withRules] = times.map((side) => sum(side.map(median)) / queries.length);
  return [without.toFixed(2), withRules.toFixed(2), (withRules / without).toFixed(2)];
}

async function rules() {
  const file = join(scratch, 'rules.json');
  writeRules(file);
  // Files under two seconds old are read again on every query.
  await sleep(2500);
  const environments = [{ MCP_CACHE_SIZE: '0' }, { MCP_CACHE_SIZE: '0', MCP_RULES_PATH: file }];
  const servers = await Promise.all(environments.map((env) => serve([], env)));
  const queries = questions.map(({ question }) => question);
  let matches = 0;
  for (const query of queries)
    matches += JSON.parse(await servers[1].call('search', { query, format: 'json' })).rules.length;
  for (const query of queries) await servers[0].call('search', { query, format: 'json' });

  const rows = [['', 'no rules, ms', `${RULES} rules, ms`, 'ratio']];
  for (const tool of ['codegraph_explore', 'search']) {
    const calls = servers.map((server) => (query) => server.call(tool, { query }));
    rows.push([`${tool} over MCP`, ...(await race(queries, MCP_ROUNDS, calls))]);
  }
  await Promise.all(servers.map(({ client }) => client.close()));
  const commands = environments.map((env) => (query) => clew(['explore', '--', query], env));
  rows.push(['clew explore', ...(await race(queries.slice(0, CLI_QUESTIONS), 3, commands))]);
  printTable(`${name}: ${(matches / queries.length).toFixed(1)} rules match a question; the cache is off`, rows);
}

function snapshots() {
  const edited = questions[0].files[0];
  const pin = () => {
    clew(['call', 'snapshot_create']);
    return statSync(join(root, '.clew/snapshots.db')).size;
  };
  const first = pin();
  appendFileSync(join(root, edited), '\n');
  const growth = pin() - first;
  printTable(`${name}: snapshots`, [
    ['', 'bytes'],
    ['the store, with one', whole(first)],
    [`${edited}, which is edited`, whole(statSync(join(root, edited)).size)],
    ['growth by the second', whole(growth)],
  ]);
}

for (const [part, measure] of Object.entries({ learning, rules, snapshots })) {
  if ((values.only ?? part) === part) await measure();
}
