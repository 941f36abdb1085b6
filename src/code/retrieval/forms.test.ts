import { describe, expect, test } from 'vitest';
import { LIBRARY_APP } from '../../../test/support/library-app.ts';
import { scratchProject } from '../../../test/support/scratch-project.ts';
import { explore } from './explore.ts';
import { renderAnswer } from './render.ts';

function ask(query, characters = 12_000, more = {}) {
  const budget = { characters, files: 12, listedFiles: 100 };
  return scratchProject({ ...LIBRARY_APP, ...more }).read((graph) => renderAnswer(explore(graph, query, budget)));
}
const headingsOf = (reply) => [...reply.matchAll(/^## (.+)$/gm)].map(([, path]) => path);
const placesOf = (reply) =>
  reply
    .split(/^## /m)
    .flatMap((part) => [...part.matchAll(/^(\d+)\t.*\w/gm)].map(([, line]) => `${part.split('\n')[0]}:${line}`));

test('a narrow question gets a short reply, whatever the ceiling', async () => {
  const reply = await ask('how much is the late fee?', 36_000);
  expect(placesOf(reply)).toEqual(expect.arrayContaining(['server/fines.ts:1', 'server/fines.ts:4']));
  expect(reply.length).toBeLessThan(1200);
});

test.each([
  'What happens when I click "Borrow this book"?',
  'what happens when I press Borrow this book, down to the database',
  'trace borrowing a book from the button down to the database',
  'how does onBorrow reach the loans table',
])('a flow runs from the control to the table: %s', async (query) => {
  const reply = await ask(query);
  expect(reply).toMatch(/^Flow\n.*onBorrow .*POST \/api\/loans .*createLoan .*insertLoan /m);
  expect(placesOf(reply)).toEqual(
    expect.arrayContaining(['web/BookPage.tsx:7', 'server/loan-routes.ts:13', 'server/loan-store.ts:14']),
  );
});

test('a flow starts at what the question names, however few of its words the steps have', async () => {
  const steps = ['pickUp', 'sortOut', 'passAlong', 'carryOver', 'handOff', 'dropOff'];
  const relay = steps.map(
    (name, i) => `export function ${name}(id) {\n  return ${steps[i + 1] ?? 'keepCopy'}(id);\n}\n`,
  );
  const source = `${relay.join('')}function keepCopy(id) {\n  return memcached.set(id, true);\n}\n`;
  const reply = await ask('how does pickUp get a loan into memcached?', 12_000, { 'server/relay.ts': source });
  expect(reply).toMatch(/^Flow\n {2}pickUp .* → dropOff .* → keepCopy /m);
});

test('a feature that is not there is admitted, with the words that occur nowhere', async () => {
  const reply = await ask('Where are Stripe webhooks verified?');
  expect(reply).toMatch(/^No (?:close match\. Found nowhere: "Stripe", "webhooks"|results)/);
  const mixed = await ask('Where is a loan synced to the Kafka topic?');
  expect(mixed).toMatch(/^No close match\. Found nowhere: .*"Kafka"/);
  expect(mixed.length).toBeLessThan(1600);
});

test('a message gives its key, the line that raises it and the condition', async () => {
  expect(placesOf(await ask('You already have 5 books at home'))).toEqual(
    expect.arrayContaining(['locales/en.json:3', 'server/loan-routes.ts:10', 'server/loan-routes.ts:11']),
  );
});

test('an exact key comes before what shares its words', async () => {
  expect(headingsOf(await ask('keep-alive-time'))[0]).toBe('config/app.yml');
});

test('a setting is shown where it is defined and where it is read', async () => {
  expect(placesOf(await ask('MAX_OPEN_LOANS'))).toEqual(
    expect.arrayContaining(['.env.example:2', 'server/loan-routes.ts:10']),
  );
});

test('a key leads to the code that knows it without its prefix', async () => {
  const more = { 'deploy.env': 'LIBRARY_LOAN_DAYS=14\n', 'config/loans.yml': '# library.fines.cents-per-day\n' };
  expect(placesOf(await ask('LIBRARY_LOAN_DAYS', 12_000, more))).toContain('server/loan-store.ts:3');
  expect(placesOf(await ask('library.fines.cents-per-day', 12_000, more))).toContain('server/fines.ts:4');
});

test("a question in people's words finds the words that code has for them", async () => {
  const more = { 'server/gate.ts': 'export function throttle(attempts: number) {\n  return attempts > 5;\n}\n' };
  expect(await ask('what stops brute force?', 12_000, more)).toContain('server/gate.ts');
});

test('"why" shows the comment that gives the reason', async () => {
  const source = `export function capRenewals(count: number) {
  // Others are waiting, and the board voted on it.
  return Math.min(count, 3);
}
`;
  const reply = await ask('why are renewals capped?', 12_000, { 'server/renewals.ts': source });
  expect(placesOf(reply)).toContain('server/renewals.ts:2');
});

describe('a rename', () => {
  test.each(['rename dueDate to returnBy', 'every use of due_date'])(
    'lists each spelling in any file: %s',
    async (query) => {
      const lines = [6, 14, 18, 21, 22].map((line) => `server/loan-store.ts:${line}`);
      expect(placesOf(await ask(query)).toSorted()).toEqual(
        [...lines, 'db/schema.sql:5', 'views/reminder.html:1'].toSorted(),
      );
    },
  );

  test('counts what does not fit', async () => {
    const reply = await ask('rename dueDate to returnBy', 500);
    expect(Number(/Not shown: (\d+) more lines?/.exec(reply)[1]) + placesOf(reply).length).toBe(7);
  });
});

describe('a pattern', () => {
  test('gives each matching line under its symbol, and the flow between them', async () => {
    const reply = await ask('/extendLoan\\(|UPDATE \\w+/');
    expect(reply).toMatch(/^3 matching lines in 2 files\.\n\nFlow\n {2}renewLoan .* → extendLoan /);
    expect(placesOf(reply)).toEqual([
      'server/loan-routes.ts:16',
      'server/loan-routes.ts:17',
      'server/loan-store.ts:17',
      'server/loan-store.ts:18',
    ]);
  });

  test('may be kept to a folder, and may ignore case', async () => {
    expect(placesOf(await ask('/create table/i in:db'))).toEqual(['db/schema.sql:1']);
    expect(await ask('/create table/ in:db')).toBe('No results.');
  });

  test('that is malformed is refused with the cause', async () => {
    await expect(ask('/loan(/')).rejects.toThrow(/Unterminated group/);
  });
});

test('guesses that exist count, and the others are dropped in silence', async () => {
  const reply = await ask('How is the call number worked out? shelfLabel callNumberOf shelfLabal');
  expect(placesOf(reply)).toContain('server/shelves.ts:2');
  expect(reply).not.toMatch(/corrected|No close match|callNumberOf/);
});

test('a bug report is read by its title, frames and code, and not by its template', async () => {
  const reply = await ask(
    [
      'Late fee is negative when a book is returned early',
      '### Steps to reproduce',
      'I returned a book three days before it was due, and the total went down by 60 cents.',
      '### Expected behavior',
      '<!-- Describe the expected behavior, the operating system and the version. -->',
      '- [x] I have searched the issues',
      '### Operating system',
      'node: 22.1.0',
      'Nothing is owed. '.repeat(2000),
    ].join('\n'),
  );
  expect(headingsOf(reply)[0]).toBe('server/fines.ts');
  expect(placesOf(reply)).toContain('server/fines.ts:4');
});

test('a URL gives its route, its handler, and what requests it', async () => {
  const reply = await ask('POST /api/loans/7/renewal');
  expect(placesOf(reply)).toEqual([6, 16, 17].map((line) => `server/loan-routes.ts:${line}`));
  expect(reply).toContain('Tests: test/loans.test.ts');
  expect(await ask('POST /api/loans')).toMatch(/1 client: .*onBorrow web\/BookPage\.tsx:7/);
});
