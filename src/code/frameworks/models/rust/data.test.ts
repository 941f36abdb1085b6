import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

test("SQL is read in sqlx's functions and macros", async () => {
  const graph = await indexed({
    'migrations/1.sql': 'CREATE TABLE users (id int, name text);',
    'lib.rs': `async fn find() { sqlx::query_as!(User, r#"select name from users"#).fetch_all(pool).await; }
      async fn drop() { sqlx::query("delete from users").execute(pool).await; }`,
  });
  expect(crossingsOf(graph, 'find')).toEqual(['reads users', 'reads users.name']);
  expect(crossingsOf(graph, 'drop')).toEqual(['writes users']);
});

describe('Diesel', () => {
  const files = {
    'src/lib.rs': 'mod schema; mod store;',
    'src/schema.rs': `diesel::table! {
        use diesel::sql_types::*;
        users (id) {
          id -> Int4,
          #[sql_name = "type"]
          kind -> Text,
          name -> Text,
        }
      }
      table! { posts { id -> Int4, title -> Nullable<Text>, } }`,
    'src/store.rs': `use diesel::prelude::*;
      use crate::schema::{posts, users};
      #[derive(Insertable)] #[diesel(table_name = posts)] struct NewPost { title: String }
      fn find() { users::table.inner_join(posts::table).filter(users::kind.eq("a")).select((users::id, posts::title)).load(c); }
      fn rename() { use crate::schema::users::dsl::*; diesel::update(users.filter(id.eq(1))).set(name.eq("a")).execute(c); }
      fn add(post: &NewPost) { diesel::insert_into(posts::table).values(post).execute(c); }
      fn other(users: Vec<u8>) { users.iter().filter(keep).count(); }`,
  };

  test('queries use the tables and columns that the schema declares', async () => {
    const graph = await indexed(files);
    expect(graph.symbol('users.type').startLine).toBe(6);
    expect(crossingsOf(graph, 'find')).toEqual([
      'reads posts',
      'reads posts.title',
      'reads users',
      'reads users.id',
      'reads users.type',
    ]);
    expect(crossingsOf(graph, 'rename')).toEqual(['reads users.id', 'writes users', 'writes users.name']);
    expect(crossingsOf(graph, 'add')).toEqual(['writes posts', 'writes posts.title']);
    expect(crossingsOf(graph, 'NewPost.title')).toEqual(['references posts.title']);
    expect(crossingsOf(graph, 'other')).toEqual([]);
  });

  test('queries follow a change of the schema', async () => {
    const schema = files['src/schema.rs'].replace('posts {', '#[sql_name = "articles"] posts {');
    const graph = await refreshed(files, { 'src/schema.rs': schema });
    expect(crossingsOf(graph, 'add')).toEqual(['writes articles', 'writes articles.title']);
  });
});

test("SeaORM's entities are known through their module, under any name", async () => {
  const graph = await indexed({
    'src/lib.rs': 'mod post; mod prelude; mod store;',
    'src/post.rs': `use sea_orm::entity::prelude::*;
      #[sea_orm(table_name = "posts")] pub struct Model { pub id: i32, #[sea_orm(column_name = "label")] pub short_title: String }`,
    'src/prelude.rs': 'pub use super::post::Entity as Post;',
    'src/store.rs': `use sea_orm::*; use crate::{post, prelude::*};
      fn find() { Post::find().order_by_asc(post::Column::ShortTitle).all(db); }
      fn add() { post::ActiveModel { short_title: Set(a), ..Default::default() }.insert(db); }
      fn change(row: post::Model) { let mut row: post::ActiveModel = row.into(); row.update(db); }`,
  });
  expect(crossingsOf(graph, 'find')).toEqual(['reads posts', 'reads posts.label']);
  expect(crossingsOf(graph, 'add')).toEqual(['writes posts', 'writes posts.label']);
  expect(crossingsOf(graph, 'change')).toEqual(['writes posts']);
});
