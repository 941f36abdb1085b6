import type { CodeGraph } from '../store/code-graph.ts';
import { type Anchor, versionsOf } from './anchor.ts';
import { LEAST_SCORE, MARGIN } from './locate.ts';
import { featuresAt, lookalikeMark, lookalikeTextMark, resemblances } from './resemblance.ts';
import { cluesOf, sketchText } from './sketch.ts';
import { sourceOf, type Target } from './target.ts';
import { hashOfLines, isOneOf, versionOf } from './versions.ts';

const MAX_VERSIONS = 100;
const MAX_LOOKALIKES = 40;
/** Code that scores this now may reach a successor's score through later edits, or rival one. */
const LOOKALIKE_SCORE = LEAST_SCORE - 3 * MARGIN;

/** The anchor for some code as it is now. It keeps the places and versions of an `earlier` one. */
export function takeAnchor(graph: CodeGraph, target: Target, earlier?: Anchor): Anchor {
  const { key, file, symbol, kind } = target;
  const source = sourceOf(graph, target);
  // Confirming what is known changes nothing, so that it makes no commit.
  if (earlier?.versions && earlier.keys.includes(key) && isOneOf(graph, target, earlier.versions)) {
    // A note's file has no hash, which the first release needs.
    const {
      keys,
      files,
      hash = hashOfLines(source),
      lines = source.length,
      versions,
      sketch,
      clues,
      lookalikes,
    } = earlier;
    return { keys, files, symbol: earlier.symbol, hash, lines, versions, sketch, clues, lookalikes };
  }
  const known = earlier ? (earlier.versions ?? versionsOf(earlier)) : [];
  // The `about` of a note that was written by hand may be any name for the code, and is no place where it has been.
  const places = (known.length > 0 ? earlier!.keys : []).flatMap((other, at) =>
    other === key ? [] : { key: other, file: earlier!.files[at]! },
  );
  const anchor: Anchor = {
    keys: [...places.map((place) => place.key), key],
    files: [...places.map((place) => place.file), file],
    symbol,
    hash: hashOfLines(source),
    lines: source.length,
    versions: [...new Set([...known, versionOf(graph, target)])].slice(-MAX_VERSIONS),
    sketch: sketchText(kind, symbol === undefined ? 1 : graph.symbolsNamed(symbol).length, featuresAt(graph, target)),
    clues: cluesOf(source, symbol).join(' ') || undefined,
  };
  const alike = resemblances(graph, anchor).filter(
    (other) => other.target.key !== key && other.score >= LOOKALIKE_SCORE,
  );
  const marks = alike
    .slice(0, MAX_LOOKALIKES)
    .flatMap((other) => [
      lookalikeMark(anchor, other.target),
      ...(other.isUnchanged ? [] : [lookalikeTextMark(graph, other.target)]),
    ]);
  return { ...anchor, lookalikes: [...new Set(marks)].join(' ') || undefined };
}
