import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { Scope } from '../frame/scope.ts';
import type { Node } from './syntax/node.ts';

/** Longer parts seldom recur, and looking each up would cost the square of their nesting. */
const MAX_PART_LENGTH = 80;
const MAX_PASSED_HEIGHT = 2;

/**
 * A long statement that is mostly arithmetic, while it is read. Generated code has thousands, each of which repeats a
 * few small parts. Its calls only compute values, and its sums make no texts.
 */
export class Formula {
  readonly #scope: Scope;
  readonly #parts = new Map<string, Expr>();
  #line = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /**
   * What is kept of an argument or a right operand, which can only choose an overload or a type argument. Nested
   * arithmetic would be most of the file's facts, so it counts as unknown.
   */
  passed({ type, height }: Node, value: Expr): Expr {
    const isNested = (type === 'binary' || type === 'parentheses') && height > MAX_PASSED_HEIGHT;
    return isNested && value.op === 'call' && !value.form ? UNKNOWN : value;
  }

  /** Reads a part once for its line: reading it again would record the same references. */
  readOnce<Reader extends { scope: Scope }>(
    reader: Reader,
    node: Node,
    read: (reader: Reader, node: Node) => Expr,
  ): Expr {
    const { text, line, endLine } = node;
    // In a lambda or a comprehension, the same text may mean something else.
    if (reader.scope !== this.#scope || line !== endLine || text.length > MAX_PART_LENGTH) return read(reader, node);
    if (line !== this.#line) this.#parts.clear();
    this.#line = line;
    let value = this.#parts.get(text);
    if (!value) this.#parts.set(text, (value = read(reader, node)));
    return value;
  }
}
