import * as z from 'zod';
import { DEFAULT_LIMITS, MAX_NESTING, MAX_QUERY_BYTES } from '../../cypher/limits.ts';
import type { Schema } from '../../cypher/schema.ts';
import { engine } from '../../memory/graph/engine.ts';
import { schemaOf } from '../../memory/graph/schema.ts';
import { fieldLines } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { MAX_REQUEST_BYTES, MAX_TIMEOUT_MS, refuseBoth, ROUTING } from './inputs.ts';
import { renderJson } from './replies.ts';

function schemaLines({ labels, relationship_types: types, indexes, constraints }: Schema): string[] {
  const withUsage = (kind: string, usage: Schema['labels']): string[] =>
    Object.entries(usage).map(
      ([name, { count, properties }]) => `${kind} ${name} (${count}): ${properties.join(', ')}`,
    );
  const withKey = (kind: string, list: Schema['indexes']): string[] =>
    list.map(({ name, label, property }) => `${kind} ${name}: ${label ?? '*'}.${property}`);
  return [
    ...withUsage('label', labels),
    ...withUsage('type', types),
    ...withKey('index', indexes),
    ...withKey('constraint', constraints),
  ];
}

export const getSchema = defineOperation({
  name: 'get_schema',
  summary: 'List the labels, relationship types, properties, indexes and constraints',
  input: z.object({ code: z.boolean().optional().describe('Of the code index'), routing: ROUTING }),
  async run({ code, routing }, context) {
    if (code && routing) refuseBoth('code', 'routing');
    const schema = code
      ? await context.read((await import('../../code/cypher/query-code.ts')).codeSchema)
      : (await context.memory()).store(routing).read(schemaOf);
    return { ...schema, untrusted: true };
  },
  render: (output) => renderJson(output),
  command: { usage: 'graph schema', lines: schemaLines },
});

export const getCapabilities = defineOperation({
  name: 'get_capabilities',
  summary: 'List the functions and procedures that a query can call, and its limits',
  input: z.object({}),
  run: async () => ({
    functions: engine.functionNames(),
    procedures: engine.procedureNames(),
    limits: {
      query_size: MAX_QUERY_BYTES,
      request_size: MAX_REQUEST_BYTES,
      nesting: MAX_NESTING,
      ...DEFAULT_LIMITS,
      max_timeout_ms: MAX_TIMEOUT_MS,
    },
  }),
  render: (output) => renderJson(output),
  command: {
    usage: 'graph capabilities',
    lines: ({ functions, procedures, limits }) => [
      `Functions: ${functions.join(', ')}`,
      `Procedures: ${procedures.join(', ')}`,
      ...fieldLines(limits),
    ],
  },
});
