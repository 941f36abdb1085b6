/** Whether a chain is the flow that a question asks about. */
import type { Evidence } from '../candidates/gather.ts';
import type { Mark } from '../candidates/passage.ts';
import { type Chain, passagesOf } from '../connect/chains.ts';
import type { Arc, WebNode } from '../connect/web.ts';
import { type Table, tableOf } from '../scorer/table.ts';
import { LINE_SHAPES, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { FRONT_END, TEMPLATE } from './passage-features.ts';
import { someOf } from './question-features.ts';
import { most, mostOf, sum, sumOf } from './totals.ts';

const OF_QUESTION = ['asksFlow', 'asksStorage', 'asksInterface', 'asksRequest', 'questionNames'];

export function chainFeatures(
  { passages, matcher, ofQuestion }: Evidence,
  chains: readonly Chain[],
  chances: Float64Array,
  ofNodes: Float64Array,
): Table {
  const { concepts } = matcher;
  const rows = chains.map((chain) => {
    const { arcs, mask, worth } = chain;
    const own = passagesOf(chain);
    const held = own.map((passage) => chances[passage]!);
    return { arcs, mask, worth, first: arcs[0]!, last: arcs.at(-1)!, own, held, total: sum(held) };
  });
  type Row = (typeof rows)[number];
  const bestTotal = mostOf(rows, ({ total }) => total);
  const bestChance = most(chances);
  const count =
    (test: (arc: Arc) => boolean) =>
    ({ arcs }: Row) =>
      sumOf(arcs, test);
  const marked = (own: readonly number[], ...marks: Mark[]): number =>
    mostOf(own, (passage) => mostOf(marks, (mark) => passages[passage]!.marks[mark] ?? 0));
  const isInBrowser = ({ symbol }: WebNode): boolean => FRONT_END.test(symbol.file) || TEMPLATE.test(symbol.file);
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
    rootChances: ({ held }) => sumOf(held, (chance) => Math.sqrt(chance) - 0.2),
    bestChance: ({ held }) => most(held) / bestChance,
    unlikelySteps: ({ held }) => sumOf(held, (chance) => chance < 0.03),
    firstChance: ({ held }) => held[0]!,
    lastChance: ({ last }) => ofNodes[last.to.index]!,
    lastStepChance: ({ last }) => chances[last.passage]!,
    meanFit: ({ arcs }) => sumOf(arcs, ({ fit }) => fit) / arcs.length,
    coverage: ({ mask }) => concepts.share(mask),
    startsAtStart: ({ first }) => concepts.shareOf(first.from.mask, concepts.halves[0]),
    endsAtEnd: ({ last }) => concepts.shareOf(last.from.mask | last.to.mask, concepts.halves[1]),
    lastAddsWords: ({ arcs, last }) => concepts.share(arcs.reduce((rest, { from }) => rest & ~from.mask, last.to.mask)),
    endName: ({ last }) => matcher.nameFit(last.to.symbol.name),
    meanName: ({ arcs }) => sumOf(arcs, ({ to }) => matcher.nameFit(to.symbol.name)) / arcs.length,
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
    waysIn: ({ first }) => sumOf(first.from.in, ({ passesControl }) => passesControl),
    bestWayIn: ({ first }) =>
      mostOf(first.from.in, ({ passesControl, passage }) => (passesControl ? chances[passage]! : 0)),
    bestWayOn: ({ last }) => mostOf(last.to.out, ({ passesControl, to }) => (passesControl ? ofNodes[to.index]! : 0)),
    requests: count(({ hop }) => hop.reason === 'request' || hop.reason === 'rpc'),
    routes: count(({ hop }) => hop.reason === 'route'),
    messages: count(({ hop }) => /^(?:job|event)/.test(hop.reason ?? '')),
    renderings: count(({ hop }) => hop.reason === 'renders'),
    mentions: count(({ kind }) => kind === 'mention'),
    inferred: count(({ hop }) => hop.isInferred),
    ...someOf(ofQuestion, OF_QUESTION),
  });
}
