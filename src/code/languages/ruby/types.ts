/** Classes, modules and other constants. */
import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, member, name, Space, UNKNOWN } from '../../facts/expr.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import { type Span, spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, instanceOf, objectOf } from './context.ts';
import { readExpression } from './expressions.ts';
import { declareAttributes } from './macros.ts';

/** The calls that make a class or a module out of a constant. */
const TYPE_MAKER = /^(?:::)?(?:Struct\.new|Data\.define|Class\.new|Module\.new)$/;

/**
 * What `A` or `A::B` names. With `Space.Type` the first part is looked up by nesting alone, as a superclass or a mixin
 * must be, since the ancestors aren't known yet.
 */
export function constantAt(context: Context, node: SyntaxNode, space: Space = Space.Value): Expr {
  if (node.type === 'constant') return name(node.text, context.type, space);
  const [scope, constant] = [node.field('scope'), node.field('name')?.text ?? ''];
  if (!scope) return name(constant, 0, space);
  const holder = isConstant(scope) ? objectOf(constantAt(context, scope, space)) : readExpression(context, scope);
  return member(holder, constant, Space.Type);
}

export function isConstant(
  node: SyntaxNode | undefined,
): node is SyntaxNode & { type: 'constant' | 'scope_resolution' } {
  return node?.type === 'constant' || node?.type === 'scope_resolution';
}

/** An instance of a superclass or of a mixin. */
export function readAncestor(context: Context, node: SyntaxNode | undefined): Expr {
  return instanceOf(isConstant(node) ? objectOf(constantAt(context, node, Space.Type)) : readExpression(context, node));
}

/** Declares a member. A module is a mere namespace until it has one. */
export function declareMember({ facts }: Context, declaration: NewDeclaration): number {
  const holder = facts.at(declaration.parent);
  if (holder.kind === 'namespace') holder.kind = 'interface';
  return facts.declare(declaration);
}

function pathOf(context: Context, type: number): string {
  const { namespace, name: last, parent } = context.facts.at(type);
  if (type === 0) return '';
  return namespace === undefined ? pathOf(context, parent) : `${namespace}::${last}`;
}

/** Declares `A::B::C` as `C` in hidden modules, which lexical lookup passes over. Nothing else need declare those. */
export function declareConstant(context: Context, path: string, kind: NewDeclaration['kind'], span: Span): number {
  const segments = path.replaceAll(/\s/g, '').split('::');
  const last = segments.pop()!;
  let parent = context.type;
  let namespace = segments[0] === '' ? '' : pathOf(context, parent);
  // In `module A`, `class A::B` means the same `A`.
  const repeated = `${namespace}::`.lastIndexOf(`::${segments[0]}::`);
  if (segments.length > 0 && repeated >= 0) namespace = namespace.slice(0, repeated);
  for (const segment of segments.filter((text) => text !== '')) {
    parent = context.facts.declare({
      name: segment,
      kind: 'namespace',
      parent,
      namespace,
      flags: Flag.Hidden,
      ...span,
    });
    namespace += `::${segment}`;
  }
  return context.facts.declare({ name: last, kind, parent, namespace, flags: Flag.Exported, ...span });
}

export function bodyContext(context: Context, type: number): Context {
  const scope = new Scope();
  return {
    ...context,
    author: type,
    type,
    self: 'class',
    definesSingletons: false,
    method: undefined,
    isInBlock: false,
    scope,
  };
}

export function readTypeDefinition(context: Context, node: SyntaxNode): void {
  const path = node.field('name');
  if (!path?.text) return;
  const superclass = node.field('superclass')?.children[0];
  const type = declareConstant(context, path.text, node.type === 'class' ? 'class' : 'namespace', spanOf(node, path));
  const inner = bodyContext(context, type);
  if (superclass && makerOf(superclass)) readMaker(context, inner, superclass);
  else if (superclass) context.facts.at(type).bases = [readAncestor(context, superclass)];
  readExpression(inner, node.field('body'));
}

/** `class << self`. What is defined on any other object is left to that object. */
export function readSingletonClass(context: Context, node: SyntaxNode): void {
  const isOwn = node.field('value')?.type === 'self' && context.self === 'class';
  const inner = isOwn ? { ...context, definesSingletons: true } : anonymousContext(context, node);
  readExpression(inner, node.field('body'));
}

/** The body of a class that has no name, so that its methods aren't taken for those of the class around it. */
export function anonymousContext(context: Context, node: SyntaxNode): Context {
  const { facts, author, scope } = context;
  const type = facts.declare({ name: '', kind: 'class', parent: author, flags: Flag.Hidden, ...spanOf(node) });
  return { ...bodyContext(context, type), scope: new Scope(scope) };
}

/** `Struct`, `Data`, `Class` or `Module`, for a call that makes a class or a module. */
export function makerOf(node: SyntaxNode | undefined): string | undefined {
  const receiver = node?.type === 'call' ? node.field('receiver') : undefined;
  const isMaker = isConstant(receiver) && TYPE_MAKER.test(`${receiver.text}.${node!.field('method')?.text}`);
  return isMaker ? receiver.text.replace('::', '') : undefined;
}

/** Reads the arguments and the block of a call that makes the type of `inner`. */
export function readMaker(outer: Context, inner: Context, call: SyntaxNode): Expr {
  const args = call.field('arguments')?.children ?? [];
  if (makerOf(call) !== 'Class') declareAttributes(inner, args, ['', '=']);
  else if (args[0]) inner.facts.at(inner.type).bases = [readAncestor(outer, args[0])];
  readExpression(inner, call.field('block')?.field('body'));
  return inner.facts.at(inner.type).name === '' ? UNKNOWN : objectOf(declared(inner.type));
}
