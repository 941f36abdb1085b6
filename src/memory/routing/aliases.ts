import { quoted } from '../../base/shorten.ts';
import type { Draft } from '../graph/store/draft.ts';
import type { State } from '../graph/store/state.ts';
import { fieldsOf, find, idFor, link, sources, upsert } from './entities.ts';
import type { StoredMachine } from './machines.ts';
import type { StoredProject } from './projects.ts';
import type { AliasKind } from './speech/match.ts';
import { compactKeyOf, keyOf } from './speech/words.ts';

export interface StoredAlias {
  text: string;
  kind: AliasKind;
}

export interface Alias extends StoredAlias {
  projectId: string;
}

/** An alias's id follows from its text, so no two projects can have the same one. */
export function findAlias(state: State, text: string): number | undefined {
  return find(state, 'Alias', idFor('Alias', compactKeyOf(text)));
}

export function aliasAt(state: State, node: number): Alias {
  const { text, kind } = fieldsOf<StoredAlias>(state, node);
  return { text, kind, projectId: fieldsOf<StoredProject>(state, sources(state, 'LEARNED_ALIAS', node)[0]!).id };
}

function labelOf(state: State, project: number): string {
  const { name } = fieldsOf<StoredMachine>(state, sources(state, 'OWNS', project)[0]!);
  return `${fieldsOf<StoredProject>(state, project).title} on ${name}`;
}

/** Why `text` can't be an alias of this project, if it can't. */
export function objectionTo(state: State, text: string, project: number): string | undefined {
  const key = compactKeyOf(text);
  for (const other of state.nodeIds('Project')) {
    const isNamesake = other !== project && fieldsOf<StoredProject>(state, other).key === key;
    if (isNamesake) return `${quoted(text)} is the title of ${labelOf(state, other)}.`;
  }
  const alias = findAlias(state, text);
  const owner = alias === undefined ? project : sources(state, 'LEARNED_ALIAS', alias)[0]!;
  return owner === project ? undefined : `${quoted(text)} is already an alias of ${labelOf(state, owner)}.`;
}

/** There must be no objection to it. */
export function setAlias(draft: Draft, project: number, text: string, kind: AliasKind): number {
  const key = compactKeyOf(text);
  const isNew = findAlias(draft, text) === undefined;
  const alias = upsert(draft, 'Alias', { id: idFor('Alias', key), key, text: keyOf(text), kind });
  if (isNew) link(draft, project, 'LEARNED_ALIAS', alias);
  return alias;
}
