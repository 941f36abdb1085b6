import { folderOf } from '../../linker/project-paths.ts';

const segmentsOf = (folder: string): string[] => (folder === '' ? [] : folder.split('/'));

/** How many leading folders two files share. */
export function sharedDepth(a: string, b: string): number {
  const [ours, theirs] = [segmentsOf(folderOf(a)), segmentsOf(folderOf(b))];
  let depth = 0;
  while (depth < ours.length && ours[depth] === theirs[depth]) depth++;
  return depth;
}

/**
 * How likely `candidate` is to be built together with `from`. It is 0 unless the candidate lies in a folder of `from`'s
 * path or just below one: two files deep in different corners of `drivers/` have nothing in common.
 */
export function nearness(candidate: string, from: string): number {
  if (folderOf(candidate) === folderOf(from)) return Infinity;
  const shared = sharedDepth(candidate, from);
  const detour = segmentsOf(folderOf(candidate)).length - shared;
  return shared === 0 || detour > 1 ? 0 : 2 * shared - detour;
}
