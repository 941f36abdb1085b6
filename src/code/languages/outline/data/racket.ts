import { definedBy, headedBy, schemeLocals } from '../lisp.ts';
import type { DeclarationRule, Outline } from '../outline.ts';
import { follows } from '../pick.ts';

const defines = (heads: string): Omit<DeclarationRule, 'kind'> => ({ node: 'list', name: definedBy(heads) });

export const outline: Outline = {
  grammar: 'racket',
  declarations: [
    { ...defines('define-syntax(?:-rule|-parse-rule|-parser)?|define-simple-macro'), kind: 'macro' },
    { ...defines('struct|define-struct'), kind: 'class' },
    { ...defines('define(?:/[a-z]+)?'), when: /^\S+\s+(?:\(|\S+\s+\((?:(?:case-|match-)?lambda|λ))/, kind: 'function' },
    { ...defines('define(?:/contract)?'), kind: 'variable' },
  ],
  // Any mention of a function counts, since passing it on is a usual way to call it.
  calls: [{ node: 'symbol', name: '.' }],
  imports: [
    { node: 'list', when: headedBy('require'), module: 'string', opens: '.' },
    { node: 'list', when: headedBy('only-in'), module: 'string', members: ['symbol', follows(/"/)] },
  ],
  locals: [{ node: 'list', name: schemeLocals }],
  skips: [{ node: 'quote' }, { node: 'list', when: headedBy('provide') }],
  files: (path) => [`./${path}`],
  separators: [],
};
