import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const HANDLERS = 'async fn list() {} async fn create() {} async fn show() {} async fn check() {} fn pong() {}';

describe('axum', () => {
  test("routes take their nests' prefixes and own their inline handlers", async () => {
    const graph = await indexed({
      'lib.rs': `use axum::{routing::get, Router};
        ${HANDLERS}
        fn app() -> Router {
          Router::new()
            .nest("/api", Router::new().route("/users", get(list).post(create)))
            .route_layer(middleware::from_fn(check))
            .route("/ping", get(|| async { pong() }))
            .route("/one", on(MethodFilter::PUT.or(MethodFilter::PATCH), show))
        }`,
      'other.rs': 'fn plan(map: Map) { map.route("/north", pong); map.merge(other); }',
    });
    expect(routesOf(graph)).toEqual([
      'GET /api/users list',
      'GET /ping GET /ping handler',
      'PATCH /one show',
      'POST /api/users create',
      'PUT /one show',
    ]);
    expect(graph.callees('GET /ping handler')).toEqual(['lib.rs#pong']);
    expect(crossingsOf(graph, 'POST /api/users')).toEqual(['middleware check', 'route create']);
    expect(crossingsOf(graph, 'PUT /one')).toEqual(['route show']);
    expect(crossingsOf(graph, 'app')).not.toContain('callback list');
  });

  const files = {
    'src/main.rs': `mod api; mod users;
      fn main() { let app = axum::Router::new().nest(api::PREFIX, api::router().unwrap()); }`,
    'src/api.rs': `use axum::Router;
      pub const PREFIX: &str = "/v1";
      ${HANDLERS}
      pub fn router() -> Result<Router, Error> {
        let mut router = Router::new().merge(crate::users::router());
        if debug() { router = router.route("/ping", get(show)); }
        Ok(with_items(router).with_state(state))
      }
      fn with_items(router: Router) -> Router { router.route("/items", post(create)) }`,
    'src/users.rs': `use aide::axum::{routing::get_with, ApiRouter};
      async fn users() {} fn docs() {}
      pub fn router() -> ApiRouter { ApiRouter::new().api_route("/users", get_with(users, docs)) }`,
  };

  test('a router is followed through functions, locals and files', async () => {
    expect(routesOf(await indexed(files))).toEqual([
      'GET /v1/ping show',
      'GET /v1/users users',
      'POST /v1/items create',
    ]);
  });

  test('routes follow a change of their mount', async () => {
    const graph = await refreshed(files, { 'src/api.rs': files['src/api.rs'].replace('/v1', '/v2') });
    expect(routesOf(graph)).toContain('GET /v2/users users');
  });

  test("utoipa's attribute is a route only where it is listed", async () => {
    const graph = await indexed({
      'lib.rs': `use utoipa_axum::{router::OpenApiRouter, routes};
        #[utoipa::path(get, path = "/items/{id}", params(("id" = u32, Path)))] async fn show() {}
        #[utoipa::path(method(put, patch), path = "/items")] async fn save() {}
        #[utoipa::path(get, path = "/documented")] async fn other() {}
        fn app() {
          let (items, document) = OpenApiRouter::new().routes(routes!(show, save)).split_for_parts();
          Router::new().nest("/api", items);
        }`,
    });
    expect(routesOf(graph)).toEqual(['GET /api/items/{id} show', 'PATCH /api/items save', 'PUT /api/items save']);
  });
});

test("actix-web's attributes, scopes, resources and configuration", async () => {
  const graph = await indexed({
    'src/main.rs': `mod items; use actix_web::{web, App};
      ${HANDLERS}
      fn main() {
        HttpServer::new(|| App::new().route("/ping", web::get().to(pong)).service(
          web::scope("/api")
            .configure(items::configure)
            .service(web::scope("/admin").wrap(from_fn(check)).configure(|cfg| admin(cfg, 1)))));
      }
      fn admin(cfg: &mut web::ServiceConfig, limit: u8) {
        cfg.service(web::resource("/users").route(web::get().to(list)).post(create));
        cfg.service(web::resource("/any").to(show));
      }`,
    'src/items.rs': `use actix_web::{get, route, web};
      #[get("/items/{id}")] async fn item() {}
      #[route("/items", method = "PUT", method = "POST")] async fn save() {}
      pub fn configure(cfg: &mut web::ServiceConfig) { cfg.service(item).service(save); }`,
  });
  expect(routesOf(graph)).toEqual([
    'ANY /api/admin/any show',
    'GET /api/admin/users list',
    'GET /api/items/{id} item',
    'GET /ping pong',
    'POST /api/admin/users create',
    'POST /api/items save',
    'PUT /api/items save',
  ]);
  expect(crossingsOf(graph, 'GET /api/admin/users')).toEqual(['middleware check', 'route list']);
});

test("Rocket's routes take the prefix of each mount of their list", async () => {
  const graph = await indexed({
    'src/main.rs': `#[macro_use] extern crate rocket; mod api; mod users;
      #[get("/?<page>")] fn index() {}
      #[launch] fn rocket() -> _ { rocket::build().mount("/", routes![index]).mount("/api", api::routes()) }`,
    'src/api.rs': `use rocket::Route;
      #[post("/items", data = "<item>")] fn create() {}
      pub fn routes() -> Vec<Route> {
        let mut routes = routes![create];
        routes.append(&mut crate::users::routes());
        routes
      }`,
    'src/users.rs': '#[get("/users/<id>")] fn show() {}\npub fn routes() -> Vec<rocket::Route> { routes![show] }',
  });
  expect(routesOf(graph)).toEqual(['GET / index', 'GET /api/users/<id> show', 'POST /api/items create']);
});

test("okapi's macros mount Rocket's routes", async () => {
  const graph = await indexed({
    'src/main.rs': `use rocket::get;
#[get("/<id>")] fn show() {}
#[get("/")] fn home() {}
fn bots() -> (Vec<Route>, OpenApi) { openapi_get_routes_spec![show] }
fn nested() -> (Vec<Route>, OpenApi) { get_nested_endpoints_and_docs! { "/bots" => bots() } }
fn main() {
  mount_endpoints_and_merged_docs! {
    rocket, "/v1".to_owned(), settings,
    "" => openapi_get_routes_spec![home],
    "/api" => nested(),
  };
}`,
  });
  expect(routesOf(graph)).toEqual(['GET /v1 home', 'GET /v1/api/bots/<id> show']);
});

test("a mount's path may be put together from a list", async () => {
  const graph = await indexed({
    'src/main.rs': `use rocket::get;
#[get("/config")] fn config() {}
fn launch(base: &str) { rocket::build().mount([base, "/api"].concat(), routes![config]); }`,
  });
  expect(routesOf(graph)).toEqual(['GET /api/config config']);
});

test('a chain of any length keeps its routes', async () => {
  const routes = Array.from({ length: 150 }, (_, i) => `.route("/r${i}", axum::routing::get(show))`);
  const graph = await indexed({
    'src/lib.rs': `pub mod v1 { use axum::Router; use http::Method;
      async fn show() {}
      fn routes() -> Router { Router::new()${routes.join('\n')} }
    }
    fn app() -> axum::Router { axum::Router::new().nest("/v1", v1::routes()) }`,
  });
  expect(routesOf(graph).filter((route) => route.startsWith('GET /v1/r'))).toHaveLength(routes.length);
});
