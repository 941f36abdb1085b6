import { languageNamed } from '../languages/registry.ts';
import type { CodeSymbol } from '../store/graph-types.ts';

export function isInBuildFile({ language }: { language: string }): boolean {
  return languageNamed(language)?.isBuild ?? false;
}

/** Targets and stages bear everyday words, such as `clean`, by which a question more likely means something in the code. */
export function isBuildWord(symbol: CodeSymbol, written: string): boolean {
  return (
    /^\p{L}\p{Ll}*$/u.test(written) && isInBuildFile(symbol) && symbol.kind !== 'file' && symbol.kind !== 'setting'
  );
}
