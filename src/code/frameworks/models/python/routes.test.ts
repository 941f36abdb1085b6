import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

/** Each route with the qualified names of what it runs. */
async function routesOf(files) {
  const graph = await indexed(files);
  const routes = graph.symbols.filter(({ kind }) => kind === 'route');
  const handlers = (key) => graph.targets(key, 'dispatches').map((target) => target.split('#')[1]);
  return Object.fromEntries(routes.map(({ name, key }) => [name, handlers(key).join(' ')]));
}

function requestsOf(graph, author) {
  const requests = graph.edges.filter(
    ({ from, reason }) => from.key === graph.symbol(author).key && reason === 'request',
  );
  return requests.map(({ to, inferred }) => to.name + (inferred ? '?' : '')).toSorted();
}

const DJANGO = {
  'site_/__init__.py': '',
  'site_/urls.py': `from django.urls import include, path, re_path
from django.conf.urls.i18n import i18n_patterns
from shop import views
extra = [path("about/", views.about, name="about")]
urlpatterns = [path("shop/", include("shop.urls")), path("", include((extra, "info")))]
urlpatterns += [re_path(r"^logo(?:/(?P<name>.+))?/?$", views.about)]
urlpatterns += i18n_patterns(path("help/", views.about))
urlpatterns.append(path("late/", include([path("x", views.about)])))
`,
  'shop/__init__.py': '',
  'shop/urls.py': `from django.urls import path, re_path
from django.contrib.auth.decorators import login_required
from . import views
app_name = "shop"
urlpatterns = [
    path("<int:pk>/pay/", views.pay, name="pay"),
    re_path(r"^edit/(?P<pk>\\d+)/$", login_required(views.Edit.as_view()), name="edit"),
]
`,
  'shop/views.py': `from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django.views.generic import UpdateView
def about(request): pass
def away(request): return redirect(about)
@require_POST
def pay(request, pk): return redirect("shop:edit", pk)
class Edit(UpdateView):
    def form_valid(self, form): pass
    def delete(self, request): pass
`,
  'shop/tests.py': `from django.test import TestCase
from django.urls import reverse
class Shop(TestCase):
    def setUp(self): self.url = "/shop/%s/pay/" % self.pk
    def test_pay(self): self.client.post(self.url)
    def test_edit(self): self.client.post(reverse("shop:edit", args=[1]) + "?next=1")
    def test_logo(self): self.client.get("/logo/a.png")
    def test_about(self): self.assertRedirects(None, reverse("info:about"))
`,
};

describe('Django', () => {
  test('follows includes across files and lists, and gives a class a route for each verb', async () => {
    expect(await routesOf(DJANGO)).toEqual({
      'ANY /about/': 'about',
      'ANY /help/': 'about',
      'ANY /logo(?:/(?P<name>.+))?': 'about',
      'ANY /late/x': 'about',
      'POST /shop/<int:pk>/pay/': 'pay',
      'GET /shop/edit/(?P<pk>\\d+)/': 'Edit',
      'POST /shop/edit/(?P<pk>\\d+)/': 'Edit Edit.form_valid',
      'DELETE /shop/edit/(?P<pk>\\d+)/': 'Edit Edit.delete',
    });
  });

  test('joins the test client, reverse and redirect to their routes', async () => {
    const graph = await indexed(DJANGO);
    expect(requestsOf(graph, 'test_pay')).toEqual(['POST /shop/<int:pk>/pay/']);
    expect(graph.reaches('test_edit', 'Edit.form_valid')).toBe(true);
    expect(graph.reaches('away', 'about')).toBe(true);
    expect(graph.reaches('test_logo', 'about')).toBe(true);
    expect(requestsOf(graph, 'test_about')).toEqual(['ANY /about/']);
    expect(requestsOf(graph, 'shop/views.py#pay')).toEqual(['GET /shop/edit/(?P<pk>\\d+)/']);
  });

  test('gives what a fresh index does when a mount or a namespace changes', async () => {
    const changes = {
      'site_/urls.py': DJANGO['site_/urls.py'].replace('"shop/"', '"store/"'),
      'shop/urls.py': DJANGO['shop/urls.py'].replace('app_name = "shop"', 'app_name = "store"'),
    };
    expect((await refreshed(DJANGO, changes)).symbols.map(({ name }) => name)).toContain('POST /store/<int:pk>/pay/');
  });

  test('runs the middleware of the settings on every route', async () => {
    const routes = await routesOf({
      ...DJANGO,
      'site_/settings.py': 'import django\nROOT_URLCONF = "site_.urls"\nMIDDLEWARE = ["site_.guards.Guard"]\n',
      'site_/guards.py': 'class Guard:\n  def __call__(self, request): pass\n',
    });
    expect([routes['POST /shop/<int:pk>/pay/'], routes['ANY /help/']]).toEqual([
      'pay Guard.__call__',
      'about Guard.__call__',
    ]);
  });

  test('gives a view set its standard routes and its actions', async () => {
    const routes = await routesOf({
      'urls.py': 'from django.urls import include, path\nurlpatterns = [path("api/", include("api"))]\n',
      'api.py': `from rest_framework import routers
import views
class OwnRouter(routers.DefaultRouter):
    @property
    def urls(self): return super().urls
router = OwnRouter()
router.register("books", views.Books)
pages = routers.NestedSimpleRouter(router, "books", lookup="book")
pages.register("pages", views.Pages)
urlpatterns = [*router.urls] + pages.urls
`,
      'views.py': `from rest_framework import mixins, viewsets
from rest_framework.decorators import action
class Books(mixins.CreateModelMixin, viewsets.ReadOnlyModelViewSet):
    lookup_field = "slug"
    def perform_create(self, serializer): pass
    @action(detail=True, methods=["post"], url_path="lend-out")
    def lend(self, request): pass
    @lend.mapping.delete
    def give_back(self, request): pass
class Pages(viewsets.ViewSet):
    def list(self, request): pass
`,
    });
    expect(routes).toEqual({
      'GET /api/books/': 'Books',
      'POST /api/books/': 'Books Books.perform_create',
      'GET /api/books/<slug>/': 'Books',
      'POST /api/books/<slug>/lend-out/': 'Books Books.lend',
      'DELETE /api/books/<slug>/lend-out/': 'Books Books.give_back',
      'GET /api/books/<book_pk>/pages/': 'Pages Pages.list',
    });
  });
});

describe('Flask', () => {
  const FLASK = {
    'app.py': `from flask import Flask
from shop import shop
from api import blueprint
def create():
    app = Flask(__name__)
    app.register_blueprint(shop, url_prefix="/store")
    app.register_blueprint(blueprint)
    return app
`,
    'shop.py': `import flask
from flask.views import MethodView
shop = flask.Blueprint("shop", __name__, url_prefix="/shop")
@shop.route("/items/<int:id>", methods=["GET", "PUT"])
def item(id): return flask.redirect(flask.url_for(".cart"))
class Cart(MethodView):
    def get(self): pass
shop.add_url_rule("/cart", view_func=Cart.as_view("cart"))
`,
    'api.py': `from flask import Blueprint
from flask_restx import Api, Namespace, Resource
blueprint = Blueprint("api", __name__, url_prefix="/api")
api = Api(blueprint)
tags = Namespace("tags")
api.add_namespace(tags, "/labels")
@tags.route("/<id>")
class Tag(Resource):
    def delete(self, id): pass
class Ping(Resource):
    def get(self): pass
api.add_resource(Ping, "/ping", "/health")
`,
  };

  test('follows blueprints, namespaces and resources', async () => {
    expect(await routesOf(FLASK)).toEqual({
      'GET /store/items/<int:id>': 'item',
      'PUT /store/items/<int:id>': 'item',
      'GET /store/cart': 'Cart Cart.get',
      'DELETE /api/labels/<id>': 'Tag Tag.delete',
      'GET /api/ping': 'Ping Ping.get',
      'GET /api/health': 'Ping Ping.get',
    });
  });

  test('finds a relative endpoint in the blueprint of the view', async () => {
    expect(requestsOf(await indexed(FLASK), 'item')).toEqual(['GET /store/cart']);
  });
});

test('a path may be made by a function, and added by a subclass', async () => {
  const routes = await routesOf({
    'a.py': `from flask_restful import Api, Resource
def scoped(rule):
    if MULTI: return "/<org>{}".format(rule)
    return rule
class OwnApi(Api):
    def add_org_resource(self, resource, *urls): self.add_resource(resource, *urls)
class Ping(Resource):
    def get(self): pass
api = OwnApi()
api.add_org_resource(Ping, scoped("/ping"))
`,
  });
  expect(Object.keys(routes)).toEqual(['GET /<org>/ping', 'GET /ping']);
});

describe('FastAPI', () => {
  const FASTAPI = {
    'config.py':
      'from pydantic_settings import BaseSettings\nclass Settings(BaseSettings):\n    API: str = "/v1"\nsettings = Settings()\n',
    'main.py': `from fastapi import FastAPI, Depends
from config import settings
import users, deps
app = FastAPI()
inner = FastAPI()
for router in [users.router]:
    inner.include_router(router, prefix=f"{settings.API}/x", dependencies=[Depends(deps.guard)])
app.mount("/api", inner)
`,
    'deps.py': `from typing import Annotated
from fastapi import Depends
def guard(): pass
def get_db(): pass
def get_user(): pass
Db = Annotated[object, Depends(get_db)]
user = Depends(get_user)
`,
    'users.py': `from fastapi import APIRouter
import deps
router = APIRouter(prefix="/users")
@router.post("")
async def add(db: deps.Db, user: str = deps.user): pass
def wipe(): pass
router.delete("/all")(wipe)
`,
    'test_users.py': `import httpx
def test_add(client): client.post("/api/v1/x/users")
def test_wipe():
    with httpx.Client(base_url="http://test/api/v1") as api: api.delete("/x/users/all")
`,
  };

  test('folds settings into prefixes, through mounts and loops', async () => {
    expect(await routesOf(FASTAPI)).toEqual({
      'POST /api/v1/x/users': 'guard add',
      'DELETE /api/v1/x/users/all': 'guard wipe',
    });
  });

  test('reaches the dependencies that a parameter borrows, and routes from clients', async () => {
    const graph = await indexed(FASTAPI);
    expect(graph.dispatches('add')).toEqual(['deps.py#get_db (dependency)', 'deps.py#get_user (dependency)']);
    expect(requestsOf(graph, 'test_add')).toEqual(['POST /api/v1/x/users']);
    expect(requestsOf(graph, 'test_wipe')).toEqual(['DELETE /api/v1/x/users/all']);
  });

  test('gives what a fresh index does when a setting changes', async () => {
    const changes = { 'config.py': FASTAPI['config.py'].replace('/v1', '/v2') };
    expect((await refreshed(FASTAPI, changes)).symbols.map(({ name }) => name)).toContain('POST /api/v2/x/users');
  });

  test("reads Starlette's lists of routes", async () => {
    const routes = await routesOf({
      'a.py': `from starlette.applications import Starlette
from starlette.routing import Mount, Route
def show(request): pass
app = Starlette(routes=[Mount("/users", routes=[Route("/{id}", show, methods=["PUT"])])])
`,
    });
    expect(routes).toEqual({ 'PUT /users/{id}': 'show' });
  });
});

test('namesakes make no routes', async () => {
  const routes = await routesOf({
    'a.py': 'from caching import cache, path\n@cache.get("/a")\ndef a(): pass\npath("b/", a)\n',
    'b.py': 'import django\nclass App:\n  def get(self, key): pass\napp = App()\n@app.get("/b")\ndef b(): pass\n',
  });
  expect(routes).toEqual({});
});

test.each([
  ['BulkRouter', { 'DELETE /sites/': 'Sites Sites.bulk_destroy' }],
  ['DefaultRouter', {}],
])("a view set's bulk actions under a %s", async (router, expected) => {
  const routes = await routesOf({
    'urls.py': `from rest_framework.viewsets import ViewSet
class Sites(ViewSet):
    def bulk_destroy(self, request): pass
router = ${router}()
router.register("sites", Sites)
`,
  });
  expect(routes).toEqual(expected);
});

test('a path that is included twice has the names of both namespaces', async () => {
  const graph = await indexed({
    'urls.py': `from django.urls import include, path, reverse
def show(request): pass
own = [path("a", show, name="a")]
urlpatterns = [path("", include((own, "shop"))), path("", include((own, "blog")))]
def shop(): reverse("shop:a")
def blog(): reverse("blog:a")
`,
  });
  for (const user of ['shop', 'blog']) expect(crossingsOf(graph, user)).toEqual(['request ANY /a']);
});
