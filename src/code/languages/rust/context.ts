import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { foldMacros } from './fold-macros.ts';

export interface RustFile {
  readonly path: string;
  readonly parser: SyntaxParser;
  /** The file's macros that take only names and the like, so that what looks like a call in their arguments is none. */
  readonly macrosWithoutCode: Set<string>;
}

/** Code that was parsed on its own: the file, or the body of a macro in it. */
export interface Fragment {
  readonly root: SyntaxNode;
  readonly macroBodies: readonly string[];
  /** How many of the file's lines come before it. */
  readonly lineOffset: number;
  /** How many macros it lies in. */
  readonly depth: number;
}

/** Where in a file the extractor stands. */
export interface Context {
  readonly facts: FactsBuilder;
  readonly file: RustFile;
  readonly fragment: Fragment;
  /** The declaration that items are declared in and references count for. */
  readonly owner: number;
  /** The nearest module, or function with items of its own. Names are looked up from there, so equal ones are shared. */
  readonly itemScope: number;
  /** Locals, type parameters, `Self`, and associated types such as `Self::Item`. */
  readonly scope: Scope;
}

export function parseFragment(parser: SyntaxParser, text: string, lineOffset: number, depth: number): Fragment {
  const { code, macroBodies } = foldMacros(text);
  return { root: parser.parse(code), macroBodies, lineOffset, depth };
}

export function inBlock(
  { facts, file, fragment, owner, itemScope, scope }: Context,
  newOwner: number = owner,
): Context {
  return { facts, file, fragment, owner: newOwner, itemScope, scope: new Scope(scope) };
}

/** An item sees nothing of the function around it, but a member sees the type parameters of its `impl` or trait. */
export function inItem(context: Context, item: number): Context {
  const { facts, file, fragment, itemScope, scope } = context;
  return { facts, file, fragment, owner: item, itemScope, scope: new Scope(isInType(context) ? scope : undefined) };
}

/** For a body that declares items in the context's owner. */
export function amongItems({ facts, file, fragment, owner, scope }: Context): Context {
  return { facts, file, fragment, owner, itemScope: owner, scope };
}

export function isInType({ facts, owner }: Context): boolean {
  const { kind } = facts.at(owner);
  return kind === 'extension' || kind === 'interface';
}

export function lineOf({ fragment }: Context, node: SyntaxNode): number {
  return node.line + fragment.lineOffset;
}

export function endLineOf({ fragment }: Context, node: SyntaxNode): number {
  return node.endLine + fragment.lineOffset;
}

export function mention(context: Context, node: SyntaxNode, target: Expr): void {
  context.facts.use(context.owner, endLineOf(context, node), target);
}
