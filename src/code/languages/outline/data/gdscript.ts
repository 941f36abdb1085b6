import type { Outline } from '../outline.ts';
import { is, pick } from '../pick.ts';

const LOADED = /^(?:pre)?load\("([^"]+\.gd)"\)$/;

export const outline: Outline = {
  grammar: 'gdscript',
  declarations: [
    { node: 'class_definition', kind: 'class', name: 'name' },
    // A script is a class, so its functions are methods.
    { node: 'function_definition', kind: 'method', name: 'name', overrides: ['name', /^_/] },
    { node: 'constructor_definition', kind: 'method', name: /_init/, overrides: '.' },
    { node: 'enum_definition', kind: 'enum', name: 'name' },
    { node: 'const_statement', kind: 'constant', name: 'name' },
    {
      node: 'variable_statement export_variable_statement onready_variable_statement signal_statement',
      kind: 'variable',
      name: 'name',
    },
  ],
  calls: [
    { node: 'call', name: ['0', is('identifier')] },
    // The grammar takes all that stands before the dot for the receiver, operators included.
    {
      node: 'attribute_call',
      on: (call) =>
        pick(
          { text: call.parent!.text.slice(0, call.start - call.parent!.start).slice(-100), start: call.start },
          /([\w.]+|[^])\.$/,
        ),
      name: 'identifier',
    },
  ],
  imports: [
    { node: 'const_statement variable_statement', module: ['value', LOADED], as: 'name' },
    { node: 'call', module: LOADED },
  ],
  locals: [{ node: 'parameters', name: ['*', /^\w+/] }],
  bases: [{ node: 'extends_statement', name: '0' }],
  modules: [{ node: 'class_name_statement', name: 'name' }],
  files: (path) => (path.endsWith('.gd') ? [path.replace('res://', '')] : []),
  self: ['self'],
  untypedCalls: 'method',
  libraryNames:
    /^(?:queue_free|(?:add|remove|get)_child|get_(?:children|node|parent|name|class)|has_method|is_empty|to_string)$/,
};
