import { expect, test } from 'vitest';
import { refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const CLIENT = `import { gql, useQuery } from '@apollo/client';
const FIND = gql\`
  query Find($id: ID!) { found: findUser(id: $id) { fullName } }
\`;
export function Page() { useQuery(FIND); }
`;
const SCHEMA = 'type Query { findUser(id: ID!): User }\ntype User { fullName: String }\n';
const MAP =
  'export const resolvers = { Query: { findUser() {} }, User: { fullName() {} }, Mutation: { findUser() {} } };\n';

test.each([
  ['map.ts', 'function find() {}\nexport default { Query: { findUser: find } };\n'],
  [
    'nest.ts',
    "import { Query } from '@nestjs/graphql';\nexport class Users {\n  @Query(() => User, { name: 'findUser' }) find() {}\n}\n",
  ],
  [
    'graphene_.py',
    'import graphene\nclass UserQueries(graphene.ObjectType):\n  def resolve_find_user(root, info): pass\n',
  ],
  [
    'strawberry_.py',
    'import strawberry\n@strawberry.type\nclass Query:\n  @strawberry.field\n  def find_user(self): pass\n',
  ],
  ['ariadne_.py', 'from ariadne import QueryType\nquery = QueryType()\n@query.field("findUser")\ndef find(*_): pass\n'],
  [
    'Users.java',
    'import org.springframework.graphql.data.method.annotation.QueryMapping;\nclass Users { @QueryMapping User findUser() {} }\n',
  ],
  ['resolver.go', 'package api\ntype queryResolver struct{}\nfunc (r *queryResolver) FindUser() {}\n'],
  ['app/graphql/query_type.rb', 'class QueryType < BaseObject\n  def find_user(id:); end\nend\n'],
  ['Query.cs', 'using HotChocolate;\nclass Query { public User GetFindUserAsync() {} }\n'],
  [
    'query.rs',
    'use async_graphql::Object;\nstruct QueryRoot;\n#[Object]\nimpl QueryRoot { async fn find_user(&self) {} }\n',
  ],
])('a hook reaches the resolver in %s', async (path, text) => {
  const graph = await indexed({ 'page.ts': CLIENT, [path]: text });
  expect(graph.dispatches('Page')).toEqual([expect.stringMatching(`^${path}#.* \\(rpc\\)$`)]);
});

test('a schema leads to the resolvers of nested fields, also when it is added later', async () => {
  const graph = await refreshed({ 'page.ts': CLIENT, 'map.ts': MAP }, { 'schema.graphql': SCHEMA });
  expect(graph.dispatches('Page')).toEqual([expect.stringContaining('findUser'), expect.stringContaining('fullName')]);
  expect(graph.dispatches('schema.graphql#User.fullName')).toEqual([expect.stringContaining('map.ts')]);
});

test("a generated hook reaches its operation's file, and a plain string its mutation", async () => {
  const graph = await indexed({
    'ops.graphql': 'mutation AddUser { addUser { id } }\n',
    'form.ts': "import { useAddUserMutation } from './generated';\nexport function Form() { useAddUserMutation(); }\n",
    'schema.py': `import graphene
class AddUser(graphene.Mutation):
  def mutate(root, info): pass
class Mutation(graphene.ObjectType):
  add_user = AddUser.Field()
def check(client): client.execute("mutation { addUser { id } }")
`,
  });
  expect(graph.dispatches('Form')).toEqual(['ops.graphql#AddUser (rpc)']);
  expect(graph.reaches('Form', 'mutate')).toBe(true);
  expect(graph.dispatches('check')).toEqual(['schema.py#AddUser.mutate (rpc)']);
});
