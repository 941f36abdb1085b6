import { listOfLength, NONE } from '../../base/collections.ts';
import { VarintReader } from '../../base/varint.ts';
import { Head, Shape } from './expr-writer.ts';
import { type Expr, OPS, UNKNOWN } from './expr.ts';

/** Reads the expression that gets this id. Those of its operands must be in `exprs`. */
function readExpr(reader: VarintReader, id: number, exprs: readonly Expr[], texts: readonly string[]): Expr {
  const head = reader.read();
  const shape = reader.read();
  const text = head & Head.HasText ? texts[reader.read()]! : '';
  const at = shape & Shape.HasAt ? reader.read() : 0;
  const small = shape & Shape.MaxPosition;
  const position = small === Shape.MaxPosition ? reader.read() : small;
  const count = shape >>> Shape.CountShift;
  const operands = count === 0 ? undefined : listOfLength<Expr>(count);
  for (let i = 0; i < count; i++) operands![i] = exprs[operandOf(reader, id)]!;
  const form = head & Head.HasForm ? exprs[operandOf(reader, id)] : undefined;
  return { op: OPS[head & Head.OpMask]!, text, at, position, operands: operands ?? NONE, form, note: null };
}

function operandOf(reader: VarintReader, id: number): number {
  const distance = reader.read();
  return distance === 0 ? 0 : id - distance;
}

/** Moves to an expression's operands, and gives their count with its form. */
function skipFields(reader: VarintReader): number {
  const head = reader.read();
  const shape = reader.read();
  if (head & Head.HasText) reader.read();
  if (shape & Shape.HasAt) reader.read();
  if ((shape & Shape.MaxPosition) === Shape.MaxPosition) reader.read();
  return (shape >>> Shape.CountShift) + (head & Head.HasForm ? 1 : 0);
}

/** All that an `ExprWriter` wrote, by id. */
export function readExprs(bytes: Uint8Array, texts: readonly string[]): Expr[] {
  const exprs = [UNKNOWN];
  for (const reader = new VarintReader(bytes); !reader.isDone;)
    exprs.push(readExpr(reader, exprs.length, exprs, texts));
  return exprs;
}

/** The same, for when few of them are wanted: each is made when it is first asked for. */
export class LazyExprs {
  readonly #reader: VarintReader;
  readonly #texts: readonly string[];
  readonly #offsets: Int32Array;
  readonly #exprs: Expr[];

  constructor(bytes: Uint8Array, texts: readonly string[]) {
    const reader = new VarintReader(bytes);
    const offsets = [0];
    while (!reader.isDone) {
      offsets.push(reader.offset);
      for (let count = skipFields(reader); count > 0; count--) reader.read();
    }
    this.#reader = reader;
    this.#texts = texts;
    this.#offsets = new Int32Array(offsets);
    this.#exprs = listOfLength(offsets.length);
    this.#exprs[0] = UNKNOWN;
  }

  /** A chain of operands can be longer than the stack is deep, so this doesn't recurse. */
  at(wanted: number): Expr {
    const [reader, exprs, pending] = [this.#reader, this.#exprs, [wanted]];
    while (exprs[wanted] === undefined) {
      const height = pending.length;
      const id = pending[height - 1]!;
      reader.offset = this.#offsets[id]!;
      for (let count = skipFields(reader); count > 0; count--) {
        const operand = operandOf(reader, id);
        if (exprs[operand] === undefined) pending.push(operand);
      }
      if (pending.length > height) continue;
      reader.offset = this.#offsets[id]!;
      exprs[id] ??= readExpr(reader, id, exprs, this.#texts);
      pending.pop();
    }
    return exprs[wanted];
  }
}
