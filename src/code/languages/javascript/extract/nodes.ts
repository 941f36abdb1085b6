/** Small questions about syntax. */
import type * as ast from 'oxc-parser';
import { TYPE_KEEPING_WRAPPERS } from '../../../frameworks/layouts/javascript-types.ts';

export type NodeOf<Type extends ast.Node['type']> = ast.Node & { type: Type };
export type MaybeNode = ast.Node | null | undefined;
export type FunctionNode = ast.Function | ast.ArrowFunctionExpression;

/** A name and where it stands. */
export type Name = ast.Span & { name: string };

const CASTS = ['TSAsExpression', 'TSSatisfiesExpression', 'TSTypeAssertion', 'TSNonNullExpression'] as const;

export const nameAt = (name: string, { start, end }: ast.Span): Name => ({ name, start, end });

export function is<Type extends ast.Node['type']>(node: MaybeNode, ...types: Type[]): node is NodeOf<Type> {
  return types.includes(node?.type as Type);
}

export function isFunctionNode(node: MaybeNode): node is FunctionNode {
  return node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';
}

/** The expression inside casts and assertions. */
export function withoutCasts(node: ast.Node): ast.Node {
  return is(node, ...CASTS) ? withoutCasts(node.expression) : node;
}

export function stringOf(node: MaybeNode): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  return node?.type === 'TemplateLiteral' && node.quasis.length === 1 ? node.quasis[0]!.value.raw : undefined;
}

/** The name of a property or of a member, unless it is only known at run time. */
export function keyName(node: { key: ast.Node; computed: boolean } | ast.MemberExpression): string | undefined {
  const key = 'key' in node ? node.key : node.property;
  if (key.type === 'Identifier') return node.computed ? undefined : key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' ? String(key.value) : stringOf(key);
}

export const plainName = (node: MaybeNode): string | undefined => (node?.type === 'Identifier' ? node.name : undefined);

/** `a.b.c`, for a chain of plain names. */
export function dottedName(node: MaybeNode): string | undefined {
  if (node?.type !== 'MemberExpression' || node.computed) return plainName(node);
  const object = dottedName(node.object);
  return object && `${object}.${node.property.name}`;
}

/** The last name of a callee: `memo` for both `memo` and `React.memo`. */
export function lastName(node: MaybeNode): string | undefined {
  return node?.type === 'MemberExpression' ? keyName(node) : plainName(node);
}

/** The value of an object literal's property. */
export function propertyOf(node: MaybeNode, name: string): ast.Expression | undefined {
  const properties = node?.type === 'ObjectExpression' ? node.properties : [];
  return properties.filter((part) => part.type === 'Property').find((part) => keyName(part) === name)?.value;
}

/** Whether the type that is expected of a call is also that of its first argument. */
export function keepsType(node: ast.Node): boolean {
  return node.type === 'CallExpression' && TYPE_KEEPING_WRAPPERS.has(plainName(node.callee) ?? '');
}

/** Whether the type that is expected of an expression can tell anything about its parts. */
export function takesContext(node: ast.Node): boolean {
  const hasParts = is(node, 'ObjectExpression', 'ArrayExpression', 'ConditionalExpression', 'LogicalExpression');
  return hasParts || isFunctionNode(node) || keepsType(node);
}
