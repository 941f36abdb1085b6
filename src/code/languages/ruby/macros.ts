/** The calls that shape a class or a file, from Ruby itself and from Rails. */
import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, member, moduleAt, self, UNKNOWN } from '../../facts/expr.ts';
import { Scope } from '../frame/scope.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { declareAssociation, readScope } from './active-record.ts';
import { type Context, instanceOf, methodOf, objectOf, plainCall, sideOf } from './context.ts';
import { readExpression } from './expressions.ts';
import { keywordArgument, literalName } from './literals.ts';
import { CLASS_METHODS, Mixin, TEMPLATE_METHODS, TOP_METHODS } from './markers.ts';
import { BLOCK_PARAMETER, declareMethod, readMethodBody } from './methods.ts';
import { bodyContext, declareConstant, declareMember, readAncestor } from './types.ts';

/** Declares a reader for the suffix `''` and a writer for `=`. */
export function declareAttributes(context: Context, names: readonly SyntaxNode[], suffixes: readonly string[]): void {
  const { type, definesSingletons } = context;
  for (const node of names) {
    const name = literalName(node);
    if (name === undefined) continue;
    for (const suffix of suffixes) {
      const method = context.facts.at(declareMethod(context, name + suffix, definesSingletons, spanOf(node)));
      method.type = member(sideOf(type, definesSingletons), `@${name}`);
      method.parameters = [BLOCK_PARAMETER];
      if (suffix) method.parameters = [BLOCK_PARAMETER, { name, type: UNKNOWN, arity: 'required' }];
    }
  }
}

function declareHidden(context: Context, name: string, node: SyntaxNode, type: Expr, isSingleton = false): void {
  const flags = isSingleton ? Flag.Static : 0;
  declareMember(context, { name, kind: 'alias', parent: context.type, flags, type, ...spanOf(node) });
}

/** Makes `alias` another name for a method of `receiver`, which is `self` unless the method is delegated. */
export function declareAlias(context: Context, alias?: SyntaxNode, original?: SyntaxNode, receiver?: Expr): void {
  const [name, target] = [literalName(alias), literalName(original)];
  if (name === undefined || target === undefined || context.type === 0) return;
  const { type, definesSingletons } = context;
  declareHidden(
    context,
    name,
    alias!,
    methodOf(receiver ?? sideOf(type, definesSingletons), target),
    definesSingletons,
  );
}

/** What `:@field` or `:method` gives. */
function delegateOf({ type, definesSingletons }: Context, node: SyntaxNode | undefined): Expr {
  const name = literalName(node)?.replace(/^self\./, '') ?? '';
  const owner = sideOf(type, definesSingletons);
  return name.startsWith('@') ? member(owner, name) : plainCall(methodOf(owner, name));
}

function readDelegate(context: Context, args: readonly SyntaxNode[]): void {
  const target = keywordArgument(args, 'to');
  if (!target || keywordArgument(args, 'prefix')) return;
  for (const name of args) declareAlias(context, name, name, delegateOf(context, target));
}

function readMixins(context: Context, macro: string, args: readonly SyntaxNode[]): void {
  const type = context.facts.at(context.type);
  if (type.kind === 'namespace') type.kind = 'interface';
  // The last statement comes first in lookup, but the first argument of one statement.
  for (const node of args.toReversed()) {
    const mixin = readAncestor(context, node);
    if (macro === 'include' && !context.definesSingletons) {
      type.bases = [mixin, ...type.bases];
    } else {
      declareHidden(
        context,
        macro === 'prepend' && !context.definesSingletons ? Mixin.Prepend : Mixin.Extend,
        node,
        mixin,
      );
      context.facts.use(context.author, node.line, mixin);
    }
  }
}

function readDefineMethod(context: Context, node: SyntaxNode, nameNode: SyntaxNode | undefined): boolean {
  const [name, block] = [literalName(nameNode), node.field('block')];
  if (name === undefined || !block) return false;
  const index = declareMethod(context, name, context.definesSingletons, spanOf(node));
  readMethodBody(context, index, block, new Scope(context.scope));
  return true;
}

function readClassMethods(context: Context, node: SyntaxNode): boolean {
  const block = node.field('block');
  if (!block) return false;
  const type = declareConstant(context, CLASS_METHODS, 'interface', spanOf(node));
  readExpression(bodyContext(context, type), block.field('body'));
  return true;
}

function offerToTemplates({ facts, type: owner }: Context, args: readonly SyntaxNode[]): void {
  for (const node of args) {
    const name = literalName(node);
    if (name === undefined) continue;
    const type = methodOf(self(owner), name);
    facts.declare({ name, kind: 'alias', parent: 0, namespace: TEMPLATE_METHODS, type, ...spanOf(node) });
  }
}

/** Reads a call without a receiver in a class's body. False if it is still to be read as an ordinary call. */
export function readMacro(context: Context, macro: string, node: SyntaxNode, args: readonly SyntaxNode[]): boolean {
  const [first, second, third] = args;
  switch (macro) {
    case 'include':
    case 'extend':
    case 'prepend':
      readMixins(context, macro, args);
      return true;
    case 'attr':
    case 'attr_reader':
      declareAttributes(context, args, ['']);
      return true;
    case 'attr_writer':
      declareAttributes(context, args, ['=']);
      return true;
    case 'attr_accessor':
      declareAttributes(context, args, ['', '=']);
      return true;
    case 'alias_method':
      declareAlias(context, first, second);
      return true;
    case 'def_delegator':
      declareAlias(context, third ?? second, second, delegateOf(context, first));
      return true;
    case 'def_delegators':
      for (const name of args.slice(1)) declareAlias(context, name, name, delegateOf(context, first));
      return true;
    case 'delegate':
      readDelegate(context, args);
      return false;
    case 'module_function':
      declareHidden(context, Mixin.Extend, node, instanceOf(objectOf(declared(context.type))));
      return false;
    case 'belongs_to':
    case 'has_one':
    case 'has_many':
    case 'has_and_belongs_to_many':
      declareAssociation(context, args, macro.endsWith('many'));
      return false;
    case 'helper_method':
      offerToTemplates(context, args);
      return false;
    case 'scope':
      return readScope(context, node, args);
    case 'define_method':
      return readDefineMethod(context, node, first);
    case 'class_methods':
      return readClassMethods(context, node);
    default:
      return false;
  }
}

/** Records the file that `require`, `require_relative` or `autoload` loads. */
export function noteRequire({ facts }: Context, method: string, args: readonly SyntaxNode[]): void {
  if (method !== 'require' && method !== 'require_relative' && method !== 'autoload') return;
  const node = args[method === 'autoload' ? 1 : 0];
  const path = node?.type === 'string' ? literalName(node) : undefined;
  if (path === undefined) return;
  const type = moduleAt(method === 'require_relative' ? `./${path}` : path);
  facts.import(node!.line, type);
  if (method === 'require') facts.requires(path);
  facts.declare({ name: Mixin.Require, kind: 'alias', parent: 0, type, ...spanOf(node!) });
}

/** `include` outside any class. */
export function noteTopInclude(context: Context, args: readonly SyntaxNode[]): void {
  for (const node of args) {
    const type = readAncestor(context, node);
    context.facts.declare({
      name: Mixin.Include,
      kind: 'alias',
      parent: 0,
      namespace: TOP_METHODS,
      type,
      ...spanOf(node),
    });
    context.facts.use(0, node.line, type);
  }
}
