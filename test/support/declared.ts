import { FactsBuilder } from '../../src/code/facts/facts-builder.ts';
import { linesOf } from '../../src/code/files/lines.ts';
import { languageOf } from '../../src/code/languages/registry.ts';

/** What the extractor of a file's language writes. A file that has no language has no facts. */
export async function factsOf(path: string, text: string): Promise<FactsBuilder> {
  const facts = new FactsBuilder(linesOf(text).length);
  const extract = await languageOf(path, text)?.loadExtractor();
  await extract?.(path, text, facts);
  return facts;
}

/** Each declaration as `name line`, or `name first-last`. */
export async function declaredIn(path: string, text: string): Promise<string[]> {
  const { declarations } = await factsOf(path, text);
  return declarations
    .slice(1)
    .map(({ name, startLine, endLine }) => `${name} ${startLine}${endLine > startLine ? `-${endLine}` : ''}`);
}

/** Whether every declaration and reference lies within the file. */
export async function isReadSoundly(path: string, text: string): Promise<boolean> {
  const { declarations, references } = await factsOf(path, text);
  const last = linesOf(text).length;
  return (
    declarations.every(({ startLine, endLine }) => 1 <= startLine && startLine <= endLine && endLine <= last) &&
    declarations.slice(1).every(({ name }) => name !== '') &&
    references.every(({ line }) => 1 <= line && line <= last)
  );
}
