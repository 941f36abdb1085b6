import type { ForInStatement, ForOfStatement, Function, IfStatement, Node, Statement, TryStatement } from 'oxc-parser';
import { element, UNKNOWN, unwrap } from '../../../facts/expr.ts';
import { defineClass } from './classes.ts';
import { valueOf } from './expressions.ts';
import { defineFunction } from './functions.ts';
import { hoist } from './hoisting.ts';
import { walkExport, walkImport, walkImportEquals } from './modules.ts';
import { narrowAfter, whenTrue } from './narrowing.ts';
import { noteDirective } from './notations.ts';
import { bindPattern } from './patterns.ts';
import { STRING } from './primitives.ts';
import { defineEnum, defineInterface, defineNamespace, defineTypeAlias } from './type-declarations.ts';
import { walkVariables } from './variables.ts';
import type { Placement, Walk } from './walk.ts';

function functionIn(statement: Statement | undefined): Function | undefined {
  const isExport = statement?.type === 'ExportNamedDeclaration' || statement?.type === 'ExportDefaultDeclaration';
  const node = isExport ? statement.declaration : statement;
  return node?.type === 'FunctionDeclaration' || node?.type === 'TSDeclareFunction' ? node : undefined;
}

/** Walks statements whose names are already in scope. */
export function walkHoisted(walk: Walk, statements: readonly Statement[]): void {
  let signatures: Function[] = [];
  for (let i = 0; i < statements.length; i++) {
    const statement = statements[i]!;
    const node = functionIn(statement);
    if (node && !node.body && node.id?.name === functionIn(statements[i + 1])?.id?.name) signatures.push(node);
    else if (signatures.length === 0) walkStatement(walk, statement);
    else {
      const span = { start: statements[i - signatures.length]!.start, end: statement.end };
      if (statement === node) defineFunction(walk, node, { span, flags: 0 }, signatures);
      else walkExport(walk, statement, span, signatures);
      signatures = [];
    }
  }
}

/** Walks statements in the current scope. */
export function walkStatements(walk: Walk, statements: readonly Statement[]): void {
  hoist(walk, statements);
  walkHoisted(walk, statements);
}

/** Walks a statement that declares something. */
export function walkDeclaration(walk: Walk, node: Node, placement: Placement, signatures?: readonly Function[]): void {
  switch (node.type) {
    case 'VariableDeclaration':
      return walkVariables(walk, node, placement);
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      return void defineFunction(walk, node, placement, signatures);
    case 'ClassDeclaration':
      return void defineClass(walk, node, placement);
    case 'TSInterfaceDeclaration':
      return defineInterface(walk, node, placement);
    case 'TSTypeAliasDeclaration':
      return defineTypeAlias(walk, node, placement);
    case 'TSEnumDeclaration':
      return defineEnum(walk, node, placement);
    case 'TSModuleDeclaration':
      return defineNamespace(walk, node, placement);
    case 'TSImportEqualsDeclaration':
      return walkImportEquals(walk, node, placement);
    default:
  }
}

function walkIf(walk: Walk, first: IfStatement): void {
  let node: Statement | null = first;
  // A long chain of `else if` must not deepen the stack.
  for (; node?.type === 'IfStatement'; node = node.alternate) {
    const { test, consequent } = node;
    valueOf(walk, test);
    whenTrue(walk, test, () => walkStatement(walk, consequent));
  }
  if (node) walkStatement(walk, node);
  else narrowAfter(walk, first);
}

function walkForEach(walk: Walk, node: ForInStatement | ForOfStatement): void {
  const iterated = valueOf(walk, node.right);
  let item = STRING;
  if (node.type === 'ForOfStatement') item = node.await ? unwrap(element(iterated)) : element(iterated);
  walk.inBlock(() => {
    if (node.left.type === 'VariableDeclaration') bindPattern(walk, node.left.declarations[0]!.id, item);
    walkStatement(walk, node.body);
  });
}

function walkTry(walk: Walk, { block, handler, finalizer }: TryStatement): void {
  walkStatement(walk, block);
  if (handler) {
    walk.inBlock(() => {
      if (handler.param) bindPattern(walk, handler.param, UNKNOWN);
      walkStatements(walk, handler.body.body);
    });
  }
  if (finalizer) walkStatement(walk, finalizer);
}

function walkStatement(walk: Walk, node: Statement): void {
  switch (node.type) {
    case 'ExpressionStatement':
      return node.directive ? noteDirective(walk, node, node.directive) : void valueOf(walk, node.expression);
    case 'ReturnStatement': {
      const result = node.argument ? valueOf(walk, node.argument, walk.frame?.expected) : UNKNOWN;
      return walk.result(node, result);
    }
    case 'IfStatement':
      return walkIf(walk, node);
    case 'BlockStatement':
      return walk.inBlock(() => walkStatements(walk, node.body));
    case 'ForOfStatement':
    case 'ForInStatement':
      return walkForEach(walk, node);
    case 'ForStatement':
      return walk.inBlock(() => {
        if (node.init?.type === 'VariableDeclaration') walkStatements(walk, [node.init]);
        else if (node.init) valueOf(walk, node.init);
        if (node.test) valueOf(walk, node.test);
        if (node.update) valueOf(walk, node.update);
        walkStatement(walk, node.body);
      });
    case 'WhileStatement':
    case 'DoWhileStatement':
      valueOf(walk, node.test);
      return walkStatement(walk, node.body);
    case 'SwitchStatement':
      valueOf(walk, node.discriminant);
      return walk.inBlock(() => {
        for (const { consequent } of node.cases) hoist(walk, consequent);
        for (const { test, consequent } of node.cases) {
          if (test) valueOf(walk, test);
          walkHoisted(walk, consequent);
        }
      });
    case 'TryStatement':
      return walkTry(walk, node);
    case 'ThrowStatement':
      return void valueOf(walk, node.argument);
    case 'WithStatement':
      valueOf(walk, node.object);
      return walkStatement(walk, node.body);
    case 'LabeledStatement':
      return walkStatement(walk, node.body);
    case 'ImportDeclaration':
      return walkImport(walk, node);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
    case 'ExportAllDeclaration':
    case 'TSExportAssignment':
      return walkExport(walk, node, node);
    default:
      return walkDeclaration(walk, node, { span: node, flags: 0 });
  }
}
