import { builtin, call, element, type Expr, instance, member, UNKNOWN, unwrap } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { joinBranches } from '../frame/branches.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { assignTo } from './assignments.ts';
import { readClass } from './classes.ts';
import { readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { readFunction } from './functions.ts';
import { readFromImport, readImport } from './imports.ts';
import { instancesOf, narrow, narrowedScope, readPattern } from './narrowing.ts';
import { readTypeStatement } from './type-aliases.ts';

/** How a block ends: with the next statement, with `break` or `continue`, or by leaving the function. */
type Ending = 'next' | 'jump' | 'exit';

interface Branch {
  /** What is known on entering it. */
  entry: Scope;
  read(): Ending;
}

/** Reads a whole module or function, and then the functions in it. */
export function readBody(frame: Frame, body: SyntaxNode): void {
  readBlock(frame, body);
  for (const read of frame.postponed) read();
}

export function readBlock(frame: Frame, block: SyntaxNode | undefined): Ending {
  let ending: Ending = 'next';
  for (const statement of block?.children ?? []) {
    const next = readStatement(frame, statement);
    if (ending === 'next') ending = next;
  }
  return ending;
}

function readBranches(frame: Frame, branches: readonly Branch[], isExhaustive: boolean): Ending[] {
  const continuing: Scope[] = [];
  const endings = branches.map(({ entry, read }) => {
    const scope = new Scope(entry);
    const ending = frame.within(scope, read);
    if (ending !== 'exit') continuing.push(scope);
    return ending;
  });
  joinBranches(frame.scope, continuing, isExhaustive);
  return endings;
}

function commonEnding(endings: readonly Ending[]): Ending {
  if (endings.includes('next')) return 'next';
  return endings.includes('jump') ? 'jump' : 'exit';
}

function readIf(frame: Frame, node: SyntaxNode): Ending {
  const branches: Branch[] = [];
  let hasElse = false;
  for (const clause of [node, ...node.fields('alternative')]) {
    const condition = clause.field('condition');
    hasElse = !condition;
    readExpression(frame, condition);
    const entry = narrowedScope(frame, condition ?? node.field('condition'), !hasElse);
    branches.push({ entry, read: () => readBlock(frame, clause.field('consequence') ?? clause.field('body')) });
  }
  const endings = readBranches(frame, branches, hasElse);
  if (endings[0] !== 'next') narrow(frame, frame.scope, node.field('condition'), false);
  return hasElse ? commonEnding(endings) : 'next';
}

function readLoop(frame: Frame, node: SyntaxNode): Ending {
  const condition = node.field('condition');
  const head = readExpression(frame, condition ?? node.field('right'));
  if (!condition) assignTo(frame, node.field('left'), element(head));
  const read = (): Ending => readBlock(frame, node.field('body'));
  readBranches(frame, [{ entry: narrowedScope(frame, condition, true), read }], false);
  const otherwise = node.field('alternative')?.field('body');
  if (otherwise) readBranches(frame, [{ entry: frame.scope, read: () => readBlock(frame, otherwise) }], false);
  return 'next';
}

/** Reads `value` or `value as target`. */
function readAs(frame: Frame, node: SyntaxNode | undefined, toBound: (value: Expr) => Expr): void {
  if (node?.type !== 'as_pattern') readExpression(frame, node);
  else assignTo(frame, node.field('alias')?.children[0], toBound(readExpression(frame, node.children[0])));
}

function readTry(frame: Frame, node: SyntaxNode): Ending {
  const bodyEnding = readBlock(frame, node.field('body'));
  const readSuccess = (): Ending => {
    const ending = readBlock(frame, node.child('else_clause')?.field('body'));
    return bodyEnding === 'next' ? ending : bodyEnding;
  };
  const handlers = node.childrenOfType('except_clause').map((clause) => (): Ending => {
    readAs(frame, clause.field('value'), clause.has('*') ? () => builtin('ExceptionGroup') : instancesOf);
    return readBlock(frame, clause.child('block'));
  });
  const branches = [readSuccess, ...handlers].map((read) => ({ entry: frame.scope, read }));
  const ending = commonEnding(readBranches(frame, branches, true));
  readBlock(frame, node.child('finally_clause')?.child('block'));
  return ending;
}

function readWith(frame: Frame, node: SyntaxNode): Ending {
  const entered = (manager: Expr): Expr =>
    written(
      node.has('async') ? unwrap(call(member(manager, '__aenter__'))) : call(member(manager, '__enter__')),
      manager,
    );
  for (const item of node.child('with_clause')?.children ?? []) readAs(frame, item.field('value'), entered);
  readBlock(frame, node.field('body'));
  // The manager may swallow an exception.
  return 'next';
}

function readMatch(frame: Frame, node: SyntaxNode): Ending {
  const subjects = node.fields('subject');
  const values = subjects.map((subject) => readExpression(frame, subject));
  const branches = (node.field('body')?.children ?? []).map((clause): Branch => {
    const entry = new Scope(frame.scope);
    const read = (): Ending => {
      const patterns = clause.childrenOfType('case_pattern');
      const isWhole = patterns.length === 1 && subjects.length === 1;
      for (const pattern of patterns) {
        const type = readPattern(frame, pattern, isWhole ? values[0]! : UNKNOWN);
        if (isWhole && type && subjects[0]!.type === 'identifier') entry.bind(subjects[0]!.text, instance(type));
      }
      readExpression(frame, clause.field('guard'));
      return readBlock(frame, clause.field('consequence'));
    };
    return { entry, read };
  });
  readBranches(frame, branches, false);
  return 'next';
}

function readStatement(frame: Frame, node: SyntaxNode): Ending {
  switch (node.type) {
    case 'if_statement':
      return readIf(frame, node);
    case 'for_statement':
    case 'while_statement':
      return readLoop(frame, node);
    case 'try_statement':
      return readTry(frame, node);
    case 'with_statement':
      return readWith(frame, node);
    case 'match_statement':
      return readMatch(frame, node);
    case 'return_statement':
      frame.noteReturn(node.line, readExpression(frame, node.children[0]));
      return 'exit';
    case 'raise_statement':
      readExpression(frame, node);
      return 'exit';
    case 'break_statement':
    case 'continue_statement':
      return 'jump';
    default:
      readPlainStatement(frame, node);
      return 'next';
  }
}

function readPlainStatement(frame: Frame, node: SyntaxNode): void {
  switch (node.type) {
    case 'function_definition':
      return readFunction(frame, node, node);
    case 'class_definition':
      return readClass(frame, node, node);
    case 'decorated_definition': {
      const definition = node.field('definition');
      return definition && (definition.type === 'class_definition' ? readClass : readFunction)(frame, definition, node);
    }
    case 'import_statement':
      return readImport(frame, node);
    case 'import_from_statement':
      return readFromImport(frame, node);
    case 'type_alias_statement':
      return readTypeStatement(frame, node);
    case 'assert_statement':
      readExpression(frame, node);
      return narrow(frame, frame.scope, node.children[0], true);
    case 'ERROR':
    case 'block':
      readBlock(frame, node);
      return;
    // In an error, a stray name is as likely to be a parameter or a keyword as a use.
    case 'identifier':
    case 'parameters':
    case 'future_import_statement':
    case 'global_statement':
    case 'nonlocal_statement':
      return;
    default:
      readExpression(frame, node);
  }
}
