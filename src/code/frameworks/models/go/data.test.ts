import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const SCHEMA = 'CREATE TABLE users (id int, name text, email text);\nCREATE TABLE posts (id int, user_id int);';

test('SQL is read in the strings of database/sql and sqlx, however they are built', async () => {
  const graph = await indexed({
    'schema.sql': SCHEMA,
    'a.go': `package p
      import ("database/sql"; "fmt"; "github.com/jmoiron/sqlx")
      const rename = "UPDATE users SET name = :name"
      func save(db *sqlx.DB) { db.NamedExec(rename, nil) }
      func find(db *sql.DB, order string, all bool) {
        query := \`SELECT name FROM users\`
        if !all { query += " WHERE email = $1" }
        db.Query(fmt.Sprintf("%s ORDER BY %s", query, order))
      }`,
  });
  expect(crossingsOf(graph, 'save')).toEqual(['writes users', 'writes users.name']);
  expect(crossingsOf(graph, 'find')).toEqual(['reads users', 'reads users.email', 'reads users.name']);
});

test("sqlc's methods use their tables, and lead to the query that they were generated from", async () => {
  const graph = await indexed({
    'schema.sql': SCHEMA,
    'query.sql': '-- name: DropUser :exec\nDELETE FROM users;',
    'query.sql.go': `package db
      const dropUser = \`-- name: DropUser :exec
DELETE FROM users\`
      func (q *Queries) DropUser(ctx context.Context) { q.db.ExecContext(ctx, dropUser) }`,
  });
  expect(crossingsOf(graph, 'Queries.DropUser')).toEqual(['writes users']);
  expect(graph.targets('dropUser', 'references')).toEqual(['query.sql#DropUser']);
});

test("squirrel's builders name their tables and columns", async () => {
  const graph = await indexed({
    'schema.sql': SCHEMA,
    'a.go': `package p
      import ("strings"; . "github.com/Masterminds/squirrel")
      func find() { Select("u.id", "name").From("users u").Join("posts ON 1 = 1").Where(Eq{"email": "id"}) }
      func save() { Update("users").Set("name", "email").Where("id = ?", 1); strings.Replace("posts", "a", "b", 1) }`,
  });
  expect(crossingsOf(graph, 'find')).toEqual([
    'reads posts',
    'reads users',
    'reads users.email',
    'reads users.id',
    'reads users.name',
  ]);
  expect(crossingsOf(graph, 'save')).toEqual(['reads users.id', 'writes users', 'writes users.name']);
});

describe('GORM', () => {
  const files = {
    'go.mod': 'module shop',
    'model/model.go': `package model
      import "gorm.io/gorm"
      type Base struct { ID uint \`gorm:"primaryKey"\` }
      type Category struct { Base; Title string \`gorm:"column:label"\`; Draft bool \`gorm:"-"\`; Posts []Post }
      type Post struct { gorm.Model; CategoryID uint; Tags []Tag \`gorm:"many2many:post_tags"\` }
      type Tag struct { Word string }
      type Total struct { Sum int \`gorm:"column:sum"\` }
      func (p *Post) BeforeCreate(tx *gorm.DB) error { return nil }`,
    'store.go': `package shop
      import ("gorm.io/gorm"; "shop/model")
      type Store struct { db *gorm.DB }
      func (s *Store) migrate() { s.db.AutoMigrate(&model.Post{}, new(model.Tag)) }
      func (s *Store) categories() *gorm.DB { return s.db.Model(&model.Category{}) }`,
    'queries.go': `package shop
      import "shop/model"
      func (s *Store) list(id uint) {
        var posts []*model.Post
        query := s.db.Preload("Tags")
        if id > 0 { query = query.Where("category_id = ?", id) }
        query.Find(&posts)
      }
      func (s *Store) add(post *model.Post) { s.db.Create(post) }
      func (s *Store) rename() { s.categories().Updates(model.Category{Title: "a"}) }
      func (s *Store) count() { var total model.Total; s.db.Table("tags t").Scan(&total) }`,
  };

  test('structs declare tables, with the columns that GORM gives them', async () => {
    const { symbols } = await indexed(files);
    const declared = symbols.filter(({ kind }) => kind === 'table' || kind === 'column');
    expect(declared.map(({ qualifiedName }) => qualifiedName).toSorted()).toEqual(
      [
        'categories categories.id categories.label post_tags',
        'posts posts.category_id posts.created_at posts.deleted_at posts.id posts.updated_at tags tags.word',
      ].flatMap((names) => names.split(' ')),
    );
  });

  test('a query uses the table of its model, its relations and its hooks', async () => {
    const graph = await indexed(files);
    expect(crossingsOf(graph, 'list')).toEqual([
      'reads post_tags',
      'reads posts',
      'reads posts.category_id',
      'reads tags',
    ]);
    expect(crossingsOf(graph, 'add')).toEqual(['callback Post.BeforeCreate', 'writes posts']);
    expect(crossingsOf(graph, 'rename')).toEqual(['writes categories', 'writes categories.label']);
    expect(crossingsOf(graph, 'count')).toEqual(['reads tags']);
  });

  test("queries follow a change of a model's table", async () => {
    const named = 'package model\nfunc (Category) TableName() string { return "sections" }';
    const graph = await refreshed(files, { 'model/names.go': named });
    expect(crossingsOf(graph, 'rename')).toEqual(['writes sections', 'writes sections.label']);
  });
});
