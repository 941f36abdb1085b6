// Adding one graph of routing and notes to another.
import { checkpoint } from '../../base/checkpoint.ts';
import { groupBy } from '../../base/collections.ts';
import type { Draft } from '../graph/store/draft.ts';
import type { Snapshot } from '../graph/store/snapshot.ts';
import type { Labelled, Linked } from '../graph/transfer/content-keys.ts';
import { findAlias, objectionTo } from './aliases.ts';
import { find, type Label } from './entities.ts';

/** Projects come before the aliases that are checked against them. */
const LABELS: readonly Label[] = ['Machine', 'Project', 'Task', 'Alias', 'Utterance', 'Episode', 'Heard', 'Note'];
/** These are part of the node at their end. All other relationships are part of the one at their start. */
const PART_OF_END = ['OWNS', 'HAS', 'LEARNED_ALIAS', 'TAUGHT'];

/** A graph of routing and notes, by its own numbers. */
export interface MergeSource {
  nodes: ReadonlyMap<number, Labelled>;
  relationships: readonly Linked[];
}

export interface Merge {
  /** How many nodes of each label were new. */
  added: Partial<Record<Label, number>>;
  refusedAliases: { text: string; projectId: string; reason: string }[];
}

export function labelOf({ labels }: Labelled): Label | undefined {
  return LABELS.find((label) => labels.includes(label));
}

function textOf({ properties }: Labelled, key: string): string {
  return properties.get(key) as string;
}

/** Judges the source's aliases, once the draft has its projects. */
function aliasJudge(
  draft: Draft,
  { nodes, relationships }: MergeSource,
): (alias: number) => Merge['refusedAliases'][number] | undefined {
  const owners = new Map(
    relationships.filter(({ type }) => type === 'LEARNED_ALIAS').map(({ start, end }) => [end, start]),
  );
  const projects = [...nodes.values()].filter((node) => labelOf(node) === 'Project');
  const titles = new Set(projects.map((project) => textOf(project, 'key')));
  return (number) => {
    const alias = nodes.get(number)!;
    const text = textOf(alias, 'text');
    const projectId = textOf(nodes.get(owners.get(number)!)!, 'id');
    const project = find(draft, 'Project', projectId)!;
    const known = findAlias(draft, text);
    // A project may be registered under an older alias's text. Where that was so already, it is no reason to drop the alias.
    const standsAlready =
      known === undefined
        ? titles.has(textOf(alias, 'key'))
        : [...draft.links(known, 'in', ['LEARNED_ALIAS'])].some(({ start }) => start === project);
    const reason = standsAlready ? undefined : objectionTo(draft, text, project);
    return reason === undefined ? undefined : { text, projectId, reason };
  };
}

/** A question gets a new id when it is closed, so it is also known by its words and its time. */
function questionKey(node: Labelled): string | undefined {
  if (labelOf(node) !== 'Utterance' || !node.properties.has('options')) return undefined;
  return JSON.stringify([textOf(node, 'text'), textOf(node, 'ts')]);
}

function isOpen(question: Labelled): boolean {
  return textOf(question, 'status') === 'open';
}

/** Finds, for a question that is open on one side, the same question closed on the other. */
function questionFinder(draft: Draft): (node: Labelled) => number | undefined {
  const questions = groupBy(draft.nodeIds('Utterance'), (node) => questionKey(draft.node(node)!));
  questions.delete(undefined);
  return (node) => questions.get(questionKey(node))?.find((known) => isOpen(draft.node(known)!) !== isOpen(node));
}

/**
 * Copies the nodes whose ids the draft lacks. Those that it has stay as they are, but for an open question that the
 * source has closed. So merging again adds nothing.
 */
export function mergeInto(draft: Draft, source: MergeSource): Merge {
  const merge: Merge = { added: {}, refusedAliases: [] };
  const refusalOf = aliasJudge(draft, source);
  const sameQuestion = questionFinder(draft);
  const byLabel = groupBy(source.nodes, ([, node]) => labelOf(node));
  const counterparts = new Map<number, number>();
  const copied = new Set<number>();
  for (const label of LABELS) {
    for (const [number, node] of byLabel.get(label) ?? []) {
      checkpoint();
      const refusal = label === 'Alias' ? refusalOf(number) : undefined;
      if (refusal) {
        merge.refusedAliases.push(refusal);
        continue;
      }
      const namesake = find(draft, label, textOf(node, 'id'));
      const known = namesake ?? sameQuestion(node);
      counterparts.set(number, known ?? draft.createNode(node.labels, node.properties));
      if (known === undefined) merge.added[label] = (merge.added[label] ?? 0) + 1;
      else if (namesake === undefined && !isOpen(node)) draft.setNode(known, node.labels, node.properties);
      else continue;
      copied.add(number);
    }
  }
  for (const { type, start, end, properties } of source.relationships) {
    if (!copied.has(PART_OF_END.includes(type) ? end : start)) continue;
    draft.createRelationship(type, counterparts.get(start)!, counterparts.get(end)!, properties);
  }
  return merge;
}

/** The same, from a stored graph, whose indexes come along. */
export function mergeSnapshot(draft: Draft, source: Snapshot): Merge {
  for (const [name, index] of source.definitions.index) {
    if (!draft.definitions.index.has(name)) draft.define('index', name, index);
  }
  return mergeInto(draft, {
    nodes: new Map(Array.from(source.nodeIds(), (node) => [node, source.node(node)!])),
    relationships: Array.from(source.relationships(), ([, relationship]) => relationship),
  });
}
