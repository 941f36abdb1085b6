/** Statements and patterns: what binds local variables. */
import { builtin, element, type Expr, member, parameterOf, Space, special, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import { block } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special } from './conventions.ts';
import { identifier, type Swift } from './types.ts';

/**
 * Takes a pattern's parts, since the grammar leaves those directly in an `if` or a `guard`. Unless `declaresAll`, a name
 * is a variable only after `let` or `var`.
 */
export function bindPattern(parts: readonly SyntaxNode[], place: Place<Swift>, value: Expr, declaresAll = false): void {
  const declares = declaresAll || parts.some(({ type }) => type === 'value_binding_pattern');
  const items = parts.filter(({ type }) => type === 'pattern');
  const cast = parts.find(({ tokenBefore }) => tokenBefore === 'as' || tokenBefore === 'is');
  const subject = cast ? place.readType(cast) : value;
  const caseName = parts.findLast((part) => part.type === 'simple_identifier' && part.tokenBefore === '.');
  if (caseName) {
    const stated = parts.find(({ type }) => type === 'user_type');
    const type = special(Special.TypeOf, [stated ? place.readType(stated) : subject]);
    const enumCase = place.use(caseName, member(type, identifier(caseName), Space.Call, place.owner));
    const payload = (position: number): Expr => (caseName.text === 'some' ? subject : parameterOf(enumCase, position));
    items.forEach((item, position) => bindPattern(item.children, place, payload(position), declares));
  } else if (items.length > 0) {
    const itemAt = (position: number): Expr => (items.length === 1 ? subject : member(subject, `${position}`));
    items.forEach((item, position) => bindPattern(item.children, place, itemAt(position), declares));
  } else {
    for (const part of parts) {
      if (declares && part.type === 'simple_identifier') place.bind(part, subject);
      else if (part !== cast) place.read(part, subject);
    }
  }
}

function readCondition(parts: readonly SyntaxNode[], place: Place<Swift>): void {
  const valueNode = parts.find(({ tokenBefore }) => tokenBefore === '=');
  const annotation = parts.find(({ type }) => type === 'type_annotation');
  const pattern = parts.filter((part) => part !== valueNode && part !== annotation);
  const type = place.readType(annotation);
  // `if let name` unwraps a name and keeps it, so it changes nothing here.
  if (!valueNode) return void place.readAll(parts);
  const value = place.read(valueNode, type);
  bindPattern(pattern, place, type === UNKNOWN ? value : type);
}

/** A comma ends a condition, unless it lies between the items of a pattern, where it may precede a label. */
function startsCondition(child: SyntaxNode, previous: SyntaxNode): boolean {
  if (previous.tokenBefore === '=' || child.tokenBefore === 'case') return true;
  return child.tokenBefore === ',' && previous.type !== 'pattern';
}

/** The conditions of an `if`, a `guard` or a `while`. */
function readConditions(node: SyntaxNode, place: Place<Swift>): void {
  const conditions: SyntaxNode[][] = [];
  for (const child of node.children) {
    if (child.type === 'statements' || child.type === 'else') break;
    const current = conditions.at(-1);
    if (current && !startsCondition(child, current.at(-1)!)) current.push(child);
    else conditions.push([child]);
  }
  for (const parts of conditions) readCondition(parts, place);
}

/** One of the names that a `let` or a `var` introduces. */
interface Binding {
  pattern: SyntaxNode;
  annotation?: SyntaxNode;
  value?: SyntaxNode;
  accessors?: SyntaxNode;
}

export function bindingsOf(node: SyntaxNode): Binding[] {
  const bindings: Binding[] = [];
  for (const child of node.children) {
    const last = bindings.at(-1);
    if (child.type === 'pattern') bindings.push({ pattern: child });
    else if (last && child.type === 'type_annotation') last.annotation = child;
    else if (last && child.fills('value')) last.value = child;
    else if (last && ['computed_property', 'willset_didset_block'].includes(child.type)) last.accessors = child;
  }
  return bindings;
}

/** The body of a function or a getter, which returns its value if it is one expression. */
export function readBody(body: SyntaxNode | undefined, place: Place<Swift>, returnType: Expr): void {
  if (body) place.facts.returns(place.owner, body.line, place.with({ returnType }).read(body, returnType));
}

/** The body of a computed property or a subscript, or a property's observers. */
export function readAccessors(node: SyntaxNode | undefined, outer: Place<Swift>, type: Expr): void {
  for (const accessor of node?.children ?? []) {
    const [place, isBody] = [outer.inBlock(), accessor.type === 'statements'];
    const implicitName = accessor.type === 'didset_clause' ? 'oldValue' : 'newValue';
    if (!isBody) place.scope.bind(accessor.child('simple_identifier')?.text ?? implicitName, type);
    readBody(isBody ? accessor : accessor.child('statements'), place, type);
  }
}

export const STATEMENTS: Table<Swift> = {
  // A block of one expression has its value.
  statements: (node, place, expectedType) =>
    node.children.length === 1 ? place.inBlock().read(node.children[0], expectedType) : block(node, place),
  // As an expression, it has the value of its first branch.
  'if_statement|while_statement'(node, outer, expectedType) {
    const place = outer.inBlock();
    readConditions(node, place);
    const [body, otherwise] = [node.child('statements'), node.child('else')];
    const value = place.read(body && otherwise && body.start > otherwise.start ? undefined : body, expectedType);
    if (otherwise) outer.readAll(node.children.slice(node.children.indexOf(otherwise)), expectedType);
    return value;
  },
  switch_statement(node, outer, expectedType) {
    const subject = outer.read(node.field('expr'));
    const values = node.childrenOfType('switch_entry').map((entry) => {
      const place = outer.inBlock();
      let value = UNKNOWN;
      for (const part of entry.children) {
        if (part.type === 'switch_pattern') bindPattern(part.children[0]?.children ?? [], place, subject);
        else value = place.read(part, expectedType);
      }
      return value;
    });
    return values[0];
  },
  guard_statement(node, place) {
    place.read(node.child('statements'));
    readConditions(node, place);
  },
  'for_statement|catch_block'(node, outer) {
    const [place, isLoop] = [outer.inBlock(), node.type === 'for_statement'];
    const value = isLoop ? element(outer.read(node.field('collection'))) : builtin('Error');
    const pattern = node.field(isLoop ? 'item' : 'error');
    if (pattern) bindPattern(pattern.children, place, value, isLoop);
    else if (!isLoop) place.scope.bind('error', value);
    place.read(node.child('where_clause'));
    place.read(node.child('statements'));
  },
  property_declaration(node, place) {
    for (const { pattern, annotation, value, accessors } of bindingsOf(node)) {
      const type = place.readType(annotation);
      const initial = place.read(value, type);
      bindPattern(pattern.children, place, type === UNKNOWN ? initial : written(type, initial), true);
      readAccessors(accessors, place, type);
    }
  },
  control_transfer_statement(node, place) {
    if (node.has('return')) place.returns(node, place.read(node.children.at(-1), place.returnType));
    else place.read(node.children.at(-1));
  },
};
