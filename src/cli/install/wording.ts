import { sep } from 'node:path';
import { entryOf, entrySettings } from '../../install/entry.ts';
import { applySettings } from '../../install/editing/settings.ts';
import { syntaxOf } from '../../install/file-edit.ts';
import { hookFileOf, withHooks } from '../../install/hooks.ts';
import { targetOf } from '../../install/hosts.ts';
import type { Job, Outcome } from '../../install/job.ts';
import type { Machine } from '../../install/machine.ts';

const DONE = { create: 'created', edit: 'edited', remove: 'removed' };

/** For a person at a terminal. Programs get whole paths. */
export function shorten(text: string, { home }: Machine): string {
  return home === sep ? text : text.replaceAll(` ${home}${sep}`, ` ~${sep}`);
}

export function describeOutcomes(outcomes: readonly Outcome[], { direction }: Job, tense: 'planned' | 'done'): string {
  const describe = ({ host, changes, note, problem }: Outcome): string[] => {
    const lines = changes.map(({ action, path }) => `${(tense === 'done' ? DONE[action] : action).padEnd(7)} ${path}`);
    if (note) lines.push(note);
    if (lines.length === 0 && direction === 'install' && !problem) lines.push('Already installed.');
    return lines.length > 0 ? [host.name, ...lines.map((line) => `  ${line}`)] : [];
  };
  return outcomes.flatMap(describe).join('\n');
}

export function describeProblems(outcomes: readonly Outcome[]): string[] {
  return outcomes.flatMap(({ host, problem }) => (problem ? [`${host.name} is left as it is: ${problem}`] : []));
}

/** Each host's file, and what it would hold if it were new. */
export function describeEntries({ hosts, scope, choices }: Job, machine: Machine): string {
  const blocks = hosts.flatMap((host) => {
    const target = targetOf(host, scope, machine);
    if (!target) return `# ${host.name} has no configuration for a single project.`;
    const settings = entrySettings(undefined, host, entryOf(target, machine, choices));
    const entries = target.configs.map(
      (path) => `# ${host.name}: ${path}\n${applySettings(syntaxOf(path), '', settings).text.trimEnd()}`,
    );
    const hookFile = choices.hooks && hookFileOf(target);
    if (!hookFile) return entries;
    return [
      ...entries,
      `# ${host.name}, hooks: ${hookFile}\n${withHooks('', target, machine, choices).text.trimEnd()}`,
    ];
  });
  return blocks.join('\n\n');
}

export function closingWords({ direction }: Job, outcomes: readonly Outcome[], machine: Machine): string {
  if (outcomes.every(({ changes }) => changes.length === 0)) return 'Nothing to change.';
  if (direction === 'uninstall') return 'Indexes and graph memory stay. "clew uninit" removes a project\'s index.';
  const next = 'Restart your agents, and run "clew init" in each project.';
  if (!machine.script.split(sep).includes('_npx')) return next;
  return `${next} This copy of Clew is in the cache of npx, which npm may clear: "npm install -g" gives a lasting one.`;
}
