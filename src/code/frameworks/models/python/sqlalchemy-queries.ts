import { firstDefined } from '../../../../base/collections.ts';
import { element } from '../../../facts/expr.ts';
import { ASSIGNMENT } from '../../../languages/python/conventions.ts';
import type { Value } from '../../../linker/value.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';
import { modelOfRows, plainTypesOf, rowsOf } from './rows.ts';
import { isColumn, mappedClassOf } from './sqlalchemy-tables.ts';

const QUERY = 'Query';
const STARTS = ['select', 'query'];
const KEEPS_ROWS = (
  'where filter filter_by join outerjoin order_by group_by having limit offset options distinct with_for_update ' +
  'execution_options params scalars unique all fetchall yield_per'
).split(' ');
const RUNS = ['execute', 'exec', 'scalars', 'stream', 'stream_scalars'];
const GIVES_ROW = /^(?:(?:first|one|get)(?:_or_none|_or_404)?|get_one|scalar(?:_one(?:_or_none)?)?)$/;
const SESSION = /session$|^_?(?:db|sess|s|tx)$/i;

/** A local has lost its name, and is known by what made it. */
function isSession(term: Term): boolean {
  return (
    SESSION.test(term.name) || term.isA(/Session$/) || term.calls.some(({ name }) => /session|(?:^|_)db$/i.test(name))
  );
}

function mappedAmong(term: Term, isStatic: boolean): Definition | undefined {
  return plainTypesOf(term).find((type) => type.isStatic === isStatic && mappedClassOf(type.definition))?.definition;
}

function rowsIn(term: Term): Definition | undefined {
  return term.exists ? firstDefined(plainTypesOf(term), (type) => modelOfRows(QUERY, type)) : undefined;
}

/** The table that `User`, `User.name` or a variable that holds a `Table` stands for. */
function tableNamedBy(term: Term, depth = 0): Definition | undefined {
  const { op, operands } = term.expr;
  const table =
    mappedClassOf(mappedAmong(term, true)) ?? term.variables.find(({ value }) => value.ownCall?.name === 'Table');
  if (table || depth > 2) return table;
  // `User.name`, `users.c.name` and `func.count(User.id)`.
  const inner = op === 'member' ? operands[0] : op === 'call' ? operands[1] : undefined;
  return inner && tableNamedBy(term.part(inner), depth + 1);
}

function readNamed(site: Site, out: Halves): void {
  const subjects = site.name === 'select' && site.args.length === 0 ? [site.receiver] : site.args;
  for (const table of subjects.flatMap((subject) => tableNamedBy(subject) ?? [])) out.access('reads', table);
}

/** The columns that `.values(name=…)` or `.update({'name': …})` sets. */
function columnsSetBy(call: Call): string[] {
  return [...call.keywords.keys(), ...call.arg(0).fields.keys()];
}

/** `insert(User)`, `users.insert()`, `query.delete()` and `session.delete(user)`. */
function readChange(site: Site, out: Halves): void {
  const queried = mappedClassOf(rowsIn(site.receiver));
  if (queried) return out.access('writes', queried, site.name === 'update' ? columnsSetBy(site) : []);
  const isOnSession = isSession(site.receiver);
  const subject = site.args[0] ?? site.receiver;
  const named =
    subject.expr.op === 'call'
      ? undefined
      : tableNamedBy(subject, site.receiver.exists && site.args.length > 0 ? 3 : 2);
  const table = named ?? (isOnSession ? mappedClassOf(mappedAmong(subject, false)) : undefined);
  const columns = site.followers.filter(({ name }) => name === 'values').flatMap(columnsSetBy);
  if (table) out.access('writes', table, columns);
}

function readAddition(site: Site, out: Halves): void {
  if (!isSession(site.receiver)) return;
  const given = site.arg(0, 'instance', 'instances');
  const added = /all$|objects$/.test(site.name) ? given.part(element(given.expr)) : given;
  const table = mappedClassOf(mappedAmong(added, false) ?? added.type);
  if (table) out.access('writes', table, given.call?.isOwn ? given.call.keywords.keys() : []);
}

function rowGivenBy(call: Call): Value | undefined {
  if (!call.receiver.exists) return undefined;
  const first = call.arg(0);
  const model = rowsIn(call.receiver) ?? (call.name.startsWith('get') ? mappedAmong(first, true) : rowsIn(first));
  return model?.asType.instance;
}

const rows = (model: Definition | undefined): Value | undefined => model && rowsOf(QUERY, model);

function missingMember(object: Type, name: string): Value | undefined {
  if (object.name === 'Mapped') return object.args[0]?.memberValue(name);
  return name === 'query' && mappedClassOf(object.definition) ? rows(object.definition) : undefined;
}

/** SQLAlchemy, with SQLModel and Flask-SQLAlchemy. Sessions come from anywhere, so the mapped classes decide. */
export const sqlalchemyQueries: Model = defineModel({
  rules: [
    { on: 'member', run: missingMember },
    {
      on: 'value',
      names: STARTS,
      run: ({ args }) => (args.length === 1 ? rows(mappedAmong(args[0]!, true)) : undefined),
    },
    { on: 'value', names: KEEPS_ROWS, run: ({ receiver }) => rows(rowsIn(receiver)) },
    { on: 'value', names: RUNS, run: (call) => rows(rowsIn(call.arg(0))) },
    { on: 'value', names: GIVES_ROW, run: rowGivenBy },
    { on: 'call', names: [...STARTS, 'select_from', 'join', 'outerjoin', 'join_from', 'exists'], run: readNamed },
    {
      on: 'call',
      names: ['get', 'get_one', 'get_or_404'],
      when: ({ args }) => args.length === 2,
      run(site, out) {
        const table = mappedClassOf(mappedAmong(site.args[0]!, true));
        if (table) out.access('reads', table);
      },
    },
    {
      on: 'call',
      names: ['filter_by'],
      run(site, out) {
        const table = mappedClassOf(rowsIn(site.receiver));
        if (table) out.access('reads', table, site.keywords.keys());
      },
    },
    {
      on: 'use',
      names: /^[A-Z]\w*[a-z]/,
      run(member, object, out) {
        const table = mappedClassOf(mappedAmong(object, true));
        if (table && member === 'query') out.access('reads', table);
        else if (table) out.accessColumn('reads', table, member);
      },
    },
    { on: 'call', names: /^(?:\w+_)?insert$|^(?:update|delete|bulk_\w+_mappings)$/, run: readChange },
    { on: 'call', names: ['add', 'add_all', 'merge', 'bulk_save_objects'], run: readAddition },
    {
      // The session writes whatever is assigned, at its next flush.
      on: 'call',
      names: [ASSIGNMENT],
      run(site, out) {
        const model = mappedAmong(site.receiver, false);
        const fields = [...site.keywords.keys()].filter((name) => model && isColumn(model, name));
        if (fields.length > 0) out.access('writes', mappedClassOf(model)!, fields);
      },
    },
  ],
});
