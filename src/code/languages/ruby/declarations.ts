/** Classes, modules, other constants, and methods. */
import { type Declaration, type DeclarationKind, Flag, Namespace, type Parameter } from '../../facts/declaration.ts';
import { builtin, declared, type Expr, member, parameter, signature, Space, UNKNOWN } from '../../facts/expr.ts';
import { oneOf } from '../frame/branches.ts';
import { declareAnonymous } from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import { Scope } from '../frame/scope.ts';
import { skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { TOP_METHODS } from './conventions.ts';
import { isNoHeredoc, literalName } from './literals.ts';
import { bindNames, constantAt, instanceOf, isConstant, methodOf, objectOf, type Ruby, sideOf } from './objects.ts';

/** The calls that make a class or a module out of a constant. */
const TYPE_MAKER = /^(?:::)?(?:Struct\.new|Data\.define|Class\.new|Module\.new)$/;
const IN_BODY = { side: 'class', definesSingletons: false, method: undefined, isInBlock: false } as const;
export const BLOCK_PARAMETER: Parameter = { name: '&', type: UNKNOWN, arity: 'required' };

/** An instance of a superclass or of a mixin. */
export function readAncestor(node: SyntaxNode, place: Place<Ruby>): Expr {
  return instanceOf(isConstant(node) ? objectOf(constantAt(node, place, Space.Type)) : place.read(node));
}

/** The nearest type, which is about to gain a member. A module is a mere namespace until it has one. */
export function holderAt({ facts, type }: Place<Ruby>): Declaration {
  if (facts.at(type).kind === 'namespace') facts.at(type).kind = 'interface';
  return facts.at(type);
}

export function declareMember(
  node: SyntaxNode,
  place: Place<Ruby>,
  name: string,
  kind: DeclarationKind,
  details: Partial<Declaration>,
): Place<Ruby> {
  holderAt(place);
  return place.declare(node, name, kind, { parent: place.type, ...details });
}

function pathOf(type: number, place: Place<Ruby>): string {
  const { namespace, name, parent } = place.facts.at(type);
  if (type === 0) return '';
  return namespace === undefined ? pathOf(parent, place) : `${namespace}::${name}`;
}

/** Declares `A::B::C` as `C` in hidden modules, which lexical lookup passes over. Nothing else need declare those. */
export function declareConstant(
  node: SyntaxNode,
  place: Place<Ruby>,
  { text, line }: Pick<SyntaxNode, 'text' | 'line'>,
  kind: DeclarationKind,
): Place<Ruby> {
  const segments = text.replaceAll(/\s/g, '').split('::');
  const last = segments.pop()!;
  let parent = place.type;
  let namespace = segments[0] === '' ? '' : pathOf(parent, place);
  // In `module A`, `class A::B` means the same `A`.
  const repeated = `${namespace}::`.lastIndexOf(`::${segments[0]}::`);
  if (segments.length > 0 && repeated >= 0) namespace = namespace.slice(0, repeated);
  for (const segment of segments.filter(Boolean)) {
    parent = place.declare(node, segment, 'namespace', { parent, namespace, line, flags: Flag.Hidden }).owner;
    namespace += `::${segment}`;
  }
  const constant = place.declare(node, last, kind, { parent, namespace, line, flags: Flag.Exported });
  return constant.with({ type: constant.owner, scope: new Scope() }).withState(IN_BODY);
}

/** The body of a class that has no name, so that its methods aren't taken for those of the class around it. */
export function inAnonymous(node: SyntaxNode, place: Place<Ruby>): Place<Ruby> {
  return declareAnonymous(node, place, [])[0].withState(IN_BODY);
}

/** `Struct`, `Data`, `Class` or `Module`, for a call that makes a class or a module. */
export function makerOf(node: SyntaxNode | undefined): string | undefined {
  const receiver = node?.type === 'call' ? node.field('receiver') : undefined;
  const isMaker = isConstant(receiver) && TYPE_MAKER.test(`${receiver.text}.${node!.field('method')?.text}`);
  return isMaker ? receiver.text.replace('::', '') : undefined;
}

/** Reads the arguments and the block of a call that makes the type of `inner`. */
export function readMaker(call: SyntaxNode, outer: Place<Ruby>, inner: Place<Ruby>): Expr {
  const args = call.field('arguments')?.children ?? [];
  if (makerOf(call) !== 'Class') declareAttributes(args, inner, ['', '=']);
  else if (args[0]) inner.declaration.bases = [readAncestor(args[0], outer)];
  inner.read(call.field('block')?.field('body'));
  return inner.declaration.name === '' ? UNKNOWN : objectOf(declared(inner.type));
}

/** Gives the place of its body, which still sees the locals around it. */
export function declareMethod(
  node: SyntaxNode,
  outer: Place<Ruby>,
  name: string,
  isSingleton = outer.state.definesSingletons,
): Place<Ruby> {
  const method = { yields: [] };
  if (outer.type === 0) {
    // In a block, such as an example group's, it belongs to whatever the block is run on.
    const details = { namespace: outer.state.isInBlock ? undefined : TOP_METHODS, flags: Flag.Exported };
    return declareMember(node, outer, name, 'function', details).withState({ side: 'main', method });
  }
  const flags = (isSingleton ? Flag.Static : 0) | (name === 'initialize' ? Flag.Constructor : 0);
  const place = declareMember(node, outer, name, 'method', { namespace: Namespace.Methods, flags });
  return place.withState({ side: isSingleton ? 'class' : 'instance', method });
}

/** Declares a reader for the suffix `''` and a writer for `=`. */
export function declareAttributes(names: readonly SyntaxNode[], place: Place<Ruby>, suffixes: string[]): void {
  for (const node of names) {
    const name = literalName(node);
    if (name === undefined) continue;
    for (const suffix of suffixes) {
      const { declaration } = declareMethod(node, place, name + suffix);
      declaration.type = member(sideOf(place.type, place.state.definesSingletons), `@${name}`);
      declaration.parameters = suffix ? [BLOCK_PARAMETER, { ...BLOCK_PARAMETER, name }] : [BLOCK_PARAMETER];
    }
  }
}

/** Makes `alias` another name for a method of `receiver`, which is `self` unless the method is delegated. */
export function declareAlias(place: Place<Ruby>, alias?: SyntaxNode, original?: SyntaxNode, receiver?: Expr): void {
  const [name, target, { definesSingletons }] = [literalName(alias), literalName(original), place.state];
  if (name === undefined || target === undefined || place.type === 0) return;
  const type = methodOf(receiver ?? sideOf(place.type, definesSingletons), target);
  declareMember(alias!, place, name, 'alias', { type, flags: definesSingletons ? Flag.Static : 0 });
}

function readParameters(list: SyntaxNode | undefined, place: Place<Ruby>): Parameter[] {
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const [name, isBlock] = [(node.field('name') ?? node).text, node.type === 'block_parameter'];
    const isRest = node.type === 'splat_parameter' || node.type === 'forward_parameter';
    if (node.type === 'destructured_parameter') bindNames(node, place);
    else if (node.type.endsWith('splat_parameter')) place.scope.bind(name, builtin(isRest ? 'Array' : 'Hash'));
    else place.scope.bind(name, parameter(place.owner, isBlock ? 0 : parameters.length + 1));
    const arity = node.type === 'identifier' || node.type === 'destructured_parameter' ? 'required' : 'optional';
    if (!isBlock) parameters.push({ name, type: place.read(node.field('value')), arity: isRest ? 'rest' : arity });
  }
  return parameters;
}

/** What a method passes to its block, by position. */
function blockTypeOf(yields: readonly Expr[][]): Expr {
  const longest = yields.reduce((most, args) => (args.length > most.length ? args : most), []);
  const types = longest.map((_, position) => oneOf(yields.flatMap((args) => args[position] ?? [])));
  return types.length > 0 ? signature(types, UNKNOWN) : UNKNOWN;
}

/** Reads the parameters and the body of `def` or of the block of `define_method`. */
export function readMethodBody(node: SyntaxNode, place: Place<Ruby>): void {
  const [parameters, body] = [readParameters(node.field('parameters'), place), node.field('body')];
  place.returns(body?.children.findLast(isNoHeredoc) ?? body ?? node, place.read(body));
  place.declaration.parameters = [{ ...BLOCK_PARAMETER, type: blockTypeOf(place.state.method!.yields) }, ...parameters];
  place.declaration.type = oneOf(place.returned);
}

export const DECLARATIONS: Table<Ruby> = {
  'class|module'(node, outer) {
    const [path, superclass] = [node.field('name'), node.field('superclass')?.children[0]];
    if (!path?.text) return;
    const inner = declareConstant(node, outer, path, node.type === 'class' ? 'class' : 'namespace');
    if (superclass && makerOf(superclass)) readMaker(superclass, outer, inner);
    else if (superclass) inner.declaration.bases = [readAncestor(superclass, outer)];
    inner.read(node.field('body'));
  },
  // `class << self`. What is defined on any other object is left to that object.
  singleton_class(node, place) {
    const isOwn = node.field('value')?.type === 'self' && place.state.side === 'class';
    (isOwn ? place.withState({ definesSingletons: true }) : inAnonymous(node, place)).read(node.field('body'));
  },
  'method|singleton_method'(node, outer) {
    const [name, object] = [node.field('name'), node.field('object')];
    if (!name?.text) return;
    const isOwn = !object || object.type === 'self' || object.text === outer.facts.at(outer.type).name;
    const place = declareMethod(node, isOwn ? outer : inAnonymous(node, outer), name.text, object && isOwn);
    place.declaration.line = name.line;
    readMethodBody(node, place.with({ scope: new Scope() }));
  },
  alias: (node, place) => declareAlias(place, node.field('name'), node.field('alias')),
  'undef|method_parameters': skip,
};
