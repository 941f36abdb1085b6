import { getOrCreate, listOfLength } from '../../../base/collections.ts';
import { type Expr, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { oneOf } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import type { Formula } from './formula.ts';
import type { Node } from './syntax/node.ts';

/** How a block ends: with the next statement, with `break` or `continue`, or by leaving the function. */
export type Ending = 'next' | 'jump' | 'exit';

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
  readExpression(frame: Frame, node: Node): Expr;
  readStatement(frame: Frame, node: Node): Ending | void;
}

/** Each use in a closure looks through a local's values, of which generated code may give it thousands. */
const MAX_VALUES = 64;

/** Which child is the target, for each type of node that binds names. */
const TARGET_AT = new Map(
  Object.entries({
    assignment: 0,
    augmented: 0,
    for: 0,
    def: 0,
    class: 0,
    type: 0,
    parameter: 0,
    as: 1,
  }),
);
const HOLDS_BINDINGS = new Set(['assignment', 'with', 'except', 'import', 'from']);
const HOLDS_TARGETS = new Set(['tuple', 'list', 'parentheses', '*']);

/** The body of a module, a class or a function, while it is read from top to bottom. Handlers recurse through it. */
export class Frame {
  readonly file: SourceFile;
  readonly facts: FactsBuilder;
  readonly kind: 'module' | 'class' | 'function';
  /** Its declaration. */
  readonly owner: number;
  readonly parent: Frame | undefined;
  readonly module: Frame;
  /** What a body binds anywhere is local to all of it. */
  readonly ownNames: Set<string> = new Set();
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
  /** The type parameters of the definitions around. */
  types: Scope = new Scope();
  /** The declaration that references count for. A definition's heading stands here, but belongs to the definition. */
  author: number;
  /** The statement that is being read, if it is one. */
  formula: Formula | undefined = undefined;
  /** How many lambdas are around what is being read. */
  lambdaDepth: number = 0;
  /** The first line on which the body itself mentions each global name, declaration or import. */
  #mentions: Map<string | number | Expr, number> | undefined;
  /** Whether a name was declared `global` or `nonlocal`. */
  readonly #outerNames = new Map<string, string>();
  readonly #everyValue = new Map<string, Expr[]>();

  constructor(file: SourceFile, kind: Frame['kind'], owner: number, nodes: readonly Node[], parent?: Frame) {
    this.file = file;
    this.facts = file.facts;
    this.kind = kind;
    this.owner = this.author = owner;
    this.parent = parent;
    this.module = parent?.module ?? this;
    this.postponed = kind === 'class' ? parent!.postponed : [];
    this.#collectNames(nodes);
    for (const name of this.#outerNames.keys()) this.ownNames.delete(name);
  }

  /** The class that `super()` and `Self` refer to. */
  get enclosingClass(): Frame | undefined {
    return this.kind === 'class' ? this : this.parent?.enclosingClass;
  }

  /** Records what an expression calls and mentions, and returns what it evaluates to. */
  read(node: Node | undefined): Expr {
    return node ? this.file.readExpression(this, node) : UNKNOWN;
  }

  readAll(nodes: readonly Node[]): Expr[] {
    const values = listOfLength<Expr>(nodes.length);
    for (let i = 0; i < nodes.length; i++) values[i] = this.file.readExpression(this, nodes[i]!);
    return values;
  }

  readBlock(statements: readonly Node[] = []): Ending {
    let ending: Ending = 'next';
    for (const statement of statements) {
      const next = this.file.readStatement(this, statement) || 'next';
      if (ending === 'next') ending = next;
    }
    return ending;
  }

  /** Reads a whole module or function, and then the functions in it. */
  readBody(statements: readonly Node[]): void {
    this.readBlock(statements);
    for (const read of this.postponed) read();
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

  /** What a name holds here. Undefined means that it is the module's or a built-in. */
  lookup(name: string): Expr | undefined {
    const current = this.scope.lookup(name);
    const home = current ? undefined : this.#homeOf(name);
    // A closure may run at any time, so it may see any of a local's values.
    return home ? oneOf(home.#everyValue.get(name) ?? [UNKNOWN]) : current;
  }

  bind(name: string, value: Expr): void {
    this.scope.bind(name, value);
    if (this.kind !== 'function') return;
    const home = this.#outerNames.get(name) === 'nonlocal' ? this.parent!.#homeOf(name) : this;
    if (!home) return;
    home.ownNames.add(name);
    const values = getOrCreate(home.#everyValue, name, () => []);
    if (values.length < MAX_VALUES) values.push(value);
  }

  /** Records a use of a name's value. Only a symbol's first mention of another makes an edge. */
  mention(value: Expr, line: number): void {
    const key = value.op === 'name' ? value.text : value.op === 'declared' ? value.at : value;
    // A model may give a lambda a symbol of its own.
    if (this.author === this.owner && this.lambdaDepth === 0) {
      const mentions = (this.#mentions ??= new Map());
      if ((mentions.get(key) ?? Infinity) <= line) return;
      mentions.set(key, line);
    }
    this.facts.use(this.author, line, value);
  }

  isGlobal(name: string): boolean {
    return this.kind === 'module' || this.#outerNames.get(name) === 'global';
  }

  /** Gives one more type parameter to the definition whose heading is being read. */
  declareTypeParameter(name: string, bound: Expr): Expr {
    const definition = this.facts.at(this.author);
    const variable = typeParameter(this.author, definition.typeParameters.length);
    definition.typeParameters = [...definition.typeParameters, bound];
    this.types.bind(name, variable);
    return variable;
  }

  /** The function that a name is local to. */
  #homeOf(name: string): Frame | undefined {
    if (this.isGlobal(name)) return undefined;
    return this.kind === 'function' && this.ownNames.has(name) ? this : this.parent!.#homeOf(name);
  }

  /** Visits statements only: the rare `:=` and the captures of a pattern are noticed when they are reached. */
  #collectNames(nodes: readonly Node[]): void {
    for (const { type, children, body, clauses } of nodes) {
      if (type === 'global' || type === 'nonlocal') for (const { text } of children) this.#outerNames.set(text, type);
      const targetAt = TARGET_AT.get(type);
      if (targetAt !== undefined) this.#collectTargets(children[targetAt]!);
      if (type === 'deferred') for (const target of children) this.#collectTargets(target);
      if (HOLDS_BINDINGS.has(type)) this.#collectNames(children);
      if (body.length > 0 && type !== 'def' && type !== 'class') this.#collectNames(body);
      if (clauses.length > 0) this.#collectNames(clauses);
    }
  }

  #collectTargets({ type, text, children }: Node): void {
    if (type === 'name') this.ownNames.add(text);
    else if (HOLDS_TARGETS.has(type)) for (const child of children) this.#collectTargets(child);
  }
}
