import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed, type TestGraph } from '../../../../../test/support/indexed.ts';

const WEB = 'import org.springframework.web.bind.annotation.*;\n';

const namesOfRoutes = ({ symbols }: TestGraph): string[] =>
  symbols.flatMap(({ kind, name }) => (kind === 'route' ? name : [])).toSorted();

describe('Spring', () => {
  test('mappings are routes, below the path of their class', async () => {
    const controller = `@RequestMapping("/pets") class Pets {
      @GetMapping("/{id}") void show() {}
      @RequestMapping(path = {"a", "b"}, method = RequestMethod.PUT) void put() {}
      @PostMapping void add() {} }`;
    const graph = await indexed({
      'Pets.java': `${WEB}${controller}`,
      'other/Pets.java': `package other; import homemade.*; ${controller}`,
      'Vets.kt': `${WEB}@RestController\n@RequestMapping("/vets")\nclass Vets {\n  @GetMapping(value = ["/{id}"])\n  fun show() {}\n}\n`,
    });
    expect(routesOf(graph)).toEqual([
      'GET /pets/{id} Pets.show',
      'GET /vets/{id} Vets.show',
      'POST /pets Pets.add',
      'PUT /pets/a Pets.put',
      'PUT /pets/b Pets.put',
    ]);
  });

  const composed = {
    'src/main/resources/application.properties': 'server.servlet.context-path=/shop\napi.version=/v1\n',
    'src/main/java/Paths.java': 'class Paths { static final String ORDERS = "${api.version}/orders"; }',
    'src/main/java/PostJson.java': `${WEB}@RequestMapping(method = RequestMethod.POST) @interface PostJson { String value(); }`,
    'src/main/java/Api.java': `${WEB}@RequestMapping(Paths.ORDERS) interface Api { @GetMapping("/{id}") void show(int id); }`,
    'src/main/java/Base.java': `${WEB}abstract class Base { @DeleteMapping("\${missing:all}") void clear() {} }`,
    'src/main/java/Orders.java': `${WEB}@RestController class Orders extends Base implements Api {
      public void show(int id) {}
      @PostJson("/new") void add() {}
    }`,
  };

  test("a path is put together from settings, constants, supertypes and the project's own annotations", async () => {
    expect(routesOf(await indexed(composed))).toEqual([
      'DELETE /shop/v1/orders/all Base.clear',
      'GET /shop/v1/orders/{id} Orders.show',
      'POST /shop/v1/orders/new Orders.add',
    ]);
  });

  test('routes follow a change of a setting, and a prefix for all REST controllers', async () => {
    const graph = await refreshed(composed, {
      'src/main/resources/application.properties': 'api.version=/v2\n',
      'src/main/java/Web.java': `${WEB}class Web { void paths(PathMatchConfigurer paths) {
        paths.addPathPrefix("/api", HandlerTypePredicate.forAnnotation(RestController.class)); } }`,
    });
    expect(routesOf(graph)).toContain('GET /api/v2/orders/{id} Orders.show');
  });

  test('a controller renders the view that it names, unless it answers with the text', async () => {
    const graph = await indexed({
      'Views.java': 'class Views { static final String FORM = "pets/form"; }',
      'Pets.java': `${WEB}@Controller class Pets {
        @ModelAttribute Object pet() { return null; }
        @GetMapping("/pets/new") String blank() { return Views.FORM; }
        @PostMapping("/pets/new") String add() { return "redirect:/pets/new"; }
        @GetMapping("/name") @ResponseBody String name() { return "index"; }
      }`,
      'templates/pets/form.html': '<form th:object="${pet}" method="post"></form>',
      'templates/index.html': '<p>Hello</p>',
    });
    expect(crossingsOf(graph, 'blank')).toEqual(['renders templates/pets/form.html']);
    expect(crossingsOf(graph, 'templates/pets/form.html')).toEqual(['request POST /pets/new']);
    expect(crossingsOf(graph, 'POST /pets/new')).toEqual(['middleware Pets.pet', 'route Pets.add']);
    expect(crossingsOf(graph, 'add')).toEqual(['request GET /pets/new']);
    expect(crossingsOf(graph, 'name')).toEqual([]);
  });

  test('functional routes are nested', async () => {
    const imports = 'import org.springframework.web.reactive.function.server.*;\n';
    const graph = await indexed({
      'Routes.java': `${imports}class Routes {
        void show() {}
        Object built() { return route().path("/a", b -> b.GET("/{id}", this::show).POST(this::show)).GET("/b", this::show).build(); }
        Object composed() { return nest(path("/c"), route(GET("/d").and(accept(JSON)), this::show).andRoute(PUT("/e"), this::show)); }
      }`,
      'routes.kt': `${imports}fun show() {}\nfun all() = coRouter {\n  "/f".nest {\n    DELETE("/g", ::show)\n  }\n}\n`,
    });
    expect(routesOf(graph)).toEqual([
      'DELETE /f/g show',
      'GET /a/{id} Routes.show',
      'GET /b Routes.show',
      'GET /c/d Routes.show',
      'POST /a Routes.show',
      'PUT /c/e Routes.show',
    ]);
  });

  test.each([
    ['rest.getForObject(base + "/pets/{id}", String.class, 1);', 'GET /pets/{id}'],
    ['rest.exchange("/pets", HttpMethod.POST, null, String.class);', 'POST /pets'],
    ['web.post().uri("/pets").retrieve();', 'POST /pets'],
    ['web.get().uri(b -> b.path("/pets").path("/{id}").build(1));', 'GET /pets/{id}'],
    ['HttpRequest.newBuilder().uri(URI.create(base + "/pets")).POST(body);', 'POST /pets'],
    ['mvc.perform(get("/pets/{id}", 1));', 'GET /pets/{id}'],
    ['given().when().post("/pets");', 'POST /pets'],
  ])('%s is a request', async (body, route) => {
    const graph = await indexed({
      'Pets.java': `${WEB}@RestController class Pets { @GetMapping("/pets/{id}") void a() {} @PostMapping("/pets") void b() {} }`,
      'Client.java': `import org.springframework.web.client.*; import org.springframework.test.web.servlet.*;
        class Client { RestTemplate rest; WebClient web; void run(String base) { ${body} } }`,
    });
    expect(crossingsOf(graph, 'run')).toEqual([`request ${route}`]);
    expect(graph.edges.filter(({ inferred }) => inferred)).toEqual([]);
  });

  test('a path in a rule of security, or in a response, is no request', async () => {
    const graph = await indexed({
      'Pets.java': `${WEB}@RestController class Pets {
        @GetMapping("/pets/{id}") void show() {}
        void secure() { rules.requestMatchers("/pets/1"); ResponseEntity.created(new URI("/pets/" + id)); }
      }`,
    });
    expect(crossingsOf(graph, 'secure')).toEqual([]);
  });

  test('a wrapper is seen through its interface, with the base that its constructor sets', async () => {
    const graph = await indexed({
      'Pets.java': `${WEB}@RestController class Pets { @GetMapping({"/api/pets", "/old/pets"}) void list() {} }`,
      'Api.java': 'interface Api { void load(String path); }',
      'ApiImpl.java': `class ApiImpl implements Api {
        final WebClient web;
        ApiImpl(WebClient.Builder builder) { this.web = builder.baseUrl("http://pets/api").build(); }
        public void load(String path) { web.get().uri(path); }
      }`,
      'Desk.java': 'class Desk { void run(Api api) { api.load("pets"); } }',
    });
    expect(crossingsOf(graph, 'run')).toEqual(['request GET /api/pets']);
  });

  test("a Feign client's mappings are requests, and no routes", async () => {
    const graph = await indexed({
      'Pets.java': `${WEB}@RestController class Pets { @GetMapping("/api/pets") void list() {} }`,
      'Remote.java': `${WEB}@FeignClient(name = "pets", path = "/api") interface Remote { @GetMapping("/pets") void all(); }`,
      'Fallback.java': `${WEB}@Component class Fallback implements Remote { public void all() {} }`,
    });
    expect(routesOf(graph)).toEqual(['GET /api/pets Pets.list']);
    expect(crossingsOf(graph, 'Remote.all')).toContain('request GET /api/pets');
  });
});

test('JAX-RS resources lie below their application and their locators', async () => {
  const imports = 'import jakarta.ws.rs.*;\n';
  const files = {
    'App.java': `${imports}@ApplicationPath("api") class App {}`,
    'Base.java': `${imports}class Base { @DELETE @Path("{id}") public void remove() {} }`,
    'Users.java': `${imports}@Path("users") class Users extends Base {
      @GET public void list() {}
      @Path("{id}/keys") public Keys keys() { return new KeysImpl(); }
    }`,
    'Keys.java': `${imports}interface Keys { @POST void add(); }`,
    'KeysImpl.java': 'class KeysImpl implements Keys { public void add() {} }',
  };
  expect(routesOf(await indexed(files))).toEqual([
    'DELETE /api/users/{id} Base.remove',
    'GET /api/users Users.list',
    'POST /api/users/{id}/keys KeysImpl.add',
  ]);
  const moved = await refreshed(files, { 'App.java': files['App.java'].replace('api', 'rest/*') });
  expect(routesOf(moved)).toContain('POST /rest/users/{id}/keys KeysImpl.add');
});

test("Ktor's routes are nested through extension functions and resources", async () => {
  const imports = 'import io.ktor.server.routing.*\n';
  const files = {
    'App.kt': `${imports}fun Application.module() {
  routing {
    get("/health") { ok() }
    route("/api") {
      authenticate { notes() }
      route("ping", HttpMethod.Put) { handle { ok() } }
    }
  }
}
fun ok() {}
`,
    'Notes.kt': `${imports}fun Route.notes() {
  route("notes") {
    get { ok() }
    post<Note>("{id}") { ok() }
  }
  delete<Tags.One> { ok() }
}
@Resource("/tags")
class Tags {
  @Resource("{id}")
  class One(val parent: Tags = Tags(), val id: Long)
}
`,
    'Client.kt': 'import io.ktor.client.*\nfun load(client: HttpClient) = client.get("/api/notes")\n',
  };
  const graph = await indexed(files);
  expect(namesOfRoutes(graph)).toEqual([
    'DELETE /api/tags/{id}',
    'GET /api/notes',
    'GET /health',
    'POST /api/notes/{id}',
    'PUT /api/ping',
  ]);
  expect(graph.reaches('load', 'ok')).toBe(true);
  const moved = await refreshed(files, { 'App.kt': files['App.kt'].replace('/api', '/v2') });
  expect(namesOfRoutes(moved)).toContain('GET /v2/notes');
});

test("web.xml puts the resources below Jersey's servlet, and Retrofit's interfaces request them", async () => {
  const descriptor = (pattern: string) => ({
    'src/main/webapp/WEB-INF/web.xml': `<web-app>
      <servlet><servlet-name>rest</servlet-name><servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class></servlet>
      <servlet-mapping><servlet-name>rest</servlet-name><url-pattern>${pattern}</url-pattern></servlet-mapping>
    </web-app>`,
  });
  const files = {
    ...descriptor('/old/*'),
    'src/main/java/Users.java':
      'import javax.ws.rs.*;\n@Path("users") class Users { @GET @Path("{id}") public void show() {} }',
    'app/Api.java': 'import retrofit2.http.GET;\ninterface Api { @GET("api/users/{id}") void user(int id); }',
  };
  const graph = await refreshed(files, descriptor('/api/*'));
  expect(routesOf(graph)).toEqual(['GET /api/users/{id} Users.show']);
  expect(crossingsOf(graph, 'user')).toEqual(['request GET /api/users/{id}']);
});

test("a Ktor route may have its documentation in place of a path, and a verb of the project's own", async () => {
  const graph = await indexed({
    'A.kt': `import io.ktor.server.routing.*
val described: RouteConfig.() -> Unit = { summary = "" }
fun Route.put(docs: RouteConfig.() -> Unit, role: Role, body: () -> Unit) = guarded(role, docs, body)
fun Route.products() = route("products") {
  get({ summary = "" }) { list() }
  put(described, Role.ADMIN) { save() }
}`,
  });
  expect(routesOf(graph)).toEqual([
    expect.stringMatching(/^GET \/products /),
    expect.stringMatching(/^PUT \/products /),
  ]);
});
