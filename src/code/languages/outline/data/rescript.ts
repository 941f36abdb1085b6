import type { Outline } from '../outline.ts';
import { is, joined } from '../pick.ts';

const value = {
  node: 'let_binding',
  name: ['pattern', is('value_identifier')],
  isSequential: ['..', /^let\s+(?!rec\b)/],
};
const MODULE = is('module_identifier', 'module_identifier_path');

export const outline: Outline = {
  grammar: 'rescript',
  declarations: [
    { ...value, when: ['body', is('function')], kind: 'function' },
    { ...value, kind: 'constant' },
    { node: 'external_declaration', kind: 'function', name: 'value_identifier' },
    { node: 'module_binding', kind: 'namespace', name: 'name' },
    // Types have names of their own, which no expression means.
    { node: 'type_binding', kind: 'type', name: 'name', needsReceiver: '.' },
  ],
  calls: [
    { node: 'call_expression', name: 'function' },
    { node: 'pipe_expression', name: ['-1', is('value_identifier', 'value_identifier_path')] },
    {
      node: 'jsx_opening_element jsx_self_closing_element',
      name: joined(['name', /^[A-Z].*/], ([tag]) => `${tag}.make`),
    },
  ],
  imports: [
    { node: 'open_statement', module: ['0', MODULE], opens: '.' },
    { node: 'module_binding', module: ['definition', MODULE], as: 'name' },
  ],
  bases: [{ node: 'include_statement', name: ['0', MODULE] }],
  locals: [
    { node: 'function', name: ['parameter | parameters', '**value_identifier'] },
    { node: 'let_binding switch_match', name: 'pattern/**value_identifier' },
  ],
  blocks: 'function',
  moduleOfPath: (path) => /([^/.]+)[^/]*$/.exec(path)![1]!.replace(/^./, (first) => first.toUpperCase()),
};
