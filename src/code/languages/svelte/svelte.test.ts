import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('blocks bind their names, and end', async () => {
  const graph = await indexed({
    'mail.ts': `export class Mail { open() {} star() {} id() {} print() {} }
      export async function fetchMail() { return new Mail(); }
      export function shadowed() {} export function after() {} export function focus() {}`,
    'Inbox.svelte': `<script lang="ts" generics="T extends Array<string>">
  import { after, fetchMail, focus, type Mail, shadowed } from './mail';
  let { mails }: { mails: Mail[] } = $props();
</script>

{#each mails as mail, i (mail.id())}
  {@const same = mail}
  <a use:focus title="It's {same.star()}" onclick={() => { if (i > 0) mail.open('}'); }}>Don't</a>
{/each}
{#await fetchMail()}…{:then mail}{mail.print()}{/await}
{#snippet row(shadowed, after)}{shadowed()}{/snippet}
{#if mails}{:else if after()}{/if}`,
  });
  expect(graph.callees('Inbox')).toEqual([
    'mail.ts#Mail.id',
    'mail.ts#Mail.open',
    'mail.ts#Mail.print',
    'mail.ts#Mail.star',
    'mail.ts#after',
    'mail.ts#fetchMail',
    'mail.ts#focus',
  ]);
  expect(graph.edges.find(({ kind, to }) => kind === 'calls' && to.name === 'print').line).toBe(10);
});

test('exported props and dispatched events reach the parent', async () => {
  const graph = await indexed({
    'Dialog.svelte': `<script>
  import { createEventDispatcher } from 'svelte';
  export let confirm;
  const dispatch = createEventDispatcher();
  function accept() { confirm(); }
  function dismiss() { dispatch('close'); }
</script>
<button on:click|once={accept} />`,
    'Page.svelte': `<script>
  import Dialog from './Dialog.svelte';
  function confirm() {}
  function hide() {}
</script>
<Dialog {confirm} on:close={hide} />`,
  });
  expect(graph.dispatches('accept')).toEqual(['Page.svelte#confirm (callback)']);
  expect(graph.dispatches('dismiss')).toEqual(['Page.svelte#hide (event close)']);
  expect(graph.dispatches('Dialog')).toEqual(['Dialog.svelte#accept (event handler)']);
});

test('a module script’s exports can be imported', async () => {
  const graph = await indexed({
    'Player.svelte': '<script module>export function stopAll() {}</script>\n<script>let playing = false</script>',
    'main.js': "import { stopAll } from './Player.svelte';\nfunction main() { stopAll(); }",
  });
  expect(graph.callees('main')).toEqual(['Player.svelte#stopAll']);
});

test('unfinished markup loses nothing of the script', async () => {
  const graph = await indexed({
    'Draft.svelte': '<script>function save() {}</script>\n{/if}{#each}{:then}<p a={save( {',
  });
  expect(graph.keys()).toEqual(['Draft.svelte#Draft', 'Draft.svelte#save']);
});

test.each([
  ['Page.svelte', `<form method="post" action="/orders/{id}/pay"></form>`],
  ['Page.vue', '<template><form method="post" :action="`/orders/${id}/pay`" /></template>'],
])('a form in %s leads to its route', async (path, text) => {
  const server = `const app = require('express')();\napp.post('/orders/:id/pay', () => {});`;
  const graph = await indexed({ 'server.js': server, [path]: text });
  expect(graph.dispatches('Page')).toEqual(['server.js#POST /orders/:id/pay (request)']);
});
