/** A text that is an operation of GraphQL reaches the resolvers of the fields that it selects. */
import { readDocument, ROOT_TYPES, type Selection } from '../languages/graphql/document.ts';
import { Published } from '../languages/graphql/rules.ts';
import type { Linker } from '../linker/linker.ts';
import type { Halves } from './halves.ts';

const OPERATION = /(?:^|[\n}])\s{0,80}(?:query|mutation|subscription)(?: \w+)? ?(?:\(\s*\$|\{\s*[\w#.]| @)/;

/** A resolver spells its field as its own language does: `userName`, `user_name` or `UserName`. */
export const fieldChannel = (type: string, field: string): string =>
  `graphql:${type}.${field}`.toLowerCase().replaceAll('_', '');

export const isOperation = (text: string): boolean => text.includes('{') && OPERATION.test(text);

/** The type of a field, where a file of the project has the schema. */
function typeOfField(linker: Linker, type: string, field: string): string | undefined {
  const parts = linker.published({ family: 'graphql' }, Published.Types, type);
  return parts.flatMap((part) => linker.declaredIn(part, field))[0]?.declaration.type.operands[0]?.text;
}

function select(selections: readonly Selection[], type: string, linker: Linker, out: Halves): void {
  for (const { kind, name, selections: inner } of selections) {
    if (kind === 'field') out.send(fieldChannel(type, name), 'rpc');
    const next = kind === 'inline' ? name || type : inner.length > 0 && typeOfField(linker, type, name);
    if (next) select(inner, next, linker, out);
  }
}

export function joinOperations(text: string, linker: Linker, out: Halves): void {
  for (const { keyword, selections, types } of readDocument(text)) {
    const type = keyword === 'fragment' ? types.at(-1)?.name : ROOT_TYPES.get(keyword);
    if (type) select(selections, type, linker, out);
  }
}
