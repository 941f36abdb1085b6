import { fileNameOf, folderOf } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import type { Place } from '../../reading/place.ts';
import { isExact } from '../../reading/texts.ts';
import { fillsPattern } from '../../routing/segments.ts';

/** A name whose last part is computed may mean any template that fits it, in its folder below `root`. */
export function renderComputed(root: string, name: string, { linker }: Place, out: Halves): void {
  const folder = folderOf(name);
  if (folder === '' || !isExact(folder)) return;
  const fits = (path: string): boolean => fillsPattern(fileNameOf(path).replace(/\..*/, ''), fileNameOf(name));
  const files = linker.paths
    .filesIn(`${root}/${folder}`)
    .filter(fits)
    .map((path) => linker.file(path));
  out.link('dispatches', files, 'renders', { isInferred: true });
}
