/** Exposed, the library for SQL that Ktor applications use: a table is an object, and its columns are properties. */
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';

const TABLE = /^(?:\w*Id|UUID)?Table$/;
const WRITING = /^(?:insert\w*|batch(?:Insert|Upsert|Replace)|update\w*|upsert|replace|delete\w*)$/;
const READING = /^(?:select(?:All)?|slice|(?:inner|left|right|full|cross)Join|join)$/;

function declareTable(model: Definition, _: unknown, out: Halves): void {
  const base = out.sitesOf(model).find(({ callee }) => callee.expr.op === 'super');
  const columns = model.members.flatMap((field): Column[] => {
    const name = field.kind === 'field' ? field.value.chain.at(-1)?.arg(0, 'name').exact : undefined;
    return name === undefined ? [] : [{ name, field }];
  });
  out.table({ name: base?.arg(0, 'name').exact ?? model.name.replace(/(?<=.)Table$/, ''), model, columns });
}

function access(site: Site, out: Halves): void {
  const isJoin = site.name.endsWith('oin');
  for (const { type } of isJoin ? [site.receiver, site.arg(0)] : [site.receiver]) {
    if (type?.asType.isA(TABLE)) out.access(WRITING.test(site.name) ? 'writes' : 'reads', type);
  }
}

export const exposed: Model = defineModel({
  libraries: ['org.jetbrains.exposed'],
  rules: [
    { on: 'subtype', names: TABLE, run: declareTable },
    { on: 'call', names: WRITING, run: access },
    { on: 'call', names: READING, run: access },
  ],
});
