// What a graph looks like: which labels have which properties, and which relationships lead where. The store keeps no
// table of the last, so it is learned from a few nodes of each label, and from those that the question names.
import { checkpoint } from '../../../../base/checkpoint.ts';
import { getOrCreate, uniqueBy } from '../../../../base/collections.ts';
import type { Usage } from '../../../../cypher/schema.ts';
import type { PropertyValue } from '../../../../cypher/values.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import type { Link } from '../../store/state.ts';

const NODES_PER_LABEL = 24;
const LINKS_PER_NODE = 15;
const LINKS_PER_TYPE = 8;

/** Some nodes: those with any of the labels, or without labels any node. `examples` are known to be among them. */
export interface Kind {
  labels: readonly string[] | undefined;
  examples: readonly number[];
}

/** A way from one kind of node to another. */
export interface Way {
  type: string;
  isOutward: boolean;
  /** Of the node that it leads to. */
  labels: readonly string[];
}

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}

function admits({ labels }: Kind, others: readonly string[]): boolean {
  return !labels || labels.some((label) => others.includes(label));
}

function distinct(ways: Way[]): Way[] {
  return uniqueBy(ways, (way) => JSON.stringify(way));
}

export class GraphShape {
  readonly labels: ReadonlyMap<string, Usage>;
  readonly types: ReadonlyMap<string, Usage>;
  readonly #snapshot: Snapshot;
  readonly #samples = new Map<string, number[]>();
  readonly #waysOfNodes = new Map<number, Way[]>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.labels = snapshot.usage('label');
    this.types = snapshot.usage('type');
  }

  labelsWith(keys: readonly string[]): string[] {
    return [...this.labels].flatMap(([label, { properties }]) =>
      keys.some((key) => properties.includes(key)) ? label : [],
    );
  }

  /** Undefined if few nodes have the property. */
  exampleOf(key: string): PropertyValue | undefined {
    const nodes = this.labelsWith([key]).flatMap((label) => this.#sample(label));
    return nodes.map((node) => this.#snapshot.node(node)!.properties.get(key)).find((value) => value !== undefined);
  }

  /** As they are seen from `from`. Both sides are looked at, since a type may be rare on one. */
  waysBetween(from: Kind, to: Kind): Way[] {
    const forth = this.#nodesOf(from).flatMap((node) => this.#waysOf(node).filter(({ labels }) => admits(to, labels)));
    const back = this.#nodesOf(to).flatMap((node) =>
      this.#waysOf(node)
        .filter(({ labels }) => admits(from, labels))
        .map(({ type, isOutward }) => ({ type, isOutward: !isOutward, labels: this.#snapshot.node(node)!.labels })),
    );
    return distinct([...forth, ...back]);
  }

  #nodesOf({ labels = [], examples }: Kind): number[] {
    return [...examples.slice(0, NODES_PER_LABEL), ...labels.flatMap((label) => this.#sample(label))];
  }

  #sample(label: string): number[] {
    return getOrCreate(this.#samples, label, () => firstOf(this.#snapshot.nodeIds(label), NODES_PER_LABEL));
  }

  #waysOf(node: number): Way[] {
    return getOrCreate(this.#waysOfNodes, node, () => {
      checkpoint();
      const ways = (['out', 'in'] as const).flatMap((direction) =>
        this.#someLinks(node, direction).map(({ type, start, end }) => {
          const isOutward = direction === 'out';
          return { type, isOutward, labels: this.#snapshot.node(isOutward ? end : start)!.labels };
        }),
      );
      return distinct(ways);
    });
  }

  /** A hub's first links are all of one type, so it is asked for each. */
  #someLinks(node: number, direction: 'out' | 'in'): Link[] {
    const first = firstOf(this.#snapshot.links(node, direction, []), LINKS_PER_NODE);
    if (first.length < LINKS_PER_NODE) return first;
    return [...this.types.keys()].flatMap((type) =>
      firstOf(this.#snapshot.links(node, direction, [type]), LINKS_PER_TYPE),
    );
  }
}
