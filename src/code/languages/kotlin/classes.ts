import { type DeclarationKind, Flag } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  instance,
  member,
  parameter,
  self,
  Space,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { declareEnumMethods } from '../jvm/file-facts.ts';
import { arrayOf, JvmFlag, Marker, typeKey } from '../jvm/vocabulary.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readArguments, recordCall } from './calls.ts';
import { read } from './expressions.ts';
import {
  parameterNodes,
  readFunction,
  readParameters,
  readProperty,
  readSecondaryConstructor,
  signatureOf,
} from './functions.ts';
import { declareJvmName, hasModifier, namespaceOf, recordAnnotations, visibilityOf } from './modifiers.ts';
import { inBlock, inDeclaration, type Place, withThis } from './place.ts';
import { nameOf, readTypeArguments, readTypeIn, readTypeParameters, typeNamed } from './types.ts';

function kindOf(node: SyntaxNode): DeclarationKind {
  if (node.has('interface')) return 'interface';
  return node.has('enum') ? 'enum' : 'class';
}

function basesOf(node: SyntaxNode, place: Place): Expr[] {
  const specifiers = node.childrenOfType('delegation_specifier');
  // The superclass may be listed anywhere, but its members come first.
  const ordered = specifiers.toSorted(
    (a, b) => Number(!a.child('constructor_invocation')) - Number(!b.child('constructor_invocation')),
  );
  const bases = ordered.map((specifier) => {
    const type = specifier.child('user_type') ?? specifier.children[0]?.child('user_type');
    return type
      ? instance(typeNamed(type, place), readTypeArguments(type, place))
      : (readTypeIn(specifier, place) ?? UNKNOWN);
  });
  return node.has('enum') ? [...bases, builtin('Enum')] : bases;
}

/** Reads the call of the superclass's constructor, and the delegates. */
function readBaseCalls(node: SyntaxNode, index: number, place: Place): void {
  for (const specifier of node.childrenOfType('delegation_specifier')) {
    const invocation = specifier.child('constructor_invocation');
    if (invocation)
      recordCall(superOf(index), readArguments(invocation, place), invocation.line, place, invocation.endLine);
    read(specifier.child('explicit_delegation')?.after('by'), place);
  }
}

/** What the compiler writes for a data class. */
function declareDataMethods(constructor: number, { facts, type: parent }: Place): void {
  const { parameters, startLine } = facts.at(constructor);
  const common = { kind: 'method', parent, flags: Flag.Hidden, startLine, endLine: startLine } as const;
  const optional = parameters.map((component) => ({ ...component, arity: 'optional' as const }));
  facts.declare({ ...common, name: 'copy', type: self(parent), parameters: optional });
  parameters.forEach(({ type }, position) => facts.declare({ ...common, name: `component${position + 1}`, type }));
}

/**
 * The primary constructor is no symbol: what it and the `init` blocks do counts for the class. Returns the place of the
 * code that sees its parameters.
 */
function readPrimaryConstructor(node: SyntaxNode, inside: Place): Place {
  const { facts, type: parent } = inside;
  const list = node.child('primary_constructor');
  if (!list) return inside;
  const nodes = parameterNodes(list);
  const flags = visibilityOf(list, inside) | Flag.Hidden | Flag.Constructor;
  const index = facts.declare({
    ...spanOf(list),
    name: facts.at(parent).name,
    kind: 'method',
    parent,
    flags,
    signature: signatureOf(nodes),
  });
  const place = inDeclaration(inside, index);
  readParameters(nodes, place);
  facts.at(index).parameters.forEach(({ name, type, arity }, position) => {
    const property = nodes[position]!.node;
    if (!property.child('binding_pattern_kind')) return;
    const field = facts.declare({
      ...spanOf(property, property.child('simple_identifier')),
      name,
      kind: 'field',
      parent,
      flags: visibilityOf(property, inside) | JvmFlag.Property,
      type: arity === 'rest' ? arrayOf(type) : type,
    });
    facts.store(parent, property.line, declared(field), parameter(index, position));
    recordAnnotations(property.child('modifiers'), inDeclaration(inside, field));
    declareJvmName(property, field, inside);
  });
  if (hasModifier(node, 'data')) declareDataMethods(index, inside);
  return place;
}

function readClassBody(node: SyntaxNode, index: number, heading: Place): void {
  const inside = withThis({ ...heading, type: index }, self(index), heading.facts.at(index).name);
  const initialising = readPrimaryConstructor(node, inside);
  readBaseCalls(node, index, initialising);
  const body = node.child('class_body') ?? node.child('enum_class_body');
  if (body) readMembers(body, inside, initialising);
}

/** A class, an interface, an object or a companion. */
export function readClass(node: SyntaxNode, outer: Place): void {
  const { facts, owner: parent } = outer;
  const nameNode = node.child('type_identifier');
  const isCompanion = node.type === 'companion_object';
  if (!nameNode && !isCompanion) return;
  const name = nameNode ? nameOf(nameNode) : 'Companion';
  const abstraction = hasModifier(node, 'abstract') ? Flag.Abstract : 0;
  const flags = visibilityOf(node, outer) | abstraction | (node.type === 'class_declaration' ? 0 : JvmFlag.Singleton);
  const span = spanOf(node, nameNode);
  const index = facts.declare({
    ...span,
    name,
    kind: kindOf(node),
    parent,
    flags,
    namespace: namespaceOf(flags, outer),
  });
  if (isCompanion) facts.declare({ ...span, name: Marker.Companion, kind: 'alias', parent, type: declared(index) });
  if (parent !== outer.type) outer.scope.bind(typeKey(name), declared(index));
  const heading = inDeclaration(outer, index);
  facts.at(index).typeParameters = readTypeParameters(node, heading);
  facts.at(index).bases = basesOf(node, heading);
  recordAnnotations(node.child('modifiers'), heading);
  readClassBody(node, index, heading);
  if (node.has('enum')) declareEnumMethods(facts, index);
}

/** Returns an instance of it. */
export function readAnonymousObject(
  node: SyntaxNode,
  outer: Place,
  bases: readonly Expr[] = basesOf(node, outer),
): Expr {
  const { facts, owner: parent } = outer;
  const index = facts.declare({ ...spanOf(node), name: '', kind: 'class', parent, flags: Flag.Hidden, bases });
  readBaseCalls(node, index, outer);
  const inside = withThis({ ...inDeclaration(outer, index), type: index }, self(index), '');
  const body = node.child('class_body');
  if (body) readMembers(body, inside);
  return instance(declared(index));
}

function readEnumEntry(node: SyntaxNode, outer: Place): void {
  const { facts, owner: parent } = outer;
  const nameNode = node.child('simple_identifier');
  if (!nameNode) return;
  const type = instance(declared(parent));
  const flags = Flag.Static | Flag.Exported;
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name: nameOf(nameNode),
    kind: 'constant',
    parent,
    flags,
    type,
  });
  const place = inDeclaration(outer, index);
  recordCall(member(type, facts.at(parent).name, Space.Any), readArguments(node, place), nameNode.line, place);
  if (node.child('class_body')) readAnonymousObject(node, place, [type]);
}

function readTypeAlias(node: SyntaxNode, outer: Place): void {
  const { facts, owner: parent } = outer;
  const nameNode = node.child('type_identifier');
  if (!nameNode) return;
  const flags = visibilityOf(node, outer) | Flag.Transparent;
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name: nameOf(nameNode),
    kind: 'type',
    parent,
    flags,
    namespace: namespaceOf(flags, outer),
  });
  const place = inDeclaration(outer, index);
  facts.at(index).typeParameters = readTypeParameters(node, place);
  facts.at(index).type = readTypeIn(node, place) ?? UNKNOWN;
}

/** The properties of a local class hide the variables around it. */
function hideOuterLocals(body: SyntaxNode, { scope, type }: Place): void {
  for (const property of body.childrenOfType('property_declaration')) {
    const text = property.child('variable_declaration')?.children[0]?.text ?? '';
    if (scope.lookup(text)) scope.bind(text, member(self(type), text));
  }
}

/** Reads a file or a class's body. `initialising` also sees the primary constructor's parameters. */
export function readMembers(body: SyntaxNode, place: Place, initialising: Place = place): void {
  hideOuterLocals(body, place);
  body.children.forEach((node, position) => {
    switch (node.type) {
      case 'function_declaration':
        return readFunction(node, place);
      case 'property_declaration':
        return readProperty(node, body.children.slice(position + 1, position + 3), place, initialising);
      case 'class_declaration':
      case 'object_declaration':
      case 'companion_object':
        return readClass(node, place);
      case 'secondary_constructor':
        return readSecondaryConstructor(node, place);
      case 'enum_entry':
        return readEnumEntry(node, place);
      case 'type_alias':
        return readTypeAlias(node, place);
      case 'ERROR':
        return readMembers(node, place, initialising);
      case 'package_header':
      case 'import_list':
      case 'file_annotation':
      case 'getter':
      case 'setter':
        return;
      default:
        read(node, inBlock(initialising));
    }
  });
}
