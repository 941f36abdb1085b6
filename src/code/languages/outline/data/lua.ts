import type { DeclarationRule, Outline } from '../outline.ts';
import { all, is, not } from '../pick.ts';

const REQUIRED = /^require\s*\(?\s*['"]([\w./-]+)['"]\s*\)?$/;
const isLocal = all(/^local\b/, ['..', is('variable_declaration')]);
const named = (target: string): Omit<DeclarationRule, 'kind' | 'node'> => ({
  name: `${target}/field | ${target}/method | ${target}`,
  owner: `${target}/table`,
  isPrivate: isLocal,
  isGlobal: '.',
});
const assignsFunction = ['expression_list/0', is('function_definition')];

export const outline: Outline = {
  grammar: 'lua',
  declarations: [
    { node: 'function_declaration', when: 'name/method', kind: 'method', ...named('name') },
    { node: 'function_declaration', kind: 'function', ...named('name') },
    {
      node: 'assignment_statement',
      when: [not('variable_list/bracket_index_expression'), assignsFunction],
      kind: 'function',
      ...named('0/0'),
    },
    { node: 'field', when: ['value', is('function_definition')], kind: 'function', name: [/^\w+/], needsReceiver: '.' },
    {
      node: 'assignment_statement',
      kind: 'variable',
      name: 'variable_list/identifier',
      isPrivate: isLocal,
      isGlobal: '.',
    },
    {
      node: 'assignment_statement',
      when: ['..', is('chunk')],
      kind: 'variable',
      name: '0/0/field',
      owner: '0/0/table',
    },
  ],
  calls: [{ node: 'function_call', name: 'name' }],
  imports: [
    { node: 'function_call', module: REQUIRED, as: '.' },
    { node: 'assignment_statement', module: ['1/0', REQUIRED], as: ['0/0', is('identifier')] },
    {
      node: 'assignment_statement',
      module: ['1/0/table', REQUIRED],
      members: '1/0/field',
      as: ['0/0', is('identifier')],
    },
  ],
  locals: [
    { node: 'parameters', name: 'name' },
    { node: 'for_generic_clause variable_declaration', when: not(['..', is('chunk')]), name: 'variable_list/name' },
  ],
  blocks: 'block function_definition for_statement',
  // A module's members are those of the table that it returns.
  bases: [{ node: 'return_statement', when: ['..', is('chunk')], name: /^return\s+(?:setmetatable\()?(\w+)\b(?!\()/ }],
  files: (module) =>
    ['', 'lua/', 'src/', 'lib/'].flatMap((root) =>
      ['.lua', '/init.lua'].map((end) => root + module.replaceAll('.', '/') + end),
    ),
  separators: ['.', ':'],
  self: ['self'],
  untypedCalls: 'method',
};
