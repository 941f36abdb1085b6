import type { Extractor } from '../language.ts';
import { Scope } from '../scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { Context } from './context.ts';
import { readExpression } from './expressions.ts';
import { heredocsIn } from './strings.ts';

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('ruby');
  return (_path, text, facts) => {
    const root = parser.parse(text);
    const context: Context = {
      facts,
      heredocs: heredocsIn(root),
      fields: new Map(),
      author: 0,
      type: 0,
      self: 'main',
      definesSingletons: false,
      method: undefined,
      isInBlock: false,
      scope: new Scope(),
    };
    readExpression(context, root);
  };
}
