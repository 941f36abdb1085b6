/** Parentheses that a formatter may add or remove, since the code means the same without them. */
import { nameSet } from '../files/paths.ts';

/** How tightly operators bind, as far as all languages agree. */
const [BOUNDARY, LOOSE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, TIGHT, OPERAND] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
] as const;
const BINDINGS = new Map<string, number>(
  (
    [
      [BOUNDARY, '( ) [ ] { } , ; : = => -> += -= *= /= |= := return yield elif while assert except raise case'],
      [BOUNDARY, 'import with for switch del'],
      [LOOSE, '? if else as satisfies lambda'],
      [OR, '|| or'],
      [AND, '&& and'],
      [NOT, 'not'],
      [COMPARISON, '== != === !== < > <= >= in is instanceof'],
      [SUM, '+ -'],
      [PRODUCT, '* / %'],
      [TIGHT, '! ?. typeof await new'],
    ] as const
  ).flatMap(([binding, operators]) => operators.split(' ').map((operator) => [operator, binding] as const)),
);
const OPERATOR_CHARACTERS = new Set('=<>!&|+-*/%?^~.:');
const LONGEST_OPERATOR = 4;
/** What may stand on each side of a tuple that needs no parentheses in Python. */
const BEFORE_BARE_TUPLE = nameSet('; = return yield for in with del import');
const AFTER_BARE_TUPLE = nameSet('; = : in');

export const isWord = (token: string): boolean => /^[\p{L}\p{N}_$]/u.test(token);
const isOperand = (token: string): boolean => token[0] === '"' || (isWord(token) && !BINDINGS.has(token));

/** A pair of brackets, by the positions of both. */
export interface Group {
  start: number;
  end: number;
  /** The positions of what lies directly in it: of a nested group, only the opening bracket. */
  members: number[];
  isOutermost: boolean;
}

/** An operator is a token for each of its characters. This joins those from `at` on, in the direction of `step`. */
function operatorAt(tokens: readonly string[], at: number, step: 1 | -1): string {
  const run: string[] = [];
  for (let next = at; run.length < LONGEST_OPERATOR && OPERATOR_CHARACTERS.has(tokens[next]!); next += step) {
    run.push(tokens[next]!);
  }
  return (step === 1 ? run : run.toReversed()).join('') || (tokens[at] ?? ';');
}

/** Without the sign of the operand that follows it. */
const operatorFrom = (tokens: readonly string[], at: number): string =>
  operatorAt(tokens, at, 1).replace(/(?<=[^-])[!-]$/, '');

/** Whether it holds a call's arguments, and so is no expression of its own. */
export function isCall(tokens: readonly string[], { start }: Group): boolean {
  const [earlier, before = ';'] = [operatorAt(tokens, start - 2, -1), tokens[start - 1]];
  // A method may be named like an operator.
  return isOperand(before) || ')]}'.includes(before) || (isWord(before) && /(?:\.|::)$/.test(earlier));
}

/** The binding of the loosest operator in a group. One that is not known may be the loosest of all. */
function bindingWithin(tokens: readonly string[], { start, end, members }: Group): number {
  const isElement = tokens[start + 1] === '<' && tokens[end - 1] === '>';
  const bindings = (isElement ? [] : members).map((at) => {
    const [before, token] = [tokens[at - 1]!, tokens[at]!];
    if (isOperand(token)) return isOperand(before) && token[0] !== '"' ? LOOSE : OPERAND;
    if ('([{'.includes(token) || (OPERATOR_CHARACTERS.has(before) && OPERATOR_CHARACTERS.has(token))) return OPERAND;
    const operator = operatorFrom(tokens, at);
    return operator === '.' ? OPERAND : BINDINGS.get(operator) || LOOSE;
  });
  return bindings.reduce((least, binding) => Math.min(least, binding), OPERAND);
}

function bindingBefore(operator: string, earlier: string | undefined, isPython: boolean): number {
  // These may be calls: `f<T>(a)`, `f!(a)` and `f?.(a)`.
  if (!isPython && ['>', '!', '?.'].includes(operator)) return OPERAND;
  if (operator === 'not' && earlier === 'is') return COMPARISON;
  return operator === 'if' ? BOUNDARY : (BINDINGS.get(operator) ?? OPERAND);
}

/** An operand starts the next statement, and `not` can only start `not in`. */
function bindingAfter(operator: string): number {
  if (isOperand(operator) || operator === 'await' || operator === 'new') return BOUNDARY;
  if (operator === '(' || operator === '[' || operator === '->') return TIGHT;
  return operator === 'not' ? COMPARISON : (BINDINGS.get(operator) ?? TIGHT);
}

export function groupsNothing(tokens: readonly string[], group: Group, isPython: boolean): boolean {
  const { start, end, members, isOutermost } = group;
  if (tokens[start] !== '(') return false;
  const [before, after] = [operatorAt(tokens, start - 1, -1), operatorFrom(tokens, end + 1)];
  if (members.length === 0) return tokens[start - 2] === (isPython ? 'class' : 'new') && after !== '.';
  if (after === '=>' && members.filter((at) => tokens[at] !== ',').length === 1) return true;
  // The type of a Go function's result.
  if (before === ')' && after === '{') return true;
  if (isCall(tokens, group)) return false;
  if (members.some((at, nth) => tokens[at] === ',' && (isPython || nth < members.length - 1))) {
    return isPython && isOutermost && BEFORE_BARE_TUPLE.has(before) && AFTER_BARE_TUPLE.has(after);
  }
  if (before === '?' && after === ':') return true;
  const left = bindingBefore(before, tokens[start - 2], isPython);
  const right = bindingAfter(after);
  const within = bindingWithin(tokens, group);
  // `a - b + c` is read from the left, but `a < b < c` and `a ? b : c ? d : e` are not.
  const isReadFromLeft = [OR, AND, SUM, PRODUCT].some((binding) => binding === within);
  return within > left && (within > right || (within === right && isReadFromLeft));
}
