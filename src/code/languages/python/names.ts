/** What a name or a dotted path stands for where it is read. */
import { type Expr, member, name, UNKNOWN } from '../../facts/expr.ts';
import type { Frame } from './frame.ts';
import type { Node } from './syntax/node.ts';

const STANDARD_NAME =
  /^(?:builtins|typing|typing_extensions|collections\.abc|abc|enum|functools|contextlib|dataclasses)\.(\w+)$/;

export function valueOfName(frame: Frame, text: string): Expr {
  return frame.lookup(text) ?? name(text, 0);
}

/** What `a` or `a.b.c` denotes, without recording a use. */
export function dottedPath(frame: Frame, { type, text, children }: Node): Expr {
  if (type === 'attribute') return member(dottedPath(frame, children[0]!), children[1]!.text);
  return type === 'name' ? valueOfName(frame, text) : UNKNOWN;
}

/** Whether a name holds what an import statement gave it, perhaps in one branch of several. */
function holdsImport(frame: Frame, { op, at, operands }: Expr): boolean {
  if (op === 'declared') return frame.facts.at(at).kind === 'alias';
  if (op === 'union') return operands.some((option) => holdsImport(frame, option));
  return op === 'module' || (op === 'member' && operands[0]!.op === 'module');
}

/** Whether a name's value is a declaration or an import, and not a local or a built-in. */
export function mayBeSymbol(frame: Frame, value: Expr): boolean {
  if (value.op === 'name') return frame.file.hasStarImport || frame.module.ownNames.has(value.text);
  return value.op === 'declared' || holdsImport(frame, value);
}

/** The dotted name, as imported, of `name` or `name.attribute`. A name that nothing binds is in `builtins`. */
function originOf(frame: Frame, { type, text, children }: Node): string | undefined {
  if (type === 'attribute') {
    const object = originOf(frame, children[0]!);
    return object && `${object}.${children[1]!.text}`;
  }
  if (type !== 'name') return undefined;
  const value = frame.lookup(text);
  if (value && !holdsImport(frame, value)) return undefined;
  return frame.file.origins.get(text) ?? (frame.module.ownNames.has(text) ? undefined : `builtins.${text}`);
}

/** The simple name of something from the built-ins, `typing` or a like module, however it was imported. Else empty. */
export function standardNameOf(frame: Frame, node: Node): string {
  return STANDARD_NAME.exec(originOf(frame, node) ?? '')?.[1] ?? '';
}
