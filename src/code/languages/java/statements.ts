import { element, type Expr, member, UNKNOWN } from '../../facts/expr.ts';
import { BOOLEAN, commonType } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialised } from '../frame/typed-forms.ts';
import { readTypeDeclaration, TYPE_KINDS } from './declarations.ts';
import { read, readAs } from './expressions.ts';
import { inBlock, type Place } from './place.ts';
import { readDeclaredType, readType, withDimensions } from './types.ts';

function readChildren(node: SyntaxNode, place: Place): void {
  for (const child of node.children) read(child, place);
}

function bind(nameNode: SyntaxNode | undefined, value: Expr, place: Place): void {
  if (nameNode) place.scope.bind(nameNode.text, value);
}

function readVariable(declarator: SyntaxNode, declaredType: Expr | undefined, place: Place): void {
  const type = declaredType && withDimensions(declaredType, declarator.field('dimensions'));
  const value = readAs(declarator.field('value'), type ?? UNKNOWN, place);
  bind(declarator.field('name'), type ? initialised(type, value) : value, place);
}

function readForEach(node: SyntaxNode, place: Place): void {
  const items = read(node.field('value'), place);
  bind(node.field('name'), readDeclaredType(node.field('type'), place) ?? element(items), place);
  read(node.field('body'), place);
}

/**
 * A pattern's variables stay bound to the end of the block around it. That covers each place where the compiler lets
 * them be used, as after `if (!(shape instanceof Circle circle)) return;`.
 */
function readPattern(node: SyntaxNode, place: Place): void {
  if (node.type === 'record_pattern') {
    readType(node.children[0], place);
    for (const component of node.child('record_pattern_body')?.children ?? []) readPattern(component, place);
    return;
  }
  const [type, nameNode] = node.children.filter((child) => child.type !== 'modifiers');
  bind(nameNode, readDeclaredType(type, place) ?? UNKNOWN, place);
}

function readSwitchLabel(label: SyntaxNode, subject: Expr, place: Place): void {
  for (const child of label.children) {
    // An enum's constants are named here without their type.
    if (child.type === 'identifier') place.facts.use(place.owner, child.line, member(subject, child.text));
    read(child, place);
  }
}

function readSwitch(node: SyntaxNode, outer: Place): Expr {
  const subject = read(node.field('condition'), outer);
  const isStatement = node.parent?.type === 'block';
  const results: Expr[] = [];
  const place = inBlock(isStatement ? outer : { ...outer, results });
  for (const branch of node.field('body')?.children ?? []) {
    for (const child of branch.children) {
      if (child.type === 'switch_label') readSwitchLabel(child, subject, place);
      else if (branch.type === 'switch_rule') results.push(read(child, place));
      else read(child, place);
    }
  }
  return commonType(results);
}

/** Reads what declares or scopes variables, and walks through the rest. */
export function readStatement(node: SyntaxNode, place: Place): Expr {
  switch (node.type) {
    case 'block':
    case 'constructor_body':
    case 'for_statement':
    case 'try_with_resources_statement':
    case 'catch_clause':
      readChildren(node, inBlock(place));
      break;
    case 'local_variable_declaration': {
      const type = readDeclaredType(node.field('type'), place);
      for (const declarator of node.fields('declarator')) readVariable(declarator, type, place);
      break;
    }
    case 'resource':
      if (node.field('name')) readVariable(node, readDeclaredType(node.field('type'), place), place);
      else readChildren(node, place);
      break;
    case 'enhanced_for_statement':
      readForEach(node, inBlock(place));
      break;
    case 'catch_formal_parameter':
      bind(
        node.field('name'),
        commonType(node.child('catch_type')?.children.map((type) => readType(type, place)) ?? []),
        place,
      );
      break;
    case 'return_statement':
    case 'yield_statement': {
      const value = readAs(node.children[0], place.returns, place);
      place.results?.push(value);
      if (node.type === 'yield_statement' || !place.returned) break;
      place.returned.push(value);
      place.facts.returns(place.owner, node.line, value);
      break;
    }
    case 'instanceof_expression':
      read(node.field('left'), place);
      bind(node.field('name'), readType(node.field('right'), place), place);
      read(node.field('pattern'), place);
      return BOOLEAN;
    case 'type_pattern':
    case 'record_pattern':
      readPattern(node, place);
      break;
    case 'switch_expression':
      return readSwitch(node, place);
    case 'labeled_statement':
      read(node.children[1], place);
      break;
    case 'break_statement':
    case 'continue_statement':
      break;
    default:
      if (node.type in TYPE_KINDS) readTypeDeclaration(node, place);
      else readChildren(node, place);
  }
  return UNKNOWN;
}
