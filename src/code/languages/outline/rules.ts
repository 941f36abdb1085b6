import { preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import type { Callee, CallSite } from '../../linker/callees.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { FileLinking } from '../../linker/file-linking.ts';
import type { Linker } from '../../linker/linker.ts';
import { acceptsCount } from '../../linker/overloads.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, EXTERNAL, namespaceValue, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { FILES_OF, Hidden, OutlineFlag, readSite, UNTYPED } from './conventions.ts';
import { type Entities, type Fits, Lookup, scopesAround } from './lookup.ts';
import type { Outline } from './outline.ts';

/** A single word, such as `close`, is as likely to belong to a library. */
const SEVERAL_WORDS = /[a-z\d](?:_+[a-z]|[A-Z]|:[a-z])/;
/** A module that spans more files is a package, which no one file stands for. */
const MAX_FILES_OF_MODULE = 2;

const isDefinition: Fits = (entity) => !entity.has(Flag.Forward);

/** One declaration, or none: a name that could mean several is left as a possible call of each. */
function onlyOne(candidates: Entities): Value {
  if (candidates.length === 0) return EXTERNAL;
  // A type's constructors and companions bear its name.
  const types = preferring(preferring(candidates, isDefinition), ({ kind }) => kind === 'class');
  const chosen = preferring(types, (entity) => entity.isFunction || !entity.isType);
  return chosen.length === 1 ? symbols(chosen) : UNKNOWN_VALUE;
}

function isDeclaredBefore(entity: Entity, scope: Entity): boolean {
  if (!entity.has(OutlineFlag.Sequential) || entity.unit !== scope.unit || entity.parent === scope) return true;
  return entity.index < scope.index && !scopesAround(scope).includes(entity);
}

/** The method that all the project's methods of this name are, or override. */
function onlyMethod(methods: Entities): Value {
  const roots = methods.filter((method) => !method.has(OutlineFlag.Overrides));
  if (roots.length !== 1) return UNKNOWN_VALUE;
  return roots[0]!.has(Flag.Forward) ? onlyOne(methods) : symbols(roots);
}

function calleeOf(linker: Linker, outline: Outline, lookup: Lookup, site: string, { name, scope }: NameUse): Value {
  const { qualifier, count } = readSite(site);
  const fits: Fits = (entity) => {
    if (!entity.isFunction) return entity.isData || entity.isType;
    return count < 0 || acceptsCount(entity.declaration.parameters, count);
  };
  const isLibraryName = outline.libraryNames?.test(name) ?? false;
  const visible = (): Entities =>
    lookup.visible(linker, name, scope, (entity) => fits(entity) && isDeclaredBefore(entity, scope)) ?? [];
  const [head] = qualifier;
  if (head === undefined) return isLibraryName ? EXTERNAL : onlyOne(visible());
  if (head === 'super') {
    const bases = lookup.ancestorsOf(linker, lookup.selfOf(scope));
    const nearest = bases.map((base) => lookup.membersOf(linker, [base], name, fits)).find(({ length }) => length > 0);
    return onlyOne(nearest ?? []);
  }

  const containers = head === UNTYPED ? undefined : lookup.containersAt(linker, qualifier, scope);
  const members = containers ? lookup.membersOf(linker, containers, name, fits) : [];
  if (members.length > 0) return onlyOne(members);
  const isValue = containers ? containers.some(({ isData }) => isData) : !/^[A-Z]/.test(head);
  if (!isValue || !outline.untypedCalls) return head === UNTYPED ? UNKNOWN_VALUE : EXTERNAL;
  if (isLibraryName || !SEVERAL_WORDS.test(name)) return UNKNOWN_VALUE;
  const functions = outline.untypedCalls === 'function' ? visible().filter((entity) => entity.isFunction) : [];
  const methods = lookup.published(linker, name, scope).filter((entity) => entity.kind === 'method' && fits(entity));
  if (methods.length > 0 || functions.length === 0) return onlyMethod([...new Set([...functions, ...methods])]);
  return onlyOne(functions);
}

/** Wraps what a name means, so that the linker makes no edge of its own to it, which it would take for certain. */
function sealed(value: Value): Value {
  return value.kind === 'symbols' ? { kind: 'tuple', items: [value] } : value;
}

function targetOf(linker: Linker, { expr, unit }: CallSite): Entities {
  const value = evaluate(linker, expr.operands[0]!, unit);
  return value.kind === 'tuple' ? value.items.flatMap(entitiesOf) : [];
}

function guessedCallee(entity: Entity): Callee[] {
  if (entity.isFunction) return [{ function: entity, isGuessed: true }];
  return entity.kind === 'class' ? [{ constructs: entity, isGuessed: true }] : [];
}

/** Adds the edges that are no calls: to the variables that are named, and to supertypes. */
function linkMentions(file: FileLinking, lookup: Lookup): void {
  const { linker, unit } = file;
  for (const reference of file.references.filter(({ kind }) => kind === 'call')) {
    const [target] = targetOf(linker, { expr: reference.expr, unit });
    const author = file.authorOf(reference);
    if (target && target !== author && guessedCallee(target).length === 0)
      file.link('references', author, target, reference.line, undefined, true);
  }
  for (const alias of unit.named(Hidden.Base).filter(({ declaration }) => declaration.type.op !== 'declared')) {
    const bases = lookup.targetsOf(linker, alias).filter((base) => !base.isData && base.kind !== 'extension');
    const type = file.authorOf({ from: alias.parent!.index });
    for (const base of entitiesOf(onlyOne(bases))) {
      const kind = base.kind === 'interface' && type.kind !== 'interface' ? 'implements' : 'extends';
      file.link(kind, type, base, file.declarationLines[alias.index]!.line, undefined, true);
    }
  }
}

/** Rules that go by names alone, and so mark every edge but an import's as inferred. */
export function rulesOf(outline: Outline): LinkRules {
  const lookup = new Lookup(outline);
  return {
    builtins: {},
    special(linker, { text, operands: [imported], at }, unit) {
      if (text !== FILES_OF) return namespaceValue(text);
      const scope = linker.at(unit, at);
      const found = lookup.resolve(linker, imported!, scope);
      const entities =
        found.length > 0 || imported!.op !== 'member' ? found : lookup.resolve(linker, imported!.operands[0]!, scope);
      const files = new Set(entities.map((entity) => entity.unit.entity(0)));
      return files.size <= MAX_FILES_OF_MODULE ? symbols([...files]) : EXTERNAL;
    },
    namespaceMember: (linker, site, use) => sealed(calleeOf(linker, outline, lookup, site, use)),
    callees: (linker, _found, site) => targetOf(linker, site).flatMap(guessedCallee),
    // A prototype that was chosen has no definition in the project.
    definitionsOf: () => [],
    linkHops: (file) => linkMentions(file, lookup),
  };
}
