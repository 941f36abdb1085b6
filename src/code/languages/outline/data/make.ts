import type { Outline } from '../outline.ts';
import { not } from '../pick.ts';

export const outline: Outline = {
  grammar: 'make',
  declarations: [
    { node: 'rule', kind: 'function', name: ['targets/word', /^(?!\.[A-Z_]+$).*/] },
    { node: 'define_directive', kind: 'macro', name: 'name' },
    { node: 'variable_assignment shell_assignment', kind: 'variable', name: ['name', /^[^.].*/] },
  ],
  // A target calls its prerequisites.
  calls: [
    { node: 'prerequisites', when: not(['..', /^\.[A-Z_]+\s*:/]), name: 'word' },
    { node: 'function_call', name: /^\$[({]call\s+([\w.-]+)/ },
    { node: 'recipe_line', name: /\$[({]MAKE[)}]\s+(\w[\w.-]*)(?=\s|$)/ },
    { node: 'variable_reference', name: 'word' },
  ],
  imports: [{ node: 'include_directive', module: 'filenames/word', opens: '.' }],
  files: (path) => [path],
  separators: [],
  hasClauses: true,
};
