import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

test("reqwest's requests and those of tests reach their routes", async () => {
  const graph = await indexed({
    'src/main.rs': `use axum::Router;
      async fn show() {} async fn save() {}
      fn app() -> Router { Router::new().route("/items/{id}", get(show).put(save)) }`,
    'src/client.rs': `use axum::http::Request;
      async fn load(base: &str, id: u32) { reqwest::get(format!("{base}/items/{id}")).await; }
      async fn store(client: Client) { client.put("http://localhost/items/1").json(&1).send().await; }
      async fn check() { Request::builder().uri("/items/1").method(Method::PUT).body(()); }`,
  });
  expect(crossingsOf(graph, 'load')).toEqual(['request GET /items/{id}']);
  expect(crossingsOf(graph, 'store')).toEqual(['request PUT /items/{id}']);
  expect(crossingsOf(graph, 'check')).toEqual(['request PUT /items/{id}']);
  expect(graph.edges.filter(({ inferred }) => inferred)).toEqual([]);
});

test('settings are read from the environment, at run time or when compiling, and by clap', async () => {
  const graph = await indexed({
    '.env.example': 'PORT=80\nTOKEN=\nHOST=\n',
    'lib.rs': `use std::env::var;
      struct Options { #[arg(long, env)] host: String }
      fn port() { var("PORT"); std::env::var_os("HOST"); }
      fn token() { option_env!("TOKEN"); }
      fn other(scope: Scope) { scope.var("PORT"); }`,
  });
  expect(crossingsOf(graph, 'port')).toEqual(['reads HOST', 'reads PORT']);
  expect(crossingsOf(graph, 'token')).toEqual(['reads TOKEN']);
  expect(crossingsOf(graph, 'Options.host')).toEqual(['reads HOST']);
  expect(crossingsOf(graph, 'other')).toEqual([]);
});

test('templates are rendered by name, or through their struct', async () => {
  const graph = await indexed({
    'templates/home.html': '<p>{{ title }}</p>',
    'lib.rs': `use tera::Tera;
      #[derive(Template)] #[template(path = "home.html")] struct Home;
      fn home(tera: &Tera) { tera.render("home.html", &context); }`,
  });
  expect(crossingsOf(graph, 'Home')).toEqual(['renders templates/home.html']);
  expect(crossingsOf(graph, 'home')).toEqual(['renders templates/home.html']);
});
