// Writes the methods of the Python client.
import * as z from 'zod';
import { operationsOf } from '../library/remote-call.ts';
import { fieldsOf, type Field } from '../operations/fields.ts';
import type { Operation } from '../operations/operation.ts';

type Schema = z.core.JSONSchema.JSONSchema;

export const PYTHON_METHODS_FILE = 'clients/python/src/clew_graph/_methods.py';

const HEADER = `# \`npm run docs\` writes this file from the operations. Change those, and run it again.
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ._client import Client`;

const SCALARS: Readonly<Record<string, string>> = { string: 'str', integer: 'int', number: 'float', boolean: 'bool' };
const KEYWORDS = new Set(
  (
    'and as assert async await break class continue def del elif else except finally for from global if import in is ' +
    'lambda nonlocal not or pass raise return self try while with yield'
  ).split(' '),
);

function pythonName(name: string): string {
  const words = name.replace(/^codegraph_/, '').replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return KEYWORDS.has(words) ? `${words}_` : words;
}

function typeOf(schema: Schema): string {
  if (schema.enum) return `Literal[${schema.enum.map((choice) => JSON.stringify(choice)).join(', ')}]`;
  const members = schema.anyOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ type }) as Schema));
  if (members) return [...new Set(members.filter(({ type }) => type !== 'null').map(typeOf))].join(' | ');
  if (schema.type === 'array') return `Sequence[${typeOf((schema.items ?? {}) as Schema)}]`;
  return schema.type === 'object' ? 'Mapping[str, Any]' : (SCALARS[String(schema.type)] ?? 'Any');
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `    ${line}`);

function docstringOf(summary: string, fields: readonly Field[]): string[] {
  const meanings = fields.flatMap(({ name, description, defaultValue }) => {
    const usual = defaultValue === undefined ? '' : `(default: ${JSON.stringify(defaultValue)})`;
    const meaning = `${description} ${usual}`.trim();
    return meaning ? [`${pythonName(name)}: ${meaning}`] : [];
  });
  const [first, ...rest] = [`${summary.replace(/\.$/, '')}.`, ...meanings].map((line) => line.replaceAll('\\', '\\\\'));
  return rest.length === 0 ? [`"""${first}"""`] : [`"""${first}`, '', ...rest, '"""'];
}

/** As in the library, the required inputs come in order, and the others by name. */
function methodOf(operation: Operation): string {
  const { properties = {} } = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
  const fields = fieldsOf(operation);
  const required = operation.order ?? fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const optional = fields.map(({ name }) => name).filter((name) => !required.includes(name));
  const declared = (name: string): string => `${pythonName(name)}: ${typeOf(properties[name] as Schema)}`;
  const parameters = [
    'self',
    ...required.map(declared),
    ...(optional.length > 0 ? ['*'] : []),
    ...optional.map((name) => `${declared(name)} | None = None`),
  ];
  const method = pythonName(operation.name);
  const head =
    fields.length === 0
      ? [`def ${method}(self) -> Any:`]
      : [`def ${method}(`, ...indented(parameters.map((parameter) => `${parameter},`)), ') -> Any:'];
  const entries = fields.map(({ name }) => `"${name}": ${pythonName(name)},`);
  const call =
    fields.length === 0
      ? [`return self._call("${operation.name}", {})`]
      : ['return self._call(', ...indented([`"${operation.name}",`, '{', ...indented(entries), '},']), ')'];
  return indented([...head, ...indented([...docstringOf(operation.summary, fields), ...call])]).join('\n');
}

function classOf(name: string, purpose: string, operations: readonly Operation[]): string {
  return [`class ${name}(Client):\n    """${purpose}"""`, ...operations.map(methodOf)].join('\n\n');
}

export async function pythonMethods(): Promise<string> {
  const project = classOf('Project', 'The code in one folder. See `open_project`.', await operationsOf('project'));
  const memory = classOf('Memory', 'A graph memory. See `open_memory`.', await operationsOf('memory'));
  return `${[HEADER, project, memory].join('\n\n\n')}\n`;
}
