import { quoted } from '../../base/shorten.ts';
import type { Project, ProjectRow } from './projects.ts';

const MAX_CHOICES_NAMED = 10;

export function nodeText(label: string, key: string, value: string): string {
  return `(:${label} {${key}: ${quoted(value)}})`;
}

export function projectPath({ machine, title }: Pick<ProjectRow, 'machine' | 'title'>): string {
  return `${nodeText('Machine', 'name', machine)}-[:OWNS]->${nodeText('Project', 'title', title)}`;
}

export function aliasPath(project: ProjectRow, alias: string): string {
  return `${projectPath(project)}-[:LEARNED_ALIAS]->${nodeText('Alias', 'text', alias)}`;
}

export function taskPath(project: Pick<ProjectRow, 'machine' | 'title'>, task: string): string {
  return `${projectPath(project)}-[:HAS]->${nodeText('Task', 'title', task)}`;
}

/** Numbered, and with the folders of those that would otherwise read the same. */
export function choicesAmong(projects: readonly Project[]): string {
  const named = projects.slice(0, MAX_CHOICES_NAMED).map(({ id, label, workspaceRoot }, at) => {
    const hasTwin = projects.some((other) => other.label === label && other.id !== id);
    return `(${at + 1}) ${label}${hasTwin ? ` in ${workspaceRoot}` : ''}`;
  });
  if (projects.length > named.length) named.push(`one of ${projects.length - named.length} more`);
  return named.length > 1 ? `${named.slice(0, -1).join(', ')} or ${named.at(-1)}` : named.join();
}
