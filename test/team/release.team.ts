import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FalkorDB } from 'falkordb';
import { expect, test } from 'vitest';
import { ANSWERS, FIXTURES, opening, sampleProjects, turnClockBack } from '../release/released.ts';
import * as sample from '../release/sample.mjs';
import { ownServer } from './team.ts';

test('a new machine catches up on the log that release 5ac506b left on a server, and adds to it', async () => {
  const { url } = await ownServer();
  const client = await FalkorDB.connect({ url });
  for (const file of readdirSync(join(FIXTURES, 'team'))) {
    const key = decodeURIComponent(basename(file, '.dump'));
    await (await client.connection).sendCommand(['RESTORE', key, '0', readFileSync(join(FIXTURES, 'team', file))]);
  }
  await client.close();
  turnClockBack();

  const memory = await opening(sampleProjects()).memory({ falkorUrl: url, machine: 'laptop' });
  expect(await sample.graphAnswers(memory)).toMatchObject(ANSWERS.team.graph);
  expect(await sample.routingAnswers(memory)).toMatchObject(ANSWERS.team.routing);

  await memory.writeQuery("CREATE (:Bug {id: 'b3', owner: 'Bob'})");
  const teammate = await opening(sampleProjects()).memory({ falkorUrl: url });
  const { rows } = await teammate.readQuery("MATCH ({id: 'b3'})-[:OWNED_BY]->(p) RETURN p.id AS owner");
  expect(rows).toEqual([{ owner: 'bob' }]);
});
