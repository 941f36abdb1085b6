import { expect, test } from 'vitest';
import { crossingsOf, entriesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const SPRING = 'import org.springframework.context.*;\n';

test('an event reaches the listeners of its class and of its supertypes', async () => {
  const graph = await indexed({
    'A.java': `${SPRING}interface Change {} record Joined() implements Change {} record Left() {}
      class Desk { ApplicationEventPublisher events; void join() { events.publishEvent(new Joined()); } }
      class Mail {
        @EventListener void welcome(Joined event) {}
        @EventListener void farewell(Left event) {}
        @TransactionalEventListener(Change.class) void audit() {}
      }
      class Log implements ApplicationListener<Joined> { public void onApplicationEvent(Joined event) {} }`,
  });
  expect(crossingsOf(graph, 'join')).toEqual([
    'event Joined Log.onApplicationEvent',
    'event Joined Mail.audit',
    'event Joined Mail.welcome',
  ]);
});

test('a message reaches the listeners of its topic or queue on the same broker', async () => {
  const graph = await indexed({
    'A.java': `${SPRING}class Out {
        static final String PAID = "paid";
        KafkaTemplate<String, String> kafka; RabbitTemplate rabbit;
        @Value("\${topics.sent:sent}") String sent;
        void pay() { kafka.send(PAID, "1"); }
        void ship() { kafka.send(sent, "1"); }
        void queue() { rabbit.convertAndSend("shop", "paid", this); }
      }
      class In {
        @KafkaListener(topics = {Out.PAID}) void paid() {}
        @KafkaListener(topics = "\${topics.sent}") void shipped() {}
        @RabbitListener(queues = "paid") void queued() {}
      }`,
  });
  expect(graph.targets('pay', 'dispatches')).toEqual(['A.java#In.paid']);
  expect(graph.targets('ship', 'dispatches')).toEqual(['A.java#In.shipped']);
  expect(graph.targets('queue', 'dispatches')).toEqual(['A.java#In.queued']);
});

test('settings and messages are used by their keys', async () => {
  const graph = await indexed({
    'application.yml': 'mail:\n  host: x\n  retry:\n    max-count: 3\n',
    'messages.properties': 'phone.invalid=Wrong\nrequired=Needed\n',
    'A.java': `${SPRING}@ConfigurationProperties(prefix = "mail") class Mail {
        Retry retry;
        static class Retry { int maxCount; }
      }
      class Form {
        @Value("\${mail.host:localhost}") String server;
        @Pattern(message = "{phone.invalid}") String number;
        void check(Errors errors, Environment environment) {
          errors.rejectValue("number", "required");
          environment.getProperty("mail.host");
        }
      }`,
  });
  expect(crossingsOf(graph, 'Mail.Retry.maxCount')).toEqual(['reads mail.retry.max-count']);
  expect(crossingsOf(graph, 'Form.server')).toEqual(['reads mail.host']);
  expect(crossingsOf(graph, 'Form.number')).toEqual(['references phone.invalid']);
  expect(crossingsOf(graph, 'check')).toEqual(['reads mail.host', 'references required']);
});

test('a bean has the class that it is asked for by', async () => {
  const graph = await indexed({
    'Mail.java': 'class Mail { void go() {} }',
    'A.java': `${SPRING}class A { void run(ApplicationContext context) { context.getBean(Mail.class).go(); } }`,
    'b.kt': 'fun start(context: ApplicationContext) {\n  context.getBean(Mail::class.java).go()\n}\n',
  });
  expect(graph.callees('run')).toEqual(['Mail.java#Mail.go']);
  expect(graph.callees('start')).toEqual(['Mail.java#Mail.go']);
});

test('components, and the methods that the container runs, are entry points', async () => {
  const code = `${SPRING}@Service @interface UseCase {}
    @UseCase class Jobs { @Scheduled(cron = "@daily") void sweep() {} void help() {} }
    class Plain {}`;
  expect(await entriesOf({ 'A.java': code })).toEqual(['Jobs', 'Jobs.sweep']);
});

test('a JMS message reaches the listener of its destination', async () => {
  const graph = await indexed({
    'A.java': `${SPRING}class Out { JmsTemplate jms; void post() { jms.convertAndSend("mailbox", "hello"); } }
      class In {
        @JmsListener(destination = "mailbox") void take(String text) {}
        @KafkaListener(topics = "mailbox") void other(String text) {}
      }`,
  });
  expect(crossingsOf(graph, 'post')).toEqual(['event mailbox In.take']);
});
