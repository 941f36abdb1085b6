import { hashText, mix } from '../../base/hash.ts';
import { type Declaration, localKeysOf, STRUCTURAL_KINDS } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import type { Reference } from '../facts/reference.ts';
import { relaysByOwner } from '../facts/relays.ts';
import { childrenName, declarationKey, namesakeKey, publishedKey, relaysName } from './lookup-keys.ts';
import type { Surface } from './unit.ts';

/** What other files can learn of one. */
export interface Outline extends Omit<Surface, 'rules'> {
  references: readonly Reference[];
}

type HashAll = (exprs: readonly Expr[], seed: number) => number;

function exprHasher(keys: readonly string[]): HashAll {
  const hashes = new Map<Expr, number>();
  const hashExpr = (expr: Expr): number => {
    let hash = hashes.get(expr);
    if (hash !== undefined) return hash;
    hash = hashText(expr.text, hashText(expr.op));
    // The numbers of a lambda or a literal place it in its file, which no other file sees.
    if (expr.op !== 'lambda' && expr.op !== 'literal') hash = mix(hashText(keys[expr.at]!, hash), expr.position);
    if (expr.form) hash = mix(hash, hashExpr(expr.form));
    hashes.set(expr, (hash = hashAll(expr.operands, hash)));
    return hash;
  };
  const hashAll: HashAll = (exprs, seed) =>
    exprs.reduce((hash, expr) => mix(hash, hashExpr(expr)), mix(seed, exprs.length));
  return hashAll;
}

/** A hash of all that a lookup can learn from each declaration, its enclosing ones included. */
function fingerprintsOf({ declarations, family }: Outline, keys: readonly string[], hashAll: HashAll): number[] {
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
function answersOf(outline: Outline | undefined): Map<number, number> {
  const answers = new Map<number, number>();
  if (!outline) return answers;
  const { path, family, declarations, references } = outline;
  const answer = (key: number, hash: number): void => void answers.set(key, mix(answers.get(key) ?? 0, hash));
  const localKeys = localKeysOf(declarations).map(({ text }) => text);
  const hashAll = exprHasher(localKeys);
  fingerprintsOf(outline, localKeys, hashAll).forEach((fingerprint, index) => {
    const { name, kind, parent, namespace } = declarations[index]!;
    if (STRUCTURAL_KINDS.includes(kind)) answer(namesakeKey(name), fingerprint);
    answer(declarationKey(path, name), fingerprint);
    answer(declarationKey(path, childrenName(declarations[parent]!.name)), fingerprint);
    if (namespace !== undefined) answer(publishedKey(family, namespace, name), fingerprint);
  });
  for (const [owner, relays] of relaysByOwner(references)) {
    const hash = relays.reduce(
      (seed, { kind, expr }) => hashAll([expr], hashText(kind, seed)),
      hashText(localKeys[owner]!),
    );
    answer(declarationKey(path, relaysName(declarations[owner]!.name)), hash);
  }
  return answers;
}

/** The keys of the lookups that an edit of one file may have changed. */
export function changedLookups(before: Outline | undefined, after: Outline | undefined): number[] {
  const [old, current] = [answersOf(before), answersOf(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}
