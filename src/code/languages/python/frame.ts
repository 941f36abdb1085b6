import { append } from '../../../base/collections.ts';
import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { oneOf } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type BoundNames, boundNamesOf } from './bound-names.ts';
import type { TypeScope } from './type-scope.ts';

export interface SourceFile {
  readonly facts: FactsBuilder;
  readonly isStub: boolean;
  hasStarImport: boolean;
  /** The dotted name that each imported name stands for. */
  readonly origins: Map<string, string>;
  /** The bound of each `TypeVar`. */
  readonly typeVariables: Map<string, Expr>;
  /** The frame of each class, by its declaration. */
  readonly classes: Map<number, Frame>;
}

/** The body of a module, a class or a function, while it is read from top to bottom. */
export class Frame {
  readonly file: SourceFile;
  readonly facts: FactsBuilder;
  readonly kind: 'module' | 'class' | 'function';
  /** Its declaration. */
  readonly owner: number;
  readonly body: SyntaxNode;
  readonly parent: Frame | undefined;
  readonly module: Frame;
  readonly names: BoundNames;
  /** The declarations that it has made under each name. */
  readonly members: Map<string, number[]> = new Map();
  /** The declared type of each annotated name. */
  readonly annotations: Map<string, Expr> = new Map();
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];
  /** The bodies of the functions in it. They are read last, since they see names that are bound after them. */
  readonly postponed: (() => void)[];
  /** What each name holds at the statement that is being read. */
  scope: Scope = new Scope();
  typeScope: TypeScope | undefined;
  /** The declaration that references count for. A definition's heading stands here, but belongs to the definition. */
  author: number;
  readonly #everyValue = new Map<string, Expr[]>();

  constructor(file: SourceFile, kind: Frame['kind'], owner: number, body: SyntaxNode, parent?: Frame) {
    this.file = file;
    this.facts = file.facts;
    this.kind = kind;
    this.owner = owner;
    this.author = owner;
    this.body = body;
    this.parent = parent;
    this.module = parent?.module ?? this;
    this.names = boundNamesOf(body);
    this.postponed = kind === 'class' && parent ? parent.postponed : [];
    this.typeScope = parent?.typeScope;
  }

  /** The class that `super()` and `Self` refer to. */
  get enclosingClass(): Frame | undefined {
    return this.kind === 'class' ? this : this.parent?.enclosingClass;
  }

  /** What a name holds here. Undefined means that it is the module's or a built-in. */
  lookup(name: string): Expr | undefined {
    return this.scope.lookup(name) ?? this.#captured(name);
  }

  bind(name: string, value: Expr): void {
    this.scope.bind(name, value);
    if (this.kind !== 'function') return;
    const home = this.names.outer?.get(name) === 'nonlocal' ? this.parent && this.parent.#homeOf(name) : this;
    if (!home) return;
    home.names.own.add(name);
    append(home.#everyValue, name, value);
  }

  noteReturn(line: number, value: Expr): void {
    this.returns.push(value);
    this.facts.returns(this.owner, line, value);
  }

  isGlobal(name: string): boolean {
    return this.kind === 'module' || this.names.outer?.get(name) === 'global';
  }

  /** Reads something in another scope. */
  within<Result>(scope: Scope, read: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = read();
    this.scope = outer;
    return result;
  }

  /** The scope of a lambda or a comprehension, which can't see the names of a class around it. */
  innerScope(): Scope {
    return new Scope(this.kind === 'class' ? undefined : this.scope);
  }

  /** Reads the heading of a definition: its decorators, bases, annotations and defaults. */
  heading<Result>(definition: number, typeScope: TypeScope, read: () => Result): Result {
    const [author, outerTypes] = [this.author, this.typeScope];
    [this.author, this.typeScope] = [definition, typeScope];
    const result = read();
    [this.author, this.typeScope] = [author, outerTypes];
    return result;
  }

  /** A closure may run at any time, so it may see any of a local's values. */
  #captured(name: string): Expr | undefined {
    const home = this.#homeOf(name);
    if (!home) return undefined;
    const values = home.#everyValue.get(name);
    return values ? oneOf(values) : UNKNOWN;
  }

  /** The function that a name is local to. */
  #homeOf(name: string): Frame | undefined {
    if (this.isGlobal(name)) return undefined;
    if (this.kind === 'function' && this.names.own.has(name)) return this;
    return this.parent && this.parent.#homeOf(name);
  }
}
