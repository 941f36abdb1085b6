/** Finds the statements in a list of tokens, and what those that query or change rows touch. */
import { nameSet } from '../../files/paths.ts';
import { Cursor, isName, tableOf } from './cursor.ts';
import { readAlteration, readCreation, readRenaming } from './definitions.ts';
import { QueryScope } from './query-scope.ts';
import type { SqlFacts } from './sql-facts.ts';
import { splitAtCommas, type Token } from './tokens.ts';
import { AFTER_TABLES, TABLE_MODIFIERS } from './vocabulary.ts';

/** After these, a verb names an event, a lock or a right, and starts no statement. */
const BEFORE_NOUN = nameSet('on for before after of or , grant revoke key');
const SET_OPERATORS = nameSet('union intersect except');
const NO_TABLES = nameSet('dual stdin');
/** How far the SET of an UPDATE may lie behind its joins. */
const MAX_TOKENS_TO_SET = 120;

class QueryReader {
  readonly #cursor: Cursor;
  readonly #facts: SqlFacts;
  readonly #outer: QueryScope | undefined;
  /** The names that a WITH has given, which are no tables. */
  #common: ReadonlySet<string>;
  #scope: QueryScope | undefined;
  /** The INSERT whose rows the present SELECT gives. */
  #insertion: QueryScope | undefined;
  #clause: 'tables' | 'assignments' | 'other' = 'other';
  readonly #isTopLevel: boolean;

  constructor(tokens: readonly Token[], facts: SqlFacts, around?: QueryReader) {
    this.#cursor = new Cursor(tokens);
    this.#facts = facts;
    this.#outer = around && (around.#scope ?? around.#outer);
    this.#common = around ? around.#common : new Set();
    this.#isTopLevel = around === undefined;
  }

  read(): void {
    const cursor = this.#cursor;
    for (let token = cursor.peek(); token; token = cursor.peek()) {
      const before = cursor.at;
      if (!this.#readStatementStart(token) && !this.#readClauseStart(token)) this.#readTerm(token);
      if (cursor.at === before) cursor.at++;
    }
    this.#endStatement();
  }

  #endQuery(): void {
    this.#facts.accesses.push(...(this.#scope?.end() ?? []));
    this.#scope = this.#insertion;
    this.#insertion = undefined;
    this.#clause = 'other';
  }

  #endStatement(): void {
    while (this.#scope) this.#endQuery();
  }

  #begin(verb: string): void {
    if (verb === 'select' && this.#insertion) this.#endQuery();
    if (verb === 'select' && this.#scope?.verb === 'insert') this.#insertion = this.#scope;
    else this.#endStatement();
    this.#scope = new QueryScope(verb, this.#outer);
  }

  #readGroup({ items }: Token): void {
    if (items.some(({ kind }) => kind !== 'value' && kind !== 'mark')) new QueryReader(items, this.#facts, this).read();
  }

  #readStatementStart({ key }: Token): boolean {
    const cursor = this.#cursor;
    if (key === ';') {
      this.#endStatement();
      this.#common = new Set();
      return true;
    }
    if (BEFORE_NOUN.has(cursor.key(-1)) && key !== 'with') return false;
    const isInMerge = this.#scope?.verb === 'merge' && cursor.key(-1) === 'then';
    switch (key) {
      case 'create':
      case 'alter':
        this.#endStatement();
        (key === 'create' ? readCreation : readAlteration)(cursor, this.#facts);
        return true;
      case 'rename':
        return readRenaming(cursor, this.#facts);
      case 'with':
        return this.#readCommonTables();
      case 'select':
        this.#begin(key);
        return true;
      case 'insert':
        if (!isInMerge) return this.#readInsertion(key);
        cursor.at++;
        this.#readWrittenColumns();
        return true;
      case 'replace':
      case 'upsert':
      case 'merge':
        return cursor.key(1) === 'into' && this.#readInsertion(key === 'merge' ? key : 'insert');
      case 'update':
        return !isInMerge && this.#readUpdate();
      case 'delete':
        return !isInMerge && this.#readDeletion();
      case 'truncate':
        return !this.#scope && this.#readTruncation();
      case 'copy':
        return !this.#scope && this.#readCopy();
      default:
        return false;
    }
  }

  #readCommonTables(): boolean {
    const cursor = this.#cursor;
    const start = cursor.at++;
    const isRecursive = cursor.take('recursive');
    do {
      const name = cursor.next();
      cursor.takeGroup();
      const isDefinition = isName(name) && cursor.take('as');
      if (isDefinition && !cursor.take('materialized')) cursor.take('not', 'materialized');
      const body = isDefinition ? cursor.takeGroup() : undefined;
      if (!name || !body) {
        cursor.at = start;
        return false;
      }
      const withIt = new Set([...this.#common, name.text.toLowerCase()]);
      // Some dialects need no RECURSIVE, but a query that uses itself always has a UNION.
      if (isRecursive || body.items.some(({ key }) => key === 'union')) this.#common = withIt;
      this.#readGroup(body);
      this.#common = withIt;
    } while (cursor.take(','));
    return true;
  }

  #readInsertion(verb: string): boolean {
    const cursor = this.#cursor;
    cursor.at++;
    cursor.skipAny(TABLE_MODIFIERS);
    if (!cursor.take('into') && cursor.key(1) !== '(') return true;
    this.#begin(verb);
    this.#readSource(true);
    if (verb === 'insert') this.#readWrittenColumns();
    return true;
  }

  #readWrittenColumns(): void {
    const group = this.#cursor.peek();
    if (group?.kind !== 'group' || ['select', 'with'].includes(group.items[0]?.key ?? '')) return;
    this.#cursor.at++;
    for (const part of splitAtCommas(group.items)) this.#mention(part, true);
  }

  #readUpdate(): boolean {
    const cursor = this.#cursor;
    if (cursor.key(1) === 'set') return false;
    let ahead = 1;
    while (ahead < MAX_TOKENS_TO_SET && !['set', ';', 'update'].includes(cursor.key(ahead))) ahead++;
    if (cursor.key(ahead) !== 'set') return false;
    cursor.at++;
    this.#begin('update');
    this.#clause = 'tables';
    this.#readSource(true);
    return true;
  }

  #readDeletion(): boolean {
    const cursor = this.#cursor;
    const hasTarget = isName(cursor.peek(1)) && cursor.key(2) === 'from';
    if (!hasTarget && cursor.key(1) !== 'from') return false;
    cursor.at += hasTarget ? 1 : 2;
    this.#begin('delete');
    this.#readSource(true);
    return true;
  }

  #readTruncation(): boolean {
    const cursor = this.#cursor;
    if (cursor.key(1) === '(') return false;
    cursor.at++;
    cursor.take('table');
    this.#begin('truncate');
    do this.#readSource(true);
    while (cursor.take(','));
    this.#endStatement();
    return true;
  }

  #readCopy(): boolean {
    const cursor = this.#cursor;
    cursor.at++;
    const path = cursor.takePath();
    const columns = splitAtCommas(cursor.takeGroup()?.items ?? []);
    const isWritten = cursor.take('from');
    if (path.length === 0 || !(isWritten || cursor.take('to'))) return true;
    this.#begin('copy');
    this.#scope!.addSource(tableOf(path), '', path[0]!.line, isWritten);
    for (const column of columns) this.#mention(column, isWritten);
    this.#endStatement();
    return true;
  }

  /** Whether the text is the rest of a query, whose start is put before it when the program runs. */
  #startsFragment(): boolean {
    const { tokens, at } = this.#cursor;
    const starts = ['left', 'right', 'inner', 'outer', 'full', 'cross'];
    return (
      this.#isTopLevel &&
      at < 6 &&
      tokens.slice(0, at).every(({ kind, key }) => kind === 'hole' || starts.includes(key))
    );
  }

  #readClauseStart({ key }: Token): boolean {
    const cursor = this.#cursor;
    if ((key === 'from' || key === 'join') && !this.#scope && this.#startsFragment()) this.#begin('select');
    if (!this.#scope) return false;
    const isUsing = key === 'using' && (this.#scope.verb === 'merge' || cursor.key(1) !== '(');
    const isFrom = key === 'from' && cursor.key(-1) !== 'distinct';
    if (isFrom || isUsing || key === 'join' || key === 'straight_join' || (key === ',' && this.#clause === 'tables')) {
      cursor.at++;
      this.#clause = 'tables';
      this.#readSource(false);
    } else if (key === 'returning' || cursor.take('on', 'conflict')) {
      if (this.#insertion) this.#endQuery();
      this.#clause = 'other';
    } else if (cursor.take('on', 'duplicate', 'key', 'update')) {
      if (this.#insertion) this.#endQuery();
      this.#readAssigned();
    } else if (key === 'set' ? this.#scope.verb !== 'select' : key === ',' && this.#clause === 'assignments') {
      cursor.at++;
      this.#readAssigned();
    } else if (SET_OPERATORS.has(key)) this.#endQuery();
    else if (AFTER_TABLES.has(key) && !(key === 'when' && this.#clause === 'assignments')) this.#clause = 'other';
    else return false;
    return true;
  }

  #readAssigned(): void {
    this.#clause = 'assignments';
    const cursor = this.#cursor;
    if (cursor.key() === '(') return this.#readWrittenColumns();
    const path = cursor.takePath();
    if (cursor.key() === '=') this.#mention(path, true);
  }

  #readAlias(): string | undefined {
    const cursor = this.#cursor;
    cursor.take('as');
    return isName(cursor.peek()) ? cursor.next()!.text : undefined;
  }

  #readSource(isWritten: boolean): void {
    const cursor = this.#cursor;
    const scope = this.#scope!;
    cursor.skipAny(TABLE_MODIFIERS);
    // `FROM (a JOIN b ON …)` only groups its joins.
    const [first] = cursor.peek()?.items ?? [];
    if (isName(first)) return this.#readGroupedJoins(cursor.next()!);
    const path = cursor.takePath();
    const line = path.at(-1)?.line ?? 0;
    const isHint = cursor.peek()?.items[0]?.key === 'nolock';
    const group = isWritten || isHint ? undefined : cursor.takeGroup();
    if (group) this.#readGroup(group);
    const name = tableOf(path)?.toLowerCase() ?? '';
    // In an ORM's query language, a join follows a field of an earlier alias.
    const isField = path.length > 1 && scope.labelled(path[0]!.text.toLowerCase()) !== undefined;
    const isTable = !group && !isField && !NO_TABLES.has(name) && !(path.length === 1 && this.#common.has(name));
    if (isField) this.#mention(path.slice(0, 2), false);
    scope.addSource(isTable ? tableOf(path) : undefined, this.#readAlias() ?? name, line, isWritten);
  }

  #readGroupedJoins({ items }: Token): void {
    const inner = new QueryReader(items, this.#facts, this);
    const scope = new QueryScope('select', this.#scope);
    inner.#scope = scope;
    inner.#clause = 'tables';
    inner.#readSource(false);
    inner.read();
  }

  #mention(tokens: readonly Token[], isWritten: boolean): void {
    const path = tokens.filter(({ key }) => key !== '.');
    const column = path.at(-1);
    const qualifier = path.at(-2);
    if ((column?.kind !== 'word' && column?.kind !== 'quoted') || qualifier?.kind === 'hole') return;
    const mention = { name: column.text, line: column.line, qualifier: qualifier?.text.toLowerCase() ?? '', isWritten };
    (this.#scope ?? this.#outer)?.mentions.push(mention);
  }

  #readTerm(token: Token): void {
    const cursor = this.#cursor;
    if (token.kind === 'group') return this.#readGroup(token);
    const previous = cursor.peek(-1);
    const isAlias = previous?.key === 'as' || previous?.key === '::' || previous?.key === '(' || isName(previous);
    const path = cursor.takePath();
    // In `extract(year FROM born)`, the year is no column.
    if (!this.#scope && cursor.key() === 'from') return;
    // A generator's macro, such as `x.arg(name)`, names a parameter.
    if (cursor.key() === '(' && path.length > 1 && cursor.peek()!.items.length === 1) cursor.at++;
    else if (cursor.key() !== '(' && (!isAlias || path.length > 1)) this.#mention(path, false);
  }
}

export function readStatements(tokens: readonly Token[]): SqlFacts {
  const facts: SqlFacts = { definitions: [], accesses: [] };
  new QueryReader(tokens, facts).read();
  facts.accesses.sort((a, b) => a.line - b.line);
  return facts;
}
