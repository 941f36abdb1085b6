import { basename } from 'node:path';
import type { Draft } from '../graph/store/draft.ts';
import { findAlias, objectionTo, setAlias } from './aliases.ts';
import { fieldsOf } from './entities.ts';
import type { Viewpoint } from './machines.ts';
import type { StoredProject } from './projects.ts';
import { moveProject, registerProject } from './registry.ts';
import { compactKeyOf } from './speech/words.ts';

/** A project that was titled after its folder takes the new folder's name, and still answers to the old one. */
export function followMove(draft: Draft, machine: string, from: string, to: string, viewpoint: Viewpoint): void {
  const project = moveProject(draft, machine, from, to);
  const { title, key } = fieldsOf<StoredProject>(draft, project);
  if (title !== basename(from) || ['', key].includes(compactKeyOf(basename(to)))) return;
  registerProject(draft, { title: basename(to), workspaceRoot: to, machine }, viewpoint);
  const isFree = findAlias(draft, title) === undefined && !objectionTo(draft, title, project);
  if (isFree) setAlias(draft, project, title, 'confirmed');
}
