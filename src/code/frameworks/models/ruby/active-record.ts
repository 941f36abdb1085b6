/** What Active Record's queries and records read and write, and the callbacks that a write runs. */
import { singular } from '../../../../base/inflections.ts';
import { MODEL_BASE } from '../../../languages/ruby/conventions.ts';
import { isTestFile } from '../../../languages/frame/test-doubles.ts';
import { instanceValue, type Value } from '../../../linker/value.ts';
import { tableChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { type Subject, subjectsOf, tableOf } from './active-record-tables.ts';
import {
  blockOf,
  classOfFile,
  holderOf,
  instanceMethod,
  isOnSelf,
  namesGivenTo,
  positionalsOf,
  valuesOf,
} from './classes.ts';

type Change = 'create' | 'update' | 'destroy';

/** Each way to write, with the kinds of callbacks that it runs. */
const WRITES: readonly [RegExp, readonly Change[]][] = [
  [/^(?:create|first_or_create|find_or_create_by|create_or_find_by)!?$|^<<$/, ['create']],
  [/^save!?$/, ['create', 'update']],
  [/^(?:update|update_attributes?)!?$|^toggle!$/, ['update']],
  [/^destroy(?:!|_all|_by)?$/, ['destroy']],
  [/^(?:update_(?:all|columns?|counters)|delete(?:_all|_by)?|(?:insert|upsert)(?:_all)?!?|touch(?:_all)?)$/, []],
  [/^(?:in|de)crement(?:!|_counter)$/, []],
];
const QUERIES =
  /^(?:all|where|not|rewhere|order|reorder|group|select|pluck|pick|ids|exists\?|count|sum|average|minimum|maximum|first!?|last!?|take!?|sole|joins|includes|limit|distinct|in_batches|find(?:_\w+)?!?)$/;
/** These take the names of associations, or values, where the others take those of columns. */
const TAKES_NO_COLUMNS =
  /^(?:find|first|last|take|limit|joins|includes|in_batches|find_each|find_in_batches|save|insert_all|upsert_all)!?$/;
const BUILDS = /^(?:new|build|assign_attributes)$/;
const ATTRIBUTE = /^([a-z_]\w*?)(?:_changed\?|_was|\?|(=))?$/;
const OF_EVERY_RECORD =
  /^(?:errors|class|present|blank|nil|valid|persisted|new_record|reload|transaction|is_a|to_\w+|raise|try)$/;
const CALLBACK = /^(?:(?:(?:prepend|append)_)?(?:before|after|around)_\w+|validate|rescue_from|retry_on|discard_on)$/;
const OF_SAVING = /_(?:save|validation|commit|save_commit)$|^validate$/;
const ASSOCIATION = ['belongs_to', 'has_one', 'has_many', 'has_and_belongs_to_many'];

const callbackChannel = ({ key }: Definition, change: Change): string => `callback:${change} ${key}`;

function columnsIn(site: Site): string[] {
  if (TAKES_NO_COLUMNS.test(site.name)) return [];
  const keys = site.args.flatMap(({ expr, fields }) => (expr.op === 'named' ? [] : [...fields.keys()]));
  const names = positionalsOf(site).slice(
    0,
    /^(?:pluck|pick|select|order|reorder|group)$/.test(site.name) ? undefined : 1,
  );
  // In a piece of SQL, any word may be a column.
  return [...keys, ...names.flatMap(({ exact }) => exact?.replaceAll(/'[^']*'|:\w+/g, '').match(/\b[a-z_]\w*/g) ?? [])];
}

/** `where(user: someone)` means the key of that association. */
function withKeys(model: Definition, names: readonly string[]): string[] {
  const owners = model.lineage.flatMap(({ annotations }) => annotations.filter(({ name }) => name === 'belongs_to'));
  return names.map((name) => {
    const association = owners.find((owner) => owner.arg(0).exact === name);
    return association ? (association.option('foreign_key').exact ?? `${name}_id`) : name;
  });
}

function readUse({ model, isRecord }: Subject, site: Site, out: Halves): void {
  const table = tableOf(model);
  if (table === undefined) return;
  const { name } = site;
  const changes = WRITES.find(([names]) => names.test(name))?.[1];
  if (changes) {
    out.access('writes', table, withKeys(model, columnsIn(site)));
    const holders = model.lineage.filter((holder) => holder.annotation(CALLBACK));
    out.send(
      holders.flatMap((holder) => changes.map((change) => callbackChannel(holder, change))),
      'callback',
    );
  } else if (BUILDS.test(name)) {
    for (const column of withKeys(model, columnsIn(site))) out.accessColumn('writes', table, column);
  } else if (!isRecord) {
    if (QUERIES.test(name)) out.access('reads', table, withKeys(model, columnsIn(site)));
  } else {
    const [, column, assigns] = ATTRIBUTE.exec(name) ?? [];
    if (column && !OF_EVERY_RECORD.test(column)) out.accessColumn(assigns ? 'writes' : 'reads', table, column);
  }
}

function changesRunning(callback: Site): readonly Change[] {
  const all: readonly Change[] = ['create', 'update', 'destroy'];
  const given = callback.option('on').exacts;
  if (!OF_SAVING.test(callback.name) || /_(?:create|update|destroy)_commit$/.test(callback.name)) {
    return all.filter((change) => callback.name.includes(`_${change}`));
  }
  if (given.length > 0) return all.filter((change) => given.includes(change));
  return callback.name === 'after_commit' ? all : ['create', 'update'];
}

/** Controllers, jobs and mailers name their callbacks as models do. */
function readCallback(site: Site, out: Halves): void {
  const holder = holderOf(site);
  if (!holder || !isOnSelf(site)) return;
  const names = [...namesGivenTo(site), ...['with', 'if', 'unless'].flatMap((key) => site.option(key).exacts)];
  const methods = names.map((name) => instanceMethod(holder, name));
  out.dispatch(methods, 'callback');
  out.entry(methods);
  const lambdas = [...positionalsOf(site).filter(({ isLambda }) => isLambda), blockOf(site)];
  const channels = changesRunning(site).map((change) => callbackChannel(holder, change));
  out.receive(channels, [methods, lambdas], { name: `${holder.name} ${site.name}` });
}

/** Its reader, which the extractor declares, reads the other table. */
function readAssociation(site: Site, out: Halves): void {
  const [holder, name] = [holderOf(site), site.arg(0).exact];
  const reader = name === undefined ? undefined : instanceMethod(holder, name);
  if (!holder || !reader) return;
  out.understood();
  for (const { model } of subjectsOf(reader.value)) out.at(reader).access('reads', tableOf(model));
  const through = site.option('through').exact;
  if (through !== undefined) out.at(reader).link('calls', instanceMethod(holder, through));
  if (site.option('dependent').exists || site.option('source').exists) out.entry(reader);
}

/** A macro of a class, or part of an association's scope, which runs on the other model. */
function isDeclarative(site: Site): boolean {
  if (!holderOf(site) || !isOnSelf(site)) return false;
  return site.enclosing.length === 0 || site.enclosing.some(({ name }) => ASSOCIATION.includes(name));
}

/** A record of the model that a library's call names, as Devise's `current_user` and FactoryBot's `create(:user)` do. */
function recordNamed(name: string | undefined, call: Call): Value | undefined {
  const model = name === undefined || call.isOwn ? undefined : classOfFile(name, call.place);
  return model?.asType.isA([MODEL_BASE]) ? instanceValue(model.entity) : undefined;
}

/** Ruby's parameters have no types, but one that is saved and is named after a model is most likely its record. */
function readUntypedWrite(site: Site, out: Halves): void {
  const { receiver, place } = site;
  const name = /^@?([a-z_]+)$/.exec(receiver.ownCall?.name ?? receiver.name)?.[1];
  if (name === undefined || valuesOf(receiver).some(({ kind }) => kind !== 'unknown')) return;
  const model = classOfFile(singular(name), place);
  const table = model?.asType.isA([MODEL_BASE]) ? tableOf(model) : undefined;
  if (table !== undefined) out.send(tableChannel(table), undefined, { kind: 'writes', isInferred: true });
}

export const activeRecord: Model = defineModel({
  rules: [
    {
      on: 'call',
      includesOwn: true,
      run(site, out) {
        if (!site.receiver.exists || (site.name !== 'new' && site.isOwn) || isDeclarative(site)) return;
        for (const subject of subjectsOf(site.receiver)) readUse(subject, site, out);
      },
    },
    {
      on: 'call',
      names: /^(?:(?:save|update|destroy)!?|create!|update_(?:columns?|all)|(?:destroy|delete)_all)$/,
      run: readUntypedWrite,
    },
    { on: 'call', names: CALLBACK, run: readCallback },
    { on: 'call', names: ASSOCIATION, run: readAssociation },
    {
      on: 'value',
      names: /^current_[a-z_]+$/,
      run: (call) => (isOnSelf(call) ? recordNamed(call.name.slice('current_'.length), call) : undefined),
    },
    {
      on: 'value',
      names: ['create', 'build', 'build_stubbed'],
      run(call) {
        const isFactory = call.receiver.name === 'FactoryBot' || (isOnSelf(call) && isTestFile(call.place.unit.path));
        return isFactory && call.arg(0).expr.text === 'Symbol' ? recordNamed(call.arg(0).exact, call) : undefined;
      },
    },
    {
      on: 'call',
      names: ['validates'],
      run(site, out) {
        const holder = holderOf(site);
        out.entry(
          ['if', 'unless'].flatMap((key) => site.option(key).exacts).map((name) => instanceMethod(holder, name)),
        );
        const table = holder?.kind === 'class' && subjectsOf(site.receiver).length > 0 ? tableOf(holder) : undefined;
        if (table !== undefined) for (const name of namesGivenTo(site)) out.accessColumn('reads', table, name);
      },
    },
  ],
});
