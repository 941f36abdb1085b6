import type { Parameter } from '../../facts/declaration.ts';
import { type Expr, TRAILING } from '../../facts/expr.ts';
import type { Entity } from '../../linker/unit.ts';
import { NO_LABEL } from './conventions.ts';

export const labelOf = (argument: Expr): string => (argument.op === 'named' ? argument.text : NO_LABEL);

/** A trailing closure goes to a parameter that would otherwise lack an argument, else to the next that is a function. */
function trailingPosition(parameters: readonly Parameter[], next: number, laterLabels: readonly string[]): number {
  const isFree = ({ name }: Parameter, position: number): boolean => position >= next && !laterLabels.includes(name);
  const free = parameters.filter(isFree);
  const taker =
    free.find(({ arity }) => arity === 'required') ?? free.find(({ type }) => type.op === 'signature') ?? free.at(-1);
  return taker ? parameters.indexOf(taker) : -1;
}

/** Arguments come in the order of the parameters, and those with defaults may be left out. Built-ins list no labels. */
export function matchArguments(callee: Entity, args: readonly Expr[]): number[] {
  const { parameters } = callee.declaration;
  const labels = args.map(labelOf);
  let next = 0;
  return labels.map((label, i) => {
    if (label === NO_LABEL && parameters[next - 1]?.arity === 'rest') return next - 1;
    const position =
      label === TRAILING
        ? trailingPosition(parameters, next, labels.slice(i + 1))
        : parameters.findIndex(({ name }, at) => at >= next && (name === label || callee.unit.isBuiltin));
    next = Math.max(next, position + 1);
    return position;
  });
}

export function acceptsLabels(callee: Entity, args: readonly Expr[]): boolean {
  const positions = matchArguments(callee, args);
  const isGiven = ({ arity }: Parameter, position: number): boolean =>
    arity !== 'required' || positions.includes(position);
  return !positions.includes(-1) && callee.declaration.parameters.every(isGiven);
}

export function hasSameLabels(a: Entity, b: Entity): boolean {
  const labels = ({ declaration }: Entity): string => declaration.parameters.map(({ name }) => name).join();
  return labels(a) === labels(b);
}
