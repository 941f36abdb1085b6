import { Flag } from '../../facts/declaration.ts';
import { type Expr, TRAILING, UNKNOWN } from '../../facts/expr.ts';
import { type Callee, calleesOf, definitionsOf } from '../../linker/callees.ts';
import { overriddenBy } from '../../linker/channels/overrides.ts';
import { cached } from '../../linker/linker.ts';
import { ownMembers } from '../../linker/members.ts';
import { parameterPositions } from '../../linker/overloads.ts';
import type { Entity } from '../../linker/unit.ts';
import type { Library } from '../model.ts';
import { Definition } from './definition.ts';
import { calleeName, receiverOf } from './names.ts';
import { type Frame, type Place, placeBeyond } from './place.ts';
import { Source } from './source.ts';
import { Term } from './term.ts';
import type { Type } from './type.ts';

const MAX_FRAMES = 4;
const MAX_RESULTS = 8;

const usualBodyOf = cached<Entity, Entity | undefined>(undefined, (linker, method) => {
  const types = method.unit.rules.usualImplementations?.(linker, method.parent!) ?? [];
  const namesakes = types.flatMap((type) => (type === method.parent ? [] : ownMembers(linker, type, method.name)));
  const bodies = namesakes.filter((namesake) => overriddenBy(linker, namesake).includes(method));
  return bodies.length === 1 ? bodies[0] : undefined;
});

/** Where a function's code is. That of an interface's method is in its usual implementation, if there is one. */
function bodiesOf({ linker, unit }: Place, callee: Entity): readonly Entity[] {
  const body = callee.parent?.kind === 'interface' && callee.has(Flag.Abstract) && usualBodyOf(linker, callee);
  return body ? [body] : definitionsOf(linker, callee, unit);
}

/** Few readings get to a parameter, so the arguments are matched to them only then. */
class CallFrame implements Frame {
  readonly owner: Entity;
  readonly receiver: Term | undefined;
  readonly depth: number;
  readonly #call: Call;
  readonly #callee: Callee;
  #args: Term[] | undefined;

  constructor(owner: Entity, call: Call, callee: Callee, receiver: Term | undefined, depth: number) {
    this.owner = owner;
    this.receiver = receiver;
    this.depth = depth;
    this.#call = call;
    this.#callee = callee;
  }

  get args(): readonly (Term | undefined)[] {
    if (this.#args) return this.#args;
    const [{ expr, place }, { function: callee, via }] = [this.#call, this.#callee];
    const args: Term[] = [];
    parameterPositions(callee!, via, { expr, unit: place.unit }).forEach((position, i) => {
      if (position >= 0) args[position] ??= new Term(expr.operands[i + 1], place);
    });
    return (this.#args = args);
  }
}

/** A call, a construction or an annotation, wherever it stands. */
export class Call {
  readonly expr: Expr;
  readonly place: Place;
  #callees: readonly Callee[] | undefined;
  #args: Term[] | undefined;
  #receiver: Term | undefined;
  #source: Source | undefined;
  #name: string | undefined;

  constructor(expr: Expr, place: Place, callees?: readonly Callee[]) {
    this.expr = expr;
    this.place = place;
    this.#callees = callees;
  }

  /** The simple name of what is called. */
  get name(): string {
    return (this.#name ??= calleeName(this.expr, this.place.unit));
  }

  /** The call as a value. */
  get term(): Term {
    return new Term(this.expr, this.place);
  }

  get callee(): Term {
    return new Term(this.expr.operands[0], this.place);
  }

  /** The same as its callee's `comesFrom`, which many models ask of one call. */
  comesFrom(libraries: readonly Library[]): boolean {
    return (this.#source ??= new Source(this.callee)).isAmong(libraries);
  }

  get receiver(): Term {
    return (this.#receiver ??= new Term(receiverOf(this.expr), this.place));
  }

  /** The arguments without a keyword, and last a lambda or a block that follows the parentheses. */
  get args(): readonly Term[] {
    return (this.#args ??= this.expr.operands
      .filter(
        ({ op, text, operands }, i) => i > 0 && (op !== 'named' || (text === TRAILING && operands[0] !== UNKNOWN)),
      )
      .map((argument) => new Term(argument, this.place)));
  }

  get keywords(): Map<string, Term> {
    const named = this.expr.operands.filter(({ op, text }) => op === 'named' && text !== TRAILING);
    return new Map(named.map(({ text, operands }) => [text, new Term(operands[0], this.place)]));
  }

  /** The argument with one of these keywords, or else at this position. A negative one counts from the end. */
  arg(position: number, ...keywords: string[]): Term {
    return this.keyword(...keywords).or(this.args.at(position) ?? new Term(undefined, this.place));
  }

  keyword(...keywords: string[]): Term {
    for (const { op, text, operands } of this.expr.operands) {
      if (op === 'named' && keywords.includes(text)) return new Term(operands[0], this.place);
    }
    return new Term(undefined, this.place);
  }

  /** A keyword argument, or such an entry of an argument that is a map or an object. */
  option(...keys: string[]): Term {
    return this.args.reduceRight(
      (found, argument) => (found.exists ? found : argument.field(...keys)),
      this.keyword(...keys),
    );
  }

  /** The type arguments that are spelled out. One that is unknown leaves a gap. */
  get typeArgs(): (Type | undefined)[] {
    const { op, operands } = this.expr.operands[0]!;
    if (op !== 'specialised' && op !== 'instance') return [];
    return operands.slice(1).map((argument) => new Term(argument, this.place).types[0]);
  }

  /** The project's functions that it runs for certain. */
  get functions(): Definition[] {
    return this.#own.map((callee) => new Definition(callee.function!, this.place));
  }

  /** Whether the project declares what is called. */
  get isOwn(): boolean {
    return this.callees.some(
      (callee) => !callee.isGuessed && (callee.constructs ?? callee.function)?.unit.isBuiltin === false,
    );
  }

  /** A frame for each of its `functions`. */
  get frames(): Frame[] {
    const { place } = this;
    const depth = (place.frame?.depth ?? 0) + 1;
    if (depth > MAX_FRAMES) return [];
    return this.#own.flatMap((callee) => {
      const receiver = this.receiver.exists ? this.receiver : undefined;
      return bodiesOf(place, callee.function!).map((owner) => new CallFrame(owner, this, callee, receiver, depth));
    });
  }

  /** What the project's function returns for these arguments. */
  get results(): Term[] {
    return this.frames.flatMap((frame) => {
      const place = placeBeyond(this.place, frame.owner.unit, frame);
      const results = this.place.linker.relaysOf(frame.owner).filter(({ kind }) => kind === 'result');
      return results.slice(0, MAX_RESULTS).map(({ expr }) => new Term(expr, place));
    });
  }

  get callees(): readonly Callee[] {
    return (this.#callees ??= calleesOf(this.place.linker, { expr: this.expr, unit: this.place.unit }));
  }

  get #own(): Callee[] {
    return this.callees.filter((callee) => callee.function && !callee.function.unit.isBuiltin && !callee.isGuessed);
  }
}
