import { type Declaration, type DeclarationKind, Flag, type Parameter } from '../../facts/declaration.ts';
import { builtin, call, type Expr } from '../../facts/expr.ts';
import {
  declareAnonymous,
  declareEnumConstant,
  fieldDeclaration,
  functionDeclaration,
  hideLocals,
  readAnnotations,
  typeDeclaration,
} from '../frame/declarations.ts';
import type { Handler, Place } from '../frame/place.ts';
import { members, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { initialised } from '../frame/typed-forms.ts';
import { arrayOf, JvmFlag } from '../jvm/conventions.ts';
import { declareEnumMethods, erased, ownConstructor } from '../jvm/file-facts.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { declaredType, instanceNamed, type Java, withDimensions } from './types.ts';

const LOMBOK_ACCESSORS = /(?:^|\.)(?:Getter|Setter|Data|Value)$/;

const hasModifier = (node: SyntaxNode, modifier: string): boolean => node.child('modifiers')?.has(modifier) ?? false;
const isStatic = (node: SyntaxNode): boolean => node.type === 'constant_declaration' || hasModifier(node, 'static');
const isFinal = (node: SyntaxNode): boolean => node.type === 'constant_declaration' || hasModifier(node, 'final');

export function flagsOf(node: SyntaxNode, outer: Place<Java>): number {
  const side = isStatic(node) ? Flag.Static : 0;
  if (hasModifier(node, 'private')) return side | Flag.Private;
  const isVisible = hasModifier(node, 'public') || hasModifier(node, 'protected');
  return side | (isVisible || outer.declaration.kind === 'interface' ? Flag.Exported : 0);
}

/** Reads the arguments of `node`, and records the call. */
export function readCall(node: SyntaxNode, place: Place<Java>, callee: Expr, line = node.line, makeSite = call): Expr {
  const list = node.field('arguments');
  return place.call({ line, endLine: (list ?? node).endLine }, callee, place.readArguments(list?.children), makeSite);
}

/** A compact constructor has those of its record. */
function parameterNodes(node: SyntaxNode): SyntaxNode[] {
  const list = (node.type === 'compact_constructor_declaration' ? node.parent?.parent : node)?.field('parameters');
  return list?.children.filter(({ type }) => type === 'formal_parameter' || type === 'spread_parameter') ?? [];
}

/** The node of a parameter's type, which a variable-arity parameter keeps in no field. */
function typeNodeOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.field('type') ?? node.children.find(({ type }) => type !== 'modifiers');
}

function readParameter(node: SyntaxNode, place: Place<Java>): Parameter {
  return {
    name: (node.child('variable_declarator') ?? node).field('name')?.text ?? '',
    type: withDimensions(place.readType(typeNodeOf(node)), node.field('dimensions')),
    arity: node.type === 'spread_parameter' ? 'rest' : 'required',
  };
}

function methodDetails(node: SyntaxNode): Partial<Declaration> {
  const types = parameterNodes(node).map((parameter) => {
    const suffix = parameter.type === 'spread_parameter' ? '...' : (parameter.field('dimensions')?.text ?? '');
    return erased((typeNodeOf(parameter)?.text ?? '') + suffix);
  });
  const role = node.type.endsWith('constructor_declaration') ? Flag.Constructor : 0;
  const isAbstract = !node.field('body') && !hasModifier(node, 'native');
  return { flags: role | (isAbstract ? Flag.Abstract : 0), signature: types.join(',') };
}

/** Lombok writes accessors for a field because of its own annotations or its class's. */
function fieldDetails(node: SyntaxNode, { state }: Place<Java>): Partial<Declaration> {
  const asksLombok = (annotated: SyntaxNode | undefined): boolean | undefined =>
    annotated
      ?.child('modifiers')
      ?.children.some((modifier) => LOMBOK_ACCESSORS.test(modifier.field('name')?.text ?? ''));
  const isProperty = state.usesLombok && (asksLombok(node) || asksLombok(node.parent?.parent));
  return { kind: isFinal(node) && isStatic(node) ? 'constant' : 'field', flags: isProperty ? JvmFlag.Property : 0 };
}

function readClassBody(body: SyntaxNode | undefined, inside: Place<Java>): void {
  const declarators = body?.childrenOfType('field_declaration').flatMap((field) => field.fields('declarator'));
  hideLocals(inside, declarators?.map((declarator) => declarator.field('name')?.text ?? '') ?? []);
  inside.readMembers(body);
}

/** Gives an instance of it. */
export function readAnonymousClass(body: SyntaxNode, outer: Place<Java>, base: Expr): Expr {
  const [inside, object] = declareAnonymous(body, outer, [base]);
  readClassBody(body, inside);
  return object;
}

function readEnumConstant(node: SyntaxNode, outer: Place<Java>): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  if (!nameNode) return;
  const place = declareEnumConstant(node, nameNode, outer);
  readCall(node, place, ownConstructor(place, place.declaration.type), nameNode.line);
  if (body) readAnonymousClass(body, place, place.declaration.type);
}

function readRecordComponents(record: SyntaxNode, inside: Place<Java>): void {
  const parameters = parameterNodes(record).map((node) => {
    const component = readParameter(node, inside);
    const type = component.arity === 'rest' ? arrayOf(component.type) : component.type;
    const field = inside.declare(node, component.name, 'field', { flags: Flag.Exported | JvmFlag.Property, type });
    readAnnotations(node, field);
    return component;
  });
  // It yields to a canonical constructor that is spelt out, which is declared before it.
  inside.declare(record, inside.declaration.name, 'method', { flags: Flag.Hidden | Flag.Constructor, parameters });
}

function basesOf(node: SyntaxNode, place: Place<Java>): Expr[] {
  const interfaces = (node.field('interfaces') ?? node.child('extends_interfaces'))?.child('type_list')?.children ?? [];
  const bases = [...(node.field('superclass')?.children ?? []), ...interfaces].map((base) =>
    instanceNamed(base, place),
  );
  return node.type === 'enum_declaration' ? [...bases, builtin('Enum')] : bases;
}

function declares(kind: DeclarationKind, complete?: (node: SyntaxNode, inside: Place<Java>) => void): Handler<Java> {
  return typeDeclaration({
    kind,
    name: 'name',
    details: (node) => ({ flags: hasModifier(node, 'abstract') ? Flag.Abstract : 0 }),
    bases: basesOf,
    readBody: (node, inside) => readClassBody(node.field('body'), inside),
    complete,
  });
}

/** These may stand in a method too. */
export const TYPE_DECLARATIONS: Table<Java> = {
  class_declaration: declares('class'),
  record_declaration: declares('class', readRecordComponents),
  'interface_declaration|annotation_type_declaration': declares('interface'),
  enum_declaration: declares('enum', (_, { facts, type }) => declareEnumMethods(facts, type)),
};

export const MEMBERS: Table<Java> = {
  'method_declaration|constructor_declaration|compact_constructor_declaration|annotation_type_element_declaration':
    functionDeclaration({
      name: 'name',
      details: methodDetails,
      parameters: parameterNodes,
      readParameter,
      listOf: arrayOf,
      returnType: declaredType,
      body: 'body',
      complete(node, place) {
        place.readTypes(node.child('throws')?.children);
        // An element of an annotation may have a default.
        place.declaration.type = initialised(place.declaration.type, place.read(node.field('value')));
      },
    }),
  'field_declaration|constant_declaration': fieldDeclaration({
    declarators: 'declarator',
    name: 'name',
    value: 'value',
    type: declaredType,
    details: fieldDetails,
    isFinal,
  }),
  enum_constant: readEnumConstant,
  'enum_body_declarations|ERROR': members,
  'package_declaration|import_declaration|module_declaration': skip,
};
