/** Blocks, branches and locals, with the smart casts: after `x is Type` or `x as Type`, `x` has that type's members too. */
import { call, type Expr, intersection, member, Space, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import { children, locals, loop, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { initialised } from '../frame/typed-forms.ts';
import { BOOLEAN, commonType } from '../jvm/conventions.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { identifierIn, instanceNamed, type Kotlin, nameOf, readTypeIn, valueNamed, withReceiver } from './names.ts';

const ASSERTIONS: ReadonlySet<string> = new Set(['require', 'check', 'assertTrue']);

/** What a name, `this` or `name.property` stands for. Nothing else can be cast. */
function castable(node: SyntaxNode, place: Place<Kotlin>): Expr | undefined {
  if (node.type === 'simple_identifier' || node.type === 'this_expression') return valueNamed(node.text, place);
  const [object, suffix] = node.children;
  if (node.type !== 'navigation_expression' || object?.type !== 'simple_identifier' || !suffix) return undefined;
  return member(valueNamed(object.text, place), suffix.children[0]?.text ?? '');
}

/** Casts `subject` for the rest of the block. */
function narrow(subject: SyntaxNode | undefined, type: Expr, place: Place<Kotlin>): void {
  const before = subject && castable(subject, place);
  if (before) place.scope.bind(subject.text, intersection([type, before]));
}

function testedType(test: SyntaxNode, place: Place<Kotlin>): Expr {
  const type = (test.child('nullable_type') ?? test).child('user_type');
  return type ? instanceNamed(type, place) : UNKNOWN;
}

export function assume(condition: SyntaxNode | undefined, place: Place<Kotlin>, outcome: boolean): void {
  if (!condition) return;
  const { type, children: operands } = condition;
  if (type === 'check_expression' && condition.has(outcome ? 'is' : '!is')) {
    narrow(operands[0], testedType(condition, place), place);
  } else if (type === 'prefix_expression') {
    // The grammar takes `!a && b` for `!(a && b)`, so only parentheses tell that the whole is negated.
    assume(operands[0], place, operands[0]?.type === 'parenthesized_expression' ? !outcome : outcome);
  } else if (type === 'parenthesized_expression' || type === `${outcome ? 'conjunction' : 'disjunction'}_expression`) {
    for (const operand of operands) assume(operand, place, outcome);
  }
}

/** A block in which `this` has been cast also finds that type's members by their bare names. */
function readNarrowed(body: SyntaxNode | undefined, block: Place<Kotlin>): Expr {
  return withReceiver(block, block.scope.own('this')).read(body);
}

function readIf(node: SyntaxNode, place: Place<Kotlin>): Expr {
  const [condition, then] = [node.after('('), node.after(')')];
  place.read(condition);
  const value = commonType([
    readNarrowed(then, place.assuming(condition, true)),
    readNarrowed(node.after('else'), place.assuming(condition, false)),
  ]);
  const leaves = (then?.child('statements') ?? then)?.children.at(-1)?.type === 'jump_expression';
  if (leaves) assume(condition, place, false);
  return value;
}

function readBranch(entry: SyntaxNode, subject: SyntaxNode | undefined, outer: Place<Kotlin>): Expr {
  const conditions = entry.childrenOfType('when_condition').flatMap((condition) => condition.children);
  outer.readAll(conditions);
  const [only, another] = conditions;
  const block = outer.assuming(subject || another ? undefined : only, true);
  const isOnlyTest = only?.type === 'type_test' && only.has('is') && another?.type !== 'type_test';
  if (isOnlyTest) narrow(subject, testedType(only, outer), block);
  return readNarrowed(entry.child('control_structure_body'), block);
}

function readWhen(node: SyntaxNode, outer: Place<Kotlin>): Expr {
  const [place, heading] = [outer.inBlock(), node.child('when_subject')];
  const variable = heading?.child('variable_declaration');
  place.bind(variable, place.read(heading?.children.at(-1)));
  const subject = (variable ?? heading)?.children[0];
  return commonType(node.childrenOfType('when_entry').map((entry) => readBranch(entry, subject, place)));
}

/** What `require(x is Type)` makes sure of for what follows. */
function assertedBy(statement: SyntaxNode): SyntaxNode | undefined {
  const [first] = statement.children;
  const [callee, suffix] = (first?.type === 'call_expression' ? first : statement).children;
  if (callee?.type !== 'simple_identifier' || !ASSERTIONS.has(callee.text)) return undefined;
  return suffix?.child('value_arguments')?.children[0]?.children[0];
}

/** Has the value of its last statement. */
function readBlock(node: SyntaxNode, outer: Place<Kotlin>): Expr {
  const place = outer.inBlock();
  let last = UNKNOWN;
  for (const statement of node.children) {
    last = place.read(statement);
    if (statement.type === 'call_expression') assume(assertedBy(statement), place, true);
  }
  return last;
}

/** What a variable or a property is initialised with or delegated to. */
export const initialiserOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('property_delegate') ?? node.after('=');

const variableIn = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('variable_declaration') ?? node.child('multi_variable_declaration');

export const PATTERNS: Table<Kotlin> = {
  simple_identifier: (node, { scope }, value) => scope.bind(nameOf(node), value),
  'variable_declaration|catch_block'(node, place, value) {
    const type = readTypeIn(node, place);
    place.bind(identifierIn(node), type === UNKNOWN ? value : initialised(type, value));
  },
  multi_variable_declaration: (node, place, value) =>
    node.children.forEach((part, i) =>
      place.bind(part, call(member(value, `component${i + 1}`, Space.Call, place.owner))),
    ),
};

export const STATEMENTS: Table<Kotlin> = {
  'statements|control_structure_body': readBlock,
  if_expression: readIf,
  when_expression: readWhen,
  // The right operand is reached only if the left one has not settled the result.
  'conjunction_expression|disjunction_expression'({ type, children: [left, right] }, place) {
    place.read(left);
    readNarrowed(right, place.assuming(left, type === 'conjunction_expression'));
    return BOOLEAN;
  },
  as_expression(node, place) {
    const [value, type] = [place.read(node.children[0]), readTypeIn(node, place)];
    if (node.has('as')) narrow(node.children[0], type, place);
    return written(type, value);
  },
  catch_block(node, outer) {
    const place = outer.inBlock();
    place.bind(node, UNKNOWN);
    return place.read(node.child('statements'));
  },
  for_statement: loop({
    variable: variableIn,
    over: (node) => node.after('in'),
    body: (node) => node.child('control_structure_body'),
  }),
  property_declaration: locals({
    declarators: (node) => [node],
    name: (node) => node.child('variable_declaration')?.child('simple_identifier') ?? variableIn(node),
    value: initialiserOf,
    type: (node, place) => readTypeIn(variableIn(node) ?? node, place),
  }),
  jump_expression: (node, place) =>
    node.has('return') ? place.returns(node, place.read(node.children[0])) : children(node, place),
  'annotation|modifiers': skip,
};
