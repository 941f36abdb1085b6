import { NONE } from '../../../../base/collections.ts';
import type { Node } from './node.ts';
import { PLACE_WIDTH, SOFT_KEYWORDS, Tokens } from './tokenize.ts';

/** The parser and the extractor recurse. This limit suits the stack of every thread. */
const MAX_DEPTH = 200;
const OPENERS = new Set(['(', '[', '{', '<string>']);
const CLOSERS = new Set([')', ']', '}', '</string>']);
export const NAMES: ReadonlySet<string> = new Set(['<name>', ...SOFT_KEYWORDS]);

/** Steps through tokens, and makes nodes of those that it has passed. It notes errors, and never throws. */
export class Cursor {
  /** The position and the kind of the next token. */
  at: number = 0;
  kind: string;
  hasError: boolean;
  /** What `pruned` has cut off, to be read as statements. */
  readonly cuttings: Node[] = [];
  /** Whether long statements are passed over, to be parsed when they are read. Their errors then go unnoticed. */
  readonly defers: boolean;
  readonly #text: string;
  readonly #kinds: readonly string[];
  readonly #places: Int32Array;
  /** The last token passed, other than the end of a line or a block. */
  #last = 0;
  #depth = 0;

  constructor(text: string, defers: boolean) {
    ({ kinds: this.#kinds, places: this.#places, hasError: this.hasError } = new Tokens(text));
    this.#text = text;
    this.defers = defers;
    this.kind = this.#kinds[0]!;
  }

  /** How many tokens are left of the statement. */
  get remaining(): number {
    return this.#kinds.indexOf('<newline>', this.at) - this.at;
  }

  /** The kind of the statement's last token. */
  get lastKind(): string {
    return this.peek(this.remaining - 1);
  }

  /** Goes to a token, as if it had just passed the one before. */
  moveTo(at: number): void {
    this.at = at;
    this.#last = at - 1;
    this.kind = this.#kinds[at]!;
  }

  peek(offset: number): string {
    return this.#kinds[this.at + offset] ?? '';
  }

  is(kind: string): boolean {
    return this.kind === kind;
  }

  /** Returns the kind that it has passed. */
  advance(): string {
    const { kind } = this;
    if (kind !== '<newline>' && kind !== '<dedent>') this.#last = this.at;
    this.kind = this.#kinds[++this.at]!;
    return kind;
  }

  accept(kind: string): boolean {
    return this.kind === kind && this.advance() === kind;
  }

  expect(kind: string): boolean {
    const isThere = this.accept(kind);
    this.hasError ||= !isThere;
    return isThere;
  }

  /** Passes a token that fits nowhere, or the whole of the brackets that it opens. */
  skip(): void {
    this.hasError = true;
    let open = 0;
    do open += Number(OPENERS.has(this.kind)) - Number(CLOSERS.has(this.advance()));
    while (open > 0 && !this.is('<newline>'));
  }

  /** The node from the token `first` to the last one passed. Its text is empty if `first` is still to come. */
  node(type: string, first: number, children: readonly Node[] = NONE, mark = ''): Node {
    const places = this.#places;
    const from = first * PLACE_WIDTH;
    const to = this.#last * PLACE_WIDTH;
    const line = places[from + 2]!;
    let height = 0;
    for (const child of children) height = Math.max(height, child.height + 1);
    return {
      type,
      text: this.#text.slice(places[from], places[to + 1]),
      line,
      endLine: Math.max(line, places[to + 3]!),
      children,
      mark,
      height,
      annotation: undefined,
      decorators: NONE,
      body: NONE,
      clauses: NONE,
      isTopLevel: false,
    };
  }

  /** The next token as a node. */
  leaf(type: string): Node {
    this.advance();
    return this.node(type, this.at - 1);
  }

  /** Stands for a part that is left out. */
  absent(): Node {
    return this.node('absent', this.at);
  }

  /** Stands for a part that must not be left out. */
  missing(): Node {
    this.hasError = true;
    return this.absent();
  }

  name(): Node {
    return NAMES.has(this.kind) ? this.leaf('name') : this.missing();
  }

  /** Recurses, unless that would go too deep. Whoever reads the list or the line around it then passes the rest. */
  nested(parse: (cursor: Cursor, level: number) => Node, level = 0): Node {
    if (this.#depth >= MAX_DEPTH) return this.missing();
    this.#depth++;
    const node = parse(this, level);
    this.#depth--;
    return node;
  }

  /** A chain such as `a + b + …` grows tall without any recursion, so it is cut into pieces. */
  pruned(node: Node): Node {
    if (node.height < MAX_DEPTH) return node;
    this.cuttings.push(node);
    return this.absent();
  }

  /** Adds to `items` what can be parsed up to `closer`, which it passes. A separator may follow the last. */
  listUpTo(closer: string, parse: (cursor: Cursor) => Node, items: Node[] = [], separator = ','): Node[] {
    while (!this.is(closer) && !this.is('<newline>') && !CLOSERS.has(this.kind)) {
      const first = this.at;
      const item = parse(this);
      if (this.at > first) items.push(item);
      if (this.at === first) this.skip();
      else if (separator !== '' && !this.is(closer)) this.expect(separator);
    }
    this.expect(closer);
    return items;
  }
}
