import { type Declaration, type DeclarationKind, Flag, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  instance,
  intersection,
  named,
  record,
  tuple,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { addParameter } from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { attributesNamed, declareItem, hasAttribute } from './attributes.ts';
import { Pseudo, Published, type Rust } from './conventions.ts';
import { withoutWrappers } from './expressions.ts';
import { IMPORTS } from './imports.ts';
import { declareMacro } from './macros.ts';
import { addBound, addTypeParameter, declareGenerics, lastNameOf, readNamedType, shapeOf } from './types.ts';

/** What a trait or its `impl` holds is as visible as the trait. */
function memberFlags({ declaration: { kind, flags, bases } }: Place<Rust>): number {
  if (kind === 'interface') return flags & Flag.Exported;
  return kind === 'extension' && bases.length > 0 ? Flag.Exported : 0;
}

function readParameter(node: SyntaxNode, place: Place<Rust>): void {
  const { declaration, owner, scope } = place;
  const [pattern, given] = [node.field('pattern'), place.readType(node.field('type'))];
  if (node.type === 'self_parameter') return scope.bind('self', scope.lookup('Self') ?? tuple([]));
  if (pattern?.type === 'self') return scope.bind('self', given);
  if (node.type !== 'parameter') return;
  // With its bound beside it, an argument for `I: Iterator<Item = T>` also tells what `T` is.
  const bound = given.op === 'typeParameter' && given.at === owner && declaration.typeParameters[given.position];
  const type = bound && bound.operands.length > 1 ? intersection([given, bound]) : given;
  place.bind(pattern, addParameter(place, { name: '', type, arity: 'required' }));
}

function declareFunction(node: SyntaxNode, outer: Place<Rust>): void {
  const place = declareItem(node, outer, outer.isInType ? 'method' : 'function', { flags: memberFlags(outer) });
  const [{ declaration }, returnType, body] = [place, node.field('return_type'), node.field('body')];
  declareGenerics(node, place);
  for (const parameter of node.field('parameters')?.children ?? []) readParameter(parameter, place);
  const returns = returnType ? place.readType(returnType) : tuple([]);
  declaration.type = node.child('function_modifiers')?.has('async') ? builtin('Future', [returns]) : returns;
  if (outer.isInType) declaration.flags |= (place.scope.own('self') ? 0 : Flag.Static) | (body ? 0 : Flag.Abstract);
  if (outer.declaration.kind === 'interface') declaration.namespace = Published.TraitMethods;
  place.returns(body?.children.at(-1) ?? node, place.read(body));
}

function declareValue(node: SyntaxNode, outer: Place<Rust>): void {
  if (lastNameOf(node) === '_') return void outer.read(node.field('value'));
  const flags = outer.isInType ? Flag.Static | memberFlags(outer) : 0;
  const place = declareItem(node, outer, node.type === 'const_item' ? 'constant' : 'variable', { flags });
  const [type, value] = [place.readType(node.field('type')), place.read(node.field('value'))];
  place.declaration.type = written(type, value);
  place.store(node, declared(place.owner), withoutWrappers(value));
}

/** Declares it with its type parameters, and gives the place of its members. */
function declareType(
  node: SyntaxNode,
  outer: Place<Rust>,
  kind: DeclarationKind,
  details?: Partial<Declaration>,
): Place<Rust> {
  const place = declareItem(node, outer, kind, details).inType();
  if (kind === 'interface') place.scope.bind('Self', place.self);
  declareGenerics(node, place);
  return place;
}

function declareDataType(node: SyntaxNode, outer: Place<Rust>, kind: 'class' | 'enum'): Place<Rust> {
  const derived = attributesNamed(node, 'derive').flatMap((derive) => derive.field('arguments')?.children ?? []);
  // The functions of these two give a value of the type.
  const bases = derived.flatMap(({ text }) => (text === 'Clone' || text === 'Default' ? builtin(text) : []));
  const place = declareType(node, outer, kind, { bases });
  const typeArgs = place.declaration.typeParameters.map((_, position) => typeParameter(place.owner, position));
  place.scope.bind('Self', instance(declared(place.owner), typeArgs));
  return place;
}

function fieldsOf(node: SyntaxNode): SyntaxNode[] {
  return node.field('body')?.children.filter((part) => part.fills('type') || part.type === 'field_declaration') ?? [];
}

/** A field of a tuple is named by its position, and is no symbol. */
function declareFields(node: SyntaxNode, place: Place<Rust>): Parameter[] {
  return fieldsOf(node).map((field, position) => {
    const isPositional = field.fills('type');
    const type = place.readType(isPositional ? field : field.field('type'));
    const details = isPositional ? { name: String(position), flags: Flag.Hidden, type } : { type };
    return { name: declareItem(field, place, 'field', details).declaration.name, type, arity: 'required' };
  });
}

function declareStruct(node: SyntaxNode, outer: Place<Rust>): void {
  const place = declareDataType(node, outer, 'class');
  const parameters = declareFields(node, place);
  // The pin-project crates give a struct with `#[pin]` fields methods that return a view of its fields.
  const isPinned = fieldsOf(node).map((field) => hasAttribute(field, 'pin'));
  for (const method of isPinned.includes(true) ? ['project', 'project_ref'] : []) {
    const view = parameters.map(({ name, type }, i) => named(name, isPinned[i] ? builtin('Pin', [type]) : type));
    declareItem(node, place, 'method', { name: method, flags: Flag.Hidden, type: record(view) });
  }
  // Through this, the fields' values tell the type arguments.
  if (place.declaration.typeParameters.length > 0)
    declareItem(node, place, 'method', { name: Pseudo.Constructor, flags: Flag.Hidden | Flag.Constructor, parameters });
}

/** A variant is a constant, whose `parameters` are its fields. */
function declareEnum(node: SyntaxNode, outer: Place<Rust>): void {
  const place = declareDataType(node, outer, 'enum');
  const details = { flags: Flag.Static | (place.declaration.flags & Flag.Exported), type: place.scope.own('Self')! };
  for (const variant of node.field('body')?.childrenOfType('enum_variant') ?? []) {
    const inner = declareItem(variant, place, 'constant', details);
    inner.declaration.parameters = declareFields(variant, inner);
  }
}

/**
 * A trait's associated types are further type parameters of it, so that an `impl` or a bound can give them values.
 * Its `parameters` name all of its type parameters.
 */
function declareTrait(node: SyntaxNode, outer: Place<Rust>): void {
  const place = declareType(node, outer, 'interface');
  const names = place.declaration.typeParameters.map(() => '');
  for (const associated of node.field('body')?.childrenOfType('associated_type') ?? []) {
    names.push(lastNameOf(associated));
    addBound(place, addTypeParameter(place, `Self::${names.at(-1)}`), place.readType(associated.field('bounds')));
  }
  place.declaration.parameters = names.map((name) => ({ name, type: UNKNOWN, arity: 'optional' }));
  place.declaration.bases = place.readTypes(node.field('bounds')?.children).filter((bound) => bound !== UNKNOWN);
  place.readMembers(node.field('body'));
}

/** `Name` in `&mut a::Name<T>`. What has none goes by the kind of type that it is. */
function simpleNameOf(type: SyntaxNode | undefined): string {
  if (!type) return '';
  if (type.type === 'array_type') return 'slice';
  if (type.type === 'tuple_type' || type.type === 'unit_type') return 'tuple';
  const inner = type.field('name') ?? type.field('type') ?? type.field('trait') ?? type.children[0];
  return inner ? simpleNameOf(inner) : type.text;
}

function declareImpl(node: SyntaxNode, outer: Place<Rust>): void {
  if (node.has('!')) return;
  const [typeNode, trait, body] = [node.field('type'), node.field('trait'), node.field('body')];
  const place = declareType(node, outer, 'extension', { name: simpleNameOf(typeNode), flags: shapeOf(typeNode) });
  const { declaration, scope } = place;
  scope.bind('Self', (declaration.type = place.readType(typeNode)));

  const associatedTypes = body?.childrenOfType('type_item').map((item): Expr => {
    const type = place.readType(item.field('type'));
    scope.bind(`Self::${lastNameOf(item)}`, type);
    return named(lastNameOf(item), type);
  });
  if (trait) declaration.bases = [readNamedType(trait, place, associatedTypes)];
  if (trait && declaration.type.op === 'typeParameter' && typeNode?.type !== 'reference_type') {
    const marker = { name: `[${simpleNameOf(trait)}]`, flags: Flag.Hidden, namespace: Published.BlanketImpls };
    declareItem(node, place, 'constant', marker);
  }
  place.readMembers(body);
}

export const ITEMS: Table<Rust> = {
  ...IMPORTS,
  'function_item|function_signature_item': declareFunction,
  'const_item|static_item': declareValue,
  'struct_item|union_item': declareStruct,
  enum_item: declareEnum,
  trait_item: declareTrait,
  impl_item: declareImpl,
  type_item(node, outer) {
    // An `impl` reads its associated types itself.
    if (outer.isInType) return;
    const place = declareType(node, outer, 'type', { flags: Flag.Transparent });
    place.declaration.type = place.readType(node.field('type'));
  },
  macro_definition: declareMacro,
  foreign_mod_item: (node, place) => place.readMembers(node.field('body')),
};
