/** The aliases that a bundler's or a framework's configuration script sets up. */
import type { Node } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { makeExpr, named, record } from '../../../facts/expr.ts';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { CONFIG_SCRIPT } from '../../../frameworks/layouts/javascript.ts';
import { CONFIGURED_ALIASES, ScriptFlag } from '../conventions.ts';
import { keyName, lastName, stringOf } from '../extract/nodes.ts';
import { parseScript, syntaxOf } from '../extract/parse.ts';
import { dataOf, type Definitions } from './config-values.ts';
import { type Alias, aliasesOfOption } from './options.ts';

/** A node, and the name of the nearest property or call around it. */
type Placed = readonly [node: Node, outer: string];

function nameGivenBy(node: Node): string | undefined {
  if (node.type === 'Property') return keyName(node.key, node.computed);
  return node.type === 'CallExpression' ? lastName(node.callee) : undefined;
}

function nodesIn(statements: readonly Node[]): Placed[] {
  const nodes = statements.map((node): Placed => [node, 'file']);
  for (const [node, outer] of nodes) {
    for (const part of Object.values(node).flat() as unknown[]) {
      const isNode = typeof part === 'object' && part !== null && 'type' in part;
      if (isNode) nodes.push([part as Node, nameGivenBy(node) ?? outer]);
    }
  }
  return nodes;
}

function definitionsAmong(nodes: readonly Placed[]): Definitions {
  const definitions = new Map<string, Node>();
  for (const [node] of nodes.toReversed()) {
    if (node.type === 'FunctionDeclaration' && node.id) definitions.set(node.id.name, node);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init) {
      definitions.set(node.id.name, node.init);
    }
  }
  return definitions;
}

/** The option at the end of a chain such as `config.resolve.alias.set(…).set(…)`, and the one that it stands in. */
function optionAt(node: Node): [name: string, outer: string] {
  if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') return optionAt(node.callee.object);
  return [lastName(node) ?? '', (node.type === 'MemberExpression' && lastName(node.object)) || 'file'];
}

function aliasesAt([node, outer]: Placed, definitions: Definitions): Alias[] {
  const entry = (table: Node, key: string | undefined, value: Node | undefined): Alias[] =>
    key === undefined ? [] : aliasesOfOption(...optionAt(table), () => ({ [key]: dataOf(value, definitions) }));
  if (node.type === 'Property') {
    return aliasesOfOption(nameGivenBy(node) ?? '', outer, () => dataOf(node.value, definitions));
  }
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') {
    const whole = aliasesOfOption(...optionAt(node.left), () => dataOf(node.right, definitions));
    return [...whole, ...entry(node.left.object, lastName(node.left), node.right)];
  }
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  return lastName(node.callee) === 'set'
    ? entry(node.callee.object, stringOf(node.arguments[0]), node.arguments[1])
    : [];
}

/** They go into the file's surface, so that an edit of anything else in it relinks nothing. */
export function publishAliases(path: string, text: string, facts: FactsBuilder): void {
  if (!CONFIG_SCRIPT.test(path)) return;
  const nodes = nodesIn(parseScript(text, syntaxOf(path)).body);
  const definitions = definitionsAmong(nodes);
  const aliases = nodes.flatMap((placed) => aliasesAt(placed, definitions));
  if (aliases.length === 0) return;
  facts.declare({
    name: CONFIGURED_ALIASES,
    namespace: CONFIGURED_ALIASES,
    kind: 'alias',
    parent: 0,
    flags: Flag.Hidden | ScriptFlag.Local,
    startLine: 1,
    endLine: 1,
    type: record(aliases.map(([pattern, target]) => named(pattern, makeExpr('literal', undefined, target)))),
  });
}
