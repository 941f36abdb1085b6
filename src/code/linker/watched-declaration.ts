import { listOfLength } from '../../base/collections.ts';
import type { Declaration, DeclarationKind, Parameter } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { ALL_PARAMETERS, keywordKey, parameterKey } from './lookup-keys.ts';
import { type Lookup, newLookup } from './memo.ts';
import type { Unit } from './unit.ts';

/**
 * A declaration as linking reads it. Finding a function is one question and each of its parameters another, so that a
 * new parameter relinks only the callers to whom it makes a difference.
 */
export class WatchedDeclaration implements Declaration {
  readonly name: string;
  readonly kind: DeclarationKind;
  readonly parent: number;
  readonly flags: number;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  readonly namespace: string | undefined;
  readonly type: Expr;
  readonly receiver: Expr;
  readonly typeParameters: readonly Expr[];
  readonly bases: readonly Expr[];
  readonly annotations: readonly Expr[];
  /** Reading these records nothing. Only what is among a declaration's `Traits` may depend on them. */
  readonly unwatchedParameters: readonly Parameter[];
  readonly #unit: Unit;
  /** The question of all the parameters, then that of each. */
  #lookups: Lookup[] | undefined;

  constructor(declaration: Declaration, unit: Unit) {
    this.name = declaration.name;
    this.kind = declaration.kind;
    this.parent = declaration.parent;
    this.flags = declaration.flags;
    this.line = declaration.line;
    this.startLine = declaration.startLine;
    this.endLine = declaration.endLine;
    this.signature = declaration.signature;
    this.namespace = declaration.namespace;
    this.type = declaration.type;
    this.receiver = declaration.receiver;
    this.typeParameters = declaration.typeParameters;
    this.bases = declaration.bases;
    this.annotations = declaration.annotations;
    this.unwatchedParameters = declaration.parameters;
    this.#unit = unit;
  }

  /** Any change to them relinks the asker. Prefer `parameterAt` and `positionOf` for what every call asks. */
  get parameters(): readonly Parameter[] {
    this.#record(ALL_PARAMETERS);
    return this.unwatchedParameters;
  }

  parameterAt(position: number): Parameter | undefined {
    if (position < 0) return undefined;
    // There is one beyond the end only once the first beyond it has come.
    this.#record(Math.min(position, this.unwatchedParameters.length));
    return this.unwatchedParameters[position];
  }

  /** -1 if no parameter has this name. */
  positionOf(keyword: string): number {
    const { memo, path, isBuiltin } = this.#unit;
    if (!isBuiltin) memo.record(newLookup(keywordKey(this.#unit.lookupOf(this.name).key, keyword), path));
    return this.unwatchedParameters.findIndex(({ name }) => name === keyword);
  }

  #record(position: number): void {
    const unit = this.#unit;
    if (unit.isBuiltin) return;
    const lookups = (this.#lookups ??= listOfLength(this.unwatchedParameters.length + 2));
    unit.memo.record(
      (lookups[position + 1] ??= newLookup(parameterKey(unit.lookupOf(this.name).key, position), unit.path)),
    );
  }
}
