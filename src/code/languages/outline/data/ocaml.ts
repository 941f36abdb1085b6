import type { Outline } from '../outline.ts';
import { all, is } from '../pick.ts';

const value = { node: 'let_binding', name: ['pattern', is('value_name')], isSequential: ['..', /^let\S*\s+(?!rec\b)/] };

export const outline: Outline = {
  grammar: 'ocaml',
  declarations: [
    { ...value, when: all('parameter', ['body', is('fun_expression', 'function_expression')]), kind: 'function' },
    { ...value, kind: 'constant' },
    { node: 'external', kind: 'function', name: 'value_name' },
    { node: 'module_binding', kind: 'namespace', name: 'module_name' },
    { node: 'module_type_definition', kind: 'interface', name: 'module_type_name' },
    // Types have names of their own, which no expression means.
    { node: 'type_binding', kind: 'type', name: 'name', needsReceiver: '.' },
    { node: 'exception_definition', kind: 'type', name: '0/constructor_name' },
    { node: 'class_binding', kind: 'class', name: 'class_name' },
    { node: 'method_definition', kind: 'method', name: 'method_name', needsReceiver: '.' },
  ],
  // Any mention of a function counts, since piping into it and passing it on are usual ways to call it.
  calls: [{ node: 'value_path', name: '.' }],
  imports: [
    { node: 'open_module', module: ['module', is('module_path')], opens: '.' },
    { node: 'module_binding', module: ['body', is('module_path')], as: 'module_name' },
  ],
  bases: [{ node: 'include_module', name: 'module_path' }],
  locals: [
    { node: 'value_pattern', name: '.' },
    { node: 'let_binding', when: ['../..', is('let_expression')], name: 'pattern/**value_name' },
  ],
  blocks: 'let_expression fun_expression match_case',
  moduleOfPath: (path) => /([^/.]+)[^/]*$/.exec(path)![1]!.replace(/^./, (first) => first.toUpperCase()),
};
