import { expect, test } from 'vitest';
import { refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const PROTO = { 'shop.proto': 'service Cart { rpc AddItem(Item) returns (Item); }\nmessage Item {}\n' };

const SERVERS = {
  'server.py':
    'import shop_pb2_grpc\nclass Shop(shop_pb2_grpc.CartServicer):\n  def AddItem(self, request, context): pass\n',
  'server.go':
    'package a\nimport pb "x/pb"\ntype shop struct{ pb.UnimplementedCartServer }\nfunc (s *shop) AddItem(c C) {}\n',
  'registered.go':
    'package b\nimport pb "x/pb"\ntype shop struct{}\nfunc (s *shop) AddItem(c C) {}\nfunc main() { pb.RegisterCartServer(s, &shop{}) }\n',
  'Server.java': 'class Server extends CartGrpc.CartImplBase { public void addItem(Item item) {} }\n',
  'Server.cs': 'class Server : Cart.CartBase { public override Task AddItem(Item item) {} }\n',
  'server.js': 'function addItem(call) {}\nserver.addService(proto.Cart.service, { addItem });\n',
  'server.ts': "export class Shop {\n  @GrpcMethod('Cart', 'AddItem') add(item) {}\n}\n",
  'server.rb': 'class Server < Shop::Cart::Service\n  def add_item(request, call); end\nend\n',
  'server.rs':
    'use tonic::Request;\nstruct Shop;\n#[tonic::async_trait]\nimpl Cart for Shop { async fn add_item(&self, r: Request) {} }\n',
  'server.cpp': 'class Shop final : public Cart::Service { Status AddItem(Item* item) override { return ok; } };\n',
};

const CLIENTS = {
  'client.py': 'import shop_pb2_grpc\ndef buy(channel): shop_pb2_grpc.CartStub(channel).AddItem(1)\n',
  'client.go':
    'package a\nimport pb "x/pb"\ntype app struct{ cart pb.CartClient }\nfunc (a *app) buy() { a.cart.AddItem(nil) }\n',
  'Client.java': 'class Client { CartGrpc.CartBlockingStub stub; void buy() { stub.addItem(null); } }\n',
  'Client.cs': 'class Client { void buy(Cart.CartClient client) { client.AddItemAsync(null); } }\n',
  'Aliased.cs':
    'using Remote = Shop.Cart.CartClient;\nclass Client(Remote client) { void buy() { client.AddItemAsync(null); } }\n',
  'Returned.cs':
    'class Client { Cart.CartClient GetShopClient() => null; void buy() { GetShopClient().AddItemAsync(null); } }\n',
  'client.ts':
    "import { createClient } from '@connectrpc/connect';\nimport { Cart } from 'shop';\nconst cart = createClient(Cart, 1);\nfunction buy() { cart.addItem({}); }\n",
  'client.rb': 'def buy\n  stub = Shop::Cart::Stub.new(1)\n  stub.add_item(1)\nend\n',
  'client.rs':
    'use tonic::Request;\nasync fn buy() { let mut client = CartClient::connect("a").await?; client.add_item(1).await; }\n',
  'client.cpp': 'class App { std::unique_ptr<Cart::Stub> stub_; void buy() { stub_->AddItem(1); } };\n',
};

test.each(Object.entries(SERVERS))('a stub reaches the server in %s', async (path, text) => {
  const graph = await indexed({ ...PROTO, [path]: text, 'client.py': CLIENTS['client.py'] });
  expect(graph.dispatches('buy')).toEqual([expect.stringMatching(`^${path}#.* \\(rpc\\)$`)]);
});

test.each(Object.entries(CLIENTS))(
  'the stub in %s reaches the server, and refers to the contract',
  async (path, text) => {
    const graph = await indexed({ ...PROTO, [path]: text, 'server.py': SERVERS['server.py'] });
    expect(graph.dispatches('buy')).toEqual(['server.py#Shop.AddItem (rpc)']);
    expect(graph.targets('buy', 'references')).toContain('shop.proto#Cart.AddItem');
  },
);

test("another service's method, or the project's own client, is not joined", async () => {
  const graph = await indexed({
    ...PROTO,
    'server.py': SERVERS['server.py'],
    'a.py':
      'import grpc, pb\nclass CartClient:\n  def AddItem(self, x): pass\ndef buy(): CartClient().AddItem(1); pb.WishlistStub(1).AddItem(1)\n',
  });
  expect(graph.dispatches('buy')).toEqual([]);
});

test('gives what a fresh index does when the first service is added', async () => {
  const graph = await refreshed({ 'client.go': CLIENTS['client.go'], 'Server.java': SERVERS['Server.java'] }, PROTO);
  expect(graph.dispatches('buy')).toEqual(['Server.java#Server.addItem (rpc)']);
});

test("a gateway's paths are routes, which lead through the method to its server", async () => {
  const graph = await indexed({
    'shop.proto': `service Cart {
      rpc AddItem(Item) returns (Item) {
        option (google.api.http) = { post: "/v1/{cart=carts/*}/items" additional_bindings { put: "/v1/items/{id}" } };
      }
      rpc List(Item) returns (Item) { option (google.api.http).get = "/v1/items"; }
    }`,
    'server.go': SERVERS['server.go'],
    'web.js': "function buy() { fetch('/v1/carts/1/items', { method: 'POST' }); }",
  });
  expect(routesOf(graph)).toEqual([
    'GET /v1/items Cart.List',
    'POST /v1/carts/{cart}/items Cart.AddItem',
    'PUT /v1/items/{id} Cart.AddItem',
  ]);
  expect(graph.reaches('buy', 'shop.AddItem')).toBe(true);
});
