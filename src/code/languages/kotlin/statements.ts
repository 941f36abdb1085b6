import { call, element, type Expr, member, Space, UNKNOWN } from '../../facts/expr.ts';
import { commonType } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialised } from '../frame/typed-forms.ts';
import { readClass } from './classes.ts';
import { read } from './expressions.ts';
import { readFunction, readInitialiser } from './functions.ts';
import { inBlock, type Place } from './place.ts';
import { assume, narrow, narrowed, testedType, withCastThis } from './smart-casts.ts';
import { isType, nameOf, readType, readTypeIn } from './types.ts';

const ASSERTIONS: ReadonlySet<string> = new Set(['require', 'check', 'assertTrue']);

/** Binds a variable to its declared type or else to `value`, or destructures `value`. Returns what it bound. */
export function bindVariable(node: SyntaxNode, value: Expr, place: Place): Expr {
  if (node.type === 'multi_variable_declaration') {
    node.children.forEach((part, i) =>
      bindVariable(part, call(member(value, `component${i + 1}`, Space.Call, place.owner)), place),
    );
    return value;
  }
  const declaredType = readTypeIn(node, place);
  const type = declaredType ? initialised(declaredType, value) : value;
  const nameNode = node.child('simple_identifier');
  if (nameNode) place.scope.bind(nameOf(nameNode), type);
  return type;
}

function variableIn(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('variable_declaration') ?? node.child('multi_variable_declaration');
}

function readLocal(node: SyntaxNode, place: Place): void {
  const variable = variableIn(node);
  if (!variable) return;
  const value = readInitialiser(node, readTypeIn(variable, place), place);
  bindVariable(variable, value ?? UNKNOWN, place);
}

function leaves(body: SyntaxNode | undefined): boolean {
  return (body?.child('statements') ?? body)?.children.at(-1)?.type === 'jump_expression';
}

function readIf(node: SyntaxNode, place: Place): Expr {
  const condition = node.after('(');
  read(condition, place);
  const [then, otherwise] = [node.after(')'), node.after('else')];
  const value = commonType([
    read(then, narrowed(condition, true, place)),
    read(otherwise, narrowed(condition, false, place)),
  ]);
  if (leaves(then)) assume(condition, false, place);
  return value;
}

function readBranch(entry: SyntaxNode, subject: SyntaxNode | undefined, outer: Place): Expr {
  const conditions = entry.childrenOfType('when_condition').flatMap((condition) => condition.children);
  for (const condition of conditions) read(condition, outer);
  const block = inBlock(outer);
  const [only, another] = conditions;
  const isOnlyTest = only?.type === 'type_test' && only.has('is') && another?.type !== 'type_test';
  if (isOnlyTest) narrow(subject, testedType(only, outer), block);
  else if (!subject && !another) assume(only, true, block);
  return read(entry.child('control_structure_body'), withCastThis(block));
}

function readWhen(node: SyntaxNode, place: Place): Expr {
  const heading = node.child('when_subject');
  const variable = heading?.child('variable_declaration');
  const value = read(heading?.children.at(-1), place);
  if (variable) bindVariable(variable, value, place);
  const subject = (variable ?? heading)?.children[0];
  return commonType(node.childrenOfType('when_entry').map((entry) => readBranch(entry, subject, place)));
}

function readFor(node: SyntaxNode, place: Place): void {
  const items = read(node.after('in'), place);
  const variable = variableIn(node);
  if (variable) bindVariable(variable, element(items), place);
  read(node.child('control_structure_body'), place);
}

/** `require(x is Type)` casts `x` for what follows. */
function assumeAsserted(statement: SyntaxNode, place: Place): void {
  const [first] = statement.children;
  const [callee, suffix] = (first?.type === 'call_expression' ? first : statement).children;
  if (callee?.type !== 'simple_identifier' || !ASSERTIONS.has(callee.text)) return;
  assume(suffix?.child('value_arguments')?.children[0]?.children[0], true, place);
}

function readStatements(node: SyntaxNode, place: Place): Expr {
  let last = UNKNOWN;
  for (const statement of node.children) {
    last = read(statement, place);
    if (statement.type === 'call_expression') assumeAsserted(statement, place);
  }
  return last;
}

function readReturn(node: SyntaxNode, place: Place): void {
  const value = read(node.children[0], place);
  if (!place.returned) return;
  place.returned.push(value);
  place.facts.returns(place.owner, node.line, value);
}

/** Reads what declares or scopes variables, and walks through the rest. */
export function readStatement(node: SyntaxNode, place: Place): Expr {
  switch (node.type) {
    case 'statements':
    case 'control_structure_body':
      return readStatements(node, inBlock(place));
    case 'if_expression':
      return readIf(node, place);
    case 'when_expression':
      return readWhen(node, inBlock(place));
    case 'try_expression':
      return commonType(node.children.map((child) => read(child, place)));
    case 'catch_block': {
      const block = inBlock(place);
      bindVariable(node, UNKNOWN, block);
      return read(node.child('statements'), block);
    }
    case 'for_statement':
      readFor(node, inBlock(place));
      break;
    case 'property_declaration':
      readLocal(node, place);
      break;
    case 'function_declaration':
      readFunction(node, place);
      break;
    case 'class_declaration':
    case 'object_declaration':
      readClass(node, place);
      break;
    case 'annotation':
    case 'modifiers':
      break;
    default:
      if (node.type === 'jump_expression' && node.has('return')) readReturn(node, place);
      else if (isType(node)) readType(node, place);
      else for (const child of node.children) read(child, place);
  }
  return UNKNOWN;
}
