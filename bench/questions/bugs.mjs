// An invented bug tracker. Each question comes with a pattern that binds its right rows to `n`.
import { edges, nodes } from './delta.mjs';

const DAY = 86_400_000;
const AGES_IN_DAYS = [0, 0, 1, 3, 5, 12, 20, 40, 40, 90, 200, 400];
const observedAt = (at) => ({ _observed_at: new Date(Date.now() - AGES_IN_DAYS[at] * DAY).toISOString() });

export const delta = {
  added_nodes: [
    ...nodes(
      'Bug',
      ['title', 'status', 'severity', 'votes', 'created', '_confidence', '_observation_class'],
      `
      BUG-1 | Login page crashes on Safari | open | critical | 14 | 2025-03-02 | 0.95 | observed
      BUG-2 | Export to CSV drops the last row | open | major | 3 | 2025-03-09 | 0.8 | observed
      BUG-3 | Memory leak in the sync worker | in progress | critical | 22 | 2025-01-15 | 0.92 | inferred
      BUG-4 | Dark mode resets after restart | closed | minor | 1 | 2024-11-20 | 0.99 | observed
      BUG-5 | Sync doesn't resume after sleep | blocked | major | 9 | 2025-02-11 | 0.7 | observed
      BUG-6 | Cannot open files over 2 GB | closed | major | 6 | 2024-12-01 | 0.9 | observed
      BUG-7 | Typo in the settings dialog | open | minor | 0 | 2025-03-10 | 0.6 | observed
      BUG-8 | Password reset email arrives twice | in progress | major | 5 | 2025-02-27 | 0.85 | observed
      BUG-9 | Disk will fill up under heavy sync | open | major | 2 | 2025-01-30 | 0.4 | predicted
      BUG-10 | Crash at login with an empty password | closed | critical | 11 | 2024-10-05 | 0.97 | observed
      BUG-11 | Slow scrolling in long documents | wontfix | minor | 4 | 2024-06-18 | 0.5 | inferred
      BUG-12 | Undo loses the selection | open | minor | 7 | 2024-02-14 | 0.75 | observed`,
      observedAt,
    ),
    ...nodes(
      'User',
      ['name', 'handle'],
      `
      u1 | Maya | mayaz
      u2 | Tom | tomk
      u3 | Priya | priya-r
      u4 | Will | wbaker`,
      () => observedAt(11),
    ),
    ...nodes(
      'Component',
      ['name'],
      `
      c1 | Editor
      c2 | Sync
      c3 | Accounts`,
      () => observedAt(11),
    ),
    ...nodes(
      'PullRequest',
      ['title', 'state'],
      `
      PR-41 | Guard against an empty password | merged
      PR-42 | Stream large files | merged
      PR-43 | Release buffers after each batch | draft`,
      () => observedAt(10),
    ),
    ...nodes(
      'Release',
      ['name'],
      `
      r1 | v2.3
      r2 | v2.4`,
      () => observedAt(10),
    ),
  ],
  added_edges: [
    ...edges('ASSIGNED_TO', 'BUG-1: u1, BUG-2: u2, BUG-3: u3, BUG-5: u3, BUG-8: u1, BUG-10: u1, BUG-6: u2, BUG-12: u4'),
    ...edges('REPORTED_BY', 'BUG-1: u2, BUG-2: u4, BUG-3: u2, BUG-4: u1, BUG-5: u4, BUG-7: u3, BUG-8: u2, BUG-10: u4'),
    ...edges(
      'AFFECTS',
      'BUG-1: c3, BUG-2: c1, BUG-3: c2, BUG-4: c1, BUG-5: c2, BUG-6: c1, BUG-8: c3, BUG-9: c2, BUG-10: c3, BUG-11: c1, BUG-12: c1',
    ),
    ...edges('BLOCKS', 'BUG-3: BUG-5 BUG-9, BUG-1: BUG-8', {
      'BUG-1 BUG-8': { comment: 'needs the new cookie format' },
    }),
    ...edges('DUPLICATE_OF', 'BUG-10: BUG-1'),
    ...edges('FIXES', 'PR-41: BUG-10, PR-42: BUG-6, PR-43: BUG-3'),
    ...edges('WROTE', 'u1: PR-41, u2: PR-42, u3: PR-43'),
    ...edges('SHIPPED_IN', 'PR-41: r1, PR-42: r2'),
  ],
};

export const questions = [
  ['Which bugs exist?', '(n:Bug)'],
  ['How many bugs are open?', "(n:Bug {status: 'open'})"],
  ['open critical bugs', "(n:Bug {status: 'open', severity: 'critical'})"],
  ["What's in progress right now?", "(n {status: 'in progress'})"],
  ['bugs with status closed', "(n:Bug {status: 'closed'})"],
  ['confidence > 0.9', '(n) WHERE n._confidence > 0.9'],
  ['bugs with confidence <= 60%', '(n:Bug) WHERE n._confidence <= 0.6'],
  ['Which bugs are we at least 90% confident about?', '(n:Bug) WHERE n._confidence >= 0.9'],
  ['What was observed today?', "(n) WHERE n.id IN ['BUG-1', 'BUG-2']"],
  ['bugs seen yesterday', "(n {id: 'BUG-3'})"],
  ['Any bugs from the past 2 weeks?', "(n:Bug) WHERE observedAt(n) > datetime() - duration('P14D')"],
  ['bugs created before 2025-01-01', "(n:Bug) WHERE n.created < '2025'"],
  ['Which bugs were created in March 2025?', "(n:Bug) WHERE n.created STARTS WITH '2025-03'"],
  ['inferred bugs', "(n:Bug {_observation_class: 'inferred'})"],
  ['bugs with more than 10 votes', '(n:Bug) WHERE n.votes > 10'],
  ['What is assigned to Maya?', "(n)-[:ASSIGNED_TO]->({name: 'Maya'})"],
  ['Who is BUG-3 assigned to?', "({id: 'BUG-3'})-[:ASSIGNED_TO]->(n)"],
  ["who's the assignee of bug 12", "({id: 'BUG-12'})-[:ASSIGNED_TO]->(n)"],
  ['Which bugs did Tom report?', "(n)-[:REPORTED_BY]->({name: 'Tom'})"],
  ['How many bugs has Will reported?', "(n)-[:REPORTED_BY]->({name: 'Will'})"],
  ['Who reported the memory leak?', "({id: 'BUG-3'})-[:REPORTED_BY]->(n)"],
  ['bugs reported by Tom and assigned to Maya', "({name: 'Maya'})<-[:ASSIGNED_TO]-(n)-[:REPORTED_BY]->({name: 'Tom'})"],
  ['Which of the bugs assigned to Maya are still open?', "(n {status: 'open'})-[:ASSIGNED_TO]->({name: 'Maya'})"],
  ['What blocks BUG-5?', "(n)-[:BLOCKS]->({id: 'BUG-5'})"],
  ['What is blocked by BUG-3?', "({id: 'BUG-3'})-[:BLOCKS]->(n)"],
  ['What is BUG-8 blocked by?', "(n)-[:BLOCKS]->({id: 'BUG-8'})"],
  ['Are there duplicates of BUG-1?', "(n)-[:DUPLICATE_OF]->({id: 'BUG-1'})"],
  ['open bugs in the editor', "(n {status: 'open'})-[:AFFECTS]->({name: 'Editor'})"],
  ['Which components are affected by critical bugs?', "({severity: 'critical'})-[:AFFECTS]->(n)"],
  ['Which pull request fixed BUG-6?', "(n)-[:FIXES]->({id: 'BUG-6'})"],
  ['Who wrote the pull request that fixes BUG-10?', "(n)-[:WROTE]->()-[:FIXES]->({id: 'BUG-10'})"],
  ['PRs written by Priya', "({name: 'Priya'})-[:WROTE]->(n)"],
  ['What shipped in v2.4?', "(n)-[:SHIPPED_IN]->({name: 'v2.4'})"],
  ['bugs about passwords', "(n) WHERE n.id IN ['BUG-8', 'BUG-10']"],
  ['closed bugs that mention login', "(n {id: 'BUG-10'})"],
  ["the bug where sync doesn't resume", "(n {id: 'BUG-5'})"],
  ['Which bugs have to do with cookies?', "(n) WHERE n.id IN ['BUG-1', 'BUG-8']"],
  ['Which bugs are not closed?', "(n:Bug) WHERE n.status <> 'closed'"],
  ['unassigned bugs', '(n:Bug) WHERE NOT (n)-[:ASSIGNED_TO]->()'],
  ['What is the oldest open bug?', "(n {id: 'BUG-12'})"],
];
