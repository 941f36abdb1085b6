import { Flag } from '../facts/declaration.ts';
import { definitionsOf, isProjectSymbol } from '../linker/callees.ts';
import type { FileLinking } from '../linker/file-linking.ts';
import type { Entity } from '../linker/unit.ts';
import { Definition } from './reading/definition.ts';
import { Term } from './reading/term.ts';

/** A declaration, or a value that is or holds functions: a name, a lambda, a list, or a call that wraps some. */
export type Handlers = Term | Definition | Entity | undefined | readonly Handlers[];

export interface Naming {
  /** What a lambda's symbol is called. */
  name: string;
  line: number;
  endLine: number;
}

const MAX_WRAPPERS = 6;
const DATA_FORMS = new Set(['literal', 'joined', 'record']);

/** Gives a lambda a symbol, for which its references count from now on. */
function adopt(file: FileLinking, { expr, place }: Term, { name, line, endLine }: Naming): Entity[] {
  if (place.unit !== file.unit || place.body?.references !== file.references) return [];
  const references = file.references.slice(expr.at, expr.position);
  const known = file.lambdas.get(expr);
  if (known && references.length > 0) return [known];
  const startLine = references.reduce((first, inner) => Math.min(first, inner.line), line);
  const lastLine = references.reduce((last, inner) => Math.max(last, inner.endLine), endLine);
  const symbol = file.derived.add({ name, kind: 'function', startLine, endLine: lastLine });
  file.lambdas.set(expr, symbol);
  for (const reference of references) {
    // What is declared inside the lambda keeps its own references.
    const isNested = reference.from > 0 && file.declarationLines[reference.from]!.startLine > startLine;
    if (!isNested) file.adopted.set(reference, symbol);
  }
  return [symbol];
}

function wrapsLambda({ call }: Term, wrappers = 0): boolean {
  if (!call || wrappers > MAX_WRAPPERS) return false;
  return call.args.some((inner) => inner.expr.op === 'lambda' || (inner.ownCall && wrapsLambda(inner, wrappers + 1)));
}

function heldBy(file: FileLinking, term: Term, naming: Naming, wrappers: number): Entity[] {
  if (wrappers > MAX_WRAPPERS) return [];
  const inner = (terms: readonly Term[]): Entity[] => terms.flatMap((next) => heldBy(file, next, naming, wrappers + 1));
  const { op, form, operands } = term.expr;
  if (op === 'lambda') return adopt(file, term, naming);
  if (op === 'tuple' && !form) return operands.flatMap((item) => heldBy(file, term.part(item), naming, wrappers));
  const call = term.ownCall;
  if (call) {
    const wrapped = inner(call.args.filter((argument) => !DATA_FORMS.has(argument.expr.form?.op ?? '')));
    const isFunction = ({ isFunction, declaration }: Entity): boolean =>
      isFunction || (declaration.flags & Flag.Callable) !== 0;
    const own = call.functions.map(({ entity }) => entity);
    const makers =
      op === 'new' || own.some((entity) => entity.has(Flag.Constructor)) ? (term.type ? [term.type.entity] : []) : own;
    if (wrapped.some(isFunction) || makers.length > 0) return [...wrapped.filter(isFunction), ...makers];
    // `View.as_view()` and `handle.bind(this)`.
    return wrapped.length > 0 ? wrapped : inner([call.receiver]);
  }
  const named = term.named.map(({ entity }) => entity);
  const direct = named.filter((entity) => entity.isFunction || entity.kind === 'class' || entity.has(Flag.Callable));
  if (direct.length > 0) return direct.flatMap((entity) => definitionsOf(file.linker, entity, file.unit));
  const held = term.steps.flatMap((next) => heldBy(file, next, naming, term.expr.form ? wrappers : wrappers + 1));
  // A lambda that another declaration holds counts for that declaration.
  const isHolder = (held.length === 0 && term.isLambda) || (named.length > 0 && wrapsLambda(term));
  return isHolder ? [...named.map((entity) => (entity.kind === 'alias' ? entity.parent! : entity)), ...held] : held;
}

/** The project's symbols that run when these handlers do. */
export function symbolsOf(file: FileLinking, handlers: Handlers, naming: Naming): Entity[] {
  if (handlers === undefined) return [];
  if (handlers instanceof Term) return [...new Set(heldBy(file, handlers, naming, 0))].filter(isProjectSymbol);
  if (Array.isArray(handlers)) return [...new Set(handlers.flatMap((item: Handlers) => symbolsOf(file, item, naming)))];
  const entity = handlers instanceof Definition ? handlers.entity : (handlers as Entity);
  return isProjectSymbol(entity) ? [entity] : [];
}
