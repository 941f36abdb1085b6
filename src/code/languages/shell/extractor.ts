import { Flag } from '../../facts/declaration.ts';
import { type Expr, moduleAt, name, Space, tuple, UNKNOWN } from '../../facts/expr.ts';
import { fileNameOf } from '../../linker/project-paths.ts';
import { Place } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor, type Table } from '../frame/tables.ts';
import type { SyntaxParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { ANY_FILE, IS_PROGRAM, PathMark, Published, SOURCED } from './conventions.ts';
import { assign, textOf, type Variables } from './words.ts';

/** Words after which the next is still a command that may be a function. `command`, `builtin` and `exec` rule that out. */
const PREFIXES = new Set(['time', 'eval', 'coproc', 'noglob']);
const RUNNERS = new Set(['sh', 'bash', 'zsh', 'exec']);
const FUNCTION_NAME = /^[\w:.@+-]+$/;
/** A function is global wherever it is defined. */
const GLOBAL = { flags: Flag.Exported, namespace: Published.Names };

interface Shell {
  readonly parser: SyntaxParser;
  readonly variables: Variables;
  readonly sourced: Expr[];
  readonly globals: Set<string>;
}

function readSource(argument: SyntaxNode | undefined, place: Place<Shell>): void {
  if (!argument) return;
  const type = moduleAt(textOf(argument, place.state.variables));
  place.state.sourced.push(type);
  place.facts.import(argument.line, type);
  const fileName = fileNameOf(type.text);
  const key = fileName.includes('*') || fileName.includes(PathMark.Unknown) ? ANY_FILE : fileName;
  place.declare(argument, key, 'variable', { parent: 0, flags: Flag.Hidden, namespace: Published.Sources, type });
}

/** `action` is code in a string, which the shell runs later. */
function readHandler(action: SyntaxNode | undefined, { facts, owner, state }: Place<Shell>, reason: string): void {
  const pending = action ? [state.parser.parse(action.text.replace(/^(["'])(.*)\1$/s, '$2'))] : [];
  for (const node of pending) {
    pending.push(...node.children);
    if (node.type === 'command_name' && FUNCTION_NAME.test(node.text))
      facts.dispatch(owner, action!.line + node.line - 1, name(node.text, 0, Space.Call), reason);
  }
}

function readCommand([first, ...args]: readonly SyntaxNode[], place: Place<Shell>): void {
  if (!first) return;
  const [command, next] = [textOf(first, place.state.variables).replace(/^\\/, ''), args[0]];
  const isSourceBuiltin = ['builtin', 'command'].includes(command) && ['source', '.'].includes(next?.text ?? '');
  if (PREFIXES.has(command) || isSourceBuiltin) readCommand(args, place);
  else if (command === 'source' || command === '.') readSource(next, place);
  else if (command === 'trap') readHandler(next?.text === '--' ? args[1] : next, place, 'trap');
  else if (command === 'complete') {
    const completer = args.find((_, at) => args[at - 1]?.text === '-F');
    readHandler(completer, place, 'completion');
  } else if (command.includes('/') || RUNNERS.has(command)) {
    const path = RUNNERS.has(command) ? textOf(next, place.state.variables) : command;
    if (/\/|\.sh$/.test(path)) place.facts.dispatch(place.owner, first.line, moduleAt(path), 'runs script');
  }
  // What a variable holds when it is run depends on the path taken.
  else if (FUNCTION_NAME.test(command) && !first.text.includes('$'))
    place.call(first, name(command, place.owner, Space.Call), []);
}

/** What these nodes do besides what their children do. */
const EFFECTS: Table<Shell> = {
  command: (node, place) => readCommand([...node.fields('name'), ...node.fields('argument')], place),
  declaration_command(node, place) {
    const isGlobal =
      node.has('export') || node.has('readonly') || node.children.some(({ text }) => /^-\w*g/.test(text));
    if (place.owner !== 0 && !isGlobal)
      for (const child of node.children) place.bind(child.field('name') ?? child, UNKNOWN);
  },
  variable_assignment(node, place) {
    const [nameNode, value, { globals, variables }] = [node.field('name'), node.field('value'), place.state];
    // Before a command, it sets only that command's environment.
    if (nameNode?.type !== 'variable_name' || node.parent?.type === 'command') return;
    if (value) assign(nameNode.text, value, variables);
    if (place.owner !== 0 || globals.has(nameNode.text)) return;
    globals.add(nameNode.text);
    place.declare(node, nameNode, node.parent?.has('readonly') ? 'constant' : 'variable', GLOBAL);
  },
  for_statement(node, place) {
    const [variable, values] = [node.field('variable'), node.fields('value')];
    place.bind(variable, UNKNOWN);
    if (variable && values.length === 1) assign(variable.text, values[0]!, place.state.variables);
  },
  'simple_expansion|expansion'(node, place) {
    const variable = node.child('variable_name') ?? node.child('subscript')?.field('name');
    if (variable && !place.scope.lookup(variable.text) && !/^\d/.test(variable.text))
      place.use(variable, name(variable.text, 0));
  },
};
const readEffect = byType([EFFECTS]);

function readNode(node: SyntaxNode, place: Place<Shell>): void {
  const nameNode = node.type === 'function_definition' && node.field('body') && node.field('name');
  if (nameNode) return void place.declare(node, nameNode, 'function', GLOBAL).read(node.field('body'));
  readEffect(node, place, UNKNOWN);
  children(node, place);
}

export const loadExtractor = extractorFor('bash', (source, parser) => {
  const { facts, path, text } = source;
  const variables = new Map(['0', 'BASH_SOURCE'].map((own) => [own, `${PathMark.ProjectRoot}/${path}`]));
  const state: Shell = { parser, variables, sourced: [], globals: new Set() };
  Place.top({ node: readNode }, source, state).read(parser.parse(text));
  const [flags, type] = [Flag.Hidden | (text.startsWith('#!') ? IS_PROGRAM : 0), tuple(state.sourced)];
  facts.declare({ name: SOURCED, kind: 'variable', parent: 0, flags, type, startLine: 1, endLine: 1 });
});
