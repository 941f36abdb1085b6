/** Which model or table a value of Eloquent or of the query builder stands for, and what its calls give. */
import { pascalCase, plural, snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { ancestorsOf } from '../../../linker/ancestry.ts';
import { instanceOf } from '../../../linker/evaluate.ts';
import { cached } from '../../../linker/linker.ts';
import { builtinNamed } from '../../../linker/names.ts';
import type { Entity } from '../../../linker/unit.ts';
import { external, instanceValue, type Value } from '../../../linker/value.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import type { Term } from '../../reading/term.ts';
import { classesOf, lastName, valuesOf } from './classes.ts';

/** A query of a model or of a bare table, or one record. */
export interface Subject {
  of: Definition | string;
  isRecord: boolean;
}

export const MODEL_BASES: RegExp =
  /^Illuminate\\(?:Database\\Eloquent\\(?:Model|Relations\\(?:Morph)?Pivot)|Foundation\\Auth\\User)$/;
export const RELATIONS: RegExp =
  /^(?:has(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morph(?:One|Many|ToMany|edByMany))$/;

/** The type that a query is given. Its argument is a model's instance, or an external that is named as the table. */
const QUERY = '[query]';
const DECLARED_QUERY = /^Illuminate\\.*\\(?:Builder|Relations\\\w+)$/;
const GIVES_RECORD =
  /^(?:(?:find|first)(?:Or\w*)?|firstWhere|sole|create(?:Quietly|OrFirst)?|forceCreate|make|updateOrCreate|newInstance|newModelInstance)$/;
const KEEPS_RECORD = /^(?:fresh|refresh|replicate|fill|forceFill|load\w*)$/;
const GIVES_RECORDS = /^(?:get|all|findMany|cursor|lazy\w*|\w*[pP]aginate)$/;
const GIVES_OTHER =
  /^(?:count|sum|avg|min|max|exists|doesntExist|pluck|value|update|delete|forceDelete|insert\w*|upsert|toSql|save\w*|factory|chunk\w*|each)$/;
const STARTS_QUERY = /^(?:query|newQuery\w*|newModelQuery|where\w*|with|select)$/;
const MAX_FUNCTIONS = 4;

const isModel = cached(false, (linker, type: Entity) =>
  ancestorsOf(linker, type).some((base) => base.kind === 'external' && MODEL_BASES.test(base.name)),
);

/** An abstract class has a table only if it names one. */
export function tableOf(model: Definition): string | undefined {
  const given = model.member('$table')?.value.exact ?? model.annotation(/\\Table$/)?.arg(0, 'name').exact;
  if (given !== undefined || model.entity.has(Flag.Abstract)) return given;
  return model.asType.isA(/Pivot$/) ? snakeCase(model.name) : plural(snakeCase(model.name));
}

function modelIn(value: Value | undefined, place: Place): Definition | undefined {
  const type = value?.kind === 'instance' ? value.type : value?.kind === 'symbols' ? value.entities[0] : undefined;
  return type?.kind === 'class' && isModel(place.linker, type) ? new Definition(type, place) : undefined;
}

/** A declared `Builder` doesn't say what it queries, but the function that returns it or the scope that takes it does. */
function behindDeclaration(term: Term, functions: number): Subject[] {
  const { expr, place } = term;
  if (expr.op === 'parameter') {
    const { owner, name } = new Definition(place.unit.entity(expr.at), place);
    const isScope = expr.position === 0 && name.startsWith('scope') && owner && isModel(place.linker, owner.entity);
    return isScope ? [{ of: owner, isRecord: false }] : [];
  }
  const results = functions < MAX_FUNCTIONS ? (term.ownCall?.results ?? []) : [];
  return results.flatMap((result) => subjectsOf(result, functions + 1)).filter(({ isRecord }) => !isRecord);
}

export function subjectsOf(term: Term, functions = 0): Subject[] {
  const values = valuesOf(term);
  const subjects = values.flatMap((value): Subject[] => {
    const isQuery = value.kind === 'external' && (value.name === QUERY || DECLARED_QUERY.test(value.name));
    const held = isQuery ? value.args[0] : value;
    const of =
      value.kind === 'external' && value.name === QUERY && held?.kind === 'external'
        ? held.name
        : modelIn(held, term.place);
    return of === undefined ? [] : [{ of, isRecord: value.kind === 'instance' }];
  });
  if (subjects.length > 0) return subjects;
  const isDeclared = values.some((value) => value.kind === 'external' && DECLARED_QUERY.test(value.name));
  return isDeclared || term.expr.op === 'parameter' ? behindDeclaration(term, functions) : [];
}

/** `static::create()` and `$this->save()` have one receiver, so the name tells a query from a record. */
export function isQuerying({ of, isRecord }: Subject, { name, receiver }: Call): boolean {
  if (!isRecord || STARTS_QUERY.test(name)) return true;
  return receiver.expr.op === 'self' && (GIVES_RECORD.test(name) || scopeOf(of, name) !== undefined);
}

export function scopeOf(model: Definition | string, name: string): Definition | undefined {
  if (typeof model === 'string') return undefined;
  const marked = model.member(name);
  return marked?.annotation(/\\Scope$/) ? marked : model.member(`scope${pascalCase(name)}`);
}

const queryOf = (of: Definition | string): Value =>
  external(QUERY, [typeof of === 'string' ? external(of) : instanceValue(of.entity)]);

function recordsOf({ entity, place: { linker, unit } }: Definition): Value {
  return instanceOf(linker, builtinNamed(linker, unit, 'collection'), [instanceValue(entity)]);
}

/** The table that `DB::table('users as u')` starts a query of. */
export function tableStartedBy({ name, receiver, args }: Call): string | undefined {
  if (
    name !== 'table' ||
    !(
      receiver.ownCall?.name === 'connection' ||
      /^\$?db$/i.test(lastName(receiver.name)) ||
      receiver.isA(/^Illuminate\\Database\\/)
    )
  )
    return undefined;
  return args[0]?.exact?.split(' ')[0];
}

/** A factory makes what its model's `factory()` was called on. */
function madeByFactory(call: Call): Value | undefined {
  let first = call.receiver.ownCall;
  let isMany = false;
  for (; first && first.name !== 'factory'; first = first.receiver.ownCall)
    isMany ||= /^(?:count|times)$/.test(first.name);
  const model = first && modelIn(valuesOf(first.receiver)[0], call.place);
  return model && (isMany || /^\d+$/.test(first!.arg(0).exact ?? '') ? recordsOf(model) : instanceValue(model.entity));
}

export function resultOf(call: Call): Value | undefined {
  const { name, receiver } = call;
  if (!receiver.exists) return undefined;
  const table = tableStartedBy(call);
  if (table !== undefined) return queryOf(table);
  if (RELATIONS.test(name) && receiver.expr.op === 'self') return classesOf(call.arg(0, 'related')).map(queryOf)[0];
  const [subject] = subjectsOf(receiver);
  if (!subject) return /^(?:create|make)(?:One|Quietly)?$/.test(name) ? madeByFactory(call) : undefined;
  const { of } = subject;
  if (GIVES_OTHER.test(name) || (call.isOwn && !scopeOf(of, name))) return undefined;
  const isQuery = isQuerying(subject, call);
  if (isQuery && !GIVES_RECORD.test(name) && !GIVES_RECORDS.test(name)) return queryOf(of);
  if (typeof of === 'string' || (!isQuery && !KEEPS_RECORD.test(name) && !GIVES_RECORD.test(name))) return undefined;
  return GIVES_RECORDS.test(name) ? recordsOf(of) : instanceValue(of.entity);
}

/** The call, such as `hasMany`, that a model's method makes its relation with. */
export function relationIn(method: Definition | undefined): Call | undefined {
  return method?.values.flatMap(({ chain }) => chain).find(({ name }) => RELATIONS.test(name));
}

/** What reading a relation as a property gives. */
export function relatedValue(value: Value, property: string, place: Place): Value | undefined {
  const relation = relationIn(modelIn(value, place)?.member(property));
  const [related] = relation ? classesOf(relation.arg(0, 'related')) : [];
  return related && (relation!.name.includes('Many') ? recordsOf(related) : instanceValue(related.entity));
}
