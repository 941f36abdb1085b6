// JSON.parse rounds an integer beyond 2^53, so such a one is first rewritten in the form that replies give it.

const BARE_LONG_NUMBER = /(?:^|[:,[])\s*-?\d{16}/;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?[1-9]\d{15,}$/;
const TAGS = ['"$int"', '"$float"'];
const LONGEST_INTEGER = '-9223372036854775808'.length;

/** Gives the JSON that stands for an integer of more than 64 bits. */
type WideInteger = (digits: string) => string;

/** The same JSON, with `{"$int":"9007199254740993"}` for each 64-bit integer that a float could not hold. */
export function tagLongIntegers(json: string, wide: WideInteger = (digits) => digits): string {
  if (!BARE_LONG_NUMBER.test(json)) return json;
  let stringStart: number | undefined;
  let tagEnd: number | undefined;
  return json.replace(ESCAPE_QUOTE_OR_NUMBER, (token, at: number) => {
    if (token === '"') {
      const start = stringStart;
      tagEnd = start !== undefined && TAGS.some((tag) => json.startsWith(tag, start)) ? at + 1 : undefined;
      stringStart = start === undefined ? at : undefined;
    }
    if (stringStart !== undefined || !LONG_INTEGER.test(token) || Number.isSafeInteger(Number(token))) return token;
    if (tagEnd !== undefined && json.slice(tagEnd, at).trim() === ':') return `"${token}"`;
    const fits = token.length <= LONGEST_INTEGER && BigInt.asIntN(64, BigInt(token)) === BigInt(token);
    return fits ? `{"$int":"${token}"}` : wide(token);
  });
}

/** `JSON.parse` for what a user sends. Its errors speak of the text as it was given. */
export function parseExactJson(json: string, wide?: WideInteger): unknown {
  const rounded: unknown = JSON.parse(json);
  const tagged = tagLongIntegers(json, wide);
  return tagged === json ? rounded : JSON.parse(tagged);
}

/** The digits of `{"$int":"…"}`. */
export function taggedInteger(value: unknown): string | undefined {
  const digits = (value as { $int?: unknown } | null | undefined)?.$int;
  return typeof digits === 'string' && /^-?\d+$/.test(digits) ? digits : undefined;
}

/** Undoes `parseExactJson`. */
export function stringifyExactly(value: unknown): string {
  // Inside a string these quotes would be escaped.
  return JSON.stringify(value).replaceAll(/\{"\$int":"(-?[1-9]\d{15,})"\}/g, '$1');
}

/** Undefined for a text that is not JSON. */
export function jsonIfValid(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
