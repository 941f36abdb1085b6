import { getOrCreate } from '../../../base/collections.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { SourceFile } from '../answer.ts';
import { clipLine, GAP, renderHeading, renderLine } from '../render.ts';

/** The source lines of an answer so far. It never takes more characters, as rendered, than it was given. */
export class LineSelection {
  readonly #graph: CodeGraph;

  readonly #chosen = new Map<string, Set<number>>();
  /** The characters that are left. */
  room: number;
  maxFiles: number;

  constructor(graph: CodeGraph, room: number, maxFiles: number) {
    this.#graph = graph;
    this.room = room;
    this.maxFiles = maxFiles;
  }

  has(path: string, line: number): boolean {
    return this.#chosen.get(path)?.has(line) ?? false;
  }

  hasFile(path: string): boolean {
    return this.#chosen.has(path);
  }

  get isEmpty(): boolean {
    return this.#chosen.size === 0;
  }

  /** Whether another line of this file could be added at all. */
  admits(path: string): boolean {
    return this.#chosen.has(path) || this.#chosen.size < this.maxFiles;
  }

  /** What adding these lines would take. Closing a gap gives its mark back. */
  cost(path: string, numbers: readonly number[]): number {
    const chosen = this.#chosen.get(path);
    if (!this.admits(path)) return Infinity;
    const source = this.#graph.lines(path);
    const added = new Set<number>();
    const isShown = (number: number): boolean => added.has(number) || (chosen?.has(number) ?? false);
    // Each run of lines is charged for a gap, though the first has none before it.
    let cost = chosen ? 0 : renderHeading(path).length + 2 - (GAP.length + 1);
    for (const number of numbers) {
      if (isShown(number)) continue;
      const newRuns = 1 - Number(isShown(number - 1)) - Number(isShown(number + 1));
      cost += renderLine({ number, text: clipLine(source[number - 1]!) }).length + 1 + newRuns * (GAP.length + 1);
      added.add(number);
    }
    return cost;
  }

  /** Adds all the lines, or none if they would take more than `limit`. */
  add(path: string, numbers: readonly number[], limit: number = this.room): boolean {
    if (numbers.length === 0) return true;
    const cost = this.cost(path, numbers);
    if (cost > Math.min(limit, this.room)) return false;
    this.room -= cost;
    const chosen = getOrCreate(this.#chosen, path, () => new Set());
    for (const number of numbers) chosen.add(number);
    return true;
  }

  /** Adds the longest start of the lines that fits, and returns its length. */
  addStart(path: string, numbers: readonly number[], limit: number = this.room): number {
    const floor = this.room - limit;
    const firstLeftOut = numbers.findIndex((number) => !this.add(path, [number], this.room - floor));
    return firstLeftOut < 0 ? numbers.length : firstLeftOut;
  }

  /** A gap that hides a blank line or a bracket is more in the way than what it hides. */
  closeSmallGaps(): void {
    for (const [path, chosen] of this.#chosen) {
      const source = this.#graph.lines(path);
      const sorted = [...chosen].toSorted((a, b) => a - b);
      sorted.forEach((number, i) => {
        const hidden = lineRange(number + 1, Math.min((sorted[i + 1] ?? 0) - 1, number + 4));
        if (hidden.length < 4 && hidden.every((line) => !/\w/.test(source[line - 1]!))) this.add(path, hidden);
      });
    }
  }

  /** In the order in which the files were first chosen. */
  files(): SourceFile[] {
    return [...this.#chosen].map(([path, chosen]) => {
      const source = this.#graph.lines(path);
      const numbers = [...chosen].toSorted((a, b) => a - b);
      return { path, lines: numbers.map((number) => ({ number, text: clipLine(source[number - 1]!) })) };
    });
  }
}

export function lineRange(first: number, last: number): number[] {
  const numbers: number[] = [];
  for (let number = first; number <= last; number++) numbers.push(number);
  return numbers;
}
