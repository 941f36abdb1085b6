import type { Evidence } from '../candidates/gather.ts';
import { type Chain, findChains } from '../connect/chains.ts';
import { nodeChances } from '../connect/web.ts';
import { chainFeatures } from '../features/chain-features.ts';
import { chancesAmong, type ForestData } from './forest.ts';
import type { Table } from './table.ts';

/** A chain with the chance that it is the flow which the question asks about. */
export interface LikelyChain extends Chain {
  chance: number;
}

export interface ChainRivals {
  chains: Chain[];
  features: Table;
}

const MAX_RIVALS = 120;

export function chainRivals(evidence: Evidence, chances: Float64Array): ChainRivals {
  const ofNodes = nodeChances(evidence.web, chances);
  const chains = findChains(evidence, ofNodes).slice(0, MAX_RIVALS);
  return { chains, features: chainFeatures(evidence, chains, chances, ofNodes) };
}

/** The likeliest first. */
export function rankChains({ chains, features }: ChainRivals, forest: ForestData): LikelyChain[] {
  const chances = chancesAmong(forest, features, 1);
  return chains
    .map(({ arcs, mask, worth }, i) => ({ arcs, mask, worth, chance: chances[i]! }))
    .toSorted((a, b) => b.chance - a.chance);
}
