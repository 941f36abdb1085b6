import { element, type Expr, tuple, union, UNKNOWN } from '../../facts/expr.ts';
import { joinBranches, oneOf } from '../frame/branches.ts';
import { fromChildren } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { introduce } from './assignments.ts';
import { bindNames, constantAt, instanceOf, isConstant, objectOf, type Ruby } from './objects.ts';

const CLASS_TESTS = new Set(['is_a?', 'kind_of?', 'instance_of?']);

/** `entry` has what is known on entering it. */
type Branch = [body: SyntaxNode | undefined, entry: Place<Ruby>];

function readBranches(branches: readonly Branch[], outer: Place<Ruby>, isExhaustive = false): Expr {
  const places = branches.map(([, entry]) => entry.inBlock());
  const [values, scopes] = [branches.map(([body], i) => places[i]!.read(body)), places.map(({ scope }) => scope)];
  joinBranches(outer.scope, scopes, isExhaustive);
  return oneOf(values);
}

function instancesOf(types: readonly SyntaxNode[], place: Place<Ruby>): Expr {
  return union(types.filter(isConstant).map((type) => instanceOf(objectOf(constantAt(type, place)))));
}

/** The place in which a local is known to be of one of these classes. */
function narrowed(subject: SyntaxNode | undefined, outer: Place<Ruby>, types: readonly SyntaxNode[]): Place<Ruby> {
  const isLocal = subject?.type === 'identifier' && outer.scope.lookup(subject.text);
  const areConstants = types.every((type) => type.type === 'constant' || type.field('scope'));
  // A constant in capitals is a value to compare with.
  if (!isLocal || !areConstants || !/[a-z]\w*$/.test(types[0]?.text ?? '')) return outer;
  const place = outer.inBlock();
  place.bind(subject, instancesOf(types, outer));
  return place;
}

function whereTrue(condition: SyntaxNode | undefined, place: Place<Ruby>): Place<Ruby> {
  if (condition?.type === 'binary' && condition.has('&&')) return whereTrue(condition.field('left'), place);
  if (condition?.type !== 'call' || !CLASS_TESTS.has(condition.field('method')?.text ?? '')) return place;
  return narrowed(condition.field('receiver'), place, condition.field('arguments')?.children ?? []);
}

function readConditional(node: SyntaxNode, place: Place<Ruby>): Expr {
  const [condition, alternative] = [node.field('condition'), node.field('alternative')];
  const body = node.field('consequence') ?? node.field('body');
  // In `x = 1 unless x`, the assignment has already made `x` a local.
  if (node.type.endsWith('_modifier') && body?.type === 'assignment') introduce(body.children[0], place);
  place.read(condition);
  const first: Branch = [body, node.type.startsWith('un') ? place : whereTrue(condition, place)];
  return alternative ? readBranches([first, [alternative, place]], place, true) : readBranches([first], place);
}

/** The pattern of `in` binds names, whereas that of `when` is an expression. */
function readCase(node: SyntaxNode, place: Place<Ruby>): Expr {
  const subject = node.field('value');
  place.read(subject);
  const clauses = node.children.filter((child) => child !== subject);
  const branches = clauses.map((clause): Branch => {
    if (clause.type === 'else') return [clause, place];
    const patterns = clause.fields('pattern');
    const compared = patterns.flatMap(({ children }) => children);
    const entry = clause.type === 'when' ? narrowed(subject, place, compared) : place.inBlock();
    if (clause.type !== 'when') for (const pattern of patterns) bindNames(pattern, entry);
    entry.readAll([...patterns, ...clause.fields('guard')]);
    return [clause.field('body'), entry];
  });
  return readBranches(branches, place, clauses.at(-1)?.type === 'else');
}

/** Statements give the value of the last, or that of a `rescue` among them. */
export function readStatements(node: SyntaxNode, place: Place<Ruby>): Expr {
  let value = UNKNOWN;
  for (const statement of node.children) {
    const own = place.read(statement);
    if (statement.type === 'rescue') value = oneOf([value, own]);
    else if (statement.type !== 'ensure' && statement.type !== 'heredoc_body') value = own;
    place.state.statements?.set(statement.start, value);
  }
  return value;
}

export const CONTROL_FLOW: Table<Ruby> = {
  'body_statement|block_body|parenthesized_statements|interpolation|begin|then|else|do': readStatements,
  'if|elsif|unless|while|until|conditional|if_modifier|unless_modifier|while_modifier|until_modifier': readConditional,
  'case|case_match': readCase,
  'match_pattern|test_pattern'(node, place) {
    place.read(node.field('value'));
    for (const pattern of node.fields('pattern')) bindNames(pattern, place);
    place.read(node.field('pattern'));
  },
  for(node, place) {
    place.bind(node.field('pattern'), element(place.read(node.field('value')?.children[0])));
    return readBranches([[node.field('body'), place]], place);
  },
  rescue(node, place) {
    place.read(node.field('exceptions'));
    place.bind(node.field('variable')?.children[0], instancesOf(node.field('exceptions')?.children ?? [], place));
    return readBranches([[node.field('body'), place]], place);
  },
  rescue_modifier: fromChildren(oneOf),
  return(node, place) {
    const values = place.readAll(node.children[0]?.children);
    if (place.state.method) place.returns(node, values.length > 1 ? tuple(values) : (values[0] ?? UNKNOWN));
  },
};
