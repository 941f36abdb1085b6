import { getOrCreate } from '../../../base/collections.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

/** A node, or a part of one's text. */
export interface Piece {
  readonly text: string;
  readonly start: number;
}

/**
 * Finds pieces of code, starting from a node.
 *
 * - A path such as `body/name` steps to the children that fill a field or have a type. A number is a child's position,
 *   `*` is every child, `..` the parent, `.` the node itself, and `**name` whatever has that type at or below it. Of
 *   paths joined by `|`, the first that finds anything counts.
 * - A pattern gives its first group that matched, or else its match. With the flag `g`, it gives that of every match.
 * - A list applies each pick to what the one before it found.
 * - A function does whatever these can't.
 */
export type Pick = string | RegExp | readonly Pick[] | ((node: SyntaxNode) => readonly Piece[]);

const END_LENGTH = 500;
const paths = new Map<string, string[][]>();
const patterns = new Map<RegExp, RegExp>();

function descendants(root: SyntaxNode, type: string): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes.filter((node) => node.type === type);
}

function step(node: SyntaxNode, to: string): readonly SyntaxNode[] {
  if (to === '.') return [node];
  if (to === '..') return node.parent ? [node.parent] : [];
  if (to === '*') return node.children;
  if (to.startsWith('**')) return descendants(node, to.slice(2));
  if (/^-?\d/.test(to)) return [node.children.at(Number(to)) ?? []].flat();
  return node.children.filter((child) => child.type === to || child.fills(to));
}

export function nodesAt(node: SyntaxNode, path: string): SyntaxNode[] {
  const options = getOrCreate(paths, path, () => path.split('|').map((option) => option.trim().split('/')));
  for (const steps of options) {
    const found = steps.reduce((nodes, to) => nodes.flatMap((each) => step(each, to)), [node]);
    if (found.length > 0) return found;
  }
  return [];
}

function matchesIn({ text, start }: Piece, pattern: RegExp): Piece[] {
  const indexed = getOrCreate(patterns, pattern, () => new RegExp(pattern, `${pattern.flags}d`));
  const matches = pattern.global ? [...text.matchAll(indexed)] : [indexed.exec(text)].filter((match) => match !== null);
  return matches.map((match) => {
    const group = match.findIndex((captured, at) => at > 0 && captured !== undefined);
    const chosen = Math.max(group, 0);
    return { text: match[chosen]!, start: start + match.indices![chosen]![0] };
  });
}

/** Only patterns can follow a pattern in a list, since what a pattern finds is no node. */
export function pick(from: Piece, how: Pick | undefined): readonly Piece[] {
  if (how === undefined) return [];
  if (how instanceof RegExp) return matchesIn(from, how);
  if (typeof how === 'string') return nodesAt(from as SyntaxNode, how);
  if (typeof how === 'function') return how(from as SyntaxNode);
  return how.reduce<readonly Piece[]>((pieces, next) => pieces.flatMap((piece) => pick(piece, next)), [from]);
}

export function finds(from: Piece, how: Pick | undefined): boolean {
  return pick(from, how).length > 0;
}

/** The node, if it passes a test. */
export function where(test: (node: SyntaxNode) => boolean): Pick {
  return (node) => (test(node) ? [node] : []);
}

export function not(how: Pick): Pick {
  return where((node) => !finds(node, how));
}

export function is(...types: string[]): Pick {
  return where((node) => types.includes(node.type));
}

/** All that several picks find. */
export function all(...picks: Pick[]): Pick {
  return (node) => picks.flatMap((how) => pick(node, how));
}

/** One piece, made of all that a pick finds. */
export function joined(how: Pick, write: (texts: string[]) => string): Pick {
  return (node) => {
    const pieces = pick(node, how);
    return pieces.length > 0 ? [{ text: write(pieces.map(({ text }) => text)), start: pieces[0]!.start }] : [];
  };
}

/** The node, if its parent's text up to it matches a pattern. A long text loses its middle, as each sibling reads it. */
export function follows(pattern: RegExp): Pick {
  return where(({ parent, start }) => {
    if (!parent) return false;
    const before = parent.text.slice(0, start - parent.start);
    return pattern.test(
      before.length > 2 * END_LENGTH ? before.slice(0, END_LENGTH) + before.slice(-END_LENGTH) : before,
    );
  });
}
