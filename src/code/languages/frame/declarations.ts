/** The handlers of declarations, and the steps that they are made of, for a language that needs another order. */
import { type Declaration, type DeclarationKind, Flag, type Parameter } from '../../facts/declaration.ts';
import {
  declared,
  type Expr,
  instance,
  intersection,
  name,
  parameter,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { oneOf } from './branches.ts';
import type { Handler, Place } from './place.ts';
import type { Variables } from './statements.ts';
import { type Part, partOf, type Parts, partsOf } from './tables.ts';
import { initialisedField, keepAssigned, returning } from './typed-forms.ts';

/** Annotates `place.owner`, or its parameter of this name. */
export function readAnnotations<State>(node: SyntaxNode, place: Place<State>, parameterName = ''): void {
  for (const written of place.syntax.annotationsOf?.(node) ?? []) {
    const site = place.read(written);
    if (site.op !== 'call') continue;
    place.facts.annotate(place.owner, written.line, site, { endLine: written.endLine, parameter: parameterName });
  }
}

/** Gives `place.owner` its type parameters. All are bound before any bound is read, since that may name them. */
export function readTypeParameters<State>(node: SyntaxNode, place: Place<State>): void {
  const written = place.syntax.typeParametersOf?.(node);
  if (!written) return;
  written.forEach(({ name: text }, position) => place.types.bind(text, typeParameter(place.owner, position)));
  place.declaration.typeParameters = written.map(({ bounds }) => intersection(place.readTypes(bounds)));
}

/** Gives `place.owner` one more parameter, and gives what it stands for in the body. `listOf` types a `rest` one. */
export function addParameter<State>(place: Place<State>, added: Parameter, listOf = (item: Expr): Expr => item): Expr {
  const { declaration, owner } = place;
  const position = declaration.parameters.length;
  declaration.parameters = [...declaration.parameters, added];
  return added.arity === 'rest' ? listOf(added.type) : parameter(owner, position);
}

/** The members of a local type hide the variables around it. */
export function hideLocals<State>({ scope, type }: Place<State>, memberNames: readonly string[]): void {
  for (const text of memberNames) if (scope.lookup(text)) scope.bind(text, name(text, type));
}

/** Declares a class that has no name. Gives the place of its members, and an instance of it. */
export function declareAnonymous<State>(
  node: SyntaxNode,
  outer: Place<State>,
  bases: readonly Expr[],
): [inside: Place<State>, object: Expr] {
  const inside = outer.declare(node, '', 'class', { flags: Flag.Hidden, bases }).inType();
  return [inside, instance(declared(inside.owner))];
}

interface Declaring<State> {
  name: Part;
  /** What its node tells at once, such as flags besides those of `flagsOf`, a signature, or another kind. */
  details?(node: SyntaxNode, outer: Place<State>): Partial<Declaration>;
  /** Runs last, to add what only this language has. */
  complete?(node: SyntaxNode, place: Place<State>): void;
}

/** A class, an interface, an enum or an extension. */
export function typeDeclaration<State>(
  parts: Declaring<State> & {
    kind: DeclarationKind;
    /** In the order in which members are looked up. */
    bases(node: SyntaxNode, heading: Place<State>): Expr[];
    readBody(node: SyntaxNode, inside: Place<State>): void;
  },
): Handler<State> {
  return (node, outer) => {
    const nameNode = partOf(node, parts.name);
    if (!nameNode) return;
    // A type's own members are out of scope in its heading.
    const heading = outer.declare(node, nameNode, parts.kind, parts.details?.(node, outer));
    if (outer.owner !== outer.type) outer.types.bind(heading.declaration.name, declared(heading.owner));
    readTypeParameters(node, heading);
    heading.declaration.bases = parts.bases(node, heading);
    readAnnotations(node, heading);
    const inside = heading.inType();
    parts.readBody(node, inside);
    keepAssigned(inside.facts, inside.type, inside.assigned);
    parts.complete?.(node, inside);
  };
}

/** A function, a method or a constructor. One without a return type has that of what it returns. */
export function functionDeclaration<State>(
  parts: Declaring<State> & {
    parameters: Parts;
    readParameter(node: SyntaxNode, place: Place<State>): Parameter;
    /** The type of a `rest` parameter. */
    listOf(item: Expr): Expr;
    returnType(node: SyntaxNode, place: Place<State>): Expr;
    body: Part;
  },
): Handler<State> {
  return (node, outer) => {
    const nameNode = partOf(node, parts.name);
    if (!nameNode) return;
    const place = outer.declare(node, nameNode, outer.isInType ? 'method' : 'function', parts.details?.(node, outer));
    readTypeParameters(node, place);
    readAnnotations(node, place);
    for (const written of partsOf(node, parts.parameters)) {
      const added = parts.readParameter(written, place);
      readAnnotations(written, place, added.name);
      place.scope.bind(added.name, addParameter(place, added, parts.listOf));
    }
    const returnType = parts.returnType(node, place);
    place.with({ returnType }).read(partOf(node, parts.body));
    place.declaration.type = returnType === UNKNOWN ? oneOf(place.returned) : returning(returnType, place.returned);
    parts.complete?.(node, place);
  };
}

/** The fields of a type, or the variables of a file. One without a type has that of its value. */
export function fieldDeclaration<State>(
  parts: Declaring<State> & Variables<State> & { isFinal(node: SyntaxNode): boolean },
): Handler<State> {
  return (node, outer) => {
    for (const declarator of partsOf(node, parts.declarators)) {
      const [nameNode, initialiser] = [partOf(declarator, parts.name), partOf(declarator, parts.value)];
      if (!nameNode) continue;
      const place = outer.declare(node, nameNode, outer.isInType ? 'field' : 'variable', parts.details?.(node, outer));
      const type = parts.type(node, place, declarator);
      readAnnotations(node, place);
      const value = place.read(initialiser, type);
      if (initialiser) place.store(initialiser, declared(place.owner), value);
      place.declaration.type = type === UNKNOWN ? value : initialisedField(type, value, parts.isFinal(node));
      parts.complete?.(node, place);
    }
  };
}

/** Declares one of the constants of the enum that `outer` is in, and gives the place inside it. */
export function declareEnumConstant<State>(node: SyntaxNode, nameNode: SyntaxNode, outer: Place<State>): Place<State> {
  const type = instance(declared(outer.owner));
  return outer.declare(node, nameNode, 'constant', { flags: Flag.Static | Flag.Exported, type });
}
