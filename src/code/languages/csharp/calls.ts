import {
  call,
  construct,
  type Expr,
  index,
  member,
  name,
  named,
  signature,
  Space,
  special,
  specialised,
  UNKNOWN,
} from '../../facts/expr.ts';
import { keyed, listed, written } from '../../facts/forms.ts';
import type { Argument } from '../frame/lambdas.ts';
import { callWithShapes } from '../frame/target-typing.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { assignTo, read, readAccess } from './expressions.ts';
import { lambdaParameters } from './functions.ts';
import { nameofLiteral, withLibraryForm } from './literals.ts';
import { readType, simpleName, typeArguments, typeName } from './types.ts';
import { Special, TEMPLATE_CALL, withArity } from './vocabulary.ts';

const TARGET_TYPED: ReadonlySet<string> = new Set([
  'lambda_expression',
  'anonymous_method_expression',
  'implicit_object_creation_expression',
  'collection_expression',
  'declaration_expression',
]);

function valueOfArgument(node: SyntaxNode): SyntaxNode | undefined {
  return node.type === 'argument' ? node.children.at(-1) : node;
}

function readArgument(context: Context, argument: SyntaxNode): Argument {
  const value = valueOfArgument(argument);
  const keyword = value === argument ? undefined : argument.field('name')?.text;
  if (value && TARGET_TYPED.has(value.type)) return { keyword, read: (type) => read(context, value, type) };
  return keyword === undefined ? read(context, value) : named(keyword, read(context, value));
}

function shapeOf(argument: SyntaxNode): Expr {
  const value = valueOfArgument(argument);
  if (value?.type !== 'lambda_expression') return UNKNOWN;
  return signature(
    lambdaParameters(value).map(() => UNKNOWN),
    UNKNOWN,
  );
}

function siteOf(context: Context, callee: Expr, nodes: readonly SyntaxNode[], makeSite: typeof call): Expr {
  const args = nodes.map((argument) => readArgument(context, argument));
  return callWithShapes(callee, args, nodes.map(shapeOf), makeSite);
}

/** The children of `list` are the arguments. */
export function readCall(context: Context, callee: Expr, list: SyntaxNode | undefined, line: number): Expr {
  const site = withLibraryForm(siteOf(context, callee, list?.children ?? [], call));
  context.facts.call(context.owner, line, site, list?.endLine);
  return site;
}

export function readInvocation(context: Context, node: SyntaxNode): Expr {
  const [target, list] = [node.field('function'), node.field('arguments')];
  if (!target) return UNKNOWN;
  if (target.type === 'identifier' && target.text === 'nameof') {
    read(context, list);
    return nameofLiteral(node);
  }
  if (context.readTemplateCall && target.text === TEMPLATE_CALL) {
    context.readTemplateCall(context, list?.children ?? []);
    return UNKNOWN;
  }
  const callee = readAccess(context, target, Space.Call);
  const site = readCall(context, callee, list, target.endLine);
  // `handler?.Invoke(…)` is `handler(…)`, if that is a delegate.
  if (callee.op === 'member' && (callee.text === 'Invoke' || callee.text === 'InvokeAsync')) {
    context.facts.call(context.owner, target.endLine, call(callee.operands[0]!, site.operands.slice(1)));
  }
  return site;
}

/** An item of an initialiser, with the name of its member or its literal key, if it has one. */
type Item = readonly [key: string | undefined, value: Expr];

const textOf = (key: Expr | undefined): string | undefined => (key?.form?.op === 'literal' ? key.form.text : undefined);

function readAddedItem(context: Context, item: SyntaxNode, object: Expr): Item {
  const { facts, owner } = context;
  const nodes = item.type === 'initializer_expression' ? item.children : [item];
  const site = siteOf(context, member(object, 'Add', Space.Call, owner), nodes, call);
  facts.call(owner, item.line, site, item.endLine);
  const [, first = UNKNOWN, second] = site.operands;
  return second ? [textOf(first) ?? '', second] : [undefined, first];
}

function withItems(value: Expr, items: readonly Item[]): Expr {
  if (items.length === 0) return value;
  if (items[0]![0] === undefined)
    return listed(
      value,
      items.map(([, item]) => item),
    );
  return keyed(
    value,
    items.flatMap(([key, item]) => (key ? [[key, item] as const] : [])),
  );
}

/** The `{ … }` of an object: it assigns to members and subscripts, and passes anything else to `Add`. */
function readObjectInitialiser(context: Context, node: SyntaxNode | undefined, object: Expr): Item[] {
  return (node?.children ?? []).map((item): Item => {
    const [left, right] = item.type === 'assignment_expression' ? [item.field('left'), item.field('right')] : [];
    if (!left) return readAddedItem(context, item, object);
    const slot = left.type === 'identifier' ? member(object, simpleName(left)) : index(object);
    if (slot.op === 'member') context.facts.use(context.owner, left.line, slot);
    const key = slot.op === 'member' ? slot.text : textOf(left.children.map((part) => read(context, part))[0]);
    if (right?.type !== 'initializer_expression') return [key ?? '', assignTo(context, slot, right)];
    return [key ?? '', withItems(UNKNOWN, readObjectInitialiser(context, right, slot))];
  });
}

function isHeldByField(creation: SyntaxNode, target: Expr): boolean {
  const isCollection = !creation.field('type') || /^(?:List|Dictionary)</.test(creation.field('type')!.text);
  return isCollection && target.op === 'declared';
}

export function readCreation(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const typeNode = node.field('type');
  const type = typeNode ? typeName(context, typeNode) : special(Special.TypeOf, [expectedType]);
  const made = siteOf(context, type, node.child('argument_list')?.children ?? [], construct);
  // A library's generic type keeps its arguments only when it is read as a type.
  const object = typeNode && typeNode.type !== 'identifier' ? readType(context, typeNode) : made;
  // Where the collection is what a field holds, the field is what keeps the functions that are added.
  const holder = isHeldByField(node, expectedType) ? expectedType : object;
  const site = withItems(made, readObjectInitialiser(context, node.child('initializer_expression'), holder));
  context.facts.call(context.owner, (typeNode ?? node).line, site, node.endLine);
  return object === made ? site : written(object, site);
}

/** The attributes of `context.owner`, or of one of its parameters. Each goes by the full name of its class. */
export function readAttributes(context: Context, node: SyntaxNode, parameter = ''): void {
  const { facts, owner } = context;
  for (const attribute of node.childrenOfType('attribute_list').flatMap((list) => list.childrenOfType('attribute'))) {
    const path = attribute.field('name');
    if (!path) continue;
    const last = path.field('name') ?? path;
    const typeArgs = typeArguments(context, last);
    const text = withArity(`${simpleName(last).replace(/Attribute$/, '')}Attribute`, typeArgs.length);
    const type = name(text, owner, Space.Type);
    facts.use(owner, attribute.line, type);
    const args = attribute.child('attribute_argument_list')?.children.map((argument) => {
      const [keyword, value] = [argument.field('name'), read(context, argument.children.at(-1))];
      return keyword ? named(keyword.text, value) : value;
    });
    const site = call(specialised(type, typeArgs), args);
    facts.annotate(owner, attribute.line, site, { endLine: attribute.endLine, parameter });
  }
}
