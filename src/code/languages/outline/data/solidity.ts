import type { Outline } from '../outline.ts';
import { not, where } from '../pick.ts';

const type = { name: 'name', bases: 'inheritance_specifier/ancestor', isGlobal: '.' };

export const outline: Outline = {
  grammar: 'solidity',
  declarations: [
    { node: 'contract_declaration', kind: 'class', ...type },
    { node: 'interface_declaration', kind: 'interface', ...type },
    { node: 'library_declaration', kind: 'namespace', ...type },
    {
      node: 'function_definition',
      kind: 'function',
      name: 'name',
      parameters: 'parameter',
      overrides: 'override_specifier',
    },
    { node: 'modifier_definition', kind: 'function', name: 'name' },
    { node: 'constructor_definition fallback_receive_definition', kind: 'function', name: /^\w+/ },
    { node: 'struct_declaration event_definition error_declaration', kind: 'type', name: 'name' },
    { node: 'enum_declaration', kind: 'enum', name: 'name' },
    { node: 'state_variable_declaration constant_variable_declaration', kind: 'variable', name: 'name' },
  ],
  calls: [
    { node: 'call_expression', when: ['function', /^new\s/], name: ['function', /\w+$/] },
    // `IToken(address).pay()` names the type of its receiver.
    {
      node: 'call_expression',
      on: ['function', /^([A-Z]\w*)\([^()]*\)\.\w+$/],
      when: ['function', /^[A-Z]\w*\([^()]*\)\.\w+$/],
      name: ['function', /\w+$/],
      arguments: 'call_argument',
    },
    { node: 'call_expression', name: ['function', /[^!]*$/], arguments: 'call_argument' },
    { node: 'emit_statement revert_statement', name: 'name | error' },
    { node: 'modifier_invocation', name: 'identifier' },
  ],
  imports: [
    { node: 'import_directive', when: not('import_name'), module: 'source', as: 'alias', opens: not('alias') },
    {
      node: 'identifier',
      when: where((node) => node.fieldName === 'import_name'),
      module: '../source',
      members: '.',
      as: (name) =>
        [name.parent!.children.find(({ start }) => start > name.start)!].filter((next) => next?.fieldName === 'alias'),
    },
  ],
  locals: [{ node: 'parameter variable_declaration', name: 'name' }],
  files: (path) => [path],
  self: ['this'],
  untypedCalls: 'method',
};
