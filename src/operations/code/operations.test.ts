import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchTree, type Tree } from '../../../test/support/scratch-tree.ts';
import { SHOP } from '../../../test/support/shop.ts';
import { Context } from '../context.ts';
import { perform } from '../perform.ts';
import { Resources } from '../resources.ts';
import { resolveSettings } from '../settings.ts';
import { CODE_OPERATIONS } from './operations.ts';

/** Gives what an operation prints for a project of these files. */
function project(files: Tree = SHOP) {
  const location = { folder: scratchTree(files), isRoot: true, mayIndex: true };
  const resources = new Resources(resolveSettings({}));
  onTestFinished(() => resources.close());
  return async (name: string, args = {}) => {
    const operation = CODE_OPERATIONS.find((each) => each.name.replace('codegraph_', '') === name);
    return operation.render(await perform(operation, args, new Context(resources, location)));
  };
}

describe('callers', () => {
  test('an override is reached by the calls of its interface, and each definition is answered', async () => {
    expect(await project()('callers', { symbol: 'pay' })).toMatchInlineSnapshot(`
      "method Gateway.pay src/gateway.ts:2: 1 call
        src/cart.ts:6 checkout: return gateway.pay(total * TAX);

      method Stripe.pay src/stripe.ts:4-6: 1 call
        src/cart.ts:6 checkout (via Gateway.pay): return gateway.pay(total * TAX);"
    `);
  });

  test('a constant has references instead', async () => {
    expect(await project()('callers', { symbol: 'TAX' })).toMatchInlineSnapshot(`
      "constant TAX src/cart.ts:3: 0 calls, 1 reference
        src/cart.ts:6 checkout: return gateway.pay(total * TAX);"
    `);
  });

  test('calls on an untyped receiver are listed apart, and a cut list says how many are left', async () => {
    const ask = project({
      'a.js': 'export class A { flush() {} }\nexport class B { flush() {} }\n',
      'b.js': 'export function drain(sink) {\n  sink.flush();\n  sink.flush();\n}\n',
    });
    expect(await ask('callers', { symbol: 'A.flush', limit: 1 })).toMatchInlineSnapshot(`
      "method A.flush a.js:1: no certain call

      Possible: 2 calls of that name on a receiver of unknown type
        b.js:2 drain: sink.flush();
        … 1 more; raise the limit"
    `);
  });

  test('a call on what a library returns is possible, and only a name that is never called has 0 calls', async () => {
    const ask = project({
      'cart.ts': 'export class Cart {\n  empty() {}\n  refill() {}\n}\n',
      'page.ts':
        "import { locate } from 'container';\nconst cart = locate('cart');\nexport function leave() {\n  cart.empty();\n  // cart.refill();\n}\n",
    });
    expect(await ask('callers', { symbol: 'Cart.empty' })).toMatchInlineSnapshot(`
      "method Cart.empty cart.ts:2: no certain call

      Possible: 1 call of that name on a receiver of unknown type
        page.ts:4 leave: cart.empty();"
    `);
    expect(await ask('callers', { symbol: 'Cart.refill' })).toBe('method Cart.refill cart.ts:3: 0 calls');
  });

  test('an edge that rests on a name is marked, and so is what depends on it', async () => {
    const ask = project({
      'mail.py': 'class Mailer:\n    def send_message(self):\n        pass\n',
      'jobs.py': 'def push(queue):\n    queue.send_message()\n\ndef work():\n    push(None)\n',
    });
    expect(await ask('callers', { symbol: 'send_message' })).toContain(
      'jobs.py:2 push (inferred): queue.send_message()',
    );
    expect(await ask('impact', { symbol: 'send_message' })).toContain('jobs.py: work:5 (inferred)');
  });

  test('a similar name is suggested, never used', async () => {
    const ask = project();
    await expect(ask('callers', { symbol: 'check' })).rejects.toThrow('Similar names: checkout');
    await expect(ask('callers', { symbol: 'chekout' })).rejects.toThrow('Similar names: checkout');
    await expect(ask('callers', { symbol: 'checkout', file: 'stripe.ts' })).rejects.toThrow('but in src/cart.ts');
  });
});

test('callees gives each with the line of its call', async () => {
  expect(await project()('callees', { symbol: 'Stripe.pay' })).toMatchInlineSnapshot(`
    "method Stripe.pay src/stripe.ts:4-6: 1 callee
      toReceipt src/stripe.ts:9, at line 5: return toReceipt(amount);"
  `);
});

test('impact follows interfaces as deep as it is asked to, and lists tests apart', async () => {
  const ask = project();
  expect(await ask('impact', { symbol: 'toReceipt', depth: 3 })).toMatchInlineSnapshot(`
    "function toReceipt src/stripe.ts:9-11: 3 dependents in 3 files
    Directly
      src/stripe.ts: Stripe.pay:5
    At depth 2
      src/cart.ts: checkout:6
    Tests
      test/cart.test.ts: paysInFull:5"
  `);
  const cut = await ask('impact', { symbol: 'toReceipt', depth: 1 });
  expect(cut).not.toContain('checkout');
  expect(cut).toContain('The depth cut this list: 2 more dependents down to depth 3, with 1 more test file.');
  expect(await ask('impact', { symbol: 'Gateway.pay', depth: 1 })).toContain('src/stripe.ts: Stripe.pay:4');
});

describe('node', () => {
  test('a symbol comes with its source and neighbours, by name or by line', async () => {
    const ask = project();
    const reply = await ask('node', { symbol: 'checkout' });
    expect(reply).toMatchInlineSnapshot(`
      "function checkout src/cart.ts:5-7
      5	export function checkout(total: number, gateway: Gateway): string {
      6	  return gateway.pay(total * TAX);
      7	}
      Called by: paysInFull test/cart.test.ts:5
      Calls: Gateway.pay src/gateway.ts:2"
    `);
    expect(await ask('node', { file: 'cart.ts', line: 6 })).toBe(reply);
    expect(await ask('node', { symbol: 'checkout', includeCode: false })).not.toContain('return');
  });

  test('a file is paged or outlined', async () => {
    const ask = project();
    expect(await ask('node', { file: 'src/stripe.ts', offset: 4, limit: 2 })).toMatchInlineSnapshot(`
      "src/stripe.ts: 11 lines
      4	  pay(amount: number): string {
      5	    return toReceipt(amount);
      … 6 more; read the file from offset 6"
    `);
    expect(await ask('node', { symbol: 'stripe.ts', symbolsOnly: true })).toMatchInlineSnapshot(`
      "src/stripe.ts: 11 lines, 3 symbols
      3-7 class Stripe
      4-6 method Stripe.pay
      9-11 function toReceipt"
    `);
    await expect(ask('node', { file: 'stripe.ts', offset: 99 })).rejects.toThrow('only 11 lines');
  });

  test('a long file stops where a reply must, and says where to go on', async () => {
    const reply = await project({ 'notes.md': 'A line of ordinary words, like many others.\n'.repeat(1500) })('node', {
      file: 'notes.md',
    });
    const [lastLine, note] = reply.split('\n').slice(-2);
    expect(reply.length).toBeLessThan(36_000);
    expect(note).toContain(`from offset ${Number.parseInt(lastLine) + 1}`);
  });

  test.each(['.env', '../outside.ts'])('%s is not read', async (file) => {
    await expect(project({ ...SHOP, '.env': 'KEY=1\n' })('node', { file })).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
  });
});

test('search ranks the very name first and the product before tests, and matches words of paths', async () => {
  const ask = project();
  expect(await ask('search', { query: 'pay' })).toMatchInlineSnapshot(`
    "method Gateway.pay src/gateway.ts:2
    method Stripe.pay src/stripe.ts:4-6
    function paysInFull test/cart.test.ts:4-6"
  `);
  expect(await ask('search', { query: 'stripe to_receipt' })).toBe('function toReceipt src/stripe.ts:9-11');
  expect(await ask('search', { query: 'pay', kind: 'function' })).toBe('function paysInFull test/cart.test.ts:4-6');
  expect(await ask('search', { query: "%' OR 1" })).toBe('No results.');
});

test('files are shown as a tree, flat or by language, and can be narrowed', async () => {
  const ask = project();
  expect(await ask('files', { maxDepth: 1 })).toMatchInlineSnapshot(`
    "./ (5 files)
      src/ (3 files)
      test/ (1 file)
      README.md (1 line)"
  `);
  const bare = { includeMetadata: false };
  expect(await ask('files', { ...bare, format: 'flat', pattern: '*.test.ts' })).toBe('test/cart.test.ts');
  expect(await ask('files', { ...bare, format: 'grouped', path: './test/' })).toBe(
    'typescript (1 file)\n  test/cart.test.ts',
  );
});

test('status names a skipped file with the reason', async () => {
  const reply = await project({ ...SHOP, 'src/huge.ts': `// ${'words '.repeat(1_000_000)}` })('status');
  expect(reply).toContain('typescript 4, text 1');
  expect(reply).toMatch(/src\/huge\.ts: .*5 MB/);
});

describe('export', () => {
  test('the lines depend on the files alone, and every edge joins two of the symbols', async () => {
    const jsonl = await project()('export');
    expect(await project(Object.fromEntries(Object.entries(SHOP).toReversed()))('export')).toBe(jsonl);
    const rows = jsonl.split('\n').map((line) => JSON.parse(line));
    const ends = rows.filter(({ type }) => type === 'edge').flatMap(({ from, to }) => [from, to]);
    expect(rows.map(({ id }) => id)).toEqual(expect.arrayContaining(ends));
    expect(jsonl).toContain(
      '{"type":"edge","kind":"calls","from":"src/stripe.ts#Stripe.pay","to":"src/stripe.ts#toReceipt","line":5}',
    );
  });

  test('a diagram shows the surroundings of a symbol, or else the files', async () => {
    const ask = project();
    expect(await ask('export', { format: 'mermaid', around: 'Stripe.pay', depth: 1 })).toMatchInlineSnapshot(`
      "flowchart LR
        subgraph g0["src/gateway.ts"]
          n0["Gateway.pay"]
        end
        subgraph g1["src/stripe.ts"]
          n1["Stripe.pay"]
          n2["toReceipt"]
        end
        n0 -.->|"implements"| n1
        n1 --> n2"
    `);
    expect(await ask('export', { format: 'dot' })).toMatchInlineSnapshot(`
      "digraph clew {
        rankdir=LR;
        node [shape=box];
        n0 [label="src/cart.ts"];
        n1 [label="src/gateway.ts"];
        n2 [label="src/stripe.ts"];
        n3 [label="test/cart.test.ts"];
        n0 -> n1;
        n2 -> n1;
        n3 -> n0;
        n3 -> n2;
      }"
    `);
  });
});

test('unused lists one folder up to a limit, and names a folder that has no files', async () => {
  const ask = project({
    'main.ts': "import { total } from './cart/total';\nimport { send } from './mail/send';\nsend(total());\n",
    'cart/total.ts': 'export function total() {}\nexport function tax() {}\nexport function duty() {}\n',
    'cart/total.test.ts': "import { duty } from './total';\nduty();\n",
    'mail/send.ts': 'export function send() {}\nexport function fax() {}\n',
  });
  expect(await ask('unused', { folder: 'cart' })).toBe(
    [
      'Unused: 1 symbol',
      '  cart/total.ts: function tax:2',
      'Used only by tests: 1 symbol',
      '  cart/total.ts: function duty:3',
    ].join('\n'),
  );
  expect(await ask('unused', { limit: 1 })).toMatch(/Unused: 2 symbols\n.*tax:2\n.*1 more/);
  await expect(ask('unused', { folder: 'shop' })).rejects.toThrow('No files in shop');
});

describe('a table or a setting that several places declare', () => {
  const LEDGER = {
    'db/001.sql': 'CREATE TABLE entry (id int);\n',
    'db/002.sql': 'ALTER TABLE entry ADD COLUMN memo text;\nALTER TABLE entry ADD COLUMN cents int;\n',
    '.env.example': 'PAGE_SIZE=20\n',
    'compose.yml': 'services:\n  app:\n    environment:\n      PAGE_SIZE: 50\n',
    'store.ts': `export function add(db) {
  return db.query('INSERT INTO entry (id) VALUES (1)');
}
export function memos(db) {
  return db.query('SELECT memo FROM entry LIMIT $1', [process.env.PAGE_SIZE]);
}
export interface Row {
  entry: number;
}
`,
  };

  test.each(['impact', 'callers', 'node'])('is one answer of %s, with all its places', async (operation) => {
    const ask = project(LEDGER);
    const reply = await ask(operation, { symbol: 'entry' });
    expect(reply.match(/^(?:table|field) \S+ [\w/.]+/gm)).toEqual([
      'table entry db/001.sql',
      'field Row.entry store.ts',
    ]);
    expect(reply).toContain('Also declared in\n  db/002.sql:1, 2\n');
    expect(reply.match(/\b(?:add|memos)(?=[: ])/g)).toEqual(['add', 'memos']);
    const setting = await ask(operation, { symbol: 'PAGE_SIZE' });
    expect(setting.match(/^setting /gm)).toHaveLength(1);
    expect(setting).toMatch(/\.env\.example:1[^]*compose\.yml:4|compose\.yml:4[^]*\.env\.example:1/);
  });

  test('is one subject of explore', async () => {
    const reply = await project(LEDGER)('explore', { query: 'what breaks if I change entry' });
    expect(reply.match(/^Depends on entry/gm)).toHaveLength(1);
  });
});
