import type { Outline } from '../outline.ts';
import { is, not } from '../pick.ts';

export const outline: Outline = {
  grammar: 'erlang',
  declarations: [
    { node: 'fun_decl', kind: 'function', name: 'clause/name', parameters: 'clause/args/*' },
    { node: 'pp_define', kind: 'macro', name: 'lhs/name' },
    { node: 'record_decl', kind: 'type', name: 'name' },
    { node: 'type_alias opaque', kind: 'type', name: 'name/name' },
  ],
  calls: [
    { node: 'remote', on: 'module/module', name: ['fun/expr', is('atom')], arguments: 'fun/args/*' },
    { node: 'call', when: not(['..', is('remote')]), name: ['expr', is('atom')], arguments: 'args/*' },
    {
      node: 'internal_fun',
      name: 'fun',
      arguments: (fun) => Array.from({ length: Number(fun.field('arity')?.text.slice(1)) }, () => fun),
    },
    { node: 'macro_call_expr', name: 'name' },
  ],
  imports: [
    { node: 'import_attribute', module: 'module', members: 'funs/fun' },
    { node: 'pp_include pp_include_lib', module: 'file', opens: '.' },
    { node: 'behaviour_attribute', module: 'name' },
  ],
  skips: [
    { node: 'spec callback field_type' },
    { node: 'call remote pipe tuple list map_expr paren_expr fun_type', when: ['..', is('type_alias', 'opaque')] },
  ],
  modules: [{ node: 'module_attribute', name: 'name' }],
  exports: [{ node: 'export_attribute', name: 'funs/fun' }],
  files: (path) => (path.endsWith('.hrl') ? [path, `include/${path}`] : []),
  hasSearchPath: true,
  separators: [':'],
  self: ['?MODULE'],
  hasClauses: true,
};
