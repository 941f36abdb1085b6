import { type Declaration, Flag, IMPORTS, Namespace } from './declaration.ts';
import { type Expr, makeExpr, tuple, UNKNOWN } from './expr.ts';
import { isSpelledOut } from './forms.ts';
import type { Reference } from './reference.ts';

/** All that the index keeps of one file's code. */
export interface FileFacts {
  /** The surface: what other files can see. */
  declarations: Declaration[];
  /** The bodies. */
  references: Reference[];
}

export type NewDeclaration = Pick<Declaration, 'name' | 'kind' | 'parent' | 'startLine' | 'endLine'> &
  Partial<Declaration>;

const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const NONE: readonly never[] = [];

export function completeDeclaration(given: NewDeclaration): Declaration {
  return {
    name: given.name,
    kind: given.kind,
    parent: given.parent,
    flags: given.flags ?? 0,
    line: given.line ?? given.startLine,
    startLine: given.startLine,
    endLine: given.endLine,
    signature: given.signature ?? '',
    namespace: given.namespace ?? (given.kind === 'extension' ? Namespace.Extensions : undefined),
    type: given.type ?? UNKNOWN,
    receiver: given.receiver ?? UNKNOWN,
    parameters: given.parameters ?? NONE,
    typeParameters: given.typeParameters ?? NONE,
    bases: given.bases ?? NONE,
    annotations: given.annotations ?? NONE,
  };
}

/** What an extractor writes to. It starts with the file as declaration 0. */
export class FactsBuilder implements FileFacts {
  readonly declarations: Declaration[] = [];
  readonly references: Reference[] = [];
  readonly #specifiers = new Set<string>();

  constructor(lineCount: number) {
    this.declare({ name: '', kind: 'file', parent: 0, startLine: 1, endLine: lineCount });
  }

  /** Returns its index. Parts that mention the index, such as a return type, can be set afterwards through `at`. */
  declare(declaration: NewDeclaration): number {
    return this.declarations.push(completeDeclaration(declaration)) - 1;
  }

  at(index: number): Declaration {
    return this.declarations[index]!;
  }

  /**
   * A `call` or `construct` expression, on the line of the callee's name. The linker also follows functions that are
   * passed as arguments, added to a collection, or called through a variable, field or parameter.
   */
  call(from: number, line: number, site: Expr, endLine = line): void {
    this.#refer('call', from, line, site, UNKNOWN, '', endLine);
  }

  /**
   * An annotation, attribute or decorator of `target`, or of one of its parameters, as a `call` with its arguments.
   * It makes no edge by itself.
   */
  annotate(target: number, line: number, site: Expr, { endLine = line, parameter = '' } = {}): void {
    const declaration = this.at(target);
    if (parameter === '') declaration.annotations = [...declaration.annotations, site];
    this.#refer('annotation', target, line, site, UNKNOWN, parameter, endLine);
  }

  /** Something that is no call but is shown to the models of frameworks as one: `env[key]`, or `<form action>`. */
  notation(from: number, line: number, site: Expr, endLine = line): void {
    this.#refer('notation', from, line, site, UNKNOWN, '', endLine);
  }

  /** What a function returns on this line. Only what a model could read is kept. */
  returns(from: number, line: number, value: Expr): void {
    const isNamed =
      value.op === 'declared' || value.op === 'name' || (value.op === 'member' && CONSTANT.test(value.text));
    const isOwnField = value.op === 'member' && value.operands[0]!.op === 'self';
    if (isSpelledOut(value) || isNamed || isOwnField) this.#refer('result', from, line, value);
  }

  /** The file imports this module, package or namespace, spelled as in the source. Models apply by these. */
  requires(specifier: string): void {
    this.#specifiers.add(specifier);
  }

  /** Ends the file. A variable's initialiser is repeated in the bodies, where its calls can be told apart. */
  finish(): void {
    this.declarations.forEach(({ kind, line, type }, index) => {
      const isData = kind === 'variable' || kind === 'constant' || kind === 'field' || kind === 'alias';
      if (isData && isSpelledOut(type)) this.#refer('result', index, line, type);
    });
    if (this.#specifiers.size === 0) return;
    const type = tuple([...this.#specifiers].toSorted().map((specifier) => makeExpr('literal', undefined, specifier)));
    this.declare({ name: IMPORTS, kind: 'alias', parent: 0, flags: Flag.Hidden, startLine: 1, endLine: 1, type });
  }

  /** A mention that is no call: a type, a constant, a field, a function as a value. Supertypes need none. */
  use(from: number, line: number, target: Expr): void {
    this.#refer('use', from, line, target);
  }

  import(line: number, target: Expr): void {
    this.#refer('import', 0, line, target);
  }

  /** A run-time hop whose target this file can name, such as a route's handler. */
  dispatch(from: number, line: number, target: Expr, reason: string): void {
    this.#refer('dispatch', from, line, target, UNKNOWN, reason);
  }

  /**
   * A value that may be or hold functions is put into a variable or a field, so whoever calls through that slot reaches
   * them. A `record` also fills the fields of the slot's type; `slot` may be just that type.
   */
  store(from: number, line: number, slot: Expr, value: Expr): void {
    this.#refer('store', from, line, value, slot);
  }

  /** `emitter` fires the event `topic`. */
  send(from: number, line: number, emitter: Expr, topic: string): void {
    this.#refer('send', from, line, UNKNOWN, emitter, topic);
  }

  /** `handler` listens to the event `topic` of `emitter`. */
  receive(from: number, line: number, emitter: Expr, topic: string, handler: Expr): void {
    this.#refer('receive', from, line, handler, emitter, topic);
  }

  #refer(kind: Reference['kind'], from: number, line: number, expr: Expr, place = UNKNOWN, text = '', end = 0): void {
    this.references.push({ kind, from, line, endLine: Math.max(line, end), expr, place, text });
  }
}
