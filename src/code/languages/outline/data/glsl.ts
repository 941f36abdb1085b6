import type { Outline } from '../outline.ts';
import { is, not } from '../pick.ts';

const named = { name: 'declarator/declarator', parameters: ['declarator/parameters/*', not(/^void$/)], isGlobal: '.' };

export const outline: Outline = {
  grammar: 'glsl',
  declarations: [
    { node: 'function_definition', kind: 'function', ...named },
    { node: 'preproc_function_def', kind: 'macro', name: 'name', parameters: 'parameters/*' },
    { node: 'struct_specifier', when: 'body', kind: 'class', name: 'name', isGlobal: '.' },
    { node: 'declaration', kind: 'variable', name: ['declarator', not(is('function_declarator')), /^\w+/] },
  ],
  calls: [{ node: 'call_expression', name: ['function', is('identifier')], arguments: 'arguments/*' }],
  imports: [{ node: 'preproc_include', module: 'path', opens: '.' }],
  files: (path) => [path],
  hasSearchPath: true,
};
