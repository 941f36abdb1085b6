import { warn } from '../../../base/checkpoint.ts';
import { invalidArgument } from '../../../base/errors.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { fitsInteger } from '../../../cypher/values.ts';

const BOOLEAN = /^(?:true|false)$/i;
const INTEGER = /^[+-]?\d{1,19}$/;
const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FORMATTED_NUMBER = /^[-−(]?\p{Sc}?\s?-?\d{1,3}(?:[.,'’\s]?\d{3})*(?:[.,]\d+)?\s?[%\p{Sc}]?[)-]?$/u;
const PLAIN_FORM = 'Write a number as 1234.5';

/** Makes a cell into a value in its JSON form. */
type CellReader = (cell: string) => unknown;

function filledOf(cells: readonly string[]): string[] {
  return cells.map((cell) => cell.trim()).filter((cell) => cell !== '');
}

function isInteger(cell: string): boolean {
  return INTEGER.test(cell) && fitsInteger(BigInt(cell));
}

export function floatOf(cell: string): number {
  return Number(cell.replace(',', '.'));
}

export function looksLikeNumber(cell: string): boolean {
  return NUMBER.test(cell) || FORMATTED_NUMBER.test(cell.normalize('NFKC'));
}

/**
 * The first cell that is no number, or may be two. `1,200` is a thousand in one country and a fraction in another, and
 * so is `1.200` where semicolons part the cells, unless another cell shows what the mark means.
 */
function unreadableIn(cells: readonly string[], delimiter: string): string | undefined {
  const stray = cells.find((cell) => !NUMBER.test(cell) || !Number.isFinite(floatOf(cell)));
  if (stray !== undefined) return stray;
  const [commas, points] = [',', '.'].map((mark) => cells.filter((cell) => cell.includes(mark))) as [
    string[],
    string[],
  ];
  if (commas.length > 0 && points.length > 0) return commas.length < points.length ? commas[0] : points[0];
  const doubtful = delimiter === ';' ? [...commas, ...points] : commas;
  return doubtful.every((cell) => MAYBE_THOUSANDS.test(cell)) ? doubtful[0] : undefined;
}

/** The first cell that would not be written back as it stands, such as `007`, `3.10` or `1234e56`. */
function respelledIn(cells: readonly string[], delimiter: string): string | undefined {
  if (cells.every(isInteger)) return cells.find((cell) => String(BigInt(cell)) !== cell);
  // Spreadsheets part cells by something else where the comma is the decimal mark.
  return cells.find((cell) => String(floatOf(cell)) !== (delimiter === ',' ? cell : cell.replace(',', '.')));
}

function readerOfNumbers(cells: readonly string[]): CellReader {
  return cells.every(isInteger) ? (cell) => BigInt(cell) : (cell) => ({ $float: String(floatOf(cell)) });
}

/** For a column that the user says holds numbers. It refuses a cell that is none. */
export function numberReader(column: string, cells: readonly string[], delimiter: string): CellReader {
  const filled = filledOf(cells);
  const unreadable = unreadableIn(filled, delimiter);
  const read = readerOfNumbers(filled);
  return (cell) => {
    if (cell.trim() !== unreadable) return read(cell);
    const fault = NUMBER.test(unreadable) ? 'may have a decimal mark or a thousands separator' : 'is no plain number';
    throw invalidArgument(`${excerpt(unreadable)} in the column ${excerpt(column)} ${fault}. ${PLAIN_FORM}.`);
  };
}

/** A column has one type, which all its filled cells must fit. */
export function readerFor(
  column: string,
  cells: readonly string[],
  delimiter: string,
  mayRespell: boolean,
): CellReader {
  const filled = filledOf(cells);
  if (filled.every((cell) => BOOLEAN.test(cell))) return (cell) => cell.trim().toLowerCase() === 'true';
  const unreadable = unreadableIn(filled, delimiter);
  const obstacle = unreadable ?? (mayRespell ? undefined : respelledIn(filled, delimiter));
  if (obstacle === undefined) return readerOfNumbers(filled);
  // Codes such as `007` and phone numbers are meant as text.
  const isMeantAsNumbers = 2 * filled.filter(looksLikeNumber).length > filled.length && !/^\+?\d+$/.test(obstacle);
  if (isMeantAsNumbers) {
    const advice = unreadable === undefined ? `If it holds numbers, pass --numeric ${excerpt(column)}` : PLAIN_FORM;
    warn(`The column ${excerpt(column)} is kept as text, because of ${excerpt(obstacle)}. ${advice}.`);
  }
  return (cell) => cell;
}
