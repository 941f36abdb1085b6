import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import * as skills from '../../memory/graph/skills/skills.ts';
import { linesOr } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { NAME } from './inputs.ts';
import { renderJson } from './replies.ts';

const LONGEST_RULE = 4000;

function skillLines({ name, rule, kind, edge_count, error }: skills.SkillInfo): string[] {
  return [`${name}  ${counted(edge_count, `${kind} relationship`)}  ${rule}`, ...(error ? [`  Paused: ${error}`] : [])];
}

export const createSkill = defineOperation({
  name: 'create_skill',
  summary:
    'Keep derived relationships true through every later write. Pass kind and cypher, unless the rule reads like ' +
    '"Link Bug to Person as OWNED_BY when owner equals name" or "Link two Robot as PEER when they share zone"',
  writes: true,
  input: z.object({
    name: NAME,
    rule: z.string().trim().min(1).max(LONGEST_RULE).describe('The rule, as a sentence'),
    cypher: z
      .string()
      .optional()
      .describe('A read query that returns the nodes source and target, and maybe confidence'),
    kind: NAME.optional().describe('The type of the relationships'),
  }),
  order: ['name', 'rule'],
  run: async (request, context) => skills.createSkill((await context.memory()).graph, request),
  render: (output) => renderJson(output),
  command: {
    usage: 'skills add <name> <rule>',
    summary: 'Keep derived relationships true through every later write',
    lines: skillLines,
  },
});

export const listSkills = defineOperation({
  name: 'list_skills',
  summary: 'List the skills. One that has an error is paused',
  input: z.object({}),
  run: async (_input, context) => ({ skills: (await context.memory()).graph.read(skills.listSkills), untrusted: true }),
  render: (output) => renderJson(output),
  command: { usage: 'skills list', lines: (output) => linesOr(output.skills.flatMap(skillLines), 'No skills.') },
});

export const dropSkill = defineOperation({
  name: 'drop_skill',
  summary: 'Remove a skill and its relationships',
  writes: true,
  input: z.object({ name: NAME }),
  async run({ name }, context) {
    skills.dropSkill((await context.memory()).graph, name);
    return { dropped: true };
  },
  render: (output) => renderJson(output),
  command: { usage: 'skills rm <name>', lines: () => ['Removed the skill.'] },
});
