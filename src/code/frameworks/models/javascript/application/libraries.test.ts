import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../../test/support/indexed.ts';

test.each([
  ['pg-boss', "boss.work('report', { batchSize: 2 }, build)", "boss.send('report', {})"],
  ['pg-boss', "boss.work('report', build)", "boss.schedule('report', '0 3 * * *')"],
  ['agenda', "agenda.define('report', build, { priority: 20 })", "agenda.now('report')"],
  ['agenda', "agenda.define('report', build)", "agenda.every('3 minutes', 'report')"],
])('%s: %s is reached by %s', async (library, worker, start) => {
  const graph = await indexed({
    'jobs.ts': `import Library from '${library}';
const boss = new Library(), agenda = new Library();
function build() {}
${worker};
export function start() { ${start}; }
export function answer(response) { response.send('report'); }`,
  });
  expect(crossingsOf(graph, 'start')).toEqual(['job build']);
  expect(crossingsOf(graph, 'answer')).toEqual([]);
});

test.each([
  ["import cron from 'node-cron'", "cron.schedule('* * * * *', sweep)"],
  ["import { CronJob } from 'cron'", "new CronJob('* * * * *', sweep)"],
  ["import { CronJob } from 'cron'", "CronJob.from({ cronTime: '* * * * *', onTick: sweep })"],
  ["import { Cron } from 'croner'", "new Cron('* * * * *', { protect: true }, sweep)"],
  ["import schedule from 'node-schedule'", "schedule.scheduleJob('* * * * *', sweep)"],
])('%s: %s runs its task', async (imports, code) => {
  const graph = await indexed({ 'a.ts': `${imports};\nfunction sweep() {}\nfunction start() { ${code}; }` });
  expect(crossingsOf(graph, 'start')).toEqual(['job sweep']);
});

test("a Nest client's message reaches the handler of its pattern", async () => {
  const graph = await indexed({
    'math.ts': `import { EventPattern, MessagePattern } from '@nestjs/microservices';
export class Maths {
  @MessagePattern({ cmd: 'sum' }) sum() {}
  @MessagePattern({ cmd: 'mean' }) mean() {}
  @EventPattern('joined') welcome() {}
}`,
    'desk.ts': `import { ClientProxy } from '@nestjs/microservices';
export class Desk {
  constructor(private client: ClientProxy) {}
  ask() { this.client.send({ cmd: 'sum' }, [1]); this.client.emit('joined', {}); }
}`,
  });
  expect(crossingsOf(graph, 'ask')).toEqual(['event cmd=sum Maths.sum', 'event joined Maths.welcome']);
});

test("t3-env's schema declares the variables that its users read", async () => {
  const graph = await indexed({
    'env.ts': `import { createEnv } from '@t3-oss/env-nextjs';
export const env = createEnv({ server: { MAIL_HOST: z.string() }, client: { PUBLIC_NAME: z.string() } });`,
    'mail.ts': "import { env } from './env';\nexport function connect() { return env.MAIL_HOST; }",
  });
  expect(crossingsOf(graph, 'connect')).toEqual(['reads MAIL_HOST']);
});

test("an import from SvelteKit's $env/static reads the variable", async () => {
  const graph = await indexed({
    '.env.example': 'MAIL_HOST=\nOTHER_HOST=\n',
    'mail.ts': "import { MAIL_HOST as host } from '$env/static/private';\nexport const connect = () => host;",
  });
  expect(crossingsOf(graph, 'mail.ts')).toEqual(['reads MAIL_HOST']);
});

test("MikroORM's entities are tables with columns in snake case, which its manager reads and writes", async () => {
  const graph = await indexed({
    'book.ts': `import { Entity, EntityManager, ManyToOne, PrimaryKey, Property } from '@mikro-orm/core';
@Entity({ tableName: 'books' })
export class Book { @PrimaryKey() id; @Property() shortTitle; @Property({ fieldName: 'code' }) isbn; @ManyToOne() mainAuthor; }
export function find(em: EntityManager) { return em.findOne(Book, { shortTitle: '', isbn: '', mainAuthor: 1 }); }
export function add(em: EntityManager) { em.persist(new Book()); }`,
  });
  expect(crossingsOf(graph, 'find')).toEqual([
    'reads books',
    'reads books.code',
    'reads books.main_author_id',
    'reads books.short_title',
  ]);
  expect(crossingsOf(graph, 'add')).toEqual(['writes books']);
});
