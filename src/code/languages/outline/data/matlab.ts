import type { Outline } from '../outline.ts';
import { all, is, where } from '../pick.ts';

/** Only a file's first function can be called from outside it. */
const isLocal = where((node) => node.parent!.type === 'source_file' && node.parent!.children[0] !== node);

export const outline: Outline = {
  grammar: 'matlab',
  declarations: [
    {
      node: 'function_definition',
      kind: 'function',
      name: 'name',
      isGlobal: '.',
      isPrivate: isLocal,
      needsReceiver: ['..', is('methods')],
    },
    { node: 'class_definition', kind: 'class', name: 'name', bases: 'superclasses/*', isGlobal: '.' },
    { node: 'property', kind: 'field', name: 'name', needsReceiver: '.' },
  ],
  calls: [
    {
      node: 'function_call',
      on: [where((call) => call.fieldName === 'field'), '../object'],
      name: ['name', is('identifier')],
    },
    { node: 'command', name: 'command_name' },
    { node: 'handle_operator', name: 'identifier' },
  ],
  // An array's element is written like a call.
  locals: [
    { node: 'function_arguments function_output', name: '**identifier' },
    { node: 'assignment', name: ['left', all(/^\w+/, [is('multioutput_variable'), 'identifier'])] },
  ],
  self: ['obj', 'self', 'this'],
  untypedCalls: 'method',
};
