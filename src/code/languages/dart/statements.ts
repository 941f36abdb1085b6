/** Statements, and the patterns and tests by which they bind and narrow variables. */
import { declared, element, type Expr, index, intersection, member, union, UNKNOWN } from '../../facts/expr.ts';
import type { Handler, Place } from '../frame/place.ts';
import { block, children, locals, returnOf } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readFunction } from './declarations.ts';
import { type Dart, isType, typeIn } from './types.ts';

const LEAVES = /^(?:return|continue|break|throw|rethrow)\b/;
const isPattern = ({ type }: SyntaxNode): boolean => type.endsWith('_pattern');

function narrow(subject: SyntaxNode | undefined, type: Expr, place: Place<Dart>): void {
  // A private final field is promoted as a local is.
  if (subject?.type === 'identifier' && type !== UNKNOWN)
    place.scope.bind(subject.text, intersection([type, place.scope.lookup(subject.text) ?? UNKNOWN]));
}

export function assume(condition: SyntaxNode, place: Place<Dart>, outcome: boolean): void {
  const { type, children: parts } = condition;
  if (type === 'parenthesized_expression' || type === (outcome ? 'logical_and_expression' : 'logical_or_expression')) {
    for (const part of parts) assume(part, place, outcome);
  } else if (type === 'type_test_expression' && parts[1]?.children[0]?.text.includes('!') !== outcome) {
    narrow(parts[0], place.readType(typeIn(parts[1])), place);
  }
}

/** The patterns among these nodes are matched against `value`, and the rest are read. Gives the last one's value. */
function readCase(
  nodes: readonly SyntaxNode[],
  subject: SyntaxNode | undefined,
  value: Expr,
  place: Place<Dart>,
  expected: Expr,
): Expr {
  return nodes.reduce((_, node) => {
    if (!isPattern(node)) return place.read(node, expected);
    narrow(subject, place.readType(typeIn(node)), place);
    place.bind(node, value);
    return UNKNOWN;
  }, UNKNOWN);
}

const readIf: Handler<Dart> = (node, outer, expected) => {
  const [condition, ...rest] = node.children;
  const alternative = node.after('else');
  const [value, taken] = [outer.read(condition), rest.filter((part) => part !== alternative)];
  const result = readCase(taken, condition, value, outer.assuming(condition, true), expected);
  const last = taken.at(-1)?.type === 'block' ? taken.at(-1)!.children.at(-1) : taken.at(-1);
  if (condition && last && LEAVES.test(last.text)) assume(condition, outer, false);
  return union([result, outer.assuming(condition, false).read(alternative, expected)]);
};

const readSwitch: Handler<Dart> = (node, place, expected) => {
  const [subject, cases] = [
    node.field('condition')?.children[0],
    node.child('switch_block')?.children ?? node.fields('body'),
  ];
  const value = place.read(subject);
  return union(cases.map((one) => readCase(one.children, subject, value, place.inBlock(), expected)));
};

const readFor: Handler<Dart> = (node, outer, expected) => {
  const [place, head] = [outer.inBlock(), node.child('for_loop_parts')];
  if (head?.has('in')) {
    const [item, type] = [element(place.read(head.after('in'))), place.readType(typeIn(head))];
    place.bind(head.field('name') ?? head.children.find(isPattern), type === UNKNOWN ? item : type);
  } else if (head) children(head, place);
  return place.read(node.field('body'), expected);
};

export const STATEMENTS: Table<Dart> = {
  block,
  'if_statement|if_element': readIf,
  'switch_statement|switch_expression': readSwitch,
  'for_statement|for_element': readFor,
  return_statement: returnOf(0),
  'function_body|function_expression_body': (node, place, given) =>
    (node.child('block') ? children : returnOf<Dart>(-1))(node, place, given),
  initialized_variable_definition: locals({
    declarators: (node) => [node, ...node.childrenOfType('initialized_identifier')],
    name: (declarator) => declarator.child('identifier'),
    value: (declarator) => declarator.after('='),
    type: (node, place) => place.readType(typeIn(node)),
  }),
  'pattern_variable_declaration|pattern_assignment': (node, place) =>
    place.bind(node.children.find(isPattern), place.read(node.after('='))),
  lambda_expression(node, place) {
    // It is bound before it is declared, so that it can call itself.
    place.bind(node.children[0]?.field('name'), declared(place.facts.declarations.length));
    readFunction(node, place, UNKNOWN);
  },
  try_statement(node, outer) {
    const place = outer.inBlock();
    node.children.forEach((part, at) => {
      const [before, [error, trace] = []] = [node.children[at - 1], part.child('catch_parameters')?.children];
      if (!error) return void place.read(part);
      place.bind(error, before && isType(before) ? place.readType(before) : UNKNOWN);
      place.bind(trace, UNKNOWN);
    });
  },
};

/** The fields of a record or an object: `name: pattern`, `:name`, or one by its position. */
const bindFields: Handler<Dart> = (node, place, whole) => {
  const value = node.type === 'object_pattern' ? place.readType(typeIn(node)) : whole;
  node.children.forEach((part, at) => {
    if (!isPattern(part)) return;
    const before = node.children[at - 1];
    const key = before?.type === 'identifier' ? before.text : /\w+(?=[?!]?$)/.exec(part.text)?.[0];
    place.bind(part, part.tokenBefore === ':' && key ? place.use(part, member(value, key)) : index(value, at));
  });
};

export const PATTERNS: Table<Dart> = {
  identifier: (node, place, value) => place.scope.bind(node.text, value),
  variable_pattern: (node, place, value) =>
    place.bind(node.child('identifier'), typeIn(node) ? place.readType(typeIn(node)) : value),
  constant_pattern(node, place, value) {
    // In a declaration, a bare name is a new variable.
    let outer = node.parent;
    while (outer && isPattern(outer)) outer = outer.parent;
    if (/^(?:pattern_variable_declaration|for_loop_parts)$/.test(outer?.type ?? ''))
      place.bind(node.children[0], value);
    else place.readAll(node.children, value);
  },
  'record_pattern|object_pattern': bindFields,
  'list_pattern|map_pattern': (node, place, value) =>
    node.children.filter(isPattern).forEach((item) => place.bind(item, index(value))),
  cast_pattern: (node, place) => place.bind(node.children[0], place.readType(typeIn(node))),
  'null_check_pattern|null_assert_pattern|rest_pattern': (node, place, value) => place.bind(node.children[0], value),
};
