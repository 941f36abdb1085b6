// An invented company's services and their owners. Each question comes with a pattern that binds its right rows to `n`.
import { edges, nodes } from './delta.mjs';

export const delta = {
  added_nodes: [
    ...nodes(
      'Person',
      ['name', 'role', 'city'],
      `
      p1 | Ann Lee | engineer | Berlin
      p2 | Bob Stone | engineer | London
      p3 | Carla Diaz | manager | Berlin
      p4 | Dev Patel | SRE | Pune
      p5 | Erin Walsh | manager | London
      p6 | Femi Ade | engineer | Lagos
      p7 | Grace Kim | designer | Seoul`,
    ),
    ...nodes(
      'Team',
      ['name', 'channel'],
      `
      t1 | Payments | #pay-dev
      t2 | Platform | #infra
      t3 | Discovery | #find`,
    ),
    ...nodes(
      'Service',
      ['name', 'language', 'tier', 'status', 'deprecated', 'description'],
      `
      s1 | billing | Go | 1 | healthy | false | Creates invoices and charges cards every month
      s2 | ledger | Java | 1 | healthy | false | Double-entry record of all money movements
      s3 | checkout | TypeScript | 1 | degraded | false | The cart and the payment page
      s4 | search | Rust | 2 | healthy | false | Full-text queries over the catalog
      s5 | catalog | Go | 2 | healthy | false | Products, prices and stock levels
      s6 | auth | Go | 1 | degraded | false | Login, sessions and API tokens
      s7 | mailer | Python | 3 | down | true | Sends receipts and invoices by email
      s8 | api-gateway | Go | 1 | healthy | false | Rate limits and routes public traffic
      s9 | image resizer | Python | 3 | healthy | true | Makes thumbnails for the catalog`,
    ),
    ...nodes(
      'Database',
      ['name', 'engine'],
      `
      d1 | orders-db | Postgres
      d2 | session-cache | Redis
      d3 | product-index | Elasticsearch
      d4 | books | Postgres`,
    ),
    ...nodes(
      'Cluster',
      ['name', 'region'],
      `
      c1 | prod-eu | eu-west-1
      c2 | prod-us | us-east-1`,
    ),
  ],
  added_edges: [
    ...edges('OWNS', 'p1: s1 s2, p2: s3 s7, p4: s6 s8, p6: s4 s5'),
    ...edges('MEMBER_OF', 'p1: t1, p2: t1, p3: t1, p4: t2, p5: t2, p6: t3, p7: t3'),
    ...edges('REPORTS_TO', 'p1: p3, p2: p3, p4: p5, p6: p5, p3: p5'),
    ...edges('DEPENDS_ON', 's1: s2 s6 s7, s3: s1 s5 s6, s4: s5, s8: s3 s4 s6, s5: s9', {
      's1 s2': { reason: 'posts refunds nightly' },
      's3 s5': { reason: 'reserves inventory' },
    }),
    ...edges('USES', 's1: d1, s3: d1 d2, s6: d2, s4: d3, s5: d3 d1, s2: d4'),
    ...edges('RUNS_ON', 's1: c1, s2: c1, s3: c1 c2, s4: c2, s5: c2, s6: c1 c2, s8: c2'),
  ],
};

export const questions = [
  ['Who owns billing?', "(n)-[:OWNS]->({name: 'billing'})"],
  ['Which services does Ann own?', "({id: 'p1'})-[:OWNS]->(n)"],
  ['services owned by Dev Patel', "({id: 'p4'})-[:OWNS]->(n)"],
  ['Who is the owner of the checkout service?', "(n)-[:OWNS]->({name: 'checkout'})"],
  ['What does checkout depend on?', "({name: 'checkout'})-[:DEPENDS_ON]->(n)"],
  ['what depends on auth', "(n)-[:DEPENDS_ON]->({name: 'auth'})"],
  ["List billing's dependencies", "({name: 'billing'})-[:DEPENDS_ON]->(n)"],
  ['What does the ledger depend on?', "({name: 'ledger'})-[:DEPENDS_ON]->(n)"],
  ['How many services are there?', '(n:Service)'],
  ['How many services are written in Go?', "(n:Service {language: 'Go'})"],
  ['Show me the degraded services', "(n:Service {status: 'degraded'})"],
  ['Is anything down?', "(n {status: 'down'})"],
  ['Which services are deprecated?', '(n:Service {deprecated: true})'],
  ['tier 1 services', '(n:Service {tier: 1})'],
  ['Who is on the Payments team?', "(n)-[:MEMBER_OF]->({name: 'Payments'})"],
  ['Which team is Femi in?', "({id: 'p6'})-[:MEMBER_OF]->(n)"],
  ['members of Platform', "(n)-[:MEMBER_OF]->({name: 'Platform'})"],
  ['Who reports to Erin?', "(n)-[:REPORTS_TO]->({id: 'p5'})"],
  ['Who does Carla report to?', "({id: 'p3'})-[:REPORTS_TO]->(n)"],
  ["Who is Bob's boss?", "({id: 'p2'})-[:REPORTS_TO]->(n)"],
  ['Which databases does catalog use?', "({name: 'catalog'})-[:USES]->(n)"],
  ['Which services use Postgres?', "(n)-[:USES]->({engine: 'Postgres'})"],
  ['Where does auth run?', "({name: 'auth'})-[:RUNS_ON]->(n)"],
  ["What's running on prod-eu?", "(n)-[:RUNS_ON]->({name: 'prod-eu'})"],
  ['Who owns the services that depend on catalog?', "(n)-[:OWNS]->()-[:DEPENDS_ON]->({name: 'catalog'})"],
  ['Which databases are used by services that Ann owns?', "({id: 'p1'})-[:OWNS]->()-[:USES]->(n)"],
  ['Who does the owner of search report to?', "({name: 'search'})<-[:OWNS]-()-[:REPORTS_TO]->(n)"],
  ['Go services that run on prod-us', "(n {language: 'Go'})-[:RUNS_ON]->({name: 'prod-us'})"],
  ['engineers in Berlin', "(n {role: 'engineer', city: 'Berlin'})"],
  ['Which services are in Rust or Java?', "(n:Service) WHERE n.language IN ['Rust', 'Java']"],
  ['Which services use both orders-db and session-cache?', "({id: 'd1'})<-[:USES]-(n)-[:USES]->({id: 'd2'})"],
  ['Which service handles login?', "(n {name: 'auth'})"],
  ['anything about invoices', "(n) WHERE n.id IN ['s1', 's7']"],
  ['What is involved in refunds?', "(n) WHERE n.id IN ['s1', 's2']"],
  ['What language is the api gateway in?', "(n {name: 'api-gateway'})"],
  ['Which services have no owner?', '(n:Service) WHERE NOT (n)<-[:OWNS]-()'],
  ['Who maintains mailer?', "(n)-[:OWNS]->({name: 'mailer'})"],
  ['Which person owns the most services?', "(n) WHERE n.id IN ['p1', 'p2', 'p4', 'p6']"],
  ['What does Grace own?', "({id: 'p7'})-[:OWNS]->(n)"],
  ['Which services does the Discovery team own?', "({name: 'Discovery'})<-[:MEMBER_OF]-()-[:OWNS]->(n)"],
];
