import type { Translation } from './translation.ts';

type Directive = (translation: Translation, argument: string, at: number) => void;

function marked(name: string, toCode: (argument: string) => string): Directive {
  return (translation, argument, at) => void translation.mark({ kind: 'directive', name }, toCode(argument), at);
}

const ignored: Directive = () => {};
const valueOfType = (type: string): string => `default(${type})`;

/** The directives that take the rest of their line, and the C# that each stands for. */
export const LINE_DIRECTIVES: ReadonlyMap<string, Directive> = new Map<string, Directive>([
  ['page', marked('page', (route) => route || 'null')],
  ['model', marked('model', valueOfType)],
  ['inherits', marked('inherits', valueOfType)],
  ['implements', marked('implements', valueOfType)],
  ['layout', marked('layout', valueOfType)],
  ['attribute', marked('attribute', (attributes) => `${attributes} () => 0`)],
  ['using', ({ usings }, path, at) => usings.write(`using ${path};`, at)],
  ['inject', ({ members }, property, at) => members.write(`protected ${property} { get; set; }`, at)],
  ['typeparam', ({ typeParameters }, parameter) => void typeParameters.push(parameter.split(' ', 1)[0]!)],
  ['namespace', (translation, namespace) => void (translation.namespace = namespace)],
  ...['rendermode', 'preservewhitespace', 'addTagHelper', 'removeTagHelper', 'tagHelperPrefix'].map(
    (name) => [name, ignored] as const,
  ),
]);
