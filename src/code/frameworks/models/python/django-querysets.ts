/** Which model a manager or a query set belongs to, and what its methods give. */
import { firstDefined } from '../../../../base/collections.ts';
import { symbols, type Value } from '../../../linker/value.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';
import { inheritsFromLibrary } from './class-views.ts';
import {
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
import { settingsNamed } from './django-conventions.ts';
import { modelOfRows, plainTypesOf, rowsOf } from './rows.ts';

const QUERY_SET = 'QuerySet';
const MANAGER = /(?:Manager|QuerySet)$/;
const MAKES_MANAGER = /Manager$|^as_manager$|^$/;
const MAX_CHAIN = 24;

/** The methods that give another query set. */
export const REFINES: readonly string[] = (
  'all filter exclude order_by reverse distinct annotate alias select_related prefetch_related select_for_update ' +
  'only defer using none union intersection difference extra iterator aiterator get_queryset filter_queryset'
).split(' ');
/** Those that give plain values, which more methods may still refine. */
export const PROJECTS: readonly string[] = ['values', 'values_list', 'dates', 'datetimes'];
export const GIVES_ROW: RegExp = /^a?(?:get|first|last|latest|earliest|create)$/;

/** The project's classes behind `Books()`, `BookSet.as_manager()` and `Books.from_queryset(BookSet)()`. */
function helpersOf(manager: Term): Definition[] {
  const maker = manager.call;
  const inner = maker?.callee.ownCall;
  const named = [maker?.callee, maker?.receiver, inner?.receiver, inner?.arg(0)];
  return named.flatMap((term) => term?.named.filter(({ kind }) => kind === 'class') ?? []);
}

function querySet(model: Definition): Value {
  const manager = model.member('objects');
  return rowsOf(QUERY_SET, model, manager ? helpersOf(manager.value) : []);
}

/** The model that the methods of a manager, a query set or a view work on. */
function modelServedBy(type: Definition): Definition | undefined {
  if (!inheritsFromLibrary(type, MANAGER)) return modelOfView(type);
  const declared = type.asType.lineage
    .flatMap(({ args }) => args)
    .map(({ definition }) => definition)
    .find(isModel);
  const isUser = (model: Definition): boolean =>
    isModel(model) &&
    model.members.some(({ kind, value }) => kind === 'field' && helpersOf(value).some(({ key }) => key === type.key));
  const users = declared ? [declared] : type.file.members.filter(isUser);
  return users.length === 1 ? users[0] : undefined;
}

export function modelOfView(view: Definition): Definition | undefined {
  const queryset = view.member('queryset');
  return (queryset && modelQueriedBy(queryset.value)) ?? view.member('model')?.value.definitions.find(isModel);
}

function modelOfManager(manager: Term): Definition | undefined {
  if (manager.expr.op !== 'member') return undefined;
  const model = plainTypesOf(manager.part(manager.expr.operands[0]))
    .map(({ definition }) => definition)
    .find(isModel);
  const maker = model?.member(manager.expr.text)?.value.call;
  return maker && MAKES_MANAGER.test(maker.name) ? model : undefined;
}

function modelOfRelatedRows(attribute: Term): Definition | undefined {
  const relation = relationBehind(attribute);
  return relation && !ONE_TO_ONE.test(relation.maker.name) ? relation.from : undefined;
}

/** The model whose rows a manager or a query set stands for. */
export function modelQueriedBy(term: Term, depth = 0): Definition | undefined {
  const { op, at, operands, form } = term.expr;
  if (depth > MAX_CHAIN) return undefined;
  if (op === 'self' || op === 'super') {
    const type = new Definition(term.place.linker.at(term.place.unit, at), term.place);
    return inheritsFromLibrary(type, MANAGER) ? modelServedBy(type) : undefined;
  }
  const types = plainTypesOf(term);
  const known =
    firstDefined(types, (type) => modelOfRows(QUERY_SET, type)) ?? modelOfManager(term) ?? modelOfRelatedRows(term);
  if (known) return known;
  if (op === 'union') return firstDefined(operands, (option) => modelQueriedBy(term.part(option), depth + 1));
  if (form) return modelQueriedBy(term.part(form), depth + 1);
  // A method of the project's own manager most often gives a query set again, though its body can't say of what.
  const call = term.ownCall;
  if (!call?.receiver.exists || !types.every(({ instance: { kind } }) => kind === 'unknown' || kind === 'external'))
    return undefined;
  const goesOn =
    REFINES.includes(call.name) ||
    PROJECTS.includes(call.name) ||
    call.functions.some(({ owner }) => owner && inheritsFromLibrary(owner, MANAGER));
  return goesOn ? modelQueriedBy(call.receiver, depth + 1) : undefined;
}

/** The model that a shortcut is given, as a class or as a query set. */
export function modelGivenTo(call: Call): Definition | undefined {
  const given = call.arg(0, 'klass');
  return modelQueriedBy(given) ?? given.types.map(({ definition }) => definition).find(isModel);
}

/** The model of the view on which `self.get_queryset()` or `super().get_object()` is called. */
export function modelOfReceivingView({ receiver: { expr, place } }: Call): Definition | undefined {
  if (expr.op !== 'self' && expr.op !== 'super') return undefined;
  return modelOfView(new Definition(place.linker.at(place.unit, expr.at), place));
}

function refined(call: Call): Value | undefined {
  if (!call.receiver.exists || (call.receiver.expr.op === 'call' && PROJECTS.includes(call.receiver.ownCall!.name)))
    return undefined;
  const model =
    modelQueriedBy(call.receiver) ?? (call.name.endsWith('_queryset') ? modelOfReceivingView(call) : undefined);
  return model && querySet(model);
}

function missingMember(object: Type, name: string): Value | undefined {
  const model = object.definition;
  if (!isModel(model)) return undefined;
  if (name === 'objects' || name === '_default_manager' || name === '_base_manager') return querySet(model);
  const relation =
    object.isStatic || /^_|^(?:id|pk|save|delete)$|_id$/.test(name) ? undefined : reverseRelation(model, name);
  return relation && (ONE_TO_ONE.test(relation.maker.name) ? relation.from.asType.instance : querySet(relation.from));
}

function classValue(model: Definition | undefined): Value | undefined {
  return model && symbols([model.entity]);
}

export const djangoQuerySets: Model = defineModel({
  appliesIn: isInDjangoProject,
  rules: [
    { on: 'member', run: missingMember },
    {
      on: 'value',
      names: ['as_manager', ''],
      run(call) {
        const isManager = call.name !== '' || call.callee.ownCall?.name === 'from_queryset';
        const items = isManager ? helpersOf(call.term).map(({ asType }) => asType.instance) : [];
        return items.length > 1 ? { kind: 'intersection', items } : items[0];
      },
    },
    { on: 'value', names: REFINES, run: refined },
    {
      on: 'value',
      names: GIVES_ROW,
      run: ({ receiver }) =>
        receiver.exists && !PROJECTS.includes(receiver.ownCall?.name ?? '')
          ? modelQueriedBy(receiver)?.asType.instance
          : undefined,
    },
    {
      on: 'value',
      names: /^a?(?:get|update)_or_create$/,
      run(call) {
        const model = modelQueriedBy(call.receiver);
        return model && { kind: 'tuple', items: [model.asType.instance] };
      },
    },
    { on: 'value', names: /^a?get_object_or_404$/, run: (call) => modelGivenTo(call)?.asType.instance },
    {
      on: 'value',
      names: ['get_user_model'],
      run: ({ term }) =>
        classValue(modelLabelled(settingsNamed('AUTH_USER_MODEL', term.place)[0]?.value.exact ?? '', term)),
    },
    { on: 'value', names: ['get_object'], run: (call) => modelOfReceivingView(call)?.asType.instance },
    { on: 'value', names: TO_ONE, run: (call) => targetOf(call)?.asType.instance },
    {
      on: 'value',
      names: TO_MANY,
      run(call) {
        const model = targetOf(call);
        return model && querySet(model);
      },
    },
    {
      on: 'value',
      names: ['get_model'],
      run: (call) => classValue(modelLabelled(call.args.map(({ exact }) => exact ?? '').join('.'), call.term)),
    },
  ],
});
