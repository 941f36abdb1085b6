/** Which lines of a passage are the ones to show. */
import { countBits } from '../candidates/concepts.ts';
import type { Evidence } from '../candidates/gather.ts';
import { MARKS } from '../candidates/passage.ts';
import { currents } from '../connect/currents.ts';
import { type Arc, nodeChances } from '../connect/web.ts';
import { isCallable } from '../pack/symbols.ts';
import type { LikelyChain } from '../scorer/rank-chains.ts';
import { type Table, tableOf } from '../scorer/table.ts';
import { keyStrengths, kinship } from './kinship.ts';
import { assignedIn, LINE_SHAPES } from './line-shapes.ts';
import { type Line, linesOf } from './passage-lines.ts';
import { someOf } from './question-features.ts';
import { countAbove, most, mostOf, sumOf } from './totals.ts';

const OF_QUESTION = [
  'isQuestion',
  'asksHow',
  'asksWhere',
  'asksAmount',
  'asksFlow',
  'asksSetting',
  'asksStorage',
  'asksRequest',
  'asksWho',
  'asksWhy',
  'isLikeError',
  'asksUses',
  'questionWords',
];
const LINE_MARKS = MARKS.filter((mark) => mark !== 'insideNamed' && mark !== 'inNamedFile');

const LONG_NAME = /[A-Za-z_]\w{3,}/g;

function namesSharedWithBest({ text, at, within }: Line): number {
  const names = (within.namesOfBest ??= [...new Set(within.lines[within.best]!.text.match(LONG_NAME))]);
  if (at === within.best || !names.some((name) => text.includes(name))) return 0;
  const own: readonly string[] = text.match(LONG_NAME) ?? [];
  return sumOf(names, (name) => own.includes(name));
}

function guardsBest({ at, indent, within: { lines, best } }: Line): boolean {
  let below = at + 1;
  while (below <= best && (lines[below]!.indent > indent || lines[below]!.match.words === 0)) below++;
  return at < best && below > best;
}

/** Gives the features of all the lines of some passages, which are named by their indexes. */
export function lineReader(
  evidence: Evidence,
  chances: Float64Array,
  chains: readonly LikelyChain[],
): (indexes: readonly number[]) => Table {
  const { web, matcher, ofQuestion } = evidence;
  const ofNodes = nodeChances(web, chances);
  const onChains = new Float64Array(web.arcs.length);
  chains.forEach(({ arcs, chance }) => arcs.forEach(({ index }) => (onChains[index]! += chance)));
  const top = most(chances);
  const { concepts } = matcher;
  const tie = kinship(evidence, chances);
  const keys = keyStrengths(evidence, chances);
  const [ascent, descent] = [currents(web, ofNodes, 'in'), currents(web, ofNodes, 'out')];
  const hasArc = (test: (arc: Arc) => boolean) => (line: Line) => line.arcs.some(test);
  const has = (shape: RegExp, line: Line | undefined): boolean => line !== undefined && shape.test(line.text);

  return (indexes) =>
    tableOf(([] as Line[]).concat(...indexes.map((index) => linesOf(evidence, index, ofNodes))), {
      share: ({ share }) => share,
      relativeShare: ({ share, within }) => share / (within.bestShare || 1),
      betterLines: ({ at, within: { inBody } }) => countAbove(inBody, inBody[at]!),
      asGoodLines: ({ match: { mask }, within }) =>
        mask === 0 ? within.codeLines : sumOf(within.passage.matches, (other) => (other.mask & mask) === mask),
      rarestWord: ({ match }) => concepts.peak(match.looseMask),
      wordCount: ({ match }) => countBits(match.mask),
      beyondNames: ({ match, within }) => concepts.share(match.looseMask & ~within.namesMask),
      firstToHave: ({ match, maskAbove }) => concepts.share(match.looseMask & ~maskAbove),
      pairedWords: ({ match }) => concepts.share(match.pairedMask),
      echoes: ({ match }) => match.echoes,
      echoShare: ({ match }) => match.echoes / (match.words + 1),
      shareAbove: ({ above }) => above?.share ?? 0,
      shareBelow: ({ below }) => Math.max(below?.share ?? 0, below?.below?.share ?? 0),
      commentAbove: ({ above, isComment }) =>
        above?.isComment && !isComment ? Math.max(above.share, above.above?.isComment ? above.above.share : 0) : 0,
      fromBest: ({ at, within: { inBody, best } }) => (inBody[best]! > 0 ? at - best : 99),
      guardsBest,
      sharesNameWithBest: namesSharedWithBest,
      promise: ({ match }) => match.promise,
      belowBestPromise: ({ match, within }) => within.bestPromise - match.promise,
      strongestTie: ({ match, within }) =>
        mostOf(match.identifiers, (identifier) => tie(within.index, identifier)) / top,
      strongestKey: ({ match }) => mostOf(match.keys, (key) => keys[key]!),
      assigned: ({ match, text }) => (match.mask === 0 ? 0 : matcher.share(assignedIn(text))),
      ascent: ({ arcs }) => mostOf(arcs, ({ index }) => ascent[index]!),
      descent: ({ arcs }) => mostOf(arcs, ({ index }) => descent[index]!),
      passageMarks: ({ within }) => within.passage.lineMarks.size,
      markedBelow: ({ number, within }) =>
        within.passage.lineMarks.has(number + 1) || within.passage.lineMarks.has(number + 2),
      ...Object.fromEntries(LINE_MARKS.map((mark) => [mark, ({ marks }: Line) => marks?.[mark] ?? 0])),

      isSignature: ({ isSignature }) => isSignature,
      declares: ({ declared }) => declared.length > 0,
      declaresRoute: ({ declared }) => declared.some(({ symbol }) => symbol.kind === 'route'),
      afterSignature: ({ number, within: { named } }) => (named ? number - named.line : 99),
      beforeEnd: ({ number, within: { named } }) => (named ? named.endLine - number : 99),
      isComment: ({ isComment }) => isComment,
      words: ({ match }) => match.words,
      indent: ({ indent, within }) => indent - within.margin,
      calls: ({ text }) => text.match(/\w\(/g)?.length ?? 0,
      opens: ({ text }) => /[({[]\s*$|\bdo\b/.test(text),
      continues: (line) => has(/[,(]\s*$/, line.above) || has(/^\s*(?:\.|->|&&|\|\|)/, line),
      ...Object.fromEntries(
        Object.entries(LINE_SHAPES).map(([name, shape]) => [name, ({ text }: Line) => shape.test(text)]),
      ),
      afterCondition: ({ above }) => has(LINE_SHAPES.isCondition, above),
      afterErrorCheck: ({ above }) => has(LINE_SHAPES.isErrorCheck, above),
      beforeLeaving: ({ below }) => has(LINE_SHAPES.isThrow, below) || has(LINE_SHAPES.isReturn, below),

      target: ({ target }) => target / top,
      relativeTarget: ({ target, within }) => target / (within.bestTarget || 1),
      callsCandidate: hasArc(({ kind }) => kind === 'call' || kind === 'indirect'),
      crossesBoundary: hasArc(({ kind }) => kind === 'boundary'),
      writes: hasArc(({ hop }) => hop.kind === 'writes'),
      reads: hasArc(({ hop }) => hop.kind === 'reads'),
      onChains: ({ arcs }) => sumOf(arcs, ({ index }) => onChains[index]!),
      bestUser: ({ declared, within }) =>
        mostOf(declared, (node) =>
          mostOf(node.in, ({ passage, fit }) => (passage === within.index ? 0 : chances[passage]! * fit)),
        ) / top,

      chance: ({ within }) => chances[within.index]!,
      codeLines: ({ within }) => within.codeLines,
      bestShare: ({ within }) => within.bestShare,
      inCallable: ({ within: { named } }) => named !== undefined && isCallable(named),
      isConfig: ({ within }) => within.passage.file.role === 'config',
      ...someOf(ofQuestion, OF_QUESTION),
    });
}
