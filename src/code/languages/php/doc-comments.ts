import type { Source } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

export interface DocTag {
  /** Without a tool's prefix: `@psalm-return` is `return`. */
  name: string;
  text: string;
  /** That of the code which the comment stands before. */
  line: number;
}

const TAG_START = /(?:^|\s)@(?:phpstan-|psalm-)?(?=[a-z])/;

/** What the doc comment just before a node holds. The tree has no comments, so it is read from the text. */
export function docCommentOf({ start }: SyntaxNode, { text }: Source): string {
  let end = start;
  while (end > 0 && text[end - 1]! <= ' ') end--;
  if (!text.endsWith('*/', end)) return '';
  const opening = text.lastIndexOf('/**', end - 3);
  return opening < 0 || text.indexOf('*/', opening) !== end - 2 ? '' : text.slice(opening + 3, end - 2);
}

export function docTagsOf(node: SyntaxNode, source: Source): DocTag[] {
  const comment = docCommentOf(node, source);
  const tags = comment === '' ? [] : comment.replaceAll(/\n\s*\*/g, ' ').split(TAG_START);
  return tags.slice(1).map((tag) => {
    const name = /^[\w-]+/.exec(tag)![0];
    return { name, text: tag.slice(name.length).trim(), line: node.line };
  });
}

/** Reads tokens from a comment on demand, since prose follows them. At the end, the token is empty. */
export class DocScanner {
  readonly #token: RegExp;
  readonly #text: string;
  offset = 0;

  /** `token` is sticky, and its first group is the token. */
  constructor(token: RegExp, text: string) {
    this.#token = token;
    this.#text = text;
  }

  get rest(): string {
    return this.#text.slice(this.offset);
  }

  next(): string {
    this.#token.lastIndex = this.offset;
    const token = this.#token.exec(this.#text)?.[1];
    if (token) this.offset = this.#token.lastIndex;
    return token ?? '';
  }

  accept(token: string): boolean {
    const start = this.offset;
    if (this.next() === token) return true;
    this.offset = start;
    return false;
  }

  /** After a space, a bracket starts the prose. */
  acceptAdjacent(token: string): boolean {
    return this.#text[this.offset] === token && this.accept(token);
  }
}
