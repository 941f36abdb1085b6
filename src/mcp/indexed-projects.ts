import { existsSync } from 'node:fs';
import { warn } from '../base/checkpoint.ts';
import { messageOf } from '../base/errors.ts';
import { Memory } from '../memory/graph/memory.ts';
import { registeredRoots } from '../memory/routing/projects.ts';
import { findRoot } from '../operations/location.ts';
import type { Settings } from '../operations/settings.ts';
import { knownProjectsIn } from '../tuning/locations.ts';

/** `clew init` registers each folder for routing. A team's server is not asked, since the handshake can't wait for it. */
function rootsInMemory(settings: Settings): string[] {
  const memory = new Memory(settings);
  try {
    if (!existsSync(memory.routing.file)) return [];
    return memory.routing.read(registeredRoots);
  } finally {
    memory.close();
  }
}

/** The roots of the projects that this user has indexed, and that still have their index. */
export function indexedProjects(settings: Settings): string[] {
  try {
    const checkouts = knownProjectsIn(settings.dataDir).content.flatMap(({ roots }) => roots);
    const roots = new Set([...rootsInMemory(settings), ...checkouts]);
    return [...roots].filter((folder) => findRoot({ folder, isRoot: true })).toSorted();
  } catch (error) {
    warn(`The indexed projects are unknown: ${messageOf(error)}`);
    return [];
  }
}
