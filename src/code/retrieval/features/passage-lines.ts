/** The lines of a passage, each with what several of its features need. */
import { NONE } from '../../../base/collections.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Evidence } from '../candidates/gather.ts';
import type { Marks, Passage } from '../candidates/passage.ts';
import type { Arc, WebNode } from '../connect/web.ts';
import type { LineMatch } from './line-matcher.ts';
import { indentOf, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { most, mostOf } from './totals.ts';

interface PassageLines {
  passage: Passage;
  /** Its index among the evidence. */
  index: number;
  /** Its owner, unless that is the file. */
  named: CodeSymbol | undefined;
  /** The concepts in its path and in its owner's name. */
  namesMask: number;
  lines: Line[];
  /** How well each line matches, if it is neither a comment nor the signature, and the place of the best of those. */
  inBody: number[];
  best: number;
  namesOfBest: readonly string[] | undefined;
  bestShare: number;
  bestPromise: number;
  bestTarget: number;
  codeLines: number;
  margin: number;
}

export interface Line {
  within: PassageLines;
  /** Its place in the passage, and its number in the file. */
  at: number;
  number: number;
  above: Line | undefined;
  below: Line | undefined;
  text: string;
  indent: number;
  isComment: boolean;
  isSignature: boolean;
  match: LineMatch;
  /** How much of the question it has, where a word that is only near counts half. */
  share: number;
  /** The concepts that the code above it in the passage has. */
  maskAbove: number;
  marks: Marks | undefined;
  declared: readonly WebNode[];
  /** The arcs that leave from it, and the highest chance that one of them leads to. */
  arcs: readonly Arc[];
  target: number;
}

export function linesOf({ passages, web, matcher }: Evidence, index: number, ofNodes: Float64Array): Line[] {
  const passage = passages[index]!;
  const { startLine, owner, matches, lineMarks, wording } = passage;
  const { concepts } = matcher;
  const lines: Line[] = [];
  const within: PassageLines = {
    passage,
    index,
    named: owner?.kind === 'file' ? undefined : owner,
    namesMask: wording.pathMask | (owner ? matcher.matchName(owner.qualifiedName).mask : 0),
    lines,
    inBody: [],
    best: 0,
    namesOfBest: undefined,
    bestShare: 0,
    bestPromise: mostOf(matches, ({ promise }) => promise),
    bestTarget: mostOf(web.arcsOf[index]!, ({ to }) => ofNodes[to.index]!),
    codeLines: 0,
    margin: Infinity,
  };
  let maskAbove = 0;
  matches.forEach((match, at) => {
    const text = passage.lines[at]!.slice(0, MAX_SHAPED_CHARACTERS);
    const line: Line = {
      within,
      at,
      number: startLine + at,
      above: lines.at(-1),
      below: undefined,
      text,
      indent: indentOf(text),
      isComment: isCommentLine(text),
      isSignature: within.named?.line === startLine + at,
      match,
      share: (concepts.share(match.mask) + concepts.share(match.looseMask)) / 2,
      maskAbove,
      marks: lineMarks.get(startLine + at),
      declared: NONE,
      arcs: NONE,
      target: 0,
    };
    if (line.above) line.above.below = line;
    lines.push(line);
    const isBody = !line.isComment && !line.isSignature;
    if (isBody) maskAbove |= match.looseMask;
    within.inBody.push(isBody ? line.share + (line.marks ? 1 : 0) : 0);
    within.bestShare = Math.max(within.bestShare, line.share);
    if (match.words > 0) within.margin = Math.min(within.margin, line.indent);
    if (match.words > 0 && !line.isComment) within.codeLines++;
  });
  within.best = within.inBody.indexOf(most(within.inBody));
  for (const arc of web.arcsOf[index]!) {
    const line = lines[arc.line - startLine]!;
    line.arcs = [...line.arcs, arc];
    line.target = Math.max(line.target, ofNodes[arc.to.index]!);
  }
  for (const node of web.nodesOf[index]!) {
    const line = node.symbol.kind === 'file' ? undefined : lines[node.symbol.line - startLine];
    if (line) line.declared = [...line.declared, node];
  }
  return lines;
}
