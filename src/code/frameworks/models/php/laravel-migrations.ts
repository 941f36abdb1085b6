import { snakeCase } from '../../../../base/inflections.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { classesOf, startOf } from './classes.ts';

/** The columns that these add when they are given no name. */
const USUAL_COLUMNS: Readonly<Record<string, readonly string[]>> = {
  id: ['id'],
  uuid: ['uuid'],
  ulid: ['ulid'],
  timestamps: ['created_at', 'updated_at'],
  timestampsTz: ['created_at', 'updated_at'],
  nullableTimestamps: ['created_at', 'updated_at'],
  softDeletes: ['deleted_at'],
  softDeletesTz: ['deleted_at'],
  rememberToken: ['remember_token'],
};
const NO_COLUMN =
  /^(?:drop\w*|index|unique|primary|foreign|fullText|fulltext|\w+Index|comment|engine|charset|collation|after|rename)$/;

function columnsAddedBy(call: Site): readonly string[] {
  const first = call.arg(0).exact;
  if (call.name === 'renameColumn' || call.name === 'addColumn') return call.arg(1).exacts;
  if (call.name === 'foreignIdFor')
    return call.arg(1).exists ? call.arg(1).exacts : classesOf(call.arg(0)).map(({ name }) => `${snakeCase(name)}_id`);
  if (first === undefined || /^\d+$/.test(first)) return USUAL_COLUMNS[call.name] ?? [];
  return /morphs$/i.test(call.name) ? [`${first}_id`, `${first}_type`] : [first];
}

function readTable(site: Site, out: Halves): void {
  if (!/^\$?schema$/i.test(startOf(site)) && site.receiver.name !== '$schema') return;
  out.understood();
  const name = site.arg(site.name === 'rename' ? 1 : 0).exact;
  if (name === undefined || site.author.name === 'down') return;
  const columns = site.inner
    .filter(
      (call) =>
        call.receiver.exists &&
        !call.receiver.ownCall &&
        call.receiver.expr.op !== 'name' &&
        !NO_COLUMN.test(call.name),
    )
    .flatMap((at) => columnsAddedBy(at).map((column) => ({ name: column, at })));
  const isCreation = site.name !== 'table';
  if (isCreation || columns.length > 0) out.table({ name, columns, rank: Number(isCreation) });
}

export const laravelMigrations: Model = defineModel({
  appliesIn: (file) => /migration/i.test(file.path) || file.imports([/\bSchema\b/]),
  rules: [{ on: 'call', names: ['create', 'table', 'rename'], run: readTable }],
});
