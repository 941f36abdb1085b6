import { hashText, mix } from '../../base/hash.ts';
import { type Declaration, localKeysOf } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { childrenName, declarationKey, publishedKey } from './lookup-keys.ts';
import type { Surface } from './unit.ts';

type StoredSurface = Omit<Surface, 'rules'>;

/** A hash of all that a lookup can learn from each declaration, its enclosing ones included. */
function fingerprintsOf({ declarations, family }: StoredSurface): number[] {
  const keys = localKeysOf(declarations).map(({ text }) => text);
  const hashes = new Map<Expr, number>();
  const hashExpr = (expr: Expr): number => {
    let hash = hashes.get(expr);
    if (hash !== undefined) return hash;
    hash = hashText(expr.text, hashText(expr.op));
    // A lambda's numbers place it among its file's references, which no other file sees.
    if (expr.op !== 'lambda') hash = mix(hashText(keys[expr.at]!, hash), expr.position);
    if (expr.form) hash = mix(hash, hashExpr(expr.form));
    hashes.set(expr, (hash = hashAll(expr.operands, hash)));
    return hash;
  };
  const hashAll = (exprs: readonly Expr[], seed: number): number =>
    exprs.reduce((hash, expr) => mix(hash, hashExpr(expr)), mix(seed, exprs.length));

  const fingerprints: number[] = [];
  declarations.forEach((declaration: Declaration, index) => {
    const { kind, flags, namespace, parameters } = declaration;
    const names = parameters.map(({ name, arity }) => `${name} ${arity}`);
    let hash = hashText([family, keys[index], kind, flags, JSON.stringify(namespace), ...names].join('\n'));
    hash = hashAll([declaration.type, declaration.receiver, ...parameters.map(({ type }) => type)], hash);
    hash = hashAll(declaration.annotations, hashAll(declaration.bases, hashAll(declaration.typeParameters, hash)));
    fingerprints.push(mix(hash, fingerprints[declaration.parent] ?? 0));
  });
  return fingerprints;
}

/** The answer, as a hash, to each question that other files can ask of this one. */
function answersOf(surface: StoredSurface | undefined): Map<number, number> {
  const answers = new Map<number, number>();
  if (!surface) return answers;
  const { path, family, declarations } = surface;
  fingerprintsOf(surface).forEach((fingerprint, index) => {
    const { name, parent, namespace } = declarations[index]!;
    const keys = [declarationKey(path, name), declarationKey(path, childrenName(declarations[parent]!.name))];
    if (namespace !== undefined) keys.push(publishedKey(family, namespace, name));
    for (const key of keys) answers.set(key, mix(answers.get(key) ?? 0, fingerprint));
  });
  return answers;
}

/** The keys of the lookups that an edit of one file may have changed. */
export function changedLookups(before: StoredSurface | undefined, after: StoredSurface | undefined): number[] {
  const [old, current] = [answersOf(before), answersOf(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}
