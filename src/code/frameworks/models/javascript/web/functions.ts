/** How scripts hand functions to a framework. */
import { Flag } from '../../../../facts/declaration.ts';
import type { Halves } from '../../../halves.ts';
import type { Handlers } from '../../../handlers.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Term } from '../../../reading/term.ts';
import { exportOf, isExport } from './packages.ts';

export function isFunction(term: Term): boolean {
  return term.isLambda || term.definitions.some(({ entity }) => entity.isFunction || entity.has(Flag.Callable));
}

/** What a function returns, be it anonymous or declared. */
export function resultsOf(term: Term): Term[] {
  const lambdas = term.trail.filter(({ expr }) => expr.op === 'lambda');
  const declared = term.definitions
    .filter(({ entity }) => entity.isFunction)
    .flatMap(({ values, value }) => (values.length > 0 ? values : value));
  const results = [...lambdas.map((lambda) => lambda.part(lambda.expr.operands[0])), ...declared];
  return results.map(awaited);
}

function awaited(term: Term): Term {
  const { op, text, operands } = term.expr;
  return op === 'builtin' && text === 'Promise' ? term.part(operands[0]) : term;
}

/** The file that `import('./page')` loads, or that a function such as `lazy(() => import('./page'))` does. */
export function importedFile(term: Term): Definition | undefined {
  const loaders = [term, ...term.calls.map((call) => call.arg(0))];
  const loaded = [term, ...loaders.flatMap(resultsOf)].flatMap((promise) => {
    const settled = promise.chain.at(-1)?.receiver ?? promise;
    return settled.trail.map(awaited).filter(({ expr }) => expr.op === 'module');
  });
  return loaded.flatMap(({ named }) => named)[0];
}

/** The functions in `defineHandler({ onSuccess() {} })`. */
function methodsGivenTo({ ownCall }: Term): Term[] {
  return ownCall?.args.flatMap(({ fields }) => [...fields.values()].filter(isFunction)) ?? [];
}

/** What runs when an export is called. An anonymous function of the file that is being linked gets a symbol. */
export function handlersOf(exported: Definition | undefined, out: Halves): Handlers {
  if (!exported || exported.entity.isFunction || exported.kind === 'class') return exported;
  if (exported.kind !== 'alias') return [exported, exported.value, methodsGivenTo(exported.value)];
  const value = out.heldBy(exported);
  // What a library makes has no symbol but the variable that holds it.
  return [value, value.variables, methodsGivenTo(value)];
}

export function exportedHandlers(file: Definition | undefined, names: readonly string[], out: Halves): Handlers {
  return names.map((name) => handlersOf(exportOf(file, name), out));
}

/** A framework loads the file by its path, and uses whatever it exports. */
export function markExports(file: Definition, out: Halves): void {
  out.entry(file);
  for (const member of file.members.filter(isExport)) {
    out.entry(member.kind === 'alias' ? member.value.named : member);
  }
}
