import type { Expr } from './expr.ts';

/** Structs and records are classes; traits and protocols are interfaces; constructors are methods. */
export const SYMBOL_KINDS = [
  'file',
  'function',
  'method',
  'class',
  'interface',
  'type',
  'enum',
  'constant',
  'variable',
  'field',
  'component',
  'macro',
  'route',
  'namespace',
  'table',
  'column',
  'setting',
  'message',
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/**
 * Two more kinds serve the linker and are no symbols. An `alias` is an import or a re-export: looking it up gives what
 * its `type` evaluates to. An `extension` holds members that are declared outside their type, such as an `impl` block's.
 * It bears the type's simple name, its `type` is an instance of that type, and its `bases` are what it adds.
 */
export const DECLARATION_KINDS = [...SYMBOL_KINDS, 'alias', 'extension'] as const;
export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

/** Types and their members. */
export const STRUCTURAL_KINDS: readonly DeclarationKind[] = ['class', 'interface', 'type', 'field', 'method'];

export const Flag = {
  /** Visible outside its file or package. */
  Exported: 1 << 0,
  Static: 1 << 1,
  /** Takes part in linking, but is no symbol. */
  Hidden: 1 << 2,
  Constructor: 1 << 3,
  /** A method that is read like a field. */
  Getter: 1 << 4,
  /** A variable that defines a function, as `const save = debounce(…)` does. A call of it ends at it. */
  Callable: 1 << 5,
  /** A signature or prototype. A call that chooses it goes to the definition, if there is one. */
  Forward: 1 << 6,
  /** A `type` that is only another name for its `type` expression. */
  Transparent: 1 << 7,
  /** A method without a body, or a class that can't be constructed. */
  Abstract: 1 << 8,
  /** Neither overrides nor can be overridden. */
  Private: 1 << 9,
  /** This bit and those above it, up to bit 30, are the language's own. */
  FirstCustom: 1 << 16,
} as const;

/** The namespaces that the linker itself reads. */
export const Namespace = {
  /** Every `extension` is published here. */
  Extensions: '[extensions]',
  /** A dynamic language publishes its methods here, so that a call on an untyped receiver can find its only candidate. */
  Methods: '[methods]',
} as const;

export const ARITIES = ['required', 'optional', 'rest'] as const;

export interface Parameter {
  name: string;
  /** For a `rest` parameter, the type of one argument. */
  type: Expr;
  arity: (typeof ARITIES)[number];
}

export interface Declaration {
  /** Empty for the file itself, which is declaration 0. */
  name: string;
  kind: DeclarationKind;
  /** The index of the enclosing declaration, which comes earlier. The file is its own parent. */
  parent: number;
  flags: number;
  /** The line of its name. Lines count from 1. */
  line: number;
  /** Decorators are included; the comment above is not. */
  startLine: number;
  endLine: number;
  /** What tells it from its overloads, such as `String,int`. It becomes part of the symbol's key. */
  signature: string;
  /** Publishes it to the whole project: other files find it by this namespace and its name. */
  namespace: string | undefined;
  /** What a variable holds, a function returns, or an alias stands for. */
  type: Expr;
  /** The receiver type of an extension function. */
  receiver: Expr;
  /** Without the receiver, even where the language spells it out. */
  parameters: readonly Parameter[];
  /** The bound of each type parameter. */
  typeParameters: readonly Expr[];
  /** An `instance` of each supertype, mixin or embedded type, in the order in which members are looked up. */
  bases: readonly Expr[];
  /** A `call` for each annotation, attribute or decorator, with its arguments. */
  annotations: readonly Expr[];
}

/** The hidden declaration whose `type` lists what a file imports, as a `tuple` of `literal` specifiers. */
export const IMPORTS = '[imports]';

export function isSymbol({ kind, flags }: Declaration): boolean {
  return kind !== 'alias' && kind !== 'extension' && (flags & Flag.Hidden) === 0;
}

/** A declaration's key within its file is `qualifier.name` and the suffix. */
export interface LocalKey {
  qualifier: string;
  /** The signature in parentheses, if it has one, then `~2`, `~3` and so on for duplicates. */
  suffix: string;
  /** What is no symbol is marked with `!`, so that it never shifts a symbol's ordinal. */
  text: string;
}

export function qualify(qualifier: string, name: string): string {
  return qualifier && name ? `${qualifier}.${name}` : qualifier || name;
}

export function localKeysOf(declarations: readonly Declaration[]): LocalKey[] {
  const qualifiedNames: string[] = [];
  const counts = new Map<string, number>();
  return declarations.map((declaration) => {
    const { name, parent, signature } = declaration;
    const qualifier = qualifiedNames[parent] ?? '';
    const qualifiedName = qualify(qualifier, name);
    qualifiedNames.push(qualifiedName);
    const stem = isSymbol(declaration) ? qualifiedName : `!${qualifiedName}`;
    const overload = signature ? `(${signature})` : '';
    const ordinal = (counts.get(stem + overload) ?? 0) + 1;
    counts.set(stem + overload, ordinal);
    const suffix = ordinal === 1 ? overload : `${overload}~${ordinal}`;
    return { qualifier, suffix, text: stem + suffix };
  });
}
