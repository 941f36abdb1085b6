import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed, type TestGraph } from '../../../../../test/support/indexed.ts';

const HANDLERS = 'package p\nfunc list() {}\nfunc show() {}\nfunc create() {}\nfunc auth() {}\nfunc pong() {}';

function indexedWith(library: string, code: string): Promise<TestGraph> {
  return indexed({ 'a.go': `package p\nimport ("net/http"; "${library}")\n${code}`, 'handlers.go': HANDLERS });
}

describe('net/http', () => {
  test('routes lead to functions, through wrappers and makers, and to ServeHTTP', async () => {
    const graph = await indexedWith(
      'fmt',
      `type Files struct{}
      func (Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
      type Store struct{}
      func open() *Store { return &Store{} }
      func report(store *Store) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
      func logged(next http.Handler) http.Handler { return next }
      func routes(mux *http.ServeMux) {
        mux.Handle("POST /items/{id}", logged(http.HandlerFunc(create)))
        mux.HandleFunc("GET example.com/{$}", list)
        mux.HandleFunc(http.MethodGet+" /report", report(open()))
        http.Handle("/files/", &Files{})
      }`,
    );
    expect(routesOf(graph)).toEqual([
      'ANY /files/ Files.ServeHTTP',
      'GET / list',
      'GET /report report',
      'POST /items/{id} create',
      'POST /items/{id} logged',
    ]);
  });

  const nested = {
    'go.mod': 'module shop',
    'main.go': `package main
      import ("net/http"; "shop/api")
      func main() {
        mux := http.NewServeMux()
        mux.Handle(api.Prefix+"/", http.StripPrefix(api.Prefix, api.Handler()))
      }`,
    'api/prefix.go': 'package api\nconst Prefix = "/v1"',
    'api/api.go': `package api
      import "net/http"
      func list(w http.ResponseWriter, r *http.Request) {}
      func guard(next http.Handler) http.Handler { return next }
      func Handler() http.Handler {
        mux := http.NewServeMux()
        mux.HandleFunc("GET /items", list)
        return guard(mux)
      }`,
  };

  test('a nested mux takes the prefix that is stripped, and the middleware around it', async () => {
    const graph = await indexed(nested);
    expect(routesOf(graph)).toEqual(['GET /v1/items list']);
    expect(crossingsOf(graph, 'GET /v1/items')).toEqual(['middleware guard', 'route list']);
  });

  test('a route follows a change of its prefix in another file', async () => {
    const graph = await refreshed(nested, { 'api/prefix.go': 'package api\nconst Prefix = "/v2"' });
    expect(routesOf(graph)).toEqual(['GET /v2/items list']);
  });

  test('requests of clients and tests reach their routes', async () => {
    const graph = await indexed({
      'handlers.go': HANDLERS,
      'a.go': `package p
        import ("fmt"; "net/http"; "net/http/httptest")
        func routes() { http.HandleFunc("GET /items/{id}", show); http.HandleFunc("POST /items/{id}", create) }
        func get(base string, id int) { http.Get(fmt.Sprintf("%s/items/%d", base, id)) }
        func try() { httptest.NewRequest(http.MethodPost, "/items/1", nil) }
        func header(r *http.Request) { r.Header.Get("Accept") }`,
    });
    expect(crossingsOf(graph, 'get')).toEqual(['request GET /items/{id}']);
    expect(crossingsOf(graph, 'try')).toEqual(['request POST /items/{id}']);
    expect(crossingsOf(graph, 'header')).toEqual([]);
  });
});

describe('Gin', () => {
  test("routes take their groups' prefixes and own their inline handlers", async () => {
    const graph = await indexedWith(
      'github.com/gin-gonic/gin',
      `func routes(r *gin.Engine, c Client) {
        r.Any("/ping", func(c *gin.Context) { pong() })
        r.Use(auth)
        users := r.Group("/v1").Group("users")
        users.GET("/:id", show)
        r.Handle(http.MethodPut, "/raw", create)
        c.GET("/not/a/route", show)
      }`,
    );
    expect(routesOf(graph)).toEqual(['ANY /ping ANY /ping handler', 'GET /v1/users/:id show', 'PUT /raw create']);
    expect(crossingsOf(graph, 'GET /v1/users/:id')).toEqual(['middleware auth', 'route show']);
    expect(crossingsOf(graph, 'ANY /ping')).toEqual(['route ANY /ping handler']);
    expect(graph.callees('ANY /ping handler')).toEqual(['handlers.go#pong']);
  });

  test('a group may be passed on, kept in a field, embedded, returned or assigned again', async () => {
    const graph = await indexed({
      'handlers.go': HANDLERS,
      'server.go': `package p
        import web "github.com/gin-gonic/gin"
        type Users struct { group *web.RouterGroup }
        type Admin struct { *web.RouterGroup }
        func versioned(e *web.Engine) *web.RouterGroup { return e.Group("/v1") }
        func wire() {
          v1 := versioned(web.New())
          items(v1.Group("/items"))
          users := &Users{group: v1.Group("/users")}
          admin := Admin{RouterGroup: v1.Group("/admin")}
          v1 = v1.Group("/new")
          v1.POST("", create)
        }
        func items(g web.IRouter) { g.GET("", list) }`,
      'users.go':
        'package p\nfunc (u *Users) add() { u.group.GET("/:id", show) }\nfunc (a Admin) add() { a.GET("/ping", pong) }',
    });
    expect(routesOf(graph)).toEqual([
      'GET /v1/admin/ping pong',
      'GET /v1/items list',
      'GET /v1/users/:id show',
      'POST /v1/new create',
    ]);
  });
});

test("Echo's handler comes before its middleware", async () => {
  const graph = await indexedWith(
    'github.com/labstack/echo/v4',
    `func routes() { g := echo.New().Group("/api"); g.GET("/items", list, auth); g.Add("POST", "/items", create) }`,
  );
  expect(routesOf(graph)).toEqual(['GET /api/items list', 'POST /api/items create']);
  expect(crossingsOf(graph, 'GET /api/items')).toEqual(['middleware auth', 'route list']);
});

describe('chi', () => {
  test('Route, Group, With and Mount nest', async () => {
    const graph = await indexedWith(
      'github.com/go-chi/chi/v5',
      `type API struct { http.Handler }
      func newAPI() *API { api := &API{}; api.Handler = api.routes(); return api }
      func (a *API) routes() http.Handler { r := chi.NewRouter(); r.Get("/ping", pong); return r }
      func item(r chi.Router) { r.With(auth).Get("/", show) }
      func main() {
        r := chi.NewRouter()
        r.Route("/items", func(r chi.Router) {
          r.Group(func(r chi.Router) { r.Method(http.MethodPost, "/", http.HandlerFunc(create)) })
          r.Route("/{id}", item)
          r.Mount("/api", newAPI())
        })
      }`,
    );
    expect(routesOf(graph)).toEqual(['GET /items/api/ping pong', 'GET /items/{id} show', 'POST /items create']);
    expect(crossingsOf(graph, 'GET /items/{id}')).toEqual(['middleware auth', 'route show']);
  });

  test("a project's own helper adds routes where each call of it stands", async () => {
    const graph = await indexedWith(
      'github.com/go-chi/chi/v5',
      `func resource(r chi.Router, prefix string) { r.Route(prefix, func(r chi.Router) { r.Get("/", list) }) }
      func action(r chi.Router, name string, run func()) { r.Post("/"+name, func(w http.ResponseWriter, r *http.Request) { run() }) }
      func main(r chi.Router) {
        r.Route("/a", func(r chi.Router) { resource(r, "/songs"); action(r, "play", pong) })
        r.Route("/b", func(r chi.Router) { resource(r, "/users"); action(r, "add", create) })
      }`,
    );
    expect(routesOf(graph)).toEqual([
      'GET /a/songs list',
      'GET /b/users list',
      'POST /a/play pong',
      'POST /b/add create',
    ]);
  });
});

test('a router passes through an interface, as an argument and as a result', async () => {
  const graph = await indexed({
    'handlers.go': HANDLERS,
    'main.go': `package p
      import "github.com/go-chi/chi/v5"
      type Controller interface { Register(r chi.Router) }
      type Module interface { Routes() chi.Router }
      func wire(r chi.Router, controllers []Controller, module Module) {
        r.Route("/v1", func(r chi.Router) { for _, c := range controllers { c.Register(r) } })
        r.Mount("/admin", module.Routes())
      }`,
    'items.go': `package p
      import "github.com/go-chi/chi/v5"
      type Items struct{}
      func (Items) Register(r chi.Router) { r.Get("/items", list) }
      func adminRouter() chi.Router { r := chi.NewRouter(); r.Get("/ping", pong); return r }`,
    'admin.go': `package p
      import "github.com/go-chi/chi/v5"
      type Admin struct{}
      func (Admin) Routes() chi.Router { return adminRouter() }`,
  });
  expect(routesOf(graph)).toEqual(['GET /admin/ping pong', 'GET /v1/items list']);
});

describe('gorilla', () => {
  test('a struct that embeds a router is mounted with it', async () => {
    const graph = await indexedWith(
      'github.com/gorilla/mux',
      `type Users struct { *mux.Router }
      func newUsers() *Users { h := &Users{Router: mux.NewRouter()}; h.NewRoute().Subrouter().Handle("/users", list); return h }
      func main() { http.Handle("/api/", http.StripPrefix("/api", newUsers())) }`,
    );
    expect(routesOf(graph)).toEqual(['ANY /api/users list']);
  });

  test('a chain gives a route its path, methods and name, in any order', async () => {
    const graph = await indexedWith(
      'github.com/gorilla/mux',
      `func routes(root *mux.Router) {
        api := root.PathPrefix("/api").Subrouter()
        api.HandleFunc("/items", list).Methods("GET", http.MethodHead)
        api.Methods("POST").Path("/items").HandlerFunc(create)
        api.Methods("GET").Subrouter().HandleFunc("/items/{id}", show).Name("item")
      }
      func link(root *mux.Router) { root.Get("item").URL("id", "1") }`,
    );
    expect(routesOf(graph)).toEqual([
      'GET /api/items list',
      'GET /api/items/{id} show',
      'HEAD /api/items list',
      'POST /api/items create',
    ]);
    expect(crossingsOf(graph, 'link')).toEqual(['request GET /api/items/{id}']);
  });

  test('each row of a table is a route', async () => {
    const graph = await indexedWith(
      'github.com/gorilla/mux',
      `type Route struct { Method, Pattern string; Run http.HandlerFunc }
      var table = []Route{{"GET", "/items", list}, Route{Method: "POST", Pattern: "/new", Run: create}}
      func routes(r *mux.Router) {
        for _, route := range table { r.Methods(route.Method).Path("/v1" + route.Pattern).Handler(route.Run) }
        for path, run := range map[string]func(){"/ping": pong, "/show": show} { r.HandleFunc(path, run) }
      }`,
    );
    expect(routesOf(graph)).toEqual(['ANY /ping pong', 'ANY /show show', 'GET /v1/items list', 'POST /v1/new create']);
  });
});

test("Fiber's groups, routes and mounted applications", async () => {
  const graph = await indexedWith(
    'github.com/gofiber/fiber/v2',
    `func main(c *fiber.Ctx) {
      app, admin := fiber.New(), fiber.New()
      app.Use("/api", auth)
      app.Group("/api").Get("/items", list)
      app.Route("/items", func(r fiber.Router) { r.Post("/", create) })
      admin.All("/ping", pong)
      app.Mount("/admin", admin)
      c.Get("Accept", "none")
    }`,
  );
  expect(routesOf(graph)).toEqual(['ANY /admin/ping pong', 'GET /api/items list', 'POST /items create']);
  expect(crossingsOf(graph, 'GET /api/items')).toEqual(['middleware auth', 'route list']);
  expect(crossingsOf(graph, 'POST /items')).toEqual(['route create']);
});

test('a router without a model is known by the shape of its calls', async () => {
  const graph = await indexedWith(
    'github.com/julienschmidt/httprouter',
    `func routes(r *httprouter.Router, body string) { r.GET("/items", list); r.Post("/items", body) }`,
  );
  expect(routesOf(graph)).toEqual(['GET /items list']);
});

test("a gorilla route without a path answers at its subrouter's", async () => {
  const graph = await indexed({
    'main.go': `package main
import "github.com/gorilla/mux"
func show() {}
func main() {
  user := mux.NewRouter().Path("/users/{id}").Subrouter()
  user.Methods("GET").HandlerFunc(show)
}`,
  });
  expect(routesOf(graph)).toEqual(['GET /users/{id} show']);
});

test("a library's constant for a method is followed through a helper", async () => {
  const graph = await indexed({
    'main.go': `package main
import "github.com/gofiber/fiber/v3"
func store() {}
func add(router fiber.Router, method, path string, handler fiber.Handler) { router.Add([]string{method}, path, handler) }
func main() { add(fiber.New().Group("v1"), fiber.MethodPost, "/events", store) }`,
  });
  expect(routesOf(graph)).toEqual(['POST /v1/events store']);
});

test("a project's struct around a router may make groups of its own kind", async () => {
  const graph = await indexedWith(
    'github.com/labstack/echo/v4',
    `type Router struct { *echo.Group }
    func wrap(g *echo.Group) *Router { return &Router{Group: g} }
    func (r *Router) SubGroup(prefix string) *Router { return wrap(r.Group.Group(prefix)) }
    func (r *Router) GET(path string, h echo.HandlerFunc) { r.Group.GET(path, h) }
    func main() {
      r := wrap(echo.New().Group(""))
      r.GET("/ping", pong)
      api := r.SubGroup("/api")
      users := api.SubGroup("/users")
      users.GET("/all", list)
    }`,
  );
  expect(routesOf(graph)).toEqual(['GET /api/users/all list', 'GET /ping pong']);
});

test("a router's method that is handed to a function adds routes to that router", async () => {
  const graph = await indexedWith(
    'github.com/gin-gonic/gin',
    `func addUsers(attach func(method string, path string, f ...gin.HandlerFunc) gin.IRoutes) {
      attach("GET", "/users", list)
    }
    func check(send func(method string, path string, body any)) { send("GET", "/ping", pong) }
    func main() {
      api := gin.New().Group("api")
      handle := api.Handle
      addUsers(handle)
    }`,
  );
  expect(routesOf(graph)).toEqual(['GET /api/users list']);
});

test('each call of a function that returns a group makes a group of its own', async () => {
  const graph = await indexedWith(
    'github.com/gin-gonic/gin',
    `type Site struct { engine *gin.Engine }
    func (s *Site) AttachGroup(path string) *gin.RouterGroup { return s.engine.Group(path) }
    func add(s *Site) {
      s.AttachGroup("api").GET("/users", list)
      s.AttachGroup("health").GET("/ping", pong)
    }`,
  );
  expect(routesOf(graph)).toEqual(['GET /api/users list', 'GET /health/ping pong']);
});

test('a router without a model takes a method as an argument, also inside a wrapper', async () => {
  const graph = await indexedWith(
    'github.com/julienschmidt/httprouter',
    `type Engine struct { mux *httprouter.Router }
    func adapt(next http.HandlerFunc) httprouter.Handle { return nil }
    func (e *Engine) Post(path string, handler http.HandlerFunc) { e.mux.Handle("POST", path, adapt(handler)) }
    func add(e *Engine) {
      e.Post("/users", create)
      e.mux.HandlerFunc(http.MethodGet, "/ping", pong)
    }`,
  );
  expect(routesOf(graph)).toEqual(['GET /ping pong', 'POST /users adapt', 'POST /users create']);
});

test("gorilla's prefix is no request", async () => {
  const graph = await indexedWith(
    'github.com/gorilla/mux',
    `func add(r *mux.Router) {
      me := r.PathPrefix("/api/me/").Subrouter()
      me.HandleFunc("/", show)
    }`,
  );
  expect(routesOf(graph)).toEqual(['ANY /api/me/ show']);
  expect(crossingsOf(graph, 'add')).toEqual([]);
});
