import { type Expr, index, member, name, specialised, superOf, union, unwrap } from '../../facts/expr.ts';
import { annotation, cast, conditional, fromChildren, lambda, through, typedAssignment } from '../frame/expressions.ts';
import type { Handler, Place } from '../frame/place.ts';
import { children, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { parameterName, parametersIn } from './declarations.ts';
import { type Dart, typeArgumentsOf, typeIn, typeNamed } from './types.ts';

/** The node in which a chain of calls and members starts. */
export function rootOf(node: SyntaxNode): SyntaxNode {
  let root = node;
  while (root.type === 'postfix') root = root.children[0]!;
  return root;
}

/** `Type.new` and `callback.call` stand for what is before the dot. */
const memberOf = (object: Expr, { text }: SyntaxNode): Expr =>
  text === 'new' || text === 'call' ? object : member(object, text);

/** What a `postfix` adds to its operand, without the grammar's wrapper. A `!` adds nothing. */
function stepOf({ children: [, suffix] }: SyntaxNode): SyntaxNode | undefined {
  return suffix?.type === 'selector' ? suffix.children[0] : suffix;
}

/** `.name`, `?.name` or `[key]`. A name that is called is not also mentioned. */
function select(object: Expr, step: SyntaxNode, place: Place<Dart>, isCalled: boolean): Expr {
  const key = step.child('identifier');
  if (key) return isCalled ? memberOf(object, key) : place.use(key, memberOf(object, key));
  place.readAll(step.children);
  return step.child('index_selector') ? index(object) : object;
}

const isCallee = ({ parent, start }: SyntaxNode): boolean =>
  parent?.type === 'postfix' && parent.start === start && stepOf(parent)?.type === 'argument_part';

/** `expected` is passed down for a chain that starts with a dot, which stands for the type that is expected. */
function readPostfix(node: SyntaxNode, place: Place<Dart>, expected: Expr): Expr {
  const [object, step] = [place.read(node.children[0], expected), stepOf(node)];
  if (step?.type === 'type_arguments') return specialised(object, typeArgumentsOf(step.parent, place));
  if (step?.type !== 'argument_part') return step ? select(object, step, place, isCallee(node)) : object;
  return place.call(
    step,
    specialised(object, typeArgumentsOf(step, place)),
    place.readArguments(step.child('arguments')?.children),
  );
}

function readName(node: SyntaxNode, place: Place<Dart>): Expr {
  const [local, outer] = [place.scope.lookup(node.text) ?? place.types.lookup(node.text), name(node.text, place.type)];
  return local ?? (isCallee(node) ? outer : place.use(node, outer));
}

/** The grammar takes `Type<T>.named(…)` and `name<T>(x)` for two comparisons, which Dart never chains. */
function readComparison(node: SyntaxNode, place: Place<Dart>): Expr | void {
  const [left, , right] = node.children;
  if (left?.type !== 'relational_expression' || !right) return children(node, place);
  const [callee, , argument] = left.children;
  const generic = specialised(place.read(callee), [place.useType(left, place.read(argument))]);
  if (rootOf(right).type === 'dot_shorthand') return place.read(right, generic);
  const result = place.call(rootOf(right), generic, place.readArguments(rootOf(right).children));
  // The rest of the chain applies to the result, as a cascade's section would.
  Object.assign(rootOf(right), { type: 'cascade_selector', children: [] });
  return place.withState({ cascaded: result }).read(right);
}

function readCreation(node: SyntaxNode, place: Place<Dart>): Expr {
  const type = specialised(typeNamed(typeIn(node), place), typeArgumentsOf(typeIn(node), place));
  const callee = node.childrenOfType('identifier').reduce(memberOf, type);
  return place.call(node, callee, place.readArguments(node.child('arguments')?.children));
}

/** Each operand of `&&` or `||` is read with what the earlier ones tell. */
function shortCircuit(goesOnIf: boolean): Handler<Dart> {
  return (node, place) => {
    const inner = place.inBlock();
    for (const operand of node.children) {
      inner.read(operand);
      place.syntax.assume!(operand, inner, goesOnIf);
    }
  };
}

export const EXPRESSIONS: Table<Dart> = {
  'identifier|identifier_dollar_escaped': readName,
  this: (_, place) => place.self,
  super: (_, place) => superOf(place.type),
  postfix: readPostfix,
  cascade_selector: (node, place) => select(place.state.cascaded, node, place, isCallee(node)),
  dot_shorthand: (node, place, expected) => select(expected, node, place, isCallee(node)),
  cascade({ children: [target, section] }, outer, expected) {
    const place = outer.withState({ cascaded: outer.read(target, expected) });
    const [slot, value] = [place.read(section!.children[0]), section!.children[1]];
    if (value) place.store(value, slot, outer.read(value, slot));
    return place.state.cascaded;
  },
  'new_expression|const_object_expression|constructor_invocation': readCreation,
  constructor_tearoff: (node, place) => place.use(node, typeNamed(typeIn(node), place)),
  function_expression: lambda({
    parameters: parametersIn,
    name: parameterName,
    type: typeIn,
    readBody: (node, place) => union([place.read(node.field('body')), ...place.returned]),
  }),
  annotation: annotation({
    type: (node, place) => name(node.field('name')?.text ?? '', place.type),
    arguments: (node) => node.child('arguments')?.children,
  }),

  'parenthesized_expression|assignable_expression|template_substitution|unary_expression': through(-1),
  await_expression: fromChildren(([future]) => unwrap(future)),
  'additive_expression|multiplicative_expression': fromChildren(([left]) => left),
  if_null_expression: (node, place, expected) => union(place.readAll(node.children, expected)),
  equality_expression: ({ children: [left, , right] }, place) => void place.read(right, place.read(left)),
  relational_expression: readComparison,
  logical_and_expression: shortCircuit(true),
  logical_or_expression: shortCircuit(false),
  conditional_expression: conditional({ condition: 0, consequence: 1, alternative: 2, join: union }),
  type_cast_expression: cast({ type: (node, place) => place.readType(typeIn(node.children[1])), value: 0 }),
  'assignment_expression|assignment_expression_without_cascade': typedAssignment({
    target: 0,
    value: -1,
    isStatement: (node) => node.parent?.parent?.type === 'block',
  }),

  'type|function_type|record_type': (node, place) => place.readType(node),
  'label|symbol_literal|break_statement|continue_statement': skip,
};
