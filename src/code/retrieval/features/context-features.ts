/** How a passage stands among the others, once each has a chance of its own. */
import { groupBy, NONE } from '../../../base/collections.ts';
import type { Evidence } from '../candidates/gather.ts';
import { type ArcKind, PASSES_ON } from '../connect/arcs.ts';
import { type Chain, findChains } from '../connect/chains.ts';
import { currents } from '../connect/currents.ts';
import { type Arc, nodeChances, type Web } from '../connect/web.ts';
import { type Table, tableOf } from '../scorer/table.ts';
import { companionship, keyStrengths, kinship } from './kinship.ts';
import { LINE_SHAPES, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { countAbove, most, mostOf, sum, sumOf, unionOf } from './totals.ts';

const SPREADING_ROUNDS = 6;
const LEADERS = 3;
const [VOTING_CHAINS, VOTE_SHARPNESS] = [40, 6];

/** For each node, the most that reaches it from other nodes over any number of arcs, with them or against them. */
function spread({ nodes, arcs }: Web, own: Float64Array, direction: 'out' | 'in'): Float64Array {
  const reached = new Float64Array(nodes.length);
  const ways = arcs
    .filter(({ from }) => !from.isTest)
    .map(({ from, to, kind, fit }) => {
      const near = direction === 'out' ? from : to;
      const kept = (PASSES_ON[kind] * (0.6 + 0.4 * fit)) / near[direction].length ** 0.15;
      return { near: near.index, far: (near === from ? to : from).index, kept };
    });
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    for (let i = 0; i < ways.length; i++) {
      const { near, far, kept } = ways[i]!;
      reached[far] = Math.max(reached[far]!, Math.max(own[near]!, reached[near]!) * kept);
    }
  }
  return reached;
}

/** For each passage, the best chain that passes control on in it or ends in it, and its share of the best chains. */
function standingOnChains(
  chains: readonly Chain[],
  passages: number,
): { chainOf: (Chain | undefined)[]; votes: number[] } {
  const chainOf = Array.from<Chain | undefined>({ length: passages });
  chains.forEach((chain) => {
    chain.arcs.forEach(({ passage }) => (chainOf[passage] ??= chain));
    chain.arcs.at(-1)!.to.shares.forEach(({ passage }) => (chainOf[passage] ??= chain));
  });
  const votes = chainOf.map(() => 0);
  let allVotes = Number.MIN_VALUE;
  for (const { arcs, worth } of chains.slice(0, VOTING_CHAINS)) {
    const vote = Math.exp(VOTE_SHARPNESS * (worth - chains[0]!.worth));
    for (const passage of new Set(arcs.map((arc) => arc.passage))) votes[passage]! += vote;
    allVotes += vote;
  }
  return { chainOf, votes: votes.map((vote) => vote / allVotes) };
}

export function contextFeatures(evidence: Evidence, chances: Float64Array): Table {
  const { passages, web, matcher, ofQuestion } = evidence;
  const { concepts } = matcher;
  const indexes = [...passages.keys()];
  const ofNodes = nodeChances(web, chances);
  const [forward, backward] = [spread(web, ofNodes, 'out'), spread(web, ofNodes, 'in')];
  const order = indexes.toSorted((a, b) => chances[b]! - chances[a]!);
  const top = chances[order[0]!] ?? 1;
  const ranks = new Int32Array(order.length);
  order.forEach((passage, rank) => (ranks[passage] = rank));
  const byFile = groupBy(indexes, (i) => passages[i]!.file);
  const byName = groupBy(indexes, (i) => passages[i]!.owner?.name);
  const fileSums = new Map([...byFile].map(([file, own]) => [file, sumOf(own, (i) => chances[i]!)]));
  const allFileSums = [...fileSums.values()];
  const total = sum(allFileSums);
  const chains = findChains(evidence, ofNodes);
  const { chainOf, votes } = standingOnChains(chains, passages.length);

  const masks = passages.map(({ wording }) => wording.looseMask | wording.pathMask);
  const folders = passages.map(({ file: { path } }) => path.slice(0, path.lastIndexOf('/') + 1));
  const leaders = order.slice(0, 2 * LEADERS);
  const inFile = indexes.map((i) => byFile.get(passages[i]!.file)!.filter((other) => other !== i));
  const inOwner = inFile.map((others, i) =>
    others.filter((other) => passages[other]!.owner?.id === passages[i]!.owner?.id),
  );
  const chanceOf = (passage: number): number => chances[passage]!;

  // The arcs into the symbols of each passage, those of them that come from other passages, and those that go to others.
  const reaching = web.nodesOf.map((nodes) => ([] as Arc[]).concat(...nodes.map((node) => node.in)));
  const into = reaching.map((arcs, i) => arcs.filter(({ passage }) => passage !== i));
  const onward = web.arcsOf.map((arcs, i) => arcs.filter(({ to }) => to.shares.some(({ passage }) => passage !== i)));
  const source = ({ passage, fit }: Arc): number => chances[passage]! * (0.4 + 0.6 * fit);
  const target = ({ to }: Arc): number => ofNodes[to.index]!;
  const along = (arcs: Arc[][], valueOf: (arc: Arc) => number, totalOf: typeof mostOf, ...kinds: ArcKind[]) => {
    const ofKind = (arc: Arc): number => (kinds.includes(arc.kind) && !arc.from.isTest ? valueOf(arc) : 0);
    return (i: number): number => totalOf(arcs[i]!, ofKind);
  };
  const ahead = web.nodesOf.map((nodes) => mostOf(nodes, ({ index }) => forward[index]!));
  const behind = web.arcsOf.map((arcs) =>
    mostOf(arcs, ({ to, kind }) => Math.max(ofNodes[to.index]!, backward[to.index]!) * PASSES_ON[kind]),
  );
  const tie = kinship(evidence, chances);
  const ties = passages.map(({ identifiers }, i) => identifiers.map((identifier) => tie(i, identifier)));
  const keys = keyStrengths(evidence, chances);
  const [ascent, descent] = [currents(web, ofNodes, 'in'), currents(web, ofNodes, 'out')];
  const [fromStart, toEnd] = (['out', 'in'] as const).map((direction) => {
    const half = concepts.halves[direction === 'out' ? 0 : 1];
    const fits = chances.map((chance, i) => chance * concepts.shareOf(masks[i]!, half) ** 2);
    return currents(web, nodeChances(web, fits), direction);
  });
  const together = (i: number, other: number): number =>
    passages[other]!.file.role === 'product' ? concepts.share(masks[i]! | masks[other]!) : 0;
  const isValue = (i: number): boolean =>
    passages[i]!.lines.some((line) => LINE_SHAPES.givesNumber.test(line.slice(0, MAX_SHAPED_CHARACTERS)));
  const companions = companionship(evidence);
  // What the likeliest passages lack of the question is what a further one is wanted for.
  const unexplained = concepts.weights.map((weight, bit) =>
    masks.reduce((rest, mask, i) => (mask & (1 << bit) ? rest * (1 - chances[i]!) : rest), weight),
  );
  const scarcities = concepts.weights.map(
    (weight, bit) =>
      weight /
      (1 + sumOf(passages, ({ file, wording }) => file.role === 'product' && (wording.mask & (1 << bit)) !== 0)),
  );
  const sumOfBits = (values: readonly number[], mask: number): number =>
    sumOf(values, (value, bit) => (mask & (1 << bit) ? value : 0));

  return tableOf(indexes, {
    chanceAlone: chanceOf,
    relativeChance: (i) => chances[i]! / top,
    rank: (i) => ranks[i]!,
    topChance: top,

    fileShare: (i) => fileSums.get(passages[i]!.file)! / total,
    bestInFile: (i) => mostOf(inFile[i]!, chanceOf),
    betterInFile: (i) => sumOf(inFile[i]!, (other) => chances[other]! > chances[i]!),
    bestInOwner: (i) => mostOf(inOwner[i]!, chanceOf),
    bestBeside: (i) =>
      mostOf(inFile[i]!, (other) =>
        Math.abs(passages[other]!.position - passages[i]!.position) === 1 ? chances[other]! : 0,
      ),
    bestInFolder: (i) =>
      mostOf(leaders, (other) =>
        passages[other]!.file !== passages[i]!.file && folders[other] === folders[i] ? chances[other]! : 0,
      ),
    bestNamesake: (i) => {
      const { owner, file } = passages[i]!;
      return owner
        ? mostOf(byName.get(owner.name)!, (other) => (passages[other]!.file === file ? 0 : chances[other]!))
        : 0;
    },
    strongestTie: (i) => most(ties[i]!) / top,
    allTies: (i) => sum(ties[i]!) / Math.sqrt(ties[i]!.length + 1) / top,
    companions: (i) => companions[i]!,
    unexplainedWords: (i) => sumOfBits(unexplained, masks[i]!),
    scarceWords: (i) => sumOfBits(scarcities, passages[i]!.wording.mask),
    ownerChance: (i) => chances[i]! + sumOf(inOwner[i]!, chanceOf),
    fileRank: (i) => countAbove(allFileSums, fileSums.get(passages[i]!.file)!),
    strongestKey: (i) => mostOf(passages[i]!.keys, (key) => keys[key]!),
    withNeighbour: (i) =>
      masks[i] === 0
        ? 0
        : Math.max(
            mostOf(into[i]!, ({ passage }) => together(i, passage)),
            mostOf(web.arcsOf[i]!, ({ to }) => together(i, to.shares[0]!.passage)),
          ),
    wantedValue: (i) =>
      ofQuestion['asksAmount'] && isValue(i)
        ? chances[i]! + mostOf(into[i]!, source) + mostOf(inFile[i]!, chanceOf) / 3
        : 0,
    ascent: (i) => mostOf(web.arcsOf[i]!, ({ index }) => ascent[index]!),
    descentInto: (i) => sumOf(into[i]!, ({ index }) => descent[index]!),
    descentFrom: (i) => mostOf(web.arcsOf[i]!, ({ index }) => descent[index]!),
    joinsEnds: (i) => mostOf(web.arcsOf[i]!, ({ index }) => Math.sqrt(fromStart![index]! * toEnd![index]!)),
    inFlow: (i) =>
      ofQuestion['asksFlow'] ? mostOf(web.arcsOf[i]!, ({ index }) => ascent[index]! + descent[index]!) : 0,
    addsWords: (i) =>
      concepts.share(masks[i]! & ~unionOf(order.slice(0, Math.min(LEADERS, ranks[i]!)), (other) => masks[other]!)),
    bestCaller: along(into, source, mostOf, 'call', 'indirect'),
    allCallers: along(into, source, sumOf, 'call', 'indirect', 'boundary'),
    bestBeforeBoundary: along(into, source, mostOf, 'boundary'),
    bestMentioner: along(into, source, mostOf, 'mention', 'data'),
    bestTest: (i) => mostOf(reaching[i]!, ({ from, passage }) => (from.isTest ? passages[passage]!.wording.own : 0)),
    bestCallee: along(onward, target, mostOf, 'call', 'indirect'),
    allCallees: along(onward, target, sumOf, 'call', 'indirect', 'boundary'),
    bestBeyondBoundary: along(onward, target, mostOf, 'boundary'),
    bestMentioned: along(onward, target, mostOf, 'mention', 'data'),
    leadsAcross: (i) =>
      mostOf(web.arcsOf[i]!, (arc) =>
        arc.kind === 'boundary'
          ? Math.max(
              target(arc),
              mostOf(arc.to.out, (next) => (next.kind === 'boundary' ? target(next) : 0)),
            )
          : 0,
      ) / top,
    reachedAcross: (i) =>
      mostOf(reaching[i]!, ({ from, kind }) =>
        kind === 'boundary' ? mostOf(from.in, ({ passage }) => chances[passage]!) : 0,
      ) / top,
    downstream: (i) => ahead[i]! / top,
    upstream: (i) => behind[i]! / top,
    between: (i) => Math.min(ahead[i]!, behind[i]!) / top,
    chainShare: (i) => (chainOf[i]?.worth ?? 0) / (chains[0]?.worth ?? 1),
    chainVotes: (i) => votes[i]!,
    chainWorth: (i) => chainOf[i]?.worth ?? 0,
    chainBoundaries: (i) => sumOf(chainOf[i]?.arcs ?? NONE, ({ kind }) => kind === 'boundary' || kind === 'data'),
    chainCoverage: (i) =>
      chainOf[i] ? concepts.share(masks[i]! | unionOf(chainOf[i].arcs, ({ passage }) => masks[passage]!)) : 0,
  });
}
