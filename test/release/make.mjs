// Has a built release store one of everything, and keeps what it wrote and what it answered as fixtures. Linux only.
//
//   node test/release/make.mjs PATH_TO_BUILT_RELEASE test/release/NAME
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FalkorDB } from 'falkordb';
import { startFalkor } from '../team/falkor-server.mjs';
import * as sample from './sample.mjs';

const [release, fixtures] = process.argv.slice(2).map((path) => resolve(path));
const at = (...path) => join(sample.MADE_IN, ...path);

// The receipt records where Clew is installed, so the release runs from the neutral folder too.
mkdirSync(sample.MADE_IN);
process.on('exit', () => rmSync(sample.MADE_IN, { recursive: true }));
for (const name of ['dist', 'package.json']) cpSync(join(release, name), at('clew', name), { recursive: true });
symlinkSync(join(release, 'node_modules'), at('clew', 'node_modules'));
for (const name of Object.keys(process.env)) if (/^(?:CLEW|MCP|XDG)_/.test(name)) delete process.env[name];
const { HOME: realHome } = process.env;
Object.assign(process.env, { HOME: at('home'), CLEW_DATA_DIR: at('data'), CLEW_MACHINE: sample.MACHINE });
const { openMemory, openProject } = await import(pathToFileURL(at('clew', 'dist', 'index.js')));
const clew = (...args) => execFileSync(process.execPath, [at('clew', 'dist', 'cli.js'), ...args], { cwd: at('shop') });

async function fillGraph(memory) {
  await memory.writeQuery('CREATE INDEX by_name FOR (n:Person) ON (n.name)');
  await memory.writeQuery('CREATE CONSTRAINT one_mail FOR (n:Person) REQUIRE n.mail IS UNIQUE');
  const values = `{
    yes: true, whole: 42, big: 9007199254740993, least: -9223372036854775808, half: 0.5, two: 2.0,
    nan: 0.0 / 0.0, infinity: 1.0 / 0.0, text: 'Grüße, 世界 🙂\\n"quoted"', empty: '',
    date: date('2026-01-31'), time: time('12:30:15+01:00'), localTime: localtime('12:30:15.123456789'),
    dateTime: datetime('2026-01-31T12:30:15[Europe/Berlin]'), localDateTime: localdatetime('2026-01-31T12:30'),
    duration: duration('P1Y2M3DT4H5M6.7S'), numbers: [1, 2], texts: ['a', 'b'], dates: [date('2026-02-01')], none: []
  }`;
  await memory.writeQuery(`CREATE (a:Values:Sample ${values})-[:HOLDS ${values}]->(a) SET a.id = 'values'`);
  await memory.writeQuery("CREATE (:Person {id: 'ann', name: 'Ann', mail: 'ann@example.com'}), (:Gone {id: 'gone'})");
  const bug = (id, title) => ({
    label: 'Bug',
    id,
    content_hash: id,
    properties: { title, owner: 'Ann', state: 'open' },
  });
  await memory.ingestNodes({
    addedNodes: [bug('b1', 'Invoices are sent twice'), bug('b2', 'Slow start')],
    addedEdges: [{ kind: 'IN', from_id: 'b1', to_id: 'billing', properties: { _confidence: 0.9 } }],
  });
  await memory.createSkill('owners', 'Link Bug to Person as OWNED_BY when owner equals name');
  await memory.createSkill('worries', 'People worry about what their bugs are in', {
    kind: 'WORRIES_ABOUT',
    cypher: 'MATCH (b:Bug)-[:IN]->(s), (p:Person) WHERE p.name = b.owner RETURN p AS source, s AS target',
  });
  await memory.createLiveView('open_bugs', 'MATCH (b:Bug {state: $state}) RETURN b.id AS id', {
    params: { state: 'open' },
  });
  await memory.writeQuery("MATCH (b {id: 'b2'}) SET b.state = 'closed'");
  await memory.liveViewStatus('open_bugs');
  // Without the stored poll, the next one would move the frontier to this commit.
  await memory.writeQuery('MATCH (g:Gone) DELETE g');
}

async function fillCompactedGraph(memory) {
  for (const id of ['r1', 'r2', 'r3']) await memory.writeQuery(`CREATE (:Robot {id: '${id}', zone: 1, state: 'idle'})`);
  await memory.createSkill('peers', 'Link two Robot as PEER when they share zone');
  await memory.writeQuery("MATCH (r {id: 'r1'}) DETACH DELETE r");
  await memory.writeQuery("MATCH (r {id: 'r2'}) SET r.state = 'busy'");
  await memory.compact(2);
}

async function fillRouting(memory) {
  await memory.registerMachine('laptop', { connected: true });
  await memory.registerMachine('build-box', { connected: false, reason: 'Switched off at night' });
  const register = async (...args) => (await memory.registerProject(...args)).project.id;
  const rivvl = await register('Rivvl', '/srv/rivvl');
  const portfolio = await register('Portfolio', '/srv/portfolio', { machine: 'laptop' });
  const onBuildBox = await register('Portfolio', 'C:\\builds\\portfolio', { machine: 'build-box' });
  await memory.recordTask(rivvl, 'Fix the login', 'running');
  await memory.recordTask(onBuildBox, 'Nightly build', 'queued');
  await memory.teachAlias(portfolio, 'the site', { kind: 'hint' });
  await memory.routeRequest('Open Rivvl.');
  await memory.confirmRoute('Open Zivil.', rivvl);
  await memory.routeRequest('Open Portfolio.');
  await memory.answerClarification('Open Portfolio.', 'laptop');
  await memory.routeRequest('Review Portfolio.');
}

async function fillShop(shop) {
  await shop.snapshotCreate();
  await shop.remember('Run the tests with npm test.');
  const notes = {
    'src/ledger.ts': 'Auditors read this file.',
    total: 'Prices are in cents.',
    'src/Printer.java:6': 'This overload takes the text.',
    'src/users.js#GET /:id': 'Admins see deleted users too.',
    addTax: 'The rate is set by law.',
    discount: 'Marketing chooses the discount.',
    shipping: 'The carrier bills by weight.',
    redeemCoupon: 'Coupons never expire.',
  };
  for (const [about, text] of Object.entries(notes)) await shop.remember(text, { about });
  await shop.forget((await shop.remember('This one was forgotten.')).note.id);
  sample.replaceFiles(at('shop'), sample.FIRST_SHOP, sample.LAST_SHOP);
  // This confirms one note, and records the move of another.
  await shop.remember(notes.discount, { about: 'discount' });
}

async function tuneShop(shop) {
  const { rule_id } = await shop.rulesAdd('pattern', 'month end closing', { relatedFiles: ['src/ledger.ts'] });
  for (let verdicts = 0; verdicts < 3; verdicts++) await shop.rulesVerify(rule_id);
  await shop.rulesApply(rule_id);
  const advice = { ruleAction: 'Ask finance first.', tags: ['money'], description: 'From a review', priority: 2 };
  await shop.rulesDisable((await shop.rulesAdd('preference', 'change tax rate', advice)).rule_id);
  await shop.rulesAdd('constraint', 'generated client code', { scope: 'global', relatedFiles: ['**/generated/**'] });
  await shop.rulesDiscover({ topK: 1, questions: [{ question: 'cart total prices', files: ['src/Printer.java'] }] });
  await shop.synonymAdd('basket', ['cart']);
  await shop.synonymAdd('对账', ['reconcile']);
  await shop.search('熊猫');
  await shop.adminUpdateConfig('max_hops', 1);
  await shop.adminUpdateConfig('max_snapshots', 3);
  await shop.scopeCreate('billing', '../billing', { isolation: 'shared', description: 'Invoices' });
  await shop.scopeCreate('scripts', '../scripts');
  await shop.scopeLink('shop', 'billing', { linkType: 'shared' });
}

/** Pushes the default graph to a server, commits once more through it, and keeps each key as Redis dumps it. */
async function shareWithTeam() {
  process.env.HOME = realHome;
  const server = await startFalkor();
  process.env.CLEW_FALKOR_URL = server.url;
  clew('team', 'push');
  const memory = await openMemory({ dataDir: at('teammate'), machine: 'laptop' });
  await memory.writeQuery("CREATE (:Person {id: 'bob', name: 'Bob', mail: 'bob@example.com'})");
  await memory.routeRequest('Work on Rivvl.');
  const answers = { graph: await sample.graphAnswers(memory), routing: await sample.routingAnswers(memory) };
  await memory.close();
  const client = await FalkorDB.connect({ url: server.url });
  const redis = await client.connection;
  const keys = await client.list();
  for (const key of keys) {
    const dump = await redis.sendCommand(['DUMP', key], { typeMapping: { ['$'.charCodeAt(0)]: Buffer } });
    sample.writeFiles(fixtures, { [`team/${encodeURIComponent(key)}.dump`]: dump });
  }
  await client.close();
  await server.remove();
  return answers;
}

sample.createRepository(at('shop'), sample.FIRST_SHOP);
sample.createRepository(at('billing'), sample.BILLING, { origin: sample.BILLING_ORIGIN });
sample.writeFiles(at('scripts'), sample.SCRIPTS);
sample.writeFiles(at('home'), { [sample.CURSOR_FILE]: sample.CURSOR_BEFORE });
clew('install', '--yes', '--target', 'cursor');

const [memory, other] = [await openMemory(), await openMemory(sample.OTHER_GRAPH)];
const [shop, billing, scripts] = await Promise.all(['shop', 'billing', 'scripts'].map((name) => openProject(at(name))));
for (const project of [shop, billing, scripts]) await project.init();
await fillGraph(memory);
await fillCompactedGraph(other);
await fillRouting(memory);
await fillShop(shop);
await tuneShop(shop);
await billing.remember('Invoices go out by mail.', { about: 'send_invoice' });
await billing.synonymAdd('bill', ['invoice']);
await scripts.remember('Roll out on weekdays only.', { about: 'roll_out' });
await scripts.synonymAdd('ship', ['roll_out']);

const answers = {
  madeAt: new Date().toISOString(),
  graph: await sample.graphAnswers(memory),
  poll: await sample.pollAnswers(memory),
  otherGraph: await sample.graphAnswers(other),
  routing: await sample.routingAnswers(memory),
  notes: {
    shop: await sample.noteAnswers(shop),
    billing: await sample.noteAnswers(billing),
    scripts: await sample.noteAnswers(scripts),
  },
  tuning: await sample.tuningAnswers(shop),
  snapshots: await sample.snapshotAnswers(shop),
};
rmSync(fixtures, { recursive: true, force: true });
mkdirSync(fixtures);
await memory.backup(join(fixtures, 'default.backup'));
await other.backup(join(fixtures, 'compacted.backup'));
for (const opened of [memory, other, shop, billing, scripts]) await opened.close();

const hasContent = (path) => !path.endsWith('-shm') && (statSync(path).isDirectory() || statSync(path).size > 0);
cpSync(at('data'), join(fixtures, 'data'), { recursive: true, filter: hasContent });
cpSync(at('home', '.cursor'), join(fixtures, 'home', '.cursor'), { recursive: true });
cpSync(at('shop', '.clew', 'snapshots.db'), join(fixtures, 'snapshots.db'));
answers.team = await shareWithTeam();
writeFileSync(join(fixtures, 'answers.json'), `${JSON.stringify(answers, undefined, 1)}\n`);
