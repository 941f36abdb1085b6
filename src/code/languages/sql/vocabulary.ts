import { nameSet } from '../../files/paths.ts';

/** Words that are never a table, an alias or a column unless they are quoted. */
export const RESERVED = nameSet(
  'select insert update delete create alter drop from where join inner outer left right full cross natural on using',
  'group order by having limit offset union intersect except all distinct as into values set returning with for and or',
  'not null is in like ilike between exists case when then else end asc desc true false default table lateral only',
  'straight_join window fetch over interval collate escape nulls do begin declare if grant revoke go to',
  'current_date current_time current_timestamp current_user nolock matched',
);

/** Where the list of a query's tables ends. */
export const AFTER_TABLES = nameSet('where group order having limit offset window fetch for values when');

/** What may stand between a verb and its table. */
export const TABLE_MODIFIERS = nameSet('or replace ignore abort fail rollback low_priority delayed only lateral fetch');

/** What starts a part of a table's definition that is no column. */
export const CONSTRAINTS = nameSet('constraint primary foreign unique check exclude fulltext spatial like partition');
