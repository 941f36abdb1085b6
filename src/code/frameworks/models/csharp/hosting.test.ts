import { expect, test } from 'vitest';
import { crossingsOf, entriesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const MESSAGES = `public record Ship : IRequest<bool>;
public record Once<T>(T Command) : IRequest<bool>;
public class Shipper : IRequestHandler<Ship, bool> { public void Handle(Ship command) {} }
public class Opener<T> : IRequestHandler<Once<T>, bool> { public void Handle(Once<T> once) {} }
public record Shipped : INotification;
public class Mailer : INotificationHandler<Shipped> {
  public void Handle(Shipped shipped) {}
  public void SendMail(Shipped shipped) {}
}
public class Stock : IConsumer<Shipped> { public void Consume(ConsumeContext<Shipped> context) {} }`;

test.each([
  ['bus.Send(new Ship());', ['event Ship Shipper.Handle']],
  ['bus.Send(new Once<Ship>(null));', ['event Once Opener.Handle', 'event Ship Shipper.Handle']],
  ['Events.Add(new Shipped());', ['event Shipped Mailer.Handle', 'event Shipped Stock.Consume']],
  ['new Mailer().SendMail(new Shipped());', []],
])('%s', async (body, expected) => {
  const graph = await indexed({ 'A.cs': MESSAGES, 'B.cs': `class Api(IMediator bus) { void Run() { ${body} } }` });
  expect(crossingsOf(graph, 'Run')).toEqual(expected);
});

test("an integration event reaches the handler of another service's copy, and a request does not", async () => {
  const types = 'public record Paid; public record Query;';
  const graph = await indexed({
    'Pay/A.cs': `namespace Pay; ${types} class Till { void Run() { bus.PublishAsync(new Paid()); bus.Send(new Query()); } }`,
    'Ship/B.cs': `namespace Ship; ${types}
class OnPaid : IIntegrationEventHandler<Paid> { public void Handle(Paid paid) {} }
class OnQuery : IRequestHandler<Query> { public void Handle(Query query) {} }`,
  });
  expect(crossingsOf(graph, 'Run')).toEqual(['event Paid OnPaid.Handle']);
});

test('a hub and its clients call each other by name', async () => {
  const graph = await indexed({
    'Chat.cs':
      'public class Chat : Hub { public Task Say(string text) => Clients.Group("a").SendAsync("Heard", text); }',
    'Client.cs': `class Client(HubConnection hub) {
  void Start() { hub.On<string>("Heard", Show); }
  void Show(string text) {}
  void Type() { hub.InvokeAsync("Say", "hello"); }
}`,
    'chat.js': `import { HubConnectionBuilder } from '@microsoft/signalr';
const connection = new HubConnectionBuilder().withUrl('/chat').build();
connection.on('heard', print);
function print() {}
export function submit() { connection.invoke('Say', 'hello'); }`,
  });
  expect(crossingsOf(graph, 'Type')).toEqual(['rpc Chat.Say']);
  expect(crossingsOf(graph, 'submit')).toEqual(['rpc Chat.Say']);
  expect(crossingsOf(graph, 'Say')).toEqual(['event Heard Client.Show', 'event Heard print']);
});

test('jobs and hosted services are run by what registers them', async () => {
  const graph = await indexed({
    'A.cs': `class Mail { public void Deliver(int id) {} }
class Sweeper : BackgroundService { protected override Task ExecuteAsync() => null; }
class Setup {
  void Queue() { BackgroundJob.Enqueue<Mail>(mail => mail.Deliver(1)); }
  void Host(IServiceCollection services) { services.AddHostedService<Sweeper>(); }
  void Locate(IHost host) { host.Services.GetRequiredService<Mail>().Deliver(1); }
}`,
  });
  expect(crossingsOf(graph, 'Queue')).toEqual(['job Mail.Deliver']);
  expect(crossingsOf(graph, 'Host')).toEqual(['job Sweeper.ExecuteAsync']);
  expect(graph.callees('Locate')).toEqual(['A.cs#Mail.Deliver']);
});

test('settings are read by their keys, and through classes of options', async () => {
  const graph = await indexed({
    'appsettings.json': '{ "Mail": { "Host": "", "Port": 1 }, "ConnectionStrings": { "Shop": "" }, "Name": "" }',
    'A.cs': `public class MailOptions { public int Port { get; set; } }
class Setup(IConfiguration config, Dictionary<string, int> other) {
  void Read() { var host = config.GetSection("Mail")["Host"]; config.GetConnectionString("Shop"); var n = other["Name"]; }
  void Bind() { services.AddOptions<MailOptions>().BindConfiguration("Mail"); }
}`,
  });
  expect(crossingsOf(graph, 'Read')).toEqual(['reads ConnectionStrings:Shop', 'reads Mail', 'reads Mail:Host']);
  expect(crossingsOf(graph, 'Bind')).toEqual(['reads Mail', 'reads Mail:Port']);
  expect(crossingsOf(graph, 'MailOptions.Port')).toEqual(['reads Mail:Port']);
});

test('what libraries find by reflection is an entry point', async () => {
  const code = `class Rules : AbstractValidator<Plain> { public Rules() {} }
class First : Migration { protected override void Up() {} void Help() {} }
class Plain { public void Up() {} }`;
  expect(await entriesOf({ 'A.cs': code })).toEqual(['First', 'First.Up', 'Rules', 'Rules.Rules']);
});

test.each(['quartz.AddJob<Sweep>(job => job.WithIdentity("sweep"));', 'JobBuilder.Create<Sweep>().Build();'])(
  "Quartz's %s runs the job",
  async (code) => {
    const graph = await indexed({
      'A.cs': `class Sweep : IJob { public Task Execute(IJobExecutionContext context) => null; }
class Setup { void Plan(IServiceCollectionQuartzConfigurator quartz) { ${code} } }`,
    });
    expect(crossingsOf(graph, 'Plan')).toEqual(['job Sweep.Execute']);
  },
);
