import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { headedBy } from '../lisp.ts';
import type { DeclarationRule, Outline } from '../outline.ts';
import { all, follows, joined, not } from '../pick.ts';

const defines = (heads: string): Omit<DeclarationRule, 'kind'> => ({
  node: 'list_lit',
  when: headedBy(heads),
  name: '1/name',
  isPrivate: /^\(\S+(?:-\s|\s+\^:private)/,
});
const BINDERS = /^\((?:let|loop|for|doseq|dotimes|letfn|with-open|(?:if|when)-(?:let|some))\s*$/;
const IMPLEMENTERS = headedBy('reify|proxy|extend-type|extend-protocol|defrecord|deftype');
const required = { node: 'vec_lit', when: ['..', /^\((?::require|:use|require)\b/], module: '0' };
const boundNames = (vector: SyntaxNode): SyntaxNode[] => vector.children.filter((_, at) => at % 2 === 0);

export const outline: Outline = {
  grammar: 'clojure',
  declarations: [
    { ...defines('defn-?|defmulti|deftest'), kind: 'function' },
    { ...defines('defmacro'), kind: 'macro' },
    { ...defines('defprotocol'), kind: 'interface', isOpen: '.' },
    { ...defines('defrecord|deftype'), kind: 'class' },
    { ...defines('def|defonce|defroutes'), kind: 'variable' },
    { node: 'list_lit', when: ['..', headedBy('defprotocol')], kind: 'function', name: '0/name' },
  ],
  // Any mention of a function counts, since threading through it and passing it on are usual ways to call it.
  calls: [
    {
      node: 'sym_lit',
      when: not([follows(/^\($/), '../..', IMPLEMENTERS]),
      name: joined(all('namespace', 'name'), (parts) => parts.join('/')),
    },
  ],
  imports: [
    { ...required, as: /:as\s+([^\s\]]+)/, opens: all(/:refer\s+:all/, ['..', /^\(:use/]) },
    { ...required, members: [/:refer\s+\[([^\]]*)/, /[^\s,]+/g] },
    { node: 'sym_lit', when: ['..', /^\(:(?:require|use)\b/], module: '.', opens: ['..', /^\(:use/] },
  ],
  locals: [
    { node: 'vec_lit', when: follows(BINDERS), name: [boundNames, '**sym_name'] },
    {
      node: 'vec_lit',
      when: all(follows(/^\((?:fn\b[^[]*|def(?!\s|once)[^[]*)?$/), ['../..', IMPLEMENTERS]),
      name: '**sym_name',
    },
  ],
  blocks: 'anon_fn_lit',
  skips: [{ node: 'quoting_lit dis_expr meta_lit' }, { node: 'list_lit', when: headedBy('comment|declare') }],
  modules: [{ node: 'list_lit', when: headedBy('ns'), name: '1/name' }],
  separators: ['/'],
};
