import { NONE, uniqueBy } from '../../../base/collections.ts';
import { type Expr, makeExpr } from '../../facts/expr.ts';
import { evaluate, settle } from '../../linker/evaluate.ts';
import type { Entity } from '../../linker/unit.ts';
import { optionsOf, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { isAmong, type Library, type Names } from '../model.ts';
import { Call } from './call.ts';
import { Definition } from './definition.ts';
import { simpleName } from './names.ts';
import { entitiesNamed, holdsValue, originOf } from './origins.ts';
import { type Place, placeBeyond } from './place.ts';
import { Source } from './source.ts';
import { isExact, textsOf } from './texts.ts';
import { Type } from './type.ts';

const MAX_DEPTH = 16;
const MAX_TRAIL = 40;
/** The key of an entry that adds all the entries of another object. */
const SPREAD = '...';
/** What an argument that was not given stands for. */
const ABSENT: Expr = makeExpr('unknown');

/** A value in the code. It is read through variables, constants, arguments and the project's own functions. */
export class Term {
  readonly expr: Expr;
  readonly place: Place;
  #steps: readonly Term[] | undefined;
  #trail: readonly Term[] | undefined;
  #texts: readonly string[] | undefined;

  constructor(expr: Expr | undefined, place: Place) {
    this.expr = expr ?? ABSENT;
    this.place = place;
  }

  /** False for an argument or a field that was not given. */
  get exists(): boolean {
    return this.expr !== ABSENT;
  }

  /** This, or `other` if it doesn't exist. */
  or(other: Term): Term {
    return this.exists ? this : other;
  }

  part(expr: Expr | undefined): Term {
    return new Term(expr, this.place);
  }

  /** The last name that it is written with: `GET` for `HttpMethod.GET`. */
  get name(): string {
    return simpleName(this.expr, this.place.unit);
  }

  /** The object of a member: `a.b` for `a.b.c`. */
  get object(): Term {
    const member = this.trail.find(({ expr }) => expr.op === 'member');
    return member ? member.part(member.expr.operands[0]) : this.part(undefined);
  }

  /** What it stands for, one step on. Several are alternatives. */
  get steps(): readonly Term[] {
    return (this.#steps ??= this.#findSteps());
  }

  /** Itself and all that it stands for, nearest first. */
  get trail(): readonly Term[] {
    if (this.#trail) return this.#trail;
    const trail: Term[] = (this.#trail = [this]);
    this.#extendTrail(trail);
    return trail;
  }

  /** The texts that it may be, with a `HOLE` for each unknown part. There is always one. */
  get texts(): readonly string[] {
    return (this.#texts ??= textsOf(this));
  }

  /** The texts that it may be, or that its items are, and that have no unknown part. */
  get exacts(): string[] {
    return this.itemsOrSelf.flatMap(({ texts }) => texts.filter(isExact));
  }

  get exact(): string | undefined {
    return this.texts.find(isExact);
  }

  /** The items of a list. */
  get items(): Term[] {
    const lists = this.trail.filter((term) => term.#is('tuple'));
    const items = lists.flatMap((list) => list.expr.operands.map((item) => list.part(item)));
    return items.flatMap((item) => (item.#is('element') && item.steps.length > 0 ? item.steps : item));
  }

  get itemsOrSelf(): Term[] {
    if (this.trail.some((term) => term.#is('tuple'))) return this.items;
    return this.exists ? [this] : [];
  }

  /** The entries of a map or an object, with the keyword arguments of a construction. */
  get fields(): Map<string, Term> {
    const fields = new Map<string, Term>();
    for (const term of this.trail) {
      for (const { op, text, operands } of term.#entries) {
        if (op === 'named' && text !== SPREAD && !fields.has(text)) fields.set(text, term.part(operands[0]));
      }
    }
    return fields;
  }

  /** The first of these entries that it has. */
  field(...keys: string[]): Term {
    for (const key of keys) {
      for (const term of this.trail) {
        const entries = term.#entries;
        for (let i = entries.length - 1; i >= 0; i--) {
          if (entries[i]!.op === 'named' && entries[i]!.text === key) return term.part(entries[i]!.operands[0]);
        }
      }
    }
    return this.part(undefined);
  }

  /** The call that this very expression is. */
  get ownCall(): Call | undefined {
    return this.expr.op === 'call' || this.expr.op === 'new' ? new Call(this.expr, this.place) : undefined;
  }

  /** The calls that may have given it, nearest first. */
  get calls(): Call[] {
    return this.trail.flatMap((term) => term.ownCall ?? NONE);
  }

  get call(): Call | undefined {
    return this.calls[0];
  }

  /** The calls of the chain that gave it, from the last to the first: `c`, `b`, `a` for `a().b().c()`. */
  get chain(): Call[] {
    const chain: Call[] = [];
    for (let { call } = this as Term; call && chain.length < MAX_TRAIL; { call } = call.receiver) chain.push(call);
    return chain;
  }

  get isLambda(): boolean {
    return this.trail.some(({ expr }) => expr.op === 'lambda');
  }

  /** The project's declarations that it names, nearest first. A module is its file. */
  get definitions(): Definition[] {
    return uniqueBy(
      this.trail.flatMap(({ named }) => named),
      ({ entity }) => entity,
    );
  }

  /** The project's declarations that this very expression names. */
  get named(): Definition[] {
    const named: Definition[] = [];
    for (const entity of this.#entities) if (!entity.unit.isBuiltin) named.push(new Definition(entity, this.place));
    return named;
  }

  get variables(): Definition[] {
    return this.named.filter(({ entity }) => holdsValue(entity));
  }

  /** Its value as the linker types it. */
  get value(): Value {
    for (const term of this.#argument ? [this.#argument, this] : this.trail) {
      const value = term === this.#argument ? term.value : settle(this.place.linker, term.#evaluated);
      if (value.kind !== 'unknown') return value;
    }
    return UNKNOWN_VALUE;
  }

  /** The types that it is a value of, or that it names. */
  get types(): Type[] {
    const named = this.expr.form ? this.definitions.filter(({ entity }) => entity.isType) : NONE;
    if (named.length > 0) return named.map(({ asType }) => asType);
    return optionsOf(this.value).flatMap((value) => (value.kind === 'unknown' ? NONE : new Type(value, this.place)));
  }

  /** The first of its `types` that the project declares. */
  get type(): Definition | undefined {
    return this.types.find(({ definition }) => definition)?.definition;
  }

  isA(names: Names): boolean {
    return this.types.some((type) => type.isA(names));
  }

  isNamed(names: Names): boolean {
    return this.trail.some(({ name }) => isAmong(name, names));
  }

  /** How it is got from an import or a global name: `express.default.Router().get`, or `Route.get`. */
  get origin(): string {
    return originOf(this.place.linker, this.expr, this.place.unit, new Set());
  }

  /** Whether it is got from one of these, or from a variable, a function or a class in a file that imports one. */
  comesFrom(libraries: readonly Library[]): boolean {
    return new Source(this).isAmong(libraries);
  }

  #extendTrail(trail: Term[]): void {
    for (const step of this.steps) {
      if (trail.length === MAX_TRAIL) return;
      trail.push(step);
      step.#extendTrail(trail);
    }
  }

  #is(op: Expr['op']): boolean {
    return this.expr.op === op && !this.expr.form;
  }

  get #entries(): readonly Expr[] {
    return this.#is('record') || this.#is('new') || this.#is('call') ? this.expr.operands : NONE;
  }

  get #isName(): boolean {
    const { op } = this.expr;
    return (
      op === 'declared' ||
      op === 'name' ||
      op === 'member' ||
      op === 'module' ||
      op === 'special' ||
      op === 'specialised'
    );
  }

  get #entities(): readonly Entity[] {
    return this.#isName ? entitiesNamed(this.place.linker, this.expr, this.place.unit) : NONE;
  }

  get #evaluated(): Value {
    return evaluate(this.place.linker, this.expr, this.place.unit);
  }

  /** What the call that is being followed gives for this parameter. */
  get #argument(): Term | undefined {
    const { op, at, position } = this.expr;
    const { frame } = this.place;
    return op === 'parameter' && frame?.owner.index === at ? frame.args[position] : undefined;
  }

  get #first(): Term {
    return this.part(this.expr.operands[0]);
  }

  #findSteps(): readonly Term[] {
    const { expr, place } = this;
    if (expr.form) return [this.part(expr.form)];
    if (place.depth > MAX_DEPTH || place.budget.steps-- <= 0) return NONE;
    switch (expr.op) {
      case 'named':
      case 'unwrap':
      case 'specialised':
        return [this.#first];
      case 'union':
      case 'intersection':
        return expr.operands.map((option) => this.part(option));
      case 'record':
        return expr.operands.flatMap(({ text, operands }) => (text === SPREAD ? this.part(operands[0]) : NONE));
      case 'self':
        return place.frame?.receiver?.call ? [place.frame.receiver] : NONE;
      case 'parameter': {
        const fallback = place.unit.declarations[expr.at]!.parameterAt(expr.position)?.type.form;
        return this.#argument
          ? [this.#argument]
          : fallback
            ? [new Term(fallback, placeBeyond(place, place.unit))]
            : NONE;
      }
      case 'element':
      case 'index':
        return expr.position > 0 ? this.#first.items.slice(expr.position - 1, expr.position) : this.#first.items;
      case 'call':
        return this.ownCall!.results;
      case 'member': {
        const entry = this.#first.field(expr.text);
        return entry.exists ? [entry] : this.#held;
      }
      default:
        return this.#isName ? this.#held : NONE;
    }
  }

  /** What the variables that it names were given. */
  get #held(): readonly Term[] {
    let held: readonly Term[] = NONE;
    for (const entity of this.#entities) {
      if (entity.unit.isBuiltin || !holdsValue(entity)) continue;
      const { values } = new Definition(entity, this.place);
      held = held.length === 0 ? values : held.concat(values);
    }
    return held;
  }
}
