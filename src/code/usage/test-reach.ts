import { append } from '../../base/collections.ts';
import { linkAddresses } from './address-links.ts';
import { linkFiles } from './file-links.ts';
import type { Inventory, Part } from './inventory.ts';
import { linkOwners } from './owner-links.ts';
import { RunGraph } from './run-graph.ts';
import { DRIVES_BROWSER, linkRunner, startOf } from './runner-links.ts';
import type { Step } from './step.ts';
import type { TestFile } from './test-files.ts';
import { isShipped } from './traits.ts';

export interface SelectedTest {
  file: string;
  /** How many steps lead from it to the change. A changed test has 0. */
  distance: number;
  /** False if it only may reach the change. */
  certain: boolean;
  /** For a test that is not certain: the doubtful step that is nearest to the change. */
  reason?: string;
}

interface Visit {
  distance: number;
  doubt: Step['doubt'];
}

const hasBit = (bits: bigint, position: number): boolean => ((bits >> BigInt(position)) & 1n) === 1n;

/** Which tests may run which parts of a project. */
export class TestReach {
  readonly tests: readonly TestFile[];
  readonly run: RunGraph;
  readonly #bits: bigint[];
  /** The tests that may run anything, each with the reason. */
  readonly #opaque = new Map<TestFile, string>();

  constructor(inventory: Inventory, tests: readonly TestFile[]) {
    const run = (this.run = new RunGraph(inventory));
    this.tests = tests;
    linkOwners(run);
    linkFiles(run);
    linkAddresses(run);
    linkRunner(run, tests);
    const browser = run.links.hub(DRIVES_BROWSER);
    this.#bits = run.links.spread(tests.map((test, i) => [startOf(run, test), 1n << BigInt(i)]));
    const code = inventory.parts.filter((part) => isShipped(part) && part.source.family !== '' && part.parent);
    const inSight = this.#bitsOf(code.map(({ index }) => index));
    tests.forEach((test, i) => {
      if (hasBit(this.#bits[browser]!, i)) this.#opaque.set(test, 'it drives the application through a browser');
      else if (!hasBit(inSight, i)) this.#opaque.set(test, 'nothing is known of the code that it runs');
    });
  }

  /** The tests that reach any of these parts, or may. */
  testsOf(changed: readonly Part[]): SelectedTest[] {
    const nodes = changed.map(({ index }) => index);
    const bits = this.#bitsOf(nodes);
    const [certain, possible] = [this.#walkBack(nodes, bits, true), this.#walkBack(nodes, bits, false)];
    return this.tests.flatMap((test, i): SelectedTest[] => {
      if (!hasBit(bits, i)) return [];
      const [file, start] = [test.source.file.path, startOf(this.run, test)];
      if (certain.has(start)) return [{ file, distance: certain.get(start)!.distance, certain: true }];
      const { distance, doubt } = possible.get(start)!;
      return [{ file, distance, certain: false, reason: doubt!() }];
    });
  }

  /** The tests that may run any of the product's code, though no path leads there. */
  opaqueTests(): [file: string, reason: string][] {
    return [...this.#opaque].map(([{ source }, reason]) => [source.file.path, reason]);
  }

  /** Whether any test reaches a part, or may. */
  isReached({ index }: Part): boolean {
    return this.#bits[index] !== 0n;
  }

  #bitsOf(nodes: readonly number[]): bigint {
    return nodes.reduce((all, node) => all | this.#bits[node]!, 0n);
  }

  /** The shortest ways from the nodes that these tests reach to the changed ones. */
  #walkBack(changed: readonly number[], tests: bigint, isCertain: boolean): Map<number, Visit> {
    const visits = new Map<number, Visit>();
    const levels = new Map([[0, changed.map((node): [number, Step['doubt']] => [node, undefined])]]);
    for (const [distance, level] of levels) {
      for (const [node, doubt] of level) {
        if (visits.has(node)) continue;
        visits.set(node, { distance, doubt });
        for (const { from, gate, label } of this.run.links.linksInto(node)) {
          const passing = this.#bits[from]! & tests & (gate === undefined ? tests : this.#bits[gate]!);
          if (visits.has(from) || passing === 0n || (isCertain && label.doubt)) continue;
          append(levels, distance + (label.isFree ? 0 : 1), [from, doubt ?? label.doubt]);
        }
      }
    }
    return visits;
  }
}
