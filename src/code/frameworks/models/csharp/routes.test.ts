import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

describe('controllers', () => {
  const inherited = {
    'Paths.cs': 'public static class Paths { public const string Api = "api"; }',
    'Base.cs': `[ApiController, Route(Paths.Api + "/[controller]")]
public abstract class Base<T> : ControllerBase {
  [HttpDelete("{id}")] public virtual void Remove(int id) {}
  [HttpGet("count")] public int Count() => 0;
}`,
    'Pets.cs': `public class PetsController : Base<int> {
  [HttpGet] [HttpHead("~/ping")] public void List() {}
  [HttpPost, HttpPut, Route("[action]")] public void SaveAsync() {}
  public override void Remove(int id) {}
  [NonAction] public void Help() {}
  protected void Log() {}
}`,
  };

  test('have the routes of their attributes and of their bases', async () => {
    expect(routesOf(await indexed(inherited))).toEqual([
      'DELETE /api/Pets/{id} PetsController.Remove',
      'GET /api/Pets PetsController.List',
      'GET /api/Pets/count Base.Count',
      'HEAD /ping PetsController.List',
      'POST /api/Pets/Save PetsController.SaveAsync',
      'PUT /api/Pets/Save PetsController.SaveAsync',
    ]);
  });

  test('follow a constant that changes', async () => {
    const graph = await refreshed(inherited, { 'Paths.cs': inherited['Paths.cs'].replace('"api"', '"v2"') });
    expect(routesOf(graph)).toContain('GET /v2/Pets PetsController.List');
  });

  test("may have attributes that the project derives from the library's", async () => {
    const graph = await indexed({
      'Attributes.cs': `public class VersionedAttribute : Attribute, IRouteTemplateProvider {
  public VersionedAttribute(int version, string resource) { Template = $"api/v{version}/{resource}"; }
  public string Template { get; }
}
public class V3Attribute(string resource = "[controller]") : VersionedAttribute(3, resource);
public class PutOneAttribute : HttpPutAttribute { public PutOneAttribute() : base("{id}") {} }`,
      'Tags.cs': '[V3] public class TagsController : Controller { [PutOne] public void Save() {} }',
      'Film.cs': '[V3("movie")] public class FilmController : Controller { [HttpGet] public void All() {} }',
    });
    expect(routesOf(graph)).toEqual([
      'GET /api/v3/movie FilmController.All',
      'PUT /api/v3/Tags/{id} TagsController.Save',
    ]);
  });

  test('have a route for each version, and their tokens transformed', async () => {
    const graph = await indexed({
      'Program.cs': 'options.Conventions.Add(new RouteTokenTransformerConvention(new Slugs()));',
      'A.cs': `[Area("Shop"), ApiVersion("1.0"), ApiVersion("2.1"), Route("v{version:apiVersion}/[area]/[controller]")]
public class GiftCardsController : ControllerBase {
  [HttpGet] public void List() {}
  [HttpPost, MapToApiVersion("2.1")] public void Add() {}
}`,
    });
    expect(routesOf(graph)).toEqual([
      'GET /v1/shop/gift-cards GiftCardsController.List',
      'GET /v2.1/shop/gift-cards GiftCardsController.List',
      'POST /v2.1/shop/gift-cards GiftCardsController.Add',
    ]);
  });

  test('without attributes follow the patterns of their project, and a mere namesake has none', async () => {
    const files = {
      'Program.cs': 'app.MapDefaultControllerRoute();',
      'Home.cs': 'public class HomeController : Controller { public void Index() {} }',
      'Users.cs': '[Area("Admin")] public class UsersController : Controller { [HttpPost] public void Ban() {} }',
      'Player.cs': 'public class PlayerController : MonoBehaviour { public void Jump() {} }',
    };
    expect(routesOf(await indexed(files))).toEqual([
      'ANY / HomeController.Index',
      'ANY /Home HomeController.Index',
      'ANY /Home/Index/{id?} HomeController.Index',
    ]);
    const program = `app.MapControllerRoute("areas", "{area:exists}/{controller}/{action}");
app.MapControllerRoute(name: "start", pattern: "start", defaults: new { controller = "Home", action = "Index" });`;
    expect(routesOf(await refreshed(files, { 'Program.cs': program }))).toEqual([
      'ANY /start HomeController.Index',
      'POST /Admin/Users/Ban UsersController.Ban',
    ]);
  });

  test('render views, whose forms and links lead back to actions', async () => {
    const graph = await indexed({
      'Pets.cs': `public class PetsController : Controller {
  [HttpGet] public object Edit(Pet pet) => View(pet);
  [HttpPost] public object Save() => failed ? View("Error") : RedirectToAction(nameof(Edit));
}`,
      'Views/Pets/Edit.cshtml': '<form asp-action="Save"><partial name="_Fields" /></form>',
      'Views/Pets/_Fields.cshtml': '<a asp-controller="Pets" asp-action="Edit">x</a>',
      'Views/Shared/Error.cshtml': '<p>Sorry</p>',
    });
    expect(crossingsOf(graph, 'PetsController.Edit')).toEqual(['renders Views/Pets/Edit.cshtml']);
    expect(crossingsOf(graph, 'Save')).toEqual(['renders Views/Shared/Error.cshtml', 'request GET /Pets/Edit/{id?}']);
    expect(crossingsOf(graph, 'Views/Pets/Edit.cshtml')).toEqual([
      'renders Views/Pets/_Fields.cshtml',
      'request POST /Pets/Save/{id?}',
    ]);
    expect(crossingsOf(graph, 'Views/Pets/_Fields.cshtml')).toEqual(['request GET /Pets/Edit/{id?}']);
  });
});

test('the groups of minimal APIs are followed through extension methods and parameters', async () => {
  const files = {
    'Program.cs': `var app = WebApplication.CreateBuilder(args).Build();
var api = app.MapGroup("/api").RequireAuthorization();
api.MapGroup("/notes").MapNotes();
Tags.Register(api);
app.MapMethods("/health", ["GET", "HEAD"], Notes.List);`,
    'Notes.cs': `public static class Notes {
  public static RouteGroupBuilder MapNotes(this RouteGroupBuilder group) {
    group.MapGet("/", List);
    group.MapGroup("{id}").MapDelete("", (int id) => List());
    return group;
  }
  public static void List() {}
}
public static class Tags { public static void Register(IEndpointRouteBuilder app) => app.MapPost("tags", Notes.List); }`,
  };
  expect(routesOf(await indexed(files)).map((route) => route.split(' ', 2).join(' '))).toEqual([
    'DELETE /api/notes/{id}',
    'GET /api/notes',
    'GET /health',
    'HEAD /health',
    'POST /api/tags',
  ]);
  const moved = await refreshed(files, { 'Program.cs': files['Program.cs'].replace('/api', '/v2') });
  expect(routesOf(moved)).toContain('GET /v2/notes Notes.List');
});

test('an endpoint may be a class or a function', async () => {
  const graph = await indexed({
    'A.cs': `public class Create : Endpoint<Order> {
  public override void Configure() { Post("/orders"); }
  public override Task HandleAsync(Order order) => null;
}
public class Lists : IEndpointGroup {
  public static void Map(RouteGroupBuilder group) { group.MapPut(Rename, "{id}"); }
  static void Rename() {}
}
public class Hooks {
  [Function("Ping")] public void Run([HttpTrigger(Level.Anonymous, "get", Route = "ping/{id}")] Request request) {}
}`,
  });
  expect(routesOf(graph)).toEqual([
    'GET /api/ping/{id} Hooks.Run',
    'POST /orders Create.HandleAsync',
    'PUT /api/Lists/{id} Lists.Rename',
  ]);
});

test('a Razor page has the address of its file, and the handlers of its model', async () => {
  const graph = await indexed({
    'Pages/Cart/Index.cshtml':
      '@page "{id?}"\n@model CartModel\n<form method="post"></form>\n<a asp-page="../Help">?</a>',
    'Pages/Cart/Index.cshtml.cs': 'public class CartModel : PageModel { public void OnPostClearAsync() {} }',
    'Pages/Help.cshtml': '@page "/faq"\n',
  });
  expect(routesOf(graph)).toEqual([
    'GET /Cart/Index/{id?} Pages/Cart/Index.cshtml',
    'GET /Cart/{id?} Pages/Cart/Index.cshtml',
    'GET /faq Pages/Help.cshtml',
    'POST /Cart/Index/{id?} CartModel.OnPostClearAsync',
    'POST /Cart/{id?} CartModel.OnPostClearAsync',
  ]);
  expect(crossingsOf(graph, 'Pages/Cart/Index.cshtml')).toEqual([
    'request GET /faq',
    'request POST /Cart/Index/{id?}',
    'request POST /Cart/{id?}',
  ]);
});

test('a Blazor page runs its lifecycle, and is navigated to', async () => {
  const graph = await indexed({
    'Item.razor': '@page "/item/{Id:int}"\n@code {\n  protected override void OnInitialized() {}\n}\n',
    'List.razor': '@inject NavigationManager Nav\n@code {\n  void Open(int id) => Nav.NavigateTo($"item/{id}");\n}\n',
  });
  expect(crossingsOf(graph, 'Open')).toEqual(['request GET /item/{Id:int}']);
  expect(graph.reaches('Open', 'Item.OnInitialized')).toBe(true);
});

test('a link leads to the page of its own application', async () => {
  const graph = await indexed({
    'Shop/Cart.razor': '@page "/cart"\n',
    'Shop/Parts/Menu.razor': '<a href="/cart">Cart</a>\n',
    'Admin/Cart.razor': '@page "/cart"\n',
  });
  expect(graph.targets('Menu', 'dispatches')).toEqual(['Shop/Cart.razor#GET /cart']);
});

test('clients request routes, with the base that a field holds', async () => {
  const graph = await indexed({
    'Program.cs': 'app.MapGet("/api/orders/{id}", () => 1); app.MapPost("/api/orders", () => 2);',
    'Client.cs': `public class Client(HttpClient http, IDistributedCache cache) {
  private readonly string root = "api/Orders/";
  public void Show(int id) => http.GetFromJsonAsync<int>($"{root}{id}?full=true");
  public void Place() => http.SendAsync(new HttpRequestMessage(HttpMethod.Post, root));
  public void Order() => new RestRequest("api/orders", Method.Post);
  public void Recall(int id) => cache.GetAsync($"{root}{id}");
}
public interface IOrders { [Get("/api/orders/{id}")] void Find(int id); }`,
  });
  expect(crossingsOf(graph, 'Show')).toEqual(['request GET /api/orders/{id}']);
  expect(crossingsOf(graph, 'Place')).toEqual(['request POST /api/orders']);
  expect(crossingsOf(graph, 'Find')).toEqual(['request GET /api/orders/{id}']);
  expect(crossingsOf(graph, 'Order')).toEqual(['request POST /api/orders']);
  expect(crossingsOf(graph, 'Recall')).toEqual([]);
});

test('a wrapper is seen through its interface, with the base that its constructor sets', async () => {
  const files = {
    'Program.cs': 'app.MapDelete("/api/orders/{id}", () => 1); app.MapDelete("/v2/orders/{id}", () => 2);',
    'IApi.cs': 'public interface IApi { void Remove(string path); }',
    'Api.cs': `public class Api : IApi {
  public Api(Options options) { root = $"{options.Host}/api/"; }
  public void Remove(string path) => http.DeleteAsync(root + path);
  private readonly string root;
  private readonly HttpClient http;
}`,
    'Orders.cs': 'class Orders(IApi api) { void Cancel(int id) => api.Remove($"orders/{id}"); }',
  };
  expect(crossingsOf(await indexed(files), 'Cancel')).toEqual(['request DELETE /api/orders/{id}']);
  const moved = await refreshed(files, { 'Api.cs': files['Api.cs'].replace('/api/', '/v2/') });
  expect(crossingsOf(moved, 'Cancel')).toEqual(['request DELETE /v2/orders/{id}']);
});

test("an area's view takes the layout of the theme that it lies in", async () => {
  const graph = await indexed({
    'Shop.csproj': '<Project />',
    'Views/Shared/_Layout.cshtml': '<p></p>',
    'Themes/Dark/Views/Shared/_Layout.cshtml': '<p></p>',
    'Themes/Dark/Areas/Core/Views/_ViewStart.cshtml': '@{ Layout = "_Layout"; }',
  });
  expect(crossingsOf(graph, 'Themes/Dark/Areas/Core/Views/_ViewStart.cshtml')).toEqual([
    'renders Themes/Dark/Views/Shared/_Layout.cshtml',
  ]);
});
