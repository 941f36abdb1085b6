import type { Expr } from '../facts/expr.ts';
import { evaluate } from '../linker/evaluate.ts';
import { entitiesOf } from '../linker/value.ts';
import { calleeName } from './reading/names.ts';
import { type Place, placeWithin } from './reading/place.ts';
import { Term } from './reading/term.ts';

export interface SpelledText {
  text: string;
  /** Where it starts, or 0 if it is written elsewhere. */
  line: number;
  /** The keyword or the key that it is given for. */
  key: string;
}

const MAX_NESTING = 2;
/** A query that is put together from many parts takes a few hundred. What takes more is arithmetic. */
const MAX_STEPS = 600;
const ADDRESS_MAKER = /(?:url|uri|route|reverse|endpoint|url_for)$/i;

const isText = ({ op }: Expr): boolean => op === 'literal' || op === 'joined';

function namesText({ linker, unit }: Place, expr: Expr): boolean {
  for (const {
    isData,
    declaration: { type },
  } of entitiesOf(evaluate(linker, expr, unit))) {
    if (isData && isText(type.form ?? type)) return true;
  }
  return false;
}

/** False for the many calls whose arguments, if they have any, are just parameters or the like. */
export function maySpellText({ operands }: Expr): boolean {
  for (let i = 1; i < operands.length; i++) {
    const { op, form } = operands[i]!;
    if (form || (op !== 'parameter' && op !== 'unknown' && op !== 'self' && op !== 'lambda')) return true;
  }
  return false;
}

/** Whether it is a call that makes an address, as `url('/a')` and `paths.user(id)` do. */
export function makesAddress({ linker, unit }: Place, given: Expr): boolean {
  const expr = given.op === 'named' ? given.operands[0]! : given;
  if (expr.op !== 'call') return false;
  if (ADDRESS_MAKER.test(calleeName(expr, unit))) return true;
  return entitiesOf(evaluate(linker, expr.operands[0]!, unit)).some(
    ({ isFunction, declaration: { type } }) => isFunction && isText(type.form ?? type),
  );
}

/** The texts that a value is or holds, written out or as a constant. Every call is asked, so this looks no further. */
export function addSpelledTexts(found: SpelledText[], written: Expr, place: Place, key = '', nesting = 0): void {
  const expr = written.form ?? written;
  const { op, operands } = expr;
  if (op === 'literal') found.push({ text: expr.text, line: expr.position, key });
  else if (op === 'joined' || ((op === 'name' || op === 'declared' || op === 'member') && namesText(place, expr))) {
    const line = (op === 'joined' && operands.find((part) => part.op === 'literal')?.position) || 0;
    for (const text of new Term(expr, placeWithin(place, MAX_STEPS)).texts) found.push({ text, line, key });
  } else if (op === 'named') addSpelledTexts(found, operands[0]!, place, expr.text, nesting);
  else if ((op === 'union' || op === 'record' || op === 'tuple') && nesting < MAX_NESTING) {
    for (const operand of operands) addSpelledTexts(found, operand, place, key, nesting + 1);
  }
}
