// A project's notes, as nodes of the routing graph.
import type { PropertyValue } from '../../cypher/values.ts';
import { keyOf, scopeOf } from '../graph/store/keys.ts';
import type { State } from '../graph/store/state.ts';
import { find } from '../routing/entities.ts';
import { type Checkout, FOLDER_MARK, isOf, type Shelf, type StoredNote } from './note.ts';

export const INDEXED = ['repo', 'origin'] as const;
const SEARCHED = [
  'id',
  'text',
  'ts',
  'topic',
  'keys',
  'files',
  'symbol',
  'hash',
  'lines',
  'clues',
  ...INDEXED,
] as const;
/** They are stored after a `_`, which keeps their words out of the graph's terms. */
const UNSEARCHED = ['replaces', 'branch', 'clone', 'versions', 'sketch', 'lookalikes'] as const;

export function fieldsFor(note: StoredNote): Record<string, PropertyValue | undefined> & { id: string } {
  return {
    ...Object.fromEntries(SEARCHED.map((name) => [name, note[name]])),
    ...Object.fromEntries(UNSEARCHED.map((name) => [`_${name}`, note[name]])),
    id: note.id,
    mark: note.keys.at(-1)?.endsWith('/') && note.symbol === undefined ? FOLDER_MARK : undefined,
  };
}

export function noteAt(state: State, node: number): StoredNote | undefined {
  const properties = state.node(node)?.properties;
  const fields = [...(properties ?? [])].map(([name, value]) => [name.replace(/^_/, ''), value]);
  return properties && ({ ...Object.fromEntries(fields), scope: 'project' } as StoredNote);
}

/** It decodes only the notes that are asked for, so that a search costs little more among many. */
export function graphShelf(state: State, checkout: Checkout): Shelf {
  const wanted = { repo: checkout.repos, origin: checkout.origin === undefined ? [] : [checkout.origin] };
  let own: Set<number> | undefined;
  const nodes = (): Set<number> =>
    (own ??= new Set(
      INDEXED.flatMap((key) =>
        wanted[key].flatMap((value) => state.keyed(keyOf(scopeOf({ label: 'Note', key }), value))),
      ),
    ));
  const note = (node: number | undefined): StoredNote | undefined => {
    const found = node === undefined ? undefined : noteAt(state, node);
    return found && isOf(checkout, found) ? found : undefined;
  };
  return {
    handles: () => [...nodes()].sort((a, b) => a - b),
    holders: (term) => state.snapshot.holders(term).filter((node) => nodes().has(node)),
    note,
    withId: (id) => note(find(state, 'Note', id)),
  };
}
