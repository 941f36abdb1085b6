import { type Declaration, type DeclarationKind, Flag, type Parameter } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, instance, member, Protocol, signature, superOf } from '../../facts/expr.ts';
import {
  declareEnumConstant,
  fieldDeclaration,
  functionDeclaration,
  readTypeParameters,
  typeDeclaration,
} from '../frame/declarations.ts';
import type { Handler, Place } from '../frame/place.ts';
import { members, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { headOf, signatureOf } from './regroup.ts';
import { type Dart, isType, typeArgumentsOf, typeIn, typeNamed } from './types.ts';

/** Flutter runs these when a widget or its state is put on the screen, so making one leads to them. */
const WIDGET_METHODS = /^(?:build|createState|initState|didChangeDependencies|didUpdateWidget|dispose|paint)$/;

const isConstructor = (node: SyntaxNode): boolean => signatureOf(node)?.type.includes('constructor') ?? false;
const hasWord = (node: SyntaxNode, word: string): boolean =>
  headOf(node).has(word) || !!headOf(node).child(`${word}_builtin`);

export function parametersIn(owner: SyntaxNode | undefined): SyntaxNode[] {
  const listed = owner?.child('formal_parameter_list')?.children ?? [];
  return listed.flatMap((one) => (one.type === 'formal_parameter' ? one : one.childrenOfType('formal_parameter')));
}

/** `this.name` and `super.name` keep it one level down. */
export const parameterName = (node: SyntaxNode): SyntaxNode | undefined =>
  (node.child('constructor_param') ?? node.child('super_formal_parameter') ?? node).child('identifier');

/** The type that is written before a name, or that of a function if parameters follow the name. */
function typeAround(node: SyntaxNode, written: SyntaxNode | undefined, place: Place<Dart>): Expr {
  const [type, parameters] = [place.readType(written), parametersIn(node).map((one) => place.readType(typeIn(one)))];
  return node.child('formal_parameter_list') ? signature(parameters, type) : type;
}

function readParameter(node: SyntaxNode, place: Place<Dart>): Parameter {
  const name = parameterName(node)?.text ?? '';
  const isField = node.child('constructor_param') ?? node.child('super_formal_parameter');
  const type = isField ? place.use(node, member(place.self, name)) : typeAround(node, typeIn(node), place);
  return { name, type, arity: node.parent?.type === 'formal_parameter_list' ? 'required' : 'optional' };
}

/** `super(…)`, `this.named(…)` and an enum's constant. Its last name, if any, is the constructor's. */
function callConstructor(node: SyntaxNode, place: Place<Dart>, object: Expr, name: SyntaxNode | undefined): void {
  const unnamed = object.op === 'super' ? object : member(object, place.facts.at(place.type).name);
  const list = (node.child('argument_part') ?? node).child('arguments');
  place.call(node, name ? member(object, name.text) : unnamed, place.readArguments(list?.children));
}

function completeFunction(node: SyntaxNode, place: Place<Dart>): void {
  const { declaration, facts, owner, type } = place;
  const head = signatureOf(node);
  const optional = head?.child('formal_parameter_list')?.child('optional_formal_parameters')?.children ?? [];
  place.readAll(optional.filter(({ tokenBefore }) => tokenBefore === '='));
  for (const field of parametersIn(head).flatMap((one) => one.child('constructor_param')?.child('identifier') ?? [])) {
    place.store(field, member(place.self, field.text), place.scope.lookup(field.text)!);
  }
  place.readAll([headOf(node).child('initializers'), headOf(node).child('redirection')].filter((part) => !!part));
  if (head?.type.startsWith('redirecting')) place.call(head, typeNamed(typeIn(head), place), []);
  if (declaration.kind !== 'method') return;
  const isOverride = node.childrenOfType('annotation').some(({ text }) => text === '@override');
  if (isOverride && WIDGET_METHODS.test(declaration.name))
    facts.dispatch(type, declaration.line, declared(owner), 'widget');
  if (declaration.name === 'call')
    facts.declare({ ...declaration, name: Protocol.Call, kind: 'alias', type: declared(owner) });
}

export const readFunction: Handler<Dart> = functionDeclaration({
  // The unnamed constructor has its class's name, and `nameOf` names an operator.
  name: (node) => signatureOf(node)?.childrenOfType('identifier').at(-1) ?? signatureOf(node),
  details(node, outer): Partial<Declaration> {
    if (isConstructor(node)) return { flags: Flag.Constructor | Flag.Static };
    const flags = node.child('function_body') || hasWord(node, 'external') ? 0 : Flag.Abstract;
    if (!/^[gs]etter/.test(signatureOf(node)!.type)) return { flags };
    return { flags: flags | Flag.Getter, kind: outer.isInType ? 'method' : 'variable' };
  },
  parameters: (node) => parametersIn(signatureOf(node)),
  readParameter,
  listOf: (item) => item,
  returnType: (node, place) => (isConstructor(node) ? place.self : place.readType(typeIn(signatureOf(node)))),
  body: (node) => node.child('function_body'),
  complete: completeFunction,
});

function basesOf(node: SyntaxNode, place: Place<Dart>): Expr[] {
  const heading = node.child('mixin_application_class')?.child('mixin_application') ?? node;
  const extended = heading.child('superclass') ?? heading;
  const typesIn = (part: SyntaxNode | undefined): SyntaxNode[] => part?.childrenOfType('type') ?? [];
  // The last mixin has the last word.
  const [mixins, interfaces] = [typesIn(extended.child('mixins')).toReversed(), typesIn(heading.child('interfaces'))];
  const bases = [...mixins, ...typesIn(extended), ...interfaces];
  return bases.map((base) => instance(typeNamed(base, place), typeArgumentsOf(base, place)));
}

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined => node.children.find(({ type }) => type.endsWith('_body'));

function declares(kind: DeclarationKind, complete?: (node: SyntaxNode, inside: Place<Dart>) => void): Handler<Dart> {
  return typeDeclaration({
    kind,
    name: (node) => (node.child('mixin_application_class') ?? node).child('identifier'),
    details: (node) => ({ flags: node.child('abstract') || node.child('sealed') ? Flag.Abstract : 0 }),
    bases: basesOf,
    readBody: (node, inside) => inside.readMembers(bodyOf(node)),
    complete,
  });
}

export const MEMBERS: Table<Dart> = {
  function: readFunction,
  variables: fieldDeclaration({
    declarators: (node) => headOf(node).children.at(-1)?.children,
    name: 0,
    value: 1,
    type: (node, place) => place.readType(typeIn(headOf(node))),
    details: (node) => (hasWord(node, 'const') ? { kind: 'constant' } : {}),
    isFinal: (node) => hasWord(node, 'const') || hasWord(node, 'final'),
  }),
  class_definition: declares('class'),
  mixin_declaration: declares('interface'),
  extension_type_declaration: declares('class', (node, inside) => {
    const [type, name] = node.field('representation')?.children.slice(-2) ?? [];
    if (name) inside.declare(name, name, 'field', { type: inside.readType(type) });
  }),
  enum_declaration: declares('enum', (node, inside) => {
    const type = builtin('List', [instance(declared(inside.type))]);
    inside.declare(node, 'values', 'field', { flags: Flag.Hidden | Flag.Static, type });
    inside.declaration.bases = [...inside.declaration.bases, builtin('Enum')];
  }),
  enum_constant(node, outer) {
    const [name, constructor] = node.childrenOfType('identifier');
    if (name) callConstructor(node, declareEnumConstant(node, name, outer), declared(outer.type), constructor);
  },
  extension_declaration: typeDeclaration({
    kind: 'extension',
    name: (node) => typeIn(node)?.childrenOfType('type_identifier').at(-1) ?? typeIn(node),
    bases: () => [],
    readBody(node, inside) {
      inside.declaration.type = inside.readType(typeIn(node));
      inside.readMembers(bodyOf(node));
      // Its static members are called by its own name.
      const [own, type] = [node.field('name'), typeNamed(typeIn(node), inside)];
      if (own) inside.with({ owner: 0 }).declare(node, own, 'alias', { type, namespace: '' });
    },
  }),
  type_alias(node, outer) {
    const types = node.children.filter(isType);
    const [name, other] = node.has('=') ? types : types.toReversed();
    const place = outer.declare(node, name?.children[0] ?? node, 'type', { flags: Flag.Transparent });
    readTypeParameters(node, place);
    place.declaration.type = typeAround(node, other, place);
  },
  'library_name|part_of_directive': skip,
  ERROR: members,
};

/** What stands between a constructor's parameters and its body. */
export const INITIALISERS: Table<Dart> = {
  'initializer_list_entry|redirection'(node, place) {
    if (!node.child('arguments')) return void place.readAll(node.children);
    callConstructor(node, place, node.child('super') ? superOf(place.type) : place.self, node.child('identifier'));
  },
  field_initializer(node, place) {
    const field = place.use(node, member(place.self, node.child('identifier')?.text ?? ''));
    place.store(node, field, place.read(node.after('='), field));
  },
};

export const flagsOf = (node: SyntaxNode): number => (hasWord(node, 'static') ? Flag.Static : 0);
