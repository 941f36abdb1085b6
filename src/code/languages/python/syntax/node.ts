/**
 * A statement, a clause or an expression. A statement's or a clause's type is its keyword, and its children are what
 * follows that. Where their order isn't plain from the source, the parser says it.
 */
export interface Node {
  readonly type: string;
  readonly text: string;
  readonly line: number;
  readonly endLine: number;
  readonly children: readonly Node[];
  /** The one token that tells it from others of its type, such as an operator or `async`. */
  readonly mark: string;
  /** How many levels of children it has. */
  readonly height: number;
  /** Of a parameter, an assignment, or a function's result. */
  annotation: Node | undefined;
  decorators: readonly Node[];
  /** The statements in its block. */
  body: readonly Node[];
  /** Those that continue it, such as `else`. */
  clauses: readonly Node[];
  /** Whether it is a statement that runs whenever its module does. */
  isTopLevel: boolean;
  /** Gives the statements or the one item that a `deferred` node stands for. They are parsed anew each time, and never kept. */
  expand?: () => readonly Node[];
}

/** An item of a list, whether or not it was deferred. */
export const parsed = (item: Node): Node => item.expand?.()[0] ?? item;

/** `c`, for `a.b.c`, `a.b.c(…)` and `a.b.c[…]`. */
export function lastNameOf({ type, text, children }: Node): string {
  if (type === 'call' || type === 'subscript') return lastNameOf(children[0]!);
  return type === 'attribute' ? children[1]!.text : text;
}

/** A call's argument with this keyword or, failing that, at this position. */
export function argumentOf(call: Node, keyword: string, position = -1): Node | undefined {
  const args = call.type === 'call' ? call.children.slice(1) : [];
  const keyed = args.find(({ type, children }) => type === 'keyword' && children[0]!.text === keyword);
  return keyed?.children[1] ?? (args[position]?.type === 'keyword' ? undefined : args[position]);
}
