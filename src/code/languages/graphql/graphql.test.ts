import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { extract } from './extract.ts';

const SCHEMA = `directive @auth(role: Role = ADMIN) on FIELD_DEFINITION | OBJECT
schema { query: Query }
"""A type { in prose }"""
interface Node { id: ID! }
type User implements Node & Named @auth {
  id: ID!
  # type: Comment
  type(of: [Role!] = [ADMIN]): Role @auth(role: ADMIN)
}
enum Role { ADMIN GUEST @deprecated(reason: "no") }
input Filter { roles: [Role] = [ADMIN, GUEST], text: String = "" limit: Int }
union Found = | User | Other
type Query { me: User }
`;

test('a schema gives types, with their fields and what those refer to', async () => {
  const graph = await indexed({ 's.graphql': SCHEMA });
  expect(graph.keys().map((key) => key.slice('s.graphql#'.length))).toEqual(
    'Node Node.id User User.id User.type Role Role.ADMIN Role.GUEST Filter Filter.limit Filter.roles Filter.text Found Query Query.me'.split(
      ' ',
    ),
  );
  expect(graph.targets('User', 'implements')).toEqual(['s.graphql#Node']);
  expect(graph.targets('User.type', 'references')).toEqual(['s.graphql#Role']);
  expect(graph.targets('Found', 'references')).toEqual(['s.graphql#User']);
});

test('an operation refers to the fields that it selects, through aliases, extensions and inline fragments', async () => {
  const graph = await indexed({
    's.graphql': SCHEMA,
    't.graphql': 'extend type Query { search(filter: Filter): [Found!]! }\n',
    'q.gql': 'query Find($f: Filter) { hits: search(filter: $f) { ... on User { type } } me { id } }\n',
  });
  expect(graph.targets('Find', 'references')).toEqual([
    ...['Filter', 'Query.me', 'User', 'User.id', 'User.type'].map((name) => `s.graphql#${name}`),
    't.graphql#Query.search',
  ]);
});

test('any tokens give declarations within the file', () => {
  const tokens = fc.constantFrom(
    ...'type query fragment on enum union a B { } ( ) : = | ... @d $v """ " # \n'.split(' '),
  );
  const property = fc.property(fc.array(tokens, { maxLength: 30, size: 'max' }), (chosen) => {
    const text = chosen.join(' ');
    const facts = new FactsBuilder(text.split('\n').length);
    extract('a.graphql', text, facts);
    for (const { startLine, line, endLine } of facts.declarations)
      expect(startLine <= line && line <= endLine).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
