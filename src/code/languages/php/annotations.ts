/** Attributes, and the annotations in doc comments that stood for them before PHP 8. */
import { call, type Expr, member, named, tuple, UNKNOWN } from '../../facts/expr.ts';
import { keyed, literal } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readClassReference } from './calls.ts';
import { classNamed, type Context } from './context.ts';
import { docCommentOf } from './doc-comments.ts';
import { arrayOf } from './doc-types.ts';
import { classLiteral, read } from './expressions.ts';
import { SCALAR } from './strings.ts';

/** An annotation begins a line of its comment, and unlike a tag it names a class. */
const ANNOTATION_START = /^[ \t]*(?:\/\*)?\*?[ \t]*(?=@[A-Z\\])/gm;
const TOKEN = /[\s*]*("(?:[^"]|"")*"|@?[\w\\.-]+(?:::\w+)?|[^\s*])/y;
const MAX_NESTING = 8;

class DocAnnotationReader {
  readonly #context: Context;
  readonly #text: string;
  readonly #line: number;
  offset: number;

  constructor(context: Context, text: string, offset: number, line: number) {
    this.#context = context;
    this.#text = text;
    this.offset = offset;
    this.#line = line;
  }

  value(depth = 0): Expr {
    const token = this.#next();
    if (token.startsWith('"')) return literal(SCALAR, token.slice(1, -1).replaceAll('""', '"'), this.#line);
    if (depth > MAX_NESTING) return UNKNOWN;
    if (token === '{') return this.#collection(depth);
    if (token.startsWith('@')) {
      const hasArguments = this.#text[this.offset] === '(' && this.#accept('(');
      return call(classNamed(this.#context, token.slice(1)), hasArguments ? this.#items(')', depth) : []);
    }
    const [holder = '', constant] = token.split('::');
    if (constant === undefined) return literal(SCALAR, token, this.#line);
    const type = classNamed(this.#context, holder);
    return constant === 'class' ? classLiteral(type) : member(type, constant);
  }

  #collection(depth: number): Expr {
    const items = this.#items('}', depth);
    const entries = items.flatMap(({ op, text, operands }) => (op === 'named' ? [[text, operands[0]!] as const] : []));
    return entries.length > 0 ? keyed(arrayOf(UNKNOWN), entries) : tuple(items);
  }

  #items(closer: string, depth: number): Expr[] {
    const items: Expr[] = [];
    while (this.offset < this.#text.length && !this.#accept(closer)) {
      const first = this.value(depth + 1);
      const hasKey = this.#accept('=') || this.#accept(':');
      items.push(hasKey ? named(first.form?.text ?? '', this.value(depth + 1)) : first);
      this.#accept(',');
    }
    return items;
  }

  #next(): string {
    TOKEN.lastIndex = this.offset;
    const match = TOKEN.exec(this.#text);
    this.offset = match ? TOKEN.lastIndex : this.#text.length;
    return match?.[1] ?? '';
  }

  #accept(token: string): boolean {
    const before = this.offset;
    if (this.#next() === token) return true;
    if (this.offset < this.#text.length) this.offset = before;
    return false;
  }
}

function readDocAnnotations(context: Context, node: SyntaxNode): void {
  const comment = docCommentOf(context, node);
  if (!comment.includes('@')) return;
  let end = 0;
  for (const match of comment.matchAll(ANNOTATION_START)) {
    const offset = match.index + match[0].length;
    if (offset < end) continue;
    const line = Math.max(1, node.line - comment.slice(offset).split('\n').length);
    const reader = new DocAnnotationReader(context, comment, offset, line);
    const site = reader.value();
    end = reader.offset;
    if (site.op === 'call') context.facts.annotate(context.owner, line, site);
  }
}

/** Annotates `context.owner`, or its `parameter`. An attribute names a class, which only reflection constructs. */
export function readAnnotations(context: Context, node: SyntaxNode, parameter = ''): void {
  const { facts, owner } = context;
  if (parameter === '') readDocAnnotations(context, node);
  for (const attribute of node.child('attribute_list')?.children.flatMap(({ children }) => children) ?? []) {
    const type = readClassReference(context, attribute.children[0]);
    facts.use(owner, attribute.line, type);
    const args = (attribute.child('arguments')?.children ?? []).map((argument) => {
      const [keyword, value] = [argument.field('name')?.text, read(context, argument.children.at(-1))];
      return keyword === undefined ? value : named(keyword, value);
    });
    facts.annotate(owner, attribute.line, call(type, args), { endLine: attribute.endLine, parameter });
  }
}
