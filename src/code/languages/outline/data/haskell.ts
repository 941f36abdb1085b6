import type { Outline } from '../outline.ts';
import { all, is, joined, not, where } from '../pick.ts';

const isBound = ['..', is('local_binds')];

export const outline: Outline = {
  grammar: 'haskell',
  declarations: [
    { node: 'signature bind', when: isBound, kind: 'variable', name: ['name', is('variable')] },
    // An instance's method is reached through its class's.
    {
      node: 'function bind signature',
      kind: 'function',
      name: ['name', is('variable')],
      needsReceiver: ['..', is('instance_declarations')],
    },
    { node: 'data_type newtype type_synomym type_family', kind: 'type', name: 'name' },
    { node: 'instance', kind: 'class', name: joined(all('name', 'patterns'), (words) => words.join(' ')) },
    { node: 'class', kind: 'interface', name: 'name', isOpen: '.' },
  ],
  // Any mention of a function counts, since composing it and passing it on are the usual ways to call it.
  calls: [
    { node: 'qualified', name: [where((node) => node.field('id')?.type === 'variable')] },
    { node: 'variable', when: not(['..', is('qualified', 'field_name')]), name: '.' },
  ],
  imports: [
    { node: 'import', module: 'module', as: 'alias', opens: /^(?![^(]*\bqualified\b)(?:[^(]*$|[^(]*\bhiding\b)/ },
    { node: 'import', when: /^(?![^(]*\b(?:qualified|hiding)\b)/, module: 'module', members: 'names/name/variable' },
  ],
  locals: [
    { node: 'patterns', name: '**variable' },
    { node: 'bind alternative generator pattern_guard', name: 'pattern/**variable' },
  ],
  skips: [
    { node: 'import_list exports' },
    {
      node: 'variable apply function parens context forall list tuple',
      when: ['..', is('signature', 'data_type', 'newtype', 'type_synomym')],
    },
    { node: 'data_constructors type_params type_patterns' },
  ],
  modules: [{ node: 'header', name: 'module' }],
  exports: [{ node: 'header', when: not('exports/module_export'), name: 'exports/export/variable' }],
  hasClauses: true,
};
