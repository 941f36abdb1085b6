// Some agents read only the first instruction file that they find, so a new file can hide the user's own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersUpFrom, gitFolderOf } from '../code/files/git-layout.ts';
import { ifReachable, statOf } from '../code/files/reach.ts';
import { hasOwnText } from './editing/section.ts';

const AGENTS = 'AGENTS.md';
/** Zed reads the first of these that is there, and only then looks for AGENTS.md. */
export const ZED_PREFERS = [
  '.rules',
  '.cursorrules',
  '.windsurfrules',
  '.clinerules',
  '.github/copilot-instructions.md',
  'AGENT.md',
];
/** What Zed, opencode or Amp reads only where there is no AGENTS.md. */
const FALLBACKS = ['CLAUDE.md', 'AGENT.md', 'GEMINI.md', 'CONTEXT.md'];
/** opencode also looks for these in the folders above, and drops them for an AGENTS.md in any. */
const INHERITED_FALLBACKS = ['CLAUDE.md', 'CONTEXT.md'];

function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/** A file with nothing but Clew's section doesn't count, so the order of installing makes no difference. */
function usersFileIn(folder: string, names: readonly string[]): string | undefined {
  return names
    .map((name) => join(folder, name))
    .find((path) => isFile(path) && hasOwnText(ifReachable(() => readFileSync(path, 'utf8')) ?? ''));
}

function foldersAboveInCheckout(project: string): string[] {
  const folders = [...foldersUpFrom(project)];
  return folders.slice(1, folders.findIndex((folder) => gitFolderOf(folder)) + 1);
}

function inheritedFallbackOf(project: string): string | undefined {
  const above = foldersAboveInCheckout(project);
  if (above.some((folder) => isFile(join(folder, AGENTS)))) return undefined;
  return above.flatMap((folder) => usersFileIn(folder, INHERITED_FALLBACKS) ?? [])[0];
}

/** Where a project's section goes: into a file that the host prefers, AGENTS.md, or what a new AGENTS.md would hide. */
export function projectInstructions(project: string, preferred: readonly string[] = []): string | undefined {
  const agents = join(project, AGENTS);
  const existing = usersFileIn(project, preferred) ?? (isFile(agents) ? agents : usersFileIn(project, FALLBACKS));
  return existing ?? (inheritedFallbackOf(project) ? undefined : agents);
}

/** The user's file that is hidden by an AGENTS.md with nothing of theirs in it. */
export function hiddenInstructions(project: string): string | undefined {
  if (!isFile(join(project, AGENTS)) || usersFileIn(project, [AGENTS])) return undefined;
  return usersFileIn(project, FALLBACKS) ?? inheritedFallbackOf(project);
}
