import { type DeclarationKind, Flag, type Parameter } from '../../facts/declaration.ts';
import { builtin, call, declared, type Expr, instance, member, name, parameter, Space } from '../../facts/expr.ts';
import { declareEnumMethods, erased } from '../jvm/file-facts.ts';
import { arrayOf, JvmFlag, typeKey } from '../jvm/vocabulary.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialised, initialisedField, keepAssigned, returning } from '../frame/typed-forms.ts';
import { hasLombokAccessors } from './annotations.ts';
import { readCall } from './calls.ts';
import { read, readAs, storeFunction } from './expressions.ts';
import { inBlock, inDeclaration, type Place } from './place.ts';
import { readType, readTypeArguments, readTypeParameters, typeNamed, withDimensions } from './types.ts';

export const TYPE_KINDS: Readonly<Record<string, DeclarationKind>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
};

function flagsOf(node: SyntaxNode, { facts, owner }: Place): number {
  const modifiers = node.child('modifiers');
  const isStatic = modifiers?.has('static') || node.type === 'constant_declaration' ? Flag.Static : 0;
  if (modifiers?.has('private')) return isStatic | Flag.Private;
  const isVisible = modifiers?.has('public') || modifiers?.has('protected') || facts.at(owner).kind === 'interface';
  return isStatic | (isVisible ? Flag.Exported : 0);
}

/** Those of `place.owner`, or of one of its parameters. */
function readAnnotations(declaration: SyntaxNode, place: Place, parameterName = ''): void {
  for (const node of declaration.child('modifiers')?.children ?? []) {
    const site = read(node, place);
    if (site.op !== 'call') continue;
    place.facts.annotate(place.owner, node.line, site, { endLine: node.endLine, parameter: parameterName });
  }
}

/** The node of a parameter's type, which a variable-arity parameter keeps in no field. */
function typeNodeOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.field('type') ?? node.children.find(({ type }) => type !== 'modifiers');
}

function parameterNodes(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter(({ type }) => type === 'formal_parameter' || type === 'spread_parameter') ?? [];
}

function readParameter(node: SyntaxNode, place: Place): Parameter {
  return {
    name: (node.child('variable_declarator') ?? node).field('name')?.text ?? '',
    type: withDimensions(readType(typeNodeOf(node), place), node.field('dimensions')),
    arity: node.type === 'spread_parameter' ? 'rest' : 'required',
  };
}

function signatureOf(nodes: readonly SyntaxNode[]): string {
  const suffixOf = (node: SyntaxNode): string =>
    node.type === 'spread_parameter' ? '...' : (node.field('dimensions')?.text ?? '');
  return nodes.map((node) => erased((typeNodeOf(node)?.text ?? '') + suffixOf(node))).join(',');
}

function readMethod(node: SyntaxNode, outer: Place): void {
  const { facts, file } = outer;
  const nameNode = node.field('name');
  if (!nameNode) return;
  const body = node.field('body');
  const isConstructor = node.type.endsWith('constructor_declaration');
  const list = (node.type === 'compact_constructor_declaration' ? node.parent?.parent : node)?.field('parameters');
  const nodes = parameterNodes(list);
  const isAbstract = !body && !node.child('modifiers')?.has('native');
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name: nameNode.text,
    kind: outer.owner === 0 ? 'function' : 'method',
    parent: outer.owner,
    flags: flagsOf(node, outer) | (isConstructor ? Flag.Constructor : 0) | (isAbstract ? Flag.Abstract : 0),
    signature: signatureOf(nodes),
    namespace: outer.owner === 0 ? file.packageName : undefined,
  });
  const place = inDeclaration(outer, index);
  const method = facts.at(index);
  method.typeParameters = readTypeParameters(node, place);
  method.parameters = nodes.map((parameterNode) => readParameter(parameterNode, place));
  method.type = withDimensions(readType(node.field('type'), place), node.field('dimensions'));
  method.parameters.forEach(({ name: text, type, arity }, position) => {
    place.scope.bind(text, arity === 'rest' ? arrayOf(type) : parameter(index, position));
  });
  for (const thrown of node.child('throws')?.children ?? []) readType(thrown, place);
  readAnnotations(node, place);
  nodes.forEach((parameterNode, position) => readAnnotations(parameterNode, place, method.parameters[position]!.name));
  const returned: Expr[] = [];
  if (body) read(body, { ...place, returns: method.type, returned });
  // An element of an annotation may have a default.
  method.type = body ? returning(method.type, returned) : initialised(method.type, read(node.field('value'), place));
}

function readField(node: SyntaxNode, outer: Place): void {
  const { facts, file } = outer;
  const flags = flagsOf(node, outer) | (file.usesLombok && hasLombokAccessors(node) ? JvmFlag.Property : 0);
  const isFinal = node.type === 'constant_declaration' || node.child('modifiers')?.has('final');
  const kind = isFinal && flags & Flag.Static ? 'constant' : 'field';
  for (const declarator of node.fields('declarator')) {
    const nameNode = declarator.field('name');
    if (!nameNode) continue;
    const index = facts.declare({ ...spanOf(node, nameNode), name: nameNode.text, kind, parent: outer.owner, flags });
    const place = inDeclaration(outer, index);
    const type = withDimensions(readType(node.field('type'), place), declarator.field('dimensions'));
    facts.at(index).type = type;
    readAnnotations(node, place);
    const initialiser = declarator.field('value');
    if (!initialiser) continue;
    const value = readAs(initialiser, type, place);
    storeFunction(declared(index), initialiser, value, place);
    facts.at(index).type = initialisedField(type, value, Boolean(isFinal));
  }
}

function readEnumConstant(node: SyntaxNode, outer: Place): void {
  const { facts, owner } = outer;
  const nameNode = node.field('name');
  if (!nameNode) return;
  const type = instance(declared(owner));
  const flags = Flag.Static | Flag.Exported;
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name: nameNode.text,
    kind: 'constant',
    parent: owner,
    flags,
    type,
  });
  const place = inDeclaration(outer, index);
  readCall(member(type, facts.at(owner).name, Space.Any), node, nameNode.line, place, call);
  const body = node.field('body');
  if (body) readAnonymousClass(body, type, place);
}

function readRecordComponents(record: SyntaxNode, outer: Place): void {
  const { facts, owner: parent } = outer;
  const flags = Flag.Exported | JvmFlag.Property;
  const components = parameterNodes(record.field('parameters')).map((node) => {
    const component = readParameter(node, outer);
    const type = component.arity === 'rest' ? arrayOf(component.type) : component.type;
    const field = facts.declare({ ...spanOf(node), name: component.name, kind: 'field', parent, flags, type });
    readAnnotations(node, inDeclaration(outer, field));
    return component;
  });
  // It yields to a canonical constructor that is spelt out, which is declared before it.
  const canonical = { name: facts.at(parent).name, kind: 'method', parent, parameters: components } as const;
  facts.declare({ ...spanOf(record), ...canonical, flags: Flag.Hidden | Flag.Constructor });
}

function basesOf(node: SyntaxNode, place: Place): Expr[] {
  const interfaces = (node.field('interfaces') ?? node.child('extends_interfaces'))?.child('type_list')?.children ?? [];
  const listed = [...(node.field('superclass')?.children ?? []), ...interfaces];
  const bases = listed.map((base) => instance(typeNamed(base, place), readTypeArguments(base, place)));
  return node.type === 'enum_declaration' ? [...bases, builtin('Enum')] : bases;
}

export function readTypeDeclaration(node: SyntaxNode, outer: Place): void {
  const { facts, file } = outer;
  const nameNode = node.field('name');
  if (!nameNode) return;
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name: nameNode.text,
    kind: TYPE_KINDS[node.type]!,
    parent: outer.owner,
    flags: flagsOf(node, outer) | (node.child('modifiers')?.has('abstract') ? Flag.Abstract : 0),
    namespace: outer.owner === 0 ? file.packageName : undefined,
  });
  if (outer.owner !== outer.type) outer.scope.bind(typeKey(nameNode.text), declared(index));
  // A class's own members are out of scope in its heading.
  const heading = inDeclaration(outer, index);
  facts.at(index).typeParameters = readTypeParameters(node, heading);
  facts.at(index).bases = basesOf(node, heading);
  readAnnotations(node, heading);
  const inside = { ...heading, type: index, assigned: new Map() };
  const body = node.field('body');
  if (body) readMembers(body, inside);
  keepAssigned(facts, index, inside.assigned);
  if (node.type === 'record_declaration') readRecordComponents(node, inside);
  if (node.type === 'enum_declaration') declareEnumMethods(facts, index);
}

/** Returns an instance of it. */
export function readAnonymousClass(body: SyntaxNode, base: Expr, outer: Place): Expr {
  const { facts, owner: parent } = outer;
  const index = facts.declare({ ...spanOf(body), name: '', kind: 'class', parent, flags: Flag.Hidden, bases: [base] });
  readMembers(body, { ...inDeclaration(outer, index), type: index });
  return instance(declared(index));
}

/** The fields of a local class hide the variables around it. */
function hideOuterLocals(body: SyntaxNode, { scope, type }: Place): void {
  for (const declarator of body.childrenOfType('field_declaration').flatMap((field) => field.fields('declarator'))) {
    const text = declarator.field('name')?.text ?? '';
    if (scope.lookup(text)) scope.bind(text, name(text, type));
  }
}

export function readMembers(body: SyntaxNode, place: Place): void {
  hideOuterLocals(body, place);
  for (const node of body.children) {
    switch (node.type) {
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
      case 'annotation_type_element_declaration':
        readMethod(node, place);
        break;
      case 'field_declaration':
      case 'constant_declaration':
        readField(node, place);
        break;
      case 'enum_constant':
        readEnumConstant(node, place);
        break;
      case 'enum_body_declarations':
      case 'ERROR':
        readMembers(node, place);
        break;
      case 'package_declaration':
      case 'import_declaration':
      case 'module_declaration':
        break;
      default:
        if (node.type in TYPE_KINDS) readTypeDeclaration(node, place);
        else read(node, inBlock(place));
    }
  }
}
