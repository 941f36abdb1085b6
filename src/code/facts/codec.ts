/** Facts as they are stored: three blocks, of the texts, the expressions, and records that point into both. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { append, listOfLength, NONE } from '../../base/collections.ts';
import { VarintReader, VarintWriter } from '../../base/varint.ts';
import { ARITIES, type Declaration, DECLARATION_KINDS, type Parameter } from './declaration.ts';
import { LazyExprs, readExprs } from './expr-reader.ts';
import { ExprWriter } from './expr-writer.ts';
import { COMPUTES, type Expr, UNKNOWN } from './expr.ts';
import { type Reference, REFERENCE_KINDS } from './reference.ts';
import { type Relay, relayedFor } from './relays.ts';

/** The first byte says which the rest is. */
const [PLAIN, DEFLATED] = [0, 1];
/** Deflating less than this saves too little room for the time that it takes. */
const MAX_PLAIN_BYTES = 3000;

/** Small tables are quicker to set up, and do as well on so few bytes. */
const DEFLATING = { level: 1, windowBits: 13, memLevel: 6 };

const utf8 = new TextDecoder();

function pack(exprs: ExprWriter, records: VarintWriter): Uint8Array {
  const texts = Buffer.from(JSON.stringify(exprs.texts));
  const whole = new VarintWriter();
  whole.write(PLAIN);
  whole.writeBlock(texts);
  whole.writeBlock(exprs.bytes.view());
  whole.writeBlock(records.view());
  if (whole.length <= MAX_PLAIN_BYTES) return whole.view().slice();
  const deflated = deflateRawSync(whole.view().subarray(1), DEFLATING);
  const bytes = new Uint8Array(deflated.length + 1);
  bytes[0] = DEFLATED;
  bytes.set(deflated, 1);
  return bytes;
}

function unpack(bytes: Uint8Array): { texts: string[]; table: Uint8Array; records: VarintReader } {
  const plain = bytes[0] === PLAIN ? bytes.subarray(1) : inflateRawSync(bytes.subarray(1));
  // Readers that see only one class of array run faster.
  const whole = new VarintReader(new Uint8Array(plain.buffer, plain.byteOffset, plain.length));
  const texts = JSON.parse(utf8.decode(whole.readBlock())) as string[];
  return { texts, table: whole.readBlock(), records: new VarintReader(whole.readBlock()) };
}

/** The parts that most declarations lack. */
const Has = { Signature: 1, Namespace: 2, Receiver: 4, Parameters: 8, TypeParameters: 16, Bases: 32, Annotations: 64 };

function partsOf(declaration: Declaration): number {
  const { signature, namespace, receiver, parameters, typeParameters, bases, annotations } = declaration;
  return (
    (signature === '' ? 0 : Has.Signature) |
    (namespace === undefined ? 0 : Has.Namespace) |
    (receiver === UNKNOWN ? 0 : Has.Receiver) |
    (parameters.length === 0 ? 0 : Has.Parameters) |
    (typeParameters.length === 0 ? 0 : Has.TypeParameters) |
    (bases.length === 0 ? 0 : Has.Bases) |
    (annotations.length === 0 ? 0 : Has.Annotations)
  );
}

/** Lines are left out: linking must not depend on them, or moving code would relink its users. */
export function encodeSurface(declarations: readonly Declaration[]): Uint8Array {
  const [exprs, records] = [new ExprWriter({ keepsLines: false }), new VarintWriter()];
  const writeExprs = (list: readonly Expr[]): void => {
    records.write(list.length);
    for (const expr of list) records.write(exprs.idOf(expr));
  };
  records.write(declarations.length);
  for (const declaration of declarations) {
    const parts = partsOf(declaration);
    records.write(parts);
    records.write(exprs.textId(declaration.name));
    records.write(DECLARATION_KINDS.indexOf(declaration.kind));
    records.write(declaration.parent);
    records.write(declaration.flags);
    if (parts & Has.Signature) records.write(exprs.textId(declaration.signature));
    if (parts & Has.Namespace) records.write(exprs.textId(declaration.namespace!));
    records.write(exprs.idOf(declaration.type));
    if (parts & Has.Receiver) records.write(exprs.idOf(declaration.receiver));
    if (parts & Has.Parameters) records.write(declaration.parameters.length);
    for (const { name, type, arity } of declaration.parameters) {
      records.write(exprs.textId(name));
      records.write(exprs.idOf(type) * ARITIES.length + ARITIES.indexOf(arity));
    }
    if (parts & Has.TypeParameters) writeExprs(declaration.typeParameters);
    if (parts & Has.Bases) writeExprs(declaration.bases);
    if (parts & Has.Annotations) writeExprs(declaration.annotations);
  }
  return pack(exprs, records);
}

function readList<Item>(records: VarintReader, read: () => Item): readonly Item[] {
  const items = listOfLength<Item>(records.read());
  for (let i = 0; i < items.length; i++) items[i] = read();
  return items;
}

export function decodeSurface(bytes: Uint8Array): readonly Declaration[] {
  const { texts, table, records } = unpack(bytes);
  const exprs = readExprs(table, texts);
  const readExpr = (): Expr => exprs[records.read()]!;
  const readParameter = (): Parameter => {
    const [name, typed] = [texts[records.read()]!, records.read()];
    return { name, type: exprs[Math.floor(typed / ARITIES.length)]!, arity: ARITIES[typed % ARITIES.length]! };
  };
  return readList(records, () => {
    const parts = records.read();
    return {
      name: texts[records.read()]!,
      kind: DECLARATION_KINDS[records.read()]!,
      parent: records.read(),
      flags: records.read(),
      line: 0,
      startLine: 0,
      endLine: 0,
      signature: parts & Has.Signature ? texts[records.read()]! : '',
      namespace: parts & Has.Namespace ? texts[records.read()]! : undefined,
      type: readExpr(),
      receiver: parts & Has.Receiver ? readExpr() : UNKNOWN,
      parameters: parts & Has.Parameters ? readList(records, readParameter) : NONE,
      typeParameters: parts & Has.TypeParameters ? readList(records, readExpr) : NONE,
      bases: parts & Has.Bases ? readList(records, readExpr) : NONE,
      annotations: parts & Has.Annotations ? readList(records, readExpr) : NONE,
    };
  });
}

/** What only a file's own linking needs. */
export interface Bodies {
  references: readonly Reference[];
  /** The lines of each declaration, for the edges and the symbols that linking derives from it. */
  declarationLines: readonly Lines[];
}

export type Lines = Pick<Declaration, 'line' | 'startLine' | 'endLine'>;

/** A reference's first number is its kind and these. Its author, line and expression count from the last one's. */
const Head = { KindMask: 15, HasRest: 16, IsOwnRelay: 32, HasOuterOwners: 64 };

export function encodeBodies({ references, declarationLines }: Bodies): Uint8Array {
  const [exprs, records] = [new ExprWriter({ keepsLines: true }), new VarintWriter()];
  for (const { kind, expr } of references) if (kind === 'call' && expr.position !== COMPUTES) exprs.keepApart(expr);
  let [lastFrom, lastLine, lastExpr] = [0, 0, 0];
  records.write(references.length);
  for (const reference of references) {
    const { kind, from, line, endLine, place, text } = reference;
    const owners = relayedFor(reference);
    const isOwn = owners.includes(from);
    const outerCount = owners.length - Number(isOwn);
    const hasRest = endLine !== line || place !== UNKNOWN || text !== '';
    const relaying = (isOwn || kind === 'result' ? Head.IsOwnRelay : 0) | (outerCount > 0 ? Head.HasOuterOwners : 0);
    const expr = exprs.idOf(reference.expr);
    records.write(REFERENCE_KINDS.indexOf(kind) | (hasRest ? Head.HasRest : 0) | relaying);
    records.writeSigned(from - lastFrom);
    records.writeSigned(line - lastLine);
    records.writeSigned(expr - lastExpr);
    if (hasRest) {
      records.write(endLine - line);
      records.write(exprs.idOf(place));
      records.write(exprs.textId(text));
    }
    if (outerCount > 0) {
      records.write(outerCount);
      for (const owner of owners) if (owner !== from) records.write(owner);
    }
    lastFrom = from;
    lastLine = line;
    lastExpr = expr;
  }
  lastLine = 0;
  records.write(declarationLines.length);
  for (const { line, startLine, endLine } of declarationLines) {
    records.writeSigned(line - lastLine);
    records.writeSigned(line - startLine);
    records.writeSigned(endLine - line);
    lastLine = line;
  }
  return pack(exprs, records);
}

export function decodeBodies(bytes: Uint8Array): Bodies {
  const { texts, table, records } = unpack(bytes);
  const exprs = readExprs(table, texts);
  let [from, line, expr] = [0, 0, 0];
  const references = readList(records, (): Reference => {
    const head = records.read();
    from += records.readSigned();
    line += records.readSigned();
    expr += records.readSigned();
    const hasRest = (head & Head.HasRest) !== 0;
    const endLine = hasRest ? line + records.read() : line;
    const place = hasRest ? exprs[records.read()]! : UNKNOWN;
    const text = hasRest ? texts[records.read()]! : '';
    if (head & Head.HasOuterOwners) records.skip(records.read());
    return { kind: REFERENCE_KINDS[head & Head.KindMask]!, from, line, endLine, expr: exprs[expr]!, place, text };
  });
  line = 0;
  const declarationLines = readList(records, () => {
    line += records.readSigned();
    return { line, startLine: line - records.readSigned(), endLine: line + records.readSigned() };
  });
  return { references, declarationLines };
}

/** The relays among a file's bodies. Callers ask about few of its functions, so the rest are never decoded. */
export class StoredRelays {
  readonly #exprs: LazyExprs;
  /** Each as its expression's id, with its kind in the lowest bits. */
  readonly #stored = new Map<number, number[]>();
  readonly #decoded = new Map<number, readonly Relay[]>();
  /** How many references the file has. */
  readonly size: number;

  constructor(bodies: Uint8Array) {
    const { texts, table, records } = unpack(bodies);
    this.#exprs = new LazyExprs(table.slice(), texts);
    this.size = records.read();
    for (let [i, from, expr] = [0, 0, 0]; i < this.size; i++) {
      const head = records.read();
      from += records.readSigned();
      records.skip(1);
      expr += records.readSigned();
      if (head & Head.HasRest) records.skip(3);
      const relay = expr * (Head.KindMask + 1) + (head & Head.KindMask);
      if (head & Head.IsOwnRelay) append(this.#stored, from, relay);
      for (let count = head & Head.HasOuterOwners ? records.read() : 0; count > 0; count--)
        append(this.#stored, records.read(), relay);
    }
  }

  of(owner: number): readonly Relay[] {
    let relays = this.#decoded.get(owner);
    if (relays) return relays;
    relays = this.#stored.get(owner)?.map((relay) => ({
      kind: REFERENCE_KINDS[relay & Head.KindMask]!,
      expr: this.#exprs.at(Math.floor(relay / (Head.KindMask + 1))),
    }));
    if (relays) this.#decoded.set(owner, relays);
    return relays ?? NONE;
  }
}
