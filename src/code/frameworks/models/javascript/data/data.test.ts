import { describe, expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../../../test/support/scratch-project.ts';

const manifest = (library) => ({ 'package.json': JSON.stringify({ dependencies: { [library]: '1' } }) });

/** What `run` reads, then after a bar what it writes. */
function accesses(graph) {
  const names = (kind) =>
    [...new Set(graph.targets('run', kind).map((key) => key.split('#')[1].replace(/\(\w+\)/, '')))].toSorted();
  return [...names('reads'), '|', ...names('writes')].join(' ');
}

const columnsOf = (graph) =>
  graph.symbols.filter(({ kind }) => kind === 'column').map(({ qualifiedName }) => qualifiedName);

function testQueries(files, header, rows) {
  test.each(rows)('%s', async (code, expected) => {
    const graph = await indexed({ ...files, 'use.ts': `${header}\nexport async function run(db, id) { ${code}; }` });
    expect(accesses(graph)).toBe(expected);
  });
}

describe('Prisma', () => {
  const schema = (table) => `enum Role { \n ADMIN \n}
model User { // the people
  id    Int    @id @map("user_id")
  role  Role
  site  String @default("http://x") @map(name: "url")
  posts Post[]
  @@map("${table}")
}
model Post {
  title  String
  data   Json
  author User @relation(fields: [title], references: [id])
}`;
  const files = { 'schema.prisma': schema('users') };

  test('a schema declares tables and columns under their names in the database', async () => {
    const graph = await indexed(files);
    expect(columnsOf(graph)).toEqual(['users.user_id', 'users.role', 'users.url', 'Post.title', 'Post.data']);
    expect(graph.symbol('users')).toMatchObject({ kind: 'table', startLine: 4, endLine: 10 });
  });

  testQueries(files, `function page(model, query) { return db[model].findMany(query); }`, [
    [
      'db.user.findUnique({ where: { OR: [{ id }] }, include: { posts: { select: { data: true } } } })',
      'Post Post.data users users.user_id |',
    ],
    [
      `id.client.user.update({ where: { id }, data: { site: '', posts: { create: [{ title: '' }] } } })`,
      'users.user_id | Post Post.title users users.url',
    ],
    ['const { post } = db; post.deleteMany()', '| Post'],
    [`page('post', {})`, 'Post |'],
    ['id.cache.user.delete(id)', '|'],
    ['db.$queryRaw`select url from users`', 'users users.url |'],
  ]);

  test('renaming a table gives what a new index gives', async () => {
    const use = { 'use.ts': 'export function run(db) { db.user.findMany(); }' };
    const project = scratchProject(use);
    await graphOf(project);
    for (const table of ['users', 'people']) {
      writeFiles(project.root, { 'schema.prisma': schema(table) });
      const graph = await graphOf(project);
      expect(accesses(graph)).toBe(`${table} |`);
      expect(graphText(graph)).toBe(graphText(await indexed({ ...use, 'schema.prisma': schema(table) })));
    }
  });

  test('no sequence of a schema’s tokens stops its file from being indexed', async () => {
    const tokens = [
      'model ',
      'enum ',
      'A ',
      'b ',
      '{',
      '}',
      '\n',
      '\n',
      '@map("',
      '@@map(',
      '"',
      ')',
      '//',
      '/*',
      '\\',
    ];
    let seed = 11;
    const pick = () => tokens[(seed = (seed * 48_271) % 2_147_483_647) % tokens.length];
    const schemas = Array.from({ length: 150 }, (_, i) => [`s${i}.prisma`, Array.from({ length: 50 }, pick).join('')]);
    expect((await indexed(Object.fromEntries(schemas))).skipped).toEqual({});
  });
});

describe('Drizzle', () => {
  const files = {
    ...manifest('drizzle-orm'),
    'schema.ts': `import { relations } from 'drizzle-orm';
import { pgTable, pgTableCreator, text } from 'drizzle-orm/pg-core';
const stamp = () => text('made_at').notNull();
export const people = pgTable('person', {
  id: text().primaryKey(),
  fullName: text('full_name'),
  madeAt: stamp(),
});
const createTable = pgTableCreator((name) => \`app_\${name}\`);
export const posts = createTable('post', (t) => ({ title: t.text('heading') }));
export const links = relations(posts, ({ one }) => ({ author: one(people) }));`,
    'db.ts': `import { drizzle } from 'drizzle-orm/pg';\nimport * as schema from './schema';\nexport const store = drizzle('', { schema });`,
  };

  test('a table has its columns, each on its line', async () => {
    const graph = await indexed(files);
    expect(columnsOf(graph)).toEqual(['person.id', 'person.full_name', 'person.made_at', 'app_post.heading']);
    expect(graph.symbol('person.full_name').line).toBe(6);
  });

  testQueries(
    files,
    `import { eq } from 'drizzle-orm';\nimport { store } from './db';\nimport { people, posts } from './schema';\nimport * as all from './schema';`,
    [
      [
        'db.select({ n: people.fullName }).from(people).leftJoin(posts, eq(all.posts.title, id))',
        'app_post app_post.heading person person.full_name |',
      ],
      ['db.insert(people).values([{ fullName: id }])', '| person person.full_name'],
      ['db.update(all.posts).set({ title: id })', '| app_post app_post.heading'],
      ['store.query.posts.findMany({ with: { author: { columns: { id: true } } } })', 'app_post person person.id |'],
      ['db.delete(id.schema.people)', '| person'],
      ['Array.from(id); id.delete(db)', '|'],
    ],
  );
});

describe('Knex', () => {
  const files = {
    ...manifest('knex'),
    'migrations/1.js': `exports.up = (knex) => knex.schema
  .createTable('links', (t) => { t.increments(); t.string('target').notNullable(); t.index('target'); })
  .createTable('users', (t) => { t.string('email'); });
exports.down = (knex) => knex.schema.alterTable('links', (t) => { t.string('gone'); });`,
    'migrations/2.js': `exports.up = (knex) => knex.schema.alterTable('links', (t) => { t.integer('user_id'); });`,
  };

  test('migrations declare columns, but not those that only undoing brings back', async () => {
    expect(columnsOf(await indexed(files))).toEqual(['links.id', 'links.target', 'users.email', 'links.user_id']);
  });

  testQueries(files, '', [
    [
      `db('links as l').join('users', 'l.user_id', 'x').where('users.email', id).select('target')`,
      'links links.target links.user_id users users.email |',
    ],
    [
      `const query = db('links'); query.where({ id }); await query.update({ target: id })`,
      'links.id | links links.target',
    ],
    [`db.insert({ email: id }).into('users')`, '| users users.email'],
    [`db.transaction((inner) => inner('users').del())`, '| users'],
    [`Buffer.from('links')`, '|'],
  ]);
});

describe('Kysely', () => {
  const files = {
    ...manifest('kysely'),
    'migrations/1.ts': `export const up = (db) => db.schema.createTable('pet').addColumn('owner_id', 'text').addColumn('name', 'text').execute();`,
    'types.ts': `import type { Generated } from 'kysely';\ninterface Person { age: number }\nexport interface DB { person: Person }`,
  };
  testQueries(files, '', [
    [
      `db.selectFrom('pet as p').innerJoin('person', 'person.age', 'p.ownerId').select(['p.name as n'])`,
      'person person.age pet pet.name pet.owner_id |',
    ],
    [`db.updateTable('pet').set({ name: id }).where('owner_id', '=', id)`, 'pet.owner_id | pet pet.name'],
  ]);
});

describe('TypeORM', () => {
  const files = {
    ...manifest('typeorm'),
    'entities.ts': `import { BaseEntity, Column, Entity, ManyToOne, PrimaryGeneratedColumn, Repository } from 'typeorm';
class Row extends BaseEntity { @PrimaryGeneratedColumn() id: number; }
@Entity('people') export class Person extends Row { @Column({ name: 'full_name' }) name: string; greet() {} }
@Entity() export class BlogPost { @Column() title: string; @ManyToOne(() => Person) author: Person; }
export class Posts extends Repository<BlogPost> {}`,
  };
  const header = `import { Repository } from 'typeorm';\nimport { Person, BlogPost, Posts } from './entities';\ndeclare const people: Repository<Person>, posts: Posts;`;
  testQueries(files, header, [
    [`posts.find({ where: { title: id }, relations: ['author'] })`, 'blog_post blog_post.title people |'],
    ['people.update({ id }, { name: id })', 'people.id | people people.full_name'],
    ['db.getRepository(Person).save({ name: id })', '| people people.full_name'],
    ['db.manager.save(new BlogPost())', '| blog_post'],
    ['const one = await Person.findOneBy({ id }); one.save()', 'people people.id | people'],
    [
      `posts.createQueryBuilder('p').leftJoin('p.author', 'a').where('a.name = :n')`,
      'blog_post people people.full_name |',
    ],
    ['db.createQueryBuilder().update(Person).set({ name: id })', '| people people.full_name'],
    ['[new Person()].find(id)', '|'],
  ]);

  test('what a repository finds has the entity’s methods', async () => {
    const graph = await indexed({
      ...files,
      'use.ts': `${header}\nasync function run() { for (const one of await people.find()) one.greet(); }`,
    });
    expect(graph.callees('run')).toEqual(['entities.ts#Person.greet']);
  });
});

describe('Sequelize', () => {
  const files = {
    ...manifest('sequelize'),
    'book.js': `const { Model } = require('sequelize');
class Book extends Model { static init(sequelize) { super.init({ pageCount: 1 }, { sequelize, modelName: 'audioBook', underscored: true }); } }
module.exports = Book;`,
    'person.js': `module.exports = (sequelize) => sequelize.define('Person', { name: { field: 'full_name' } });`,
    'tag.ts': `import { Column, Model, Table } from 'sequelize-typescript';\n@Table({ tableName: 'labels' }) export class Tag extends Model { @Column text: string; }`,
  };
  testQueries(files, `import Book from './book';\nimport { Tag } from './tag';`, [
    [
      'Book.findAll({ where: { pageCount: 1 }, include: [{ model: db.Person }] })',
      'People audio_books audio_books.page_count |',
    ],
    ['db.models.audioBook.destroy()', '| audio_books'],
    ['const one = await db.Person.findByPk(id); one.update({ name: id })', 'People | People People.full_name'],
    ['id.audioBookModel.count()', 'audio_books |'],
    ['Tag.create({ text: id })', '| labels labels.text'],
    ['id.Person.create({ name: id })', '|'],
  ]);
});

test('a table that a test sets up yields to the application’s', async () => {
  const table = `db.schema.createTable('pets', (t) => t.string('name'));`;
  const use = `export function run(db) { db('pets'); }`;
  const graph = await indexed({ ...manifest('knex'), 'setup.js': table, 'test/pets.test.js': table, 'use.js': use });
  expect(graph.targets('run', 'reads')).toEqual(['setup.js#pets']);
});

test('a model is found through a module that only passes it on', async () => {
  const graph = await indexed({
    'models/user.js': `const User = require('mongoose').model('User', {});\nmodule.exports = User;`,
    'models/index.js': `module.exports.User = require('./user');`,
    'use.js': `const { User } = require('./models');\nfunction run() { User.create({}); }`,
  });
  expect(accesses(graph)).toBe('| users');
});

describe('Mongoose', () => {
  const files = {
    ...manifest('mongoose'),
    'user.js': `const mongoose = require('mongoose');\nconst schema = new mongoose.Schema({ email: String, name: String });\nmodule.exports = mongoose.model('User', schema);`,
    'cat.ts': `import { Prop, Schema } from '@nestjs/mongoose';\n@Schema() export class Cat { @Prop() age: number; }`,
  };
  testQueries(
    files,
    `import User from './user';\nimport { Cat } from './cat';\nimport { Model, HydratedDocument } from 'mongoose';\ndeclare const cats: Model<HydratedDocument<Cat>>;`,
    [
      ['User.updateOne({ email: id }, { $set: { name: id } })', 'users.email | users users.name'],
      ['const one = await User.findById(id).exec(); one.save()', 'users | users'],
      ['new User({ email: id }).save()', '| users users.email'],
      ['cats.find({ age: 1 })', 'cats cats.age |'],
    ],
  );
});
