import type { Outline } from '../outline.ts';

export const outline: Outline = {
  grammar: 'dockerfile',
  declarations: [{ node: 'from_instruction', kind: 'function', name: 'as', holdsRest: '.', isSequential: '.' }],
  // A stage calls the stages that it starts from, copies from or mounts.
  calls: [
    { node: 'image_spec', name: '.' },
    { node: 'param mount_param', name: /\bfrom=([\w.-]+)/ },
  ],
  separators: [],
  ignoresCase: true,
};
