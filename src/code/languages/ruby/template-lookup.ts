/**
 * What a template's code can see. Ruby doesn't say, but its libraries agree: the variables of the class that the
 * template is named after, and the methods of the modules that are named `…Helper`.
 */
import { Flag, Namespace } from '../../facts/declaration.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { instanceValue, someOf, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { isTestFile } from '../frame/test-doubles.ts';
import { typeOfFile } from './constants.ts';
import { TEMPLATE_METHODS } from './conventions.ts';

const IN_VIEWS = /(?:^|\/)views\/(.+)\/[^/]+$/;
const IN_COMPONENTS = /(?:^|\/)components\/(.+?)(?:\/[^/]*_component)?\.[^/]+$/;

/** The class whose instance a component's template is run on. */
function componentOf(linker: Linker, unit: Unit): Entity | undefined {
  const [whole, folder] = IN_COMPONENTS.exec(unit.path) ?? [];
  if (whole === undefined || folder === undefined) return undefined;
  const stem = whole.replace(/^\/?components\//, '').replace(/\.[^/]+$/, '');
  return typeOfFile(linker, unit, stem) ?? typeOfFile(linker, unit, folder);
}

/** The object whose instance variables the template has. */
export function rendererOf(linker: Linker, unit: Unit): Value {
  const folder = IN_VIEWS.exec(unit.path)?.[1];
  const type =
    folder === undefined
      ? componentOf(linker, unit)
      : (typeOfFile(linker, unit, `${folder}_controller`) ?? typeOfFile(linker, unit, folder));
  return type?.kind === 'class' ? instanceValue(type) : UNKNOWN_VALUE;
}

export function templateMethod(linker: Linker, use: NameUse): Value | undefined {
  const { name, scope, space } = use;
  const { unit } = scope;
  const component = componentOf(linker, unit);
  const own = component && findMember(linker, instanceValue(component), use);
  if (own) return own;
  const offered = linker.published(unit, TEMPLATE_METHODS, name);
  const inherited = offered.length > 1 ? findMember(linker, rendererOf(linker, unit), use) : undefined;
  const exposed = inherited ?? found(linker, offered, space);
  if (exposed) return exposed;
  const isShipped = (path: string): boolean => path.includes('helper') && !isTestFile(path);
  const methods = linker.published(unit, Namespace.Methods, name, isShipped);
  return someOf(methods.filter((method) => method.parent!.name.endsWith('Helper') && !method.has(Flag.Static)));
}
