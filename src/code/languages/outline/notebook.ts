import { cellsOf, isNotebookIn } from '../../files/notebooks.ts';
import type { Extractor } from '../language.ts';
import { python } from '../python/language.ts';

/** IPython's commands, which aren't Python. */
const MAGIC = /^([ \t]*)[%!].*$/gm;

export async function loadExtractor(): Promise<Extractor> {
  const extractPython = await python.loadExtractor();
  return (path, text, facts) => {
    const cells = cellsOf(text);
    if (isNotebookIn('python', cells)) return extractPython(path, cells.replaceAll(MAGIC, '$1pass'), facts);
  };
}
