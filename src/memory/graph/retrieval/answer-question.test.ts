import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';

async function sightings() {
  const memory = await scratchMemory();
  const fact = (label: string, id: string, confidence: number, rest = {}) => ({
    label,
    id,
    properties: { _confidence: confidence, _observation_class: 'observed', ...rest },
  });
  await memory.ingestNodes({
    addedNodes: [
      fact('Entity', 'unit-01', 0.95, { note: 'Battery overheating near the dock' }),
      fact('Entity', 'unit-02', 0.99, { _observed_at: '2001-01-01T00:00:00Z' }),
      fact('Entity', 'unit-03', 0.5, { _observed_at: Date.now() - 3_600_000, note: 'battery' }),
      fact('Entity', 'unit-04', 0.97, { _observation_class: 'predicted' }),
      fact('Person', 'ann', 0.9, { note: '订单服务 at the Café' }),
      fact('SensorReading', 'r1', 0.7, { _observed_at: 'some day' }),
    ],
    addedEdges: [{ kind: 'DETECTS', from_id: 'unit-01', to_id: 'contact-x' }],
  });
  return memory;
}

test.each([
  ['Which entities have been observed with confidence above 0.9 in the last 5 minutes?', 'compiled', ['unit-01'], []],
  ['ENTITY', 'compiled', ['unit-02', 'unit-04', 'unit-01', 'unit-03'], []],
  ['entities with confidence at most 50% in the last 2 hours', 'compiled', ['unit-03'], []],
  ['What is predicted?', 'compiled', ['unit-04'], []],
  ['people with confidence at least 0.9', 'compiled', ['ann'], []],
  ['sensor readings in the last day', 'compiled', ['r1'], []],
  ['Which batteries overheated on Mars?', 'search', ['unit-01', 'unit-03'], ['Mars']],
  ['battery with confidence below 0.6', 'search', ['unit-03'], []],
  ['cafe 订单', 'search', ['ann'], []],
  ["entities that weren't observed", 'search', [], ["weren't"]],
  ['battery or dock', 'search', ['unit-01', 'unit-03'], []],
  ['confidence > 0.96', 'compiled', ['unit-02', 'unit-04'], []],
  ['entities with confidence<0.6', 'compiled', ['unit-03'], []],
  ['entities with confidence between 90% and 96%', 'compiled', ['unit-01'], []],
  ['entities on 2001-01-01', 'compiled', ['unit-02'], []],
  ['observed before March 2001', 'compiled', ['unit-02'], []],
  ['Which entities exist?', 'compiled', ['unit-02', 'unit-04', 'unit-01', 'unit-03'], []],
  ['people and sensor readings', 'compiled', ['ann', 'r1'], []],
  ['What does unit-01 detect?', 'compiled', ['contact-x'], []],
  ['people on Mars', 'search', ['ann'], ['Mars']],
  ['Mars', 'search', [], ['Mars']],
])('%s', async (question, mode, ids, not_understood) => {
  const memory = await sightings();
  const answer = await memory.graphRag(question);
  expect(answer).toMatchObject({ mode, not_understood, rows: ids.map((id) => ({ n: { properties: { id } } })) });
  await memory.writeQuery('MATCH (n) DETACH DELETE n');
  const again = await memory.readQuery(answer.cypher, { params: answer.params, snapshotUri: answer.snapshot_id });
  expect(again.rows).toEqual(answer.rows);
});

test('the evidence is the paths that leave the rows', async () => {
  const { evidence } = await (await sightings()).graphRag('dock');
  const ends = [{ properties: { id: 'unit-01' } }, { type: 'DETECTS' }, { properties: { id: 'contact-x' } }];
  expect(evidence).toMatchObject([{ $path: ends }]);
});

async function company() {
  const memory = await scratchMemory();
  await memory.writeQuery(`CREATE
    (ann:Person {id: 'ann', name: 'Ann Lee'}), (will:Person {id: 'will', name: 'Will'}), (pay:Team {id: 'pay', name: 'Payments'}),
    (billing:Service {id: 'billing', language: 'Go', replicas: 3, tags: ['pci', 'core'], launched: date('2020-05-01')}),
    (ledger:Service {id: 'ledger', language: 'C++', replicas: 1, tags: 'core', deprecated: true}),
    (auth:Service {id: 'auth', language: 'C#', description: 'Written in a hurry', deprecated: false}),
    (b1:Bug {id: 'BUG-1', title: "Login doesn't finish", status: 'open'}), (b2:Bug {id: 'BUG-2', title: 'Rounding error', status: 'in progress'}),
    (ann)-[:MEMBER_OF]->(pay), (ann)-[:OWNS]->(billing), (ann)-[:OWNS]->(ledger), (will)-[:OWNS]->(auth),
    (billing)-[:DEPENDS_ON {reason: 'Posts refunds to the café', _confidence: 0.95}]->(ledger), (billing)-[:DEPENDS_ON {_confidence: 0.5}]->(auth),
    (b1)-[:AFFECTS]->(auth), (b2)-[:AFFECTS]->(billing), (b1)-[:REPORTED_BY]->(ann), (b1)-[:ASSIGNED_TO]->(will), (b2)-[:ASSIGNED_TO]->(ann)`);
  return memory;
}

const idsOf = ({ rows }) => rows.map(({ n }) => n.properties.id);

test.each([
  ['Who owns billing?', 'ann'],
  ['Which services does Ann own?', 'billing ledger'],
  ['services owned by Will', 'auth'],
  ["Who is ledger's owner?", 'ann'],
  ['What does billing depend on?', 'ledger auth'],
  ['What depends on billing?', ''],
  ['dependents of auth', 'billing'],
  ['dependencies of billing', 'ledger auth'],
  ['Which bugs did Ann report?', 'BUG-1'],
  ['What is Ann assigned to?', 'BUG-2'],
  ['the assignee of bug 1', 'will'],
  ['Is Will a member of Payments?', ''],
  ['Who owns the services that billing depends on?', 'ann will'],
  ['Which bugs affect services that Ann owns?', 'BUG-2'],
  ["Who are the owners of billing's dependencies?", 'ann will'],
  ['bugs reported by Ann and assigned to Will', 'BUG-1'],
  ['Which services depend on both ledger and auth?', 'billing'],
  ['reported bugs', 'BUG-1'],
  ['Which services have bugs assigned to Will?', 'auth'],
  ['Which person has the name Will?', 'will'],
  ['bugs in auth', 'BUG-1'],
  ['bugs about billing', 'BUG-2'],
  ['Who is on the Payments team?', 'ann'],
  ['What does billing depend on with confidence above 0.9?', 'ledger'],
  ['What is in progress?', 'BUG-2'],
  ['C++ or Go services', 'billing ledger'],
  ['core services', 'billing ledger'],
  ['deprecated services', 'ledger'],
  ['services with more than 2 replicas', 'billing'],
  ['services launched in 2020', 'billing'],
  ['What is the status of BUG-1?', 'BUG-1'],
  ['bugs observed today', 'BUG-1 BUG-2'],
  ['bugs observed yesterday', ''],
])('it compiles "%s"', async (question, ids) => {
  const memory = await company();
  const answer = await memory.graphRag(question, { snapshotUri: (await memory.readQuery('RETURN 1')).snapshot_id });
  expect(answer).toMatchObject({ mode: 'compiled', not_understood: [] });
  expect(idsOf(answer).join(' ')).toBe(ids);
  expect((await memory.readQuery(answer.cypher, { params: answer.params })).rows).toEqual(answer.rows);
});

test.each([
  ['Who maintains auth?', 'will', ['maintains']],
  ['services written in Go', 'billing', ['written']],
  ['the oldest open bug', 'BUG-1', ['oldest']],
  ['Who reported the login problem?', 'ann', ['problem']],
  ['Who reported BUG-99?', 'ann', ['BUG-99']],
  ["login doesn't work", 'BUG-1', ["doesn't", 'work']],
  ['refund', 'billing ledger', []],
  ['Which services have to do with a cafe?', 'billing ledger', []],
])('it searches for "%s", and names what it could not use', async (question, ids, not_understood) => {
  const memory = await company();
  const answer = await memory.graphRag(question);
  expect(answer).toMatchObject({ mode: 'search', not_understood });
  expect(idsOf(answer).join(' ')).toBe(ids);
  expect((await memory.readQuery(answer.cypher, { params: answer.params })).rows).toEqual(answer.rows);
});

test.each([
  ['bugs that are not open', 'not'],
  ["Which services doesn't Ann own?", "doesn't"],
  ['How many services have no owner?', 'no'],
  ['unassigned bugs', 'unassigned'],
  ['bugs without login', 'without'],
  ['bugs other than BUG-1', 'other than'],
  ['services in Go or owned by Will', 'or'],
])('"%s" gives no rows, and says why', async (question, word) => {
  const answer = await (await company()).graphRag(question);
  expect(answer).toMatchObject({ rows: [], not_understood: [word], notice: expect.stringContaining(`"${word}"`) });
  expect(answer).not.toHaveProperty('count');
});

test('a guess at a relationship is owned up to', async () => {
  const answer = await (await company()).graphRag("Ann's bugs");
  expect(idsOf(answer)).toEqual(['BUG-1', 'BUG-2']);
  expect(answer.notice).toContain('ASSIGNED_TO or REPORTED_BY');
});

test.each([
  ['Who owns the services that depend on auth?', ['OWNS', 'DEPENDS_ON']],
  ['Who reported BUG-1?', ['REPORTED_BY']],
  ['Go services about refunds', ['DEPENDS_ON']],
])('the evidence for "%s" starts with what bears on it', async (question, types) => {
  const { evidence } = await (await company()).graphRag(question);
  expect(evidence.length).toBeGreaterThan(types.length);
  expect(evidence.slice(0, types.length)).toMatchObject(types.map((type) => ({ $path: [{}, { type }, {}] })));
});

test('what a user says, or has stored, is never the text of the query', async () => {
  const memory = await scratchMemory();
  const name = "x'}) DETACH DELETE n //";
  await memory.writeQuery('CREATE (:`Odd One` {`full name`: $name})-[:`LIKES IT`]->({id: "tea"})', {
    params: { name },
  });
  const answer = await memory.graphRag(`What does ${name} like?`);
  expect(idsOf(answer)).toEqual(['tea']);
  expect(answer.cypher).not.toContain('DELETE');
});

async function tracker() {
  const memory = await scratchMemory();
  await memory.writeQuery(`CREATE (ann:Person {name: 'Ann', bio: '${'She fixes things. '.repeat(30)}'}) WITH ann UNWIND range(1, 450) AS at
    CREATE (:Bug {id: 'b' + at, title: 'Cache timeout ' + at, status: CASE WHEN at <= 257 THEN 'open' ELSE 'closed' END})-[:ASSIGNED_TO]->(ann)`);
  return memory;
}

test('a cut search gives the true count, and the way to the rest', async () => {
  const memory = await tracker();
  const first = await memory.graphRag('closed bugs about timeouts');
  expect(first).toMatchObject({ row_count: 193, truncated: true, next_offset: 20, rows: { length: 20 } });
  const last = await memory.graphRag('closed bugs about timeouts', { offset: 180 });
  expect(last).toMatchObject({ row_count: 193, offset: 180, rows: { length: 13 } });
  expect(last).not.toHaveProperty('truncated');
  expect((await memory.readQuery(last.cypher, { params: last.params })).rows).toEqual(last.rows);
});

test.each([
  ['How many bugs are there?', 450],
  ['How many open bugs are assigned to Ann?', 257],
  ['number of people', 1],
])('"%s" is counted, in a short reply', async (question, count) => {
  const answer = await (await tracker()).graphRag(question);
  expect(answer).toMatchObject({ mode: 'compiled', count, row_count: count });
  expect(answer.evidence).not.toEqual([]);
  expect(JSON.stringify(answer).length).toBeLessThan(1500 * 3);
});

test('a name of letters and digits is found without a search for its parts', async () => {
  const memory = await tracker();
  await memory.writeQuery("CREATE (:Person {id: 'bo'})-[:OWNS]->(:Service {name: 'cache7'})");
  const answer = await memory.graphRag('Who owns cache7?');
  expect(idsOf(answer)).toEqual(['bo']);
  expect(answer.cypher).not.toContain('db.search');
});

test('a name is found behind many nodes that only mention it', async () => {
  const memory = await tracker();
  await memory.writeQuery("CREATE (:Person {id: 'bo'})-[:OWNS]->(:Service {name: 'Cache'})");
  expect(idsOf(await memory.graphRag('Who owns cache?'))).toEqual(['bo']);
});

test.each(['Who owns billing?', 'Which services does Ann own?', 'open bugs that affect C# services'])(
  '"%s" scans no label',
  async (question) => {
    const memory = await company();
    const { cypher, params } = await memory.graphRag(question);
    expect((await valuesOf(memory, `EXPLAIN ${cypher}`, { params })).join('\n')).not.toMatch(/scan/i);
  },
);

test('a write searches its own relationships', async () => {
  const memory = await scratchMemory();
  const { rows } = await memory.writeQuery(`CREATE ({id: 'a'})-[:NEEDS {why: 'refunds'}]->({id: 'b'}) WITH 1 AS done
    CALL db.searchWithRelationships('refund') YIELD node RETURN node.id AS id`);
  expect(rows).toEqual([{ id: 'a' }, { id: 'b' }]);
});

test('observedAt reads a datetime, a date, text and milliseconds', async () => {
  const memory = await scratchMemory();
  const times = "[datetime('2020-02-03'), date('2020-02-03'), '2020-02-03', '2020-02-03T01:00+01:00', 1580688000000]";
  await memory.writeQuery(`UNWIND ${times} AS time CREATE ({_observed_at: time})`);
  expect(await valuesOf(memory, 'MATCH (n) RETURN DISTINCT observedAt(n).epochMillis')).toEqual([[1_580_688_000_000]]);
});
