import type { Outline } from '../outline.ts';
import { all, is, not } from '../pick.ts';

const binding = { node: 'binding', name: 'attrpath', needsReceiver: ['../..', is('attrset_expression')] };

export const outline: Outline = {
  grammar: 'nix',
  declarations: [
    { ...binding, when: ['expression', is('function_expression')], kind: 'function' },
    { ...binding, when: not([binding.needsReceiver, '..', is('apply_expression')]), kind: 'variable' },
  ],
  calls: [{ node: 'apply_expression', name: ['function', is('variable_expression', 'select_expression')] }],
  imports: [
    { node: 'path_expression', module: '.' },
    { node: 'binding', module: ['expression', /^(?:import|[\w.]*callPackage)\s+(\.[\w./-]+)/], as: 'attrpath' },
  ],
  locals: [
    { node: 'function_expression', name: all('universal', 'formals/formal/name') },
    { node: 'inherit inherit_from', when: not(['../..', is('attrset_expression')]), name: 'attrs/attr' },
  ],
  files: (path) => (path.endsWith('.nix') ? [path] : [`${path}/default.nix`]),
};
