/** Links each symbol to the function, type or file around it, where reaching the one may run the other. */
import { Flag } from '../facts/declaration.ts';
import { nameSet } from '../files/paths.ts';
import { isCode, ownerKey, type Part, typeKey } from './inventory.ts';
import type { RunGraph } from './run-graph.ts';
import { wordOf } from './scan-text.ts';
import { doubtOf, FREE, nameOfPart } from './step.ts';
import {
  basesOf,
  callsItsBase,
  foreignBasesOf,
  has,
  hasForeignBase,
  isAnnotated,
  isCalledByLanguage,
  isData,
  isLocal,
  isMember,
  isShipped,
  isType,
} from './traits.ts';

/** The words by which a base class learns of its heirs. */
const FINDS_HEIRS = nameSet('__init_subclass__ __subclasses__ inherited descendants subclasses');
/** What libraries like to call the methods that their users fill in. */
const HOOK_NAMES = nameSet(
  'get post put patch delete head options handle run call execute perform process invoke apply render save clean validate',
  'read write close open flush final transform destroy start stop init setup ready emit format filter send dispatch',
  'default convert parse load dump update create list index show log',
);

/** Whether a library may call a method that it can see, even though the project has a use for that name too. */
function isHook(run: RunGraph, member: Part): boolean {
  const { symbol, users, isConformance } = member;
  if (symbol.role === 'test' || isConformance || callsItsBase(member) || !run.isUsed(member, isShipped)) return true;
  if (users.some(isShipped)) return false;
  const word = wordOf(symbol.name);
  const librariesOf = (part: Part): string[] => run.inventory.ownersOf(part).flatMap(foreignBasesOf);
  const isFellow = (other: Part): boolean =>
    other !== member &&
    other.users.length === 0 &&
    isShipped(other) &&
    librariesOf(other).some((base) => librariesOf(member).includes(base));
  return HOOK_NAMES.has(word.replace(/^_/, '').toLowerCase()) || (run.inventory.named.get(word) ?? []).some(isFellow);
}

/** Why a member may run whenever its type has an instance, if it may. */
function implicitRun(run: RunGraph, member: Part, owners: readonly Part[]): string | undefined {
  const { symbol, source, users, isConformance } = member;
  if (symbol.kind === 'field' || isCalledByLanguage(member)) return 'is part of';
  if (has(member, Flag.Abstract) || (source.family === 'go' && owners[0]!.symbol.kind === 'interface'))
    return undefined;
  const fulfilsLibrary = isConformance && !users.some((user) => user.symbol.name === symbol.name);
  if (fulfilsLibrary || isAnnotated(member) || owners.some(hasForeignBase))
    return isHook(run, member) ? 'may be called by a library on' : undefined;
  return run.isUsed(member) ? undefined : 'has no known caller, and may be called on';
}

/** A decorator may register it, its initialiser runs anyway, or the language or the test runner looks for it. */
function runsOnceLoaded(run: RunGraph, part: Part): boolean {
  const { role, name, line } = part.symbol;
  if (part.source.programLines.has(line) || part.users.some(({ symbol }) => symbol.kind === 'route')) return false;
  if (isAnnotated(part) && role !== 'test') return !run.isUsed(part, ({ symbol }) => symbol.role === role);
  if (/^(?:init|__\w+__|TestMain)$/.test(name) && part.users.length === 0) return true;
  return (isData(part) || role === 'test') && !run.isUsed(part);
}

function linkType(run: RunGraph, type: Part): void {
  const { links } = run;
  const { source, symbol, index } = type;
  const [instance, loaded] = [links.hub(typeKey(source, symbol.qualifiedName)), source.parts[0]!.index];
  if (symbol.kind === 'namespace') links.link(loaded, index, FREE);
  else links.link(instance, index, FREE, isShipped(type) ? undefined : loaded);
  // Ruby's modules are mixed in, so they have instances only through those who name them.
  if (isType(type) || source.family !== 'ruby') links.link(index, instance, FREE);
  for (const base of run.isUsed(type, isShipped) ? [] : basesOf(type)) {
    const findsHeirs = [base, ...base.children].some(
      ({ symbol: { name }, mentions }) => FINDS_HEIRS.has(name) || mentions.some(({ word }) => FINDS_HEIRS.has(word)),
    );
    if (findsHeirs) links.link(base.index, index, doubtOf(base, `may find its subclass ${nameOfPart(type)}`), loaded);
  }
}

function linkToOwner(run: RunGraph, part: Part, parent: Part): void {
  const { links, inventory } = run;
  const { source, symbol, index } = part;
  const loaded = source.parts[0]!.index;
  if (symbol.kind === 'route') {
    // The routes of a test or an example belong to a small application, which whoever loads it runs.
    if (!isShipped(part)) links.link(parent.index, index, FREE);
    return;
  }
  if (!isCode(symbol)) return links.link(index, parent.parent ? parent.index : index, FREE);
  links.link(index, loaded, FREE);
  if (isType(part) || symbol.kind === 'namespace') linkType(run, part);
  // Of a name that is defined twice, as under an `if`, the graph links to one.
  const twins = symbol.key.includes('~')
    ? parent.children.filter((other) => other.symbol.key === symbol.key.replace(/~\d+$/, ''))
    : [];
  for (const twin of twins) {
    links.link(twin.index, index, doubtOf(part, 'is defined twice'));
    links.link(index, twin.index, doubtOf(part, 'is defined twice'));
  }
  if (isLocal(part) || source.family === '') return links.link(parent.index, index, FREE);

  const owners = isMember(part) ? inventory.ownersOf(part) : [];
  if (owners.length > 0) {
    const instance = links.hub(ownerKey(part));
    links.link(index, instance, FREE);
    const reason = implicitRun(run, part, owners);
    if (reason)
      links.link(
        instance,
        index,
        doubtOf(part, `${reason} ${nameOfPart(owners[0]!)}`),
        isShipped(part) ? undefined : loaded,
      );
  } else if (isData(parent)) {
    const isEntry = symbol.line <= parent.symbol.endLine;
    if (isEntry || isCalledByLanguage(part) || !run.isUsed(part))
      links.link(parent.index, index, doubtOf(part, `is a member of ${nameOfPart(parent)}`));
  } else if (symbol.kind !== 'namespace' && runsOnceLoaded(run, part)) {
    links.link(loaded, index, doubtOf(part, 'has no known caller, and may run once its file is loaded'));
  }
}

export function linkOwners(run: RunGraph): void {
  for (const part of run.inventory.parts) if (part.parent) linkToOwner(run, part, part.parent);
}
