import { cpp } from '../cpp/language.ts';
import type { Extractor } from '../language.ts';

/** All that CUDA adds to the syntax of C++: the sizes with which a kernel is launched, and where things live. */
const ADDITIONS =
  /<\s?<\s?<[^;]*?>\s?>\s?>|\b__(?:global|device|host|shared|constant|forceinline|restrict)__\b|\b__launch_bounds__\s*\([^()]*\)/g;

export async function loadExtractor(): Promise<Extractor> {
  const extractCpp = await cpp.loadExtractor();
  return (path, text, facts) =>
    extractCpp(
      path,
      text.replaceAll(ADDITIONS, (code) => code.replaceAll(/./g, ' ')),
      facts,
    );
}
