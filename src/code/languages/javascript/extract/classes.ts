import type * as ast from 'oxc-parser';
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
import { declareOverloads, functionIn, walkFunction, wrapsFunction } from './functions.ts';
import { declaredType } from './jsdoc.ts';
import { dottedName, keyName, type MaybeNode, nameAt } from './nodes.ts';
import { bindTypeParameters, patternOf, walkDecorators } from './patterns.ts';
import { heldAs } from './values.ts';
import { newBinding, type OpenClass, type Walk } from './walk.ts';

type Member = ast.MethodDefinition | ast.PropertyDefinition | ast.AccessorProperty;

/** A member whose declaration is made, but whose code is still to be walked. */
interface DeclaredMember {
  node: Member;
  index: number;
  overloads: readonly ast.Function[];
}

/** A setter is hidden from lookups, since its name means the getter. */
const METHOD_ROLES = { method: 0, constructor: Flag.Constructor, get: Flag.Getter, set: ScriptFlag.Local };

function isMethod(node: MaybeNode): node is ast.MethodDefinition {
  return node?.type === 'MethodDefinition' || node?.type === 'TSAbstractMethodDefinition';
}

const memberName = (node: Member): string => keyName(node) ?? `[${dottedName(node.key) ?? 'computed'}]`;

function declareMember(walk: Walk, { index: parent, members }: OpenClass, node: Member, span: ast.Span): number {
  const name = nameAt(memberName(node), node.key);
  const isFunction = isMethod(node) || functionIn(walk, node.value) !== undefined;
  let flags = node.static ? Flag.Static : 0;
  if (node.accessibility === 'private' || node.key.type === 'PrivateIdentifier') flags |= Flag.Private;
  if (isMethod(node)) flags |= METHOD_ROLES[node.kind] | (node.value.body ? 0 : Flag.Abstract);
  else if (!isFunction && wrapsFunction(node.value, true)) flags |= Flag.Callable;

  const index = walk.declare(name, isFunction ? 'method' : 'field', parent, span, flags);
  if (!node.static) members.set(name.name, index);
  if (isFunction && (flags & ~Flag.Abstract) === 0) walk.facts.at(index).namespace = Namespace.Methods;
  if (name.name === '[Symbol.iterator]' || name.name === '[Symbol.asyncIterator]') {
    const protocol = walk.declare(nameAt(Protocol.Element, name), 'field', parent, span, Flag.Hidden);
    walk.setType(protocol, element(call(declared(index))));
  }
  return index;
}

/** All members are declared first, since an assignment to `this.x` declares a field only if there is none. */
function declareMembers(walk: Walk, openClass: OpenClass, nodes: readonly ast.ClassElement[]): DeclaredMember[] {
  const overloads: ast.Function[] = [];
  return nodes.flatMap((node, i) => {
    if (node.type === 'StaticBlock' || node.type === 'TSIndexSignature') return [];
    const span = { start: nodes[i - overloads.length]!.start, end: node.end };
    if (isMethod(node) && !node.value.body && node.kind !== 'get' && node.kind !== 'set') {
      const next = nodes[i + 1];
      const goesOn = isMethod(next) && next.static === node.static && memberName(next) === memberName(node);
      if (goesOn || overloads.length > 0) overloads.push(node.value);
      if (goesOn) return [];
    }
    return { node, index: declareMember(walk, openClass, node, span), overloads: overloads.splice(0) };
  });
}

/** `constructor(private store: Store)` also declares a field. */
function declareParameterFields(walk: Walk, owner: number, node: ast.Function, constructorIndex: number): void {
  node.params.forEach((param, position) => {
    const pattern = patternOf(param);
    if (param.type !== 'TSParameterProperty' || pattern.type !== 'Identifier') return;
    const field = walk.declare(pattern, 'field', owner, param, param.accessibility === 'private' ? Flag.Private : 0);
    walk.setType(field, walk.facts.at(constructorIndex).parameters[position]?.type ?? UNKNOWN);
    walk.store(param, declared(field), parameter(constructorIndex, position));
  });
}

function walkMember(walk: Walk, openClass: OpenClass, { node, index, overloads }: DeclaredMember): void {
  walkDecorators(walk, node.decorators);
  if (node.computed) walk.value(node.key);
  if (isMethod(node)) {
    declareOverloads(walk, index, overloads);
    walkFunction(walk, node.value, index, { self: walk.self, openClass });
    if (node.kind === 'constructor') declareParameterFields(walk, openClass.index, node.value, index);
    return;
  }
  const type = declaredType(walk, node.typeAnnotation, node.start);
  if (functionIn(walk, node.value))
    return void walkFunction(walk, node.value!, index, { expected: type, self: walk.self });
  const known = heldAs(type, walk.store(node.key, declared(index), walk.value(node.value, type)));
  if (known !== UNKNOWN) walk.setType(index, known);
}

function basesOf(walk: Walk, { implements: interfaces = [], superClass, superTypeArguments }: ast.Class): Expr[] {
  const bases = interfaces.map((implemented) => walk.type(implemented));
  if (!superClass) return bases;
  const base = dottedName(superClass) ? walk.pathValue(superClass) : walk.value(superClass);
  const mixed = base.op === 'name' && walk.isGlobal(base.text) ? [] : [special(Special.Mixed, [base])];
  return [instance(base, walk.typeArguments(superTypeArguments)), ...mixed, ...bases];
}

/** Walks a class that is declared as `index`. */
export function walkClass(walk: Walk, node: ast.Class, index: number): Expr {
  const hasUntypedProps = node.superClass !== null && !node.superTypeArguments;
  const [instanceSelf, staticSelf] = [newBinding(self(index)), newBinding(declared(index))];
  return walk.inScope(() => {
    walk.owner = index;
    if (node.type === 'ClassExpression' && node.id) {
      walk.bind(node.id.name, declared(index));
      walk.bind(node.id.name, declared(index), 'types');
    }
    walkDecorators(walk, node.decorators);
    bindTypeParameters(walk, node, index);
    walk.facts.at(index).bases = basesOf(walk, node);
    const openClass = (walk.openClass = { index, members: new Map(), hasUntypedProps });
    for (const member of declareMembers(walk, openClass, node.body.body)) {
      walk.self = member.node.static ? staticSelf : instanceSelf;
      walk.within(member.index, () => walkMember(walk, openClass, member));
    }
    if (node.decorators.length > 0) walkDecoratedClass(walk, node, openClass.members);
    walk.self = staticSelf;
    for (const block of node.body.body) if (block.type === 'StaticBlock') walk.statement(block);
    return declared(index);
  });
}
