import { checkpoint } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { Engine } from '../../cypher/engine.ts';
import { jsonRows, type JsonResult } from '../../cypher/json-rows.ts';
import type { RunOptions } from '../../cypher/query.ts';
import type { Schema, Usage } from '../../cypher/schema.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { EDGE_KINDS, type EdgeKind, FLOW_KINDS } from '../store/graph-types.ts';
import { FILE_PROPERTIES, SYMBOL_PROPERTIES } from './entities.ts';
import { IndexGraph } from './index-graph.ts';

const MAY_BE_INFERRED: readonly EdgeKind[] = [...FLOW_KINDS, 'references'];

const engine = new Engine();

export function queryCode(code: CodeGraph, text: string, options: RunOptions): JsonResult {
  const query = engine.prepare(text);
  if (query.writes) throw new ClewError('READ_ONLY', 'This query writes, but the code index follows the files alone.');
  return jsonRows(query, new IndexGraph(code), options);
}

export function codeSchema(code: CodeGraph): Schema {
  const graph = new IndexGraph(code);
  const labels: Record<string, Usage> = {};
  const types: Record<string, Usage> = {};
  for (const kind of EDGE_KINDS) {
    types[kind.toUpperCase()] = {
      count: 0,
      properties: [
        'line',
        'lines',
        ...(kind === 'dispatches' ? ['reason'] : []),
        ...(MAY_BE_INFERRED.includes(kind) ? ['inferred'] : []),
      ],
    };
  }
  for (const node of graph.nodes()) {
    checkpoint();
    for (const label of node.labels()) {
      (labels[label] ??= { count: 0, properties: [...(label === 'File' ? FILE_PROPERTIES : SYMBOL_PROPERTIES)] })
        .count++;
    }
    for (const { type } of graph.expand(node, 'out', [])) types[type]!.count++;
  }
  const indexed = [...new Set([...SYMBOL_PROPERTIES, ...FILE_PROPERTIES])].filter((key) =>
    graph.isIndexed(undefined, key),
  );
  const indexes = indexed.map((key) => ({ name: key, label: null, property: key }));
  return { labels, relationship_types: types, indexes, constraints: [] };
}
