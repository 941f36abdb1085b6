import { type Language, Parser, type Tree } from 'web-tree-sitter';
import { getOrCreate } from '../../../base/collections.ts';
import { messageOf } from '../../../base/errors.ts';
import { hasConflictMarkers, resolveConflicts } from './conflict-markers.ts';
import { copyTree } from './copy-tree.ts';
import { addressOf, type GrammarTables, readGrammarTables } from './grammar-tables.ts';
import { type GrammarName, type Heap, loadGrammar } from './runtime.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** Enough for the largest file that is indexed, even on a busy machine. */
const TIME_LIMIT_MS = 10_000;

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

  /**
   * Gives the root of what could be parsed, and throws the reason if the text takes too long.
   * Of a merge conflict it reads both sides if they parse one after the other, and otherwise the first.
   */
  parse(text: string, timeLimitMs = TIME_LIMIT_MS): SyntaxNode {
    const deadline = performance.now() + timeLimitMs;
    const root = this.#parseUntil(text, deadline);
    if (!root.hasError || !hasConflictMarkers(text)) return root;
    const merged = this.#parseUntil(resolveConflicts(text, 'both'), deadline);
    return merged.hasError ? this.#parseUntil(resolveConflicts(text, 'ours'), deadline) : merged;
  }

  #parseUntil(text: string, deadline: number): SyntaxNode {
    const tree = this.#treeOf(text, deadline);
    if (!tree) {
      // Otherwise the next parse would resume this one.
      this.#parser.reset();
      throw new Error('It takes too long to parse.');
    }
    try {
      return copyTree(this.#heap.buffer, addressOf(tree), this.#tables, text);
    } finally {
      tree.delete();
    }
  }

  #treeOf(text: string, deadline: number): Tree | null {
    try {
      return this.#parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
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
