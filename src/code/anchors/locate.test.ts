import { expect, test } from 'vitest';
import { scratchProject } from '../../../test/support/scratch-project.ts';
import { locate } from './locate.ts';
import { takeAnchor } from './take-anchor.ts';
import { targetAt } from './target.ts';

const SOURCE = `import os

@cached
def total(items):
    return sum(item.price for item in items)
    # In cents.

def other():
    pass
`;

const graphOf = (files: Record<string, string>) => scratchProject(files).read((graph) => graph);

async function anchored(files = { 'cart.py': SOURCE }) {
  const graph = await graphOf(files);
  return { graph, target: targetAt(graph, 'cart.py#total', 'cart.py')! };
}

test('what notes store of their code keeps its form', async () => {
  const { graph, target } = await anchored();
  expect(takeAnchor(graph, { ...target, startLine: 3, endLine: 5 })).toMatchInlineSnapshot(`
    {
      "clues": "1360081181 2232549484 3433400684 3991433959",
      "files": [
        "cart.py",
      ],
      "hash": "7934e56389e051066c937f856ce11bf8852532d662d2c08256410224c8726f89",
      "keys": [
        "cart.py#total",
      ],
      "lines": 3,
      "lookalikes": undefined,
      "sketch": "function 1 19 HOPpL7Z1Mz89NskTTRWWTYmzVJEfVynjbeyyd3FshRIArjQXzKWJ4E1w4jB14k1_6YnD7ehy91rZ",
      "symbol": "total",
      "versions": [
        "21f9de4e2f7c/3/4/1c851bf449ce",
      ],
    }
  `);
});

test('code that is only parsed otherwise is unchanged, and code that grew at its end is not', async () => {
  const { graph, target } = await anchored();
  const extents = [{ startLine: 4 }, { endLine: 5 }, { endLine: 6 }];
  const underAnotherKey = { ...takeAnchor(graph, target), keys: ['cart.py#module.total()'] };
  for (const anchor of [...extents.map((extent) => takeAnchor(graph, { ...target, ...extent })), underAnotherKey]) {
    expect(locate(graph, anchor)).toMatchObject({ target, isUnchanged: true });
    const grown = await anchored({ 'cart.py': SOURCE.replace('cents.\n', 'cents.\n\n    audit()\n') });
    expect(locate(grown.graph, anchor)).toMatchObject({ target: { key: target.key }, isUnchanged: false });
  }
});

test('an anchor of the first release, which has only a hash, follows a rename and a move with an edit', async () => {
  const { graph, target } = await anchored();
  const { keys, files, symbol, hash, lines } = takeAnchor(graph, target);
  const foundIn = async (tree) => locate(await graphOf(tree), { keys, files, symbol, hash, lines })?.target.key;
  expect(await foundIn({ 'cart.py': SOURCE.replace('total', 'amount') })).toBe('cart.py#amount');
  expect(await foundIn({ 'lib/sums.py': SOURCE.replace('price', 'cost') })).toBe('lib/sums.py#total');
  expect(await foundIn({ 'cart.py': 'def other():\n    pass\n' })).toBeUndefined();
});
