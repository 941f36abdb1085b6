import { Flag } from '../../facts/declaration.ts';
import { type Expr, makeExpr, name, named, record, tuple } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { ANY_MODEL, CLIENT_MODELS } from './vocabulary.ts';

interface Field {
  name: string;
  type: string;
  column: string;
  line: number;
  attributes: string;
}

interface Block {
  keyword: string;
  name: string;
  table: string;
  startLine: number;
  endLine: number;
  fields: Field[];
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const OPENING = /^\s*(\w+)\s+(\w+)\s*\{/;
const FIELD = /^\s*(\w+)\s+(\w+)/;
const MAPPED_NAME = /@map\(\s*(?:name:\s*)?"([^"]+)"/;
const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

const textOf = (text: string): Expr => makeExpr('literal', undefined, text);
const clientName = (model: string): string => model.charAt(0).toLowerCase() + model.slice(1);

function blocksIn(text: string): Block[] {
  const code = text.replaceAll(STRING_OR_COMMENT, (token) => (token[0] === '"' ? token : token.replaceAll(/./g, '')));
  const blocks: Block[] = [];
  let open: Block | undefined;
  code.split('\n').forEach((content, i) => {
    const line = i + 1;
    const [, keyword, title = ''] = OPENING.exec(content) ?? [];
    if (keyword)
      blocks.push((open = { keyword, name: title, table: title, startLine: line, endLine: line, fields: [] }));
    if (!open || keyword || content.trim() === '') return;
    open.endLine = line;
    const mapped = MAPPED_NAME.exec(content)?.[1];
    const [, field, type = ''] = FIELD.exec(content) ?? [];
    if (field) {
      open.fields.push({ name: field, type, column: mapped ?? field, line, attributes: content });
    } else if (content.trim().startsWith('}')) open = undefined;
    else if (mapped) open.table = mapped;
  });
  return blocks;
}

/** A type from another file of the schema is an enum if the field has what only a column can: a default or a name. */
function isRelation({ type, attributes }: Field, keywords: ReadonlyMap<string, string>): boolean {
  if (SCALAR.test(type)) return false;
  const keyword = keywords.get(type);
  return keyword ? keyword === 'model' || keyword === 'view' : !/@default|@map/.test(attributes);
}

export function extractSchema(_path: string, text: string, facts: FactsBuilder): void {
  const blocks = blocksIn(text);
  const keywords = new Map(blocks.map((block) => [block.name, block.keyword]));
  const hidden = {
    kind: 'alias',
    parent: 0,
    flags: Flag.Hidden,
    namespace: CLIENT_MODELS,
    startLine: 1,
    endLine: 1,
  } as const;
  facts.declare({ ...hidden, name: ANY_MODEL });
  for (const { keyword, name: model, table, startLine, endLine, fields } of blocks) {
    if (keyword !== 'model' && keyword !== 'view') continue;
    const parent = facts.declare({ name: table, kind: 'table', parent: 0, startLine, endLine });
    const entries = fields.map((field) => {
      if (isRelation(field, keywords)) return named(field.name, name(clientName(field.type), 0));
      facts.declare({ name: field.column, kind: 'column', parent, startLine: field.line, endLine: field.line });
      return named(field.name, textOf(field.column));
    });
    facts.declare({ ...hidden, name: clientName(model), type: tuple([textOf(table), record(entries)]) });
  }
}
