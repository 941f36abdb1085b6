import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('a template calls what its script declares, on the right lines', async () => {
  const graph = await indexed({
    'shop.ts': 'export class Item { price() {} }\nexport function price() {}\nexport function tax() {}',
    'Cart.vue': `<template>
  <!-- {{ tax() }} -->
  <template v-for="(item, i) in items" :key="i">
    <b v-if="i > 0" :title="label(i)">{{ item.price() }}</b>
  </template>
  <Table #row="{ price }">{{ price() }}</Table>
</template>
<script setup lang="ts">
import { ref } from 'vue';
import { Item, price, tax } from './shop';
const items = ref<Item[]>([]);
const label = (i: number) => i;
</script>
<style>b { color: tax(); }</style>`,
  });
  const calls = graph.edges
    .filter(({ kind }) => kind === 'calls')
    .map(({ from, to, line }) => [from.key, to.key, line]);
  expect(calls.toSorted()).toEqual([
    ['Cart.vue#Cart', 'Cart.vue#label', 4],
    ['Cart.vue#Cart', 'shop.ts#Item.price', 4],
  ]);
  expect(graph.symbol('label').line).toBe(12);
});

test('a template sees the props by their names', async () => {
  const graph = await indexed({
    'user.ts': 'export class User { greet() {} }',
    'Hello.vue': `<script setup lang="ts">
import type { User } from './user';
interface Props { user: User }
defineProps<Props>();
</script>
<template>{{ user.greet() }}</template>`,
  });
  expect(graph.callees('Hello.vue#Hello')).toEqual(['user.ts#User.greet']);
});

test('options give methods, hooks, mixins and components', async () => {
  const graph = await indexed({
    'paging.js': 'export const paging = { methods: { nextPage() {} } };\nexport function load() {}',
    'Row.vue': "<script>export default { methods: { drop() { this.$emit('row-dropped'); } } };</script>",
    'Grid.vue': `<template><grid-row @row-dropped="load($event)" @other="nextPage" /></template>
<script>
import GridRow from './Row.vue';
import { load, paging } from './paging';
export default defineComponent({
  components: { GridRow },
  mixins: [paging],
  mounted() { this.load(); },
  methods: { load() { this.nextPage(); } },
});
</script>`,
  });
  expect(graph.callees('Grid.vue#Grid')).toEqual(['Grid.vue#Grid.load', 'Row.vue#Row']);
  expect(graph.dispatches('Grid.vue#Grid')).toContain('Grid.vue#Grid.mounted (lifecycle)');
  expect(graph.callees('Grid.load')).toEqual(['paging.js#paging.nextPage']);
  expect(graph.dispatches('drop')).toEqual(['Grid.vue#Grid.load (event rowDropped)']);
});

test('a store of Pinia has its actions', async () => {
  const graph = await indexed({
    'stores.ts': `import { defineStore } from 'pinia';
      export const useCart = defineStore('cart', { actions: { add() {} } });
      export const useUser = defineStore('user', () => { function add() {} return { add }; });`,
    'Buy.vue':
      "<script setup>import { useCart, useUser } from './stores';\nfunction buy() { useCart().add(); useUser().add(); }</script>",
  });
  expect(graph.callees('buy')).toEqual([
    'stores.ts#useCart',
    'stores.ts#useCart.add',
    'stores.ts#useUser',
    'stores.ts#useUser.add',
  ]);
});

test('composables need no import in Nuxt, and only there', async () => {
  const files = {
    'composables/theme.ts': 'export function useTheme() {}',
    'components/base/Button.vue': '<template><button /></template>',
    'pages/home.vue': '<script setup>useTheme();</script>\n<template><BaseButton /></template>',
  };
  const nuxt = await indexed({ ...files, 'nuxt.config.ts': 'export default {};' });
  expect(nuxt.callees('Home')).toEqual(['components/base/Button.vue#Button', 'composables/theme.ts#useTheme']);
  expect((await indexed(files)).callees('Home')).toEqual(['components/base/Button.vue#Button']);
});

test('unfinished markup loses nothing of the script', async () => {
  const graph = await indexed({
    'Draft.vue': '<script setup>function save() {}</script>\n<template><p :a="save(" @b="{{ <i',
  });
  expect(graph.keys()).toEqual(['Draft.vue#Draft', 'Draft.vue#save']);
});

test.each([
  ['ShopCartBadge', ['web/components/shop/cart/Badge.vue']],
  ['lazy-shop-cart-badge', ['web/components/shop/cart/Badge.vue']],
  ['ShopCartTotal', ['web/components/shop/cart/CartTotal.vue']],
  ['ShopShopper', ['web/components/shop/Shopper.vue']],
  ['Badge', ['web/components/Badge.vue']],
  ['Chart', ['web/components/Chart.client.vue', 'web/components/Chart.server.vue']],
  ['Icon', []],
])('<%s> is the registered component in %j', async (tag, expected) => {
  const own = [
    'shop/cart/Badge',
    'shop/cart/CartTotal',
    'shop/Shopper',
    'Badge',
    'Chart.client',
    'Chart.server',
    'a/Icon',
    'b/Icon',
  ];
  const paths = [...own.map((name) => `web/components/${name}.vue`), 'admin/components/Badge.vue'];
  const graph = await indexed({
    ...Object.fromEntries(paths.map((path) => [path, '<template><b /></template>'])),
    'web/pages/Home.vue': `<template><${tag} /></template>`,
  });
  expect(graph.callees('Home').map((key) => key.split('#')[0])).toEqual(expected);
});
