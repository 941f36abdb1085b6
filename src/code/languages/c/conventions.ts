/** What the extractor and the rules of C and C++ agree on. */
import { Flag } from '../../facts/declaration.ts';
import { builtin, type Expr } from '../../facts/expr.ts';

export const CFlag = {
  /** A C `struct`, `union` or `enum`, whose name a function or a variable may share. */
  Tag: Flag.FirstCustom,
  /** No lookup finds it: an anonymous type, a template's specialisation, a function that a macro names. */
  Nameless: Flag.FirstCustom << 1,
  Macro: Flag.FirstCustom << 2,
  Virtual: Flag.FirstCustom << 3,
  /** On a file's entry among `Published.Files`: it has a `using namespace` that its includers inherit. */
  UsesNamespaces: Flag.FirstCustom << 4,
  /** Declared under `#ifdef _WIN32`. */
  OnWindows: Flag.FirstCustom << 5,
  /** Declared under its opposite. */
  OffWindows: Flag.FirstCustom << 6,
} as const;

/** The flags of a declaration that is no symbol, and that no lookup finds. */
export const UNSEEN: number = Flag.Hidden | CFlag.Nameless;

/**
 * A header publishes all its names, and a source file those with external linkage, under the path of their C++
 * namespace, which is empty in C. These are published apart.
 */
export const Published = {
  /** Each file, under its file name. The entry's `type` is a tuple of what it includes. */
  Files: '[files]',
  /** Before a namespace's path: the namespaces in it. */
  Namespaces: '[namespaces]',
  /** The namespaces that macros open, as `BEGIN_NAMESPACE` does. Their members are declared as if they weren't there. */
  MacroNamespaces: '[macro namespaces]',
  /** Before a namespace's path: the types of source files, which a header may name without defining them. */
  OpaqueTypes: '[opaque]',
} as const;

/** Any other `special` is an operator's mark, and stands for the function that it runs on its operands. */
export const Special = {
  /** The `::` before a name. */
  GlobalNamespace: 'global',
  /** The class of the base or the field that a constructor's initialiser names. */
  Initialised: 'initialised',
  /** A nested class that is defined outside its owner. */
  NestedClass: 'nested',
  /** The fixture, if any, among the arguments of a macro that defines a test. The macro comes first. */
  Fixture: 'fixture',
} as const;

/** The operators that only a method can overload. */
export const MEMBER_OPERATORS: ReadonlySet<string> = new Set(['=', '[]', '->']);

/** The hidden declaration of a `using namespace`. Its `type` is a name whose text is the whole path. */
export const USING_DIRECTIVE = '[using]';

/** The annotation of a method that is declared under `signals:`, whose body a tool generates. */
export const SIGNAL = '[signal]';

/** Before a number, the member that an initialiser fills at that position. */
export const POSITION_MARK = '#';

const SOURCE_FILE = /\.(?:c|cc|cpp|cxx|c\+\+)$/i;

export function isHeader(path: string): boolean {
  return !SOURCE_FILE.test(path);
}

export function joinNamespace(outer: string, name: string): string {
  return outer === '' ? name : `${outer}::${name}`;
}

export const INT: Expr = builtin('int');
export const BOOL: Expr = builtin('bool');
export const CHAR: Expr = builtin('char');
export const DOUBLE: Expr = builtin('double');
