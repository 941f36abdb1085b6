/** The handlers of the expressions that most languages have. */
import { Flag } from '../../facts/declaration.ts';
import { type Expr, named, parameterOf, record, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal, written } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { callWith, lambdaWith } from './lambdas.ts';
import type { Handler, Place } from './place.ts';
import { type Part, partOf, type Parts, partsOf } from './tables.ts';
import { appendTo, noteAssigned, reassign } from './typed-forms.ts';

/** A node that stands for one of its parts, as parentheses do. */
export function through<State>(part: Part): Handler<State> {
  return (node, place, expectedType) => place.read(partOf(node, part), expectedType);
}

/** Reads all the children, and makes the node's value of theirs: `fromChildren(([awaited]) => unwrap(awaited))`. */
export function fromChildren<State>(combine: (values: [Expr, ...Expr[]], node: SyntaxNode) => Expr): Handler<State> {
  return (node, place) =>
    combine(node.children.length > 0 ? (place.readAll(node.children) as [Expr, ...Expr[]]) : [UNKNOWN], node);
}

/** A literal of this type. `textOf` takes off its quotes, escapes or suffix. */
export function scalar<State>(type: Expr, textOf = (source: string): string => source): Handler<State> {
  return ({ text, line }) => literal(type, textOf(text), line);
}

/** A string that starts on `firstLine`, from its pieces of plain text and the nodes that are interpolated among them. */
export function interpolated<State>(
  place: Place<State>,
  type: Expr,
  pieces: readonly (string | SyntaxNode)[],
  firstLine: number,
): Expr {
  const parts: Expr[] = [];
  let [text, line] = ['', firstLine];
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      text += piece;
      continue;
    }
    if (text !== '') parts.push(literal(type, text, line));
    parts.push(place.read(piece));
    [text, line] = ['', piece.endLine];
  }
  if (parts.length === 0) return literal(type, text, line);
  return joined(type, text === '' ? parts : [...parts, literal(type, text, line)]);
}

/** A tuple whose items are read by the name of their position, or by their label if they have one. */
export function labelledTuple(
  items: readonly SyntaxNode[],
  nameAt: (position: number) => string,
  readItem: (item: SyntaxNode) => [label: string | undefined, value: Expr],
): Expr {
  const fields = items.map(readItem).flatMap(([label, value], position) => {
    const field = named(nameAt(position), value);
    return label ? [field, named(label, value)] : field;
  });
  return record(fields);
}

/** A cast has its type, and the form of its value. */
export function cast<State>(parts: { type(node: SyntaxNode, place: Place<State>): Expr; value: Part }): Handler<State> {
  return (node, place) => {
    const type = parts.type(node, place);
    return written(type, place.read(partOf(node, parts.value), type));
  };
}

/** `condition ? consequence : alternative`. Each branch is read with what the condition tells of it. */
export function conditional<State>(parts: {
  condition: Part;
  /** Where it is left out, it is the condition's value. */
  consequence: Part;
  alternative: Part;
  join(values: readonly Expr[]): Expr;
}): Handler<State> {
  return (node, place, expectedType) => {
    const [condition, consequence] = [partOf(node, parts.condition), partOf(node, parts.consequence)];
    const tested = place.read(condition);
    return parts.join([
      consequence ? place.assuming(condition, true).read(consequence, expectedType) : tested,
      place.assuming(condition, false).read(partOf(node, parts.alternative), expectedType),
    ]);
  };
}

/** `=`, `+=` and the like, where a variable keeps the type that it was declared with. */
export function typedAssignment<State>(parts: {
  target: Part;
  value: Part;
  /** Whether it stands directly in a block, and so is sure to run. */
  isStatement(node: SyntaxNode): boolean;
}): Handler<State> {
  return (node, place) => {
    const [left, right] = [partOf(node, parts.target), partOf(node, parts.value)];
    const target = place.read(left);
    const value = place.read(right, target);
    if (node.has('=') && place.declaration.flags & Flag.Constructor) noteAssigned(place.assigned, target, value);
    if (left?.children.length === 0) {
      if (node.has('+=')) appendTo(place.scope, place.nameOf(left), value);
      if (node.has('=')) reassign(place.scope, place.nameOf(left), value, parts.isStatement(node));
    }
    if (right && (target.op === 'name' || target.op === 'member')) place.store(right, target, value);
    return target;
  };
}

/** An anonymous function. A parameter without a type takes it from the type that is expected of the whole. */
export function lambda<State>(parts: {
  parameters: Parts;
  /** Of a parameter. Where it is missing, the parameter is its own name. */
  name: Part;
  /** Of a parameter. */
  type: Part;
  /** Reads the body, and gives what the function returns. By then `place.returned` has the values of its `return`s. */
  readBody(node: SyntaxNode, place: Place<State>, expectedType: Expr): Expr;
}): Handler<State> {
  return (node, outer, expectedType) => {
    const place = outer.inLambda();
    const types = partsOf(node, parts.parameters).map((parameter, position) => {
      const type = place.readType(partOf(parameter, parts.type));
      const value = type === UNKNOWN ? parameterOf(expectedType, position) : type;
      place.bind(partOf(parameter, parts.name) ?? parameter, value);
      return type;
    });
    return lambdaWith(place.facts, types, () => parts.readBody(node, place, expectedType));
  };
}

/** An annotation or an attribute is a mention of its type, and a `call` of it that makes no edge. */
export function annotation<State>(parts: {
  type(node: SyntaxNode, place: Place<State>): Expr;
  arguments: Parts;
}): Handler<State> {
  return (node, place) =>
    callWith(place.use(node, parts.type(node, place)), place.readArguments(partsOf(node, parts.arguments)));
}
