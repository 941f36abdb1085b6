import { builtin, call, element, type Expr, member, Protocol, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { chosen, initialised } from '../frame/typed-forms.ts';
import { type Context, inBlock } from './context.ts';
import { eitherOf, read } from './expressions.ts';
import { readFunction } from './functions.ts';
import { readType, simpleName } from './types.ts';

function bindPropertyPatterns(context: Context, clause: SyntaxNode, subject: Expr): void {
  for (const { children } of clause.children) {
    const [property, pattern] = children;
    if (property && pattern) bindPattern(context, pattern, member(subject, property.text));
  }
}

/** Binds the variables of a pattern or a declaration that is matched against `value`, and gives the narrowed value. */
export function bindPattern(context: Context, node: SyntaxNode | undefined, value: Expr): Expr {
  if (!node) return value;
  switch (node.type) {
    case 'identifier':
      if (node.fills('name') || node.fills('left')) context.locals.bind(simpleName(node), value);
      else read(context, node);
      return value;
    case 'tuple_pattern':
    case 'tuple_expression':
    case 'parenthesized_variable_designation':
    case 'positional_pattern_clause':
      node.children.forEach((item, i) => bindPattern(context, item, member(value, `Item${i + 1}`)));
      return value;
    case 'property_pattern_clause':
      bindPropertyPatterns(context, node, value);
      return value;
    case 'constant_pattern':
    case 'relational_pattern':
    case 'member_access_expression':
    case 'element_access_expression':
    case 'when_clause':
      read(context, node);
      return value;
    default: {
      const subject = eitherOf([readType(context, node.field('type')), value]);
      for (const child of node.children) if (!child.fills('type')) bindPattern(context, child, subject);
      return subject;
    }
  }
}

function readLocals(context: Context, node: SyntaxNode): void {
  const type = readType(context, node.field('type'));
  for (const declarator of node.childrenOfType('variable_declarator')) {
    const initialiser = declarator.after('=');
    const value = !initialiser && declarator.has('this') ? context.self : read(context, initialiser, type);
    bindPattern(context, declarator.children[0], type === UNKNOWN ? value : initialised(type, value));
  }
}

/** Going through a property may be what fetches its items, so the models are shown it as a call. */
function noteEnumeration({ facts, owner }: Context, source: SyntaxNode | undefined, items: Expr): void {
  if (source && items.op === 'member') facts.notation(owner, source.line, call(member(items, Protocol.Element)));
}

function readForEach(outer: Context, node: SyntaxNode): void {
  const context = inBlock(outer);
  const source = node.field('right');
  const items = read(context, source);
  noteEnumeration(context, source, items);
  const item = element(items);
  bindPattern(context, node.field('left'), eitherOf([readType(context, node.field('type')), item]));
  read(context, node.field('body'));
}

/** A `switch` statement or expression. */
export function readSwitch(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const subject = read(outer, node.field('value') ?? node.children[0]);
  const body = node.field('body');
  // A local that one section of a statement declares is in scope in the later ones.
  const shared = inBlock(outer);
  const results = (body?.children ?? node.childrenOfType('switch_expression_arm')).map((arm) => {
    const context = body ? shared : inBlock(outer);
    let result = UNKNOWN;
    for (const part of arm.children) {
      if (part.type.endsWith('_pattern')) bindPattern(context, part, subject);
      else result = read(context, part, expectedType);
    }
    return result;
  });
  return body ? UNKNOWN : chosen(eitherOf(results), results);
}

function readRangeClause(context: Context, clause: SyntaxNode): void {
  const [variable, source, ...keys] = clause.children.filter((child) => !child.fills('type'));
  const value = read(context, source);
  if (clause.type !== 'let_clause') noteEnumeration(context, source, value);
  const item = clause.type === 'let_clause' ? value : element(value);
  if (variable) context.locals.bind(variable.text, eitherOf([readType(context, clause.field('type')), item]));
  for (const key of keys) {
    if (key.type === 'join_into_clause') context.locals.bind(key.children[0]?.text ?? '', value);
    else read(context, key);
  }
}

export function readQuery(outer: Context, node: SyntaxNode): Expr {
  const context = inBlock(outer);
  let item = UNKNOWN;
  for (const clause of node.children) {
    if (['from_clause', 'join_clause', 'let_clause'].includes(clause.type)) readRangeClause(context, clause);
    else if (clause.type === 'identifier') context.locals.bind(clause.text, item);
    else {
      const [first = UNKNOWN, key = UNKNOWN] = clause.children.map((child) => read(context, child));
      if (clause.type === 'select_clause') item = first;
      if (clause.type === 'group_clause') item = builtin('IGrouping', [key, first]);
    }
  }
  return builtin('IEnumerable', [item]);
}

/** Reads the value of a `return`, or a body that is an expression. */
export function readResult(context: Context, node: SyntaxNode | undefined): void {
  const value = read(context, node, context.returnType);
  context.returned?.push(value);
  if (node && !context.isInLambda) context.facts.returns(context.owner, node.line, value);
}

/** A statement, or any node that has no value of interest. */
export function readStatement(context: Context, node: SyntaxNode): Expr {
  switch (node.type) {
    case 'variable_declaration':
      readLocals(context, node);
      break;
    case 'local_function_statement':
      readFunction(context, node);
      break;
    case 'foreach_statement':
      readForEach(context, node);
      break;
    case 'switch_statement':
      readSwitch(context, node, UNKNOWN);
      break;
    case 'catch_declaration':
      bindPattern(context, node, UNKNOWN);
      break;
    case 'return_statement':
      readResult(context, node.children[0]);
      break;
    case 'yield_statement':
      read(context, node.children[0], element(context.returnType));
      break;
    case 'block':
    case 'for_statement':
    case 'using_statement':
    case 'catch_clause': {
      const inner = inBlock(context);
      for (const child of node.children) read(inner, child);
      break;
    }
    default:
      for (const child of node.children) read(context, child);
  }
  return UNKNOWN;
}
