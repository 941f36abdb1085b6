// Taking in an export of routing and notes. A file can be edited, so what the tools ensure is checked here.
import { warn } from '../../base/checkpoint.ts';
import { groupBy } from '../../base/collections.ts';
import { invalidArgument } from '../../base/errors.ts';
import { excerpt } from '../../cypher/errors.ts';
import type { GraphStore } from '../graph/graph-store.ts';
import { at, Ingest, reportOf, type IngestReport } from '../graph/ingest.ts';
import { ID } from '../graph/store/content.ts';
import { exportedGraphOf, type ExportedGraph, type FileNode } from '../graph/transfer/exported-graph.ts';
import { readItems } from '../graph/transfer/import-file.ts';
import { defineNoteIndexes } from '../notes/keep-notes.ts';
import { idFor, type Label } from './entities.ts';
import { labelOf, mergeInto } from './merge.ts';
import { compactKeyOf } from './speech/words.ts';

const ADVICE = '--routing takes what "clew graph export --routing" prints.';

/** The texts that a node must have besides its id. It keeps whatever else it has. */
const TEXTS: Record<Label, readonly string[]> = {
  Machine: ['name', 'key', 'lastSeen'],
  Project: ['title', 'key', 'workspaceRoot'],
  Task: ['title', 'state'],
  Alias: ['text', 'key', 'kind'],
  Utterance: ['text', 'ts', 'status'],
  Episode: ['text', 'ts'],
  Heard: ['text', 'ts'],
  Note: ['text'],
};
const OPTION_LISTS = ['options', 'optionTitles', 'optionMachines'];

/** `needs` is the label whose nodes each have exactly one such relationship. */
const RELATIONSHIPS = new Map<string, { from: Label; to: Label; needs?: Label }>([
  ['OWNS', { from: 'Machine', to: 'Project', needs: 'Project' }],
  ['HAS', { from: 'Project', to: 'Task', needs: 'Task' }],
  ['LEARNED_ALIAS', { from: 'Project', to: 'Alias', needs: 'Alias' }],
  ['TAUGHT', { from: 'Utterance', to: 'Alias' }],
  ['RESOLVED_TO', { from: 'Utterance', to: 'Project' }],
  ['ABOUT', { from: 'Episode', to: 'Project', needs: 'Episode' }],
  ['LAST_MEANT', { from: 'Heard', to: 'Project', needs: 'Heard' }],
]);

function checkNode(node: FileNode): void {
  const { properties } = node;
  const label = labelOf(node);
  if (!label)
    throw invalidArgument(`Routing and notes have no node with the label ${excerpt(node.labels.join(':'))}. ${ADVICE}`);
  const missing = [ID, ...TEXTS[label]].find((key) => typeof properties.get(key) !== 'string');
  if (missing) throw invalidArgument(`This ${label} has no text as its ${missing}. ${ADVICE}`);
  if (
    properties.get('status') === 'open' &&
    label === 'Utterance' &&
    !OPTION_LISTS.every((key) => Array.isArray(properties.get(key)))
  ) {
    throw invalidArgument(`This open question has lost its options. ${ADVICE}`);
  }
  if (!TEXTS[label].includes('key')) return;
  const name = TEXTS[label][0]!;
  const key = compactKeyOf(properties.get(name) as string);
  const hasOwnId = label === 'Project' || properties.get(ID) === idFor(label, key);
  if (properties.get('key') === key && hasOwnId) return;
  throw invalidArgument(
    `The ${name} of this ${label} doesn't fit its key or id. Import it as it was, and change it afterwards.`,
  );
}

function checkShape({ nodes, relationships }: ExportedGraph): void {
  for (const node of nodes.values()) at(node.place, () => checkNode(node));
  for (const [first, second] of groupBy(nodes.values(), ({ properties }) => properties.get(ID)).values()) {
    if (second) throw invalidArgument(`${second.place}: Its id is also that of ${first!.place}. Remove one.`);
  }
  for (const { place, type, start, end } of relationships) {
    const [from, to] = [labelOf(nodes.get(start)!), labelOf(nodes.get(end)!)];
    const rule = RELATIONSHIPS.get(type);
    if (rule ? rule.from === from && rule.to === to : from === 'Note' && to === 'Note') continue;
    throw invalidArgument(`${place}: Routing has no relationship ${excerpt(type)} from ${from} to ${to}. ${ADVICE}`);
  }
  for (const [type, { to, needs }] of RELATIONSHIPS) {
    const ofType = relationships.filter((link) => link.type === type);
    const byNode = groupBy(ofType, ({ start, end }) => (needs === to ? end : start));
    for (const [number, node] of nodes) {
      const count = byNode.get(number)?.length ?? 0;
      if (labelOf(node) !== needs || count === 1) continue;
      throw invalidArgument(`${node.place}: This ${needs} needs one ${type} relationship, and has ${count}. ${ADVICE}`);
    }
  }
}

export function importRouting(store: GraphStore, file: string): IngestReport {
  const items = readItems(file, {});
  const [stranger] = [...items.nodes, ...items.edges, ...items.deltas];
  if (stranger) throw invalidArgument(`${stranger.place}: This is no exported value. ${ADVICE}`);
  const exported = exportedGraphOf(items);
  checkShape(exported);
  const written = store.write((draft) => {
    const merge = mergeInto(draft, exported);
    if (merge.added.Note) defineNoteIndexes(draft);
    const changes = [...draft.nodeChanges()];
    const added = changes.filter(({ before }) => !before).length;
    const counts = {
      ...new Ingest(draft).counts,
      nodes_added: added,
      nodes_updated: changes.length - added,
      nodes_skipped: exported.nodes.size - changes.length,
      edges_added: [...draft.relationshipChanges()].length,
    };
    return { counts, refused: merge.refusedAliases };
  });
  for (const { reason } of written.result.refused) warn(`An alias was left out: ${reason}`);
  return reportOf(written.result.counts, written);
}
