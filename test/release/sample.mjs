// The projects that the release was given, and the questions that it and every later build are asked about its data.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folder in which the release worked. It holds `data/`, `home/` and the projects. */
export const MADE_IN = '/tmp/clew-release';
export const MACHINE = 'desktop';
export const BILLING_ORIGIN = 'https://example.com/acme/billing.git';
export const OTHER_GRAPH = { tenant: 'Acme Ltd', graph: 'robots' };
export const CURSOR_FILE = '.cursor/mcp.json';
export const CURSOR_BEFORE = '{\n  // Ours\n  "mcpServers": { "docs": { "command": "docs-server" } }\n}\n';

const TAX = 'export function addTax(amount: number): number {\n  return amount * 1.2;\n}\n';

/** The shop when its notes and its code snapshot were made. */
export const FIRST_SHOP = {
  'src/cart.ts': `import { addTax } from './tax';

export function total(prices: number[]): number {
  return addTax(prices.reduce((sum, price) => sum + price, 0));
}

export function discount(amount: number): number {
  return amount * 0.9;
}

export function shipping(weight: number): number {
  return weight * 2;
}
`,
  'src/tax.ts': TAX,
  'src/coupon.ts': 'export function redeemCoupon(code: string): boolean {\n  return code.startsWith("X-");\n}\n',
  'src/ledger.ts': 'export function reconcile(entries: number[]): number {\n  return entries.length;\n}\n',
  'src/users.js': `import express from 'express';
export const users = express.Router();
users.get('/:id', (request) => request.params.id);
`,
  'src/Printer.java': `class Printer {
  void print(int copies) {
    System.out.println(copies);
  }

  void print(String text) {
    System.out.println(text);
  }
}
`,
};

/** The shop afterwards: `addTax` has moved, `discount` and `shipping` were edited, and the coupons are gone. */
export const LAST_SHOP = {
  ...Object.fromEntries(Object.entries(FIRST_SHOP).filter(([path]) => !/tax|coupon/.test(path))),
  'src/cart.ts': FIRST_SHOP['src/cart.ts'].replace('./tax', './money/vat').replace('0.9', '0.8').replace('* 2', '* 3'),
  'src/money/vat.ts': TAX,
};

export const BILLING = { 'invoice.py': 'def send_invoice(customer):\n    return customer.mail\n' };
export const SCRIPTS = { 'deploy.py': 'def roll_out(version):\n    return version\n' };

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function replaceFiles(root, before, after) {
  for (const path of Object.keys(before)) rmSync(join(root, path));
  writeFiles(root, after);
}

/** Makes a repository whose root commit is the same on every machine, for the same files and date. */
export function createRepository(root, files, { origin, date = '2026-01-01T00:00:00Z' } = {}) {
  writeFiles(root, files);
  const who = { NAME: 'Sample', EMAIL: 'sample@example.com', DATE: date };
  const env = { ...process.env, GIT_CONFIG_GLOBAL: join(root, 'no-config'), GIT_CONFIG_NOSYSTEM: '1' };
  for (const [field, value] of Object.entries(who)) env[`GIT_AUTHOR_${field}`] = env[`GIT_COMMITTER_${field}`] = value;
  const git = (...command) => execFileSync('git', command, { cwd: root, env, stdio: 'pipe' });
  git('init', '--object-format=sha1');
  git('add', '--all');
  git('commit', '--message', 'Start');
  if (origin) git('remote', 'add', 'origin', origin);
}

const NODES = 'MATCH (n) RETURN n ORDER BY id(n)';
const RELATIONSHIPS = 'MATCH ()-[r]->() RETURN r ORDER BY id(r)';

async function contentOf(memory, options) {
  const rowsOf = async (cypher) => (await memory.readQuery(cypher, options)).rows;
  return { nodes: await rowsOf(NODES), relationships: await rowsOf(RELATIONSHIPS) };
}

async function historyOf(memory) {
  const history = [];
  for (const { seq, snapshot_id, time, bytes } of await memory.snapshots()) {
    const { rows } = await memory.readQuery('MATCH (n) RETURN n.id AS id, n.state AS state ORDER BY id(n)', {
      snapshotUri: snapshot_id,
    });
    history.push({ seq, snapshot_id, time, bytes, rows });
  }
  return history;
}

export async function graphAnswers(memory) {
  const { indexes, constraints } = await memory.getSchema();
  const byIndex = await memory.readQuery("MATCH (p:Person {name: 'Ann'}) RETURN p.mail AS mail");
  const bySearch = await memory.readQuery("CALL db.search('invoices') YIELD node RETURN node.id AS id");
  return {
    ...(await contentOf(memory)),
    history: await historyOf(memory),
    indexes,
    constraints,
    byIndex: byIndex.rows,
    bySearch: bySearch.rows,
    views: (await memory.listLiveViews()).views,
    skills: (await memory.listSkills()).skills,
  };
}

export async function pollAnswers(memory) {
  const { frontier, rows } = await memory.liveViewStatus('open_bugs');
  return { frontier, rows };
}

export async function routingAnswers(memory) {
  const rowsOf = async (reply) => (await reply).rows;
  return {
    ...(await contentOf(memory, { routing: true })),
    snapshots: await memory.snapshots({ routing: true }),
    running: await rowsOf(memory.whatsRunning()),
    blastRadius: await rowsOf(memory.machineBlastRadius('build-box')),
    history: await rowsOf(memory.projectHistory('Rivvl')),
    confirmed: await rowsOf(memory.whyHeard('zivil')),
    hint: await rowsOf(memory.whyHeard('the site')),
  };
}

export async function noteAnswers(project) {
  return (await project.recall()).notes;
}

export async function tuningAnswers(shop) {
  const { max_hops, max_snapshots } = await shop.adminConfig();
  const results = await shop.search('month end closing');
  return {
    rules: (await shop.rulesList()).rules,
    disabledRules: (await shop.rulesList({ status: 'disabled' })).rules,
    broughtIn: results.filter(({ via }) => via === 'rule').map(({ file, name }) => ({ file, name })),
    synonyms: (await shop.synonymList()).synonyms,
    unknownWords: (await shop.synonymDiscover()).candidates,
    config: { max_hops, max_snapshots },
    scopes: (await shop.scopeList()).scopes,
  };
}

export async function snapshotAnswers(shop) {
  return {
    snapshots: (await shop.snapshotStatus()).snapshots,
    changed: (await shop.snapshotRead(1)).changed,
    text: (await shop.snapshotRead(1, { file: 'src/coupon.ts' })).text,
  };
}
