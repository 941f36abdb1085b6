/**
 * Copies a tree out of tree-sitter's heap. The public API crosses into WebAssembly for every property of every node,
 * which costs more than parsing does, so this reads the `Subtree` structs (lib/src/subtree.h) directly. Their layout
 * is private, so web-tree-sitter's version is pinned and a test compares the copy with what the public API gives.
 */
import { NONE } from '../../../base/collections.ts';
import { ERROR_SYMBOL, type GrammarTables, Role } from './grammar-tables.ts';
import { SyntaxNode, type SyntaxSource } from './syntax-node.ts';

/** What lies deeper is copied as an empty `ERROR`, so that code may recurse over a tree. Hidden nodes count. */
const MAX_DEPTH = 2000;
/** Copying takes too much stack to go all the way down at once. */
const DEPTH_OF_ONE_PASS = 500;

/** A `Subtree` is two words: a small leaf packed in place, or else a pointer to the struct below. */
const SUBTREE_WORDS = 2;
const INLINE_BIT = 1;
const INLINE_EXTRA_BIT = 1 << 3;
const INLINE_MISSING_BIT = 1 << 5;

/** Word offsets in `SubtreeHeapData`. Its children lie just before it. */
const PADDING_BYTES = 1;
const PADDING_ROWS = 2;
const SIZE_BYTES = 4;
const SIZE_ROWS = 5;
const ERROR_COST = 8;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const FLAGS = 11;
const PRODUCTION = 16;
const EXTRA_BIT = 1 << 2;
const MISSING_BIT = 1 << 9;

const NEWLINE = 10;

class TreeCopier {
  readonly #heap: Int32Array;
  readonly #tables: GrammarTables;
  readonly #source: SyntaxSource;
  /** The parts and tokens of the nodes that are still open, outermost first. */
  readonly #openParts: SyntaxNode[] = [];
  readonly #openTokens: string[] = [];
  #partCount = 0;
  #tokenCount = 0;
  #lastToken = '';
  /** The end of what has been copied. The text is UTF-16, so two bytes make one offset. */
  #bytes = 0;
  #line = 1;
  #depth = 0;
  #passEnd = DEPTH_OF_ONE_PASS;
  /** The nodes whose children are left to a later pass, each with where the copier stood. */
  readonly #unfilled: { node: SyntaxNode; data: number; bytes: number; line: number; depth: number }[] = [];

  constructor(heap: Int32Array, tables: GrammarTables, text: string) {
    this.#heap = heap;
    this.#tables = tables;
    this.#source = { text, tokens: [] };
  }

  copy(root: number): SyntaxNode {
    this.#copySubtree(root, 0, NONE);
    for (const { node, data, bytes, line, depth } of this.#unfilled) {
      [this.#bytes, this.#line, this.#depth, this.#passEnd] = [bytes, line, depth, depth + DEPTH_OF_ONE_PASS];
      this.#fill(node, data);
    }
    return this.#openParts[0]!;
  }

  #copySubtree(slot: number, alias: number, fields: readonly string[]): void {
    const heap = this.#heap;
    const head = heap[slot]!;
    if (head & INLINE_BIT) {
      const lengths = heap[slot + 1]!;
      const start = this.#bytes + ((lengths >> 16) & 0xff);
      this.#line += (lengths >> 8) & 0xf;
      this.#bytes = start + (lengths >>> 24);
      this.#addLeaf(alias || (head >> 8) & 0xff, start, this.#line, fields, (head & INLINE_MISSING_BIT) !== 0);
      return;
    }

    const data = head >> 2;
    const isTooDeep = this.#depth === MAX_DEPTH && heap[data + CHILD_COUNT] !== 0;
    const symbol = isTooDeep ? ERROR_SYMBOL : alias || heap[data + SYMBOL]! & 0xffff;
    const role = this.#tables.roles[symbol];
    const hasChildren = !isTooDeep && heap[data + CHILD_COUNT] !== 0;
    if (hasChildren && role === Role.Hidden) return this.#copyChildren(data, fields);

    const start = this.#bytes + heap[data + PADDING_BYTES]!;
    const line = this.#line + heap[data + PADDING_ROWS]!;
    const end = start + heap[data + SIZE_BYTES]!;
    const hasError =
      heap[data + ERROR_COST] !== 0 || (heap[data + FLAGS]! & MISSING_BIT) !== 0 || symbol === ERROR_SYMBOL;
    if (hasChildren && role === Role.Named) {
      const node = this.#addNode(symbol, start, end, line, fields, hasError);
      if (this.#depth < this.#passEnd) this.#fill(node, data);
      else {
        this.#unfilled.push({ node, data, bytes: this.#bytes, line: this.#line, depth: this.#depth });
        this.#bytes = end;
        this.#line = line + heap[data + SIZE_ROWS]!;
      }
      node.endLine = this.#lastLine(node);
    } else {
      this.#bytes = end;
      this.#line = line + heap[data + SIZE_ROWS]!;
      this.#addLeaf(symbol, start, line, fields, hasError);
    }
  }

  /** `outerFields` are those that a hidden parent fills. */
  #copyChildren(data: number, outerFields: readonly string[]): void {
    this.#depth++;
    const heap = this.#heap;
    const { aliases, fields } = this.#tables.productions[heap[data + PRODUCTION]! >>> 16]!;
    let position = 0;
    for (let slot = data - heap[data + CHILD_COUNT]! * SUBTREE_WORDS; slot < data; slot += SUBTREE_WORDS) {
      const head = heap[slot]!;
      const isExtra = head & INLINE_BIT ? head & INLINE_EXTRA_BIT : heap[(head >> 2) + FLAGS]! & EXTRA_BIT;
      if (isExtra) {
        this.#copySubtree(slot, 0, NONE);
      } else if (position >= aliases.length) {
        // Only an error has more children than any production.
        this.#copySubtree(slot, 0, outerFields);
      } else {
        const own = fields[position];
        const all = own && outerFields.length > 0 ? [...own, ...outerFields] : (own ?? outerFields);
        this.#copySubtree(slot, aliases[position++]!, all);
      }
    }
    this.#depth--;
  }

  #fill(node: SyntaxNode, data: number): void {
    const firstPart = this.#partCount;
    const firstToken = this.#tokenCount;
    this.#copyChildren(data, NONE);

    if (this.#partCount > firstPart) {
      const parts = this.#openParts.slice(firstPart, this.#partCount);
      let areAllNamed = true;
      for (const part of parts) {
        part.parent = node;
        areAllNamed &&= part.isNamed;
      }
      node.parts = parts;
      node.children = areAllNamed ? parts : parts.filter((part) => part.isNamed);
    }
    const { tokens } = this.#source;
    node.firstToken = tokens.length;
    for (let at = firstToken; at < this.#tokenCount; at++) tokens.push(this.#openTokens[at]!);
    node.endToken = tokens.length;

    this.#partCount = firstPart;
    this.#tokenCount = firstToken;
    this.#lastToken = '';
  }

  #addLeaf(symbol: number, start: number, line: number, fields: readonly string[], hasError: boolean): void {
    const role = this.#tables.roles[symbol];
    if (role === Role.Named || (role === Role.Token && fields.length > 0)) {
      const node = this.#addNode(symbol, start, this.#bytes, line, fields, hasError);
      node.endLine = this.#lastLine(node);
      node.isNamed = role === Role.Named;
    }
    if (role === Role.Token) this.#lastToken = this.#openTokens[this.#tokenCount++] = this.#tables.types[symbol]!;
  }

  #addNode(
    symbol: number,
    start: number,
    end: number,
    line: number,
    fields: readonly string[],
    hasError: boolean,
  ): SyntaxNode {
    const node = new SyntaxNode(this.#source, this.#tables.types[symbol] ?? 'ERROR', start >> 1, end >> 1, line);
    if (fields.length > 0) {
      node.fieldName = fields[0]!;
      node.fieldNames = fields;
    }
    node.hasError = hasError;
    node.tokenBefore = this.#lastToken;
    this.#lastToken = '';
    this.#openParts[this.#partCount++] = node;
    return node;
  }

  /** Of the node that has just been copied. */
  #lastLine(node: SyntaxNode): number {
    const endsWithNewline = this.#line > node.line && this.#source.text.charCodeAt(node.end - 1) === NEWLINE;
    return endsWithNewline ? this.#line - 1 : this.#line;
  }
}

/** `treeAddress` is that of a `TSTree`, whose first member is its root. */
export function copyTree(memory: ArrayBuffer, treeAddress: number, tables: GrammarTables, text: string): SyntaxNode {
  return new TreeCopier(new Int32Array(memory), tables, text).copy(treeAddress >> 2);
}
