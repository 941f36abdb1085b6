import type { Outline } from '../outline.ts';
import { finds, is, joined, type Pick, pick, where } from '../pick.ts';

const selector = (words: string): Pick => joined(words, (parts) => parts.join(':'));
/** `sum:and:`, from the words before each argument. */
const selectorOf =
  (words: string, argument: Pick): Pick =>
  (node) =>
    pick(node, selector(words)).map(({ text, start }) => ({ text: finds(node, argument) ? `${text}:` : text, start }));
const method = { kind: 'method', name: selectorOf('identifier', 'method_parameter'), needsReceiver: '.' } as const;
const type = { name: '0', isGlobal: '.' };
const functionName = ['declarator/**function_declarator/declarator', is('identifier')];

export const outline: Outline = {
  grammar: 'objc',
  declarations: [
    {
      node: 'class_interface',
      kind: 'class',
      ...type,
      name: /@interface\s+(\w+)/,
      bases: 'superclass',
      isPrototype: '.',
    },
    { node: 'class_implementation', kind: 'class', ...type, name: /@implementation\s+(\w+)/, isPrototype: 'category' },
    { node: 'protocol_declaration', kind: 'interface', ...type, name: /@protocol\s+(\w+)/ },
    { node: 'method_declaration', ...method, isPrototype: '.' },
    // A method that no interface declares is private, or overrides a framework's.
    { node: 'method_definition', ...method, overrides: '.' },
    {
      node: 'property_declaration',
      kind: 'field',
      name: 'struct_declaration/struct_declarator/**identifier',
      needsReceiver: '.',
    },
    { node: 'function_definition', kind: 'function', name: functionName, isGlobal: '.', isPrivate: /^static\b/ },
    { node: 'preproc_function_def', kind: 'macro', name: 'name' },
    { node: 'type_definition', kind: 'type', name: ['declarator', is('type_identifier')] },
  ],
  calls: [
    { node: 'message_expression', when: ['method', /^(?:alloc|new)$/], name: 'receiver' },
    {
      node: 'message_expression',
      on: ['receiver', /^\[\[?(\w+) (?:alloc|new)\]$|^[^]*/],
      name: selectorOf(
        'method',
        where((message) => message.has(':')),
      ),
    },
    { node: 'call_expression', name: ['function', is('identifier')] },
  ],
  imports: [{ node: 'preproc_include', module: 'path', opens: '.' }],
  locals: [{ node: 'method_parameter parameter_declaration', name: '-1/**identifier' }],
  files: (path) => [path],
  hasSearchPath: true,
  self: ['self'],
  hasOpenTypes: true,
  untypedCalls: 'method',
};
