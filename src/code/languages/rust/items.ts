import { Flag, type Parameter } from '../../facts/declaration.ts';
import { builtin, declared, intersection, parameter, tuple } from '../../facts/expr.ts';
import { written as writtenAs } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { forEachAttributed } from './attributes.ts';
import { type Context, inItem, isInType, lineOf } from './context.ts';
import { Published } from './conventions.ts';
import { declareEnum, declareStruct } from './data-types.ts';
import { declareItem, type Item } from './declare.ts';
import { readExpression, store } from './expressions.ts';
import { declareGenerics } from './generics.ts';
import { declareImpl, declareTrait } from './impls.ts';
import { declareExternCrate, declareModule, declareUse } from './imports.ts';
import { declareMacro, readMacro } from './macros.ts';
import { bindPattern } from './patterns.ts';
import { readType } from './types.ts';

/** What a trait or its `impl` holds is as visible as the trait. */
function memberFlags({ facts, owner }: Context): number {
  const { kind, flags, bases } = facts.at(owner);
  if (kind === 'interface') return flags & Flag.Exported;
  return kind === 'extension' && bases.length > 0 ? Flag.Exported : 0;
}

/** Binds the parameters, and returns whether there is a receiver. */
function declareParameters(context: Context, list: SyntaxNode | undefined): boolean {
  const { facts, owner, scope } = context;
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const pattern = node.field('pattern');
    if (node.type === 'self_parameter' || pattern?.type === 'self') {
      scope.bind('self', pattern ? readType(context, node.field('type')) : (scope.lookup('Self') ?? tuple([])));
    } else if (node.type === 'parameter') {
      const written = readType(context, node.field('type'));
      // With its bound beside it, an argument for `I: Iterator<Item = T>` also tells what `T` is.
      const bound =
        written.op === 'typeParameter' && written.at === owner && facts.at(owner).typeParameters[written.position];
      const type = bound && bound.operands.length > 1 ? intersection([written, bound]) : written;
      bindPattern(context, pattern, parameter(owner, parameters.length));
      parameters.push({ name: '', type, arity: 'required' });
    }
  }
  facts.at(owner).parameters = parameters;
  return scope.own('self') !== undefined;
}

function declareFunction(outer: Context, item: Item): void {
  const { node } = item;
  const isMethod = isInType(outer);
  const index = declareItem(outer, item, isMethod ? 'method' : 'function', { flags: memberFlags(outer) });
  const context = inItem(outer, index);
  const declaration = context.facts.at(index);
  declareGenerics(context, node);
  const hasReceiver = declareParameters(context, node.field('parameters'));
  const returnType = node.field('return_type');
  const returns = returnType ? readType(context, returnType) : tuple([]);
  declaration.type = node.child('function_modifiers')?.has('async') ? builtin('Future', [returns]) : returns;

  const body = node.field('body');
  if (isMethod && !hasReceiver) declaration.flags |= Flag.Static;
  if (isMethod && !body) declaration.flags |= Flag.Abstract;
  if (context.facts.at(outer.owner).kind === 'interface') declaration.namespace = Published.TraitMethods;
  const last = body?.children.at(-1);
  const value = readExpression(context, body);
  if (last) context.facts.returns(index, lineOf(context, last), value);
}

function declareValue(outer: Context, item: Item): void {
  const { node } = item;
  if (node.field('name')?.text === '_') return void readExpression(outer, node.field('value'));
  const flags = isInType(outer) ? Flag.Static | memberFlags(outer) : 0;
  const index = declareItem(outer, item, node.type === 'const_item' ? 'constant' : 'variable', { flags });
  const context = inItem(outer, index);
  const type = readType(context, node.field('type'));
  const value = readExpression(context, node.field('value'));
  context.facts.at(index).type = writtenAs(type, value);
  store(context, node, declared(index), value);
}

function declareTypeAlias(outer: Context, item: Item): void {
  // An `impl` reads its associated types itself.
  if (isInType(outer)) return;
  const context = inItem(outer, declareItem(outer, item, 'type', { flags: Flag.Transparent }));
  declareGenerics(context, item.node);
  context.facts.at(context.owner).type = readType(context, item.node.field('type'));
}

export function isItem(node: SyntaxNode): boolean {
  return readerOf(node.type) !== undefined;
}

/** Returns false for a node that is no item. */
export function readItem(context: Context, item: Item): boolean {
  const reader = readerOf(item.node.type);
  reader?.(context, item);
  return reader !== undefined;
}

function readerOf(type: string): ((context: Context, item: Item) => void) | undefined {
  switch (type) {
    case 'function_item':
    case 'function_signature_item':
      return declareFunction;
    case 'struct_item':
    case 'union_item':
      return declareStruct;
    case 'enum_item':
      return declareEnum;
    case 'trait_item':
      return declareTrait;
    case 'impl_item':
      return declareImpl;
    case 'const_item':
    case 'static_item':
      return declareValue;
    case 'type_item':
      return declareTypeAlias;
    case 'mod_item':
      return declareModule;
    case 'use_declaration':
      return declareUse;
    case 'extern_crate_declaration':
      return declareExternCrate;
    case 'macro_definition':
      return declareMacro;
    case 'foreign_mod_item':
      return (context, { node }) => readItems(context, node.field('body'));
    default:
      return undefined;
  }
}

export function readItems(context: Context, list: SyntaxNode | undefined): void {
  forEachAttributed(list, (node, attributes) => {
    if (readItem(context, { node, attributes })) return;
    if (node.type === 'macro_invocation') readMacro(context, node, 'item');
    else if (node.type === 'expression_statement' || node.type === 'ERROR') readItems(context, node);
  });
}
