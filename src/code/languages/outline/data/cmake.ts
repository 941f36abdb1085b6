import type { Outline, Rule } from '../outline.ts';
import { joined } from '../pick.ts';

const FIRST = 'argument_list/0';
const command = (names: string): Rule => ({ node: 'normal_command', when: ['0', new RegExp(`^(?:${names})$`, 'i')] });
const literal = [FIRST, /^"?[\w:.+-]+"?$/];

export const outline: Outline = {
  grammar: 'cmake',
  declarations: [
    { node: 'function_def', kind: 'function', name: `0/${FIRST}`, isGlobal: '.' },
    { node: 'macro_def', kind: 'macro', name: `0/${FIRST}`, isGlobal: '.' },
    // No command is ever one of these.
    {
      ...command('option|add_library|add_executable|add_custom_target'),
      kind: 'variable',
      name: literal,
      needsReceiver: '.',
    },
  ],
  calls: [{ node: 'normal_command', name: 'identifier' }],
  imports: [
    { ...command('include'), module: [FIRST, /([\w./-]+)"?$/], opens: '.' },
    { ...command('add_subdirectory'), module: joined(literal, ([folder]) => `./${folder}/CMakeLists.txt`) },
  ],
  files: (path) => [/\.(?:cmake|txt)$/.test(path) ? path.replace(/^\//, '') : `${path}.cmake`],
  hasSearchPath: true,
  separators: [],
  ignoresCase: true,
};
