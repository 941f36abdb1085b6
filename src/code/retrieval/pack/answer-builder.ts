import type { CodeGraph } from '../../store/code-graph.ts';
import { type Answer, emptyAnswer } from '../answer.ts';
import type { Packing } from './symbols.ts';
import { renderAnswer } from '../render.ts';
import { LineSelection } from './selection.ts';

export interface AnswerBudget {
  characters: number;
  files: number;
  /** How many files a list of every occurrence may take, if that is more. */
  listedFiles?: number;
}

type Notes = Omit<Answer, 'files'>;

/** An answer in the making. Source and the notes around it draw on one budget, so the whole never exceeds it. */
export class AnswerBuilder implements Packing {
  readonly graph: CodeGraph;
  readonly budget: AnswerBudget;
  readonly selection: LineSelection;
  #notes: Answer = emptyAnswer();

  constructor(graph: CodeGraph, budget: AnswerBudget) {
    this.graph = graph;
    this.budget = budget;
    this.selection = new LineSelection(graph, budget.characters, budget.files);
  }

  /** A part of the whole budget, in characters. */
  share(fraction: number): number {
    return Math.floor(this.budget.characters * fraction);
  }

  /** Adds a note if it fits within `limit`. */
  note<Section extends keyof Notes>(section: Section, note: Notes[Section][number], limit = Infinity): boolean {
    const notes = { ...this.#notes, [section]: [...this.#notes[section], note] };
    const cost = renderAnswer(notes).length - renderAnswer(this.#notes).length;
    if (cost > Math.min(limit, this.selection.room)) return false;
    this.selection.room -= cost;
    this.#notes = notes;
    return true;
  }

  /** Adds a note that lists things, with as many of its `count` items as fit. */
  noteList<Section extends keyof Notes>(
    section: Section,
    count: number,
    withItems: (count: number) => Notes[Section][number],
    limit?: number,
  ): void {
    for (let kept = count; kept >= 0; kept = Math.min(kept - 1, Math.floor(kept * 0.75))) {
      if (this.note(section, withItems(kept), limit)) return;
    }
  }

  finish(): Answer {
    this.selection.closeSmallGaps();
    return { ...this.#notes, files: this.selection.files() };
  }
}
