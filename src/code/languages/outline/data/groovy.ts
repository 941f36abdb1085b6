import type { Outline } from '../outline.ts';
import { not, where } from '../pick.ts';

const CONSTRUCTOR = 'constructor_';
const blank = (code: string): string => code.replaceAll(/./g, ' ');

/** The grammar lacks much of what Groovy has from Java. */
function respell(text: string): string {
  return (
    text
      // Annotations, type arguments, casts, and clauses that an outline can do without.
      .replaceAll(/(?<!\.)@(?!Override)[A-Z][\w.]*(?:\((?:[^()]|\([^()]*\))*\))?/g, blank)
      .replaceAll(/(?<=\w|def |static )<(?:[A-Z?][\w ,.?<>[\]]*)?>|\([A-Z]\w*\) (?=[\w"'])/g, blank)
      .replaceAll(/\b(?:throws|implements) [A-Z][\w., ]*|(?<=\w ?)\.\.\.(?= ?\w)|\babstract(?= )/g, blank)
      .replaceAll(/(?<=\{ )[A-Z][\w.]*(?= \w+ ->)|\bdef(?= +[A-Z]\w* \w+\()/g, blank)
      .replaceAll(/[?*]\.(?=\w)|\.@/g, '.')
      // A chain can't go on after a closure, and a function can't start with a capital.
      .replaceAll(/(\}|^[ \t]+)\.(?=\w)/gm, '$1;it.')
      .replaceAll(/^([ \t]*(?:(?:public|protected|private) )?)(?=[A-Z]\w*\([^()]*\)\s*\{)/gm, `$1def ${CONSTRUCTOR}`)
      .replaceAll(/\bstatic (?=[a-z]\w*\()/g, 'static def ')
      .replaceAll(/\bfor \([A-Z]\w* (\w+) ?:/g, 'for ($1 in')
      .replaceAll(/^([ \t]*)trait /gm, '$1class ')
  );
}

export const outline: Outline = {
  grammar: 'groovy',
  respell,
  declarations: [
    { node: 'class_definition', when: where((node) => node.has('interface')), kind: 'interface', name: 'name' },
    { node: 'class_definition', kind: 'class', name: 'name', bases: ['superclass', /^[\w.]+/] },
    {
      node: 'function_definition',
      kind: 'function',
      name: ['function', new RegExp(`^${CONSTRUCTOR}(.+)`)],
      needsReceiver: '.',
    },
    { node: 'function_definition function_declaration', kind: 'function', name: 'function', overrides: /^@Override/ },
    { node: 'declaration', kind: 'variable', name: 'name' },
  ],
  calls: [{ node: 'function_call juxt_function_call', name: 'function' }],
  imports: [
    {
      node: 'groovy_import',
      module: ['import', /^(.+)\.\w+$/],
      when: not(/\*/),
      members: 'import/-1',
      as: /\sas\s+(\w+)/,
    },
    { node: 'groovy_import', when: /\*/, module: 'import', opens: '.' },
  ],
  locals: [{ node: 'parameter', name: 'name' }],
  blocks: 'argument_list',
  modules: [{ node: 'groovy_package', name: '0' }],
  hasPackages: true,
  self: ['this'],
  untypedCalls: 'method',
  libraryNames: /^(?:toString|hashCode|[gs]etProperty|invokeMethod|getName|containsKey|isEmpty)$/,
};
