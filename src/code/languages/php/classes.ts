import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import { declared, type Expr, instance, member, Space, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotations } from './annotations.ts';
import { classNamed, type Context, type EnclosingClass, inDeclaration, instanceNamed } from './context.ts';
import { type DocTag, docTagsOf, readTemplates, typedTags } from './doc-comments.ts';
import { read, store } from './expressions.ts';
import { readFunction } from './functions.ts';
import { publishedAs } from './names.ts';
import { readType } from './types.ts';

export const CLASS_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class_declaration', 'class'],
  ['anonymous_class', 'class'],
  ['interface_declaration', 'interface'],
  ['trait_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

export function memberFlags(node: SyntaxNode): number {
  const visibility = node.child('visibility_modifier')?.text === 'private' ? Flag.Private : Flag.Exported;
  return visibility | (node.child('static_modifier') ? Flag.Static : 0);
}

/** Makes a class, a function or a constant known to other files, by an alias that bears its full name. */
export function publish({ facts, names }: Context, index: number, space: Space): void {
  const { name, startLine, endLine } = facts.at(index);
  const alias = publishedAs(space, names.qualify(name));
  facts.declare({ ...alias, kind: 'alias', parent: 0, startLine, endLine, type: declared(index) });
}

export function readConstants(context: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = context;
  for (const constant of node.childrenOfType('const_element')) {
    const [nameNode, value] = constant.children;
    if (!nameNode) continue;
    const flags = memberFlags(node) | Flag.Static;
    const owner = facts.declare({ ...spanOf(node, nameNode), name: nameNode.text, kind: 'constant', parent, flags });
    facts.at(owner).type = read({ ...context, owner }, value);
    if (!context.enclosing) publish(context, owner, Space.Value);
  }
}

function readProperties(outer: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = outer;
  for (const property of node.childrenOfType('property_element')) {
    const name = property.field('name')?.text ?? '';
    const owner = facts.declare({ ...spanOf(node, property), name, kind: 'field', parent, flags: memberFlags(node) });
    const context = inDeclaration(outer, owner);
    const [documented] = typedTags(context, docTagsOf(context, node), 'var');
    const type = readType(context, node.field('type'), documented?.type);
    const value = read(context, property.field('default_value'));
    facts.at(owner).type = written(type, value);
    store(context, property.line, declared(owner), value);
    readAnnotations(context, node);
    for (const hook of node.child('property_hook_list')?.children ?? []) read(context, hook.field('body'));
  }
}

/** `T::a insteadof U` and `a as b` each say what one name means in the class. */
function readTraitRule(context: Context, rule: SyntaxNode, traits: readonly Expr[]): void {
  const [source, last] = [rule.children[0], rule.children.at(-1)];
  if (!source || last?.type === 'visibility_modifier') return;
  const [trait, method = source] = source.children;
  const name = rule.type === 'use_as_clause' ? last!.text : method.text;
  const type = member(trait ? instance(classNamed(context, trait.text)) : oneOf(traits), method.text, Space.Call);
  context.facts.declare({ ...spanOf(rule), name, kind: 'alias', parent: context.owner, type });
}

function supertypesIn(context: Context, clause: SyntaxNode | undefined, documented: readonly Expr[]): Expr[] {
  const names = clause?.children.filter(({ type }) => type !== 'use_list') ?? [];
  return names.map(({ text, line }) => {
    const type = instanceNamed(context, text, line);
    const className = type.operands[0]?.text;
    const isSame = (other: Expr): boolean =>
      (other.op === 'intersection' ? other.operands[0]! : other).operands[0]?.text === className;
    return documented.find(isSame) ?? type;
  });
}

/** In the order in which PHP looks for a method: traits, the parent, interfaces. */
function readBases(context: Context, node: SyntaxNode, enclosing: EnclosingClass, tags: readonly DocTag[]): Expr[] {
  const documented = typedTags(context, tags, 'extends', 'implements', 'template-extends').map(({ type }) => type);
  const traits = (node.field('body')?.childrenOfType('use_declaration') ?? []).flatMap((use) => {
    const used = supertypesIn(context, use, []);
    for (const rule of use.child('use_list')?.children ?? []) readTraitRule(context, rule, used);
    return used;
  });
  const parents = supertypesIn(context, node.child('base_clause'), documented);
  const [parent = UNKNOWN] = parents;
  enclosing.parent = parent.op === 'intersection' ? parent.operands[0]! : parent;
  return [...traits, ...parents, ...supertypesIn(context, node.child('class_interface_clause'), documented)];
}

function readMember(context: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = context;
  if (node.type === 'method_declaration') readFunction(context, node);
  else if (node.type === 'property_declaration') readProperties(context, node);
  else if (node.type === 'const_declaration') readConstants(context, node);
  else if (node.type === 'enum_case') {
    const name = node.field('name')?.text ?? '';
    const type = written(instance(declared(parent)), read(context, node.field('value')));
    facts.declare({ ...spanOf(node), name, kind: 'constant', parent, flags: Flag.Exported | Flag.Static, type });
  }
}

/** Types the properties that have no type by what is assigned to them, and adds the members that only a comment names. */
function completeMembers(context: Context, node: SyntaxNode, enclosing: EnclosingClass, tags: readonly DocTag[]): void {
  const { facts, owner: parent } = context;
  const members = facts.declarations.slice(parent + 1).filter((declaration) => declaration.parent === parent);
  const declareHidden = (name: string, type: Expr): void => {
    if (members.some((other) => other.name === name)) return;
    const kind = name.startsWith('$') ? 'field' : 'method';
    members.push(facts.at(facts.declare({ ...spanOf(node), name, kind, parent, flags: Flag.Hidden, type })));
  };
  for (const { type, subject } of typedTags(context, tags, 'property', 'property-read', 'method')) {
    if (subject) declareHidden(subject, type);
  }
  for (const [name, values] of enclosing.assigned) {
    // Where there is a parent, the property is likelier to be inherited than undeclared.
    if (enclosing.parent === UNKNOWN) declareHidden(name, UNKNOWN);
    const property = members.find((other) => other.name === name);
    if (property && isVague(property.type)) property.type = oneOf([...values, property.type]);
  }
}

/** Whether it is no type, or `array` with nothing said of the items. */
export function isVague(type: Expr): boolean {
  return type.op === 'unknown' || (type.op === 'builtin' && type.operands[0] === UNKNOWN);
}

/** A class, an interface, a trait or an enum. Gives its index. */
export function readClass(outer: Context, node: SyntaxNode, kind: SymbolKind): number {
  const { facts, owner: parent } = outer;
  const nameNode = node.field('name');
  const name = nameNode?.text ?? 'class@anonymous';
  const flags = (nameNode ? Flag.Exported : 0) | (node.child('abstract_modifier') ? Flag.Abstract : 0);
  const index = facts.declare({ ...spanOf(node, nameNode), name, kind, parent, flags });
  if (nameNode) publish(outer, index, Space.Type);
  const enclosing = { index, isTrait: node.type === 'trait_declaration', parent: UNKNOWN, assigned: new Map() };
  const context = { ...inDeclaration(outer, index), enclosing };
  const tags = docTagsOf(context, node);
  readTemplates(context, tags);
  readAnnotations(context, node);
  facts.at(index).bases = readBases(context, node, enclosing, tags);
  for (const child of node.field('body')?.children ?? []) readMember(context, child);
  completeMembers(context, node, enclosing, tags);
  return index;
}
