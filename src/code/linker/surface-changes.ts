import { hashText, mix } from '../../base/hash.ts';
import { type Declaration, localKeysOf, STRUCTURAL_KINDS } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import type { Reference } from '../facts/reference.ts';
import { relayedFor, relaysByOwner } from '../facts/relays.ts';
import {
  ALL_PARAMETERS,
  callsName,
  childrenName,
  declarationKey,
  keywordKey,
  namesakeKey,
  parameterKey,
  publishedKey,
  relaysName,
} from './lookup-keys.ts';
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

/** What linking tells from all of a declaration's parameters without asking for them, as a text. */
export type Traits = (declaration: Declaration, outline: Outline) => string;

/** A hash of all that a lookup can learn from each declaration but its parameters, its enclosing ones included. */
function fingerprintsOf(outline: Outline, keys: readonly string[], hashAll: HashAll, traitsOf: Traits): number[] {
  const fingerprints: number[] = [];
  outline.declarations.forEach((declaration: Declaration, index) => {
    const { kind, flags, namespace } = declaration;
    const traits = traitsOf(declaration, outline);
    let hash = hashText([outline.family, keys[index], kind, flags, JSON.stringify(namespace), traits].join('\n'));
    hash = hashAll([declaration.type, declaration.receiver], hash);
    hash = hashAll(declaration.annotations, hashAll(declaration.bases, hashAll(declaration.typeParameters, hash)));
    fingerprints.push(mix(hash, fingerprints[declaration.parent] ?? 0));
  });
  return fingerprints;
}

/** The answer, as a hash, to each question that other files can ask of this one. */
function answersOf(outline: Outline | undefined, traitsOf: Traits): Map<number, number> {
  const answers = new Map<number, number>();
  if (!outline) return answers;
  const { path, family, declarations, references } = outline;
  const answer = (key: number, hash: number): void => void answers.set(key, mix(answers.get(key) ?? 0, hash));
  const localKeys = localKeysOf(declarations).map(({ text }) => text);
  const hashAll = exprHasher(localKeys);
  fingerprintsOf(outline, localKeys, hashAll, traitsOf).forEach((fingerprint, index) => {
    const { name, kind, parent, namespace, parameters } = declarations[index]!;
    const key = declarationKey(path, name);
    if (STRUCTURAL_KINDS.includes(kind)) answer(namesakeKey(name), fingerprint);
    answer(key, fingerprint);
    answer(declarationKey(path, childrenName(declarations[parent]!.name)), fingerprint);
    if (namespace !== undefined) answer(publishedKey(family, namespace, name), fingerprint);
    parameters.forEach(({ name: keyword, arity, type }, position) => {
      const place = mix(hashText(localKeys[index]!), position);
      const hash = hashAll([type], hashText(`${keyword} ${arity}`, place));
      answer(parameterKey(key, ALL_PARAMETERS), hash);
      answer(parameterKey(key, position), hash);
      answer(keywordKey(key, keyword), place);
    });
  });
  const callsKeys = declarations.map(({ name }) => declarationKey(path, callsName(name)));
  for (const reference of references) {
    const { kind, from, expr } = reference;
    if (kind !== 'call' && kind !== 'notation') continue;
    const hash = hashAll([expr], hashText(localKeys[from]!, Number(kind === 'call')));
    answer(callsKeys[from]!, hash);
    for (const owner of relayedFor(reference)) if (owner !== from) answer(callsKeys[owner]!, hash);
  }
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
export function changedLookups(before: Outline | undefined, after: Outline | undefined, traitsOf: Traits): number[] {
  const [old, current] = [answersOf(before, traitsOf), answersOf(after, traitsOf)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}
