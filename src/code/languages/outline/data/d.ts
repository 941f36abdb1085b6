import type { Outline } from '../outline.ts';
import { not } from '../pick.ts';

const named = { name: 'identifier', isPrivate: /^private\b/ };

export const outline: Outline = {
  grammar: 'd',
  declarations: [
    {
      node: 'class_declaration struct_declaration union_declaration',
      kind: 'class',
      ...named,
      bases: ['base_class', /^[\w.]+/],
    },
    { node: 'interface_declaration', kind: 'interface', ...named },
    { node: 'enum_declaration', kind: 'enum', ...named },
    { node: 'template_declaration mixin_template_declaration', kind: 'namespace', ...named },
    { node: 'function_declaration', kind: 'function', ...named, overrides: /^[\w ]*\boverride\b/ },
    { node: 'constructor', kind: 'function', name: 'this', needsReceiver: '.' },
    { node: 'variable_declaration auto_declaration', kind: 'variable', name: 'declarator/0 | variable' },
  ],
  calls: [
    { node: 'new_expression', name: ['type', /^[\w.]+/] },
    { node: 'call_expression', when: not('new_expression'), name: ['0', /^([^]*\w)!(?:\w+|\([^()]*\))$|^[^]*/] },
  ],
  imports: [
    { node: 'imported', module: 'module_fqn', as: 'alias', opens: not('alias | ../import_bind') },
    { node: 'import_declaration', module: 'imported/module_fqn', members: ['import_bind', /^\w+$/] },
  ],
  locals: [{ node: 'parameter foreach_type', name: 'identifier' }],
  blocks: 'block_statement',
  modules: [{ node: 'module_declaration', name: 'module_fqn' }],
  self: ['this'],
  untypedCalls: 'function',
};
