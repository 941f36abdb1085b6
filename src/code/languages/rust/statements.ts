/** Blocks, branches and closures, and the patterns by which they bind variables. */
import {
  element,
  type Expr,
  index,
  instance,
  member,
  named,
  parameterOf,
  special,
  union,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import { isCapitalised } from '../frame/scope.ts';
import { loop } from '../frame/statements.ts';
import { byType, type Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Rust, RustSpace, Special } from './conventions.ts';
import { ITEMS } from './items.ts';
import { macroAs } from './macros.ts';
import { mentionPath } from './types.ts';

/** All branches have one type, so the first few that have a value tell it. */
const MAX_BRANCHES = 3;
const ITEM_TYPES = new Set(Object.keys(ITEMS).flatMap((types) => types.split('|')));
const WRAPPING_VARIANTS = new Set(['Some', 'Ok', 'Ready', 'Poll::Ready', 'Option::Some', 'Result::Ok']);

function valueOfBranches(branches: readonly Expr[]): Expr {
  return union(branches.filter(({ op, form }) => op !== 'unknown' || form?.op === 'joined').slice(0, MAX_BRANCHES));
}

/** `Vec<_>` takes what it holds from the value. */
function withHolesFilled(type: Expr, value: Expr): Expr {
  if (type === UNKNOWN) return value;
  const hasOneHole = type.op === 'instance' && type.operands.length === 2 && type.operands[1] === UNKNOWN;
  return written(hasOneHole ? instance(type.operands[0]!, [element(value)]) : type, value);
}

/** A list's items with their positions. A `_` is a token and no child, so positions are counted in commas. */
function positioned(list: SyntaxNode): [item: SyntaxNode, position: number][] {
  let [position, end] = [0, list.field('type')?.end ?? list.start];
  const items = list.children.filter((item) => !item.fills('type'));
  return items.map((item) => {
    position += list.text.slice(end - list.start, item.start - list.start).split(',').length - 1;
    end = item.end;
    return [item, position];
  });
}

const bare = (node: SyntaxNode): SyntaxNode => (node.type === 'expression_statement' && node.children[0]) || node;

function mayDeclareItems(node: SyntaxNode): boolean {
  if (node.type !== 'macro_invocation') return ITEM_TYPES.has(node.type);
  return node.child('token_tree')?.has('{') || node.field('macro')?.text === 'thread_local';
}

const readStatement = byType([ITEMS, { macro_invocation: macroAs('statement') }], (node, place) => place.read(node));

/** Gives the value of the last. */
function readStatements({ children }: SyntaxNode, outer: Place<Rust>): Expr {
  const place = children.map(bare).some(mayDeclareItems) ? outer.withState({ itemScope: outer.owner }) : outer;
  const value = children.map((node) => readStatement(bare(node), place, UNKNOWN)).at(-1);
  return value && !children.at(-1)!.has(';') ? value : UNKNOWN;
}

function readClosure(node: SyntaxNode, outer: Place<Rust>, expectedType: Expr): Expr {
  const place = outer.inLambda();
  const types: Expr[] = [];
  for (const [parameter, position] of node.fields('parameters').flatMap(positioned)) {
    const isTyped = parameter.type === 'parameter';
    const type = isTyped ? place.readType(parameter) : UNKNOWN;
    const value = type === UNKNOWN && expectedType !== UNKNOWN ? parameterOf(expectedType, position) : type;
    place.bind(isTyped ? parameter.field('pattern') : parameter, value);
    while (types.length < position) types.push(UNKNOWN);
    types.push(type);
  }
  return lambdaWith(place.facts, types, () => {
    const value = place.read(node.field('body'));
    return withHolesFilled(place.readType(node.field('return_type')), value);
  });
}

export const STATEMENTS: Table<Rust> = {
  block: (node, place) => readStatements(node, place.inBlock()),
  // The root of what a macro is given.
  source_file: readStatements,
  'let_declaration|let_condition'(node, place) {
    const value = place.read(node.field('value'));
    place.read(node.field('alternative'));
    place.bind(node.field('pattern'), withHolesFilled(place.readType(node.field('type')), value));
  },
  // The condition may bind variables for the first block.
  'if_expression|while_expression'(node, outer) {
    const place = outer.inBlock();
    place.read(node.field('condition'));
    const value = place.read(node.field('consequence') ?? node.field('body'));
    return valueOfBranches([value, outer.read(node.field('alternative')?.children[0])]);
  },
  match_expression(node, outer) {
    const subject = outer.read(node.field('value'));
    const values = (node.field('body')?.childrenOfType('match_arm') ?? []).map((arm) => {
      const place = outer.inBlock();
      for (const part of arm.field('pattern')?.children ?? []) {
        if (part.fills('condition')) place.read(part);
        else place.bind(part, subject);
      }
      return place.read(arm.field('value'));
    });
    return valueOfBranches(values);
  },
  for_expression: loop({ variable: 'pattern', over: 'value', body: 'body' }),
  closure_expression: readClosure,
};

/** Binds the items of a pattern in parentheses. After a `..`, their positions aren't known. */
function bindPositions(node: SyntaxNode, place: Place<Rust>, valueAt: (position: number) => Expr): void {
  const rest = node.child('remaining_field_pattern')?.start ?? Infinity;
  for (const [item, position] of positioned(node)) place.bind(item, item.start > rest ? UNKNOWN : valueAt(position));
}

const fieldOf = (path: Expr, field: string, value: Expr): Expr =>
  special(Special.PatternField, [path, named(field, value)]);

export const PATTERNS: Table<Rust> = {
  'identifier|shorthand_field_identifier'(node, place, value) {
    const name = place.nameOf(node);
    if (!isCapitalised(name)) place.scope.bind(name, value);
    else if (name !== 'None') mentionPath(node, place);
  },
  scoped_identifier: (node, place) => mentionPath(node, place),
  tuple_struct_pattern(node, place, value) {
    const text = node.field('type')?.text ?? '';
    if (WRAPPING_VARIANTS.has(text)) return bindPositions(node, place, () => unwrap(value));
    if (text === 'Err') return bindPositions(node, place, () => member(value, '$error', RustSpace.Field));
    const path = mentionPath(node.field('type'), place);
    bindPositions(node, place, (position) => fieldOf(path, String(position), value));
  },
  struct_pattern(node, place, value) {
    const path = mentionPath(node.field('type'), place);
    for (const field of node.childrenOfType('field_pattern')) {
      const name = field.field('name');
      if (name) place.bind(field.field('pattern') ?? name, fieldOf(path, place.nameOf(name), value));
    }
  },
  tuple_pattern: (node, place, value) =>
    bindPositions(node, place, (position) => (node.has(',') ? index(value, position) : value)),
  slice_pattern: ({ children }, place, value) =>
    children.forEach((item) => place.bind(item, item.type === 'captured_pattern' ? value : element(value))),
  'or_pattern|captured_pattern|ref_pattern|mut_pattern|reference_pattern': ({ children }, place, value) =>
    children.forEach((inner) => place.bind(inner, value)),
};
