import {
  call,
  construct,
  type Expr,
  instance,
  member,
  name,
  parameterOf,
  self,
  Space,
  specialised,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { withLibraryForm } from '../jvm/library-forms.ts';
import { commonType } from '../jvm/vocabulary.ts';
import { type Argument, callWith, lambdaWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnonymousClass } from './declarations.ts';
import { read } from './expressions.ts';
import { inBlock, type Place } from './place.ts';
import { readDeclaredType, readType, readTypeArguments, typeNamed } from './types.ts';

export function readLambda(node: SyntaxNode, expectedType: Expr, outer: Place): Expr {
  const results: Expr[] = [];
  const place = { ...inBlock(outer), returns: UNKNOWN, results, returned: undefined };
  const list = node.field('parameters');
  const nodes = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  const parameters = nodes.map((parameter, position) => {
    const declaredType = parameter.type === 'identifier' ? undefined : readDeclaredType(parameter.field('type'), place);
    place.scope.bind((parameter.field('name') ?? parameter).text, declaredType ?? parameterOf(expectedType, position));
    return declaredType ?? UNKNOWN;
  });
  const body = node.field('body');
  return lambdaWith(place.facts, parameters, () => {
    const value = read(body, place);
    return body?.type === 'block' ? commonType(results) : value;
  });
}

/** Reads the arguments of `node`, and records the call. */
export function readCall(callee: Expr, node: SyntaxNode, line: number, place: Place, makeSite: typeof call): Expr {
  const args = (node.field('arguments')?.children ?? []).map((argument): Argument =>
    argument.type === 'lambda_expression'
      ? { read: (expectedType) => readLambda(argument, expectedType, place) }
      : read(argument, place),
  );
  const site = withLibraryForm(callWith(callee, args, makeSite));
  place.facts.call(place.owner, line, site, (node.field('arguments') ?? node).endLine);
  return site;
}

/** `Base.super` is an interface that the class implements, or else a class around it. */
function qualifiedSuper(qualifier: SyntaxNode, place: Place): Expr {
  const outer = enclosingNamed(qualifier.text, place);
  return outer === undefined ? instance(typeNamed(qualifier, place)) : superOf(outer);
}

export function enclosingNamed(text: string, { facts, type }: Place): number | undefined {
  for (let index = type; index !== 0; index = facts.at(index).parent) {
    if (facts.at(index).name === text && facts.at(index).kind !== 'method') return index;
  }
  return undefined;
}

export function readInvocation(node: SyntaxNode, place: Place): Expr {
  const [object, nameNode] = [node.field('object'), node.field('name')];
  if (!nameNode) return UNKNOWN;
  const isQualifiedSuper = object && object.type !== 'super' && node.child('super');
  const receiver = object && (isQualifiedSuper ? qualifiedSuper(object, place) : read(object, place));
  const method = receiver ? member(receiver, nameNode.text, Space.Call) : name(nameNode.text, place.type, Space.Call);
  return readCall(specialised(method, readTypeArguments(node, place)), node, nameNode.line, place, call);
}

/** `this(…)` or `super(…)`. */
export function readConstructorCall(node: SyntaxNode, place: Place): Expr {
  const { facts, type } = place;
  const isOwn = node.field('constructor')?.type === 'this';
  return readCall(
    isOwn ? member(self(type), facts.at(type).name, Space.Any) : superOf(type),
    node,
    node.line,
    place,
    call,
  );
}

export function readCreation(node: SyntaxNode, place: Place): Expr {
  const typeNode = node.field('type');
  if (!typeNode) return UNKNOWN;
  const [first] = node.children;
  const outer = first && first !== typeNode && node.has('.') ? read(first, place) : undefined;
  const simpleName = typeNode.type === 'generic_type' ? (typeNode.children[0] ?? typeNode) : typeNode;
  const type = outer ? member(outer, simpleName.text, Space.Type) : typeNamed(typeNode, place);
  const typeArgs = readTypeArguments(typeNode, place);
  const site = readCall(specialised(type, typeArgs), node, simpleName.endLine, place, construct);
  const body = node.child('class_body');
  return body ? readAnonymousClass(body, instance(type, typeArgs), place) : site;
}

export function readMethodReference(node: SyntaxNode, place: Place): Expr {
  const [qualifier] = node.children;
  if (!qualifier) return UNKNOWN;
  const isType = qualifier.type.endsWith('_type') || qualifier.type.endsWith('type_identifier');
  const object = isType ? readType(qualifier, place) : read(qualifier, place);
  const target = node.has('new') ? object : member(object, node.children.at(-1)!.text, Space.Call);
  place.facts.dispatch(place.owner, node.endLine, target, 'callback');
  return target;
}
