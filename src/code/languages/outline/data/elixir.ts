import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Outline } from '../outline.ts';
import { all, follows, is, joined, not } from '../pick.ts';

/** What follows `def`, without its guard. */
const HEAD = ['arguments/0', (head: SyntaxNode) => [head.has('when') ? head.children[0]! : head]];
const definition = {
  node: 'call',
  name: [HEAD, /^(?!unquote)[a-z_][\w]*[?!]?(?=\(|$)/],
  parameters: [HEAD, 'arguments/*'],
};
const piped = [follows(/\|>\s*$/), '../left'];

export const outline: Outline = {
  grammar: 'elixir',
  declarations: [
    { node: 'call', kind: 'namespace', name: /^def(?:module|protocol)[\s(]+([\w.]+)/, isGlobal: ['..', is('source')] },
    { node: 'call', kind: 'class', name: joined([/^defimpl\s.*/, /[A-Z][\w.]*/g], (names) => names.join(' for ')) },
    { ...definition, when: /^def(?:p|delegate|guardp?)?[\s(]/, kind: 'function', isPrivate: /^\w+p\b/ },
    { ...definition, when: /^defmacrop?[\s(]/, kind: 'macro', isPrivate: /^\w+p\b/ },
  ],
  calls: [
    { node: 'call', name: 'target', arguments: all(piped, 'arguments/*', [not('arguments/keywords'), 'do_block']) },
    {
      node: 'binary_operator',
      when: ['..', /^&[\w.?!]+\/\d+$/],
      name: ['left', is('identifier')],
      arguments: (capture) => Array.from({ length: Number(capture.field('right')?.text) }, () => capture),
    },
  ],
  imports: [
    { node: 'call', when: /^alias\s[^{]*$/, module: 'arguments/0', as: /as:\s*(\w+)|(\w+)$/ },
    {
      node: 'alias',
      when: ['../../../..', /^alias\s[\w.]+\{/],
      module: joined(all('../../left', '.'), (names) => names.join('.')),
      as: /\w+$/,
    },
    { node: 'call', when: /^import\s[^:]*$/, module: 'arguments/alias', opens: '.' },
    { node: 'call', when: /^import\s[^:]*only:/, module: 'arguments/alias', members: /(?!only:)\b(\w+[?!]?):/g },
    { node: 'call', when: /^import\s[^:]*except:/, module: 'arguments/alias', opens: '.' },
    { node: 'call', when: /^(?:use|require)\s/, module: 'arguments/alias' },
  ],
  skips: [{ node: 'unary_operator', when: /^@(?:spec|typep?|opaque|(?:macro)?callback)\b/ }],
  self: ['__MODULE__'],
  hasClauses: true,
  optionalMark: /\\\\/,
};
