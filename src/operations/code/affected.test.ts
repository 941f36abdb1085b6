import { expect, test } from 'vitest';
import { BOOKSHOP } from '../../../test/support/bookshop.ts';
import { clew, initialised } from '../../../test/support/clew-command.ts';
import { commitAll, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';

const FILES = {
  ...BOOKSHOP,
  'test/money.test.ts': "import { roundCents } from '../src/money';\nroundCents(1);\n",
  'test/stock.test.ts': "import { Warehouse } from '../src/stock/warehouse';\nnew Warehouse();\n",
};

test('affected lists the tests that reach a file, nearest first', () => {
  const root = initialised(scratchTree(FILES));
  const expected = 'test/money.test.ts\ntest/checkout.test.ts\n';
  expect(clew(root, ['affected', 'src/money.ts', '-q']).stdout).toBe(expected);
  expect(clew(root, ['affected', '--stdin', '-q'], { input: 'src/money.ts\r\n' }).stdout).toBe(expected);
  expect(clew(root, ['affected', 'src/money.ts', '-q', '-d', '1']).stdout).toBe('test/money.test.ts\n');
  expect(clew(root, ['affected', 'src/money.ts', '-q', '-f', '**/check*.test.ts']).stdout).toBe(
    'test/checkout.test.ts\n',
  );
  expect(clew(root, ['affected', 'gone.ts']).stdout).toBe(
    'Not in the index: gone.ts\nRun every test, because\n  no test is known to reach gone.ts\n',
  );
});

test('affected --diff starts from the changed symbols, and lists their callers', () => {
  const root = initialised(commitAll(scratchTree(FILES)));
  writeTree(root, { 'src/payment/card.ts': FILES['src/payment/card.ts'].replace('`receipt', '`slip') });
  const { changed, callers, tests } = JSON.parse(clew(root, ['affected', '--diff', '--json']).stdout);
  expect(changed.map(({ key }) => key)).toEqual(['src/payment/card.ts#submitCharge']);
  expect(callers.map(({ key }) => key)).toEqual(['src/payment/card.ts#CardGateway.pay']);
  expect(tests).toEqual([{ file: 'test/checkout.test.ts', distance: 3, certain: true }]);
  expect(clew(root, ['affected', '--diff', 'no-such-branch'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no-such-branch'),
  });
});

test('map describes a folder within its budget, and names a folder that has no code', () => {
  const root = initialised(scratchTree(FILES));
  const { stdout } = clew(root, ['map', 'src/payment', '--max-tokens', '200']);
  expect(stdout).toMatch(/^Map of src\/payment\/: 2 source files/);
  expect(stdout.length).toBeLessThanOrEqual(800);
  expect(clew(root, ['map', 'docs'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No source files in docs'),
  });
});
