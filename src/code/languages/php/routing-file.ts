import { call, type Expr, name, named, tuple, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { keyed, literal } from '../../facts/forms.ts';
import type { Entry } from '../data/entry.ts';
import { readYaml } from '../data/yaml.ts';

function valueOf({ value, children, line }: Entry): Expr {
  if (value !== undefined) return literal(UNKNOWN, value, line);
  if (children.every(({ key }) => key === '')) return tuple(children.map(valueOf));
  const entries = children.map((child) => [child.key, valueOf(child)] as const);
  return keyed(UNKNOWN, entries);
}

/** Shows the models each entry of a YAML file of routes, as `<entry>(key, field: value…)`. */
export function extractRoutingFile(_path: string, text: string, facts: FactsBuilder): void {
  for (const { key, line, endLine, children } of readYaml(text)) {
    const fields = children.map((child) => named(child.key, valueOf(child)));
    facts.notation(0, line, call(name('<entry>', 0), [literal(UNKNOWN, key, line), ...fields]), endLine);
  }
}
