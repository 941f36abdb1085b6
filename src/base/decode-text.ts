import { isUtf8 } from 'node:buffer';
import { hasErrno } from './errors.ts';

const SAMPLE_BYTES = 4096;
const DECLARATION_LINES = 8;
/** The forms of Python, Ruby, Emacs, Vim, XML, HTML and CSS. */
const DECLARATION = /(?:coding\s*[:=]|charset\s*=|@charset)\s*["']?([\w-]+)/i;
/** Names that programming languages accept and `TextDecoder` doesn't. */
const ENCODING_ALIASES: readonly (readonly [RegExp, string])[] = [
  [/-(?:unix|dos|mac)$/, ''],
  [/^(?:iso-)?latin-(\d)$/, 'latin$1'],
  [/^(?:cp932|shiftjis)$/, 'shift-jis'],
  [/^(?:cp936|euc-cn)$/, 'gbk'],
  [/^cp949$/, 'euc-kr'],
  [/^cp950$/, 'big5'],
  [/^mac-?roman$/, 'macintosh'],
];

const NON_ASCII_RUN = /[\u0080-\uffff]+/g;
const FULL_WIDTH = /[\u2010-\u203b\u2100-\u266f\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]/g;
const HIRAGANA_WORD = /[\u3041-\u3093]{2}/;
const MIN_FULL_WIDTH_SHARE = 0.7;

/** Undefined if the encoding is unknown, or the bytes are not valid in it. */
function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, some versions of Node read Windows-1252 as Latin-1, which has no quotes or euro sign.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (hasErrno(error, 'ERR_ENCODING_INVALID_ENCODED_DATA', 'ERR_ENCODING_NOT_SUPPORTED')) return undefined;
    throw error;
  }
}

function decodeByMark(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.toString('utf8', 3);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  return undefined;
}

/** In UTF-16, one byte of every ASCII character is zero, and always the same one. */
function decodeUnmarkedUtf16(bytes: Buffer): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  let evenZeros = 0;
  let oddZeros = 0;
  for (let at = sample.indexOf(0); at !== -1; at = sample.indexOf(0, at + 1)) {
    if (at % 2 === 0) evenZeros++;
    else oddZeros++;
  }
  const zeros = Math.max(evenZeros, oddZeros);
  if (zeros < 2 || zeros < 3 * Math.min(evenZeros, oddZeros)) return undefined;
  const hasStrayZeros = zeros < sample.length / 8 && isUtf8(bytes);
  return hasStrayZeros ? undefined : decodeStrictly(bytes, oddZeros > evenZeros ? 'utf-16le' : 'utf-16be');
}

function decodeAsDeclared(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, SAMPLE_BYTES).split(/\r\n?|\n/, DECLARATION_LINES);
  let encoding = DECLARATION.exec(head.join('\n'))?.[1]?.toLowerCase().replaceAll('_', '-');
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  if (!encoding || encoding.startsWith('utf-16')) return undefined;
  for (const [alias, name] of ENCODING_ALIASES) encoding = encoding.replace(alias, name);
  return decodeStrictly(bytes, encoding);
}

/** One pasted or cut-off character should not garble all the others. */
function decodeDamagedUtf8(bytes: Buffer): string | undefined {
  const text = bytes.toString('utf8');
  const nonAscii = text.replace(/[^\u0080-\uffff]+/g, '');
  const intact = nonAscii.replaceAll('\ufffd', '').length;
  return intact >= 0.8 * nonAscii.length ? text : undefined;
}

/**
 * Wrong guesses often decode without error. GBK read as Shift-JIS gives half-width kana, and an accented letter
 * read as either gives a lone ideograph inside a Latin word.
 */
function readsAsEastAsian(text: string): boolean {
  let fitting = 0;
  let all = 0;
  for (const { 0: run, index } of text.matchAll(NON_ASCII_RUN)) {
    const neighbours = text.charAt(index - 1) + text.charAt(index + run.length);
    const isInLatinWord = run.length === 1 && /[a-z]/i.test(neighbours);
    if (HIRAGANA_WORD.test(run)) fitting += run.length;
    else if (!isInLatinWord) fitting += run.match(FULL_WIDTH)?.length ?? 0;
    // Chinese puts single characters between English words too, so these weigh less.
    all += isInLatinWord ? 0.4 : run.length;
  }
  return fitting >= MIN_FULL_WIDTH_SHARE * all;
}

function decodeByFit(bytes: Buffer): string {
  for (const encoding of ['shift-jis', 'gbk']) {
    const text = decodeStrictly(bytes, encoding);
    if (text !== undefined && readsAsEastAsian(text)) return text;
  }
  return decodeStrictly(bytes, 'windows-1252') ?? bytes.toString('latin1');
}

/**
 * The text of a file, without its byte order mark and with its line ends as they are: UTF-8 or UTF-16, else the
 * encoding that it declares, else whichever of Shift-JIS, GBK and Windows-1252 fits. It never fails.
 * `onGuess` is called if the bytes are not Unicode, and so may be misread.
 */
export function decodeText(bytes: Buffer, onGuess?: () => void): string {
  const unicode = decodeByMark(bytes) ?? decodeUnmarkedUtf16(bytes);
  if (unicode !== undefined) return unicode;
  if (isUtf8(bytes)) return bytes.toString('utf8');
  onGuess?.();
  return decodeAsDeclared(bytes) ?? decodeDamagedUtf8(bytes) ?? decodeByFit(bytes);
}
