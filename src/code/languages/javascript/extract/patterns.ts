import type { BindingIdentifier, BindingPattern, Expression } from 'oxc-parser';
import { type Expr, index, union, UNKNOWN } from '../../../facts/expr.ts';
import { propertyValue, valueOf } from './expressions.ts';
import { keyName } from './nodes.ts';
import { withoutForm } from './primitives.ts';
import { isText, withChoice } from './texts.ts';
import type { Walk } from './walk.ts';

type Bind = (name: BindingIdentifier, value: Expr) => void;

/** What a default value tells of a variable's type. A default function tells nothing: it is there to be replaced. */
export function typeOfDefault(walk: Walk, node: Expression, type: Expr): Expr {
  const value = valueOf(walk, node, type);
  return value.op === 'new' || value.op === 'builtin' || value.op === 'call' ? value : UNKNOWN;
}

/** Hands each name in a pattern to `bind`, with its part of `value`. */
export function destructure(walk: Walk, pattern: BindingPattern, value: Expr, bind: Bind): void {
  switch (pattern.type) {
    case 'Identifier':
      return bind(pattern, value);
    case 'AssignmentPattern': {
      const fallback = typeOfDefault(walk, pattern.right, value);
      if (value === UNKNOWN) return destructure(walk, pattern.left, withoutForm(fallback), bind);
      if (!walk.isTyped) return destructure(walk, pattern.left, union([value, fallback]), bind);
      return destructure(walk, pattern.left, isText(fallback) ? withChoice(value, fallback) : value, bind);
    }
    case 'ArrayPattern':
      return pattern.elements.forEach((item, position) => {
        if (item?.type === 'RestElement') destructure(walk, item.argument, value, bind);
        else if (item) destructure(walk, item, value === UNKNOWN ? value : index(value, position), bind);
      });
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          destructure(walk, property.argument, value, bind);
          continue;
        }
        const key = keyName(property.key, property.computed);
        if (key === undefined) valueOf(walk, property.key as Expression);
        const part = key === undefined ? index(value) : propertyValue(walk, property, value, key);
        destructure(walk, property.value, part, bind);
      }
  }
}

/** Binds a pattern's names as locals of the current scope. */
export function bindPattern(walk: Walk, pattern: BindingPattern, value: Expr): void {
  if (pattern.type === 'Identifier') walk.bind(pattern.name, value);
  else destructure(walk, pattern, value, ({ name }, part) => walk.bind(name, part));
}
