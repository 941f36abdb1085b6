/** Works out the text of a word without running anything, as far as the usual ways of finding a script's folder go. */
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { PathMark } from './conventions.ts';

/** The text of each variable. `0` is the script's own path. */
export type Variables = Map<string, string>;

/** Variables that are made of each other could otherwise grow without bound. */
const MAX_LENGTH = 400;
const KEEPS_PATH = new Set(['readlink', 'greadlink', 'realpath', 'echo']);
const ZSH_SCRIPT_PATH = /^\$\{(?:\(%\):-%[xN]|\$\{\(%\):-%[xN]\})/;

const folderOf = (path: string): string => `${path}/..`;
const commandsIn = (node: SyntaxNode): SyntaxNode[] =>
  node.type === 'command' ? [node] : node.children.flatMap(commandsIn);

/** A value that can't be worked out doesn't replace one that could, as in a loop that follows symlinks. */
export function assign(name: string, value: SyntaxNode, variables: Variables): void {
  const text = textOf(value, variables);
  const isWorse = text.includes(PathMark.Unknown) && variables.get(name)?.startsWith(PathMark.ProjectRoot);
  if (!isWorse) variables.set(name, text.length > MAX_LENGTH ? PathMark.Unknown : text);
}

export function textOf(node: SyntaxNode | undefined, variables: Variables): string {
  if (!node) return PathMark.Unknown;
  if (['word', 'number', 'string_content'].includes(node.type)) return node.text;
  if (node.type === 'raw_string') return node.text.slice(1, -1);
  if (['command_name', 'string', 'concatenation'].includes(node.type))
    return node.children.map((part) => textOf(part, variables)).join('');
  if (node.type === 'simple_expansion' || node.type === 'expansion') return expanded(node, variables);
  return node.type === 'command_substitution' ? outputOf(node, variables) : PathMark.Unknown;
}

function expanded(node: SyntaxNode, variables: Variables): string {
  const [{ text }, [first, ...rest]] = [node, node.children];
  let value = variables.get(ZSH_SCRIPT_PATH.test(text) ? '0' : ((first?.field('name') ?? first)?.text ?? ''));
  if ([':-', ':=', '-'].some((operator) => node.has(operator)))
    value ??= rest.map((part) => textOf(part, variables)).join('');
  if (!value) return PathMark.Unknown;
  const levels = /%((?:\/\*)+)\}$/.exec(text)?.[1]?.match(/\*/g) ?? /(?::[aAh])+\}$/.exec(text)?.[0].match(/h/g);
  if (levels) return levels.reduce(folderOf, value);
  return ['#', '##', '%%', '/', '//'].some((operator) => node.has(operator)) ? PathMark.Unknown : value;
}

/** `$(dirname …)`, `$(cd … && pwd)`, `$(realpath …)` and their like. */
function outputOf(substitution: SyntaxNode, variables: Variables): string {
  let [folder, output] = ['.', PathMark.Unknown as string];
  for (const command of commandsIn(substitution)) {
    const [name, args] = [command.field('name')?.text ?? '', command.fields('argument')];
    const operand = args.findLast(({ text }) => !text.startsWith('-'));
    if (name === 'cd' || name === 'pushd') folder = textOf(operand, variables);
    else if (name === 'pwd') output = folder;
    else if (name === 'dirname') output = folderOf(textOf(operand, variables));
    else if (KEEPS_PATH.has(name)) output = textOf(operand, variables);
    else if (name === 'git' && args.some(({ text }) => text === '--show-toplevel')) output = PathMark.ProjectRoot;
  }
  return output;
}
