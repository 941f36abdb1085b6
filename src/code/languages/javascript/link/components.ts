/** What rendering a component, setting its state, and the names in its template lead to. */
import { preferring } from '../../../../base/collections.ts';
import { Space } from '../../../facts/expr.ts';
import { LAZY_PREFIX } from '../../../frameworks/layouts/javascript.ts';
import { type Callee, isProjectSymbol } from '../../../linker/callees.ts';
import { parameterOfCallable } from '../../../linker/calls.ts';
import { evaluate, instanceOf, settle } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import { findMember } from '../../../linker/members.ts';
import { folderOf } from '../../../linker/project-paths.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import {
  entitiesOf,
  external,
  EXTERNAL,
  instanceValue,
  symbols,
  type Symbols,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../../linker/value.ts';
import { nearestTo } from '../../frame/nearest.ts';
import { ofValues, type specials } from '../../frame/rules.ts';
import { REGISTERED_COMPONENTS, ScriptFlag, Special, TemplateNamespace } from '../conventions.ts';

const STATE_SETTER = '[state setter]';

function memberNamed(linker: Linker, object: Value, name: string, unit: Unit): Value {
  return findMember(linker, object, { name, space: Space.Value, scope: unit.entity(0) }) ?? UNKNOWN_VALUE;
}

function aliased(linker: Linker, aliases: readonly Entity[]): Value {
  return unionOf(aliases.map(({ declaration, unit }) => evaluate(linker, declaration.type, unit)));
}

export function isStateSetter(value: Symbols | undefined): boolean {
  return value?.receiver?.kind === 'external' && value.receiver.name === STATE_SETTER;
}

/** Only JSX calls a class without `new`, and that runs its `render` method too. */
export function renderedBy(linker: Linker, callee: Callee, unit: Unit): Callee[] {
  if (callee.constructs?.kind !== 'class') return [callee];
  const methods = entitiesOf(memberNamed(linker, instanceValue(callee.constructs), 'render', unit));
  return [callee, ...methods.filter((method) => method.isFunction).map((method) => ({ function: method }))];
}

/** The folder that holds the `components` folder of a registered component, with its slash. */
function applicationOf({ unit: { path } }: Entity): string {
  return path.slice(0, `/${path}`.indexOf('/components/'));
}

/** Among namesakes, a template means the one of its own application, and then the one whose full name that is. */
function registeredAs(linker: Linker, name: string, unit: Unit): readonly Entity[] {
  const all = linker.published(unit, REGISTERED_COMPONENTS, name);
  const around = all.map(applicationOf).filter((folder) => unit.path.startsWith(folder));
  const nearest = around.toSorted().at(-1);
  const own = preferring(all, (component) => applicationOf(component) === nearest);
  return preferring(own, (component) => !component.has(ScriptFlag.Shortened));
}

/** Each file of a `components` folder is registered under its name. It may have a half for each side of the network. */
function registeredComponent(linker: Linker, name: string, unit: Unit): Value {
  let components = registeredAs(linker, name, unit);
  if (components.length === 0 && name.startsWith(LAZY_PREFIX)) {
    components = registeredAs(linker, name.slice(LAZY_PREFIX.length), unit);
  }
  if (new Set(components.map((component) => folderOf(component.unit.path))).size !== 1) return EXTERNAL;
  return aliased(linker, components);
}

/** Several applications may use one name, and a template means the nearest. A tie gives none. */
function classSelectedBy(linker: Linker, namespace: string, name: string, unit: Unit): Value {
  const nearest = nearestTo(`${folderOf(unit.path)}/`, linker.published(unit, namespace, name));
  return nearest.length === 1 ? aliased(linker, nearest) : EXTERNAL;
}

export const componentSpecials: Parameters<typeof specials>[0] = {
  [Special.Props]: ofValues((linker, [component], unit) => {
    const type = entitiesOf(component).find(({ kind }) => kind === 'class');
    if (!type) return parameterOfCallable(linker, component, 0, unit);
    return settle(linker, memberNamed(linker, instanceValue(type), 'props', unit));
  }),
  // Nothing is rendered if `setState` is a method of the project's own.
  [Special.Render]: ofValues((linker, [object], unit) => {
    const setters = entitiesOf(memberNamed(linker, object, 'setState', unit));
    return setters.some(isProjectSymbol) ? UNKNOWN_VALUE : memberNamed(linker, object, 'render', unit);
  }),
  // A setter stands for its component, so that whoever is handed it reaches the component. It is marked as no call.
  [Special.Setter](linker, { operands }, unit) {
    const component = evaluate(linker, operands[0]!, unit);
    return component.kind === 'symbols' ? symbols(component.entities, external(STATE_SETTER)) : UNKNOWN_VALUE;
  },
  [Special.Registered]: (linker, { operands }, unit) => registeredComponent(linker, operands[0]!.text, unit),
  [Special.Selected]: (linker, { operands }, unit) =>
    classSelectedBy(linker, TemplateNamespace.Selectors, operands[0]!.text, unit),
  [Special.Host]: (linker, _, unit) =>
    instanceOf(linker, aliased(linker, linker.published(unit, TemplateNamespace.Hosts, unit.path)), []),
  [Special.Pipe](linker, { operands }, unit) {
    const pipe = instanceOf(linker, classSelectedBy(linker, TemplateNamespace.Pipes, operands[0]!.text, unit), []);
    return findMember(linker, pipe, { name: 'transform', space: Space.Value, scope: unit.entity(0) }) ?? EXTERNAL;
  },
};
