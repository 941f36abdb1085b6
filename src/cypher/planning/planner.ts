import { append } from '../../base/collections.ts';
import type { Budget } from '../execution/budget.ts';
import type { Graph } from '../graph.ts';
import { limitError } from '../limits.ts';
import type { Condition, HopTest, Link, NamedPath, Pattern } from '../semantics/steps.ts';
import { BOOLEAN, type Slot, slotPassedTo, slotsUsed, type Term } from '../semantics/terms.ts';
import { bestAccess, labelsOf, type Situation } from './access.ts';
import { Estimates, selectivity } from './estimates.ts';
import { type Move, OPPOSITE, type Traversal } from './moves.ts';

const MAX_PATTERN_SIZE = 1000;
/** A larger pattern is planned once, from its cheapest node. */
const MOST_STARTS_TRIED = 12;

function mayShareRelationship(a: Link, b: Link): boolean {
  return a.types.length === 0 || b.types.length === 0 || a.types.some((type) => b.types.includes(type));
}

/** One ordering of a pattern: it follows the cheapest link that it can, and tests each condition as soon as it can. */
class Ordering implements Situation {
  readonly moves: Move[] = [];
  readonly estimates: Estimates;
  /** The rows that all its moves are expected to read. */
  cost = 0;
  #rows = 1;
  readonly #pattern: Pattern;
  readonly #budget: Budget;
  readonly #pending: Set<Slot>;
  readonly #linksLeft: Set<Link>;
  /** The conditions not yet placed, with the slots of this pattern that each needs. */
  readonly #waiting = new Map<Condition, Slot[]>();
  readonly #conditions = new Map<Slot, Condition[]>();
  readonly #links = new Map<Slot, Link[]>();

  constructor(pattern: Pattern, estimates: Estimates, budget: Budget) {
    this.estimates = estimates;
    this.#pattern = pattern;
    this.#budget = budget;
    this.#pending = new Set([...pattern.nodes, ...[...pattern.links, ...pattern.paths].map(({ slot }) => slot)]);
    this.#linksLeft = new Set(pattern.links);
    for (const link of pattern.links) for (const end of new Set([link.from, link.to])) append(this.#links, end, link);
    for (const condition of pattern.conditions.filter(({ isVolatile }) => !isVolatile)) {
      const uses = [...slotsUsed(condition.term)];
      this.#waiting.set(condition, uses.filter(this.isPending));
      for (const slot of uses) append(this.#conditions, slot, condition);
    }
  }

  readonly isPending = (slot: Slot): boolean => this.#pending.has(slot);
  readonly conditionsOn = (slot: Slot): readonly Condition[] => this.#conditions.get(slot) ?? [];
  readonly linksAt = (slot: Slot): readonly Link[] => this.#links.get(slot) ?? [];

  /** With no first node, it starts from those that earlier clauses found, or else from the cheapest. */
  complete(first: Slot | undefined): this {
    for (const slot of new Set(this.#pattern.given)) this.moves.push({ kind: 'verify', slot });
    this.#settle();
    if (first !== undefined) this.#start(first);
    while (this.#followCheapestLink() || this.#startAtCheapestNode()) this.#budget.tick(this.#pending.size);
    for (const link of this.#linksLeft) this.#findShortest(link);
    for (const condition of this.#pattern.conditions)
      if (condition.isVolatile) this.moves.push({ kind: 'filter', condition });
    return this;
  }

  #startAtCheapestNode(): boolean {
    const priced = this.#pattern.nodes
      .filter(this.isPending)
      .map((slot) => ({ slot, rows: bestAccess(slot, this).rows }));
    if (priced.length > 0) this.#start(priced.reduce((best, next) => (next.rows < best.rows ? next : best)).slot);
    return priced.length > 0;
  }

  #start(slot: Slot): void {
    const { access, rows, basis } = bestAccess(slot, this);
    this.moves.push({ kind: 'start', slot, access });
    this.#pending.delete(slot);
    if (access.kind === 'scan' || access.kind === 'lookup') {
      const [scanned] = labelsOf(slot, this);
      if (scanned) this.#waiting.delete(scanned.basis);
    }
    this.#read(rows);
    this.#settle(basis);
  }

  #followCheapestLink(): boolean {
    let best: { link: Link; fanOut: number; kept: number } | undefined;
    for (const link of this.#linksLeft) {
      if (link.shortest || (this.isPending(link.from) && this.isPending(link.to))) continue;
      const [from, to] = this.isPending(link.from) ? [link.to, link.from] : [link.from, link.to];
      const fanOut = this.estimates.fanOut(link, labelsOf(from, this)[0]?.label);
      const share = this.isPending(to)
        ? this.conditionsOn(to).reduce((product, { term }) => product * selectivity(term), 1)
        : 1 / this.estimates.nodes(labelsOf(to, this)[0]?.label);
      if (!best || fanOut * share < best.kept) best = { link, fanOut, kept: fanOut * share };
    }
    if (!best) return false;
    const traversal = this.#traverse(best.link);
    this.moves.push(this.#moveFor(traversal));
    this.#read(best.fanOut);
    if (traversal.isInto) this.#rows *= best.kept / best.fanOut;
    this.#settle();
    return true;
  }

  #moveFor(traversal: Traversal): Move {
    const { link } = traversal;
    if (!link.length) return { kind: 'expand', ...traversal };
    const keepsList =
      link.isVisible || this.#pattern.links.some((other) => other !== link && mayShareRelationship(link, other));
    const onlyEndsMatter = this.#pattern.ignoresRepeats && !keepsList && link.length.min <= 1;
    return onlyEndsMatter ? { kind: 'reach', ...traversal } : { kind: 'trails', keepsList, ...traversal };
  }

  #findShortest(link: Link): void {
    const traversal = this.#traverse(link);
    const path = this.#pathOf(link);
    if (path) this.#pending.delete(path.slot);
    this.moves.push({ kind: 'shortest', path, conditions: this.#takeReady(), ...traversal });
  }

  #traverse(link: Link): Traversal {
    const isReversed = this.isPending(link.from);
    const [from, to] = isReversed ? [link.to, link.from] : [link.from, link.to];
    const rivals = this.#pattern.links.filter(
      (other) => !this.#linksLeft.has(other) && mayShareRelationship(link, other),
    );
    const traversal: Traversal = {
      link,
      from,
      to,
      direction: isReversed ? OPPOSITE[link.direction] : link.direction,
      isReversed,
      isInto: !this.isPending(to),
      rivals: rivals.map(({ slot }) => slot),
      hopTests: link.length ? [...link.hopTests, ...this.#hopTestsFor(link)] : [],
    };
    this.#linksLeft.delete(link);
    this.#pending.delete(link.slot);
    this.#pending.delete(to);
    return traversal;
  }

  #pathOf(link: Link): NamedPath | undefined {
    return this.#pattern.paths.find(({ links }) => links.includes(link.slot));
  }

  /** `all(r IN relationships(p) WHERE …)` and its like can cut a search short, and not only judge what it finds. */
  #hopTestsFor(link: Link): HopTest[] {
    const path = this.#pathOf(link)?.slot ?? NaN;
    return [...this.#waiting.keys()].flatMap(({ term }): HopTest[] => {
      if (term.kind !== 'quantifier' || (term.quantifier !== 'all' && term.quantifier !== 'none')) return [];
      const [list, where] = term.operands;
      if ([...slotsUsed(where)].some(this.isPending)) return [];
      const test: Term = term.quantifier === 'all' ? where : { kind: 'not', operands: [where], type: BOOLEAN };
      if (slotPassedTo('nodes', list) === path) return [{ of: 'node', slot: term.slot, term: test }];
      const isOfLink =
        slotPassedTo('relationships', list) === path || (list.kind === 'slot' && list.slot === link.slot);
      return isOfLink ? [{ of: 'relationship', slot: term.slot, term: test }] : [];
    });
  }

  #read(rowsForEach: number): void {
    this.#rows *= rowsForEach;
    this.cost += this.#rows;
  }

  #takeReady(): Condition[] {
    const ready = [...this.#waiting].filter(([, needs]) => !needs.some(this.isPending)).map(([condition]) => condition);
    for (const condition of ready) this.#waiting.delete(condition);
    return ready;
  }

  /** Adds the paths and the conditions that have become possible. */
  #settle(allowedFor?: Condition): void {
    for (const path of this.#pattern.paths) {
      if (!this.isPending(path.slot) || [path.start, ...path.links].some(this.isPending)) continue;
      this.moves.push({ kind: 'path', path });
      this.#pending.delete(path.slot);
    }
    for (const condition of this.#takeReady()) {
      this.moves.push({ kind: 'filter', condition });
      if (condition !== allowedFor) this.#rows *= selectivity(condition.term);
    }
  }
}

/** Tries each node as the start, and keeps the plan that should read the fewest rows. */
export function planPattern(pattern: Pattern, graph: Graph, budget: Budget): Move[] {
  if (pattern.nodes.length + pattern.links.length > MAX_PATTERN_SIZE) {
    throw limitError('query_size', `A pattern has over ${MAX_PATTERN_SIZE} nodes and relationships. Split it up.`);
  }
  const estimates = new Estimates(graph);
  const starts = pattern.nodes.length <= MOST_STARTS_TRIED ? pattern.nodes : [];
  const orderings = [undefined, ...starts].map((first) => new Ordering(pattern, estimates, budget).complete(first));
  return orderings.reduce((best, ordering) => (ordering.cost < best.cost ? ordering : best)).moves;
}
