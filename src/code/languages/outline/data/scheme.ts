import { definedBy, headedBy, schemeLocals } from '../lisp.ts';
import type { DeclarationRule, Outline } from '../outline.ts';

const defines = (heads: string): Omit<DeclarationRule, 'kind'> => ({
  node: 'list',
  name: definedBy(heads),
  isGlobal: '.',
});

export const outline: Outline = {
  grammar: 'scheme',
  declarations: [
    { ...defines('define-syntax(?:-rule)?|define-macro'), kind: 'macro' },
    { ...defines('define-record-type'), kind: 'type' },
    { ...defines('define\\*?(?:-public)?'), when: /^\S+\s+(?:\(|\S+\s+\((?:case-)?lambda)/, kind: 'function' },
    { ...defines('define(?:-public)?'), kind: 'variable' },
  ],
  // Any mention of a function counts, since passing it on is a usual way to call it.
  calls: [{ node: 'symbol', name: '.' }],
  imports: [{ node: 'list', module: /^\((?:load|include)\s+"([^"]+)"/, opens: '.' }],
  locals: [{ node: 'list', name: schemeLocals }],
  skips: [{ node: 'quote' }, { node: 'list', when: headedBy('export|import|define-module|use-modules') }],
  files: (path) => [path],
  separators: [],
};
