import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { extract } from './extract.ts';

const FILES = {
  'proto/shop/v1/orders.proto': `syntax = "proto3";
package shop.v1;
import public "shop/money.proto";
option go_package = "example/shop;shop";

/* message Hidden {} */
message Order {
  option deprecated = true;
  reserved 2, 9 to 11;
  enum State { OPEN = 0; PAID = 1 [deprecated = true]; }
  State state = 1;
  map<string, Money.Unit> units = 3;
  oneof payment { .shop.Money cash = 4; string message = 5; }
}

service Orders {
  rpc Watch(Order) returns (stream Money) {
    option (http) = { get: "/v1/{id}" };
  }
  rpc Ping(google.protobuf.Empty) returns (google.protobuf.Empty);
}
`,
  'proto/shop/money.proto': 'package shop;\nmessage Money { enum Unit { EUR = 0; } }\n',
  'proto/bank/money.proto': 'package bank;\nmessage Money {}\n',
};

test('messages, enums and services are symbols with their members', async () => {
  const { symbols } = await indexed(FILES);
  const own = symbols.filter(({ file, kind }) => file.endsWith('orders.proto') && kind !== 'file');
  expect(own.map(({ qualifiedName, startLine, endLine }) => `${qualifiedName} ${startLine}-${endLine}`)).toEqual([
    'Order 7-14',
    'Order.State 10-10',
    'Order.State.OPEN 10-10',
    'Order.State.PAID 10-10',
    'Order.state 11-11',
    'Order.units 12-12',
    'Order.cash 13-13',
    'Order.message 13-13',
    'Orders 16-21',
    'Orders.Watch 17-19',
    'GET /v1/{id} 17-17',
    'Orders.Ping 20-20',
  ]);
});

test('a type is found in the enclosing messages and packages', async () => {
  const graph = await indexed(FILES);
  expect(graph.targets('Order.state', 'references')).toEqual(['proto/shop/v1/orders.proto#Order.State']);
  expect(graph.targets('Order.units', 'references')).toEqual(['proto/shop/money.proto#Money.Unit']);
  expect(graph.targets('Order.cash', 'references')).toEqual(['proto/shop/money.proto#Money']);
  expect(graph.targets('Watch', 'references')).toEqual([
    'proto/shop/money.proto#Money',
    'proto/shop/v1/orders.proto#Order',
  ]);
  expect(graph.targets('proto/shop/v1/orders.proto', 'imports')).toEqual(['proto/shop/money.proto']);
});

test('any tokens give declarations within the file', () => {
  const tokens = fc.constantFrom(
    ...'message service enum oneof rpc returns map import a B { } ( ) < > = ; " /* \n'.split(' '),
  );
  const property = fc.property(fc.array(tokens, { maxLength: 30, size: 'max' }), (chosen) => {
    const text = chosen.join(' ');
    const facts = new FactsBuilder(text.split('\n').length);
    extract('a.proto', text, facts);
    for (const { startLine, line, endLine } of facts.declarations)
      expect(startLine <= line && line <= endLine).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
