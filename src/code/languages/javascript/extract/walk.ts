import type { CallExpression, Span } from 'oxc-parser';
import type { DeclarationKind } from '../../../facts/declaration.ts';
import { declared, type Expr, union, UNKNOWN } from '../../../facts/expr.ts';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { ScriptFlag } from '../conventions.ts';
import { Lines } from './lines.ts';
import type { Name } from './nodes.ts';
import { OPAQUE } from './primitives.ts';
import { type Binding, type Meaning, newBinding, Scope } from './scope.ts';

/** The function whose body is being walked. */
export interface Frame {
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
  hasUntypedProps: boolean;
}

/** The source range and the flags that a statement gives to what it declares. */
export interface Placement {
  span: Span;
  flags: number;
}

/** The state of the one walk over a file. Whoever changes a field for a subtree restores it. */
export class Walk {
  readonly facts: FactsBuilder;
  readonly path: string;
  readonly isTyped: boolean;
  /** The specifiers that the file has imported so far. */
  readonly imports: Set<string> = new Set();
  /** The functions that a component's compiler evaluates, such as `defineProps`. `type` is their variable's. */
  readonly macros: Map<string, (node: CallExpression, type: Expr) => Expr> = new Map();
  /** JSDoc comments, by the offset of what they describe. */
  readonly docs: Map<number, string> = new Map();

  scope: Scope = new Scope('top');
  /** The declaration that references count for, and that nested declarations belong to. */
  owner: number = 0;
  /** The file or namespace of the nearest top scope. */
  container: number = 0;
  /** Where the container's declarations are published, if they are globals. */
  globals: string | undefined = undefined;
  self: Binding = newBinding(UNKNOWN);
  openClass: OpenClass | undefined = undefined;
  frame: Frame | undefined = undefined;
  /** The function that holds the state of the hooks called here. */
  hookOwner: number = 0;
  jsxCount: number = 0;
  /** The component that the whole file defines, or 0. */
  component: number = 0;
  /** What a name that nothing binds stands for in a template. */
  unboundName: ((text: string) => Expr) | undefined = undefined;
  /** Where the fragment that is being walked begins in the file. */
  origin: number = 0;
  readonly #lines: Lines;
  #fixedLine = 0;

  constructor(path: string, text: string, facts: FactsBuilder, isTyped: boolean) {
    this.path = path;
    this.facts = facts;
    this.isTyped = isTyped;
    this.#lines = new Lines(text);
  }

  get isAtTop(): boolean {
    return this.scope.kind === 'top';
  }

  lineOf(node: Span): number {
    return this.#fixedLine || this.#lines.at(this.origin + node.start);
  }

  /** A repaired text may be longer than the file. */
  endLineOf(node: Span): number {
    return this.#fixedLine || Math.min(this.#lines.at(this.origin + node.end - 1), this.facts.at(0).endLine);
  }

  declare(name: Name, kind: DeclarationKind, parent: number, { span, flags }: Placement): number {
    const [startLine, line, endLine] = [this.lineOf(span), this.lineOf(name), this.endLineOf(span)];
    return this.facts.declare({ name: name.name, kind, parent, flags, line, startLine, endLine });
  }

  /** Declares a name of the current scope. */
  define(name: Name, kind: DeclarationKind, { span, flags }: Placement): number {
    const { isAtTop } = this;
    const index = isAtTop
      ? this.declare(name, kind, this.container, { span, flags })
      : this.declare(name, kind, this.owner, { span, flags: flags | ScriptFlag.Local });
    if (isAtTop && kind !== 'alias') this.facts.at(index).namespace = this.globals;

    const isOnlyType = kind === 'interface' || kind === 'type';
    if (!isOnlyType) this.#bindDeclaration('values', name.name, index);
    if (isOnlyType || kind === 'class' || kind === 'enum') this.#bindDeclaration('types', name.name, index);
    return index;
  }

  /** Gives a name of the current scope its value. */
  bind(name: string, value: Expr, meaning: Meaning = 'values'): Binding {
    const binding = this.scope.own(meaning, name);
    this.settle(binding, value);
    return binding;
  }

  settle(binding: Binding, value: Expr): void {
    binding.value = value;
    if (binding.forward) this.facts.at(binding.forward).type = value;
  }

  /** A use that comes before the declaration goes through an alias, which also keeps expressions free of cycles. */
  read(binding: Binding, name: string): Expr {
    if (binding.value) return binding.value;
    binding.forward ||= this.facts.declare({
      name,
      kind: 'alias',
      parent: 0,
      flags: ScriptFlag.Local,
      startLine: 1,
      endLine: 1,
    });
    return declared(binding.forward);
  }

  isGlobal(name: string): boolean {
    return this.scope.findValue(name) === undefined;
  }

  /** Runs `visit` with references counting for another declaration. */
  within<Result>(owner: number, visit: () => Result): Result {
    const outer = this.owner;
    this.owner = owner;
    const result = visit();
    this.owner = outer;
    return result;
  }

  /** Runs `visit` on syntax that has no place of its own in the file. */
  onLineOf<Result>(offset: number, visit: () => Result): Result {
    const outer = this.#fixedLine;
    this.#fixedLine ||= this.#lines.at(offset);
    const result = visit();
    this.#fixedLine = outer;
    return result;
  }

  inBlock<Result>(visit: () => Result): Result {
    const outer = this.scope;
    this.scope = new Scope('block', outer);
    const result = visit();
    this.scope = outer;
    return result;
  }

  use(node: Span, target: Expr): void {
    this.facts.use(this.owner, this.lineOf(node), target);
  }

  /** The function that is being walked returns `value`. */
  result(node: Span, value: Expr): void {
    if (!this.frame) return;
    const result = withoutMarkup(value);
    this.frame.results.push(result);
    if (this.frame.index) this.facts.returns(this.frame.index, this.lineOf(node), result);
  }

  /** Notes that `value` is put into `slot`, if it may be or hold a function. */
  store(node: Span, slot: Expr, value: Expr): void {
    if (slot !== UNKNOWN && mayHoldFunction(value)) this.facts.store(this.owner, this.lineOf(node), slot, value);
  }

  #bindDeclaration(meaning: Meaning, name: string, index: number): void {
    const binding = this.scope.own(meaning, name);
    binding.declaration = index;
    // A top-level name may have several declarations, which the linker merges.
    if (!this.isAtTop || !binding.value) this.settle(binding, declared(index));
  }
}

/** Markup stays out of the surface, or any edit to it would relink the component's users. */
function withoutMarkup(value: Expr): Expr {
  if (value.op === 'union') return union(value.operands.map(withoutMarkup));
  return value.form?.op === 'call' && value.text === OPAQUE.text ? OPAQUE : value;
}

const MAX_NESTING = 4;

export function mayHoldFunction(value: Expr, nesting = 0): boolean {
  switch (value.op) {
    case 'lambda':
    case 'declared':
    case 'name':
    case 'member':
    case 'parameter':
    case 'special':
    case 'specialised':
      return true;
    case 'named':
      return mayHoldFunction(value.operands[0]!, nesting);
    case 'record':
    case 'tuple':
    case 'union':
    case 'intersection':
    case 'builtin':
      return nesting < MAX_NESTING && value.operands.some((operand) => mayHoldFunction(operand, nesting + 1));
    default:
      return false;
  }
}
