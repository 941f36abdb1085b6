import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { graphOf, indexed } from '../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../test/support/scratch-project.ts';

const importsOf = (graph, path) =>
  graph.edges.filter(({ kind, from }) => kind === 'imports' && from.file === path).map(({ to }) => to.file);
const ALIAS = { 'tsconfig.json': '{"compilerOptions":{"baseUrl":".","paths":{"@/*":["src/*"]}}}' };

test.each([
  ['a.ts', "import './ui/button';", 'UI/Button.tsx'],
  ['a.ts', "import '@/Cart';", 'src/cart/index.ts'],
  ['a.ts', "import './caf\u00e9';", 'cafe\u0301.ts'],
  ['a.c', '#include "Util.H"', 'util.h'],
  ['src/a.c', '#include "Net/Socket.h"', 'include/net/socket.h'],
  ['a.rb', 'require_relative "Cart"', 'cart.rb'],
  ['a.php', '<?php require "Cart.php";', 'cart.php'],
  ['a.sh', 'source ./Lib.sh', 'lib.sh'],
  ['a.dart', "import 'Cart.dart';", 'cart.dart'],
  ['a.sol', 'import "./Cart.sol";', 'cart.sol'],
  ['src/lib.rs', 'mod cart;', 'src/Cart.rs'],
])('in %s, %s finds %s', async (path, text, target) => {
  const graph = await indexed({ ...ALIAS, [path]: `${text}\n`, [target]: '\n' });
  expect(importsOf(graph, path).map((file) => file.normalize())).toEqual([target.normalize()]);
});

test.each([
  ['a.ts', "import 'react';", 'React.ts'],
  ['a.py', 'import cart', 'Cart.py'],
])('in %s, %s does not mean %s', async (path, text, other) => {
  expect(importsOf(await indexed({ ...ALIAS, [path]: `${text}\n`, [other]: '\n' }), path)).toEqual([]);
});

test.runIf(process.platform === 'linux')('the exact spelling wins, and two others are no answer', async () => {
  const project = scratchProject({ 'a.ts': "import './cart';\n" });
  const after = async (path) => {
    if (path) writeFiles(project.root, { [path]: '\n' });
    return importsOf(await graphOf(project), 'a.ts');
  };
  const found = [await after(), await after('Cart.ts'), await after('CART.ts'), await after('cart.js')];
  expect(found).toEqual([[], ['Cart.ts'], [], ['cart.js']]);
  for (const path of ['cart.js', 'Cart.ts']) rmSync(join(project.root, path));
  expect(await after()).toEqual(['CART.ts']);
});
