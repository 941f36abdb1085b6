import { bindingList, definedBy, headedBy, localFunctions } from '../lisp.ts';
import type { DeclarationRule, Outline } from '../outline.ts';
import { is, not } from '../pick.ts';

const LISTS = 'list special_form function_definition macro_definition';
const defines = (heads: string): Omit<DeclarationRule, 'kind'> => ({
  node: LISTS,
  name: definedBy(heads),
  isGlobal: '.',
});

export const outline: Outline = {
  grammar: 'elisp',
  declarations: [
    // A call goes to the generic function.
    { ...defines('cl-defmethod'), kind: 'function', needsReceiver: '.' },
    {
      ...defines('(?:cl-)?def(?:un|subst|generic)|define-(?:minor-mode|derived-mode|inline)|ert-deftest'),
      kind: 'function',
    },
    { ...defines('(?:cl-)?defmacro'), kind: 'macro' },
    // Types and variables have names of their own, which no call means.
    { ...defines('cl-defstruct|defclass'), kind: 'class', needsReceiver: '.' },
    { ...defines('def(?:var|custom|const|face)(?:-local|-keymap)?'), kind: 'variable', needsReceiver: '.' },
  ],
  calls: [
    { node: 'list', when: not(bindingList), name: ['0', is('symbol')] },
    { node: 'function_quote', name: 'symbol' },
  ],
  imports: [{ node: 'list', module: /^\(require\s+'([^\s)]+)/, opens: '.' }],
  locals: [{ node: 'list', name: localFunctions }],
  skips: [
    { node: 'quote', when: /^'/ },
    { node: 'list', when: headedBy('declare|declare-function') },
  ],
  files: (feature) => [`${feature}.el`],
  hasSearchPath: true,
  separators: [],
};
