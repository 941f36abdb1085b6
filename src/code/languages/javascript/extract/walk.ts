import type * as ast from 'oxc-parser';
import type { DeclarationKind } from '../../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, name, UNKNOWN } from '../../../facts/expr.ts';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { type LineFinder, lineFinder } from '../../frame/line-finder.ts';
import { EXPORT_ONLY, ScriptFlag, UNWRITTEN_ALIAS } from '../conventions.ts';
import { keyName, type MaybeNode, type Name, nameAt, type NodeOf } from './nodes.ts';
import { mayHoldFunction, OPAQUE } from './values.ts';

/** What a name stands for. */
export interface Binding {
  /** Undefined while the name is in scope but its declaration has not been reached. */
  value: Expr | undefined;
  /** The alias that stands in for it wherever it was used that early, or 0. */
  forward: number;
  /** The declaration that it names, or 0. */
  declaration: number;
  /** Whether it has neither a type nor a telling initialiser, so that assignments say what it holds. */
  isOpen: boolean;
}

export const newBinding = (value?: Expr): Binding => ({ value, forward: 0, declaration: 0, isOpen: false });

/** Values and types have separate names. */
export type Meaning = 'values' | 'types';

export class Scope {
  /** `top` is a file or a namespace, whose names are declarations that the linker looks up. */
  readonly kind: 'top' | 'function' | 'block';
  readonly parent: Scope | undefined;
  values: Map<string, Binding> | undefined = undefined;
  types: Map<string, Binding> | undefined = undefined;

  constructor(kind: Scope['kind'], parent?: Scope) {
    this.kind = kind;
    this.parent = parent;
  }

  /** Where a variable of this kind is declared. */
  holderOf(kind: ast.VariableDeclarationKind): Scope {
    return kind === 'var' && this.kind === 'block' ? this.parent!.holderOf(kind) : this;
  }

  find(text: string, meaning: Meaning = 'values'): Binding | undefined {
    return (meaning === 'values' ? this.values : this.types)?.get(text) ?? this.parent?.find(text, meaning);
  }

  /** This scope's own binding of a name, made if there is none. */
  own(text: string, meaning: Meaning = 'values'): Binding {
    const bindings = meaning === 'values' ? (this.values ??= new Map()) : (this.types ??= new Map());
    let binding = bindings.get(text);
    if (!binding) bindings.set(text, (binding = newBinding()));
    return binding;
  }
}

/** The function whose body is being walked. */
export interface OpenFunction {
  /** Its declaration, or 0 if it is anonymous. */
  index: number;
  /** The type that its results must have, if known. */
  expected: Expr;
  results: Expr[];
  yields: Expr[];
}

/** The class, or constructor function, that `this` belongs to. */
export interface OpenClass {
  index: number;
  /** The declarations of its instance members. */
  members: Map<string, number>;
  /** Whether it has a base but gives it no type arguments, so that only use shows which props it takes. */
  hasUntypedProps?: boolean;
}

/** The source range and the flags that a statement gives to what it declares. */
export interface Placement {
  span: ast.Span;
  flags: number;
  /** The signatures that precede a function, which the span includes. */
  overloads?: readonly ast.Function[];
}

/** What to do with each type of node. Handlers recurse through the walk, and so needn't know each other. */
type Handlers<Given, Result> = {
  readonly [Type in ast.Node['type']]?: (walk: Walk, node: NodeOf<Type>, given: Given) => Result;
};

/** Handlers as the walk sees them, which picks each by the type of the node that it passes. */
type ByType<Given, Result> = Partial<Record<string, (walk: Walk, node: ast.Node, given: Given) => Result>>;

export interface Grammar {
  values: Handlers<Expr, Expr>;
  types: Handlers<number, Expr>;
  statements: Handlers<Placement, unknown>;
}

/** The state of the one walk over a file. */
export class Walk {
  readonly facts: FactsBuilder;
  readonly path: string;
  readonly isTyped: boolean;
  /** The specifiers that the file has imported so far. */
  readonly imports: Set<string> = new Set();
  /** The functions that a component's compiler evaluates, such as `defineProps`. `type` is their variable's. */
  readonly macros: Map<string, (node: ast.CallExpression, type: Expr) => Expr> = new Map();
  /** JSDoc comments, by the offset of what they describe. */
  readonly docs: Map<number, string> = new Map();
  /** The offset at which each declaration starts. */
  readonly offsets: number[] = [];

  scope: Scope = new Scope('top');
  /** The declaration that references count for, and that nested declarations belong to. */
  owner: number = 0;
  /** The file or namespace of the nearest top scope. */
  container: number = 0;
  /** Where the container's declarations are published, if they are globals. */
  globals: string | undefined = undefined;
  self: Binding = newBinding(UNKNOWN);
  openClass: OpenClass | undefined = undefined;
  openFunction: OpenFunction | undefined = undefined;
  /** The function that holds the state of the hooks called here. */
  hookOwner: number = 0;

  jsxCount: number = 0;
  /** The component that the whole file defines, or 0. */
  component: number = 0;
  /** What a name that nothing binds stands for in a template. */
  unboundName: ((text: string) => Expr) | undefined = undefined;
  /** Where the fragment that is being walked begins in the file. */
  origin: number = 0;
  readonly #grammar: {
    values: ByType<Expr, Expr>;
    types: ByType<number, Expr>;
    statements: ByType<Placement, unknown>;
  };
  readonly #lineAt: LineFinder;
  #fixedLine = 0;

  constructor(grammar: Grammar, path: string, text: string, facts: FactsBuilder, isTyped: boolean) {
    this.#grammar = grammar as never;
    this.path = path;
    this.#lineAt = lineFinder(text);
    this.facts = facts;
    this.isTyped = isTyped;
  }

  /** Notes the references in an expression, and returns its value. `expected` is the type that its place calls for. */
  value(node: MaybeNode, expected: Expr = UNKNOWN): Expr {
    return node ? (this.#grammar.values[node.type]?.(this, node, expected) ?? OPAQUE) : UNKNOWN;
  }

  /** `alias` is the declaration whose own members those of a type literal are, or 0. */
  type(node: MaybeNode, alias = 0): Expr {
    return (node && this.#grammar.types[node.type]?.(this, node, alias)) ?? UNKNOWN;
  }

  typeArguments(list: ast.TSTypeParameterInstantiation | null | undefined): Expr[] {
    return list?.params.map((node) => this.type(node)) ?? [];
  }

  statement(node: MaybeNode, placement?: Placement): void {
    if (node) this.#grammar.statements[node.type]?.(this, node, placement ?? { span: node, flags: 0 });
  }

  variableValue(text: string): Expr {
    const binding = this.scope.find(text);
    if (binding) return this.read(binding, text);
    return this.unboundName?.(text) ?? (text === 'undefined' ? UNKNOWN : name(text, this.container));
  }

  /** The value of `a.b.c`, without noting any reference. */
  pathValue(node: ast.Node): Expr {
    const isName = node.type === 'Identifier' || node.type === 'JSXIdentifier';
    if (isName ? node.name === 'this' : node.type === 'ThisExpression') return this.read(this.self, 'this');
    if (isName) return this.variableValue(node.name);
    if (node.type === 'TSQualifiedName') return member(this.pathValue(node.left), node.right.name);
    if (node.type === 'JSXMemberExpression') return member(this.pathValue(node.object), node.property.name);
    const key = node.type === 'MemberExpression' ? keyName(node) : undefined;
    return key === undefined ? UNKNOWN : member(this.pathValue((node as ast.MemberExpression).object), key);
  }

  get isAtTop(): boolean {
    return this.scope.kind === 'top';
  }

  isGlobal(text: string): boolean {
    return this.scope.find(text) === undefined;
  }

  lineOf({ start }: { start: number }): number {
    return this.#fixedLine || this.#lineAt(this.origin + start);
  }

  /** A repaired text may be longer than the file. */
  endLineOf({ end }: ast.Span): number {
    return Math.min(this.lineOf({ start: end - 1 }), this.facts.at(0).endLine);
  }

  declare(id: Name, kind: DeclarationKind, parent: number, span: ast.Span, flags = 0): number {
    const [startLine, line, endLine] = [this.lineOf(span), this.lineOf(id), this.endLineOf(span)];
    this.offsets[this.facts.declarations.length] = span.start;
    return this.facts.declare({ name: id.name, kind, parent, flags, line, startLine, endLine });
  }

  /** Declares a name of the current scope. */
  define(id: Name, kind: DeclarationKind, { span, flags }: Placement): number {
    const { isAtTop } = this;
    const parent = isAtTop ? this.container : this.owner;
    const index = this.declare(id, kind, parent, span, isAtTop ? flags : flags | ScriptFlag.Local);
    if (isAtTop && kind !== 'alias') this.facts.at(index).namespace = this.globals;
    const bind = (binding: Binding): void => {
      binding.declaration = index;
      // A top-level name may have several declarations, which the linker merges.
      if (!isAtTop || !binding.value) this.settle(binding, declared(index));
    };
    const isOnlyType = kind === 'interface' || kind === 'type';
    if (!isOnlyType) bind(this.scope.own(id.name));
    if (isOnlyType || kind === 'class' || kind === 'enum') bind(this.scope.own(id.name, 'types'));
    return index;
  }

  setType(index: number, type: Expr): Expr {
    return (this.facts.at(index).type = type);
  }

  /** Gives a name of the current scope its value. */
  bind(text: string, value: Expr, meaning?: Meaning): void {
    this.settle(this.scope.own(text, meaning), value);
  }

  settle(binding: Binding, value: Expr): void {
    binding.value = value;
    if (binding.forward) this.setType(binding.forward, value);
  }

  /** A use that comes before the declaration goes through an alias, which also keeps expressions free of cycles. */
  read(binding: Binding, text: string): Expr {
    return binding.value ?? declared((binding.forward ||= this.facts.declare({ ...UNWRITTEN_ALIAS, name: text })));
  }

  /** Runs `visit` with references counting for another declaration. */
  within<Result>(owner: number, visit: () => Result): Result {
    const outer = this.owner;
    this.owner = owner;
    const result = visit();
    this.owner = outer;
    return result;
  }

  /** Runs `visit` in a new scope. It may change where the walk is, which is restored afterwards. */
  inScope<Result>(visit: () => Result, kind: Scope['kind'] = 'block'): Result {
    const { scope, owner, container, globals, self, openClass, openFunction, hookOwner } = this;
    this.scope = new Scope(kind, scope);
    const result = visit();
    this.scope = scope;
    this.owner = owner;
    this.container = container;
    this.globals = globals;
    this.self = self;
    this.openClass = openClass;
    this.openFunction = openFunction;
    this.hookOwner = hookOwner;
    return result;
  }

  /** Runs `visit` on syntax that has no place of its own in the file. */
  onLineOf<Result>(offset: number, visit: () => Result): Result {
    const outer = this.#fixedLine;
    this.#fixedLine ||= this.#lineAt(offset);
    const result = visit();
    this.#fixedLine = outer;
    return result;
  }

  use(node: ast.Span, target: Expr): Expr {
    this.facts.use(this.owner, this.lineOf(node), target);
    return target;
  }

  /** Notes a call on the line where `node` starts. It reaches to the end of `whole`, if that is given. */
  call(node: { start: number }, site: Expr, whole?: ast.Span): Expr {
    this.facts.call(this.owner, this.lineOf(node), site, whole && this.endLineOf(whole));
    return site;
  }

  dispatch(node: { start: number }, target: Expr, reason: string): void {
    this.facts.dispatch(this.owner, this.lineOf(node), target, reason);
  }

  /** Notes that `value` is put into `slot`, if it may be or hold a function. */
  store(node: { start: number }, slot: Expr, value: Expr): Expr {
    if (slot !== UNKNOWN && mayHoldFunction(value)) this.facts.store(this.owner, this.lineOf(node), slot, value);
    return value;
  }

  importModule(specifier: string, node: ast.Span): Expr {
    this.imports.add(specifier);
    this.facts.requires(specifier);
    return this.import(node, moduleAt(specifier));
  }

  import(node: ast.Span, target: Expr): Expr {
    this.facts.import(this.lineOf(node), target);
    return target;
  }

  /** Exports a value under a name that the file itself doesn't see. */
  exportAs(exported: string, span: ast.Span, value: Expr): Expr {
    return this.setType(this.declare(nameAt(exported, span), 'alias', this.container, span, EXPORT_ONLY), value);
  }
}
