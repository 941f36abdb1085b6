import { excerpt } from '../../../cypher/errors.ts';
import { at } from '../ingest.ts';
import { columnIn, readTable, type CsvRow, type CsvTable } from './csv-table.ts';
import { numberReader, readerFor } from './csv-values.ts';
import { invalidLine, noItems, ORIGINAL_ID, type Fields, type FileItems, type ReadOptions } from './items.ts';

const EDGE_COLUMNS = ['from_id', 'to_id', 'kind'];
/** A number by convention, however it is spelled. */
const CONFIDENCE = '_confidence';

function requireColumn({ header }: CsvTable, name: string): string {
  const column = columnIn(header.cells, name);
  if (column !== undefined) return column;
  const names = header.cells.filter(Boolean).map(excerpt).join(', ');
  throw invalidLine(header.line, `The header has no column ${excerpt(name)}. It has: ${names}.`);
}

/** Reads the properties of a row: its filled cells, but for those of the columns `others`. */
function propertyReader(table: CsvTable, others: readonly string[], options: ReadOptions): (row: CsvRow) => Fields {
  const { header, rows, delimiter } = table;
  const numeric = (options.numeric ?? [])
    .flatMap((name) => (columnIn(header.cells, name) === undefined ? name.split(',') : [name]))
    .map((name) => requireColumn(table, name));
  const columns = header.cells.flatMap((name, index) => {
    if (name === '' || others.includes(name)) return [];
    const cells = rows.map((row) => row.cells[index] ?? '');
    const read = numeric.includes(name)
      ? numberReader(name, cells, delimiter)
      : readerFor(name, cells, delimiter, name === CONFIDENCE);
    return [{ key: name === 'id' ? ORIGINAL_ID : name, index, read }];
  });
  return ({ cells }) =>
    Object.fromEntries(
      columns.filter(({ index }) => cells[index]?.trim()).map(({ key, index, read }) => [key, read(cells[index]!)]),
    );
}

export function readCsv(text: string, options: ReadOptions): FileItems {
  const items = noItems();
  const table = readTable(text, options.id);
  if (!table) return items;
  const { header, rows } = table;
  const optional = (row: CsvRow, column: string): string | undefined =>
    row.cells[header.cells.indexOf(column)]?.trim() || undefined;
  const required = (row: CsvRow, column: string, fallback?: string): string => {
    const cell = optional(row, column) ?? fallback;
    if (cell !== undefined) return cell;
    const advice = column === 'label' ? ', or pass --label' : '';
    if (header.cells.includes(column)) throw invalidLine(row.line, `Its ${column} is empty. Fill it in${advice}.`);
    throw invalidLine(header.line, `The header has no column ${column}. Add one${advice}.`);
  };

  const idColumn = options.id === undefined ? 'id' : requireColumn(table, options.id);
  const holdsEdges = header.cells.includes('from_id') || header.cells.includes('to_id');
  const hasLabels = idColumn !== 'label' || options.label === undefined;
  const others = [...(holdsEdges ? EDGE_COLUMNS : hasLabels ? ['label'] : []), ...(idColumn === 'id' ? ['id'] : [])];
  const propertiesOf = propertyReader(table, others, options);
  for (const row of rows) {
    const place = `line ${row.line}`;
    const properties = at(place, () => propertiesOf(row));
    if (holdsEdges) {
      const ends = { from_id: required(row, 'from_id'), to_id: required(row, 'to_id') };
      const item = { ...ends, kind: required(row, 'kind'), id: optional(row, idColumn), properties };
      items.edges.push({ place, item });
    } else {
      const id = required(row, idColumn);
      const label = hasLabels ? required(row, 'label', options.label) : options.label!;
      items.nodes.push({ place, item: { id, label, properties } });
    }
  }
  return items;
}
