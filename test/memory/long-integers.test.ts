import { expect, test } from 'vitest';
import { startServer } from '../../src/http/server.fixture.ts';
import { clew } from '../support/clew-command.ts';
import { startRaw } from '../support/mcp-server.ts';
import { scratchTree } from '../support/scratch-tree.ts';

const LONG = '1234567890123456789';
const CYPHER = 'RETURN $x[0] AS x';
const PARAMS = `{"x":[${LONG}]}`;
const INPUT = `{"cypher":"${CYPHER}","params":${PARAMS}}`;
const ROWS = [{ x: { $int: LONG } }];

const callOf = (tool: string, input: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${tool}","arguments":${input}}}`;
const rowsIn = (reply: { result: { content: { text: string }[] } }) => JSON.parse(reply.result.content[0]!.text).rows;

test('the command line keeps a 64-bit integer whole', () => {
  const folder = scratchTree();
  const run = (...args: string[]) => JSON.parse(clew(folder, [...args, '--data-dir', folder]).stdout);
  expect(run('call', 'read_query', INPUT).rows).toEqual(ROWS);
  expect(run('cypher', CYPHER, '--json', '--param', `x=[${LONG}]`).rows).toEqual(ROWS);
  run('call', 'ingest_nodes', `{"added_nodes":[{"label":"B","id":"b","properties":{"x":${LONG}}}]}`);
  expect(run('cypher', 'MATCH (n) RETURN n.x AS x', '--json').rows).toEqual(ROWS);
});

test('MCP over stdio keeps it whole, also in a message that comes in pieces', async () => {
  const { child, receive } = await startRaw(scratchTree(), { CLEW_DATA_DIR: scratchTree() });
  const padded = INPUT.replace('RETURN', `/* ${'é'.repeat(100_000)} */ RETURN`);
  for (const input of [INPUT, padded, JSON.stringify(INPUT)]) {
    child.stdin.write(`${callOf('tools', `{"action":"call","name":"read_query","arguments":${input}}`)}\n`);
    expect(rowsIn(await receive())).toEqual(ROWS);
  }
});

test('HTTP keeps it whole', async () => {
  const { send, url } = await startServer({ args: ['--modules', 'graph', '--ephemeral'] });
  expect((await send('/query', { body: INPUT })).json.rows).toEqual(ROWS);
  expect((await send(`/query?${new URLSearchParams({ cypher: CYPHER, params: PARAMS })}`)).json.rows).toEqual(ROWS);
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const response = await fetch(url, { method: 'POST', headers, body: callOf('read_query', INPUT) });
  expect(rowsIn(JSON.parse(/\{.*\}/.exec(await response.text())![0]))).toEqual(ROWS);
});
