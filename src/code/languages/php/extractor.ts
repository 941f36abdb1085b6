import { type Expr, name, Space } from '../../facts/expr.ts';
import { Place, type Source, type Syntax } from '../frame/place.ts';
import { byType, extractorFor, type Table } from '../frame/tables.ts';
import type { SyntaxParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { CALLS } from './calls.ts';
import { DECLARATIONS, flagsOf, MEMBERS } from './declarations.ts';
import { assignProperty, EXPRESSIONS, TARGETS } from './expressions.ts';
import { LITERALS } from './literals.ts';
import { NameTable, type Php } from './names.ts';
import { assume, readOther, STATEMENTS } from './statements.ts';
import { TYPES } from './types.ts';

function importedSpace(node: SyntaxNode): Space | undefined {
  if (node.has('function')) return Space.Call;
  return node.has('const') ? Space.Value : undefined;
}

const NAMESPACES: Table<Php> = {
  namespace_definition(node, place) {
    place.state.names.enter(node.field('name')?.text ?? '');
    place.readMembers(node.field('body'));
  },
  namespace_use_declaration(node, { facts, state }) {
    const prefix = node.child('namespace_name');
    const clauses = (node.field('body') ?? node).childrenOfType('namespace_use_clause');
    for (const clause of clauses) {
      // In `use function a, b;` the grammar gives the keyword to the first clause alone.
      const space = importedSpace(node) ?? importedSpace(prefix ? clause : clauses[0]!) ?? Space.Type;
      const fullName = `${prefix?.text ?? ''}\\${clause.children[0]?.text ?? ''}`.replace(/^\\+/, '');
      state.names.import(space, clause.field('alias')?.text ?? fullName.split('\\').at(-1)!, fullName);
      facts.requires(fullName);
      facts.import(clause.line, name(fullName, 0, space));
    }
  },
};

const SYNTAX: Syntax<Php> = {
  node: byType([EXPRESSIONS, LITERALS, CALLS, STATEMENTS, DECLARATIONS], readOther),
  member: byType([NAMESPACES, MEMBERS], (node, place) => (place.isInType ? undefined : place.read(node))),
  type: byType([TYPES]),
  pattern: byType([TARGETS], assignProperty),
  flagsOf,
  annotationsOf: (node) => node.child('attribute_list')?.children.flatMap(({ children }) => children),
  argumentOf: (node) => ({ keyword: node.field('name')?.text, value: node.children.at(-1) }),
  isLate: ({ type }) => type === 'anonymous_function' || type === 'arrow_function',
  assume,
};

/** A template passes `statements`, and is given the value of each by its offset. */
export function readProgram(source: Source, parser: SyntaxParser, statements?: Map<number, Expr>): void {
  Place.top(SYNTAX, source, { names: new NameTable(), statements }).readMembers(parser.parse(source.text));
}

export const loadExtractor = extractorFor('php', readProgram);
