import { NONE } from '../../../base/collections.ts';

/** What the nodes of one tree share. */
export interface SyntaxSource {
  readonly text: string;
  /** The anonymous tokens of all the nodes, each node's in one run. Far cheaper than a list for each. */
  readonly tokens: string[];
}

/** A node of a syntax tree, in plain JavaScript: walk it as freely as you like. Only the copier writes to it. */
export class SyntaxNode {
  readonly type: string;
  /** Offsets into the text. */
  readonly start: number;
  readonly end: number;
  /** Lines count from 1. */
  line: number;
  /** The line of its last character. */
  endLine: number = 0;
  parent: SyntaxNode | undefined = undefined;
  /** The field of its parent that it fills, or empty. */
  fieldName: string = '';
  /** Every such field, innermost first: a few grammars nest them. */
  fieldNames: readonly string[] = NONE;
  /** The anonymous token just before it in its parent, such as `=` or `:`, or empty. */
  tokenBefore: string = '';
  /** Whether it is or holds a syntax error. What the parser skipped is in nodes of the type `ERROR`. */
  hasError: boolean = false;
  /** False for an anonymous token. */
  isNamed: boolean = true;
  /** Its named children, without comments. */
  children: readonly SyntaxNode[] = NONE;
  /** Its children, and those anonymous tokens that fill a field, such as an operator. */
  parts: readonly SyntaxNode[] = NONE;
  firstToken: number = 0;
  endToken: number = 0;
  readonly #source: SyntaxSource;

  constructor(source: SyntaxSource, type: string, start: number, end: number, line: number) {
    this.#source = source;
    this.type = type;
    this.start = start;
    this.end = end;
    this.line = line;
  }

  get text(): string {
    return this.#source.text.slice(this.start, this.end);
  }

  /** Its own anonymous tokens, in order: keywords, operators and punctuation. */
  get tokens(): string[] {
    return this.#source.tokens.slice(this.firstToken, this.endToken);
  }

  /** The child of its parent that comes so many places after it: -1 gives the one before. */
  sibling(offset: number): SyntaxNode | undefined {
    const siblings = this.parent?.children ?? NONE;
    // A generated file may have very many items.
    let [low, high] = [0, siblings.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (siblings[middle]!.start < this.start) low = middle + 1;
      else high = middle;
    }
    return siblings[siblings.indexOf(this, low) + offset];
  }

  /** Gives a tree that was parsed from a piece of a file the lines that it has in that file. */
  moveDown(lines: number): void {
    this.line += lines;
    this.endLine += lines;
    for (const part of this.parts) part.moveDown(lines);
  }

  /** The first child in a field. If that is an anonymous token, its `type` is its text. */
  field(name: string): SyntaxNode | undefined {
    for (const part of this.parts) if (part.fills(name)) return part;
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.parts.filter((part) => part.fills(name));
  }

  fills(field: string): boolean {
    return this.fieldName === field || (this.fieldNames.length > 1 && this.fieldNames.includes(field));
  }

  /** The first child of a type. */
  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  childrenOfType(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** The first child that directly follows an anonymous token, for grammars that name few fields. */
  after(token: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.tokenBefore === token) return child;
    return undefined;
  }

  /** A node in its place that holds it and the siblings after it, for a grammar that leaves side by side what belongs together. */
  groupedWith(type: string, later: readonly SyntaxNode[]): SyntaxNode {
    const last = later.at(-1) ?? this;
    const group = new SyntaxNode(this.#source, type, this.start, last.end, this.line);
    const { parent, fieldName, fieldNames, tokenBefore } = this;
    const children = [this, ...later];
    for (const child of children) child.parent = group;
    return Object.assign(group, { parent, fieldName, fieldNames, tokenBefore, children, endLine: last.endLine });
  }

  /** Whether one of its own anonymous tokens is this one, such as `static`. */
  has(token: string): boolean {
    const { tokens } = this.#source;
    for (let at = this.firstToken; at < this.endToken; at++) if (tokens[at] === token) return true;
    return false;
  }
}

/** Nodes as an indented outline, for exploring a grammar and for tests. */
export function outlineOf(node: SyntaxNode, indent = ''): string {
  const fields = node.fieldNames.map((field) => `${field}: `).join('');
  const detail = node.children.length === 0 ? JSON.stringify(node.text) : node.tokens.join(' ');
  const head = `${indent}${fields}${node.type} ${detail}`.trimEnd();
  return [head, ...node.children.map((child) => outlineOf(child, `${indent}  `))].join('\n');
}
