import { ClewError } from '../../../base/errors.ts';
import { excerpt } from '../../../cypher/errors.ts';
import type { Properties, PropertyValue } from '../../../cypher/values.ts';
import { Ingest, isPlaceholder } from '../ingest.ts';
import { EDGE_ID, type RelationshipContent } from '../store/content.ts';
import type { Labelled } from './content-keys.ts';

const WAY_OUT = 'Keep the two sets of ids apart with --id-prefix';

export function idTaken(id: PropertyValue, { labels }: Labelled): never {
  const fault = `The id ${excerpt(String(id))} is taken by a node with the label ${labels.join(':')}.`;
  throw new ClewError('CONFLICT', `${fault} ${WAY_OUT}, or relabel that node first if it is the same thing.`);
}

/** Whether two nodes with one id can be the same thing, and not rows of two tables. */
export function mayBecome(known: Labelled, given: Labelled): boolean {
  const isUnlabelled = (node: Labelled): boolean => node.labels.length === 0 || isPlaceholder(node);
  return isUnlabelled(known) || isUnlabelled(given) || known.labels.some((label) => given.labels.includes(label));
}

/** A tool's caller means what it replaces. A file's ids were chosen with no thought of this graph. */
export class FileIngest extends Ingest {
  /** The properties that known nodes had and the file doesn't give them. */
  readonly droppedKeys: Set<string> = new Set();

  override labelsOnReplacing(known: Labelled, given: Labelled): readonly string[] {
    if (!mayBecome(known, given)) idTaken(given.properties.get('id')!, known);
    if (isPlaceholder(known)) return given.labels;
    return [...new Set([...known.labels, ...(isPlaceholder(given) ? [] : given.labels)])];
  }

  override replaceNode(node: number, labels: readonly string[], properties: Properties): void {
    for (const key of this.draft.node(node)!.properties.keys()) if (!properties.has(key)) this.droppedKeys.add(key);
    super.replaceNode(node, labels, properties);
  }

  protected override checkOverwriting(known: RelationshipContent, type: string): void {
    if (known.type === type) return;
    const id = excerpt(String(known.properties.get(EDGE_ID)));
    throw new ClewError('CONFLICT', `The id ${id} is taken by an edge of the kind ${known.type}. ${WAY_OUT}.`);
  }
}
