import {
  builtin,
  type Expr,
  instance,
  intersection,
  self,
  signature,
  special,
  tuple,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { dottedPath, mayBeSymbol, readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { standardNameOf } from './imports.ts';
import { stringValue } from './strings.ts';
import { Special } from './markers.ts';
import { parseModule } from './syntax/parse-module.ts';

/** They say something about a type other than what it is. */
const QUALIFIERS = new Set(['Optional', 'ClassVar', 'Final', 'Required', 'NotRequired', 'ReadOnly', 'InitVar']);
const SAYS_NOTHING = new Set(['Any', 'object', 'Final', 'ClassVar', 'Callable', 'type', 'Type', 'NoReturn', 'Never']);

/** Reads one annotation. In one that is written as a string, lines count from that string's. */
class AnnotationReader {
  readonly #frame: Frame;
  readonly #quotedAt: number | undefined;

  constructor(frame: Frame, quotedAt?: number) {
    this.#frame = frame;
    this.#quotedAt = quotedAt;
  }

  read(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case 'type':
      case 'parenthesized_expression':
      case 'expression_statement':
        return this.read(node.children[0]);
      case 'identifier':
      case 'attribute':
        return this.#readName(node);
      case 'generic_type':
        return this.#readGeneric(node.children[0]!, node.children[1]?.children ?? []);
      case 'subscript':
        return this.#readGeneric(node.children[0]!, node.children.slice(1));
      case 'union_type':
      case 'binary_operator':
      case 'tuple':
        return union(this.#readAll(node.children));
      case 'string':
        return this.#readQuoted(node);
      default:
        return UNKNOWN;
    }
  }

  #readAll(nodes: readonly SyntaxNode[]): Expr[] {
    return nodes.map((node) => this.read(node));
  }

  /** What `Annotated` adds to a type alias holds wherever the alias is used, so it is kept with the alias. */
  #readNote(node: SyntaxNode): void {
    const { facts, author } = this.#frame;
    const note = readExpression(this.#frame, node.type === 'type' ? node.children[0] : node);
    if (note.op === 'call' && facts.at(author).kind === 'type')
      facts.annotate(author, node.line, note, { endLine: node.endLine });
  }

  #readQuoted(node: SyntaxNode): Expr {
    const root = parseModule(`(${stringValue(node) ?? ''})`);
    if (!root) return UNKNOWN;
    return new AnnotationReader(this.#frame, this.#quotedAt ?? node.line).read(root.children[0]);
  }

  #readName(node: SyntaxNode): Expr {
    const frame = this.#frame;
    const variable = frame.typeScope?.resolve(node.text);
    if (variable) return variable;
    const standard = standardNameOf(frame, node) ?? '';
    if (SAYS_NOTHING.has(standard)) return UNKNOWN;
    const owner = node.text === 'Self' || standard === 'Self' ? frame.enclosingClass : undefined;
    return owner ? self(owner.owner) : instance(this.#mention(node));
  }

  #mention(node: SyntaxNode): Expr {
    const frame = this.#frame;
    const named = dottedPath(frame, node);
    // In `def list(self) -> list[Item]` and `date: date`, the class's own member is not what is meant.
    const shadow = frame.kind === 'class' && named.op === 'declared' ? frame.facts.at(named.at).kind : undefined;
    const type = shadow === 'method' || shadow === 'field' ? dottedPath(frame.parent!, node) : named;
    if (type.op === 'member' || mayBeSymbol(frame, type))
      frame.facts.use(frame.author, this.#quotedAt ?? node.line, type);
    return type;
  }

  #readGeneric(name: SyntaxNode, args: readonly SyntaxNode[]): Expr {
    const standard = standardNameOf(this.#frame, name) ?? '';
    if (QUALIFIERS.has(standard)) return this.read(args[0]);
    switch (standard) {
      case 'Union':
        return union(this.#readAll(args));
      case 'Literal':
        return builtin('str');
      case 'Annotated':
        if (this.#quotedAt === undefined) for (const note of args.slice(1)) this.#readNote(note);
        return this.read(args[0]);
      case 'Type':
      case 'type':
        return classOf(this.read(args[0]));
      case 'Tuple':
      case 'tuple':
        return args[1]?.text === '...' ? builtin('tuple', [this.read(args[0])]) : tuple(this.#readAll(args));
      case 'Callable': {
        const list = args[0]?.type === 'type' ? args[0].children[0] : args[0];
        return signature(this.#readAll(list?.type === 'list' ? list.children : []), this.read(args[1]));
      }
      default:
        return instance(this.#mention(name), this.#readAll(args));
    }
  }
}

/** `type[T]` is also something that makes a `T`, which is how a call finds out what `T` is. */
function classOf(type: Expr): Expr {
  const named = special(Special.ClassOf, [type]);
  return type.op === 'typeParameter' ? intersection([signature([], type), named]) : named;
}

/** A value of the type that an annotation names. */
export function readAnnotation(frame: Frame, node: SyntaxNode | undefined): Expr {
  return node ? new AnnotationReader(frame).read(node) : UNKNOWN;
}
