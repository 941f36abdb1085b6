import { expect, test } from 'vitest';
import { indexed } from '../../../../../test/support/indexed.ts';

const DECOY = { 'decoy.ts': 'export const other = { add() {}, save() {} };' };
const STATE = `import { create, type StateCreator } from 'zustand';
import { devtools, persist } from 'zustand/middleware';
interface Cart { add: () => void; save: () => void }`;
const ACTIONS = '(set, get) => ({ add: () => get().save(), save: () => {} })';

const implementationOf = (graph, name) =>
  graph.symbols.find(
    (symbol) => symbol.name === name && symbol.file === 'cart.ts' && !symbol.qualifiedName.startsWith('Cart.'),
  ).key;

test.each([
  `export const useCart = create<Cart>(${ACTIONS});`,
  `export const useCart = create<Cart>()(devtools(persist(${ACTIONS}, { name: 'cart' })));`,
  `const slice: StateCreator<Cart> = ${ACTIONS};\nexport const useCart = create<Cart>()((...a) => ({ ...slice(...a) }));`,
])('the actions of a Zustand store are reached: %s', async (store) => {
  const graph = await indexed({
    ...DECOY,
    'cart.ts': `${STATE}\n${store}`,
    'page.ts': `import { useCart } from './cart';
import { useShallow } from 'zustand/react/shallow';
function outside() { useCart.getState().add(); }
function selected() { useCart((state) => state.add)(); }
function whole() { const { add } = useCart(); add(); }
function shallow() { const { add } = useCart(useShallow((state) => ({ add: state.add }))); add(); }`,
  });
  const add = implementationOf(graph, 'add');
  for (const user of ['outside', 'selected', 'whole', 'shallow']) expect(graph.callees(user), user).toContain(add);
  expect(graph.reaches(add, implementationOf(graph, 'save'))).toBe(true);
});

test.each([
  `defineStore('cart', { state: () => ({ n: 0 }), actions: { add() { this.save(); }, save() {} } })`,
  `defineStore({ id: 'cart', actions: { add() { this.save(); }, save() {} } })`,
  `defineStore('cart', () => { function add() { save(); } function save() {} return { add }; })`,
])('the actions of a Pinia store are called: %s', async (store) => {
  const graph = await indexed({
    ...DECOY,
    'cart.ts': `import { defineStore } from 'pinia';\nexport const useCart = ${store};`,
    'page.ts': `import { useCart } from './cart';\nfunction buy() { useCart().add(); }`,
  });
  expect(graph.callees('buy')).toContain(implementationOf(graph, 'add'));
  expect(graph.callees(implementationOf(graph, 'add'))).toEqual([implementationOf(graph, 'save')]);
});
