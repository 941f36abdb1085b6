import { firstDefined } from '../../../../base/collections.ts';
import { type Expr, Space } from '../../../facts/expr.ts';
import { isSpelledOut } from '../../../facts/forms.ts';
import { evaluate, settle } from '../../../linker/evaluate.ts';
import { cached, cachedByName, type Linker } from '../../../linker/linker.ts';
import { findMember } from '../../../linker/members.ts';
import { addFitting, found } from '../../../linker/names.ts';
import type { NameUse } from '../../../linker/rules.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { entitiesOf, EXTERNAL, symbols, unionOf, type Value } from '../../../linker/value.ts';
import { ScriptFlag, Special, STAR_EXPORT, WHOLE_EXPORT } from '../conventions.ts';

const MAX_STEPS = 8;

function aliasValues(linker: Linker, file: Entity, name: string): Value[] {
  return linker.declaredIn(file, name).map((alias) => evaluate(linker, alias.declaration.type, alias.unit));
}

/** The files whose exports a file passes on by `export *`, itself first. Cycles among them are common. */
const starClosure = cached({ files: [] as Entity[], isOpen: false }, (linker, file: Entity) => {
  const files = new Set([file]);
  let isOpen = false;
  for (const current of files) {
    for (const module of aliasValues(linker, current, STAR_EXPORT)) {
      if (module.kind === 'symbols') files.add(module.entities[0]!);
      else isOpen = true;
    }
  }
  return { files: [...files], isOpen };
});

function ownExport(linker: Linker, file: Entity, name: string): Value | undefined {
  const entities = linker.declaredIn(file, name).filter((entity) => entity.has(ScriptFlag.Public));
  const own = found(linker, entities, Space.Any);
  if (own) return own;
  const wholes = aliasValues(linker, file, WHOLE_EXPORT);
  if (wholes.length === 0) return undefined;
  const whole = unionOf(wholes);
  return (
    findMember(linker, settle(linker, whole), { name, space: Space.Any, scope: file }) ??
    (name === 'default' ? whole : undefined)
  );
}

const exported = cachedByName<Entity, Value | undefined>(undefined, (linker, file, name) => {
  const own = ownExport(linker, file, name);
  // The default import of a CommonJS module is the module.
  if (own || name === 'default') return own ?? symbols([file]);
  const { files, isOpen } = starClosure(linker, file);
  return firstDefined(files.slice(1), (other) => ownExport(linker, other, name)) ?? (isOpen ? EXTERNAL : undefined);
});

export function moduleMember(linker: Linker, module: Entity, { name, space }: NameUse): Value | undefined {
  const value = module.kind === 'file' ? exported(linker, module, name) : namespaceExport(linker, module, name);
  if (!value || space === Space.Any) return value;
  // A type and a value may be exported under one name.
  const options: Value[] = [];
  addFitting(options, value, space);
  return unionOf(options);
}

function namespaceExport(linker: Linker, namespace: Entity, name: string): Value | undefined {
  const isVisible = (entity: Entity): boolean => entity.has(ScriptFlag.Public) || !entity.has(ScriptFlag.Local);
  return found(linker, linker.declaredIn(namespace, name).filter(isVisible), Space.Any);
}

/** What `require` gives: the value of `module.exports`, with whatever else the file exports as its members. */
export function required(linker: Linker, module: Value): Value {
  if (module.kind !== 'symbols') return module;
  const file = module.entities[0]!;
  const whole = unionOf(aliasValues(linker, file, WHOLE_EXPORT));
  if (whole.kind === 'unknown') return module;
  if (whole.kind === 'symbols' && !whole.entities[0]!.isData) return { ...whole, entities: [...whole.entities, file] };
  return { kind: 'intersection', items: [module, settle(linker, whole)] };
}

function exportOf(linker: Linker, module: Expr, name: string, unit: Unit): Entity | undefined {
  if (module.op === 'special' && module.text === Special.Required)
    return exportOf(linker, module.operands[0]!, name, unit);
  const [file] = module.op === 'module' ? entitiesOf(evaluate(linker, module, unit)) : [];
  const named = (text: string): Entity | undefined =>
    file && linker.declaredIn(file, text).findLast((entity) => entity.has(ScriptFlag.Public));
  return named(name) ?? (name === 'default' ? named(WHOLE_EXPORT) : undefined);
}

function declarationOf(linker: Linker, { op, text, at, position, operands }: Expr, unit: Unit): Entity | undefined {
  if (op === 'declared') return linker.at(unit, at);
  if (op === 'member') return exportOf(linker, operands[0]!, text, unit);
  if (op === 'special' && text === Special.Required) return exportOf(linker, operands[0]!, WHOLE_EXPORT, unit);
  if (op !== 'name' || position === Space.Type) return undefined;
  return linker.declaredIn(unit.entity(0), text).find((entity) => !entity.has(ScriptFlag.Local));
}

/** `export default make()` and `module.exports = router` hold a value as a variable does, though typing looks past them. */
export function holderOf(linker: Linker, expr: Expr, unit: Unit): Entity | undefined {
  let entity = declarationOf(linker, expr, unit);
  for (let steps = 0; entity?.kind === 'alias' && steps < MAX_STEPS; steps++) {
    const { type } = entity.declaration;
    // `const { PATH } = require('./paths')` takes an entry of what is held there.
    const isEntry = type.op === 'member' && type.operands[0]!.op === 'special';
    if (isSpelledOut(type) || (isEntry && declarationOf(linker, type.operands[0]!, entity.unit))) return entity;
    entity = declarationOf(linker, type, entity.unit);
  }
  return entity?.isData ? entity : undefined;
}
