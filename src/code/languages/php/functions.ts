import { Flag, Namespace, type Parameter } from '../../facts/declaration.ts';
import { declared, type Expr, parameter, parameterOf, Protocol, Space, UNKNOWN } from '../../facts/expr.ts';
import { written as withForm } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotations } from './annotations.ts';
import { isVague, memberFlags, publish } from './classes.ts';
import { type Context, inBranch, inDeclaration } from './context.ts';
import { type DocTag, docTagsOf, readTemplates, typedTags } from './doc-comments.ts';
import { arrayOf } from './doc-types.ts';
import { read } from './expressions.ts';
import { readType } from './types.ts';

function variableOf(written: SyntaxNode): string {
  return written.field('name')?.text.replace('&', '') ?? '';
}

function promote(context: Context, written: SyntaxNode, type: Expr, value: Expr): void {
  const { facts, owner, enclosing } = context;
  if (!enclosing) return;
  const property = { name: variableOf(written), kind: 'field', parent: enclosing.index, type } as const;
  const field = facts.declare({ ...spanOf(written), ...property, flags: memberFlags(written) });
  facts.store(owner, written.line, declared(field), value);
  readAnnotations({ ...context, owner: field }, written);
}

function readParameters(context: Context, list: SyntaxNode | undefined, tags: readonly DocTag[]): Parameter[] {
  const documented = typedTags(context, tags, 'param');
  return (list?.children ?? []).map((written, position): Parameter => {
    const variable = variableOf(written);
    const tag = documented.find(({ subject }) => subject === variable);
    const type = readType(context, written.field('type'), tag?.type);
    const isRest = written.type === 'variadic_parameter';
    const value = isRest ? arrayOf(type) : parameter(context.owner, position);
    context.locals.bind(variable, value);
    const fallback = read(context, written.field('default_value'));
    if (written.type === 'property_promotion_parameter') promote(context, written, type, value);
    else readAnnotations(context, written, variable.slice(1));
    const arity = isRest ? 'rest' : written.has('=') ? 'optional' : 'required';
    return { name: variable.slice(1), type: fallback.form?.op === 'literal' ? withForm(type, fallback) : type, arity };
  });
}

function declareFunction(context: Context, node: SyntaxNode, nameNode: SyntaxNode): number {
  const { facts, owner: parent } = context;
  const common = { ...spanOf(node, nameNode), name: nameNode.text, parent };
  if (node.type === 'function_definition') {
    const index = facts.declare({ ...common, kind: 'function', flags: Flag.Exported });
    publish(context, index, Space.Call);
    return index;
  }
  const role = common.name === '__construct' ? Flag.Constructor : 0;
  const flags = memberFlags(node) | role | (node.field('body') ? 0 : Flag.Abstract);
  const index = facts.declare({ ...common, kind: 'method', flags, namespace: Namespace.Methods });
  if (common.name === '__invoke')
    facts.declare({ ...common, name: Protocol.Call, kind: 'alias', type: declared(index) });
  return index;
}

/** A function or a method. */
export function readFunction(outer: Context, node: SyntaxNode): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const context = inDeclaration(outer, declareFunction(outer, node, nameNode));
  const declaration = context.facts.at(context.owner);
  const tags = docTagsOf(context, node);
  readTemplates(context, tags);
  readAnnotations(context, node);
  declaration.parameters = readParameters(context, node.field('parameters'), tags);
  const type = readType(context, node.field('return_type'), typedTags(context, tags, 'return')[0]?.type);
  read(context, node.field('body'));
  declaration.type = isVague(type) ? oneOf([...context.returned, type]) : type;
}

/** A closure or an arrow function. Valid code reads no outer variable that it doesn't capture, so it is given them all. */
export function readClosure(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const context: Context = { ...inBranch(outer), returned: [], isInClosure: true };
  const types = (node.field('parameters')?.children ?? []).map((written, position) => {
    const type = readType(context, written.field('type'));
    context.locals.bind(variableOf(written), type === UNKNOWN ? parameterOf(expectedType, position) : type);
    return type;
  });
  return lambdaWith(context.facts, types, () => {
    const type = readType(context, node.field('return_type'));
    const value = read(context, node.field('body'));
    return type === UNKNOWN ? oneOf([value, ...context.returned]) : type;
  });
}
