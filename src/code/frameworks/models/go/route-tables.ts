/** Routes that a loop registers from a table. Each row's path goes with that row's method and handler. */
import { RANGE_KEY } from '../../../languages/go/conventions.ts';
import type { Term } from '../../reading/term.ts';
import { combinations } from '../../reading/texts.ts';
import { methodsIn } from '../../route-halves.ts';

/** Gives what a value that is taken from the loop's variables is for one row. Any other value stays. */
export type Row = (term: Term) => Term;

export const NO_ROW: Row = (term) => term;

function fieldOfRow(row: Term, name: string, type: Term): Term {
  const position = type.type?.members.filter(({ kind }) => kind === 'field').findIndex((field) => field.name === name);
  return row.field(name).or(row.items[position ?? -1] ?? row.part(undefined));
}

function partsOf(term: Term): Term[] {
  const { op, operands } = term.expr.form ?? term.expr;
  return op === 'joined' ? operands.map((part) => term.part(part)) : [term];
}

/** A pattern may start with the standard library's constant for its method. */
function textsOfPart(part: Term): readonly string[] {
  const methods = /^Method[A-Z]/.test(part.name) ? methodsIn(part) : [];
  return methods.length > 0 ? methods : part.texts;
}

/** The rows of the table that a path is taken from, each with that path. There is always one. */
export function rowsOf(path: Term): [row: Row, paths: readonly string[]][] {
  const parts = partsOf(path);
  const cell = parts.find((part) => part.expr.op === 'member' && rowsAround(part).length > 0);
  const rows = cell ? rowsAround(cell) : [];
  if (rows.length === 0) return [[NO_ROW, combinations(parts.map(textsOfPart))]];
  return rows.map(([row, key]) => {
    const texts = parts.map((part) => (key !== undefined && part === cell ? key : textsOfPart(row(part))[0]!));
    return [row, [texts.join('')]];
  });
}

function rowsAround(cell: Term): [row: Row, key?: string][] {
  const source = cell.expr.operands[0]!;
  const isItemOf = ({ expr }: Term, table: Term): boolean => {
    const { op, operands } = expr.form ?? expr;
    return op === 'element' && operands[0] === table.expr;
  };
  if (cell.expr.text === RANGE_KEY) {
    const table = cell.part(source);
    return [...table.fields].map(([key, value]) => [(term) => (isItemOf(term, table) ? value : term), key]);
  }
  const item = cell.part(source);
  if ((source.form ?? source).op !== 'element') return [];
  return cell
    .part((source.form ?? source).operands[0])
    .items.map((row) => [
      (term) =>
        term.expr.op === 'member' && term.expr.operands[0] === source ? fieldOfRow(row, term.expr.text, item) : term,
    ]);
}
