import type { Extractor } from '../language.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { Outline } from './outline.ts';
import { OutlineReader } from './reader.ts';

export async function loadExtractor(outline: Outline): Promise<Extractor> {
  const parser = await loadParser(outline.grammar);
  return (path, text, facts) => {
    const code = outline.respell?.(text) ?? text;
    // Some grammars need the last line to be ended.
    new OutlineReader(outline, code, facts).read(path, parser.parse(`${code}\n`));
  };
}
