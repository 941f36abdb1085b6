import { Flag, Namespace, type Parameter } from '../../facts/declaration.ts';
import { builtin, type Expr, parameter, signature, UNKNOWN } from '../../facts/expr.ts';
import { oneOf } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import { type Span, spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { bindNames } from './assignments.ts';
import type { Context, MethodBody } from './context.ts';
import { readExpression } from './expressions.ts';
import { TOP_METHODS } from './markers.ts';
import { anonymousContext, declareMember } from './types.ts';

export const BLOCK_PARAMETER: Parameter = { name: '&', type: UNKNOWN, arity: 'required' };

export function declareMethod(context: Context, name: string, isSingleton: boolean, span: Span): number {
  const { type: parent, facts } = context;
  if (parent === 0) {
    // In a block, such as an example group's, it belongs to whatever the block is run on.
    const namespace = context.isInBlock ? undefined : TOP_METHODS;
    return facts.declare({ name, kind: 'function', parent, namespace, flags: Flag.Exported, ...span });
  }
  const flags = (isSingleton ? Flag.Static : 0) | (name === 'initialize' ? Flag.Constructor : 0);
  return declareMember(context, { name, kind: 'method', parent, namespace: Namespace.Methods, flags, ...span });
}

function readParameters(context: Context, method: number, list: SyntaxNode | undefined): Parameter[] {
  const parameters = [BLOCK_PARAMETER];
  for (const node of list?.children ?? []) {
    const name = (node.field('name') ?? node).text;
    if (node.type === 'block_parameter') {
      context.scope.bind(name, parameter(method, 0));
      continue;
    }
    const isRest = node.type === 'splat_parameter' || node.type === 'forward_parameter';
    const isRequired = node.type === 'identifier' || node.type === 'destructured_parameter';
    if (node.type === 'destructured_parameter') bindNames(context.scope, node);
    else if (node.type.endsWith('splat_parameter')) context.scope.bind(name, builtin(isRest ? 'Array' : 'Hash'));
    else context.scope.bind(name, parameter(method, parameters.length));
    const arity = isRequired ? 'required' : 'optional';
    parameters.push({ name, type: readExpression(context, node.field('value')), arity: isRest ? 'rest' : arity });
  }
  return parameters;
}

/** What a method passes to its block, by position. */
function blockTypeOf({ yields }: MethodBody): Expr {
  const longest = yields.reduce((most, args) => (args.length > most.length ? args : most), []);
  const types = longest.map((_, position) => oneOf(yields.flatMap((args) => args[position] ?? [])));
  return types.length > 0 ? signature(types, UNKNOWN) : UNKNOWN;
}

/** Reads the parameters and the body of `def` or of the block of `define_method`. */
export function readMethodBody(context: Context, index: number, node: SyntaxNode, scope: Scope): void {
  const declaration = context.facts.at(index);
  const isSingleton = (declaration.flags & Flag.Static) !== 0;
  const method: MethodBody = { index, name: declaration.name, isSingleton, returns: [], yields: [] };
  const side = isSingleton ? 'class' : 'instance';
  const inner: Context = { ...context, author: index, self: context.type === 0 ? 'main' : side, method, scope };
  const parameters = readParameters(inner, index, node.field('parameters'));
  const body = node.field('body');
  const last = readExpression(inner, body);
  method.returns.push(last);
  if (body)
    context.facts.returns(index, (body.children.findLast(({ type }) => type !== 'heredoc_body') ?? body).line, last);
  declaration.parameters = parameters.with(0, { ...BLOCK_PARAMETER, type: blockTypeOf(method) });
  declaration.type = oneOf(method.returns);
}

export function readMethod(context: Context, node: SyntaxNode): void {
  const name = node.field('name');
  if (!name?.text) return;
  const object = node.field('object');
  const isOwn = !object || object.type === 'self' || object.text === context.facts.at(context.type).name;
  const home = isOwn ? context : anonymousContext(context, node);
  const isSingleton = object ? isOwn : context.definesSingletons;
  readMethodBody(home, declareMethod(home, name.text, isSingleton, spanOf(node, name)), node, new Scope());
}
