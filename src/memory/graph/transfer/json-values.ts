// Cuts a text into its JSON values, be they one to a line, pretty-printed, or the items of an array.
import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { checkpoint } from '../../../base/checkpoint.ts';
import type { ClewError } from '../../../base/errors.ts';
import { parseExactJson } from '../../../base/exact-json.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { invalidLine } from './items.ts';

const NEXT_MARK = /\S/g;
const SHOWN = 20;

export interface JsonValue {
  /** Where it starts. */
  line: number;
  value: unknown;
}

/** An integer of over 64 bits is an id or a hash, unless a float would be written with the same digits. */
function wideInteger(digits: string): string {
  return String(Number(digits)) === digits ? digits : `"${digits}"`;
}

/** Undefined if it is not JSON. */
function parsed(json: string): unknown {
  try {
    return parseExactJson(json, wideInteger);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class JsonReader {
  readonly #text: string;
  #offset = 0;
  #line = 1;
  #countedTo = 0;

  constructor(text: string) {
    this.#text = text;
  }

  *values(): Generator<JsonValue> {
    for (let mark; (mark = this.#nextMark());) {
      if (mark === '[') yield* this.#items();
      else yield this.#wholeLine() ?? this.#value();
    }
  }

  *#items(): Generator<JsonValue> {
    const start = this.#offset++;
    if (this.#nextMark() !== ']') yield this.#value(start);
    while (this.#nextMark() === ',') {
      this.#offset++;
      this.#nextMark();
      yield this.#value(start);
    }
    if (this.#nextMark() !== ']') throw this.#faultFrom(start);
    this.#offset++;
  }

  /** Most files have a value to a line, and those need no scanning. */
  #wholeLine(): JsonValue | undefined {
    const lineEnd = this.#text.indexOf('\n', this.#offset);
    const json = this.#text.slice(this.#offset, lineEnd < 0 ? undefined : lineEnd).trimEnd();
    const value = json.endsWith('}') ? parsed(json) : undefined;
    return value === undefined ? undefined : this.#take(value, this.#offset + json.length);
  }

  /** `outermost` is where the array that holds it starts, if one does. */
  #value(outermost = this.#offset): JsonValue {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(this.#offset);
    let depth = 0;
    do {
      scanner.scan();
      const mark = this.#text[scanner.getTokenOffset()];
      if (mark === '{' || mark === '[') depth++;
      else if (mark === '}' || mark === ']') depth--;
    } while (depth > 0 && scanner.getPosition() < this.#text.length);
    const value = parsed(this.#text.slice(this.#offset, scanner.getPosition()));
    if (value === undefined) throw this.#faultFrom(outermost);
    return this.#take(value, scanner.getPosition());
  }

  #take(value: unknown, end: number): JsonValue {
    checkpoint();
    const line = this.#lineAt(this.#offset);
    this.#offset = end;
    return { line, value };
  }

  /** Moves on to the next character that is no space. */
  #nextMark(): string | undefined {
    NEXT_MARK.lastIndex = this.#offset;
    this.#offset = NEXT_MARK.exec(this.#text)?.index ?? this.#text.length;
    return this.#text[this.#offset];
  }

  #lineAt(offset: number): number {
    if (offset < this.#countedTo) [this.#line, this.#countedTo] = [1, 0];
    for (; this.#countedTo < offset; this.#countedTo++) if (this.#text[this.#countedTo] === '\n') this.#line++;
    return this.#line;
  }

  /** `JSON.parse` doesn't always say where it failed. */
  #faultFrom(start: number): ClewError {
    const rest = this.#text.slice(start);
    const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
      const fault = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      // What is missing was due after the last thing that was read, which may be lines earlier.
      const place = fault.endsWith('expected') ? rest.slice(0, offset).trimEnd().length : offset;
      const found = offset < rest.length ? excerpt(rest.slice(offset, offset + SHOWN).split('\n')[0]!) : 'the end';
      throw invalidLine(this.#lineAt(start + place), `This is not JSON: ${fault} at ${found}. Correct it.`);
    };
    visit(rest, { onError }, { disallowComments: true });
    return invalidLine(this.#lineAt(start), 'This is not JSON. Correct it.');
  }
}

/** `text` has `\n` for its line ends. An outermost array is given item by item. */
export function jsonValuesIn(text: string): Generator<JsonValue> {
  return new JsonReader(text).values();
}
