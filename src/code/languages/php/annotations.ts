/** Attributes, and the annotations in doc comments that stood for them before PHP 8. */
import { call, type Expr, member, named, tuple, UNKNOWN } from '../../facts/expr.ts';
import { keyed, literal } from '../../facts/forms.ts';
import { readAnnotations } from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { docCommentOf, DocScanner } from './doc-comments.ts';
import { classNamed, type Php } from './names.ts';
import { arrayOf, classLiteral, SCALAR } from './types.ts';

/** An annotation begins a line of its comment, and unlike a tag it names a class. */
const ANNOTATION_START = /^[ \t]*(?:\/\*)?\*?[ \t]*(?=@[A-Z\\])/gm;
const TOKEN = /[\s*]*("(?:[^"]|"")*"|@?[\w\\.-]+(?:::\w+)?|[^\s*])/y;
const MAX_NESTING = 8;

function collectionOf(items: readonly Expr[]): Expr {
  const entries = items.flatMap(({ op, text, operands }) => (op === 'named' ? [[text, operands[0]!] as const] : []));
  return entries.length > 0 ? keyed(arrayOf(UNKNOWN), entries) : tuple(items);
}

function readDocAnnotation(scanner: DocScanner, line: number, place: Place<Php>): Expr {
  function readValue(depth: number): Expr {
    const token = scanner.next();
    if (token.startsWith('"')) return literal(SCALAR, token.slice(1, -1).replaceAll('""', '"'), line);
    if (depth > MAX_NESTING) return UNKNOWN;
    if (token === '{') return collectionOf(readItems('}', depth));
    if (token.startsWith('@'))
      return call(classNamed(token.slice(1), place), scanner.acceptAdjacent('(') ? readItems(')', depth) : []);
    const [holder = '', constant] = token.split('::');
    if (constant === undefined) return literal(SCALAR, token, line);
    const type = classNamed(holder, place);
    return constant === 'class' ? classLiteral(type) : member(type, constant);
  }

  function readItems(closer: string, depth: number): Expr[] {
    const items: Expr[] = [];
    while (!scanner.accept(closer) && !scanner.accept('')) {
      const first = readValue(depth + 1);
      const hasKey = scanner.accept('=') || scanner.accept(':');
      items.push(hasKey ? named(first.form?.text ?? '', readValue(depth + 1)) : first);
      scanner.accept(',');
    }
    return items;
  }

  return readValue(0);
}

/** Annotates `place.owner`, by its comment and by its attributes. */
export function annotate(node: SyntaxNode, place: Place<Php>): void {
  const comment = docCommentOf(node, place.source);
  const scanner = new DocScanner(TOKEN, comment);
  for (const match of comment.includes('@') ? comment.matchAll(ANNOTATION_START) : []) {
    const offset = match.index + match[0].length;
    if (offset < scanner.offset) continue;
    scanner.offset = offset;
    const line = Math.max(1, node.line - scanner.rest.split('\n').length);
    const site = readDocAnnotation(scanner, line, place);
    if (site.op === 'call') place.facts.annotate(place.owner, line, site);
  }
  readAnnotations(node, place);
}
