/** Writes unsigned 32-bit numbers in seven-bit groups, so that small ones take one byte. */
export class VarintWriter {
  #bytes: Uint8Array = new Uint8Array(1024);
  length: number = 0;

  write(value: number): void {
    if (this.length + 5 > this.#bytes.length) this.#reserve(5);
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.#bytes[this.length++] = (rest & 0x7f) | 0x80;
    this.#bytes[this.length++] = rest;
  }

  /** A number near zero takes one byte, whatever its sign. */
  writeSigned(value: number): void {
    this.write((value << 1) ^ (value >> 31));
  }

  /** Writes the bytes after their length. */
  writeBlock(block: Uint8Array): void {
    this.write(block.length);
    this.#reserve(block.length);
    this.#bytes.set(block, this.length);
    this.length += block.length;
  }

  /** The same for what another writer holds. It is quicker for a few bytes, since it makes no view of them. */
  writeBlockOf(other: VarintWriter): void {
    this.write(other.length);
    this.#reserve(other.length);
    for (let at = 0; at < other.length; at++) this.#bytes[this.length++] = other.#bytes[at]!;
  }

  /** Valid until the next write. */
  view(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

export class VarintReader {
  readonly #bytes: Uint8Array;
  offset: number = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.offset >= this.#bytes.length;
  }

  read(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.offset++];
      if (byte === undefined) throw new RangeError('The data ends in the middle of a number.');
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
  }

  readSigned(): number {
    const value = this.read();
    return (value >>> 1) ^ ((value << 31) >> 31);
  }

  skip(count: number): void {
    for (let i = 0; i < count; i++) this.read();
  }

  readBlock(): Uint8Array {
    const length = this.read();
    return this.#bytes.subarray(this.offset, (this.offset += length));
  }

  skipBlock(): void {
    const length = this.read();
    this.offset += length;
  }
}
