// How a tool is described to a model. A list of tools is paid for in every prompt, so what says little is left out.
import * as z from 'zod';
import type { Entry } from '../modules.ts';
import type { Operation } from '../operation.ts';

export const MAIN_TOOL = 'codegraph_explore';
const PROJECT_PATH = { type: 'string', description: 'Another indexed project' };

export interface ToolListing {
  name: string;
  description: string;
  inputSchema: object;
  annotations: { readOnlyHint: boolean };
  _meta?: Record<string, unknown>;
}

/** A model seldom meets these limits, and the error names them when it does. `help` is for people. */
function trim({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  delete jsonSchema['help'];
  delete jsonSchema['alias'];
  delete jsonSchema.minLength;
  delete jsonSchema.maxLength;
  delete jsonSchema.maxItems;
  if (jsonSchema.propertyNames !== undefined) delete jsonSchema.propertyNames;
  if (JSON.stringify(jsonSchema.additionalProperties) === '{}') delete jsonSchema.additionalProperties;
}

/** An input with `.meta({ unlisted: true })` is accepted but not advertised; `listedAs` gives it a shorter schema. */
function listedProperties(properties: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(properties as Record<string, { unlisted?: true; listedAs?: object }>);
  return Object.fromEntries(
    entries.filter(([, schema]) => !schema.unlisted).map(([name, schema]) => [name, schema.listedAs ?? schema]),
  );
}

export function listingOf(
  { name, summary, input, writes }: Pick<Operation, 'name' | 'summary' | 'input' | 'writes'>,
  extraProperties: Record<string, unknown> = {},
): ToolListing {
  const schema = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any', override: trim });
  delete schema.$schema;
  const properties = { ...listedProperties(schema.properties ?? {}), ...extraProperties };
  return {
    name,
    description: summary,
    inputSchema: { ...schema, type: 'object', properties },
    annotations: { readOnlyHint: !writes },
    ...(name === MAIN_TOOL && { _meta: { 'anthropic/alwaysLoad': true } }),
  };
}

/** Every tool takes `projectPath`. */
export function describeTool({ module, operation }: Entry): ToolListing {
  return listingOf(operation, module.needsProject && !module.hidesProjectPath ? { projectPath: PROJECT_PATH } : {});
}
