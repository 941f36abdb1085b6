import type { Outline } from '../outline.ts';
import { is, joined } from '../pick.ts';

const IMPORTED = /^@import\("([^"]+)"\)$/;
const named = { name: 'identifier', isPrivate: /^(?!pub\b)/ };
const declares = { node: 'variable_declaration', ...named, name: [/^(?:pub |export |extern )*(?:const|var)\s+(\w+)/] };

export const outline: Outline = {
  grammar: 'zig',
  declarations: [
    { node: 'function_declaration', kind: 'function', ...named, name: 'name' },
    {
      node: 'test_declaration',
      kind: 'function',
      name: joined('string/string_content | identifier', ([title]) => `test ${title}`),
    },
    { ...declares, when: 'struct_declaration | union_declaration | opaque_declaration', kind: 'class' },
    { ...declares, when: 'enum_declaration | error_set_declaration', kind: 'enum' },
    { ...declares, kind: 'constant' },
    {
      node: 'container_field',
      when: ['..', is('struct_declaration')],
      kind: 'field',
      name: 'name',
      needsReceiver: '.',
    },
  ],
  calls: [{ node: 'call_expression', name: ['function', /[^!]*$/] }],
  imports: [
    { node: 'builtin_function', module: IMPORTED, as: '.' },
    { node: 'variable_declaration', module: ['-1', IMPORTED], as: '0' },
    { node: 'variable_declaration', module: ['-1/object', IMPORTED], members: '-1/member', as: '0' },
  ],
  locals: [
    { node: 'parameter', name: 'name' },
    { node: 'payload', name: 'identifier' },
  ],
  files: (path) => (path.endsWith('.zig') ? [`./${path}`] : []),
  self: ['self', 'Self'],
  untypedCalls: 'method',
};
