/** The aliases that a bundler's or a framework's configuration script sets up, worked out without running it. */
import type { CallExpression, Node } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { makeExpr, named, record } from '../../../facts/expr.ts';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { CONFIG_SCRIPT } from '../../../frameworks/layouts/javascript.ts';
import { CONFIGURED_ALIASES, ScriptFlag, UNWRITTEN_ALIAS } from '../conventions.ts';
import { dottedName, isFunctionNode, keyName, lastName, type MaybeNode, stringOf } from '../extract/nodes.ts';
import { type Alias, aliasesOfOption, isObject } from './options.ts';

/** A node, and the name of the nearest property or call around it. */
type NamedNode = readonly [node: Node, outer: string];

const OWN_FOLDER = /^(?:__dirname|dirname)$/;
const OWN_FILE = /^(?:__filename|filename|url)$/;
/** A script whose constants each mention the last one twice would take for ever. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 24;

function returnedBy(body: Node | null): MaybeNode {
  if (body?.type !== 'BlockStatement') return body;
  return body.body.flatMap((node) => (node.type === 'ReturnStatement' ? [node.argument] : []))[0];
}

/** The data that a node stands for, or undefined where it can't be told. Paths start from the script's folder. */
function dataOf(root: MaybeNode, definitions: ReadonlyMap<string, Node>): unknown {
  let [given, steps, depth] = [new Map<string, unknown>(), 0, 0];

  function read(node: MaybeNode): unknown {
    if (!node || steps++ > MAX_STEPS || depth > MAX_DEPTH) return undefined;
    depth++;
    const value = compute(node);
    depth--;
    return value;
  }

  /** A part that is unknown at the start of a path is nearly always the project's folder. */
  function pathOf(parts: readonly MaybeNode[], separator = ''): string | undefined {
    const texts = parts.map((part, i) => read(part) ?? (i === 0 ? '.' : undefined));
    return texts.every((text) => typeof text === 'string') ? texts.join(separator) : undefined;
  }

  function resultOf({ callee, arguments: args }: CallExpression): unknown {
    const own = definitions.get(dottedName(callee) ?? '');
    if (own?.type === 'FunctionDeclaration' || isFunctionNode(own)) {
      const outer = given;
      const names = own.params.map((param) => dottedName(param.type === 'RestElement' ? param.argument : param) ?? '');
      given = new Map(names.map((name, i) => [name, read(args[i])]));
      const value = read(returnedBy(own.body));
      given = outer;
      return value;
    }
    const objects = args.map(read).filter((value) => typeof value === 'object');
    if (objects.length > 0) return Object.assign({}, ...objects);
    const path = args.length === 0 ? (lastName(callee) === 'cwd' ? '.' : undefined) : pathOf(args, '/');
    return path && `./${path}${lastName(callee) === 'dirname' ? '/..' : ''}`;
  }

  function compute(node: Node): unknown {
    switch (node.type) {
      case 'Literal':
        return 'regex' in node ? `^${node.regex.pattern.replace(/^\^/, '')}` : node.value;
      case 'Identifier':
        if (given.has(node.name)) return given.get(node.name);
        if (definitions.has(node.name)) return read(definitions.get(node.name));
        return OWN_FOLDER.test(node.name) ? '.' : OWN_FILE.test(node.name) ? './file' : undefined;
      case 'MemberExpression': {
        if (node.object.type === 'MetaProperty') return OWN_FILE.test(keyName(node) ?? '') ? './file' : '.';
        const object = read(node.object);
        return isObject(object) ? Reflect.get(object, keyName(node) ?? '') : object;
      }
      case 'TemplateLiteral':
        return node.quasis
          .map(({ value }, i) => (i > 0 ? pathOf([node.expressions[i - 1]]) : '') + (value.cooked ?? ''))
          .join('');
      case 'BinaryExpression':
        return pathOf([node.left, node.right]);
      case 'CallExpression':
        return resultOf(node);
      case 'NewExpression':
        return lastName(node.callee) === 'URL' ? pathOf(node.arguments.slice(0, 1)) : undefined;
      case 'ArrayExpression':
        return node.elements.flatMap(read);
      case 'ObjectExpression':
        return Object.assign({}, ...node.properties.map(compute).filter(isObject));
      case 'Property':
        return { [keyName(node) ?? '']: read(node.value) };
      case 'SpreadElement':
        return read(node.argument);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return read(node.expression);
      default:
        return undefined;
    }
  }
  return read(root);
}

function nodesIn(statements: readonly Node[]): NamedNode[] {
  const nodes = statements.map((node): NamedNode => [node, 'file']);
  for (const [node, outer] of nodes) {
    const name =
      node.type === 'Property' ? keyName(node) : node.type === 'CallExpression' ? lastName(node.callee) : outer;
    for (const part of Object.values(node).flat() as unknown[]) {
      if (isObject(part) && 'type' in part) nodes.push([part as Node, name ?? outer]);
    }
  }
  return nodes;
}

/** The option at the end of a chain such as `config.resolve.alias.set(…).set(…)`, and the one that it stands in. */
function optionAt(node: Node): [name: string, outer: string] {
  if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') return optionAt(node.callee.object);
  return [lastName(node) ?? '', (node.type === 'MemberExpression' && lastName(node.object)) || 'file'];
}

function aliasesAt([node, outer]: NamedNode, read: (value: MaybeNode) => unknown): Alias[] {
  const entry = (table: Node, key: string | undefined, value: MaybeNode): Alias[] =>
    key === undefined ? [] : aliasesOfOption(...optionAt(table), () => ({ [key]: read(value) }));
  if (node.type === 'Property') return aliasesOfOption(keyName(node) ?? '', outer, () => read(node.value));
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') {
    const whole = aliasesOfOption(...optionAt(node.left), () => read(node.right));
    return [...whole, ...entry(node.left.object, keyName(node.left), node.right)];
  }
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  return keyName(node.callee) === 'set'
    ? entry(node.callee.object, stringOf(node.arguments[0]), node.arguments[1])
    : [];
}

/** They go into the file's surface, so that an edit of anything else in it relinks nothing. */
export function publishAliases(path: string, statements: readonly Node[], facts: FactsBuilder): void {
  const nodes = CONFIG_SCRIPT.test(path) ? nodesIn(statements) : [];
  const definitions = new Map<string, Node>();
  for (const [node] of nodes.toReversed()) {
    if (node.type === 'FunctionDeclaration' && node.id) definitions.set(node.id.name, node);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init)
      definitions.set(node.id.name, node.init);
  }
  const aliases = nodes.flatMap((placed) => aliasesAt(placed, (value) => dataOf(value, definitions)));
  if (aliases.length === 0) return;
  const type = record(aliases.map(([pattern, target]) => named(pattern, makeExpr('literal', undefined, target))));
  const flags = Flag.Hidden | ScriptFlag.Local;
  facts.declare({ ...UNWRITTEN_ALIAS, name: CONFIGURED_ALIASES, namespace: CONFIGURED_ALIASES, flags, type });
}
