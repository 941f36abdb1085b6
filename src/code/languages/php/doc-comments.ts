import { type Expr, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { DocTypeReader } from './doc-types.ts';

export interface DocTag {
  /** Without a tool's prefix: `@psalm-return` is `return`. */
  name: string;
  text: string;
  /** That of the code which the comment stands before. */
  line: number;
}

export interface TypedTag {
  type: Expr;
  /** The variable, with its `$`, or the method that follows the type. */
  subject: string | undefined;
}

const TAG_START = /(?:^|\s)@(?:phpstan-|psalm-)?(?=[a-z])/;
const SUBJECT = /^[\s&.]*(\$\w+|\w+(?=\())/;

/** What the doc comment just before a node holds. The tree has no comments, so it is read from the text. */
export function docCommentOf({ text }: Context, { start }: SyntaxNode): string {
  let end = start;
  while (end > 0 && text[end - 1]! <= ' ') end--;
  if (!text.endsWith('*/', end)) return '';
  const opening = text.lastIndexOf('/**', end - 3);
  return opening < 0 || text.indexOf('*/', opening) !== end - 2 ? '' : text.slice(opening + 3, end - 2);
}

export function docTagsOf(context: Context, node: SyntaxNode): DocTag[] {
  const comment = docCommentOf(context, node);
  if (comment === '') return [];
  const { line } = node;
  return comment
    .replaceAll(/\n\s*\*/g, ' ')
    .split(TAG_START)
    .slice(1)
    .map((tag) => {
      const name = /^[\w-]+/.exec(tag)![0];
      return { name, text: tag.slice(name.length).trim(), line };
    });
}

/** The tags of one name, last first: a tool's more exact tag follows the plain one. */
export function typedTags(context: Context, tags: readonly DocTag[], ...names: string[]): TypedTag[] {
  return tags
    .filter((tag) => names.includes(tag.name))
    .map(({ name, text, line }) => {
      const reader = new DocTypeReader(
        context,
        name === 'method' ? text.replace(/^static\s+(?=\S+\s)/, '') : text,
        line,
      );
      return { type: reader.type(), subject: SUBJECT.exec(reader.rest)?.[1] };
    })
    .toReversed();
}

/** Declares the `@template` types of `context.owner`. */
export function readTemplates(context: Context, tags: readonly DocTag[]): void {
  const { facts, owner, templates } = context;
  facts.at(owner).typeParameters = tags
    .filter(({ name }) => name === 'template' || name === 'template-covariant')
    .map(({ text, line }, position) => {
      const [, name = '', bound] = /^(\w*)(?:\s+(?:of|as)\s+(.*))?/.exec(text)!;
      templates.bind(name, typeParameter(owner, position));
      return bound ? new DocTypeReader(context, bound, line).type() : UNKNOWN;
    });
}
