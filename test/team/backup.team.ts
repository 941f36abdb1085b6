import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clew } from '../support/clew-command.ts';
import { valuesOf } from '../support/scratch-memory.ts?local';
import { scratchTree } from '../support/scratch-tree.ts';
import { newTeam, ownServer } from './team.ts';

test("a backup holds the team's graph, which a restore sets aside to be pushed", async () => {
  const team = newTeam();
  await (await team.machine('desktop').open()).writeQuery("CREATE (:A {id: 'shared'})");
  const file = join(scratchTree(), 'backup');
  expect(await (await team.machine('laptop').open()).backupAll(file)).toMatchObject({ has_team_graph: true });

  const { env, open } = team.machine('laptop', (await ownServer()).url);
  const { stdout } = clew(scratchTree(), ['restore', file], { env });
  const memory = await open();
  expect(await valuesOf(memory, 'MATCH (n) RETURN n.id')).toEqual([]);
  const [, folder] = /clew team push --data-dir "(.*)"/.exec(stdout)!;
  expect(clew(scratchTree(), ['team', 'push', '--data-dir', folder!], { env })).toMatchObject({ status: 0 });
  expect(await valuesOf(memory, 'MATCH (n) RETURN n.id')).toEqual([['shared']]);
});
