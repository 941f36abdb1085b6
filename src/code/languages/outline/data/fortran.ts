import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Outline } from '../outline.ts';
import { all, is, not, where } from '../pick.ts';

const isArray = ({ parent }: SyntaxNode): boolean => /dimension|^character|^procedure/i.test(parent!.text);
const isExternal = ['..', is('translation_unit')];

export const outline: Outline = {
  grammar: 'fortran',
  declarations: [
    { node: 'module submodule program', kind: 'namespace', name: '0/name', isGlobal: '.' },
    {
      node: 'function subroutine module_procedure',
      kind: 'function',
      name: '0/name',
      isGlobal: all(isExternal, ['../..', is('module', 'submodule')]),
      isPrototype: ['..', is('interface')],
    },
    { node: 'interface', kind: 'function', name: '0/name', isGlobal: '.' },
    { node: 'derived_type_definition', kind: 'class', name: '0/type_name', bases: '0/base/identifier', isGlobal: '.' },
  ],
  calls: [
    { node: 'subroutine_call', name: 'subroutine' },
    { node: 'call_expression', name: ['0', is('identifier')] },
    // A generic name or a type's binding leads to its procedures.
    { node: 'procedure_statement', name: 'declarator/method_name | method_name' },
  ],
  imports: [
    { node: 'use_statement', module: 'module_name', opens: not('included_items') },
    { node: 'use_statement', module: 'module_name', members: 'included_items/identifier' },
    { node: 'use_alias', module: '../../module_name | ../module_name', members: 'identifier', as: 'local_name' },
    { node: 'include_statement', module: 'path', opens: '.' },
  ],
  // An array's element is written like a call.
  locals: [
    {
      node: 'variable_declaration',
      when: not(['..', is('derived_type_definition')]),
      name: ['declarator', all(/^\w+\s*\(/, where(isArray)), /^\w+/],
    },
    { node: 'parameters', name: 'identifier' },
  ],
  files: (path) => (path.includes('.') ? [path] : []),
  separators: ['%'],
  ignoresCase: true,
};
