/** What Django's query sets, instances, forms and generic views do to tables. */
import { ASSIGNMENT } from '../../../languages/python/conventions.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { inheritsFromLibrary, methodOf } from './class-views.ts';
import {
  GIVES_ROW,
  modelGivenTo,
  modelOfReceivingView,
  modelOfView,
  modelQueriedBy,
  PROJECTS,
  REFINES,
} from './django-querysets.ts';
import {
  concreteModel,
  isInDjangoProject,
  isModel,
  modelLabelled,
  ONE_TO_ONE,
  relationBehind,
  reverseRelation,
  targetOf,
  TO_MANY,
  TO_ONE,
} from './django-schema.ts';
import { sendModelSignals } from './django-signals.ts';
import { plainTypesOf } from './rows.ts';

const READS = new RegExp(
  `^a?(?:${[...REFINES, ...PROJECTS].join('|')}|count|exists|aggregate|in_bulk|contains)$|${GIVES_ROW.source}`,
);
const WRITES = /^a?(?:create|update|delete|bulk_create|bulk_update|get_or_create|update_or_create)$/;
const SAVES_ONE = /^a?(?:create|get_or_create|update_or_create)$/;
/** Their plain arguments are the names of fields. */
const NAMES_FIELDS = /^(?:order_by|values|values_list|only|distinct|latest|earliest|select_related|prefetch_related)$/;
/** What compares a relation's own column, without a join. */
const OPERATOR = /^(?:in|isnull|exact|id|pk)$/;
const WRITING_VIEWS = /^(?:Create|Update|Delete)View$|(?:Create|Update|Destroy)\w*(?:APIView|Mixin)$|^ModelViewSet$/;

/** The class of an instance, or that in which `super()` stands. */
function classOf(term: Term): Definition | undefined {
  const { expr, place } = term;
  if (expr.op === 'super') return new Definition(place.linker.at(place.unit, expr.at), place);
  const known = plainTypesOf(term).find(({ definition, isStatic }) => definition && !isStatic)?.definition;
  const relation = known ? undefined : relationBehind(term);
  return relation && ONE_TO_ONE.test(relation.maker.name) ? relation.from : known;
}

/** The model at the other end of a field or of a reverse relation. */
function modelBehind(model: Definition, name: string): Definition | undefined {
  const field = model.member(name);
  if (!field) return (reverseRelation(model, name) ?? reverseRelation(model, `${name}_set`))?.from;
  const relation = field.value.call;
  return relation && (TO_ONE.test(relation.name) || TO_MANY.test(relation.name))
    ? targetOf(relation, model)
    : undefined;
}

/** A reading follows a lookup such as `author__name__startswith` through the relations. */
function access(kind: 'reads' | 'writes', model: Definition, lookups: readonly string[], out: Halves): void {
  const table = concreteModel(model);
  out.access(kind, table);
  for (const lookup of lookups) {
    const [name = '', ...rest] = lookup.replace(/^-/, '').split('__');
    const field = model.member(name) ?? model.member(name.replace(/_id$/, ''));
    if (field) out.accessColumn(kind, table, field.name);
    const joined =
      kind === 'reads' && rest.length > 0 && !OPERATOR.test(rest[0]!) ? modelBehind(model, name) : undefined;
    if (joined) access(kind, joined, [rest.join('__')], out);
  }
}

/** The keywords of a call, with those of the `Q` objects that it is given. */
function lookupsOf(call: Call): string[] {
  const conditions = call.args
    .flatMap(({ calls }) => calls)
    .flatMap((inner) => [inner, ...inner.receiver.calls, ...inner.arg(0).calls]);
  const named = NAMES_FIELDS.test(call.name) ? call.args.flatMap(({ exacts }) => exacts) : [];
  return [
    ...named,
    ...[call, ...conditions.filter(({ name }) => name === 'Q')].flatMap(({ keywords }) => [...keywords.keys()]),
  ];
}

function save(model: Definition, fields: readonly string[], out: Halves): void {
  access('writes', model, fields, out);
  sendModelSignals(model, 'save', out);
}

function writeRows(site: Site, model: Definition, out: Halves): void {
  const fields = [...site.keywords.keys(), ...site.keyword('defaults').fields.keys()];
  if (site.name.endsWith('_or_create')) access('reads', model, lookupsOf(site), out);
  if (SAVES_ONE.test(site.name)) {
    save(model, fields, out);
    out.dispatch(methodOf(model, 'save'), 'hook');
  } else if (site.name.endsWith('delete')) {
    access('writes', model, [], out);
    sendModelSignals(model, 'delete', out);
  } else {
    access('writes', model, site.name.endsWith('bulk_update') ? site.arg(1, 'fields').exacts : fields, out);
  }
}

function readQuery(site: Site, out: Halves): void {
  const model = site.receiver.exists ? modelQueriedBy(site.receiver) : undefined;
  if (!model) return;
  if (WRITES.test(site.name)) writeRows(site, model, out);
  else if (READS.test(site.name)) access('reads', model, lookupsOf(site), out);
}

/** `order.tags.add(…)` writes the table between two models, and `author.books.add(…)` that of the books. */
function relate({ receiver }: Site, out: Halves): void {
  const relation = relationBehind(receiver);
  const field = relation?.field ?? receiver.variables[0];
  const maker = field?.value.call;
  if (!field || !maker) return;
  if (!TO_MANY.test(maker.name)) return relation && access('writes', relation.from, [field.name], out);
  const through = maker.keyword('through');
  out.access('writes', through.exists ? (through.type ?? modelLabelled(through.exact ?? '', through)) : field);
}

/** The model that a form or a serializer edits. */
function modelEditedBy(editor: Definition | undefined): Definition | undefined {
  return editor?.member('Meta')?.member('model')?.value.definitions.find(isModel);
}

function readInstanceCall(site: Site, out: Halves): void {
  const type = site.receiver.exists ? classOf(site.receiver) : undefined;
  const isSuper = site.receiver.expr.op === 'super';
  if (isModel(type)) {
    if (site.name.endsWith('save')) save(type, site.keyword('update_fields').exacts, out);
    else if (site.name.endsWith('refresh_from_db')) access('reads', type, site.keyword('fields').exacts, out);
    else if (site.name.endsWith('delete')) writeRows(site, type, out);
    return;
  }
  const edited =
    site.name === 'save' || (isSuper && /^(?:create|update)$/.test(site.name)) ? modelEditedBy(type) : undefined;
  if (!edited || site.keyword('commit').exact === 'false') return;
  save(edited, [], out);
  out.dispatch(
    [methodOf(edited, 'save'), isSuper ? [] : ['create', 'update'].map((name) => methodOf(type!, name))],
    'hook',
  );
}

/** A generic view queries its model without a line of the project's. */
function readGenericView(view: Definition, out: Halves): void {
  const editor = (view.member('form_class') ?? view.member('serializer_class'))?.value.type;
  const model = modelOfView(view) ?? modelEditedBy(editor);
  if (!model) return;
  access('reads', model, [], out);
  if (!inheritsFromLibrary(view, WRITING_VIEWS)) return;
  save(model, [], out);
  out.dispatch(editor && ['create', 'update', 'save'].map((name) => methodOf(editor, name)), 'hook');
}

export const djangoQueries: Model = defineModel({
  appliesIn: isInDjangoProject,
  rules: [
    { on: 'call', names: new RegExp(`${READS.source}|${WRITES.source}`), run: readQuery },
    {
      on: 'call',
      names: /^a?(?:save|delete|refresh_from_db)$|^(?:create|update)$/,
      includesOwn: true,
      run: readInstanceCall,
    },
    {
      on: 'call',
      names: /^a?get_(?:object|list)_or_404$|^get_object$/,
      run(site, out) {
        const model = site.name === 'get_object' ? modelOfReceivingView(site) : modelGivenTo(site);
        if (model) access('reads', model, lookupsOf(site), out);
      },
    },
    {
      on: 'call',
      names: [ASSIGNMENT],
      run(site, out) {
        const model = classOf(site.receiver);
        if (isModel(model))
          for (const name of site.keywords.keys()) out.accessColumn('writes', concreteModel(model), name);
      },
    },
    { on: 'call', names: /^a?(?:add|remove|set|clear)$/, run: relate },
    { on: 'subtype', names: /(?:View|ViewSet|ModelMixin)$/, run: (view, _, out) => readGenericView(view, out) },
  ],
});
