import { expect, test } from 'vitest';
import { connect } from '../support/mcp-server.ts';
import { scratchTree } from '../support/scratch-tree.ts';

const READERS = 'read_query get_schema get_capabilities live_view_status list_live_views graph_rag list_skills'.split(
  ' ',
);
const MODULE_LOADER = 'tools';
const WRITERS = 'write_query ingest_nodes create_live_view drop_live_view create_skill drop_skill'.split(' ');

async function graphServer(...args: string[]) {
  const server = await connect(scratchTree(), { args: ['--modules', 'graph', '--ephemeral', ...args] });
  async function call(tool: string, input: Record<string, unknown>) {
    const { text, isError } = await server.call(tool, input);
    expect(text.length).toBeLessThan(36_000);
    const reply = JSON.parse(text);
    expect(isError).toBe('error' in reply);
    return reply;
  }
  const toolNames = async () => (await server.toolNames()).filter((name) => name !== MODULE_LOADER);
  return { call, toolNames };
}

test('with no index the graph tools are listed, and read-only only those that read', async () => {
  expect((await (await graphServer()).toolNames()).toSorted()).toEqual([...READERS, ...WRITERS].toSorted());
  const reader = await graphServer('--read-only');
  expect((await reader.toolNames()).toSorted()).toEqual(READERS.toSorted());
  expect(await reader.call('write_query', { cypher: 'CREATE ()' })).toMatchObject({ error: { code: 'READ_ONLY' } });
  expect(await reader.call('read_query', { cypher: 'RETURN\n  )' })).toMatchObject({
    error: { code: 'SYNTAX', line: 2, column: 3 },
  });
  expect(await reader.call('read_query', { cypher: 'RETURN 1', code: true })).toMatchObject({
    error: { code: 'NO_INDEX' },
  });
});

test('each limit is refused, nothing is written, and the next query is answered', async () => {
  const { call } = await graphServer();
  const endless = 'UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b UNWIND range(1, 9999) AS c';
  const huge = 'x'.repeat(2 ** 24 + 1);
  const cases: [string, string, Record<string, unknown>][] = [
    ['query_size', 'read_query', { cypher: `RETURN '${'x'.repeat(2 ** 20)}'` }],
    ['request_size', 'ingest_nodes', { added_nodes: [{ label: 'A', id: 'a', properties: { huge } }] }],
    ['nesting', 'read_query', { cypher: `RETURN ${'['.repeat(300)}${']'.repeat(300)}` }],
    ['nesting', 'read_query', { cypher: 'RETURN $x', params: { x: JSON.parse('['.repeat(300) + ']'.repeat(300)) } }],
    ['rows', 'read_query', { cypher: `${endless} RETURN c`, timeout_ms: 60_000 }],
    ['memory', 'write_query', { cypher: "CREATE (n) RETURN reduce(s = 'x', i IN range(1, 40) | s + s)" }],
    ['deadline', 'write_query', { cypher: `CREATE (n) WITH n ${endless} RETURN count(*)`, timeout_ms: 100 }],
  ];
  for (const [limit, tool, input] of cases) {
    expect(await call(tool, input)).toMatchObject({ error: { code: 'LIMIT', limit } });
    expect(await call('read_query', { cypher: 'MATCH (n) RETURN count(n) AS n' })).toMatchObject({ rows: [{ n: 0 }] });
  }
});

test('a long reply is cut into pages, and a long row is shortened', async () => {
  const { call } = await graphServer();
  const written = await call('write_query', { cypher: 'UNWIND range(1, 1500) AS i CREATE (n:Item {i: i}) RETURN n' });
  expect(written).toMatchObject({ truncated: true, row_count: 1500, stats: { nodes_created: 1500 } });
  expect(written).not.toHaveProperty('next_offset');

  const numbers = [];
  for (let offset = 0; offset !== undefined;) {
    const page = await call('read_query', { cypher: 'MATCH (n) RETURN n', offset, snapshot_uri: written.snapshot_id });
    expect(page).toMatchObject({ row_count: 1500, untrusted: true });
    numbers.push(...page.rows.map((row: { n: { properties: { i: number } } }) => row.n.properties.i));
    offset = page.next_offset;
  }
  expect(numbers).toEqual(Array.from({ length: 1500 }, (_, at) => at + 1));

  const params = { text: '"'.repeat(50_000) };
  const { rows, truncated } = await call('read_query', {
    cypher: 'RETURN $text AS a, range(1, 50000) AS b, 7 AS c',
    params,
  });
  expect([truncated, rows[0].a.at(-1), rows[0].b.at(-1), rows[0].c]).toEqual([true, '…', '…', 7]);
});

test('the query may be called cypher or query', async () => {
  const { call } = await graphServer();
  const text = 'MATCH (n) RETURN count(n) AS n';
  await call('write_query', { query: 'CREATE ()' });
  expect(await call('read_query', { query: text })).toMatchObject({ rows: [{ n: 1 }] });
  expect(await call('create_live_view', { name: 'all', cypher: text })).toMatchObject({ query_text: text });
  const both = await call('read_query', { query: text, cypher: 'RETURN 1' });
  expect(both).toMatchObject({ error: { code: 'INVALID_ARGUMENT' } });
});
