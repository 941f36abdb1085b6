import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Outline } from '../outline.ts';
import { all, follows, is, joined, not, where } from '../pick.ts';

/** The call that a definition is written as, inside its return type and its `where`. */
function headOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'call_expression') return [node];
  return /^(?:signature|(?:where|typed)_expression)$/.test(node.type) && node.children[0]
    ? headOf(node.children[0])
    : [];
}
const positional = ['argument_list/*', not(follows(/;/)), not(is('named_argument'))];
const head = ['0', headOf];
const isHead = where((call) => {
  let node = call;
  while (node.parent && headOf(node.parent)[0] === call) node = node.parent;
  return node.type === 'signature' || (node.parent?.type === 'assignment' && node.parent.start === node.start);
});
const definition = {
  name: [head, '0', /[\w!]+$/],
  owner: [head, '0/value'],
  parameters: [head, positional],
  isGlobal: '.',
};
const type = { name: ['type_head', /^\w+/], bases: ['type_head', /^\w+(?:\{.*\})?\s*<:\s*([\w.]+)/], isGlobal: '.' };

export const outline: Outline = {
  grammar: 'julia',
  declarations: [
    { node: 'module_definition', kind: 'namespace', name: 'name', isGlobal: '.' },
    { node: 'function_definition assignment', kind: 'function', ...definition },
    { node: 'macro_definition', kind: 'macro', name: joined(definition.name, ([name]) => `@${name}`), isGlobal: '.' },
    { node: 'struct_definition', kind: 'class', ...type },
    { node: 'abstract_definition', kind: 'interface', ...type },
    { node: 'const_statement', kind: 'constant', name: /^const\s+(\w+)/ },
  ],
  calls: [
    {
      node: 'call_expression broadcast_call_expression',
      when: not(isHead),
      name: ['0', /^[^{]*/],
      arguments: all([positional, not(is('assignment'))], '../do_clause | do_clause'),
    },
    { node: 'macrocall_expression', name: '0' },
  ],
  imports: [
    { node: 'call_expression', module: /^include\("([^"]+)"\)$/ },
    { node: 'selected_import', module: ['0', /[^.].*/], members: ['identifier', follows(/:/)] },
    { node: 'using_statement', module: ['identifier | import_path | scoped_identifier', /[^.].*/], opens: '.' },
  ],
  locals: [
    { node: 'call_expression', when: isHead, name: ['argument_list/*', /^\w+/] },
    { node: 'assignment for_binding', when: not(['..', is('source_file')]), name: ['0', is('identifier')] },
  ],
  blocks: 'let_statement do_clause arrow_function_expression',
  files: (path) => (path.endsWith('.jl') ? [`./${path}`] : []),
  optionalMark: /^[^(]*=/,
};
