import { Flag } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, parameter, superOf } from '../../facts/expr.ts';
import {
  declareAnonymous,
  declareEnumConstant,
  hideLocals,
  readAnnotations,
  readTypeParameters,
  typeDeclaration,
} from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import { members, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { declareEnumMethods, ownConstructor } from '../jvm/file-facts.ts';
import { arrayOf, JvmFlag, Marker } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readArguments } from './calls.ts';
import {
  declareJvmName,
  parametersOf,
  readParameters,
  readProperty,
  readSecondaryConstructor,
  signatureOf,
  withThis,
} from './functions.ts';
import { hasModifier, visibilityOf } from './modifiers.ts';
import { identifierIn, instanceNamed, type Kotlin, readTypeIn } from './names.ts';

function basesOf(node: SyntaxNode, place: Place<Kotlin>): Expr[] {
  // The superclass may be listed anywhere, but its members come first.
  const rankOf = (specifier: SyntaxNode): number => (specifier.child('constructor_invocation') ? 0 : 1);
  const specifiers = node.childrenOfType('delegation_specifier').toSorted((a, b) => rankOf(a) - rankOf(b));
  const bases = specifiers.map((specifier) => {
    const type = specifier.child('user_type') ?? specifier.children[0]?.child('user_type');
    return type ? instanceNamed(type, place) : readTypeIn(specifier, place);
  });
  return node.has('enum') ? [...bases, builtin('Enum')] : bases;
}

/** What the compiler writes for a data class. */
function declareDataMethods(node: SyntaxNode, inside: Place<Kotlin>, { declaration }: Place<Kotlin>): void {
  const parameters = declaration.parameters.map((component) => ({ ...component, arity: 'optional' as const }));
  inside.declare(node, 'copy', 'method', { flags: Flag.Hidden, type: inside.self, parameters });
  parameters.forEach(({ type }, i) =>
    inside.declare(node, `component${i + 1}`, 'method', { flags: Flag.Hidden, type }),
  );
}

/** It is no symbol: what it and the `init` blocks do counts for the class. Gives the place inside it. */
function readPrimaryConstructor(node: SyntaxNode, inside: Place<Kotlin>): Place<Kotlin> {
  const flags = visibilityOf(node, inside) | Flag.Hidden | Flag.Constructor;
  const place = inside.declare(node, inside.declaration.name, 'method', { flags, signature: signatureOf(node) });
  readParameters(node, place);
  parametersOf(node).forEach((property, position) => {
    if (!property.child('binding_pattern_kind')) return;
    const { type, arity } = place.declaration.parameters[position]!;
    const details = { flags: JvmFlag.Property, type: arity === 'rest' ? arrayOf(type) : type };
    const field = inside.declare(property, identifierIn(property) ?? '', 'field', details);
    inside.store(property, declared(field.owner), parameter(place.owner, position));
    readAnnotations(property, field);
    declareJvmName(property, field);
  });
  if (hasModifier(node.parent!, 'data')) declareDataMethods(node, inside, place);
  return place;
}

/** `creating` is where an anonymous object is made, from which its superclass's constructor is called. */
function readClassBody(node: SyntaxNode, heading: Place<Kotlin>, creating?: Place<Kotlin>): void {
  const inside = withThis(heading, heading.self);
  const primary = node.child('primary_constructor');
  const constructing = primary ? readPrimaryConstructor(primary, inside) : inside;
  const caller = creating ?? constructing;
  for (const specifier of node.childrenOfType('delegation_specifier')) {
    const invocation = specifier.child('constructor_invocation');
    if (invocation) caller.call(invocation, superOf(inside.type), readArguments(invocation, caller));
    caller.read(specifier.child('explicit_delegation')?.after('by'));
  }
  const body = node.child('class_body') ?? node.child('enum_class_body');
  const variables = body?.children.flatMap((member) => member.child('variable_declaration')?.children[0]?.text ?? []);
  hideLocals(inside, variables ?? []);
  inside.withState({ constructing }).readMembers(body);
}

/** Gives an instance of it. */
function readAnonymousObject(node: SyntaxNode, outer: Place<Kotlin>, bases: readonly Expr[]): Expr {
  const [inside, object] = declareAnonymous(node, outer, bases);
  readClassBody(node, inside, outer);
  return object;
}

/** These may stand in a function too. */
export const CLASSES: Table<Kotlin> = {
  'class_declaration|object_declaration|companion_object': typeDeclaration({
    kind: 'class',
    name: (node) => node.child('type_identifier') ?? (node.type === 'companion_object' ? node : undefined),
    details: (node) => ({
      ...(node.child('type_identifier') ? {} : { name: 'Companion' }),
      kind: (['interface', 'enum'] as const).find((keyword) => node.has(keyword)) ?? 'class',
      flags: (hasModifier(node, 'abstract') ? Flag.Abstract : 0) | (node.has('object') ? JvmFlag.Singleton : 0),
    }),
    bases: basesOf,
    readBody(node, inside) {
      const { facts, type, declaration } = inside;
      if (node.type === 'companion_object')
        inside.declare(node, Marker.Companion, 'alias', { parent: declaration.parent, type: declared(type) });
      readClassBody(node, inside);
      if (node.has('enum')) declareEnumMethods(facts, type);
    },
  }),
  object_literal: (node, place) => readAnonymousObject(node, place, basesOf(node, place)),
};

export const MEMBERS: Table<Kotlin> = {
  'function_declaration|class_declaration|object_declaration|companion_object': (node, place) => place.read(node),
  property_declaration: readProperty,
  secondary_constructor: readSecondaryConstructor,
  enum_entry(node, outer) {
    const nameNode = identifierIn(node);
    if (!nameNode) return;
    const place = declareEnumConstant(node, nameNode, outer);
    place.call(nameNode, ownConstructor(place, place.declaration.type), readArguments(node, place));
    if (node.child('class_body')) readAnonymousObject(node, place, [place.declaration.type]);
  },
  type_alias(node, outer) {
    const nameNode = node.child('type_identifier');
    if (!nameNode) return;
    const place = outer.declare(node, nameNode, 'type', { flags: Flag.Transparent });
    readTypeParameters(node, place);
    place.declaration.type = readTypeIn(node, place);
  },
  ERROR: members,
  'package_header|import_list|file_annotation|getter|setter': skip,
};
