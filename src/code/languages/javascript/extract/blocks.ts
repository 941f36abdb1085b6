/** What a block knows of its names before its code is walked: those that it declares, and what `instanceof` showed. */
import type * as ast from 'oxc-parser';
import { type Expr, instance, name, Space, union } from '../../../facts/expr.ts';
import { is, type MaybeNode } from './nodes.ts';
import type { Meaning, Scope, Walk } from './walk.ts';

const BOTH: readonly Meaning[] = ['values', 'types'];
const MEANINGS: Readonly<Record<string, readonly Meaning[]>> = {
  FunctionDeclaration: ['values'],
  TSDeclareFunction: ['values'],
  TSInterfaceDeclaration: ['types'],
  TSTypeAliasDeclaration: ['types'],
  ClassDeclaration: BOTH,
  TSEnumDeclaration: BOTH,
  TSImportEqualsDeclaration: BOTH,
  TSModuleDeclaration: BOTH,
};

/** Reserves each name of a pattern. */
function reserve(walk: Walk, node: MaybeNode, meanings: readonly Meaning[], scope: Scope = walk.scope): void {
  const inner = (part: MaybeNode): void => reserve(walk, part, meanings, scope);
  if (node?.type === 'Identifier') {
    for (const meaning of meanings) {
      const binding = scope.own(node.name, meaning);
      // A `var` inside a top-level block is no declaration, so the linker couldn't find it by name.
      if (walk.isAtTop)
        binding.value ??= name(node.name, walk.container, meaning === 'types' ? Space.Type : Space.Value);
    }
  } else if (node?.type === 'ArrayPattern') node.elements.forEach(inner);
  else if (node?.type === 'ObjectPattern') node.properties.forEach(inner);
  else if (node?.type === 'Property') inner(node.value);
  else if (node?.type === 'AssignmentPattern') inner(node.left);
  else if (node?.type === 'RestElement') inner(node.argument);
}

function withoutExport(node: MaybeNode): MaybeNode {
  return node?.type === 'ExportNamedDeclaration' || node?.type === 'ExportDefaultDeclaration' ? node.declaration : node;
}

/** Brings a block's names into scope. */
export function hoist(walk: Walk, statements: readonly ast.Statement[]): void {
  for (const node of statements.map(withoutExport)) {
    if (node?.type === 'VariableDeclaration') {
      for (const { id } of node.declarations) reserve(walk, id, ['values'], walk.scope.holderOf(node.kind));
    } else if (node?.type === 'ImportDeclaration') for (const { local } of node.specifiers) reserve(walk, local, BOTH);
    else if (node && 'id' in node && !('global' in node && node.global))
      reserve(walk, node.id, MEANINGS[node.type] ?? []);
  }
}

function functionIn(statement: MaybeNode): ast.Function | undefined {
  const node = withoutExport(statement);
  return node?.type === 'FunctionDeclaration' || node?.type === 'TSDeclareFunction' ? node : undefined;
}

/** Walks statements whose names are already in scope. A function's overloads go with it. */
export function walkHoisted(walk: Walk, statements: readonly ast.Statement[]): void {
  const overloads: ast.Function[] = [];
  statements.forEach((statement, i) => {
    const node = functionIn(statement);
    if (node && !node.body && node.id?.name === functionIn(statements[i + 1])?.id?.name) return overloads.push(node);
    const span = { start: statements[i - overloads.length]!.start, end: statement.end };
    return walk.statement(statement, { span, flags: 0, overloads: overloads.splice(0) });
  });
}

/** Walks statements in the current scope. */
export function walkStatements(walk: Walk, statements: readonly ast.Statement[]): void {
  hoist(walk, statements);
  walkHoisted(walk, statements);
}

type Narrowing = readonly [name: string, type: Expr];

/** What is known of variables once `test` has come out as `outcome`. */
function narrowingsOf(walk: Walk, test: ast.Expression, outcome: boolean): readonly Narrowing[] {
  if (test.type === 'BinaryExpression' && test.operator === 'instanceof' && test.left.type === 'Identifier') {
    return outcome ? [[test.left.name, instance(walk.pathValue(test.right))]] : [];
  }
  if (test.type === 'UnaryExpression' && test.operator === '!') return narrowingsOf(walk, test.argument, !outcome);
  if (test.type !== 'LogicalExpression') return [];
  const right = narrowingsOf(walk, test.right, outcome);
  if (test.operator === (outcome ? '&&' : '||')) return [...narrowingsOf(walk, test.left, outcome), ...right];
  return (right.length > 0 ? narrowingsOf(walk, test.left, outcome) : []).flatMap(([text, type]) =>
    right.filter(([other]) => other === text).map(([, other]): Narrowing => [text, union([type, other])]),
  );
}

/** Walks code that runs only if `test` held. */
export function whenTrue<Result>(walk: Walk, test: ast.Expression, visit: () => Result): Result {
  const narrowings = narrowingsOf(walk, test, true);
  if (narrowings.length === 0) return visit();
  return walk.inScope(() => {
    for (const [text, type] of narrowings) walk.bind(text, type);
    return visit();
  });
}

function leaves(node: MaybeNode): boolean {
  if (node?.type === 'BlockStatement') return leaves(node.body.at(-1));
  return is(node, 'ReturnStatement', 'ThrowStatement', 'ContinueStatement', 'BreakStatement');
}

/** After `if (!(x instanceof T)) return`, the rest of the block knows better. */
export function narrowAfter(walk: Walk, { test, consequent }: ast.IfStatement): void {
  const narrowings = walk.isAtTop ? [] : narrowingsOf(walk, test, false);
  if (leaves(consequent)) for (const [text, type] of narrowings) walk.scope.own(text).value = type;
}
