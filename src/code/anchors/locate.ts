/** Finds an anchor's code in the files as they are now. It depends on nothing else, so every checkout agrees. */
import { checkpoint } from '../../base/checkpoint.ts';
import { preferring } from '../../base/collections.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { routesEndingIn } from '../store/definitions.ts';
import { type Anchor, versionsOf } from './anchor.ts';
import { likenessTo, lookalikeMark, lookalikeTextMark, type Resemblance, resemblances } from './resemblance.ts';
import { qualifiedNameIn, symbolTarget, type Target, targetAt } from './target.ts';
import { isOneOf, liesAt } from './versions.ts';

/** A successor scores at least this, and leads the next by the margin. A missed note costs less than a misplaced one. */
export const LEAST_SCORE = 0.85;
export const MARGIN = 0.08;
/** Code that keeps its key and less of its text than this may be a wrapper, left where the real thing was. */
const WRAPPER_LIKENESS = 0.4;

export interface Located {
  target: Target;
  isUnchanged: boolean;
}

const holds = (outer: Target, inner: Target): boolean =>
  outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;

/** The code that could succeed an anchor's, or rival a successor, and was not there beside it. */
function newcomers(graph: CodeGraph, anchor: Anchor): Resemblance[] {
  const lookalikes = new Set(anchor.lookalikes?.split(' '));
  return resemblances(graph, anchor).filter(
    ({ target, score }) =>
      score > LEAST_SCORE - MARGIN &&
      !lookalikes.has(lookalikeMark(anchor, target)) &&
      !lookalikes.has(lookalikeTextMark(graph, target)),
  );
}

function clearlyBest([best, ...others]: readonly Resemblance[]): Located | undefined {
  if (!best || best.score < LEAST_SCORE) return undefined;
  const rival = others.find(({ target }) => !holds(target, best.target) && !holds(best.target, target));
  return rival && best.score - rival.score < MARGIN ? undefined : best;
}

/** Symbols of one name are numbered in their order, so adding one can hand a key to another. */
function amongDuplicates(graph: CodeGraph, anchor: Anchor, keyed: Target): Located {
  const name = qualifiedNameIn(keyed.key, keyed.file);
  const duplicates = graph.symbolsIn(keyed.file).filter(({ qualifiedName }) => qualifiedName === name);
  if (keyed.symbol === undefined || duplicates.length < 2) return { target: keyed, isUnchanged: false };
  const targets = duplicates.map(symbolTarget);
  const unchanged = targets.find((target) => isOneOf(graph, target, versionsOf(anchor)));
  const merit = (target: Target): number =>
    (likenessTo(graph, anchor, target) ?? 0) + (target.key === keyed.key ? 2 * MARGIN : 0);
  return { target: unchanged ?? targets.toSorted((a, b) => merit(b) - merit(a))[0]!, isUnchanged: !!unchanged };
}

function editedOrLeftBehind(graph: CodeGraph, anchor: Anchor, keyed: Target): Located {
  const here = amongDuplicates(graph, anchor, keyed);
  if (here.isUnchanged || (likenessTo(graph, anchor, here.target) ?? 1) >= WRAPPER_LIKENESS) return here;
  return clearlyBest(newcomers(graph, anchor).filter(({ isUnchanged }) => isUnchanged)) ?? here;
}

/** A route's name is its full path, which changes with its mounts while its own lines stay. */
function remountedRoute(graph: CodeGraph, anchor: Anchor): Located | undefined {
  const method = /^[A-Z]+ (?=\/)/.exec(anchor.symbol ?? '')?.[0];
  if (method === undefined) return undefined;
  const routes = graph.symbolsIn(anchor.files.at(-1)!).filter(({ kind }) => kind === 'route');
  const alike = routesEndingIn(routes, anchor.symbol!).map(symbolTarget);
  const unchanged = routes
    .filter(({ name }) => name.startsWith(method))
    .map(symbolTarget)
    .filter((target) => isOneOf(graph, target, versionsOf(anchor)));
  const [target = alike[0]] = preferring(unchanged, ({ key }) => alike.some((route) => route.key === key));
  return target && { target, isUnchanged: unchanged.length > 0 };
}

/** The lines are as they were, though the parser now gives them another name or none. */
function unparsed(graph: CodeGraph, { symbol, keys, files, versions = [] }: Anchor): Located | undefined {
  const [key, file] = [keys.at(-1)!, files.at(-1)!];
  const lines = symbol === undefined ? [] : graph.lines(file);
  const line =
    1 +
    lines.findIndex((text, at) => text.includes(symbol!) && versions.some((version) => liesAt(version, lines, at + 1)));
  if (line === 0) return undefined;
  const parsed = graph.symbolsIn(file).find((other) => other.kind !== 'file' && other.line === line);
  const own: Target = { key, file, kind: 'variable', symbol, line, startLine: line, endLine: line };
  return { target: parsed ? symbolTarget(parsed) : own, isUnchanged: true };
}

/** Undefined if the code is not in this checkout. */
export function locate(graph: CodeGraph, anchor: Anchor): Located | undefined {
  checkpoint();
  const versions = versionsOf(anchor);
  const keyed = anchor.keys.flatMap((key, at) => targetAt(graph, key, anchor.files[at]!) ?? []);
  // Nothing says how the code of a note that was written by hand has been, and a folder is always changing.
  const isUnchanged = (target: Target): boolean =>
    versions.length === 0 || target.kind === 'folder' || isOneOf(graph, target, versions);
  const unchanged = keyed.findLast(isUnchanged);
  if (unchanged) return { target: unchanged, isUnchanged: true };
  if (keyed.length > 0) return editedOrLeftBehind(graph, anchor, keyed.at(-1)!);
  return remountedRoute(graph, anchor) ?? unparsed(graph, anchor) ?? clearlyBest(newcomers(graph, anchor));
}
