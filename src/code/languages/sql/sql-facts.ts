export interface SqlColumn {
  name: string;
  line: number;
}

export interface SqlDefinition {
  table: string;
  line: number;
  endLine: number;
  /** False where columns are added to a table, or renamed. */
  isCreation: boolean;
  columns: SqlColumn[];
}

export interface SqlAccess {
  table: string;
  kind: 'reads' | 'writes';
  line: number;
  /** A column that a query of several tables doesn't qualify is listed for each: it belongs to the one that has it. */
  columns: SqlColumn[];
  /** The statement writes this table, and reads the columns only for that. It is no reader of the table. */
  isForWrite?: true;
}

/** Lines count from 0. Names are spelled as in the text, without quotes or schema. */
export interface SqlFacts {
  definitions: SqlDefinition[];
  accesses: SqlAccess[];
}
