import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import type { Push } from '../../memory/team/push.ts';
import type { TeamMemory } from '../../memory/team/team-memory.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';

async function requireTeam({ resources }: Context): Promise<TeamMemory> {
  await resources.memory();
  if (resources.team) return resources.team;
  throw new ClewError('INVALID_ARGUMENT', "No team server is named. Set CLEW_FALKOR_URL in Clew's .env file.");
}

function describePush({ commits, merged }: Push): string[] {
  const copied = (commitCount: number): string => `copied ${counted(commitCount, 'commit')}`;
  const added = Object.entries(merged?.added ?? {}).map(([label, nodes]) => `${nodes} ${label}`);
  const leftOut = 'not copied, since the team has its own. Use "clew graph export" and "clew graph import"';
  return [
    `Graph memory: ${commits.graph === null ? leftOut : copied(commits.graph)}.`,
    `Routing and notes: ${commits.routing === null ? `added ${added.join(', ') || 'nothing'}` : copied(commits.routing)}.`,
    ...(merged?.refusedAliases ?? []).map(({ reason }) => `Refused alias: ${reason}`),
  ];
}

const push = defineOperation({
  name: 'push',
  summary: "Copy this machine's local memory to the team's server",
  tool: false,
  writes: true,
  input: z.object({
    merge: z.boolean().default(false).describe('If the team has data of its own, add routing data and notes by id'),
  }),
  async run({ merge }, context) {
    const team = await requireTeam(context);
    const { Memory } = await import('../../memory/graph/memory.ts');
    const pushing = await import('../../memory/team/push.ts');
    const local = new Memory({ ...context.settings, falkorUrl: undefined });
    try {
      return pushing.push(local, team, merge);
    } finally {
      local.close();
    }
  },
  render: (output) => describePush(output).join('\n'),
  command: { usage: 'team push', lines: describePush },
});

const rebuild = defineOperation({
  name: 'rebuild',
  summary: "Make the server's native graphs anew from their logs",
  tool: false,
  writes: true,
  input: z.object({}),
  async run(_input, context) {
    const { graph, routing } = await requireTeam(context);
    return { graphs: [graph, routing].map((store) => ({ key: store.log.graph.key, seq: store.projectAnew() })) };
  },
  render: ({ graphs }) => graphs.map(({ key, seq }) => `Rebuilt ${key}, as of commit ${seq}.`).join('\n'),
  command: 'team rebuild',
});

export const TEAM_OPERATIONS = [push, rebuild] as const;
