import { NONE } from '../../base/collections.ts';
import type { Bodies } from '../facts/codec.ts';
import { Flag } from '../facts/declaration.ts';
import { COMPUTES, type Expr } from '../facts/expr.ts';
import type { Reference } from '../facts/reference.ts';
import { basesListedBy, extendedType } from './ancestry.ts';
import { type Callee, calleesOf, definitionsOf, isProjectSymbol, type KnownCallees } from './callees.ts';
import { receiveEvent, sendEvent } from './channels/events.ts';
import { handlersIn } from './channels/handlers.ts';
import { overriddenBy } from './channels/overrides.ts';
import { passArguments, sendThroughSlots, storeInSlot } from './channels/slots.ts';
import { evaluate, valueOf } from './evaluate.ts';
import { FileLinking } from './file-linking.ts';
import type { Linker } from './linker.ts';
import type { FileLinks, UnresolvedCall } from './links.ts';
import type { Entity } from './unit.ts';
import { entitiesOf } from './value.ts';

function bindCall(file: FileLinking, reference: Reference, callees: readonly Callee[]): readonly Entity[] {
  const { op } = reference.expr.operands[0]!;
  // Which entry of a table runs is decided at run time.
  return callees.length === 0 || op === 'index' || op === 'element' ? NONE : bindCallees(file, reference, callees);
}

function bindCallees(file: FileLinking, reference: Reference, callees: readonly Callee[]): Entity[] {
  const targets: Entity[] = [];
  const isInferred = callees.some((callee) => callee.isGuessed);
  const bind = (kind: 'calls' | 'instantiates', target: Entity): void => {
    if (!isProjectSymbol(target) || targets.includes(target)) return;
    targets.push(target);
    file.link(kind, file.authorOf(reference), target, reference.line, undefined, isInferred);
  };
  for (const { variable, constructs, function: target } of callees) {
    if (variable) {
      bind('calls', variable);
      continue;
    }
    // Calling a named type only converts a value.
    if (constructs && constructs.kind !== 'type') bind('instantiates', constructs);
    if (target) for (const definition of definitionsOf(file.linker, target, file.unit)) bind('calls', definition);
  }
  return targets;
}

function findCallees({ linker, unit, references, callees }: FileLinking): void {
  const known: KnownCallees = new Map();
  // One computation may stand on thousands of lines.
  const ofComputations = new Map<Expr, readonly Callee[]>();
  for (const { kind, expr } of references) {
    const isShared = expr.position === COMPUTES;
    let found = kind === 'call' && isShared ? ofComputations.get(expr) : undefined;
    if (kind === 'call' && !found) {
      found = calleesOf(linker, { expr, unit }, known);
      if (isShared) ofComputations.set(expr, found);
    }
    callees.push(found);
  }
}

/** Binds every call first, since a lambda that is passed on stands for what its calls were bound to. */
function linkCalls(file: FileLinking): Pick<FileLinks, 'unresolved' | 'boundCalls' | 'otherCalls'> {
  const { linker, unit } = file;
  const unresolved: UnresolvedCall[] = [];
  let [boundCalls, otherCalls] = [0, 0];
  const { references } = file;
  for (let index = 0; index < references.length; index++) {
    const [reference, callees] = [references[index]!, file.callees[index]];
    if (!callees) {
      file.targets.push(undefined);
      continue;
    }
    const targets = bindCall(file, reference, callees);
    file.targets.push(targets);

    const callee = reference.expr.operands[0]!;
    const goesThroughSlot = sendThroughSlots(file, reference, callees);
    if (targets.length > 0) boundCalls++;
    else if (callee.op === 'member' && evaluate(linker, callee, unit).kind === 'unknown') {
      unresolved.push({ name: callee.text, line: reference.line });
    } else if (callees.some((chosen) => chosen.function?.has(Flag.Forward))) {
      // Only a prototype is known, so any definition of that name is possible.
      unresolved.push({ name: callees[0]!.function?.name ?? callee.text, line: reference.line });
    } else if (callee.op !== 'special' || !callees[0]?.anonymous) {
      // An operator that turns out to be the built-in one is no call, and would flatter the share that is resolved.
      otherCalls++;
    }
    if (goesThroughSlot && targets.length === 0) linkMention(file, 'references', reference, callee);
  }
  file.callees.forEach((callees, index) => callees && passArguments(file, references[index]!, callees));
  return { unresolved, boundCalls, otherCalls };
}

function linkMention(
  file: FileLinking,
  kind: 'references' | 'imports',
  reference: Reference,
  expr = reference.expr,
): void {
  const { linker, unit } = file;
  const author = file.authorOf(reference);
  const value = evaluate(linker, expr, unit);
  for (const named of value.kind === 'instance' ? [value.type] : entitiesOf(value)) {
    if (kind === 'references' && named.kind === 'file') continue;
    for (const target of definitionsOf(linker, named, unit)) {
      if (target !== author) file.link(kind, author, target, reference.line);
    }
  }
}

function linkDispatch(file: FileLinking, reference: Reference): void {
  const handlers = handlersIn(file, reference.expr).map(({ symbol }) => symbol);
  const targets = handlers.length > 0 ? handlers : entitiesOf(valueOf(file.linker, reference.expr, file.unit));
  for (const target of targets)
    file.link('dispatches', file.authorOf(reference), target, reference.line, reference.text);
}

function linkInheritance(file: FileLinking, entity: Entity, line: number): void {
  const { linker, unit } = file;
  if (entity.declaration.bases.length > 0) {
    const type = extendedType(linker, entity);
    // A file stores only edges that start in it, so an extension of a type from elsewhere counts for the file.
    const from = file.authorOf({ from: type?.unit === unit ? type.index : entity.index });
    for (const base of basesListedBy(linker, entity)) {
      if (base.kind !== 'instance') continue;
      const isImplemented = base.type.kind === 'interface' && entity.kind !== 'interface';
      file.link(isImplemented ? 'implements' : 'extends', from, base.type, line);
    }
  }
  if (entity.kind !== 'method' || !isProjectSymbol(entity)) return;
  for (const overridden of overriddenBy(linker, entity)) {
    const isImplemented = overridden.has(Flag.Abstract) || overridden.parent?.kind === 'interface';
    if (overridden.isData && !overridden.has(Flag.Getter)) {
      file.ends.push({ role: 'receives', channel: overridden.key, symbol: entity, line });
    }
    for (const base of definitionsOf(linker, overridden, unit)) {
      if (base.kind === 'method')
        file.link('overrides', entity, base, line, isImplemented ? 'implements' : 'overrides');
    }
  }
}

/** Calls are linked by now, and the remaining kinds are only for the models. */
function linkOther(file: FileLinking, reference: Reference): void {
  switch (reference.kind) {
    case 'use':
      return linkMention(file, 'references', reference);
    case 'import':
      return linkMention(file, 'imports', reference);
    case 'dispatch':
      return linkDispatch(file, reference);
    case 'store':
      return storeInSlot(file, reference);
    case 'send':
      return sendEvent(file, reference);
    case 'receive':
      return receiveEvent(file, reference);
    default:
  }
}

/**
 * Turns one file's references into edges and channel ends. It never reads another file's links. `applyModels` comes
 * before any edge is made, since it may give a lambda a symbol of its own.
 */
export function linkFile(
  linker: Linker,
  path: string,
  bodies: Bodies,
  applyModels: (file: FileLinking) => void,
): FileLinks {
  const { references, declarationLines } = bodies;
  linker.beginFile();
  const { unit } = linker.file(path)!;
  const file = new FileLinking(linker, unit, bodies);
  findCallees(file);
  applyModels(file);
  const calls = linkCalls(file);
  for (const reference of references) linkOther(file, reference);
  unit.rules.linkHops?.(file);
  declarationLines.forEach(({ line }, index) => {
    const { kind, bases } = unit.declarations[index]!;
    if (kind === 'method' || bases.length > 0) linkInheritance(file, unit.entity(index), line);
  });
  // Most of what was evaluated belongs to the bodies, which no other file can ask about.
  if (unit.values.size > 0) unit.values.clear();
  const { links, ends, derived } = file;
  return { ...calls, links, ends, derived: derived.all, lookups: linker.memo.endFile(path) };
}
