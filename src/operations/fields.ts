import type * as z from 'zod';
import type { Operation } from './operation.ts';

/** One input of an operation, as an adapter needs to know it. */
export interface Field {
  name: string;
  /** Another name that is accepted for it, from `.meta({ alias })`. */
  alias: string | undefined;
  /** Zod's name for the type, such as `string`, `number`, `boolean`, `enum` or `array`. */
  type: string;
  isRequired: boolean;
  /** It holds objects, so a command line gives it as JSON. */
  isStructured: boolean;
  /** For people: its `help`, or else the description that a model reads. */
  description: string;
  defaultValue: unknown;
  choices: readonly string[] | undefined;
}

function holdsObjects({ def }: z.ZodType): boolean {
  if ('in' in def) return holdsObjects(def.in as z.ZodType);
  if ('element' in def) return holdsObjects(def.element as z.ZodType);
  return def.type === 'object' || def.type === 'record';
}

function fieldOf(name: string, schema: z.ZodType): Field {
  let inner = schema;
  let description = schema.description;
  let defaultValue: unknown;
  while ('innerType' in inner.def) {
    if ('defaultValue' in inner.def) defaultValue ??= inner.def.defaultValue;
    inner = inner.def.innerType as z.ZodType;
    description ??= inner.description;
  }
  const { type } = inner.def;
  return {
    name,
    alias: schema.meta()?.['alias'] as string | undefined,
    type,
    isRequired: !schema.safeParse(undefined).success,
    isStructured: holdsObjects(inner),
    description: String(schema.meta()?.['help'] ?? description ?? ''),
    defaultValue,
    choices: type === 'enum' ? (inner as z.ZodEnum).options.map(String) : undefined,
  };
}

const known = new WeakMap<Operation, Field[]>();

export function fieldsOf(operation: Operation): readonly Field[] {
  let fields = known.get(operation);
  if (!fields) {
    fields = Object.entries(operation.input.shape).map(([name, schema]) => fieldOf(name, schema));
    known.set(operation, fields);
  }
  return fields;
}
