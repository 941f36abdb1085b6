/** How a passage stands among the others, once each has a chance of its own. */
import { groupBy } from '../../../base/collections.ts';
import type { Evidence } from '../candidates/gather.ts';
import { type ArcKind, PASSES_ON } from '../connect/arcs.ts';
import { findChains } from '../connect/chains.ts';
import { currents } from '../connect/currents.ts';
import { type Arc, nodeChances, type Web } from '../connect/web.ts';
import { isTest } from '../dependents.ts';
import { type Table, tableOf } from '../scorer/forest.ts';
import { companionship, keyStrengths, kinship } from './kinship.ts';
import { LINE_SHAPES, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { most, sum } from './totals.ts';

const SPREADING_ROUNDS = 6;
const LEADERS = 3;
const [VOTING_CHAINS, VOTE_SHARPNESS] = [40, 6];

/** For each node, the most that reaches it from other nodes over any number of arcs, with them or against them. */
function spread({ nodes, arcs }: Web, own: readonly number[], direction: 'out' | 'in'): number[] {
  const reached = nodes.map(() => 0);
  const followed = arcs.filter(({ from }) => !isTest(from.symbol));
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    for (const { from, to, kind, fit } of followed) {
      const [near, far] = direction === 'out' ? [from, to] : [to, from];
      const fan = (direction === 'out' ? near.out : near.in).length ** 0.15;
      const passed = (Math.max(own[near.index]!, reached[near.index]!) * PASSES_ON[kind] * (0.6 + 0.4 * fit)) / fan;
      reached[far.index] = Math.max(reached[far.index]!, passed);
    }
  }
  return reached;
}

export function contextFeatures(evidence: Evidence, chances: Float64Array): Table {
  const { passages, web, matcher, ofQuestion } = evidence;
  const ofNodes = nodeChances(web, chances);
  const [forward, backward] = [spread(web, ofNodes, 'out'), spread(web, ofNodes, 'in')];
  const order = [...passages.keys()].toSorted((a, b) => chances[b]! - chances[a]!);
  const top = chances[order[0]!] ?? 1;
  const ranks = new Map(order.map((passage, rank) => [passage, rank]));
  const byFile = groupBy(passages.keys(), (i) => passages[i]!.file);
  const byName = groupBy(passages.keys(), (i) => passages[i]!.owner?.name);
  const fileSums = new Map([...byFile].map(([file, own]) => [file, sum(own.map((i) => chances[i]!))]));
  const total = sum([...fileSums.values()]);
  const chains = findChains(evidence, ofNodes);
  const bestWorth = chains[0]?.worth ?? 1;
  // The best chain that passes control on in each passage, or ends in it.
  const chainOf = new Map<number, (typeof chains)[number]>();
  for (const chain of chains.toReversed()) {
    for (const { passage } of chain.arcs) chainOf.set(passage, chain);
    for (const [passage] of chain.arcs.at(-1)!.to.shares) chainOf.set(passage, chain);
  }
  const votes = passages.map(() => 0);
  let allVotes = Number.MIN_VALUE;
  for (const { arcs, worth } of chains.slice(0, VOTING_CHAINS)) {
    const vote = Math.exp(VOTE_SHARPNESS * (worth - bestWorth));
    for (const passage of new Set(arcs.map((arc) => arc.passage))) votes[passage]! += vote;
    allVotes += vote;
  }

  const maskOf = (i: number): number => passages[i]!.wording.looseMask | passages[i]!.wording.pathMask;
  const others = (i: number, test: (other: number) => boolean = () => true): number[] =>
    byFile.get(passages[i]!.file)!.flatMap((other) => (other !== i && test(other) ? chances[other]! : []));
  const arriving = (i: number, test: (arc: Arc) => boolean): number[] =>
    web.nodesOf[i]!.flatMap(([node]) =>
      node.in
        .filter((arc) => arc.passage !== i && test(arc))
        .map((arc) => chances[arc.passage]! * (0.4 + 0.6 * arc.fit)),
    );
  const leaving = (i: number, test: (arc: Arc) => boolean): number[] =>
    web.arcsOf[i]!.filter((arc) => test(arc) && arc.to.shares.some(([passage]) => passage !== i)).map(
      (arc) => ofNodes[arc.to.index]!,
    );
  const ofKind =
    (...kinds: ArcKind[]) =>
    (arc: Arc) =>
      kinds.includes(arc.kind) && !isTest(arc.from.symbol);
  const ahead = (i: number): number => most(web.nodesOf[i]!.map(([node]) => forward[node.index]!));
  const behind = (i: number): number =>
    most(web.arcsOf[i]!.map(({ to, kind }) => Math.max(ofNodes[to.index]!, backward[to.index]!) * PASSES_ON[kind]));
  const tie = kinship(passages, chances);
  const ties = passages.map(({ identifiers }, i) => identifiers.map((identifier) => tie(i, identifier)));
  const keys = keyStrengths(evidence, chances);
  const [ascent, descent] = [currents(web, ofNodes, 'in'), currents(web, ofNodes, 'out')];
  const along = (current: ReadonlyMap<Arc, number>, arcs: readonly Arc[]): number[] =>
    arcs.map((arc) => current.get(arc) ?? 0);
  const into = (i: number): Arc[] =>
    web.nodesOf[i]!.flatMap(([node]) => node.in).filter(({ passage }) => passage !== i);
  const [fromStart, toEnd] = (['out', 'in'] as const).map((direction) => {
    const half = matcher.concepts.halves[direction === 'out' ? 0 : 1];
    const fits = chances.map((chance, i) => chance * matcher.concepts.shareOf(maskOf(i), half) ** 2);
    return currents(web, nodeChances(web, fits), direction);
  });
  const neighbours = (i: number): number[] =>
    [...into(i).map(({ passage }) => passage), ...web.arcsOf[i]!.map(({ to }) => to.shares[0]![0])].filter(
      (other) => passages[other]!.file.role === 'product',
    );
  const isValue = (i: number): boolean =>
    passages[i]!.lines.some((line) => LINE_SHAPES.givesNumber.test(line.slice(0, MAX_SHAPED_CHARACTERS)));
  const companions = companionship(evidence);
  // What the likeliest passages lack of the question is what a further one is wanted for.
  const unexplained = matcher.concepts.weights.map((weight, bit) =>
    passages.reduce((rest, _, i) => (maskOf(i) & (1 << bit) ? rest * (1 - chances[i]!) : rest), weight),
  );
  const scarcities = matcher.concepts.weights.map(
    (weight, bit) =>
      weight /
      (1 + passages.filter(({ file, wording }) => file.role === 'product' && wording.mask & (1 << bit)).length),
  );
  const ofBits = (values: readonly number[], mask: number): number[] => values.filter((_, bit) => mask & (1 << bit));
  const folderOf = (i: number): string => passages[i]!.file.path.replace(/[^/]*$/, '');

  return tableOf([...passages.keys()], {
    chanceAlone: (i) => chances[i]!,
    relativeChance: (i) => chances[i]! / top,
    rank: (i) => ranks.get(i)!,
    topChance: () => top,

    fileShare: (i) => fileSums.get(passages[i]!.file)! / total,
    bestInFile: (i) => most(others(i)),
    betterInFile: (i) => others(i).filter((chance) => chance > chances[i]!).length,
    bestInOwner: (i) => most(others(i, (other) => passages[other]!.owner?.id === passages[i]!.owner?.id)),
    bestBeside: (i) => most(others(i, (other) => Math.abs(passages[other]!.position - passages[i]!.position) === 1)),
    bestInFolder: (i) =>
      most(
        order
          .slice(0, 2 * LEADERS)
          .flatMap((other) =>
            passages[other]!.file !== passages[i]!.file && folderOf(other) === folderOf(i) ? chances[other]! : [],
          ),
      ),
    bestNamesake: (i) =>
      passages[i]!.owner
        ? most(
            byName
              .get(passages[i]!.owner.name)!
              .flatMap((other) => (passages[other]!.file === passages[i]!.file ? [] : chances[other]!)),
          )
        : 0,
    strongestTie: (i) => most(ties[i]!) / top,
    allTies: (i) => sum(ties[i]!) / Math.sqrt(ties[i]!.length + 1) / top,
    companions: (i) => companions[i]!,
    unexplainedWords: (i) => sum(ofBits(unexplained, maskOf(i))),
    scarceWords: (i) => sum(ofBits(scarcities, passages[i]!.wording.mask)),
    ownerChance: (i) => chances[i]! + sum(others(i, (other) => passages[other]!.owner?.id === passages[i]!.owner?.id)),
    fileRank: (i) => [...fileSums.values()].filter((other) => other > fileSums.get(passages[i]!.file)!).length,
    strongestKey: (i) => most(passages[i]!.matches.flatMap((match) => match.keys.map((key) => keys[key]!))),
    withNeighbour: (i) =>
      matcher.concepts.share(maskOf(i)) === 0
        ? 0
        : most(neighbours(i).map((other) => matcher.concepts.share(maskOf(i) | maskOf(other)))),
    wantedValue: (i) =>
      ofQuestion['asksAmount'] && isValue(i) ? chances[i]! + most(arriving(i, () => true)) + most(others(i)) / 3 : 0,
    ascent: (i) => most(along(ascent, web.arcsOf[i]!)),
    descentInto: (i) => sum(along(descent, into(i))),
    descentFrom: (i) => most(along(descent, web.arcsOf[i]!)),
    joinsEnds: (i) => most(web.arcsOf[i]!.map((arc) => Math.sqrt((fromStart!.get(arc) ?? 0) * (toEnd!.get(arc) ?? 0)))),
    inFlow: (i) =>
      ofQuestion['asksFlow'] ? most(web.arcsOf[i]!.map((arc) => (ascent.get(arc) ?? 0) + (descent.get(arc) ?? 0))) : 0,
    addsWords: (i) =>
      matcher.concepts.share(
        maskOf(i) & ~order.slice(0, Math.min(LEADERS, ranks.get(i)!)).reduce((all, other) => all | maskOf(other), 0),
      ),
    bestCaller: (i) => most(arriving(i, ofKind('call', 'indirect'))),
    allCallers: (i) => sum(arriving(i, ofKind('call', 'indirect', 'boundary'))),
    bestBeforeBoundary: (i) => most(arriving(i, ofKind('boundary'))),
    bestMentioner: (i) => most(arriving(i, ofKind('mention', 'data'))),
    bestTest: (i) =>
      most(
        web.nodesOf[i]!.flatMap(([node]) =>
          node.in.flatMap((arc) => (isTest(arc.from.symbol) ? passages[arc.passage]!.wording.own : [])),
        ),
      ),
    bestCallee: (i) => most(leaving(i, ofKind('call', 'indirect'))),
    allCallees: (i) => sum(leaving(i, ofKind('call', 'indirect', 'boundary'))),
    bestBeyondBoundary: (i) => most(leaving(i, ofKind('boundary'))),
    bestMentioned: (i) => most(leaving(i, ofKind('mention', 'data'))),
    leadsAcross: (i) =>
      most(
        web.arcsOf[i]!.map(({ to, kind }) =>
          kind === 'boundary'
            ? most([
                ofNodes[to.index]!,
                ...to.out.map((next) => (next.kind === 'boundary' ? ofNodes[next.to.index]! : 0)),
              ])
            : 0,
        ),
      ) / top,
    reachedAcross: (i) =>
      most(
        web.nodesOf[i]!.flatMap(([node]) =>
          node.in.flatMap(({ from, kind }) =>
            kind === 'boundary' ? from.in.map(({ passage }) => chances[passage]!) : [],
          ),
        ),
      ) / top,
    downstream: (i) => ahead(i) / top,
    upstream: (i) => behind(i) / top,
    between: (i) => Math.min(ahead(i), behind(i)) / top,
    chainShare: (i) => (chainOf.get(i)?.worth ?? 0) / bestWorth,
    chainVotes: (i) => votes[i]! / allVotes,
    chainWorth: (i) => chainOf.get(i)?.worth ?? 0,
    chainBoundaries: (i) =>
      chainOf.get(i)?.arcs.filter(({ kind }) => kind === 'boundary' || kind === 'data').length ?? 0,
    chainCoverage: (i) =>
      matcher.concepts.share(chainOf.get(i)?.arcs.reduce((all, { passage }) => all | maskOf(passage), maskOf(i)) ?? 0),
  });
}
