import type { DeclarationRule, Outline } from '../outline.ts';
import { is, not } from '../pick.ts';

const named = (path: string): Omit<DeclarationRule, 'kind' | 'node'> => ({
  name: [path, /^`.+`|^\w+/],
  isPrivate: not([path, is('exported_symbol')]),
});
const ROUTINES = 'proc_declaration func_declaration method_declaration iterator_declaration converter_declaration';
const imports = { when: ['../..', is('import_statement')], opens: '.' };

export const outline: Outline = {
  grammar: 'nim',
  declarations: [
    { node: ROUTINES, kind: 'function', ...named('name'), isPrototype: not('body') },
    { node: 'template_declaration macro_declaration', kind: 'macro', ...named('name') },
    { node: 'type_declaration', when: 'enum_declaration', kind: 'enum', ...named('0/name') },
    {
      node: 'type_declaration',
      when: '**object_declaration',
      kind: 'class',
      ...named('0/name'),
      bases: '**object_declaration/inherits',
    },
    { node: 'type_declaration', kind: 'type', ...named('0/name') },
    { node: 'variable_declaration', kind: 'variable', ...named('0/*/name') },
  ],
  calls: [{ node: 'call', name: ['function', /^(.+)\[.*\]$|^[^]*/] }],
  imports: [
    { node: 'identifier', ...imports, module: '.', as: '.' },
    { node: 'infix_expression prefix_expression', ...imports, module: /^[\w./]+(?=$|\s)/, as: /\w+$/ },
    {
      node: 'array_construction',
      when: ['../../..', is('import_statement')],
      module: (list) =>
        list.children.map(({ text, start }) => ({ text: list.parent!.text.split('[')[0] + text, start })),
      opens: '.',
    },
    { node: 'import_from_statement', module: 'module', members: 'expression_list/identifier' },
    { node: 'import_except_statement', module: 'module', opens: '.' },
    { node: 'include_statement', module: '*/*', opens: '.' },
  ],
  locals: [{ node: 'parameter_declaration', name: '0/*/name' }],
  blocks: 'statement_list',
  files: (module) => [`${module}.nim`, `src/${module}.nim`],
  untypedCalls: 'function',
  // Projects overload these for their own types.
  libraryNames:
    /^(?:add|len|hash|items|pairs|contains|close|del|get|new|init|write|read|send|hasKey|getOrDefault|toString|error|warning)$/,
};
