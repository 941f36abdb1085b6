import { CsvError, parse } from 'csv-parse/sync';
import { warn } from '../../../base/checkpoint.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { floatOf, looksLikeNumber } from './csv-values.ts';
import { invalidLine } from './items.ts';

const DELIMITERS = [',', ';', '\t'];
const SEPARATOR_LINE = /^"?sep=(.)/i;
/** A spreadsheet may have a title and some notes above its table. */
const LINES_BEFORE_HEADER = 20;
const KNOWN_COLUMNS = ['id', 'label', 'from_id', 'to_id', 'kind'];
const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt|totale|totaal|итого|合计|总计|合計):?$/iu;
const COLUMNS_NAMED = 12;

export interface CsvRow {
  /** Where it starts. */
  line: number;
  cells: string[];
}

export interface CsvTable {
  delimiter: string;
  /** The names of the columns. Those with a meaning are in lower case, and one that is unused may be empty. */
  header: CsvRow;
  rows: CsvRow[];
}

function columnName(cell: string): string {
  const name = cell.trim().replace(/^"(.*)"$/, '$1');
  const known = name.toLowerCase().replace(' ', '_');
  return KNOWN_COLUMNS.includes(known) ? known : name;
}

/** The column that the user means by `name`, in any case. */
export function columnIn(names: readonly string[], name: string): string | undefined {
  const wanted = columnName(name);
  return names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
}

interface CandidateHeader {
  delimiter: string;
  names: string[];
}

/** The one with the most columns comes first. */
function candidateHeaders(line: string, delimiters: readonly string[]): CandidateHeader[] {
  const headers = delimiters.map((delimiter) => ({ delimiter, names: line.split(delimiter).map(columnName) }));
  return headers.sort((a, b) => b.names.length - a.names.length);
}

/** Below nothing but rows as wide as its own, a cell such as Idaho's `ID` is data, and no header. */
function isAmongRows({ delimiter, names }: CandidateHeader, above: readonly string[]): boolean {
  const widthOf = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length;
  const width = widthOf(names);
  if (width < 2 || above.length < 2 || names.includes('label')) return false;
  return above.every((line) => widthOf(line.split(delimiter)) === width);
}

function findHeader(lines: readonly string[], idColumn: string | undefined): { index: number; delimiter: string } {
  const first = lines.findIndex((line) => line.trim() !== '');
  const declared = SEPARATOR_LINE.exec(lines[first]!)?.[1];
  const start = declared ? first + 1 : first;
  const delimiters = declared ? [declared] : DELIMITERS;
  const top = lines.slice(start, start + LINES_BEFORE_HEADER);
  for (const [at, line] of top.entries()) {
    const above = top.slice(0, at);
    const best = candidateHeaders(line, delimiters).find((candidate) => {
      if (candidate.names.includes('from_id')) return true;
      if (idColumn !== undefined) return columnIn(candidate.names, idColumn) !== undefined;
      return candidate.names.includes('id') && !isAmongRows(candidate, above);
    });
    if (!best) continue;
    const index = start + at;
    if (above.some((text) => /[^\s,;"]/.test(text)))
      warn(`The table starts on line ${index + 1}. What is above it was left out.`);
    return { index, delimiter: best.delimiter };
  }
  if (top.some((line) => line.includes('\0')))
    throw invalidLine(start + 1, 'This is not text. Save it as CSV or JSON.');
  const names = candidateHeaders(top[0] ?? '', delimiters)[0]!.names.filter(Boolean);
  const found = `Parted by commas, semicolons or tabs, this line has: ${names.slice(0, COLUMNS_NAMED).map(excerpt).join(', ')}.`;
  const advice = 'Name the column that holds the ids with --id. Edges need from_id, to_id and kind.';
  throw invalidLine(start + 1, `The header has no column ${excerpt(idColumn ?? 'id')}. ${found} ${advice}`);
}

function parseRows(text: string, delimiter: string, firstLine: number): CsvRow[] {
  const rows: CsvRow[] = [];
  let line = firstLine;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(cells, { lines }) {
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells });
        line = firstLine + lines;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw invalidLine(line, 'A quoted cell does not end where it should. Close it, and double the quotes inside it.');
  }
  return rows;
}

/** A word such as "Total", and then only numbers, one of which is the sum of its column. */
function isTotal({ cells }: CsvRow, rows: readonly CsvRow[]): boolean {
  const [word, ...figures] = cells.map((cell, at) => ({ text: cell.trim(), at })).filter(({ text }) => text !== '');
  if (!TOTAL.test(word!.text) || !figures.every(({ text }) => looksLikeNumber(text))) return false;
  return figures.some(({ text, at }) => {
    const sum = rows.reduce((total, row) => total + floatOf(row.cells[at] ?? ''), 0);
    // A sum that can't be checked, as of amounts with a currency, is taken at its word.
    return !(Math.abs(sum - floatOf(text)) > 0.01 + 1e-9 * Math.abs(sum));
  });
}

/** Leaves out the header where it is repeated, as in joined files, and a closing total. */
function recordsAmong(rows: readonly CsvRow[], names: readonly string[]): CsvRow[] {
  const isHeader = ({ cells }: CsvRow): boolean =>
    names.length > 1 && names.every((name, at) => name === columnName(cells[at] ?? ''));
  const records = rows.filter((row) => !isHeader(row));
  const last = records.at(-1);
  if (records.length < 3 || !isTotal(last!, records.slice(0, -1))) return records;
  warn(`Line ${last!.line} is a total, and was left out.`);
  return records.slice(0, -1);
}

/** `text` has `\n` for its line ends. Undefined if it is blank. */
export function readTable(text: string, idColumn: string | undefined): CsvTable | undefined {
  if (text.trim() === '') return undefined;
  const lines = text.split('\n');
  const { index, delimiter } = findHeader(lines, idColumn);
  const [top, ...rows] = parseRows(lines.slice(index).join('\n'), delimiter, index + 1);
  const names = top!.cells.map(columnName);
  const repeated = names.find((name, at) => name !== '' && names.indexOf(name) !== at);
  if (repeated) throw invalidLine(top!.line, `Two columns are named ${excerpt(repeated)}. Rename one.`);
  for (const { line, cells } of rows) {
    const stray = cells.find((cell, at) => !names[at] && cell.trim() !== '');
    if (stray === undefined) continue;
    const advice = 'Name its column, or quote the cell that holds a delimiter.';
    throw invalidLine(line, `The cell ${excerpt(stray)} is under no header. ${advice}`);
  }
  return { delimiter, header: { line: top!.line, cells: names }, rows: recordsAmong(rows, names) };
}
