import { expect, test } from 'vitest';
import { LIBRARY_APP } from '../../../test/support/library-app.ts';
import { scratchProject } from '../../../test/support/scratch-project.ts';
import { explore } from './explore.ts';
import { renderAnswer } from './render.ts';

const MEMBERS = {
  'server/members.ts': `import express from 'express';
import { pool } from './pool';

const app = express();
app.get('/', welcome);
app.get('/api/members/:name', showMember);
app.put('/api/members/:name', noteVisit, changeMember);
app.post('/api/members/:name/ban', banMember);
app.delete('/api/members/:who', removeMember);

function noteVisit(request, response, next) {
  pool.query('UPDATE members SET seen = now()');
}
function welcome() {
  return pool.query('SELECT * FROM desk_opening_hours');
}
function showMember(request) {
  return pool.query('SELECT * FROM members WHERE name = $1', [request.params.name]);
}
function changeMember(request) {
  return saveMember(request.body);
}
function saveMember(member) {
  return pool.query('UPDATE members SET name = $1', [member.name]);
}
function banMember(request) {
  fetch('/api/members/' + request.params.name);
  return recordBan(request.params.name);
}
function recordBan(name) {
  return checkBan(name);
}
function checkBan(name) {
  return loadBan(name);
}
function loadBan(name) {
  return findMember(name);
}
function findMember(name) {
  return pool.query('SELECT seen FROM members WHERE name = $1', [name]);
}
function removeMember(request) {
  return pool.query('DELETE FROM loans WHERE member_id = $1', [request.params.who]);
}
`,
  'db/members.sql': 'CREATE TABLE members (name text, seen date);\nCREATE TABLE desk_opening_hours (day int);\n',
};

function ask(query: string) {
  const budget = { characters: 12_000, files: 12 };
  return scratchProject({ ...LIBRARY_APP, ...MEMBERS }).read((graph) => renderAnswer(explore(graph, query, budget)));
}

/** The names of the steps of a reply's flow. */
function stepsOf(reply: string): string[] {
  const steps = /^Flow\n +(.*)/m.exec(reply)?.[1].split(/ [→⇢] /) ?? [];
  return steps.map((step) => step.replace(/ \S+:\d+(?: \(.*\))?$/, ''));
}

test.each([
  'how does POST /api/loans reach the loans table',
  'how does POST /api/loans reach loans',
  'how does /api/loans reach the loan table?',
  'how does post `/api/loans/` reach table loans',
  'trace a POST request to https://library.test/api/loans?lang=en down to the loans table',
  'POST localhost:3000/api/loans -> loans',
  'how does POST /api/loans reach the database',
])('a flow runs from a route to a table: %s', async (query) => {
  expect(stepsOf(await ask(query))).toEqual(['POST /api/loans', 'createLoan', 'insertLoan', 'loans']);
});

test.each(['how does onBorrow reach POST /api/loans', 'how does clicking "Borrow this book" reach /api/loans'])(
  'a flow ends at a route: %s',
  async (query) => {
    const steps = stepsOf(await ask(query));
    expect(steps).toContain('BookPage.onBorrow');
    expect(steps.at(-1)).toBe('POST /api/loans');
  },
);

test('a value in a URL fills a parameter, and is not corrected to a name', async () => {
  const reply = await ask('how does GET /api/members/saveMembr reach the members table');
  expect(stepsOf(reply)).toEqual(['GET /api/members/:name', 'showMember', 'members']);
  expect(reply).not.toContain('corrected');
});

test('without a method, the other end decides among the routes of the path', async () => {
  const steps = stepsOf(await ask('how does /api/members/ada reach the loans table'));
  expect(steps).toEqual(['DELETE /api/members/:who', 'removeMember', 'loans']);
});

test('the way through the handler comes before a shorter one through middleware', async () => {
  const steps = stepsOf(await ask('how does PUT /api/members/ada reach members'));
  expect(steps).toEqual(['PUT /api/members/:name', 'changeMember', 'saveMember', 'members']);
});

test("a route's own work comes before that of a page which it leads to", async () => {
  const steps = stepsOf(await ask('how does POST /api/members/ada/ban reach members'));
  expect(steps.slice(-3)).toEqual(['loadBan', 'findMember', 'members']);
});

test('a table may be named in words, and without its prefix', async () => {
  const steps = stepsOf(await ask('how does GET / reach the opening hours table'));
  expect(steps).toEqual(['GET /', 'welcome', 'desk_opening_hours']);
});

test('a route starts the flow when the end is left open', async () => {
  const steps = stepsOf(await ask('what happens when POST /api/loans/7/renewal comes in'));
  expect(steps.slice(0, 3)).toEqual(['POST /api/loans/:id/renewal', 'renewLoan', 'extendLoan']);
});

test('a route that does not reach the table, or does not exist, is admitted', async () => {
  expect(await ask('how does POST /api/loans reach the members table')).toMatch(
    /^No call path from POST \/api\/loans to members\./,
  );
  const unknown = await ask('how does PATCH /api/loans reach loans');
  expect(unknown).toMatch(/^No known route matches PATCH \/api\/loans\./);
  expect(stepsOf(unknown)).toEqual([]);
});
