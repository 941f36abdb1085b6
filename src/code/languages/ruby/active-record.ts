/** What Active Record's macros define. Which class an association holds is Rails's own convention, not a guess. */
import { pascalCase, singular } from '../../../base/inflections.ts';
import { builtin, type Expr, member, name, Space, UNKNOWN } from '../../facts/expr.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readBlock } from './blocks.ts';
import { type Context, instanceOf, objectOf, sideOf } from './context.ts';
import { keywordArgument, literalName } from './literals.ts';
import { RELATION } from './markers.ts';
import { BLOCK_PARAMETER, declareMethod } from './methods.ts';

function modelNamed({ type }: Context, path: string): Expr {
  const [first = '', ...rest] = path.replace(/^::/, '').split('::');
  const outermost = objectOf(name(first, type, Space.Value));
  return instanceOf(rest.reduce((holder, next) => objectOf(member(holder, next, Space.Type)), outermost));
}

/** `belongs_to`, `has_one` and `has_many` each define a reader. */
export function declareAssociation(context: Context, args: readonly SyntaxNode[], isMany: boolean): void {
  const association = literalName(args[0]);
  if (association === undefined) return;
  const stem = literalName(keywordArgument(args, 'source')) ?? association;
  const path = literalName(keywordArgument(args, 'class_name')) ?? pascalCase(isMany ? singular(stem) : stem);
  const model = keywordArgument(args, 'polymorphic') ? UNKNOWN : modelNamed(context, path);
  const reader = context.facts.at(declareMethod(context, association, false, spanOf(args[0]!)));
  reader.parameters = [BLOCK_PARAMETER];
  reader.type = isMany ? builtin(RELATION, [model]) : model;
}

/** `scope :name, -> { … }` defines a class method. False for a call of any other shape. */
export function readScope(context: Context, node: SyntaxNode, [nameNode, body]: readonly SyntaxNode[]): boolean {
  const scope = literalName(nameNode);
  if (scope === undefined || body?.type !== 'lambda') return false;
  const index = declareMethod(context, scope, true, spanOf(node));
  const method = context.facts.at(index);
  method.parameters = [BLOCK_PARAMETER, { name: '', type: UNKNOWN, arity: 'rest' }];
  method.type = builtin(RELATION, [instanceOf(sideOf(context.type, true))]);
  const running = { index, name: scope, isSingleton: true, returns: [], yields: [] };
  readBlock({ ...context, author: index, self: 'class', method: running }, body, UNKNOWN);
  return true;
}
