import type { Outline } from '../outline.ts';
import { not } from '../pick.ts';

const words = [/\s(?:qw\W|["'(])([^]*)/, /[A-Za-z_][\w:]*/g];
const inherits = /^use\s+(?:parent|base|Mojo::Base)\b/;

export const outline: Outline = {
  grammar: 'perl',
  declarations: [
    {
      node: 'package_statement class_statement',
      kind: 'namespace',
      name: 'name',
      isGlobal: '.',
      holdsRest: not('block'),
    },
    {
      node: 'subroutine_declaration_statement method_declaration_statement',
      when: ['body', /^\{\s*my\s*\(?\s*\$(?:self|class)\b/],
      kind: 'method',
      name: 'name',
    },
    { node: 'subroutine_declaration_statement method_declaration_statement', kind: 'function', name: 'name' },
  ],
  calls: [
    { node: 'method_call_expression', on: ['invocant', /^(?:[\w:]+|\$self|\$class)$|$/], name: ['method', /^\w+$/] },
    { node: 'function_call_expression ambiguous_function_call_expression', name: ['function', /^&?([\w:]+)$/] },
  ],
  imports: [
    { node: 'use_statement', when: not(inherits), module: 'module', opens: /^use\s+[\w:]+\s*;/ },
    { node: 'use_statement', when: not(inherits), module: 'module', members: [words, /^[a-z_]\w*$/] },
    { node: 'use_statement', when: inherits, module: [words, /^[A-Z].*/] },
    { node: 'require_expression', module: '0', opens: 'string_literal | interpolated_string_literal' },
  ],
  bases: [
    { node: 'use_statement', when: inherits, name: [words, /^[A-Z].*/] },
    { node: 'expression_statement', when: /^(?:extends|with|our\s+@ISA)\b/, name: [words, /^[A-Z].*/] },
  ],
  files: (path) => (/\.p[lm]$/.test(path) ? [path, `lib/${path}`] : []),
  separators: ['::'],
  self: ['$self', '$class', '__PACKAGE__'],
  untypedCalls: 'method',
};
