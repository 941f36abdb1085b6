/** What the host runs: jobs, hosted services, middleware and the classes that libraries find by reflection. */
import type { Halves } from '../../halves.ts';
import { type CallRule, defineModel, type Model, type Names, type SubtypeRule } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { classNamedBy, isPublicMethod, resultOfLambda } from './reading.ts';

const membersNamed = (type: Definition | undefined, names: readonly string[]): Definition[] =>
  names.flatMap((name) => type?.member(name) ?? []);

/** The call names a class, and these of its methods are run. */
function runs(names: Names, methods: readonly string[], reason: string): CallRule {
  return { on: 'call', names, run: (site, out) => out.dispatch(membersNamed(classNamedBy(site), methods), reason) };
}

/** A library finds every class of these kinds, constructs it, and calls these of its methods. */
function found(names: Names, methods: readonly string[] = []): SubtypeRule {
  return {
    on: 'subtype',
    names,
    run: (type, _, out) => out.entry([type, [type.name, ...methods].flatMap((name) => type.ownMembers(name))]),
  };
}

/** A job is given as a lambda that calls it. With a type argument, the lambda's parameter is of that class. */
function enqueue(site: Site, out: Halves): void {
  const { receiver } = site;
  const manager = /^I?(?:BackgroundJob|RecurringJob)(?:Client|Manager)?(?:V2)?$/;
  if (!manager.test(receiver.name) && !receiver.isA(manager)) return;
  // A later lambda gives the schedule.
  const job = site.args.find(({ isLambda }) => isLambda);
  const call = job && resultOfLambda(job).call;
  if (call) out.dispatch(call.functions[0] ?? site.typeArgs[0]?.definition?.member(call.name), 'job');
}

export const hosting: Model = defineModel({
  rules: [
    { on: 'call', names: ['Enqueue', 'Schedule', 'AddOrUpdate', 'ContinueJobWith'], run: enqueue },
    runs(['AddHostedService'], ['ExecuteAsync', 'StartAsync', 'StopAsync'], 'job'),
    runs(['AddJob', 'ScheduleJob', 'OfType'], ['Execute'], 'job'),
    {
      on: 'call',
      names: ['Create'],
      run: (site, out) =>
        site.receiver.name === 'JobBuilder' && out.dispatch(classNamedBy(site)?.member('Execute'), 'job'),
    },
    runs(['UseMiddleware'], ['Invoke', 'InvokeAsync'], 'middleware'),
    runs(['UseStartup'], ['ConfigureServices', 'Configure', 'ConfigureContainer'], 'callback'),
    found(['BackgroundService', 'IHostedService'], ['ExecuteAsync', 'StartAsync', 'StopAsync']),
    found(['IJob'], ['Execute']),
    found(['Migration', 'DbMigration', 'ModelSnapshot'], ['Up', 'Down', 'BuildModel', 'BuildTargetModel']),
    found(['IEntityTypeConfiguration', 'IDesignTimeDbContextFactory'], ['Configure', 'CreateDbContext']),
    found(['AbstractValidator', 'Profile']),
    found(['IPipelineBehavior', 'IRequestPreProcessor', 'IRequestPostProcessor'], ['Handle', 'Process']),
    found(['ICarterModule', 'CarterModule'], ['AddRoutes']),
    found(['TagHelper'], ['Process', 'ProcessAsync']),
    found(/^Endpoint(?:With\w+)?$/, ['Configure']),
    { on: 'annotation', names: ['JSInvokableAttribute'], run: ({ author }, out) => out.entry(author) },
    {
      on: 'declaration',
      kinds: ['class'],
      names: ['Startup'],
      run: ({ members }, out) => out.entry(members.filter(isPublicMethod)),
    },
    {
      on: 'value',
      names: /^Get(?:Required)?(?:Keyed)?Service$|^(?:Resolve|GetInstance)$/,
      run: (call) => (call.typeArgs.length === 1 && !call.isOwn ? call.typeArgs[0]?.instance : undefined),
    },
  ],
});
