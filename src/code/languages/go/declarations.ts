import { getOrCreate } from '../../../base/collections.ts';
import { type DeclarationKind, Flag } from '../../facts/declaration.ts';
import {
  call,
  declared,
  type Expr,
  instance,
  moduleAt,
  name,
  parameter,
  Protocol,
  special,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import { literal, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import { members } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import {
  constraintOf,
  EMBEDDED_FIELDS,
  type Go,
  Import,
  interfaceMethods,
  isExported,
  Special,
} from './conventions.ts';
import { textOf, unescaped } from './literals.ts';
import { namesIn, readValues, specsOf, store } from './statements.ts';
import { readSignature, type Signature, simpleNameOf, sliceOf, typesOf } from './types.ts';

const TAG = /([^\s:"]+):"((?:[^"\\]|\\.)*)"/g;
const KINDS: Readonly<Record<string, DeclarationKind>> = { struct_type: 'class', interface_type: 'interface' };

function declareNamed(node: SyntaxNode, outer: Place<Go>, nameNode: SyntaxNode, kind: DeclarationKind): Place<Go> {
  return outer.declare(node, nameNode, kind, { flags: isExported(nameNode.text) ? Flag.Exported : 0 });
}

/** All are bound before any constraint is read, which may name them. */
function declareTypeParameters(node: SyntaxNode, place: Place<Go>): void {
  const names = node.field('type_parameters')?.children.flatMap((group) => group.fields('name')) ?? [];
  names.forEach((nameNode, position) => place.bind(nameNode, typeParameter(place.owner, position)));
  place.declaration.typeParameters = names.map(({ parent }) => place.readType(parent!.field('type')));
}

/** A function's body shares the scope of its parameters, for which `values` stand. */
function readBody(node: SyntaxNode, place: Place<Go>, { parameters, results }: Signature, values: Expr[]): void {
  parameters.forEach((given, i) =>
    place.scope.bind(given.name, given.arity === 'rest' ? sliceOf(values[i]!) : values[i]!),
  );
  for (const result of results) place.scope.bind(result.name, result.type);
  place.withState({ resultName: results[0]?.name ?? '' }).readAll(node.field('body')?.children);
}

function readFunction(node: SyntaxNode, place: Place<Go>): void {
  const signature = readSignature(node, place);
  Object.assign(place.declaration, { parameters: signature.parameters, type: signature.returns });
  const values = signature.parameters.map((_, position) => parameter(place.owner, position));
  readBody(node, place, signature, values);
}

function declareMethod(node: SyntaxNode, outer: Place<Go>): void {
  const [nameNode, receiver] = [node.field('name'), node.field('receiver')?.children[0]];
  const typeName = simpleNameOf(receiver?.field('type'));
  if (!nameNode || !receiver || !typeName) return;
  const typeParameters = typeName.parent!.field('type_arguments')?.children ?? [];
  const extension = getOrCreate(outer.state.extensions, typeName.text, () => {
    const { owner, declaration } = outer.declare(typeName, typeName, 'extension', { namespace: outer.state.namespace });
    const typeArgs = typeParameters.map((_, position) => typeParameter(owner, position));
    declaration.type = instance(name(typeName.text, 0), typeArgs);
    // The constraints are written only where the type is declared.
    declaration.typeParameters = typeArgs.map((_, position) => constraintOf(name(typeName.text, 0), position));
    return owner;
  });
  const place = declareNamed(node, outer.with({ owner: extension }), nameNode, 'method');
  typeParameters.forEach((given, position) => place.bind(given, typeParameter(extension, position)));
  place.bind(receiver.field('name'), place.facts.at(extension).type);
  readFunction(node, place);
}

function declareValues(node: SyntaxNode, outer: Place<Go>): void {
  const kind = node.type === 'const_declaration' ? 'constant' : 'variable';
  let types: Expr[] = [];
  for (const spec of specsOf(node)) {
    const places = namesIn(spec).map((given) => given.text !== '_' && declareNamed(spec, outer, given, kind));
    const place = places.find(Boolean) || outer;
    const [typeNode, valueList] = [spec.field('type'), spec.field('value')];
    const [type, values] = [place.readType(typeNode), readValues(valueList, place, places.length)];
    // A constant with neither repeats the one before it.
    if (typeNode || valueList) types = values.map((value) => (typeNode ? written(type, value) : value));
    places.forEach((own, position) => {
      if (!own) return;
      own.declaration.type = types[position] ?? UNKNOWN;
      if (values[position]!.op === 'lambda') own.declaration.flags |= Flag.Callable;
      else if (kind === 'variable') store(spec, place, declared(own.owner), values[position]!);
    });
  }
}

/** Gives the type of an embedded field. */
function declareField(node: SyntaxNode, place: Place<Go>): Expr[] {
  const [type, tag, names] = [place.readType(node.field('type')), node.field('tag'), node.fields('name')];
  const embedded = names.length === 0 ? simpleNameOf(node.field('type')) : undefined;
  for (const nameNode of embedded ? [embedded] : names.filter(({ text }) => text !== '_')) {
    const { owner, declaration } = declareNamed(node, place, nameNode, 'field');
    // An embedded field is no symbol, or it would be a second definition of its type's name.
    Object.assign(declaration, { type }, embedded && { flags: Flag.Hidden, namespace: EMBEDDED_FIELDS });
    // Each `key:"value"` of a tag is the annotation `key("value")`.
    for (const [, key, value] of tag ? textOf(tag).matchAll(TAG) : [])
      place.facts.annotate(owner, tag!.line, call(name(key!, 0), [literal(UNKNOWN, unescaped(value!), tag!.line)]));
  }
  return embedded ? [type] : [];
}

/** Declares the members of a type, and gives those that it embeds. */
function readUnderlying(body: SyntaxNode, place: Place<Go>): Expr[] {
  if (body.type === 'struct_type') return body.children[0]?.children.flatMap((node) => declareField(node, place)) ?? [];
  if (body.type === 'interface_type') {
    for (const node of body.childrenOfType('method_elem')) {
      const method = declareNamed(node, place, node.field('name') ?? node, 'method');
      const { declaration } = method;
      readFunction(node, method);
      declaration.flags |= Flag.Abstract;
      declaration.namespace = interfaceMethods(declaration, place.state.namespace);
    }
    return place.readTypes(body.childrenOfType('type_elem'));
  }
  // `type Name Underlying` can be indexed, ranged over, selected from and called as the underlying type can.
  const type = place.readType(body);
  if (type.op !== 'signature') return [type];
  place.declare(body, Protocol.Call, 'field', { flags: Flag.Hidden, type });
  return [];
}

/** These may stand in a function too. */
export const DECLARATIONS: Table<Go> = {
  type_declaration: members,
  'type_spec|type_alias'(node, outer) {
    const [nameNode, body, isAlias] = [node.field('name'), node.field('type'), node.type === 'type_alias'];
    if (!nameNode || !body) return;
    const place = declareNamed(node, outer, nameNode, (!isAlias && KINDS[body.type]) || 'type');
    if (outer.owner !== 0) outer.bind(nameNode, declared(place.owner));
    declareTypeParameters(node, place);
    if (isAlias) place.declaration.flags |= Flag.Transparent;
    if (isAlias) place.declaration.type = place.readType(body);
    else place.declaration.bases = readUnderlying(body, place);
  },
  func_literal(node, outer) {
    const place = outer.inLambda();
    const signature = readSignature(node, place);
    const types = typesOf(signature.parameters);
    return lambdaWith(place.facts, types, () => {
      readBody(node, place, signature, types);
      return written(signature.returns, oneOf(place.returned));
    });
  },
};

/** The name that a package with this path usually has: `gopkg.in/yaml.v3` and `go-yaml/v3` are both `yaml`. */
function usualName(path: string): string {
  const unversioned = path.replace(/[/.]v\d+$/, '');
  return unversioned.slice(unversioned.lastIndexOf('/') + 1).replace(/^go-|[-.]go$/, '');
}

export const TOP_LEVEL: Table<Go> = {
  'import_declaration|import_spec_list|ERROR': members,
  import_spec(node, place) {
    const [path, given] = [node.field('path')?.text.slice(1, -1), node.field('name')];
    if (!path) return;
    const type = moduleAt(path);
    place.facts.requires(path);
    place.facts.import(node.line, special(Special.MainFile, [type]));
    if (given?.type === 'blank_identifier') return;
    const alias = given?.type === 'dot' ? Import.Dot : (given?.text ?? usualName(path));
    place.state.imports.set(alias, path);
    for (const text of given ? [alias] : [alias, Import.Unnamed]) place.declare(node, text, 'alias', { type });
  },
  function_declaration(node, outer) {
    const nameNode = node.field('name');
    if (!nameNode) return;
    const place = declareNamed(node, outer, nameNode, 'function');
    declareTypeParameters(node, place);
    readFunction(node, place);
  },
  method_declaration: declareMethod,
  'const_declaration|var_declaration': declareValues,
};
