/** Statements, patterns and queries: what binds local variables. */
import { builtin, element, type Expr, member, Protocol, UNKNOWN } from '../../facts/expr.ts';
import type { Handler, Place } from '../frame/place.ts';
import { block } from '../frame/statements.ts';
import { byType, type Table } from '../frame/tables.ts';
import { initialised } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { choiceOf, eitherOf } from './expressions.ts';
import { type CSharp, itemName, simpleName } from './types.ts';

/** The type that a pattern or a declaration states, or else that of its value. */
function narrowed(node: SyntaxNode, place: Place<CSharp>, value: Expr): Expr {
  return eitherOf([place.readType(node.field('type')), value]);
}

function bindParts(node: SyntaxNode, place: Place<CSharp>, value: Expr): Expr {
  const subject = narrowed(node, place, value);
  for (const child of node.children) if (!child.fills('type')) place.bind(child, subject);
  return subject;
}

const PATTERNS: Table<CSharp> = {
  implicit_parameter: (node, place, value) => place.scope.bind(simpleName(node), value),
  identifier: (node, place, value) =>
    node.fills('name') || node.fills('left') ? place.scope.bind(simpleName(node), value) : place.read(node),
  'tuple_pattern|tuple_expression|parenthesized_variable_designation|positional_pattern_clause': (node, place, value) =>
    node.children.forEach((item, position) => place.bind(item, member(value, itemName(position)))),
  property_pattern_clause(node, place, value) {
    for (const { children } of node.children) place.bind(children[1], member(value, children[0]?.text ?? ''));
  },
  'constant_pattern|relational_pattern|member_access_expression|element_access_expression|when_clause': (node, place) =>
    place.read(node),
};

export const bindPattern: Handler<CSharp> = byType([PATTERNS], bindParts);

function readLocals(node: SyntaxNode, place: Place<CSharp>): void {
  const type = place.readType(node.field('type'));
  for (const declarator of node.childrenOfType('variable_declarator')) {
    const initialiser = declarator.after('=');
    const value = !initialiser && declarator.has('this') ? place.self : place.read(initialiser, type);
    place.bind(declarator.children[0], type === UNKNOWN ? value : initialised(type, value));
  }
}

/** Going through a property may be what fetches its items, so the models are shown it as a call. */
function readEnumerated(source: SyntaxNode | undefined, place: Place<CSharp>): Expr {
  const items = place.read(source);
  if (source && items.op === 'member') place.notation(source, member(items, Protocol.Element));
  return items;
}

/** A `switch` statement or expression. */
function readSwitch(node: SyntaxNode, outer: Place<CSharp>, expectedType: Expr): Expr {
  const [subject, body] = [outer.read(node.field('value') ?? node.children[0]), node.field('body')];
  // A local that one section of a statement declares is in scope in the later ones.
  const shared = outer.inBlock();
  const results = (body?.children ?? node.childrenOfType('switch_expression_arm')).map((arm) => {
    const place = body ? shared : outer.inBlock();
    let result = UNKNOWN;
    for (const part of arm.children) {
      if (part.type.endsWith('_pattern')) place.bind(part, subject);
      else result = place.read(part, expectedType);
    }
    return result;
  });
  return body ? UNKNOWN : choiceOf(results);
}

function readRangeClause(clause: SyntaxNode, place: Place<CSharp>): void {
  const [variable, source, ...keys] = clause.children.filter((child) => !child.fills('type'));
  const isLet = clause.type === 'let_clause';
  const value = isLet ? place.read(source) : readEnumerated(source, place);
  if (variable) place.scope.bind(variable.text, narrowed(clause, place, isLet ? value : element(value)));
  for (const key of keys) {
    if (key.type === 'join_into_clause') place.scope.bind(key.children[0]?.text ?? '', value);
    else place.read(key);
  }
}

function readQuery(node: SyntaxNode, outer: Place<CSharp>): Expr {
  const place = outer.inBlock();
  let item = UNKNOWN;
  for (const clause of node.children) {
    if (['from_clause', 'join_clause', 'let_clause'].includes(clause.type)) readRangeClause(clause, place);
    else if (clause.type === 'identifier') place.scope.bind(clause.text, item);
    else {
      const [first = UNKNOWN, key = UNKNOWN] = place.readAll(clause.children);
      if (clause.type === 'select_clause') item = first;
      if (clause.type === 'group_clause') item = builtin('IGrouping', [key, first]);
    }
  }
  return builtin('IEnumerable', [item]);
}

/** A `return`, or a body that is an expression. The result is on the line of its value. */
export function readResult({ children: [value] }: SyntaxNode, place: Place<CSharp>): void {
  place.returns(value ?? place.declaration, place.read(value, place.returnType));
}

export const STATEMENTS: Table<CSharp> = {
  'block|for_statement|using_statement|catch_clause': block,
  variable_declaration: readLocals,
  'declaration_expression|catch_declaration': bindParts,
  foreach_statement(node, outer) {
    const place = outer.inBlock();
    place.bind(node.field('left'), narrowed(node, place, element(readEnumerated(node.field('right'), place))));
    place.read(node.field('body'));
  },
  'switch_statement|switch_expression': readSwitch,
  query_expression: readQuery,
  return_statement: readResult,
  yield_statement: (node, place) => void place.read(node.children[0], element(place.returnType)),
};
