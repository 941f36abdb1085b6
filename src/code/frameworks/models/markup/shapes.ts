/** What a template says of the values that it is given: their names, and the fields that it reads of each. */
import { getOrCreate } from '../../../../base/collections.ts';
import type { Expr } from '../../../facts/expr.ts';
import type { Reference } from '../../../facts/reference.ts';

export interface Shape {
  /** The names that the value goes by, such as `pet` and `pets` for an item of that list. */
  names: Set<string>;
  fields: Set<string>;
  /** The value that it is a field or an item of. */
  parent: Shape | undefined;
  /** That field, or nothing for an item. */
  field: string | undefined;
}

const MAX_DEPTH = 12;

export class Shapes {
  readonly #children = new Map<Shape | undefined, Map<string | undefined, Shape>>();

  constructor(references: readonly Reference[]) {
    for (const { kind, expr } of references) if (kind === 'use') this.of(expr.operands[0]!)?.fields.add(expr.text);
  }

  /** Values that are reached in the same way have one shape. A helper's result has none. */
  of({ op, text, operands: [first, second] }: Expr, depth = 0): Shape | undefined {
    if (depth > MAX_DEPTH) return undefined;
    if (op === 'name') return text.startsWith('#') ? undefined : this.#child(undefined, text);
    if (op === 'call') return first!.op === 'member' ? this.of(first!, depth + 1) : undefined;
    if (op === 'union') {
      const isLoopVariable = first!.op === 'element' && second?.op === 'name';
      const shape = this.of(first!, depth + 1) ?? (isLoopVariable ? this.of(second) : undefined);
      if (isLoopVariable) shape?.names.add(second.text);
      return shape;
    }
    const parent = op === 'member' || op === 'element' ? this.of(first!, depth + 1) : undefined;
    return parent && this.#child(parent, op === 'member' ? text : undefined);
  }

  #child(parent: Shape | undefined, field: string | undefined): Shape {
    const children = getOrCreate(this.#children, parent, () => new Map<string | undefined, Shape>());
    return getOrCreate(children, field, () => {
      const names = new Set(field === undefined ? [...parent!.names].flatMap(singularsOf) : [field]);
      return { names, fields: new Set<string>(), parent, field };
    });
  }
}

function singularsOf(plural: string): string[] {
  const name = plural.replace(/^(?:get|list|all)_?(?=\w{3})|_?(?:list|set)$/gi, '');
  return [...new Set([name.replace(/ies$/, 'y'), name.replace(/es$/, ''), name.replace(/s$/, '')])];
}
