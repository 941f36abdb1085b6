import { type Expr, member } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import { block, children, locals, loop, returnOf, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { BOOLEAN, commonType } from '../jvm/conventions.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { declaredType, type Java } from './types.ts';

const VARIABLE = { name: 'name', value: 'value', type: declaredType };
const readResource = locals<Java>({ ...VARIABLE, declarators: (node) => [node] });

function readSwitchLabel(label: SyntaxNode, subject: Expr, place: Place<Java>): void {
  for (const child of label.children) {
    // An enum's constants are named here without their type.
    if (child.type === 'identifier') place.use(child, member(subject, child.text));
    place.read(child);
  }
}

function readSwitch(node: SyntaxNode, outer: Place<Java>): Expr {
  const subject = outer.read(node.field('condition'));
  const yielded: Expr[] = [];
  const place = (node.parent?.type === 'block' ? outer : outer.withState({ yielded })).inBlock();
  for (const branch of node.field('body')?.children ?? []) {
    for (const child of branch.children) {
      if (child.type === 'switch_label') readSwitchLabel(child, subject, place);
      else if (branch.type === 'switch_rule') yielded.push(place.read(child));
      else place.read(child);
    }
  }
  return commonType(yielded);
}

/**
 * A pattern's variables stay bound to the end of the block around it. That covers each place where the compiler lets
 * them be used, as after `if (!(shape instanceof Circle circle)) return;`.
 */
const PATTERNS: Table<Java> = {
  instanceof_expression(node, place) {
    place.read(node.field('left'));
    place.bind(node.field('name'), place.readType(node.field('right')));
    place.read(node.field('pattern'));
    return BOOLEAN;
  },
  'type_pattern|record_pattern_component'(node, place) {
    const [type, nameNode] = node.children.filter((child) => child.type !== 'modifiers');
    place.bind(nameNode, place.readType(type));
  },
  record_pattern(node, place) {
    place.readType(node.children[0]);
    place.read(node.child('record_pattern_body'));
  },
};

export const STATEMENTS: Table<Java> = {
  ...PATTERNS,
  'block|constructor_body|for_statement|try_with_resources_statement|catch_clause': block,
  local_variable_declaration: locals({ ...VARIABLE, declarators: 'declarator' }),
  resource: (node, place, given) => (node.field('name') ? readResource(node, place, given) : children(node, place)),
  catch_formal_parameter: (node, place) =>
    place.bind(node.field('name'), commonType(place.readTypes(node.child('catch_type')?.children))),
  enhanced_for_statement: loop({ variable: 'name', type: 'type', over: 'value', body: 'body' }),
  switch_expression: readSwitch,
  return_statement: returnOf(0),
  yield_statement(node, place) {
    const value = place.read(node.children[0], place.returnType);
    place.state.yielded?.push(value);
  },
  labeled_statement: (node, place) => void place.read(node.children[1]),
  'break_statement|continue_statement': skip,
};
