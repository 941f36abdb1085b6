import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'graphql',
  files: {
    'api/schema.graphql': `type Query {
  order(id: ID!): Order
}

type Order {
  total: Int
}
`,
    'web/order.graphql': `query GetOrder($id: ID!) {
  order(id: $id) { ...Totals }
}
`,
    'web/totals.graphql': 'fragment Totals on Order { total }\n',
    'admin/totals.graphql': 'fragment Totals on Order { total }\n',
    // Protocol Buffers have no calls, and so no sample of their own.
    'proto/orders.proto': `syntax = "proto3";
package shop;
import "order.proto";

service Orders {
  rpc Place(Order) returns (Order);
}
`,
    'proto/order.proto': 'syntax = "proto3";\npackage shop;\nmessage Order { int32 total = 1; }\n',
  },
  calls: [['web/order.graphql#GetOrder', 'web/totals.graphql#Totals']],
  notCalls: [['web/order.graphql#GetOrder', 'admin/totals.graphql#Totals']],
  reaches: [],
};
