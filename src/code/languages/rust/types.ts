/** Paths, types and type parameters. A scope holds them beside the locals, with `Self` and the likes of `Self::Item`. */
import {
  builtin,
  type Expr,
  instance,
  intersection,
  makeExpr,
  member,
  name,
  named,
  signature,
  type Space,
  special,
  specialised,
  tuple,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import { isCapitalised } from '../frame/scope.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { BOXES, PATH_KEYWORDS, type Rust, RustFlag, RustSpace, Special } from './conventions.ts';

/** They have no methods, and stand in most bounds. */
const MARKER_TRAITS = new Set(['Send', 'Sync', 'Sized', 'Unpin', 'Copy']);

/** The last segment of a path. */
export const lastNameOf = (path: SyntaxNode): string => (path.field('name') ?? path).text;

/** The flags of an `impl` for this type. */
export function shapeOf(type: SyntaxNode | undefined): number {
  if (type?.type === 'reference_type') return RustFlag.ForReference | shapeOf(type.field('type'));
  return type?.field('length') ? RustFlag.ForArray : 0;
}

function readPrefix(prefix: SyntaxNode, place: Place<Rust>): Expr {
  const parts = prefix.child('qualified_type')?.children;
  if (!parts) return readPath(prefix, place, RustSpace.Type);
  return makeExpr('special', place.readTypes(parts), Special.Qualified, 0, shapeOf(parts[0]));
}

/** What a path names in one of the `RustSpace`s. */
export function readPath(node: SyntaxNode | undefined, place: Place<Rust>, space: Space = RustSpace.Value): Expr {
  const { itemScope } = place.state;
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier': {
      const text = place.nameOf(node);
      // A variable hides no module or macro, and by convention no type shares its case.
      const mayBeLocal = space === RustSpace.Value || (space === RustSpace.Type && isCapitalised(text));
      const local = mayBeLocal ? place.scope.lookup(text) : undefined;
      if (text !== 'Self' || local?.op !== 'instance') return local ?? name(text, itemScope, space);
      // In a path, `Self` names the type itself, so that what follows is reached without a receiver.
      return specialised(local.operands[0]!, local.operands.slice(1));
    }
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [prefix, last] = [node.field('path'), node.field('name')];
      if (!prefix || !last) return readPath(last, place, space);
      // A crate needs no `use`.
      if (prefix.type === 'identifier' && !isCapitalised(prefix.text)) place.facts.requires(prefix.text);
      const associated = space === RustSpace.Type ? place.scope.lookup(node.text) : undefined;
      return associated ?? member(readPrefix(prefix, place), place.nameOf(last), space, itemScope);
    }
    case 'generic_type':
    case 'generic_type_with_turbofish':
      return specialised(readPath(node.field('type'), place, space), readTypeArguments(node, place));
    default:
      return node && PATH_KEYWORDS.has(node.type) ? special(node.type, [], itemScope) : place.readType(node);
  }
}

/** A path is mentioned on the line of its last segment. */
export function mentionPath(node: SyntaxNode | undefined, place: Place<Rust>, space?: Space): Expr {
  return node ? place.use({ line: node.endLine }, readPath(node, place, space)) : UNKNOWN;
}

/** Those of a generic type or function. An associated type's is `named`. */
export function readTypeArguments(generic: SyntaxNode, place: Place<Rust>): Expr[] {
  const args = generic.field('type_arguments')?.children;
  return place.readTypes(args?.filter(({ type }) => type !== 'lifetime' && type !== 'trait_bounds'));
}

/** `Self::Item`, `T::Item` or `<T as Trait>::Item`, if the path is one of those. */
function associatedType(path: SyntaxNode, place: Place<Rust>): Expr | undefined {
  const prefix = path.field('path');
  const local = prefix && isCapitalised(prefix.text) ? place.scope.lookup(prefix.text) : undefined;
  const base = prefix?.type === 'bracketed_type' ? place.readType(prefix) : local;
  return base && special(Special.Associated, [named(lastNameOf(path), base)]);
}

/** A value of the type or trait that a path names. `associatedTypes` are those that an `impl` gives its trait. */
export function readNamedType(node: SyntaxNode, place: Place<Rust>, associatedTypes: readonly Expr[] = []): Expr {
  const pathNode = node.type === 'generic_type' ? (node.field('type') ?? node) : node;
  const { text } = pathNode;
  if (text === '_' || MARKER_TRAITS.has(text)) return UNKNOWN;
  const local = place.scope.lookup(text) ?? associatedType(pathNode, place);
  if (local) return local;

  const path = mentionPath(pathNode, place, RustSpace.Type);
  const args = [...readTypeArguments(node, place), ...associatedTypes];
  if (args[0]?.op === 'signature' && BOXES.has(text)) return args[0];
  return args.some(({ op }) => op === 'named') ? special(Special.Bound, [path, ...args]) : instance(path, args);
}

/** References are left out, since method calls and patterns see through them. */
export const TYPES: Table<Rust> = {
  'type_identifier|scoped_type_identifier|generic_type': (node, place) => readNamedType(node, place),
  primitive_type: ({ text }) => builtin(text),
  'reference_type|higher_ranked_trait_bound|parameter': (node, place) => place.readType(node.field('type')),
  'abstract_type|dynamic_type': (node, place) => place.readType(node.field('trait')),
  bracketed_type: (node, place) => place.readType(node.children[0]),
  type_binding: (node, place) => named(lastNameOf(node), place.readType(node.field('type'))),
  pointer_type: (node, place) => builtin('pointer', [place.readType(node.field('type'))]),
  array_type: (node, place) => builtin('slice', [place.readType(node.field('element'))]),
  'bounded_type|trait_bounds|qualified_type'(node, place) {
    const bounds = place.readTypes(node.children);
    return bounds.find(({ op }) => op === 'signature') ?? intersection(bounds);
  },
  function_type(node, place) {
    const parameters = place.readTypes(node.field('parameters')?.children);
    const returns = place.readType(node.field('return_type'));
    const isAsync = node.field('trait')?.text.startsWith('AsyncFn');
    return signature(parameters, isAsync ? builtin('Future', [returns]) : returns);
  },
  'unit_type|tuple_type'(node, place) {
    const items = place.readTypes(node.children);
    return items.length === 1 && !node.has(',') ? items[0] : tuple(items);
  },
};

/** Adds a bound to a type parameter. A method's `where` clause may do so for one of its `impl`. */
export function addBound({ facts }: Place<Rust>, { at, position }: Expr, bound: Expr): void {
  const owner = facts.at(at);
  owner.typeParameters = owner.typeParameters.with(position, intersection([owner.typeParameters[position]!, bound]));
}

/** Gives `place.owner` one more type parameter, known as `text`. */
export function addTypeParameter({ declaration, owner, scope }: Place<Rust>, text: string): Expr {
  const parameter = typeParameter(owner, declaration.typeParameters.length);
  declaration.typeParameters = [...declaration.typeParameters, UNKNOWN];
  scope.bind(text, parameter);
  return parameter;
}

/** Declares the type parameters of `place.owner`, with the bounds that `node` gives them. */
export function declareGenerics(node: SyntaxNode, place: Place<Rust>): void {
  const parameters = node.field('type_parameters')?.children ?? [];
  for (const parameter of parameters)
    if (/^(?:type|const)_parameter$/.test(parameter.type)) addTypeParameter(place, lastNameOf(parameter));
  for (const bounded of [...parameters, ...(node.child('where_clause')?.children ?? [])]) {
    const left = bounded.field('name') ?? bounded.field('left');
    if (!left || !bounded.field('bounds')) continue;
    const { text } = left.type === 'higher_ranked_trait_bound' ? (left.field('type') ?? left) : left;
    const [subject, bound] = [place.scope.lookup(text), place.readType(bounded.field('bounds'))];
    if (subject?.op !== 'typeParameter') continue;
    addBound(place, subject, bound);
    // A closure's parameters are typed by the signature that `F: Fn(…)` stands for.
    const isOfFunction = node.type.startsWith('function') && subject.at === place.owner;
    if (isOfFunction && bound.op === 'signature') place.scope.bind(text, bound);
  }
}
