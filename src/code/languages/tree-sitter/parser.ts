import { type Language, Parser, type Tree } from 'web-tree-sitter';
import { getOrCreate } from '../../../base/collections.ts';
import { messageOf } from '../../../base/errors.ts';
import { parseResolved } from '../frame/conflict-markers.ts';
import { copyTree } from './copy-tree.ts';
import { addressOf, type GrammarTables, readGrammarTables } from './grammar-tables.ts';
import { type GrammarName, type Heap, loadGrammar } from './runtime.ts';
import type { SyntaxNode } from './syntax-node.ts';

/**
 * Work is counted, never timed, so that a pause or a busy machine can't cost a file. A step is a hundred of the parser's
 * operations, or 25 pieces of text for its lexer. Ordinary code takes under a third of its allowance.
 */
const BASE_STEPS = 10_000;
const STEPS_PER_CHARACTER = 0.2;
const STEPS_PER_PIECE = 0.04;
/** Short, since a scanner that looks far ahead or asks for its column has the text copied in again each time. */
const PIECE_LENGTH = 200;

/** It ends with a whole character. */
function pieceAt(text: string, at: number): string {
  const isSplit = (text.codePointAt(at + PIECE_LENGTH - 1) ?? 0) > 0xffff;
  return text.slice(at, at + PIECE_LENGTH + Number(isSplit));
}

export class SyntaxParser {
  readonly #language: Language;
  readonly #heap: Heap;
  readonly #tables: GrammarTables;
  #parser: Parser;

  constructor(language: Language, heap: Heap) {
    this.#language = language;
    this.#heap = heap;
    this.#tables = readGrammarTables(language, heap.buffer);
    this.#parser = new Parser().setLanguage(language);
  }

  /** Gives the root of what could be parsed, and throws the reason if the text takes too many steps. */
  parse(text: string, maxSteps: number = BASE_STEPS + STEPS_PER_CHARACTER * text.length): SyntaxNode {
    return parseResolved(text, (version) => this.#parseWithin(version, maxSteps));
  }

  #parseWithin(text: string, maxSteps: number): SyntaxNode {
    let steps = 0;
    const tree = this.#treeOf(text, (more) => (steps += more) > maxSteps);
    if (!tree || steps > maxSteps) {
      tree?.delete();
      // Otherwise the next parse would resume this one.
      this.#parser.reset();
      throw new Error('too tangled to parse');
    }
    try {
      return copyTree(this.#heap.buffer, addressOf(tree), this.#tables, text);
    } finally {
      tree.delete();
    }
  }

  /** `spend` counts steps, and says whether there have been too many. */
  #treeOf(text: string, spend: (steps: number) => boolean): Tree | null {
    try {
      return this.#parser.parse((at) => (spend(STEPS_PER_PIECE) ? '' : pieceAt(text, at)), null, {
        progressCallback: () => spend(1),
      });
    } catch (error) {
      // A trap in a grammar's scanner leaves the parser halfway through a step.
      this.#parser = new Parser().setLanguage(this.#language);
      throw new Error(`The parser failed on it: ${messageOf(error)}`, { cause: error });
    }
  }
}

const parsers = new Map<GrammarName, Promise<SyntaxParser>>();

/** This thread's parser for a grammar. */
export function loadParser(name: GrammarName): Promise<SyntaxParser> {
  return getOrCreate(parsers, name, async () => {
    const { language, heap } = await loadGrammar(name);
    return new SyntaxParser(language, heap);
  });
}
