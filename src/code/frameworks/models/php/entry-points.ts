/** What Laravel and Symfony construct and call by convention. */
import { defineModel, type Model, type Rule } from '../../model.ts';
import { classEndingIn, classesOf, publicMethodsOf } from './classes.ts';

/** A library's supertype, and the members of its subtypes that it uses. */
const BY_SUPERTYPE: readonly (readonly [supertypes: RegExp, members: RegExp])[] = [
  [/^Illuminate\\.*ServiceProvider$/, /^(?:register|boot|map|provides|\$\w+)$/],
  [/^Illuminate\\Console\\Command$/, /^(?:handle|__invoke|\$\w+)$/],
  [/^Illuminate\\.*\\(?:Migration|Seeder|Factory)$/, /^(?:up|down|run|definition|configure|\$\w+)$/],
  [
    /^Illuminate\\.*\\(?:Kernel|Handler|Middleware\\\w+)$/,
    /^(?:schedule|commands|register|report|render|handle|\$\w+)$/,
  ],
  [
    /^Illuminate\\.*\\ShouldQueue$/,
    /^(?:handle|failed|middleware|backoff|retryUntil|uniqueId|tags|\$(?:tries|timeout|backoff))$/,
  ],
  [/^Illuminate\\.*\\FormRequest$/, /^(?:rules|authorize|messages|attributes|after|withValidator|\w+Validation)$/],
  [/^Illuminate\\.*\\(?:JsonResource|ResourceCollection)$/, /^(?:toArray|with|\$\w+)$/],
  [/^Illuminate\\.*\\ShouldBroadcast(?:Now)?$/, /^broadcast\w+$/],
  [/^Illuminate\\.*\\Facade$/, /^getFacadeAccessor$/],
  [/^Symfony\\.*\\Command$/, /^(?:configure|initialize|interact|execute)$/],
  [
    /^Symfony\\.*\\(?:EventSubscriberInterface|Voter|Kernel|Bundle|Extension)$/,
    /^(?:getSubscribedEvents|supports|voteOnAttribute|build|load)$/,
  ],
  [/^Doctrine\\.*\\(?:AbstractMigration|Fixture)$/, /^(?:up|down|load|getDescription)$/],
];
const ASKS_POLICY = ['authorize', 'can', 'cannot', 'cant', 'allows', 'denies', 'directive_can', 'directive_cannot'];

export const entryPoints: Model = defineModel({
  rules: [
    ...BY_SUPERTYPE.map(([names, used]): Rule => ({
      on: 'subtype',
      names,
      run: (type, _, out) =>
        out.entry([type, type.members.filter(({ name }) => used.test(name) || name === '__construct')]),
    })),
    {
      on: 'declaration',
      kinds: ['class'],
      run(type, out) {
        if (/(?:^|\/)Policies\//.test(type.path)) out.entry([type, publicMethodsOf(type)]);
        else if (/(?:^|\/)Middleware\//.test(type.path)) out.entry([type.member('handle'), type.member('terminate')]);
      },
    },
    {
      on: 'annotation',
      names: /^(?:Symfony\\.*\\(?:As[A-Z]\w+|Required|Callback)|Doctrine\\.*\\(?:P(?:re|ost)[A-Z]\w+|As\w+Listener))$/,
      run: ({ author }, out) => out.entry([author, author.entity.isType ? author.member('__invoke') : undefined]),
    },
    {
      // An ability is the method of that name in the policy that is named after the model.
      on: 'call',
      names: ASKS_POLICY,
      run(site, out) {
        const [ability, subject] = [site.arg(0).exact, site.arg(1).itemsOrSelf[0]];
        if (ability === undefined || !subject) return;
        const policies = classesOf(subject).map(({ name }) => classEndingIn(`${name}Policy`, site.place));
        const method = ability.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
        out.dispatch(
          policies.map((policy) => policy?.member(method)),
          'callback',
        );
      },
    },
  ],
});
