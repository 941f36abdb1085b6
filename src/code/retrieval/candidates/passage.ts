import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { LineMatch } from '../features/line-matcher.ts';

/** Why a source of candidates pointed at a line. */
export const MARKS = [
  /** It declares something that the question names. */
  'named',
  'insideNamed',
  'inNamedFile',
  /** A frame of a stack trace. */
  'frame',
  /** The graph says that it uses something named. */
  'usesNamed',
  /** A name or a key of the question is written on it, in some spelling. */
  'spellsName',
  /** It holds a stretch of the question's text. */
  'phrase',
  /** It uses a message or a constant whose text matches. */
  'usesText',
  /** It has a rare identifier that one of the best passages has on a matching line. */
  'sharesName',
  /** The route of a URL in the question, its handler, or a request of it. */
  'address',
  /** A route, or its handler, whose path has words of the question. */
  'routeWords',
  /** It declares or writes a table whose name has them. */
  'tableWords',
  /** It lies on the shortest path between the two ends of the question. */
  'onPath',
] as const;
export type Mark = (typeof MARKS)[number];

/** Each from 0 to 1. */
export type Marks = Partial<Record<Mark, number>>;

/** What the index says of a chunk's words. Scores are shares of the best, and masks are sets of concepts. */
export interface Wording {
  /** With its file, its path and its role counted in. */
  total: number;
  own: number;
  title: number;
  loose: number;
  neighbour: number;
  file: number;
  path: number;
  kind: number;
  mask: number;
  looseMask: number;
  ownerMask: number;
  fileMask: number;
  pathMask: number;
}

/** A chunk that may answer the question. */
export interface Passage {
  readonly file: IndexedFile;
  readonly position: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly lines: readonly string[];
  readonly matches: readonly LineMatch[];
  /** Those of its lines, each once. */
  readonly identifiers: readonly number[];
  readonly keys: readonly number[];
  /** The innermost symbol around it, or the one in it that matches best. Plain text has none. */
  owner: CodeSymbol | undefined;
  /** All that have a line in it, outer ones first. */
  readonly symbols: readonly CodeSymbol[];
  readonly wording: Wording;
  readonly marks: Marks;
  readonly lineMarks: Map<number, Marks>;
  /** The chance that some of its lines are needed. */
  score: number;
  /** Whether a rule raised its score. */
  isLifted: boolean;
}
