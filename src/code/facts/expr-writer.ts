import { VarintWriter } from '../../base/varint.ts';
import { type Expr, OPS } from './expr.ts';

/** An expression's first number is its operator and these. */
export const Head = { OpMask: 31, HasText: 32, HasForm: 64 } as const;
/** Its second number is its position if that is small, then `HasAt`, then the count of its operands. */
export const Shape = { MaxPosition: 7, HasAt: 8, CountShift: 4 } as const;

const OP_CODES = new Map(OPS.map((op, code) => [op, code]));
/** The numbers before the operands: the head, the text, `at`, the position and the count of operands. */
const FIELDS = 5;
const SITE = -1;

/** Rises through all the writers of a thread, so that what an earlier one noted on an expression is out of date. */
let lastNote = 0;

/** Writes a table of expressions, operands first, and of their texts. Equal ones get one id, and `UNKNOWN` is 0. */
export class ExprWriter {
  readonly bytes: VarintWriter = new VarintWriter();
  readonly #textIds = new Map<string, number>([['', 0]]);
  readonly #keepsLines: boolean;
  readonly #firstNote = lastNote;
  /** The numbers of each expression end to end, and where those of each id start. */
  #numbers = new Int32Array(1024);
  readonly #starts: number[] = [0];
  #end = 0;
  /** The ids of the operands of the expressions that are being looked into. */
  readonly #pending: number[] = [];
  #depth = 0;
  /** Pairs of a hash and an id, by that hash. */
  #slots = new Int32Array(2 * 256);

  constructor({ keepsLines }: { keepsLines: boolean }) {
    this.#keepsLines = keepsLines;
  }

  get texts(): string[] {
    return [...this.#textIds.keys()];
  }

  /** A call of a file's bodies stays apart from those that it equals: each `Router()` makes another router. */
  keepApart(site: Expr): void {
    if (site.operands.length > 0 || site.form) site.note = SITE;
  }

  textId(text: string): number {
    if (text === '') return 0;
    let id = this.#textIds.get(text);
    if (id === undefined) this.#textIds.set(text, (id = this.#textIds.size));
    return id;
  }

  idOf(expr: Expr): number {
    const { op, operands, form, note } = expr;
    if (typeof note === 'number' && note > this.#firstNote) return note - this.#firstNote;
    if (op === 'unknown' && form === undefined) return 0;

    const pending = this.#pending;
    const depth = this.#depth;
    const count = operands.length + (form === undefined ? 0 : 1);
    for (let i = 0; i < count; i++) {
      const operand = this.idOf(i < operands.length ? operands[i]! : form!);
      pending[this.#depth++] = operand;
    }
    this.#depth = depth;

    let end = this.#end;
    if (end + FIELDS + count > this.#numbers.length) this.#makeRoom(end + FIELDS + count);
    const numbers = this.#numbers;
    const text = this.textId(expr.text);
    numbers[end++] = OP_CODES.get(op)! | (text === 0 ? 0 : Head.HasText) | (form === undefined ? 0 : Head.HasForm);
    numbers[end++] = text;
    numbers[end++] = expr.at;
    numbers[end++] = op === 'literal' && !this.#keepsLines ? 0 : expr.position;
    numbers[end++] = operands.length;
    for (let i = 0; i < count; i++) numbers[end++] = pending[depth + i]!;

    const id = note === SITE ? this.#write(end) : this.#findOrWrite(end);
    expr.note = this.#firstNote + id;
    return id;
  }

  #makeRoom(length: number): void {
    const larger = new Int32Array(3 * length);
    larger.set(this.#numbers);
    this.#numbers = larger;
  }

  #findOrWrite(end: number): number {
    const [numbers, start] = [this.#numbers, this.#end];
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ numbers[at]!, 0x2c_1b_3c_6d);
    if (4 * this.#starts.length > this.#slots.length) this.#grow();
    const slots = this.#slots;
    let slot = slotOf(hash, slots);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] !== hash) continue;
      const offset = this.#starts[slots[slot + 1]!]! - start;
      let at = start;
      while (at < end && numbers[at] === numbers[at + offset]) at++;
      if (at === end) return slots[slot + 1]!;
    }
    slots[slot] = hash;
    return (slots[slot + 1] = this.#write(end));
  }

  #grow(): void {
    const [old, slots] = [this.#slots, new Int32Array(4 * this.#slots.length)];
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = slotOf(old[from]!, slots);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.#slots = slots;
  }

  /** Most fields are empty and most operands came just before, so an expression takes about four bytes. */
  #write(end: number): number {
    const [numbers, start, bytes] = [this.#numbers, this.#end, this.bytes];
    const id = this.#starts.push(start) - 1;
    const [text, at, position] = [numbers[start + 1]!, numbers[start + 2]!, numbers[start + 3]! >>> 0];
    const small = Math.min(position, Shape.MaxPosition);
    bytes.write(numbers[start]!);
    bytes.write((numbers[start + 4]! << Shape.CountShift) | (at === 0 ? 0 : Shape.HasAt) | small);
    if (text !== 0) bytes.write(text);
    if (at !== 0) bytes.write(at);
    if (small === Shape.MaxPosition) bytes.write(position);
    for (let i = start + FIELDS; i < end; i++) bytes.write(numbers[i] === 0 ? 0 : id - numbers[i]!);
    this.#end = end;
    lastNote = this.#firstNote + id;
    return id;
  }
}

const slotOf = (hash: number, slots: Int32Array): number => (hash >>> 9) & (slots.length - 2);
