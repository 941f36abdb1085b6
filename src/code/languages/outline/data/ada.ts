import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Outline } from '../outline.ts';
import { all, follows, is, not, pick } from '../pick.ts';

const isUnit = ['..', is('compilation_unit')];
const NAMES = ['identifier', not(follows(/:/))];
/** `A, B : Integer` is two parameters. */
const oncePerName = (group: SyntaxNode): SyntaxNode[] => pick(group, NAMES).map(() => group);
const subprogram = {
  parameters: ['*/formal_part/parameter_specification', oncePerName],
  kind: 'function',
  name: 'procedure_specification/name | function_specification/name',
  isGlobal: isUnit,
} as const;

export const outline: Outline = {
  grammar: 'ada',
  declarations: [
    {
      node: 'package_declaration',
      kind: 'namespace',
      name: 'name',
      isGlobal: all(isUnit, ['../..', is('compilation_unit')]),
    },
    { node: 'package_body', kind: 'namespace', name: 'name', isGlobal: isUnit },
    { node: 'subprogram_body expression_function_declaration null_procedure_declaration', ...subprogram },
    { node: 'subprogram_declaration', ...subprogram, isPrototype: '.' },
    { node: 'full_type_declaration subtype_declaration', kind: 'type', name: '0' },
    { node: 'object_declaration', kind: 'variable', name: 'name' },
  ],
  calls: [{ node: 'function_call procedure_call_statement', name: 'name', arguments: 'actual_parameter_part/*' }],
  imports: [
    { node: 'with_clause', module: '*' },
    { node: 'use_clause', when: not(/^use\s+(?:all|type)\b/i), module: '*', opens: '.' },
    { node: 'package_renaming_declaration', module: '1', as: '0' },
  ],
  locals: [{ node: 'parameter_specification', name: NAMES }],
  optionalMark: /:=/,
  ignoresCase: true,
  hasOpenTypes: true,
};
