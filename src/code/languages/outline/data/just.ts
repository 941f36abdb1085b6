import type { Outline } from '../outline.ts';

export const outline: Outline = {
  grammar: 'just',
  declarations: [
    { node: 'recipe', kind: 'function', name: 'recipe_header/name' },
    { node: 'alias', kind: 'function', name: 'left' },
    { node: 'assignment', kind: 'variable', name: 'left' },
  ],
  // A recipe calls its dependencies.
  calls: [
    { node: 'dependency dependency_expression', name: 'name' },
    { node: 'alias', name: 'right' },
    { node: 'value', name: 'identifier' },
    { node: 'recipe_line', name: /(?:^@?|[\s(])just\s+(\w[\w-]*)/ },
  ],
  imports: [{ node: 'import', module: 'string', opens: '.' }],
  locals: [{ node: 'parameter', name: 'name' }],
  files: (path) => [`./${path}`],
  separators: ['::'],
};
