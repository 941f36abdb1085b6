import { type Declaration, type DeclarationKind, Flag } from '../../facts/declaration.ts';
import { call, type Expr, instance, named, self, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { mayHoldFunction } from './function-values.ts';
import { type Argument, callWith } from './lambdas.ts';
import { Scope } from './scope.ts';
import type { Assigned } from './typed-forms.ts';

/**
 * Records what a node declares, calls and mentions, and gives its value, if it has one. `given` is the type that is
 * expected of an expression, or the value that a pattern is matched against.
 */
export type Handler<State> = (node: SyntaxNode, place: Place<State>, given: Expr) => Expr | void;

/** How a language is read. The first four are tables, which `byType` makes. */
export interface Syntax<State> {
  /** Expressions and statements. */
  node: Handler<State>;
  /** What stands directly in a file or in a type's body. The default is `node`. */
  member?: Handler<State>;
  /** Gives a value of the type that a node spells. `UNKNOWN` leaves a variable's type to its value. */
  type?: Handler<State>;
  /** Binds the variables of a pattern. The default takes the whole for one name. */
  pattern?: Handler<State>;

  /** The name that an identifier spells, where that is not its text. */
  nameOf?(node: SyntaxNode): string;
  /** The flags that a declaration has by its modifiers and by where it stands. */
  flagsOf?(node: SyntaxNode, outer: Place<State>): number;
  /** The namespace in which other files find a declaration, if they do. */
  namespaceOf?(declaration: Declaration, outer: Place<State>): string | undefined;
  /** A declaration's or a parameter's annotations. `node` must read each as a `call`, as `annotation` does. */
  annotationsOf?(node: SyntaxNode): readonly SyntaxNode[] | undefined;
  typeParametersOf?(node: SyntaxNode): readonly { name: string; bounds: readonly SyntaxNode[] }[] | undefined;

  /** Takes an item of an argument list apart. The default takes it for a value without a keyword. */
  argumentOf?(node: SyntaxNode): { keyword: string | undefined; value: SyntaxNode | undefined };
  /** Whether an argument takes its type from the call, as a lambda does. */
  isLate?(value: SyntaxNode): boolean;
  /** What is known of a late argument before it is read, such as how many parameters a lambda has. */
  shapeOf?(value: SyntaxNode): Expr | undefined;
  /** The call, with the form of its result if it is the library's way to write a text or a collection. */
  withLibraryForm?(site: Expr, place: Place<State>): Expr;
  /** Whether what is put into a field is worth a `store`. The default is `mayHoldFunction`. */
  isWorthStoring?(value: Expr, node: SyntaxNode): boolean;
  /** Binds what follows from a condition having been `outcome`, such as the type that it tests for. */
  assume?(condition: SyntaxNode, place: Place<State>, outcome: boolean): void;
}

/** The file that is being read. */
export interface Source {
  readonly path: string;
  readonly text: string;
  readonly facts: FactsBuilder;
}

type Line = Pick<SyntaxNode, 'line'>;
export type Lines = Pick<SyntaxNode, 'line' | 'endLine'>;

/** Handlers recurse. A fixed limit gives the same facts whatever a thread's stack size. */
const MAX_DEPTH = 400;

/** What all the places of one file share. */
interface Walk<State> {
  readonly syntax: Syntax<State>;
  readonly source: Source;
  depth: number;
  /** Reads what lay too deep. */
  readonly postponed: (() => void)[];
}

type Position<State> = Pick<
  Place<State>,
  'owner' | 'type' | 'self' | 'scope' | 'types' | 'returnType' | 'returned' | 'isInLambda' | 'assigned' | 'state'
>;

/** Where in a file a node is being read. Handlers recurse through it, and so never import each other. */
export class Place<State> {
  readonly #walk: Walk<State>;
  readonly facts: FactsBuilder;
  /** The declaration that references count for, and in which others are declared. */
  readonly owner: number;
  /** The nearest type, or 0. */
  readonly type: number;
  /** What `this` stands for. */
  readonly self: Expr;
  /** Parameters and local variables. */
  readonly scope: Scope;
  /** Type parameters and local types. */
  readonly types: Scope;
  /** The type that is expected of what is returned. */
  readonly returnType: Expr;
  /** Collects what the nearest function or lambda returns. */
  readonly returned: Expr[];
  readonly isInLambda: boolean;
  /** Collects what is assigned to the nearest type's fields. */
  readonly assigned: Assigned;
  /** What only this language keeps track of. */
  readonly state: State;

  private constructor(shared: Walk<State>, from: Position<State>, changes: Partial<Position<State>> = from) {
    this.#walk = shared;
    this.facts = shared.source.facts;
    this.owner = changes.owner ?? from.owner;
    this.type = changes.type ?? from.type;
    this.self = changes.self ?? from.self;
    this.scope = changes.scope ?? from.scope;
    this.types = changes.types ?? from.types;
    this.returnType = changes.returnType ?? from.returnType;
    this.returned = changes.returned ?? from.returned;
    this.isInLambda = changes.isInLambda ?? from.isInLambda;
    this.assigned = changes.assigned ?? from.assigned;
    this.state = changes.state ?? from.state;
  }

  /** The place of a file's top level. */
  static top<State>(syntax: Syntax<State>, source: Source, state: State): Place<State> {
    const scopes = { scope: new Scope(), types: new Scope() };
    const body = { returnType: UNKNOWN, returned: [], isInLambda: false };
    const position = { owner: 0, type: 0, self: UNKNOWN, assigned: new Map(), state, ...scopes, ...body };
    return new Place({ syntax, source, depth: 0, postponed: [] }, position);
  }

  get syntax(): Syntax<State> {
    return this.#walk.syntax;
  }

  get source(): Source {
    return this.#walk.source;
  }

  /** That of `owner`, to be filled in as it is read. */
  get declaration(): Declaration {
    return this.facts.at(this.owner);
  }

  /** Whether what is declared here is a member of a type. */
  get isInType(): boolean {
    return this.owner !== 0 && this.owner === this.type;
  }

  nameOf(node: SyntaxNode): string {
    return this.syntax.nameOf?.(node) ?? node.text;
  }

  // Reading. A node that a broken file lacks is `UNKNOWN`.

  /** An expression or a statement. */
  read(node: SyntaxNode | undefined, expectedType = UNKNOWN): Expr {
    return this.#visit(this.#walk.syntax.node, node, expectedType);
  }

  readAll(nodes: readonly SyntaxNode[] | undefined, expectedType = UNKNOWN): Expr[] {
    return nodes?.map((node) => this.read(node, expectedType)) ?? [];
  }

  readMember(node: SyntaxNode): void {
    this.#visit(this.syntax.member ?? this.syntax.node, node, UNKNOWN);
  }

  /** A file's root, or the body of a type. */
  readMembers(body: SyntaxNode | undefined): void {
    for (const node of body?.children ?? []) this.readMember(node);
  }

  readType(node: SyntaxNode | undefined): Expr {
    return this.#visit(this.syntax.type, node, UNKNOWN);
  }

  readTypes(nodes: readonly SyntaxNode[] | undefined): Expr[] {
    return nodes?.map((node) => this.readType(node)) ?? [];
  }

  readArguments(nodes: readonly SyntaxNode[] | undefined): Argument[] {
    const { argumentOf, isLate, shapeOf } = this.syntax;
    return (nodes ?? []).map((node): Argument => {
      const { keyword, value } = argumentOf?.(node) ?? { keyword: undefined, value: node };
      if (value && isLate?.(value)) return { keyword, shape: shapeOf?.(value), read: (type) => this.read(value, type) };
      return keyword === undefined ? this.read(value) : named(keyword, this.read(value));
    });
  }

  /** Matches a name or a pattern against a value. */
  bind(pattern: SyntaxNode | undefined, value: Expr): void {
    if (this.syntax.pattern) this.#visit(this.syntax.pattern, pattern, value);
    else if (pattern) this.scope.bind(this.nameOf(pattern), value);
  }

  /** What lies too deep, such as the far end of a long `else if` chain, loses its value, but is still read. */
  #visit(handler: Handler<State> | undefined, node: SyntaxNode | undefined, given: Expr): Expr {
    if (!node || !handler) return UNKNOWN;
    const walk = this.#walk;
    if (walk.depth === MAX_DEPTH) return this.#postpone(handler, node, given);
    walk.depth++;
    const value = handler(node, this, given);
    if (walk.depth === 1) while (walk.postponed.length > 0) walk.postponed.shift()!();
    walk.depth--;
    return value ?? UNKNOWN;
  }

  #postpone(handler: Handler<State>, node: SyntaxNode, given: Expr): Expr {
    this.#walk.postponed.push(() => this.#visit(handler, node, given));
    return UNKNOWN;
  }

  // Moving. Each of these gives a new place.

  with(changes: Partial<Position<State>>): Place<State> {
    return new Place(this.#walk, this, changes);
  }

  withState(changes: Partial<State>): Place<State> {
    return this.with({ state: { ...this.state, ...changes } });
  }

  inBlock(): Place<State> {
    return this.with({ scope: new Scope(this.scope), types: new Scope(this.types) });
  }

  /** A block that is entered when `condition` is `outcome`. */
  assuming(condition: SyntaxNode | undefined, outcome: boolean): Place<State> {
    const block = this.inBlock();
    if (condition) this.syntax.assume?.(condition, block, outcome);
    return block;
  }

  inDeclaration(owner: number): Place<State> {
    const [scope, types] = [new Scope(this.scope), new Scope(this.types)];
    return this.with({ owner, scope, types, returnType: UNKNOWN, returned: [], isInLambda: false });
  }

  /** The body of the type that `owner` is. */
  inType(): Place<State> {
    return this.with({ type: this.owner, self: self(this.owner), assigned: new Map() });
  }

  /** Where `owner` itself stands. Supertypes are named from there, since a type's members depend on them. */
  outside(): Place<State> {
    return this.with({ owner: this.declaration.parent });
  }

  inLambda(): Place<State> {
    return this.inDeclaration(this.owner).with({ isInLambda: true });
  }

  // Recording, on behalf of `owner`.

  /**
   * Declares what `node` spans, and gives the place inside it. Unless it is hidden or an alias, the language's
   * `flagsOf` adds to its flags, and `namespaceOf` publishes it.
   */
  declare(
    node: SyntaxNode,
    name: SyntaxNode | string,
    kind: DeclarationKind,
    details: Partial<Declaration> = {},
  ): Place<State> {
    const [text, line] = typeof name === 'string' ? [name, node.line] : [this.nameOf(name), name.line];
    const span = { line, startLine: node.line, endLine: node.endLine };
    const inner = this.inDeclaration(this.facts.declare({ name: text, kind, parent: this.owner, ...span, ...details }));
    const { declaration, syntax } = inner;
    if (kind === 'alias' || declaration.flags & Flag.Hidden) return inner;
    declaration.flags |= syntax.flagsOf?.(node, this) ?? 0;
    declaration.namespace ??= syntax.namespaceOf?.(declaration, this);
    return inner;
  }

  /** A mention that is no call. Gives `target`. */
  use({ line }: Line, target: Expr): Expr {
    this.facts.use(this.owner, line, target);
    return target;
  }

  /** A mention of a type by its name. Gives a value of it. */
  useType(at: Line, type: Expr, typeArgs?: readonly Expr[]): Expr {
    return type.op === 'typeParameter' ? type : instance(this.use(at, type), typeArgs);
  }

  /** A call, or with `construct` a construction, from the line of the callee's name. Gives its result. */
  call({ line, endLine }: Lines, callee: Expr, args: readonly Argument[], makeSite = call): Expr {
    const plain = callWith(callee, args, makeSite);
    const site = this.syntax.withLibraryForm?.(plain, this) ?? plain;
    this.facts.call(this.owner, line, site, endLine);
    return site;
  }

  /** Shows the models of frameworks something that is no call as one. */
  notation({ line }: Line, callee: Expr, args?: readonly Expr[]): void {
    this.facts.notation(this.owner, line, call(callee, args));
  }

  /** What is put into a field or a variable, if it may be a function. */
  store(node: SyntaxNode, slot: Expr, value: Expr): void {
    const isWorthIt = this.syntax.isWorthStoring?.(value, node) ?? mayHoldFunction(value);
    if (isWorthIt) this.facts.store(this.owner, node.line, slot, value);
  }

  /** What the nearest function or lambda returns. */
  returns({ line }: Line, value: Expr): void {
    this.returned.push(value);
    if (!this.isInLambda) this.facts.returns(this.owner, line, value);
  }
}
