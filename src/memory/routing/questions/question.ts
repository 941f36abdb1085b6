import type { Query } from '../query.ts';

export interface Finding<Row> {
  outcome: 'answered_with_path' | 'answered_from_memory' | 'not_in_graph' | 'unknown_name' | 'ambiguous_name';
  summary: string;
  rows: Row[];
  paths: string[];
}

/** One query, and how to read its rows, wherever it was run. */
export interface RoutingQuestion<Found, Answer> {
  query: Query;
  interpret(found: Found[]): Answer;
}
