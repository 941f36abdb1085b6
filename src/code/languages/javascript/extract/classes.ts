import type {
  AccessorProperty,
  Class,
  ClassElement,
  Function,
  MethodDefinition,
  PropertyDefinition,
  Span,
} from 'oxc-parser';
import { Flag, Namespace } from '../../../facts/declaration.ts';
import {
  call,
  declared,
  element,
  type Expr,
  instance,
  parameter,
  Protocol,
  self,
  special,
  UNKNOWN,
} from '../../../facts/expr.ts';
import { walkDecoratedClass } from '../../angular/decorated-class.ts';
import { ScriptFlag, Special } from '../conventions.ts';
import { walkDecorators } from './decorators.ts';
import { pathValue, valueOf } from './expressions.ts';
import { declareOverloads, walkFunction, walkFunctionValue } from './functions.ts';
import { documentedType } from './jsdoc.ts';
import { dottedName, keyName, nameAt } from './nodes.ts';
import { bindTypeParameters, patternOf } from './parameters.ts';
import { heldAs } from './primitives.ts';
import { newBinding } from './scope.ts';
import { walkStatements } from './statements.ts';
import { annotatedType, heritageType, typeArgumentsOf } from './types.ts';
import type { OpenClass, Placement, Walk } from './walk.ts';
import { functionValueOf, wrapsFunction } from './wrappers.ts';

type Field = PropertyDefinition | AccessorProperty;
type Member = MethodDefinition | Field;

/** A member whose declaration is made, but whose code is still to be walked. */
interface DeclaredMember {
  node: Member;
  index: number;
  overloads: readonly Function[];
}

function isMethod(node: ClassElement | undefined): node is MethodDefinition {
  return node?.type === 'MethodDefinition' || node?.type === 'TSAbstractMethodDefinition';
}

function memberName({ key, computed }: Member): string {
  return keyName(key, computed) ?? `[${dottedName(key) ?? 'computed'}]`;
}

function flagsOf(walk: Walk, node: Member): number {
  let flags = node.static ? Flag.Static : 0;
  if (node.accessibility === 'private' || node.key.type === 'PrivateIdentifier') flags |= Flag.Private;
  if (!isMethod(node))
    return node.value && !functionValueOf(walk, node.value) && wrapsFunction(node.value)
      ? flags | Flag.Callable
      : flags;
  if (!node.value.body) flags |= Flag.Abstract;
  if (node.kind === 'constructor') return flags | Flag.Constructor;
  if (node.kind === 'get') return flags | Flag.Getter;
  // A lookup of the name means the getter.
  return node.kind === 'set' ? flags | ScriptFlag.Local : flags;
}

function declareMember(walk: Walk, { index: parent, members }: OpenClass, node: Member, span: Span): number {
  const name = nameAt(memberName(node), node.key);
  const isFunction = isMethod(node) || (node.value !== null && functionValueOf(walk, node.value) !== undefined);
  const flags = flagsOf(walk, node);
  const index = walk.declare(name, isFunction ? 'method' : 'field', parent, { span, flags });
  if (!node.static) members.set(name.name, index);
  if (isFunction && (flags & ~Flag.Abstract) === 0) walk.facts.at(index).namespace = Namespace.Methods;
  if (name.name === '[Symbol.iterator]' || name.name === '[Symbol.asyncIterator]') {
    const protocol = walk.declare(nameAt(Protocol.Element, name), 'field', parent, { span, flags: Flag.Hidden });
    walk.facts.at(protocol).type = element(call(declared(index)));
  }
  return index;
}

/** All members are declared first, since an assignment to `this.x` declares a field only if there is none. */
function declareMembers(walk: Walk, openClass: OpenClass, nodes: readonly ClassElement[]): DeclaredMember[] {
  const members: DeclaredMember[] = [];
  let overloads: Function[] = [];
  nodes.forEach((node, i) => {
    if (node.type === 'StaticBlock' || node.type === 'TSIndexSignature') return;
    const next = nodes[i + 1];
    const isSignature = isMethod(node) && !node.value.body && node.kind !== 'get' && node.kind !== 'set';
    if (isSignature && isMethod(next) && next.static === node.static && memberName(next) === memberName(node)) {
      overloads.push(node.value);
      return;
    }
    const span = { start: nodes[i - overloads.length]!.start, end: node.end };
    if (isSignature && overloads.length > 0) overloads.push(node.value);
    members.push({ node, index: declareMember(walk, openClass, node, span), overloads });
    overloads = [];
  });
  return members;
}

/** `constructor(private store: Store)` also declares a field. */
function declareParameterFields(walk: Walk, owner: number, node: Function, constructorIndex: number): void {
  node.params.forEach((param, position) => {
    const pattern = patternOf(param);
    if (param.type !== 'TSParameterProperty' || pattern.type !== 'Identifier') return;
    const flags = param.accessibility === 'private' ? Flag.Private : 0;
    const field = walk.declare(pattern, 'field', owner, { span: param, flags });
    walk.facts.at(field).type = walk.facts.at(constructorIndex).parameters[position]?.type ?? UNKNOWN;
    walk.store(param, declared(field), parameter(constructorIndex, position));
  });
}

function walkField(walk: Walk, node: Field, index: number): void {
  const type = node.typeAnnotation ? annotatedType(walk, node.typeAnnotation) : documentedType(walk, node.start);
  const defined = node.value && functionValueOf(walk, node.value);
  if (defined) {
    walkFunctionValue(walk, index, defined, { expected: type, self: walk.self, docsAt: node.start });
    return;
  }
  const value = node.value ? valueOf(walk, node.value, type) : UNKNOWN;
  const known = heldAs(type, value);
  if (known !== UNKNOWN) walk.facts.at(index).type = known;
  walk.store(node.key, declared(index), value);
}

function walkMember(walk: Walk, openClass: OpenClass, { node, index, overloads }: DeclaredMember): void {
  walkDecorators(walk, node.decorators);
  if (node.computed && node.key.type !== 'PrivateIdentifier') valueOf(walk, node.key);
  if (!isMethod(node)) return walkField(walk, node, index);
  declareOverloads(walk, index, overloads);
  walkFunction(walk, node.value, index, { self: walk.self, openClass, docsAt: node.start });
  if (node.kind === 'constructor') declareParameterFields(walk, openClass.index, node.value, index);
}

function basesOf(walk: Walk, node: Class): Expr[] {
  const bases = (node.implements ?? []).map((implemented) => heritageType(walk, implemented));
  if (!node.superClass) return bases;
  const base = dottedName(node.superClass) ? pathValue(walk, node.superClass) : valueOf(walk, node.superClass);
  const isPlain = base.op === 'name' && walk.isGlobal(base.text);
  const mixed = isPlain ? [] : [special(Special.Mixed, [base])];
  return [instance(base, typeArgumentsOf(walk, node.superTypeArguments)), ...mixed, ...bases];
}

/** Walks a class that is declared as `index`. */
export function walkClass(walk: Walk, node: Class, index: number): Expr {
  const { self: outerSelf, openClass: outerClass, owner } = walk;
  const hasUntypedProps = node.superClass !== null && !node.superTypeArguments;
  const openClass = { index, members: new Map<string, number>(), hasUntypedProps };
  const [instanceSelf, staticSelf] = [newBinding(self(index)), newBinding(declared(index))];
  walk.owner = index;
  walk.inBlock(() => {
    if (node.type === 'ClassExpression' && node.id) {
      walk.bind(node.id.name, declared(index));
      walk.bind(node.id.name, declared(index), 'types');
    }
    walkDecorators(walk, node.decorators);
    bindTypeParameters(walk, node.typeParameters, index);
    walk.facts.at(index).bases = basesOf(walk, node);
    walk.openClass = openClass;
    for (const member of declareMembers(walk, openClass, node.body.body)) {
      walk.self = member.node.static ? staticSelf : instanceSelf;
      walk.within(member.index, () => walkMember(walk, openClass, member));
    }
    if (node.decorators.length > 0) walkDecoratedClass(walk, node, openClass.members);
    walk.self = staticSelf;
    for (const block of node.body.body) {
      if (block.type === 'StaticBlock') walk.inBlock(() => walkStatements(walk, block.body));
    }
  });
  walk.owner = owner;
  walk.self = outerSelf;
  walk.openClass = outerClass;
  return declared(index);
}

export function defineClass(walk: Walk, node: Class, { span, flags }: Placement): number {
  const start = Math.min(span.start, node.decorators[0]?.start ?? span.start);
  const index = walk.define(node.id ?? nameAt('default', node), 'class', { span: { start, end: span.end }, flags });
  walkClass(walk, node, index);
  return index;
}

/** A class in the place of a value. */
export function classValue(walk: Walk, node: Class): Expr {
  const name = node.id ?? nameAt('(anonymous)', node);
  return walkClass(walk, node, walk.declare(name, 'class', walk.owner, { span: node, flags: ScriptFlag.Local }));
}
