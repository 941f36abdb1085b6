import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { VarintReader, VarintWriter } from '../../base/varint.ts';
import { ARITIES, type Declaration, DECLARATION_KINDS, type Parameter } from './declaration.ts';
import { type Expr, makeExpr, OPS, UNKNOWN } from './expr.ts';
import { type Reference, REFERENCE_KINDS } from './reference.ts';

const OP_CODES = new Map(OPS.map((op, code) => [op, code]));
const NONE: readonly never[] = [];

/** The first byte says which the rest is. */
const [PLAIN, DEFLATED] = [0, 1];
/** Deflating less than this saves too little room for the time that it takes. */
const MAX_PLAIN_BYTES = 12_000;

/** Small tables are quicker to set up, and do as well on so few bytes. */
const DEFLATING = { level: 1, windowBits: 13, memLevel: 6 };

function packed(plain: Uint8Array): Uint8Array {
  if (plain.length <= MAX_PLAIN_BYTES) return plain.slice();
  const deflated = deflateRawSync(plain.subarray(1), DEFLATING);
  const bytes = new Uint8Array(deflated.length + 1);
  bytes[0] = DEFLATED;
  bytes.set(deflated, 1);
  return bytes;
}

/** Writes three blocks: the texts, the expressions (operands first), and records that point into both. */
class Encoder {
  readonly records: VarintWriter = new VarintWriter();
  readonly #exprs = new VarintWriter();
  readonly #textIds = new Map<string, number>([['', 0]]);
  readonly #exprIds = new Map<Expr, number>();
  readonly #idsByHash = new Map<number, number>();
  readonly #written: (readonly number[])[] = [];
  /** The calls of a file's bodies, which stay apart even if they are equal: each `Router()` makes another router. */
  readonly #sites: ReadonlySet<Expr> | undefined;

  /** Without `sites` it writes a surface, which has no lines. */
  constructor(sites?: ReadonlySet<Expr>) {
    this.#sites = sites;
  }

  text(text: string): void {
    this.records.write(this.#textId(text));
  }

  expr(expr: Expr): void {
    this.records.write(this.#exprId(expr));
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.records.write(items.length);
    for (const item of items) write(item);
  }

  finish(): Uint8Array {
    const whole = new VarintWriter();
    whole.write(PLAIN);
    whole.writeBlock(Buffer.from(JSON.stringify([...this.#textIds.keys()])));
    whole.writeBlock(this.#exprs.view());
    whole.writeBlock(this.records.view());
    return packed(whole.view());
  }

  #textId(text: string): number {
    let id = this.#textIds.get(text);
    if (id === undefined) this.#textIds.set(text, (id = this.#textIds.size));
    return id;
  }

  /** Equal expressions get one id, so they decode as one object and are evaluated once. */
  #exprId(expr: Expr): number {
    const { op, operands, form } = expr;
    if (op === 'unknown' && !form) return 0;
    // Only what has operands can be shared so often that looking into it again would cost much.
    const isCompound = operands.length > 0 || form !== undefined;
    const known = isCompound ? this.#exprIds.get(expr) : undefined;
    if (known !== undefined) return known;
    const position = op === 'literal' && !this.#sites ? 0 : expr.position;
    const code = 2 * OP_CODES.get(op)! + (form ? 1 : 0);
    const numbers = [code, this.#textId(expr.text), expr.at, position, operands.length];
    for (let i = 0; i < operands.length; i++) numbers.push(this.#exprId(operands[i]!));
    if (form) numbers.push(this.#exprId(form));
    const id = isCompound && this.#sites?.has(expr) ? this.#write(numbers) : this.#idOfNumbers(numbers);
    if (isCompound) this.#exprIds.set(expr, id);
    return id;
  }

  #write(numbers: readonly number[]): number {
    for (let i = 0; i < numbers.length; i++) this.#exprs.write(numbers[i]!);
    return this.#written.push(numbers);
  }

  #idOfNumbers(numbers: readonly number[]): number {
    let hash = 0;
    for (let i = 0; i < numbers.length; i++) hash = (Math.imul(hash, 0x01_00_01_93) + numbers[i]!) & 0x3f_ff_ff_ff;
    for (; ; hash++) {
      const id = this.#idsByHash.get(hash);
      if (id === undefined) break;
      if (areEqual(this.#written[id - 1]!, numbers)) return id;
    }
    this.#idsByHash.set(hash, this.#write(numbers));
    return this.#written.length;
  }
}

function areEqual(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

class Decoder {
  readonly records: VarintReader;
  readonly #texts: string[];
  readonly #exprs: Expr[] = [UNKNOWN];

  constructor(bytes: Uint8Array) {
    const whole = new VarintReader(bytes[0] === PLAIN ? bytes.subarray(1) : inflateRawSync(bytes.subarray(1)));
    this.#texts = JSON.parse(new TextDecoder().decode(whole.readBlock())) as string[];
    for (const exprs = new VarintReader(whole.readBlock()); !exprs.isDone;) this.#exprs.push(this.#readExpr(exprs));
    this.records = new VarintReader(whole.readBlock());
  }

  text(): string {
    return this.#texts[this.records.read()]!;
  }

  expr(): Expr {
    return this.#exprs[this.records.read()]!;
  }

  list<Item>(read: () => Item): readonly Item[] {
    const count = this.records.read();
    if (count === 0) return NONE;
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  #readExpr(reader: VarintReader): Expr {
    const code = reader.read();
    const text = this.#texts[reader.read()]!;
    const at = reader.read();
    const position = reader.read();
    const count = reader.read();
    const operands = count === 0 ? undefined : [this.#exprs[reader.read()]!];
    while (operands && operands.length < count) operands.push(this.#exprs[reader.read()]!);
    const form = code & 1 ? this.#exprs[reader.read()] : undefined;
    return makeExpr(OPS[code >> 1]!, operands, text, at, position, form);
  }
}

/** Lines are left out: linking must not depend on them, or moving code would relink its users. */
export function encodeSurface(declarations: readonly Declaration[]): Uint8Array {
  const encoder = new Encoder();
  const writeExpr = (expr: Expr): void => encoder.expr(expr);
  const writeParameter = ({ name, type, arity }: Parameter): void => {
    encoder.text(name);
    encoder.expr(type);
    encoder.records.write(ARITIES.indexOf(arity));
  };
  encoder.list(declarations, (declaration) => {
    encoder.text(declaration.name);
    encoder.records.write(DECLARATION_KINDS.indexOf(declaration.kind));
    encoder.records.write(declaration.parent);
    encoder.records.write(declaration.flags);
    encoder.text(declaration.signature);
    encoder.records.write(declaration.namespace === undefined ? 0 : 1);
    if (declaration.namespace !== undefined) encoder.text(declaration.namespace);
    encoder.expr(declaration.type);
    encoder.expr(declaration.receiver);
    encoder.list(declaration.parameters, writeParameter);
    encoder.list(declaration.typeParameters, writeExpr);
    encoder.list(declaration.bases, writeExpr);
    encoder.list(declaration.annotations, writeExpr);
  });
  return encoder.finish();
}

export function decodeSurface(bytes: Uint8Array): readonly Declaration[] {
  const decoder = new Decoder(bytes);
  const { records } = decoder;
  const readExpr = (): Expr => decoder.expr();
  const readParameter = (): Parameter => ({ name: decoder.text(), type: readExpr(), arity: ARITIES[records.read()]! });
  return decoder.list(() => ({
    name: decoder.text(),
    kind: DECLARATION_KINDS[records.read()]!,
    parent: records.read(),
    flags: records.read(),
    line: 0,
    startLine: 0,
    endLine: 0,
    signature: decoder.text(),
    namespace: records.read() === 0 ? undefined : decoder.text(),
    type: readExpr(),
    receiver: readExpr(),
    parameters: decoder.list(readParameter),
    typeParameters: decoder.list(readExpr),
    bases: decoder.list(readExpr),
    annotations: decoder.list(readExpr),
  }));
}

/** What only a file's own linking needs. */
export interface Bodies {
  references: readonly Reference[];
  /** The lines of each declaration, for the edges and the symbols that linking derives from it. */
  declarationLines: readonly Lines[];
}

export type Lines = Pick<Declaration, 'line' | 'startLine' | 'endLine'>;

export function encodeBodies({ references, declarationLines }: Bodies): Uint8Array {
  const sites = new Set<Expr>();
  for (const { kind, expr } of references) if (kind === 'call') sites.add(expr);
  const encoder = new Encoder(sites);
  encoder.list(references, (reference) => {
    encoder.records.write(REFERENCE_KINDS.indexOf(reference.kind));
    encoder.records.write(reference.from);
    encoder.records.write(reference.line);
    encoder.records.write(reference.endLine - reference.line);
    encoder.expr(reference.expr);
    encoder.expr(reference.place);
    encoder.text(reference.text);
  });
  encoder.list(declarationLines, ({ line, startLine, endLine }) => {
    encoder.records.write(line);
    encoder.records.write(startLine);
    encoder.records.write(endLine);
  });
  return encoder.finish();
}

export function decodeBodies(bytes: Uint8Array): Bodies {
  const decoder = new Decoder(bytes);
  const { records } = decoder;
  const readReference = (): Reference => {
    const kind = REFERENCE_KINDS[records.read()]!;
    const from = records.read();
    const line = records.read();
    const endLine = line + records.read();
    return { kind, from, line, endLine, expr: decoder.expr(), place: decoder.expr(), text: decoder.text() };
  };
  return {
    references: decoder.list(readReference),
    declarationLines: decoder.list(() => ({
      line: records.read(),
      startLine: records.read(),
      endLine: records.read(),
    })),
  };
}
