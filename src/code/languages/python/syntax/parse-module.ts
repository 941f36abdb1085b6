/** Statements, of Python 2 and 3. Any text gives a tree: an error costs no more than the rest of its statement. */
import { hasConflictMarkers, parseResolved } from '../../frame/conflict-markers.ts';
import { Cursor, NAMES } from './cursor.ts';
import { deferLine } from './deferred.ts';
import {
  parseElement,
  parseExpression,
  parseItems,
  parseIteration,
  parseParameter,
  parsePattern,
  startsOperand,
} from './expressions.ts';
import type { Node } from './node.ts';

const AUGMENTED = new Set('+= -= *= /= //= %= @= **= <<= >>= &= |= ^='.split(' '));

/** Parses what follows a keyword. */
type Parts = (cursor: Cursor) => Node[];
const nothing: Parts = () => [];
const optional: Parts = (cursor) => (startsOperand(cursor.kind) ? [parseItems(cursor)] : []);
const required: Parts = (cursor) => [parseItems(cursor)];

function separated(separator: string, parse: (cursor: Cursor) => Node): Parts {
  return (cursor) => {
    const items = [parse(cursor)];
    while (cursor.accept(separator)) items.push(parse(cursor));
    return items;
  };
}

/** Gives the dotted path, and the name that is bound: the alias, or else the path's first. */
function parseImported(cursor: Cursor): Node {
  const first = cursor.at;
  const top = cursor.name();
  while (cursor.accept('.')) cursor.name();
  const path = cursor.node('path', first);
  return cursor.accept('as')
    ? cursor.node('as', first, [path, cursor.name()], 'as')
    : cursor.node('as', first, [path, top]);
}

const parseImportList = separated(',', parseImported);

/** Gives the module, and then the items or a `*`. What `__future__` offers are no names, so that gives nothing. */
function parseFromImport(cursor: Cursor): Node[] {
  const first = cursor.at;
  while (cursor.is('.') || cursor.is('...') || NAMES.has(cursor.kind)) cursor.advance();
  const module = cursor.node('path', first);
  if (!cursor.expect('import')) return [];
  if (cursor.is('*')) return [module, cursor.leaf('*')];
  const items = cursor.accept('(') ? cursor.listUpTo(')', parseImported) : parseImportList(cursor);
  return module.text === '__future__' ? [] : [module, ...items];
}

/** Gives the name and the list of type parameters. */
function parseNaming(cursor: Cursor): Node[] {
  const name = cursor.name();
  return [name, cursor.node('list', cursor.at, cursor.accept('[') ? cursor.listUpTo(']', parseParameter) : [])];
}

const SIMPLE_STATEMENTS = new Map<string, Parts>([
  ['pass', nothing],
  ['break', nothing],
  ['continue', nothing],
  ['return', optional],
  ['del', required],
  ['print', required],
  ['exec', required],
  ['global', separated(',', parseExpression)],
  ['nonlocal', separated(',', parseExpression)],
  ['assert', separated(',', parseExpression)],
  ['raise', (cursor) => [...optional(cursor), ...(cursor.accept('from') ? required(cursor) : [])]],
  ['import', parseImportList],
  ['from', parseFromImport],
  ['type', (cursor) => [...parseNaming(cursor), cursor.expect('=') ? parseExpression(cursor) : cursor.absent()]],
]);

/** An expression, or the target and the value. In `a = b = c`, the value is another assignment. */
function parseAssignment(cursor: Cursor): Node {
  const first = cursor.at;
  const target = parseItems(cursor);
  if (AUGMENTED.has(cursor.kind)) {
    const operator = cursor.advance();
    return cursor.node('augmented', first, [target, parseItems(cursor)], operator);
  }
  if (!cursor.is(':') && !cursor.is('=')) return target;
  const annotation = cursor.accept(':') ? parseExpression(cursor) : undefined;
  const children = cursor.accept('=') ? [target, cursor.nested(parseAssignment)] : [target];
  const node = cursor.node('assignment', first, children);
  node.annotation = annotation;
  return node;
}

function parseSimpleStatement(cursor: Cursor): Node {
  const { at: first, kind } = cursor;
  const parse = SIMPLE_STATEMENTS.get(kind);
  const next = cursor.peek(1);
  // A soft keyword is a name if what follows could go on from one, as in `print(a)` and `type = b`.
  if (!parse || (NAMES.has(kind) && (!startsOperand(next) || /^(?:[-+*([]|\*\*|not)$/.test(next))))
    return parseAssignment(cursor);
  cursor.advance();
  return cursor.node(kind, first, parse(cursor));
}

/** Adds the statements of one line. What follows an error in a statement is read for its expressions alone. */
function parseLine(cursor: Cursor, statements: Node[] = []): Node[] {
  while (!cursor.accept('<newline>')) {
    const statement = parseSimpleStatement(cursor);
    statements.push(...cursor.cuttings.splice(0), statement);
    while (!cursor.accept(';') && !cursor.is('<newline>')) {
      cursor.hasError = true;
      if (startsOperand(cursor.kind)) statements.push(parseExpression(cursor));
      else cursor.skip();
    }
  }
  return statements;
}

/** `except A, b` binds `b` in Python 2, and catches both since 3.14. The names of classes have capitals. */
function parseCaught(cursor: Cursor): Node[] {
  return optional(cursor).map((node) => {
    const isBinding = node.mark === ',' && node.children.length === 2 && /^[a-z_]+\d*$/.test(node.children[1]!.text);
    return isBinding ? { ...node, type: 'as' } : node;
  });
}

function parseManagers(cursor: Cursor): Node[] {
  const node = parseItems(cursor);
  return node.type === 'tuple' || node.type === 'parentheses' ? [...node.children] : [node];
}

/** Gives the name, the type parameters, and then each parameter or base. */
function definition(parse: (cursor: Cursor) => Node): Parts {
  return (cursor) => {
    const parts = parseNaming(cursor);
    return cursor.accept('(') ? cursor.listUpTo(')', parse, parts) : parts;
  };
}

/** By keyword: how to parse the heading, and the clauses that may follow the block. */
const CLAUSES = new Map<string, readonly [heading: Parts, ...followers: string[]]>([
  ['if', [required, 'elif', 'else']],
  ['elif', [required]],
  ['else', [nothing]],
  ['for', [parseIteration, 'else']],
  ['while', [required, 'else']],
  ['try', [nothing, 'except', 'else', 'finally']],
  ['except', [parseCaught]],
  ['finally', [nothing]],
  ['with', [parseManagers]],
  ['match', [required]],
  ['case', [(cursor) => [parsePattern(cursor), ...(cursor.accept('if') ? required(cursor) : [])]]],
  ['def', [definition(parseParameter)]],
  ['class', [definition(parseElement)]],
]);

/** `first` is where its decorators or `async` start. */
function parseClause(cursor: Cursor, first = cursor.at, modifier = ''): Node {
  const keyword = cursor.advance();
  const [parseHeading, ...followers] = CLAUSES.get(keyword)!;
  const mark = keyword === 'except' && cursor.accept('*') ? '*' : modifier;
  const heading = parseHeading(cursor);
  const annotation = cursor.accept('->') ? parseExpression(cursor) : undefined;
  while (!cursor.expect(':') && !cursor.is('<newline>')) cursor.skip();
  const body = cursor.accept('<newline>') ? [] : parseLine(cursor);
  if (body.length === 0 && cursor.expect('<indent>')) parseBlock(cursor, body, keyword);
  const clauses: Node[] = [];
  while (followers.includes(cursor.kind)) clauses.push(parseClause(cursor));
  return Object.assign(cursor.node(keyword, first, heading, mark), { annotation, body, clauses });
}

function startsClause(cursor: Cursor, parent: string): boolean {
  if (cursor.is('match')) return cursor.lastKind === ':';
  return cursor.is('case') ? parent === 'match' : CLAUSES.has(cursor.kind);
}

/** Adds the statements up to the end of a block, whose keyword is `parent`. */
function parseBlock(cursor: Cursor, statements: Node[], parent: string): void {
  while (!cursor.accept('<dedent>') && !cursor.is('<end>')) {
    const first = cursor.at;
    const decorators: Node[] = [];
    while (cursor.accept('@')) parseLine(cursor, decorators);
    const modifier = cursor.is('async') && CLAUSES.has(cursor.peek(1)) ? cursor.advance() : '';
    if (startsClause(cursor, parent))
      statements.push(Object.assign(parseClause(cursor, first, modifier), { decorators }));
    else if (cursor.at === first && !cursor.is('<indent>')) {
      const deferred = deferLine(cursor, parseLine);
      if (deferred) statements.push(deferred);
      else parseLine(cursor, statements);
    } else {
      // Decorators of nothing, or lines that are indented for no reason.
      cursor.hasError = true;
      for (const decorator of decorators) statements.push(decorator);
      if (cursor.accept('<indent>')) parseBlock(cursor, statements, parent);
    }
  }
}

export interface Module {
  statements: readonly Node[];
  hasError: boolean;
}

function parseText(text: string, defers = false): Module {
  const cursor = new Cursor(text, defers);
  const statements: Node[] = [];
  parseBlock(cursor, statements, '');
  for (const statement of statements) statement.isTopLevel = true;
  return { statements: statements.concat(cursor.cuttings.splice(0)), hasError: cursor.hasError };
}

export const parseModule = (text: string): Module => parseResolved(text, parseText);

/** A module's statements, of which the long ones are `deferred`. A merge conflict is settled by errors, so it has none. */
export function outlineModule(text: string): readonly Node[] {
  return (hasConflictMarkers(text) ? parseModule(text) : parseText(text, true)).statements;
}
