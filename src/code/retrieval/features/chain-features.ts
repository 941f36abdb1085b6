/** Whether a chain is the flow that a question asks about. */
import type { Evidence } from '../candidates/gather.ts';
import type { Mark } from '../candidates/passage.ts';
import { type Chain, passagesOf, passesControl } from '../connect/chains.ts';
import type { Arc, Node } from '../connect/web.ts';
import { type Table, tableOf } from '../scorer/forest.ts';
import { LINE_SHAPES, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { FRONT_END, TEMPLATE } from './passage-features.ts';
import { constantFeatures } from './question-features.ts';
import { most, sum } from './totals.ts';

const OF_QUESTION = ['asksFlow', 'asksStorage', 'asksInterface', 'asksRequest', 'questionNames'];

export function chainFeatures(
  { passages, matcher, ofQuestion }: Evidence,
  chains: readonly Chain[],
  chances: Float64Array,
  ofNodes: readonly number[],
): Table {
  const { concepts } = matcher;
  const rows = chains.map((chain) => {
    const [first, last, own] = [chain.arcs[0]!, chain.arcs.at(-1)!, passagesOf(chain)];
    const held = own.map((passage) => chances[passage]!);
    return { ...chain, first, last, own, held, total: sum(held) };
  });
  type Row = (typeof rows)[number];
  const bestTotal = most(rows.map(({ total }) => total));
  const count =
    (test: (arc: Arc) => boolean) =>
    ({ arcs }: Row) =>
      arcs.filter(test).length;
  const marked = (own: readonly number[], ...marks: Mark[]): number =>
    most(own.flatMap((passage) => marks.map((mark) => passages[passage]!.marks[mark] ?? 0)));
  const isInBrowser = ({ symbol }: Node): boolean => FRONT_END.test(symbol.file) || TEMPLATE.test(symbol.file);
  const endsWith =
    (shape: RegExp) =>
    ({ last }: Row) => {
      const { lines, startLine } = passages[last.passage]!;
      return shape.test(lines[last.line - startLine]!.slice(0, MAX_SHAPED_CHARACTERS));
    };

  return tableOf(rows, {
    worth: ({ worth }) => worth - chains[0]!.worth,
    steps: ({ arcs }) => arcs.length,
    files: ({ arcs }) => new Set(arcs.map(({ to }) => to.symbol.file)).size,
    totalChance: ({ total }) => total / bestTotal,
    netChance: ({ total, own }) => total - 0.1 * own.length,
    meanChance: ({ total, own }) => total / own.length,
    rootChances: ({ held }) => sum(held.map((chance) => Math.sqrt(chance) - 0.2)),
    bestChance: ({ held }) => most(held) / most([...chances]),
    unlikelySteps: ({ held }) => held.filter((chance) => chance < 0.03).length,
    firstChance: ({ held }) => held[0]!,
    lastChance: ({ last }) => ofNodes[last.to.index]!,
    lastStepChance: ({ last }) => chances[last.passage]!,
    meanFit: ({ arcs }) => sum(arcs.map(({ fit }) => fit)) / arcs.length,
    coverage: ({ mask }) => concepts.share(mask),
    startsAtStart: ({ first }) => concepts.shareOf(first.from.mask, concepts.halves[0]),
    endsAtEnd: ({ last }) => concepts.shareOf(last.from.mask | last.to.mask, concepts.halves[1]),
    lastAddsWords: ({ arcs, last }) => concepts.share(arcs.reduce((rest, { from }) => rest & ~from.mask, last.to.mask)),
    endName: ({ last }) => matcher.nameFit(last.to.symbol.name),
    meanName: ({ arcs }) => sum(arcs.map(({ to }) => matcher.nameFit(to.symbol.name))) / arcs.length,
    startsNamed: ({ own }) => marked(own.slice(0, 2), 'named', 'insideNamed', 'spellsName', 'address', 'phrase'),
    holdsNamed: ({ own }) => marked(own, 'named', 'insideNamed', 'address'),
    holdsRoute: ({ own }) => marked(own, 'routeWords'),
    onPath: ({ own }) => own.filter((passage) => passages[passage]!.marks.onPath).length / own.length,
    startsInBrowser: ({ first }) => isInBrowser(first.from),
    startsAtRoute: ({ first }) => first.from.symbol.kind === 'route',
    endsInBrowser: ({ last }) => isInBrowser(last.to),
    endsInWrite: ({ last }) => last.hop.kind === 'writes',
    endsInRead: ({ last }) => last.hop.kind === 'reads',
    endsInChange: endsWith(LINE_SHAPES.changesData),
    endsInSending: endsWith(LINE_SHAPES.sendsAway),
    waysIn: ({ first }) => first.from.in.filter(passesControl).length,
    bestWayIn: ({ first }) => most(first.from.in.filter(passesControl).map(({ passage }) => chances[passage]!)),
    bestWayOn: ({ last }) => most(last.to.out.filter(passesControl).map(({ to }) => ofNodes[to.index]!)),
    requests: count(({ hop }) => hop.reason === 'request' || hop.reason === 'rpc'),
    routes: count(({ hop }) => hop.reason === 'route'),
    messages: count(({ hop }) => /^(?:job|event)/.test(hop.reason ?? '')),
    renderings: count(({ hop }) => hop.reason === 'renders'),
    mentions: count(({ kind }) => kind === 'mention'),
    inferred: count(({ hop }) => hop.isInferred),
    ...constantFeatures(ofQuestion, OF_QUESTION),
  });
}
