import { type DeclarationKind, Flag, Namespace } from '../../facts/declaration.ts';
import { declared, type Expr, instance, member, Protocol, Space, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { addParameter, readAnnotations } from '../frame/declarations.ts';
import type { Handler, Place } from '../frame/place.ts';
import { Scope } from '../frame/scope.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { annotate } from './annotations.ts';
import { type DocTag, docTagsOf } from './doc-comments.ts';
import { classNamed, type Php, publishedAs } from './names.ts';
import { arrayOf, instanceNamed, readDocType, refined, type TypedTag, typedTags } from './types.ts';

export function flagsOf(node: SyntaxNode): number {
  if (node.type === 'anonymous_class') return 0;
  const visibility = node.child('visibility_modifier')?.text === 'private' ? Flag.Private : Flag.Exported;
  return visibility | (node.child('static_modifier') ? Flag.Static : 0);
}

/** Makes a class, a function or a constant known to other files, by an alias that bears its full name. */
function publish({ facts, owner, state, declaration: { name, startLine, endLine } }: Place<Php>, space: Space): void {
  const alias = publishedAs(space, state.names.qualify(name));
  facts.declare({ ...alias, kind: 'alias', parent: 0, startLine, endLine, type: declared(owner) });
}

/** Whether it is no type, or `array` with nothing said of the items. */
function isVague(type: Expr): boolean {
  return type.op === 'unknown' || (type.op === 'builtin' && type.operands[0] === UNKNOWN);
}

/** Reads the `@template` types and the annotations of a class or a function, and gives the tags of its comment. */
function readHeading(node: SyntaxNode, place: Place<Php>): DocTag[] {
  const tags = docTagsOf(node, place.source);
  const templates = tags.filter(({ name }) => name === 'template' || name === 'template-covariant');
  place.declaration.typeParameters = templates.map(({ text, line }, position) => {
    const [, name = '', bound] = /^(\w*)(?:\s+(?:of|as)\s+(.*))?/.exec(text)!;
    place.types.bind(name, typeParameter(place.owner, position));
    return bound ? readDocType(bound, line, place).type : UNKNOWN;
  });
  annotate(node, place);
  return tags;
}

function readParameter(node: SyntaxNode, place: Place<Php>, documented: readonly TypedTag[]): void {
  const variable = node.field('name')?.text.replace('&', '') ?? '';
  const tag = documented.find(({ subject }) => subject === variable);
  const plainType = refined(place.readType(node.field('type')), tag?.type);
  const fallback = place.read(node.field('default_value'));
  const type = fallback.form?.op === 'literal' ? written(plainType, fallback) : plainType;
  const arity = node.type === 'variadic_parameter' ? 'rest' : node.has('=') ? 'optional' : 'required';
  const value = addParameter(place, { name: variable.slice(1), type, arity }, arrayOf);
  place.scope.bind(variable, value);
  if (node.type !== 'property_promotion_parameter') return readAnnotations(node, place, variable.slice(1));
  if (place.type === 0) return;
  const property = place.with({ owner: place.type }).declare(node, variable, 'field', { type: plainType });
  place.store(node, declared(property.owner), value);
  annotate(node, property);
}

/** A function sees none of the variables around it. */
function readFunction(node: SyntaxNode, heading: Place<Php>): void {
  const place = heading.with({ scope: new Scope() });
  const tags = readHeading(node, place);
  const documented = typedTags(tags, place, 'param');
  for (const parameter of node.field('parameters')?.children ?? []) readParameter(parameter, place, documented);
  const type = refined(place.readType(node.field('return_type')), typedTags(tags, place, 'return')[0]?.type);
  place.read(node.field('body'));
  place.declaration.type = isVague(type) ? oneOf([...place.returned, type]) : type;
}

function readMethod(node: SyntaxNode, outer: Place<Php>): void {
  const nameNode = node.field('name');
  if (!nameNode) return;
  const flags = (nameNode.text === '__construct' ? Flag.Constructor : 0) | (node.field('body') ? 0 : Flag.Abstract);
  const place = outer.declare(node, nameNode, 'method', { flags, namespace: Namespace.Methods });
  if (nameNode.text === '__invoke')
    outer.declare(node, nameNode, 'alias', { name: Protocol.Call, type: declared(place.owner) });
  readFunction(node, place);
}

function readConstants(node: SyntaxNode, outer: Place<Php>): void {
  for (const { children } of node.childrenOfType('const_element')) {
    if (!children[0]) continue;
    const place = outer.declare(node, children[0], 'constant', { flags: Flag.Static });
    place.declaration.type = place.read(children[1]);
    if (outer.type === 0) publish(place, Space.Value);
  }
}

function readProperties(node: SyntaxNode, outer: Place<Php>): void {
  for (const property of node.childrenOfType('property_element')) {
    const place = outer.declare(node, property.field('name') ?? '', 'field');
    const [documented] = typedTags(docTagsOf(node, place.source), place, 'var');
    const value = place.read(property.field('default_value'));
    place.declaration.type = written(refined(place.readType(node.field('type')), documented?.type), value);
    place.store(property, declared(place.owner), value);
    annotate(node, place);
    for (const hook of node.child('property_hook_list')?.children ?? []) place.read(hook.field('body'));
  }
}

/** `T::a insteadof U` and `a as b` each say what one name means in the class. */
function readTraitRule(rule: SyntaxNode, place: Place<Php>, traits: readonly Expr[]): void {
  const [source, last] = [rule.children[0], rule.children.at(-1)];
  if (!source || last?.type === 'visibility_modifier') return;
  const [trait, method = source] = source.children;
  const type = member(trait ? instance(classNamed(trait.text, place)) : oneOf(traits), method.text, Space.Call);
  place.declare(rule, rule.type === 'use_as_clause' ? last!.text : method.text, 'alias', { type });
}

/** A documented collection is its class, together with what it holds. */
const classPart = (type: Expr): Expr => (type.op === 'intersection' ? type.operands[0]! : type);

function supertypesIn(clause: SyntaxNode | undefined, place: Place<Php>, documented: readonly TypedTag[]): Expr[] {
  return (clause?.children.filter(({ type }) => type !== 'use_list') ?? []).map((node) => {
    const plain = instanceNamed(node, place);
    return documented.find(({ type }) => classPart(type).operands[0]?.text === plain.operands[0]?.text)?.type ?? plain;
  });
}

/** Lists them in the order in which PHP looks for a method: traits, the parent, interfaces. Gives the parent. */
function readBases(node: SyntaxNode, place: Place<Php>, tags: readonly DocTag[]): Expr | undefined {
  const documented = typedTags(tags, place, 'extends', 'implements', 'template-extends');
  const traits = (node.field('body')?.childrenOfType('use_declaration') ?? []).flatMap((use) => {
    const used = supertypesIn(use, place, []);
    for (const rule of use.child('use_list')?.children ?? []) readTraitRule(rule, place, used);
    return used;
  });
  const parents = supertypesIn(node.child('base_clause'), place, documented);
  const interfaces = supertypesIn(node.child('class_interface_clause'), place, documented);
  place.declaration.bases = [...traits, ...parents, ...interfaces];
  return parents[0] && classPart(parents[0]);
}

/** Types the properties that have no type by what is assigned to them, and adds the members that only a comment names. */
function completeMembers(node: SyntaxNode, place: Place<Php>, tags: readonly DocTag[]): void {
  const members = place.facts.declarations.slice(place.owner + 1).filter(({ parent }) => parent === place.owner);
  const declareHidden = (name: string, type: Expr): void => {
    if (members.some((other) => other.name === name)) return;
    const kind = name.startsWith('$') ? 'field' : 'method';
    members.push(place.declare(node, name, kind, { flags: Flag.Hidden, type }).declaration);
  };
  for (const { type, subject } of typedTags(tags, place, 'property', 'property-read', 'method')) {
    if (subject) declareHidden(subject, type);
  }
  for (const [name, values] of place.assigned) {
    // Where there is a parent, the property is likelier to be inherited than undeclared.
    if (!place.state.parent) declareHidden(name, UNKNOWN);
    const property = members.find((other) => other.name === name);
    if (property && isVague(property.type)) property.type = oneOf([...values, property.type]);
  }
}

/** A class, an interface, a trait or an enum. Gives its index. */
export function readClass(node: SyntaxNode, outer: Place<Php>, kind: DeclarationKind): number {
  const nameNode = node.field('name');
  const flags = node.child('abstract_modifier') ? Flag.Abstract : 0;
  const type = outer.declare(node, nameNode ?? 'class@anonymous', kind, { flags }).inType();
  if (nameNode) publish(type, Space.Type);
  const isInTrait = node.type === 'trait_declaration';
  const heading = type.with({ scope: new Scope() }).withState({ isInTrait, parent: undefined });
  const tags = readHeading(node, heading);
  const inside = heading.withState({ parent: readBases(node, heading, tags) });
  inside.readMembers(node.field('body'));
  completeMembers(node, inside, tags);
  return inside.owner;
}

function declares(kind: DeclarationKind): Handler<Php> {
  return (node, place) => void (node.field('name') && readClass(node, place, kind));
}

export const DECLARATIONS: Table<Php> = {
  class_declaration: declares('class'),
  'interface_declaration|trait_declaration': declares('interface'),
  enum_declaration: declares('enum'),
  const_declaration: readConstants,
  function_definition(node, outer) {
    const nameNode = node.field('name');
    if (!nameNode) return;
    const place = outer.declare(node, nameNode, 'function');
    publish(place, Space.Call);
    readFunction(node, place);
  },
};

export const MEMBERS: Table<Php> = {
  method_declaration: readMethod,
  property_declaration: readProperties,
  const_declaration: readConstants,
  enum_case(node, place) {
    const type = written(instance(declared(place.owner)), place.read(node.field('value')));
    place.declare(node, node.field('name')?.text ?? '', 'constant', { flags: Flag.Static, type });
  },
};
