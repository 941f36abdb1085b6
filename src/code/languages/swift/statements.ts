import { builtin, element, type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, inBlock } from './context.ts';
import { readDeclaration } from './declarations.ts';
import { read } from './expressions.ts';
import { bindPattern, readConditions } from './patterns.ts';
import { readLocals } from './properties.ts';

/** An `if` or a `while`. As an expression, it has the value of its first branch. */
function readIf(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const context = inBlock(outer);
  readConditions(context, node);
  const elseAt = node.children.findIndex(({ type }) => type === 'else');
  const [first, rest] =
    elseAt < 0 ? [node.children, []] : [node.children.slice(0, elseAt), node.children.slice(elseAt)];
  const value = read(
    context,
    first.find(({ type }) => type === 'statements'),
    expectedType,
  );
  for (const alternative of rest) read(outer, alternative, expectedType);
  return value;
}

function readFor(outer: Context, node: SyntaxNode): void {
  const context = inBlock(outer);
  bindPattern(context, node.field('item'), element(read(outer, node.field('collection'))), true);
  read(context, node.child('where_clause'));
  read(context, node.child('statements'));
}

function readSwitch(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const subject = read(outer, node.field('expr'));
  const values = node.childrenOfType('switch_entry').map((entry) => {
    const context = inBlock(outer);
    let value = UNKNOWN;
    for (const part of entry.children) {
      if (part.type === 'switch_pattern') bindPattern(context, part.children[0], subject, false);
      else value = read(context, part, expectedType);
    }
    return value;
  });
  return values[0] ?? UNKNOWN;
}

function readCatch(outer: Context, node: SyntaxNode): void {
  const context = inBlock(outer);
  const pattern = node.field('error');
  if (pattern) bindPattern(context, pattern, builtin('Error'), false);
  else context.locals.bind('error', builtin('Error'));
  read(context, node.child('where_clause'));
  read(context, node.child('statements'));
}

/** A block of one expression has its value. */
function readBlock(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const context = inBlock(outer);
  if (node.children.length === 1) return read(context, node.children[0], expectedType);
  for (const statement of node.children) read(context, statement);
  return UNKNOWN;
}

/** The body of a function or a getter, which returns its value if it is one expression. */
export function readBody(context: Context, body: SyntaxNode | undefined): void {
  if (body) context.facts.returns(context.owner, body.line, read(context, body, context.returnType));
}

/** A statement, or any node that has no value of interest. */
export function readStatement(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  switch (node.type) {
    case 'statements':
      return readBlock(context, node, expectedType);
    case 'if_statement':
    case 'while_statement':
      return readIf(context, node, expectedType);
    case 'switch_statement':
      return readSwitch(context, node, expectedType);
    case 'guard_statement':
      read(context, node.child('statements'));
      readConditions(context, node);
      break;
    case 'for_statement':
      readFor(context, node);
      break;
    case 'catch_block':
      readCatch(context, node);
      break;
    case 'property_declaration':
      readLocals(context, node);
      break;
    case 'control_transfer_statement': {
      const isReturn = node.has('return');
      const value = read(context, node.children.at(-1), isReturn ? context.returnType : UNKNOWN);
      if (isReturn) context.closure?.returned.push(value);
      if (isReturn && !context.closure) context.facts.returns(context.owner, node.line, value);
      break;
    }
    default:
      if (!readDeclaration(context, node)) for (const child of node.children) read(context, child);
  }
  return UNKNOWN;
}
