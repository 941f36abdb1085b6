/** A Blade template's free variables are those that it is rendered with, or that the template which includes it has. */
import { type Expr, record } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { cachedByName } from '../../linker/linker.ts';
import type { Unit } from '../../linker/unit.ts';
import { unionOf, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';

/** Under a template's name, each place that renders it publishes a record of the variables that it passes. */
const RENDERINGS = '[renderings]';
const RENDERS = /^(?:view|markdown|directive_(?:include|includeIf|extends|component))$/;
const TEMPLATE_NAME = /(?:^|\/)views\/(.+)\.blade\.php$/;
/** A template that many places render is given too many kinds of values to tell. */
const MAX_RENDERINGS = 12;

export function noteRendering(facts: FactsBuilder, callee: string, line: number, site: Expr): void {
  const [, template, data] = site.operands;
  if (template?.form?.op !== 'literal' || !RENDERS.test(callee)) return;
  const type = data?.form?.op === 'record' ? data.form : record([]);
  const name = template.form.text.replaceAll('/', '.');
  facts.declare({ name, kind: 'alias', parent: 0, namespace: RENDERINGS, type, startLine: line, endLine: line });
}

export const templateVariable = cachedByName(UNKNOWN_VALUE, (linker, template: Unit, variable): Value => {
  const name = TEMPLATE_NAME.exec(template.path)?.[1]!.replaceAll('/', '.');
  if (name === undefined || linker.publishers(template, RENDERINGS, name).length > MAX_RENDERINGS) return UNKNOWN_VALUE;
  const given = linker.published(template, RENDERINGS, name).map(({ declaration, unit }): Value => {
    const entry = declaration.type.operands.find(({ text }) => text === variable);
    return entry ? valueOf(linker, entry, unit) : templateVariable(linker, unit, variable);
  });
  return unionOf(given);
});
