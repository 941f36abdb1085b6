import type { Outline } from '../outline.ts';
import { is, not, where } from '../pick.ts';

const NAME = 'name | function_declaration_left/0';
const isValue = [where((node) => node.parent?.type === 'let_in_expr'), not('function_declaration_left/pattern')];

export const outline: Outline = {
  grammar: 'elm',
  declarations: [
    { node: 'value_declaration', when: isValue, kind: 'variable', name: NAME },
    { node: 'type_annotation port_annotation', when: ['..', is('file')], kind: 'function', name: NAME },
    { node: 'value_declaration', kind: 'function', name: NAME },
    { node: 'type_declaration type_alias_declaration', kind: 'type', name: 'name' },
  ],
  // Any mention of a function counts, since piping into it and passing it on are usual ways to call it.
  calls: [{ node: 'value_qid', name: '.' }],
  imports: [
    { node: 'import_clause', module: 'moduleName', as: 'asClause/name', opens: 'exposing_list/double_dot' },
    { node: 'import_clause', module: 'moduleName', members: 'exposing_list/exposed_value' },
  ],
  locals: [{ node: 'lower_pattern', name: '.' }],
  modules: [{ node: 'module_declaration', name: 'name' }],
  exports: [{ node: 'module_declaration', name: 'exposing_list/exposed_value' }],
  hasClauses: true,
};
