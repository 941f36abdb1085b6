import type { Outline } from '../outline.ts';
import { follows } from '../pick.ts';

const SCRIPT = /^(?:\.|Import-Module|using module)\s[^\n]*?([\w.\\/-]+\.ps[md]?1)/i;

export const outline: Outline = {
  grammar: 'powershell',
  declarations: [
    { node: 'function_statement', kind: 'function', name: ['function_name', /[^:]+$/], isGlobal: '.' },
    {
      node: 'class_statement',
      kind: 'class',
      name: /^[^{]*?class\s+(\w+)/i,
      bases: ['simple_name', follows(/:[^{]*$/)],
      isGlobal: '.',
    },
    { node: 'class_method_definition', kind: 'method', name: 'simple_name', needsReceiver: '.' },
    { node: 'class_property_definition', kind: 'field', name: ['variable', /\w+/], needsReceiver: '.' },
    { node: 'enum_statement', kind: 'enum', name: 'simple_name', isGlobal: '.' },
  ],
  calls: [
    { node: 'command', name: ['command_name', /^[\w-]+$/] },
    { node: 'invokation_expression', when: ['member_name', /^new$/i], name: ['0', /^\[(\w+)\]$/] },
    { node: 'invokation_expression', on: ['0', /^\[(\w+)\]$|^[^]*/], name: 'member_name' },
  ],
  imports: [{ node: 'command', module: SCRIPT, opens: '.' }],
  // What stands before the first slash is mostly `$PSScriptRoot`.
  files: (path) => [`./${path.replaceAll('\\', '/').replace(/^PSScriptRoot/i, '')}`],
  self: ['$this'],
  ignoresCase: true,
};
