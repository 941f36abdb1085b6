/** Which lines of a passage are the ones to show. */
import { isCommentLine } from '../../store/chunks.ts';
import { countBits } from '../candidates/concepts.ts';
import type { Evidence } from '../candidates/gather.ts';
import { MARKS } from '../candidates/passage.ts';
import { currents } from '../connect/currents.ts';
import { type Arc, nodeChances } from '../connect/web.ts';
import { isCallable } from '../pack/symbols.ts';
import { type Table, tableOf } from '../scorer/forest.ts';
import type { LikelyChain } from '../scorer/rank-chains.ts';
import { keyStrengths, kinship } from './kinship.ts';
import { assignedIn, indentOf, LINE_SHAPES, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { constantFeatures } from './question-features.ts';
import { most } from './totals.ts';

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

/** Gives the features of each line of a passage, by its index. */
export function lineReader(
  evidence: Evidence,
  chances: Float64Array,
  chains: readonly LikelyChain[],
): (index: number) => Table {
  const { passages, web, matcher, ofQuestion } = evidence;
  const ofNodes = nodeChances(web, chances);
  const onChains = new Map<Arc, number>();
  for (const { arcs, chance } of chains) for (const arc of arcs) onChains.set(arc, (onChains.get(arc) ?? 0) + chance);
  const top = most([...chances]);
  const { concepts } = matcher;
  const tie = kinship(passages, chances);
  const keys = keyStrengths(evidence, chances);
  const [ascent, descent] = [currents(web, ofNodes, 'in'), currents(web, ofNodes, 'out')];

  return (index) => {
    const { lines: written, matches, startLine, owner, lineMarks, wording, file } = passages[index]!;
    const lines = written.map((line) => line.slice(0, MAX_SHAPED_CHARACTERS));
    const isComment = lines.map(isCommentLine);
    const shares = matches.map(({ looseMask, mask }) => (concepts.share(mask) + concepts.share(looseMask)) / 2);
    const namesMask = wording.pathMask | (owner ? matcher.match(owner.qualifiedName).mask : 0);
    const isSignature = (i: number): boolean => owner?.kind !== 'file' && owner?.line === startLine + i;
    const inBody = shares.map((share, i) =>
      isComment[i] || isSignature(i) ? 0 : share + (lineMarks.has(startLine + i) ? 1 : 0),
    );
    const best = inBody.indexOf(most(inBody));
    const indents = lines.map(indentOf);
    const margin = Math.min(...indents.filter((_, i) => matches[i]!.words > 0));
    const arcsAt = lines.map((_, i) => web.arcsOf[index]!.filter(({ line }) => line === startLine + i));
    const nodesAt = lines.map((_, i) =>
      web.nodesOf[index]!.flatMap(([node]) =>
        node.symbol.line === startLine + i && node.symbol.kind !== 'file' ? node : [],
      ),
    );
    const targets = arcsAt.map((arcs) => most(arcs.map(({ to }) => ofNodes[to.index]!)));
    const identifiers = lines.map((line) => new Set(line.match(/[A-Za-z_]\w{3,}/g)));
    const repeats = (i: number): number =>
      matches.filter(({ mask }) => mask !== 0 && (mask & matches[i]!.mask) === matches[i]!.mask).length;
    const hasArc = (test: (arc: Arc) => boolean) => (i: number) => arcsAt[i]!.some(test);
    const has = (shape: RegExp, i: number): boolean => shape.test(lines[i] ?? '');
    const commentAbove = (i: number): number =>
      isComment[i - 1] && !isComment[i] ? Math.max(shares[i - 1]!, isComment[i - 2] ? shares[i - 2]! : 0) : 0;
    const bestPromise = most(matches.map(({ promise }) => promise));
    const codeLines = matches.filter(({ words }, i) => words > 0 && !isComment[i]).length;

    return tableOf([...lines.keys()], {
      share: (i) => shares[i]!,
      relativeShare: (i) => shares[i]! / (most(shares) || 1),
      betterLines: (i) => inBody.filter((share) => share > inBody[i]!).length,
      asGoodLines: (i) => (matches[i]!.mask === 0 ? codeLines : repeats(i)),
      rarestWord: (i) => concepts.peak(matches[i]!.looseMask),
      wordCount: (i) => countBits(matches[i]!.mask),
      beyondNames: (i) => concepts.share(matches[i]!.looseMask & ~namesMask),
      firstToHave: (i) =>
        concepts.share(
          matches[i]!.looseMask &
            ~matches
              .slice(0, i)
              .reduce((all, { looseMask }, at) => (isComment[at] || isSignature(at) ? all : all | looseMask), 0),
        ),
      pairedWords: (i) => concepts.share(matches[i]!.pairedMask),
      echoes: (i) => matches[i]!.echoes,
      echoShare: (i) => matches[i]!.echoes / (matches[i]!.words + 1),
      shareAbove: (i) => shares[i - 1] ?? 0,
      shareBelow: (i) => Math.max(shares[i + 1] ?? 0, shares[i + 2] ?? 0),
      commentAbove,
      fromBest: (i) => (inBody[best]! > 0 ? i - best : 99),
      guardsBest: (i) =>
        i < best &&
        indents.slice(i + 1, best + 1).every((indent, at) => indent > indents[i]! || matches[i + 1 + at]!.words === 0),
      sharesNameWithBest: (i) =>
        i !== best && [...identifiers[i]!].filter((name) => identifiers[best]!.has(name)).length,
      promise: (i) => matches[i]!.promise,
      belowBestPromise: (i) => bestPromise - matches[i]!.promise,
      strongestTie: (i) => most(matches[i]!.identifiers.map((identifier) => tie(index, identifier))) / top,
      strongestKey: (i) => most(matches[i]!.keys.map((key) => keys[key]!)),
      assigned: (i) => (matches[i]!.mask === 0 ? 0 : matcher.share(assignedIn(lines[i]!))),
      ascent: (i) => most(arcsAt[i]!.map((arc) => ascent.get(arc) ?? 0)),
      descent: (i) => most(arcsAt[i]!.map((arc) => descent.get(arc) ?? 0)),
      passageMarks: () => lineMarks.size,
      markedBelow: (i) => lineMarks.has(startLine + i + 1) || lineMarks.has(startLine + i + 2),
      ...Object.fromEntries(LINE_MARKS.map((mark) => [mark, (i: number) => lineMarks.get(startLine + i)?.[mark] ?? 0])),

      isSignature,
      declares: (i) => nodesAt[i]!.length > 0,
      declaresRoute: (i) => nodesAt[i]!.some(({ symbol }) => symbol.kind === 'route'),
      afterSignature: (i) => (owner && owner.kind !== 'file' ? startLine + i - owner.line : 99),
      beforeEnd: (i) => (owner && owner.kind !== 'file' ? owner.endLine - startLine - i : 99),
      isComment: (i) => isComment[i]!,
      words: (i) => matches[i]!.words,
      indent: (i) => indents[i]! - margin,
      calls: (i) => lines[i]!.match(/\w\(/g)?.length ?? 0,
      opens: (i) => /[({[]\s*$|\bdo\b/.test(lines[i]!),
      continues: (i) => /[,(]\s*$/.test(lines[i - 1] ?? '') || /^\s*(?:\.|->|&&|\|\|)/.test(lines[i]!),
      ...Object.fromEntries(Object.entries(LINE_SHAPES).map(([name, shape]) => [name, (i: number) => has(shape, i)])),
      afterCondition: (i) => has(LINE_SHAPES.isCondition, i - 1),
      afterErrorCheck: (i) => has(LINE_SHAPES.isErrorCheck, i - 1),
      beforeLeaving: (i) => has(LINE_SHAPES.isThrow, i + 1) || has(LINE_SHAPES.isReturn, i + 1),

      target: (i) => targets[i]! / top,
      relativeTarget: (i) => targets[i]! / (most(targets) || 1),
      callsCandidate: hasArc(({ kind }) => kind === 'call' || kind === 'indirect'),
      crossesBoundary: hasArc(({ kind }) => kind === 'boundary'),
      writes: hasArc(({ hop }) => hop.kind === 'writes'),
      reads: hasArc(({ hop }) => hop.kind === 'reads'),
      onChains: (i) => arcsAt[i]!.reduce((sum, arc) => sum + (onChains.get(arc) ?? 0), 0),
      bestUser: (i) =>
        most(
          nodesAt[i]!.flatMap((node) =>
            node.in.map(({ passage, fit }) => (passage === index ? 0 : chances[passage]! * fit)),
          ),
        ) / top,

      chance: () => chances[index]!,
      codeLines: () => codeLines,
      bestShare: () => most(shares),
      inCallable: () => owner !== undefined && isCallable(owner),
      isConfig: () => file.role === 'config',
      ...constantFeatures(ofQuestion, OF_QUESTION),
    });
  };
}
