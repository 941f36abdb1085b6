/** A small web application: a form, a client, routes, a store, a schema, settings and translations. */
export const LIBRARY_APP = {
  'package.json': '{ "dependencies": { "express": "5", "pg": "8", "react": "19", "react-i18next": "15" } }',
  '.env.example': 'DATABASE_URL=\nMAX_OPEN_LOANS=5\n',
  'config/app.yml': 'server:\n  keep-alive-time: 30\n  port: 80\n',
  'locales/en.json': `{
  "loan.borrow": "Borrow this book",
  "loan.tooMany": "You already have {{count}} books at home"
}`,
  'web/site.css': '.keep { color: red }\n.alive { color: green }\n.time { color: blue }\n',
  'web/client.ts': `export function post(path: string, body: object) {
  return fetch('/api' + path, { method: 'POST', body: JSON.stringify(body) });
}
`,
  'web/BookPage.tsx': `import { useTranslation } from 'react-i18next';
import { post } from './client';

export function BookPage({ book }) {
  const { t } = useTranslation();
  function onBorrow() {
    return post('/loans', { bookId: book.id });
  }
  return <button onClick={onBorrow}>{t('loan.borrow')}</button>;
}
`,
  'server/main.ts': `import express from 'express';
import { loanRoutes } from './loan-routes';

const app = express();
app.use('/api/loans', loanRoutes);
app.listen(80);
`,
  'server/loan-routes.ts': `import { Router } from 'express';
import { countOpenLoans, extendLoan, insertLoan } from './loan-store';

export const loanRoutes = Router();
loanRoutes.post('/', createLoan);
loanRoutes.post('/:id/renewal', renewLoan);

async function createLoan(request, response) {
  const count = await countOpenLoans(request.user.id);
  if (count >= Number(process.env.MAX_OPEN_LOANS)) {
    return response.status(409).send(request.t('loan.tooMany', { count }));
  }
  response.json(await insertLoan(request.user.id, request.body.bookId));
}

async function renewLoan(request, response) {
  response.json(await extendLoan(request.params.id));
}
`,
  'server/loan-store.ts': `import { pool } from './pool';

const LOAN_DAYS = 21;

export interface Loan {
  dueDate: Date;
}

export function countOpenLoans(member: number) {
  return pool.query('SELECT count(*) FROM loans WHERE member_id = $1', [member]);
}

export function insertLoan(member: number, book: number) {
  return pool.query('INSERT INTO loans (member_id, book_id, due_date) VALUES ($1, $2, now() + $3)', [member, book, LOAN_DAYS]);
}

export function extendLoan(id: number) {
  return pool.query('UPDATE loans SET due_date = due_date + $2 WHERE id = $1', [id, LOAN_DAYS]);
}

export function getDueDate(loan: Loan) {
  return loan.dueDate;
}
`,
  'server/pool.ts':
    "import { Pool } from 'pg';\n\nexport const pool = new Pool({ connectionString: process.env.DATABASE_URL });\n",
  'server/fines.ts': `const CENTS_PER_DAY = 20;

export function lateFee(daysOverdue: number) {
  return Math.min(1000, daysOverdue * CENTS_PER_DAY);
}
`,
  'server/shelves.ts': `export function shelfLabel(author: string) {
  return author.split(' ').at(-1).slice(0, 3).toUpperCase();
}

export function environmentSummary() {
  return 'Describe the expected behavior, the operating system, the version and the steps to reproduce';
}
`,
  'db/schema.sql': 'CREATE TABLE loans (\n  id serial,\n  member_id int,\n  book_id int,\n  due_date date\n);\n',
  'views/reminder.html': '<p>Please return it by <time class="due-date">{{ loan.dueDate }}</time></p>\n',
  'test/loans.test.ts': `import request from 'supertest';

test('renews', () => request(app).post('/api/loans/3/renewal'));
`,
};
