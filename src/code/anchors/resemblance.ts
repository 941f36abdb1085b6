/** How strongly some code suggests that it is what an anchor's code became. */
import { checkpoint } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';
import { hashText } from '../../base/hash.ts';
import { partsOfWord, stem } from '../../base/terms.ts';
import { nameOf, parentOf } from '../files/paths.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type Anchor, versionsOf } from './anchor.ts';
import { candidatesFor } from './candidates.ts';
import { featuresOf, likeness, parseSketch } from './sketch.ts';
import { qualifiedNameIn, sourceOf, type Target } from './target.ts';
import { formOf, isOneOf, isRenamedOneOf } from './versions.ts';

/**
 * What each kind of evidence, from 0 to 1, adds to a score. They were set with `npm run bench:notes` on the histories
 * of atuin, navidrome, poetry, scrapy and xyflow.
 */
const WEIGHTS = {
  likeness: 1,
  /** How far the likeness exceeds what unrelated code reaches. */
  closeLikeness: 0.6,
  unchanged: 0.2,
  alikeName: 0.35,
  rareName: 0.3,
  /** With its owner's name. */
  rareFullName: 0.2,
  sameFile: 0.15,
  /** The old file is gone, and this one has its name. */
  movedFile: 0.2,
  sameFolder: 0.15,
  /** It is a member of another type, while the old one is still there, or in a file that has nothing to do with it. */
  otherOwner: -0.2,
  /** Many have this name, as a framework demands, and it is in no such file. */
  conventional: -0.15,
  otherKind: -0.3,
};
type Evidence = Record<keyof typeof WEIGHTS, number>;
/** Of a namesake, where the anchor has no sketch and its file is gone. */
const ASSUMED_LIKENESS = 0.25;
/** Of code that differs only in its name, however short it is. */
const RENAMED_LIKENESS = 0.75;
const CHANCE_LIKENESS = 0.6;
const MOST_UNCONVENTIONAL = 3;
const TEXT_MARK_LENGTH = 6;
const MAX_HELD_FEATURES = 5000;
/** A callable is still the same when it becomes a method, or is assigned to a constant. */
const CALLABLE = new Set(['function', 'method', 'component', 'constant', 'variable', 'field', 'macro']);
const TYPE = new Set(['class', 'interface', 'type', 'enum', 'component']);

export interface Resemblance {
  target: Target;
  isUnchanged: boolean;
  score: number;
}

const heldFeatures = new WeakMap<CodeGraph, Map<string, Set<number>>>();

export function featuresAt(graph: CodeGraph, target: Target): Set<number> {
  const held = heldFeatures.get(graph) ?? new Map<string, Set<number>>();
  heldFeatures.set(graph, held);
  if (held.size > MAX_HELD_FEATURES) held.clear();
  return getOrCreate(held, target.key, () => featuresOf(target.file, sourceOf(graph, target), target.symbol));
}

/** Undefined if the anchor has no sketch. */
export function likenessTo(graph: CodeGraph, { sketch }: Anchor, target: Target): number | undefined {
  return sketch === undefined ? undefined : likeness(parseSketch(sketch), featuresAt(graph, target));
}

const nameIn = (symbol: string | undefined, file: string): string =>
  symbol ?? nameOf(file).replace(/(?<=.)\.[^.]*$/, '');

function nameLikeness(a: string, b: string): number {
  const [own, others] = [new Set(partsOfWord(a).map(stem)), new Set(partsOfWord(b).map(stem))];
  return a === b ? 1 : (1.8 * [...own].filter((part) => others.has(part)).length) / (own.size + others.size || 1);
}

function ownerIn(key: string, file: string, symbol: string | undefined): string {
  return symbol === undefined ? '' : qualifiedNameIn(key, file).slice(0, -symbol.length - 1);
}

/** A namesake is known by its key. Other code is known by its name, so that it stays known when its file moves. */
export function lookalikeMark({ symbol, files }: Anchor, target: Target): string {
  const isNamesake = nameIn(target.symbol, target.file) === nameIn(symbol, files.at(-1)!);
  const name = target.symbol === undefined ? nameOf(target.file) : qualifiedNameIn(target.key, target.file);
  return (hashText(isNamesake ? target.key : name) >>> 8).toString(36);
}

/** It is also known by its text, since its key changes with its file, its owner and its overloads. */
export function lookalikeTextMark(graph: CodeGraph, target: Target): string {
  return formOf(graph, target).slice(0, TEXT_MARK_LENGTH);
}

const isNamedAsOwner = (symbol: string | undefined, owner: string): boolean => owner.split('.').at(-1) === symbol;

function evidenceReader(graph: CodeGraph, anchor: Anchor): (target: Target) => Evidence {
  const { symbol, sketch } = anchor;
  const [key, file, versions] = [anchor.keys.at(-1)!, anchor.files.at(-1)!, versionsOf(anchor)];
  const sketched = sketch === undefined ? undefined : parseSketch(sketch);
  const [name, owner, kind] = [nameIn(symbol, file), ownerIn(key, file, symbol), sketched?.kind];
  const namesakes = symbol === undefined ? [] : graph.symbolsNamed(symbol);
  const twins = namesakes.filter(({ qualifiedName }) => qualifiedName === qualifiedNameIn(key, file));
  const ownerRemains = owner !== '' && graph.symbolsIn(file).some(({ qualifiedName }) => qualifiedName === owner);
  const isFileGone = !graph.file(file);
  // Without a sketch, the only namesake that is left may always have been there.
  const crowd = Math.max(sketched?.namesakes ?? (isFileGone ? 1 : 2), namesakes.length);
  return (target) => {
    const isUnchanged = target.symbol === symbol && isOneOf(graph, target, versions);
    const ownerOf = ownerIn(target.key, target.file, target.symbol);
    const hasOwner = ownerOf === owner;
    const isNamesake = nameIn(target.symbol, target.file).toLowerCase() === name.toLowerCase();
    const alike = likenessTo(graph, anchor, target);
    // Hashing every candidate again is spared where the sketch already rules it out.
    const mayBeRenamed = !sketched || featuresAt(graph, target).size === sketched.size;
    const least =
      isUnchanged || (mayBeRenamed && isRenamedOneOf(graph, target, symbol, versions)) ? RENAMED_LIKENESS : 0;
    const isMovedFile = isFileGone && nameIn(undefined, file) === nameIn(undefined, target.file);
    const isAtHome = isMovedFile || target.file === file;
    const isAkin =
      !kind || kind === target.kind || [CALLABLE, TYPE].some((kinds) => kinds.has(kind) && kinds.has(target.kind));
    // A constructor is renamed with its class, and in some languages with its file.
    const isRenamedConstructor =
      !ownerRemains && isNamedAsOwner(symbol, owner) && isNamedAsOwner(target.symbol, ownerOf);
    const isOfOtherOwner = owner !== '' && ownerOf !== '' && !hasOwner && (ownerRemains || !isAtHome);
    const ofText = Math.max(least, alike ?? Number(isNamesake && isFileGone) * ASSUMED_LIKENESS);
    return {
      likeness: ofText,
      closeLikeness: Math.max(0, ofText - CHANCE_LIKENESS),
      unchanged: Number(isUnchanged),
      alikeName: nameLikeness(name, nameIn(target.symbol, target.file)),
      rareName: Number(isNamesake) / crowd,
      rareFullName: Number(isNamesake && hasOwner) / (owner === '' ? crowd : Math.max(1, twins.length)),
      sameFile: Number(target.file === file),
      movedFile: Number(isMovedFile),
      sameFolder: Number(parentOf(file) === parentOf(target.file)),
      otherOwner: Number(isOfOtherOwner && !(isNamesake && crowd === 1) && !(isRenamedConstructor && least > 0)),
      conventional: Number(isNamesake && !isAtHome && (hasOwner ? twins : namesakes).length > MOST_UNCONVENTIONAL),
      otherKind: Number(!isAkin),
    };
  };
}

/** The best first. */
export function resemblances(graph: CodeGraph, anchor: Anchor): Resemblance[] {
  const evidenceOf = evidenceReader(graph, anchor);
  const scored = candidatesFor(graph, anchor).map((target): Resemblance => {
    checkpoint();
    const evidence = evidenceOf(target);
    const score = Object.entries(WEIGHTS).reduce(
      (sum, [name, weight]) => sum + weight * evidence[name as keyof Evidence],
      0,
    );
    return { target, isUnchanged: evidence.unchanged === 1, score };
  });
  return scored.toSorted((a, b) => b.score - a.score);
}
