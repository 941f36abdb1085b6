/** GraphQL's operations and resolvers, in any language. They meet on the name of a type and of its field. */
import type { Expr } from '../../../facts/expr.ts';
import { fieldChannel, isOperation, joinOperations } from '../../graphql-operations.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

const ROOT = /^(?:Query|Mutation|Subscription)$/;
const LIBRARY = /graphql|^(?:graphene|strawberry|ariadne|juniper|HotChocolate|@apollo\/|apollo-)/i;
const TAGS = ['gql', 'graphql'];
const TAKES_DOCUMENT =
  /^use\w*(?:Query|Mutation|Subscription)$|^(?:query|mutate|mutation|watchQuery|subscribe(?:ToMore)?|request|execute\w*)$/;
const GENERATED_HOOK = /^use(\w+?)(?:Lazy|Suspense)?(?:Query|Mutation|Subscription)$/;
const ROOT_ANNOTATION = /^(?:Dgs)?(Query|Mutation|Subscription)(?:Mapping)?$/;

/** Generators change the case of an operation's name, and may repeat its kind. */
const operationChannel = (name: string): string => `graphql-operation:${name.toLowerCase()}`;

/** The type that a class of resolvers stands for: `Query` for `ShopQueries` or `queryResolver`, `User` for `UserType`. */
function typeServedBy(className: string): string {
  const root = /(Quer(?:y|ies)|Mutations?|Subscriptions?)(?:Type|Root|Resolvers?)?$/i.exec(className)?.[1];
  return (
    root?.replace(/ies$/, 'y').replace(/s$/, '') ?? className.replace(/(?<=.)(?:Resolvers?|Type|Node|Object)$/, '')
  );
}

function resolve(type: string, field: string, resolver: Term | Definition | undefined, out: Halves): void {
  out.receive(fieldChannel(type, field), resolver, { name: `${type}.${field} resolver` });
  // A lambda's symbol is made once, by the half above.
  out.entry(resolver);
}

function readFields(type: string, fields: Term, out: Halves): void {
  for (const [name, resolver] of fields.fields)
    resolve(type, name, resolver.field('resolve', 'subscribe').or(resolver), out);
}

function spellsRoot({ form, operands, op }: Expr): boolean {
  return form ? spellsRoot(form) : op === 'record' && operands.some(({ text }) => ROOT.test(text));
}

/** `{ Query: { user() {…} }, User: {…} }` */
function readResolverMap(map: Term, out: Halves): void {
  if (spellsRoot(map.expr)) for (const [type, fields] of map.fields) readFields(type, fields, out);
}

function sendDocument(site: Site, out: Halves): void {
  const hook = GENERATED_HOOK.exec(site.name)?.[1];
  const document = site.option('query', 'mutation', 'document').or(site.arg(0));
  const generated = hook ?? /^(\w+)Document$/.exec(document.name)?.[1];
  if (generated) out.send(operationChannel(generated), 'rpc');
  const tagged = document.ownCall ? undefined : document.calls.find(({ name }) => TAGS.includes(name));
  for (const text of tagged?.arg(0).texts ?? []) if (isOperation(text)) joinOperations(text, site.place.linker, out);
}

/** The files of operations and schemas, and the clients that use them. */
const operations: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['<operation>'],
      run: (site, out) => out.receive(site.arg(0).exacts.map(operationChannel), site.author),
    },
    {
      on: 'call',
      names: ['<selection>', '<field>'],
      run(site, out) {
        const field = site.arg(1);
        out.send(fieldChannel(site.arg(0).exact || (field.named[0]?.parent?.name ?? ''), field.expr.form!.text), 'rpc');
      },
    },
    {
      on: 'call',
      names: TAKES_DOCUMENT,
      includesOwn: true,
      run: (site, out) => site.place.unit.family === 'javascript' && sendDocument(site, out),
    },
  ],
});

const resolverMaps: Model = defineModel({
  appliesIn: ({ entity }) => entity.unit.family === 'javascript',
  rules: [
    { on: 'result', run: (map, _, out) => readResolverMap(map, out) },
    {
      on: 'result',
      names: /^(?:Query|Mutation|Subscription)$|(?:[qQ]uery|[mM]utation|[sS]ubscription)Resolvers$/,
      run: (fields, owner, out) => owner.entity.isData && readFields(typeServedBy(owner.name), fields, out),
    },
    {
      on: 'call',
      names: ['ApolloServer', 'makeExecutableSchema', 'createSchema', 'buildSubgraphSchema'],
      run: (site, out) => readResolverMap(site.option('resolvers'), out),
    },
  ],
});

/** The type that `@Resolver(() => User)` or `@SchemaMapping(typeName = "User")` gives a class. */
function annotatedType(owner: Definition | undefined): string | undefined {
  const annotation = owner?.annotation(['Resolver', 'SchemaMapping']);
  const given = annotation?.arg(0, 'typeName');
  return given && (given.exact ?? (given.expr.op === 'lambda' ? given.part(given.expr.operands[0]) : given).name);
}

function readAnnotated(site: Site, out: Halves): void {
  const { author } = site;
  if (site.parameter !== '' || !author.entity.isFunction) return;
  const named = site.option('name', 'field', 'value').exact ?? (site.arg(0).isLambda ? undefined : site.arg(0).exact);
  const source = author.parameters[0]?.term;
  const sourceType = (site.name === 'BatchMapping' ? source?.types[0]?.args[0] : source?.types[0])?.name;
  const type =
    ROOT_ANNOTATION.exec(site.name)?.[1] ??
    site.option('typeName', 'parentType').exact ??
    annotatedType(author.owner) ??
    sourceType;
  if (type) resolve(type, named ?? author.name, author, out);
}

/** `create = CreateUser.Field()` in Graphene. */
function mutationBehind(field: Definition): Definition | undefined {
  const maker = field.value.call;
  const type = maker?.name === 'Field' ? maker.receiver.type : undefined;
  return ['perform_mutation', 'mutate_and_get_payload', 'mutate'].map((name) => type?.member(name)).find(Boolean);
}

function readMember(type: string, member: Definition, out: Halves): void {
  const { name, entity } = member;
  if (member.kind === 'field')
    return resolve(type, name, mutationBehind(member) ?? member.value.call?.keyword('resolver'), out);
  if (!entity.isFunction || name.startsWith('_')) return;
  const field = entity.unit.family === 'csharp' ? name.replaceAll(/^Get|Async$/g, '') : name.replace(/^resolve_/, '');
  out.receive(fieldChannel(type, field), member);
  if (ROOT.test(type) || field !== name) out.entry(member);
}

/** Servers that are written as classes, with a method or an annotation for each field. */
const resolverClasses: Model = defineModel({
  appliesIn: (file) =>
    file.entity.unit.family !== 'graphql' &&
    (file.imports([LIBRARY]) || /(?:^|\/)graphql\/.*\.(?:rb|cs)$/i.test(file.path)),
  rules: [
    {
      on: 'annotation',
      names:
        /^(?:Dgs)?(?:Query|Mutation|Subscription)(?:Mapping)?$|^(?:ResolveField|FieldResolver|SchemaMapping|BatchMapping|DgsData)$/,
      run: readAnnotated,
    },
    {
      // Ariadne's `@query.field('user')`.
      on: 'annotation',
      names: ['field', 'source'],
      run(site, out) {
        const maker = site.receiver.call;
        const field = site.arg(0).exact;
        if (maker && field) resolve(maker.arg(0).exact ?? typeServedBy(maker.name), field, site.author, out);
      },
    },
    {
      on: 'declaration',
      kinds: ['class', 'extension'],
      run(owner, out) {
        if (!['python', 'ruby', 'csharp', 'rust'].includes(owner.entity.unit.family)) return;
        for (const member of owner.members)
          if (member.path === owner.path) readMember(typeServedBy(owner.name), member, out.at(member));
      },
    },
    {
      // Ruby's `field :create_user, mutation: CreateUser`.
      on: 'call',
      names: ['field'],
      run(site, out) {
        const resolver = site.option('mutation', 'resolver').type?.member('resolve');
        if (resolver) resolve(typeServedBy(site.author.name), site.arg(0).exact ?? '', resolver, out);
      },
    },
  ],
});

/** gqlgen's resolvers import nothing of it, and are known by the names that it gives their types. */
const generatedResolvers: Model = defineModel({
  appliesIn: ({ entity }) => entity.unit.family === 'go',
  rules: [
    {
      on: 'declaration',
      kinds: ['method'],
      names: /^[A-Z]/,
      run(method, out) {
        const owner = method.entity.parent!.name;
        if (/^[a-z]\w*Resolver$/.test(owner)) resolve(typeServedBy(owner), method.name, method, out);
      },
    },
  ],
});

export const graphql: readonly Model[] = [operations, resolverMaps, resolverClasses, generatedResolvers];
