/** The table and the columns that GORM makes of a struct. */
import { plural, snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import type { Column } from '../../halves.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Type } from '../../reading/type.ts';
import { isFrom } from './library.ts';

const MAX_EMBEDDING = 3;
const GORM_MODEL = /gorm\.Model$/;
const MODEL_COLUMNS = ['id', 'created_at', 'updated_at', 'deleted_at'];
/** What only gives its fields to the structs that embed it. */
const BASE = /^(?:Base|Common|Model$)|Base(?:Model|Entity)?$/;

/** The settings of a field's tag, such as `column:name;primaryKey`, by their keys in lower case. */
export function optionsOf(field: Definition): Map<string, string> {
  const settings = field.annotation(['gorm'])?.arg(0).exact?.split(';') ?? [];
  return new Map(
    settings.map((setting) => {
      const [key = '', value = ''] = setting.split(':');
      return [key.trim().toLowerCase().replaceAll('_', ''), value.trim()];
    }),
  );
}

/** The struct that a value is or lists. */
export function structOf(type: Type | undefined): Definition | undefined {
  if (type?.name === 'slice') return structOf(type.args[0]);
  return type?.definition?.kind === 'class' ? type.definition : undefined;
}

const fieldsOf = (struct: Definition): Definition[] => struct.members.filter(({ kind }) => kind === 'field');

export function tableNameOf(struct: Definition): string {
  return struct.member('TableName')?.values[0]?.exact ?? plural(snakeCase(struct.name));
}

export function columnNameOf(field: Definition): string {
  return optionsOf(field).get('column') ?? snakeCase(field.name.replace(/IDs$/, 'Ids'));
}

export function columnsOf(struct: Definition, prefix = '', depth = 0): Column[] {
  return fieldsOf(struct).flatMap((field): Column[] => {
    const [options, held] = [optionsOf(field), structOf(field.types[0])];
    if (options.has('-')) return [];
    if (!field.isSymbol && isFrom(field.value, GORM_MODEL) && !held) return MODEL_COLUMNS.map((name) => ({ name }));
    if (held && (!field.isSymbol || options.has('embedded')))
      return depth < MAX_EMBEDDING ? columnsOf(held, prefix + (options.get('embeddedprefix') ?? ''), depth + 1) : [];
    const isRelation = held && !options.has('serializer') && !options.has('type') && !held.member('Scan');
    return isRelation || !field.entity.has(Flag.Exported) ? [] : [{ name: prefix + columnNameOf(field), field }];
  });
}

/** Whether the struct itself shows that it is stored. Others are known only where they are migrated or queried. */
export function declaresTable(struct: Definition): boolean {
  if (struct.ownMembers('TableName').length > 0) return true;
  const { bases } = struct.entity.declaration;
  if (BASE.test(struct.name)) return false;
  if (bases.some((base) => isFrom(struct.value.part(base), GORM_MODEL))) return true;
  const fields = struct.place.linker.childrenOf(struct.entity);
  const isTagged = fields.some(({ declaration }) =>
    declaration.annotations.some(({ operands }) => operands[0]!.text === 'gorm'),
  );
  return (
    isTagged &&
    columnsOf(struct).some(({ name, field }) => name === 'id' || (field && optionsOf(field).has('primarykey')))
  );
}
