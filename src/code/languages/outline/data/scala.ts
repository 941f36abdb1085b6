import type { Outline } from '../outline.ts';
import { follows, is, joined, nodesAt } from '../pick.ts';

const type = { name: 'name', bases: ['extend/type', /^[\w.]+/], isPrivate: ['modifiers', /private/] };
const imported = /^import\s+([\w.]+)\.[\w{*]/;

export const outline: Outline = {
  grammar: 'scala',
  declarations: [
    { node: 'class_definition', kind: 'class', ...type },
    { node: 'object_definition package_object', kind: 'namespace', ...type },
    { node: 'trait_definition', kind: 'interface', ...type },
    { node: 'enum_definition', kind: 'enum', ...type },
    { node: 'type_definition', kind: 'type', name: 'name' },
    {
      node: 'function_definition function_declaration',
      kind: 'function',
      ...type,
      parameters: ['parameters', follows(/^[^(]*$/), 'parameter'],
      overrides: ['modifiers', /override/],
    },
    { node: 'val_definition var_definition', kind: 'variable', name: ['pattern', is('identifier')] },
    { node: 'val_declaration given_definition', kind: 'variable', name: 'name' },
  ],
  calls: [
    {
      node: 'call_expression',
      name: 'generic_function/function | function',
      // A block after the name is one argument.
      arguments: (call) =>
        nodesAt(call, 'arguments').flatMap((list) => (list.type === 'arguments' ? list.children : list)),
    },
    { node: 'instance_expression', name: 'type_identifier | stable_type_identifier | generic_type/type' },
  ],
  imports: [
    { node: 'import_declaration', module: imported, members: /^import\s+[\w.]+\.([A-Za-z]\w*)$/ },
    { node: 'import_declaration', module: imported, members: 'namespace_selectors/identifier' },
    { node: 'import_declaration', when: '**namespace_wildcard', module: imported, opens: '.' },
    {
      node: 'arrow_renamed_identifier as_renamed_identifier',
      module: ['../..', imported],
      members: 'name',
      as: 'alias',
    },
  ],
  locals: [
    { node: 'parameter class_parameter binding', name: 'name' },
    { node: 'lambda_expression', name: ['parameters', is('identifier')] },
    { node: 'case_clause', name: ['pattern/**identifier', /^[a-z].*/] },
    { node: 'enumerator', name: '0/**identifier' },
  ],
  blocks: 'block indented_block lambda_expression case_clause',
  modules: [{ node: 'package_clause', name: joined('../package_clause/name', (names) => names.join('.')) }],
  hasPackages: true,
  self: ['this'],
  untypedCalls: 'method',
  optionalMark: /=(?!>)/,
  libraryNames:
    /^(?:flatMap|getOrElse|orElse|foldLeft|foldRight|withFilter|mkString|toString|hashCode|to(?:List|Seq|Map|Set))$/,
};
