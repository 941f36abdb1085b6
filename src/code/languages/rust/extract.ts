import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { parseFragment } from './context.ts';
import { readItems } from './items.ts';
import { withoutComments } from './tokens.ts';

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('rust');
  return (path, text, facts) => {
    const code = withoutComments(text);
    const file = { path, parser, macrosWithoutCode: new Set<string>() };
    const fragment = parseFragment(parser, code, 0, 0);
    readItems({ facts, file, fragment, owner: 0, itemScope: 0, scope: new Scope() }, fragment.root);
  };
}
