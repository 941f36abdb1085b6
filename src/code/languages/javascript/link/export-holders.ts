/** `export default make()` and `module.exports = router` hold a value as a variable does, though typing looks past them. */
import { type Expr, Space } from '../../../facts/expr.ts';
import { isSpelledOut } from '../../../facts/forms.ts';
import { evaluate } from '../../../linker/evaluate.ts';
import type { Linker } from '../../../linker/linker.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { entitiesOf } from '../../../linker/value.ts';
import { ScriptFlag, Special, WHOLE_EXPORT } from '../conventions.ts';

const MAX_STEPS = 8;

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
