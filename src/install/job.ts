import { ClewError } from '../base/errors.ts';
import { failureOf } from '../operations/failure.ts';
import { entryOf, type ServerChoices } from './entry.ts';
import type { FileChange } from './file-edit.ts';
import { noteOnHooks } from './hooks.ts';
import { targetOf, type Host, type Scope, type Target } from './hosts.ts';
import { stageInstall } from './install.ts';
import type { Machine } from './machine.ts';
import { PendingEdits } from './pending-edits.ts';
import { stageUninstall, hasEntry } from './uninstall.ts';

const MAX_TRIES = 5;

export interface Job {
  direction: 'install' | 'uninstall';
  hosts: readonly Host[];
  scope: Scope;
  choices: ServerChoices;
}

export interface Outcome {
  host: Host;
  changes: FileChange[];
  note?: string | undefined;
  /** Why none of the host's files is changed. */
  problem?: string;
}

type Result = Omit<Outcome, 'host'>;
type Step = (pending: PendingEdits, target: Target) => Result;

function noteOnInstall(target: Target, machine: Machine): string | undefined {
  const { host, scope } = target;
  if (host.id === 'codex' && scope === 'local') return 'Codex reads this file only in a project that you trust.';
  if (host.trait !== 'no-workspace' || [entryOf(target, machine, {})['args']].flat().includes('--path'))
    return undefined;
  return 'It has no current folder. To give it a project, install again from inside an indexed one.';
}

function stepOf({ direction, choices }: Job, machine: Machine, { receipt }: PendingEdits): Step {
  const recorded = new Set(Object.keys(receipt.files));
  return (pending, target) => {
    if (direction === 'install') {
      const notes = [noteOnInstall(target, machine), choices.hooks && noteOnHooks(target)].filter(Boolean);
      return { changes: stageInstall(pending, target, machine, choices), note: notes.join(' ') || undefined };
    }
    const changes = stageUninstall(pending, target, machine, recorded);
    const note = 'An entry that this installation did not add stays. Uninstall again to remove it too.';
    return { changes, note: hasEntry(pending, target) ? note : undefined };
  };
}

/** One host's trouble does not hold up the others. */
function forEachHost({ hosts, scope }: Job, machine: Machine, work: (target: Target) => Result): Outcome[] {
  return hosts.map((host) => {
    const target = targetOf(host, scope, machine);
    if (!target) return { host, changes: [], note: 'Skipped: it has no configuration for a single project.' };
    try {
      return { host, ...work(target) };
    } catch (error) {
      return { host, changes: [], problem: failureOf(error).message };
    }
  });
}

/** What `carryOut` would do now. */
export function preview(job: Job, machine: Machine): Outcome[] {
  const pending = new PendingEdits(machine.dataDir);
  const step = stepOf(job, machine, pending);
  return forEachHost(job, machine, (target) => step(pending, target));
}

export function carryOut(job: Job, machine: Machine): Outcome[] {
  const step = stepOf(job, machine, new PendingEdits(machine.dataDir));
  return forEachHost(job, machine, (target) => {
    // A running host may save its configuration at any moment.
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const pending = new PendingEdits(machine.dataDir);
      const result = step(pending, target);
      if (pending.save(job.direction)) return result;
    }
    throw new ClewError('BUSY', `Its files keep changing. Close ${target.host.name} and try again.`);
  });
}
