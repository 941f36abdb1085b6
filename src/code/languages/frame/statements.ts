/** The handlers of the statements that most languages have. */
import { element, type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { joinBranches } from './branches.ts';
import type { Handler, Place } from './place.ts';
import { type Part, partOf, type Parts, partsOf } from './tables.ts';
import { initialised } from './typed-forms.ts';

/** A node that says nothing. */
export function skip(): void {}

/** A node that has no value and opens no scope. Most languages read a node that they don't list in this way. */
export function children<State>(node: SyntaxNode, place: Place<State>): void {
  for (const child of node.children) place.read(child);
}

/** A node whose variables end with it. */
export function block<State>(node: SyntaxNode, place: Place<State>): void {
  children(node, place.inBlock());
}

/** A node whose children count as members of the file or the type around it, as those of an `ERROR` do. */
export function members<State>(node: SyntaxNode, place: Place<State>): void {
  place.readMembers(node);
}

/** A `return`, or a function's body that is one expression. */
export function returnOf<State>(value: Part): Handler<State> {
  return (node, place) => place.returns(node, place.read(partOf(node, value), place.returnType));
}

/** A loop over the items of a collection. */
export function loop<State>(parts: { variable: Part; type?: Part; over: Part; body: Part }): Handler<State> {
  return (node, outer) => {
    const place = outer.inBlock();
    const items = place.read(partOf(node, parts.over));
    const type = place.readType(partOf(node, parts.type));
    place.bind(partOf(node, parts.variable), type === UNKNOWN ? element(items) : type);
    place.read(partOf(node, parts.body));
  };
}

/** The parts of a declaration of locals or of fields, such as `int a = 1, b`. */
export interface Variables<State> {
  declarators: Parts;
  /** Of a declarator. */
  name: Part;
  /** Of a declarator. */
  value: Part;
  type(node: SyntaxNode, place: Place<State>, declarator: SyntaxNode): Expr;
}

/** A local has its declared type, or else that of its value. */
export function locals<State>(parts: Variables<State>): Handler<State> {
  return (node, place) => {
    for (const declarator of partsOf(node, parts.declarators)) {
      const type = parts.type(node, place, declarator);
      const value = place.read(partOf(declarator, parts.value), type);
      place.bind(partOf(declarator, parts.name), type === UNKNOWN ? value : initialised(type, value));
    }
  };
}

/** Code that may not run, where a local has the type of what it was last given. Afterwards it may have either value. */
export function mayNotRun<State>(handler: Handler<State>): Handler<State> {
  return (node, outer, given) => {
    const place = outer.inBlock();
    const value = handler(node, place, given);
    joinBranches(outer.scope, [place.scope], false);
    return value;
  };
}
