import { bindingList, definedBy, headedBy, localFunctions } from '../lisp.ts';
import type { DeclarationRule, Outline } from '../outline.ts';
import { all, is, not } from '../pick.ts';

const defines = (heads: string): Omit<DeclarationRule, 'kind'> => ({
  node: 'list_lit',
  name: definedBy(heads),
  isGlobal: '.',
});

export const outline: Outline = {
  grammar: 'commonlisp',
  declarations: [
    // A call goes to the generic function, and a `setf` function is no call's.
    { node: 'list_lit', kind: 'function', name: /^\(def(?:un|method|generic)\s+(\(setf [^\s)]+\))/i },
    { ...defines('defmethod'), kind: 'function', needsReceiver: '.' },
    { ...defines('defun|defgeneric'), kind: 'function' },
    { ...defines('defmacro'), kind: 'macro' },
    // Classes and variables have names of their own, which no call means.
    { ...defines('defclass|defstruct|define-condition'), kind: 'class', needsReceiver: '.' },
    { ...defines('defvar|defparameter|defconstant'), kind: 'variable', needsReceiver: '.' },
  ],
  calls: [
    { node: 'list_lit', when: not(bindingList), name: ['0', is('sym_lit', 'package_lit'), /[^:]+$/] },
    { node: 'var_quoting_lit', name: ['0', /^(?:[\w-]+:+)?([^\s():]+)$/] },
  ],
  imports: [{ node: 'list_lit', module: /^\((?:load|:file)\s+"([^"]+)"/i }],
  locals: [{ node: 'list_lit', name: localFunctions }],
  skips: [
    { node: 'quoting_lit' },
    {
      node: 'list_lit',
      when: all(headedBy('declare|declaim|defpackage'), ['..', headedBy('defclass|defstruct|define-condition')]),
    },
  ],
  files: (path) => [`./${path}`, `./${path}.lisp`],
  separators: [],
  ignoresCase: true,
};
