import type { Outline } from '../outline.ts';
import { is, where } from '../pick.ts';

const assigned = {
  node: 'binary_operator',
  name: [where((node) => ['<-', '=', '<<-'].some((sign) => node.has(sign))), 'lhs', is('identifier', 'string')],
};

export const outline: Outline = {
  grammar: 'r',
  declarations: [
    { ...assigned, when: ['rhs', is('function_definition')], kind: 'function', isGlobal: '.' },
    {
      ...assigned,
      when: ['rhs', /^(?:\w+::)?(?:R6Class|setRefClass|setClass|ggproto)\(/],
      kind: 'class',
      isGlobal: '.',
    },
    // A call passes over a variable that holds no function.
    { ...assigned, kind: 'variable', needsReceiver: '.' },
    {
      node: 'argument',
      when: [where((node) => node.field('value')?.type === 'function_definition'), '../..', /^(?:list|ggproto)\(/],
      kind: 'function',
      name: 'name',
      needsReceiver: '.',
    },
  ],
  calls: [{ node: 'call', name: ['function', /^(\w+)\$new$|^[^]*/] }],
  imports: [{ node: 'call', module: /^source\(\s*["']([^"']+)/, opens: '.' }],
  locals: [{ node: 'parameter', name: 'name' }],
  blocks: 'function_definition braced_expression',
  files: (path) => [path],
  separators: ['$', ':::', '::'],
  self: ['self', 'private'],
};
