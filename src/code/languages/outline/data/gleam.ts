import type { Outline } from '../outline.ts';
import { is, not, where } from '../pick.ts';

const isPrivate = not('visibility_modifier');

export const outline: Outline = {
  grammar: 'gleam',
  declarations: [
    { node: 'function external_function', kind: 'function', name: 'name', isPrivate },
    { node: 'type_definition type_alias', kind: 'type', name: 'type_name/name', isPrivate },
    { node: 'constant', kind: 'constant', name: 'name', isPrivate },
  ],
  calls: [
    { node: 'function_call', name: 'function' },
    {
      node: 'binary_expression',
      when: where((node) => node.has('|>')),
      name: ['right', is('identifier', 'field_access')],
    },
  ],
  imports: [
    { node: 'import', module: 'module', as: ['alias | module', /\w+$/] },
    { node: 'unqualified_import', module: '../../module', members: 'name', as: 'alias' },
  ],
  locals: [
    { node: 'function_parameter', name: 'name' },
    { node: 'let let_assert', name: 'pattern/**identifier' },
    { node: 'case_clause_patterns use_assignments', name: '**identifier' },
  ],
  blocks: 'case_clause anonymous_function',
  files: (module) => [`src/${module}.gleam`, `test/${module}.gleam`],
};
