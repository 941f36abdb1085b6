import type { Outline } from '../outline.ts';

export const outline: Outline = {
  grammar: 'vim',
  declarations: [
    {
      node: 'function_definition',
      kind: 'function',
      name: 'function_declaration/name',
      isGlobal: '.',
      isPrivate: ['function_declaration/name', /^s:/],
    },
    // A command's name is no function's.
    { node: 'command_statement', kind: 'macro', name: 'name', needsReceiver: '.' },
  ],
  calls: [
    { node: 'call_expression', name: /^func(?:tion|ref)\(\s*['"]([\w:#]+)['"]/ },
    // A dot before such a name joins strings.
    { node: 'call_expression', name: ['function', /\w+#[\w#]+$/] },
    { node: 'call_expression', name: 'function' },
    // The grammar leaves a command's code as text.
    { node: 'command', name: /([\w:#]+)\(/g },
  ],
  imports: [{ node: 'source_statement runtime_statement', module: /([\w./-]+\.vim)\b/ }],
  files: (path) => [path],
  separators: [],
};
