import * as z from 'zod';
import { commandsOf, wordsOf } from '../operations/command.ts';
import { isTool, MODULES } from '../operations/modules.ts';
import type { Operation } from '../operations/operation.ts';
import { MANAGER } from '../operations/tools/tool-shelf.ts';
import { code, heading, plain, sentence, table } from './markdown.ts';

type Schema = z.core.JSONSchema.JSONSchema;
type Tool = Pick<Operation, 'name' | 'summary' | 'input' | 'writes' | 'localOnly' | 'command'>;

/** Zod gives every integer the bounds of the safe ones. */
function boundOf(value: number | undefined): string | undefined {
  return value === undefined || Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value.toLocaleString('en');
}

function rangeOf({ minimum, maximum }: Schema): string {
  const [least, most] = [boundOf(minimum), boundOf(maximum)];
  if (least === undefined) return most === undefined ? '' : ` up to ${most}`;
  return most === undefined ? ` from ${least}` : ` ${least}–${most}`;
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((choice) => code(String(choice))).join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].filter((type) => type !== 'null').join(' or ');
  if (schema.type === 'array') return `${(schema.items as Schema | undefined)?.type ?? 'any'}[]`;
  return `${[schema.type ?? 'any'].flat().join(' or ')}${rangeOf(schema)}`;
}

function sectionOf({ name, summary, input, writes, localOnly, command }: Tool): string[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  const rows = Object.entries(properties as Record<string, Schema>).map(([argument, schema]) => {
    const usual = schema.default === undefined ? '' : code(JSON.stringify(schema.default));
    const alias = schema['alias'] && `Also accepted as ${code(String(schema['alias']))}`;
    const meaning = [plain(schema.description ?? String(schema['help'] ?? '')), alias].filter(Boolean).join('. ');
    return [code(argument), typeOf(schema), required.includes(argument) ? 'required' : usual, meaning];
  });
  const commands = commandsOf({ command }).map((each) => ['clew', ...wordsOf(each)].join(' '));
  const links = commands.map((typed) => `[${code(typed)}](#${typed.replaceAll(' ', '-')})`);
  const facts = [
    sentence(summary),
    writes && 'It writes.',
    localOnly && 'It never runs over HTTP.',
    links.length > 0 && `Command: ${links.join(', ')}.`,
  ];
  return [
    heading(4, code(name)),
    facts.filter(Boolean).join(' '),
    ...table(['Argument', 'Type', 'Default', 'Meaning'], rows),
  ];
}

/** The paragraphs on every tool, module by module, after a table of them all. */
export async function describeTools(): Promise<string[]> {
  const modules = await Promise.all(
    MODULES.map(async (module) => ({ module, tools: (await module.load()).filter(isTool) })),
  );
  const contents = modules.map(({ module, tools }) => [
    code(module.name),
    tools.map(({ name }) => `[${code(name)}](#${name})`).join(', '),
  ]);
  return [
    ...table(['Module', 'Tools'], contents),
    heading(3, 'Loading tools'),
    ...sectionOf(MANAGER),
    ...modules.flatMap(({ module, tools }) => [
      heading(3, `Module ${code(module.name)}`),
      sentence(module.description) + (module.needsProject ? ' Its tools also take `projectPath`.' : ''),
      ...tools.flatMap(sectionOf),
    ]),
  ];
}
