import { declared, type Expr, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAttributes, wrappedType } from './attributes.ts';
import { type Context, inBlock, inDeclaration } from './context.ts';
import { declare } from './declarations.ts';
import { read, store } from './expressions.ts';
import { bindPattern } from './patterns.ts';
import { readBody } from './statements.ts';
import { identifier, readType } from './types.ts';

/** One of the names that a `let` or a `var` introduces. */
interface Binding {
  pattern: SyntaxNode;
  annotation?: SyntaxNode;
  value?: SyntaxNode;
  accessors?: SyntaxNode;
}

function bindingsOf(node: SyntaxNode): Binding[] {
  const bindings: Binding[] = [];
  for (const child of node.children) {
    const last = bindings.at(-1);
    if (child.type === 'pattern') bindings.push({ pattern: child });
    else if (last && child.type === 'type_annotation') last.annotation = child;
    else if (last && child.fills('value')) last.value = child;
    else if (last && (child.type === 'computed_property' || child.type === 'willset_didset_block')) {
      last.accessors = child;
    }
  }
  return bindings;
}

/** The body of a computed property or a subscript, or a property's observers. */
export function readAccessors(outer: Context, node: SyntaxNode | undefined, type: Expr): void {
  for (const accessor of node?.children ?? []) {
    const context = { ...inBlock(outer), returnType: type };
    const explicitName = accessor.child('simple_identifier')?.text;
    if (accessor.type === 'statements') readBody(context, accessor);
    else {
      context.locals.bind(explicitName ?? (accessor.type === 'didset_clause' ? 'oldValue' : 'newValue'), type);
      readBody(context, accessor.child('statements'));
    }
  }
}

export function readLocals(context: Context, node: SyntaxNode): void {
  for (const { pattern, annotation, value, accessors } of bindingsOf(node)) {
    const type = readType(context, annotation);
    const initial = read(context, value, type);
    bindPattern(context, pattern, type === UNKNOWN ? initial : written(type, initial), true);
    readAccessors(context, accessors, type);
  }
}

/** The properties of a type, or the variables of a file. */
export function readProperties(outer: Context, node: SyntaxNode): void {
  const { facts } = outer;
  const globalKind = node.child('value_binding_pattern')?.text === 'let' ? 'constant' : 'variable';
  const kind = outer.type === 0 ? globalKind : 'field';
  for (const { pattern, annotation, value, accessors } of bindingsOf(node)) {
    const nameNode = pattern.field('bound_identifier');
    if (!nameNode) {
      bindPattern(outer, pattern, read(outer, value), true);
      continue;
    }
    const owner = declare(outer, node, { ...spanOf(node, nameNode), name: identifier(nameNode), kind });
    const context = inDeclaration(outer, owner);
    readAttributes(context, node);
    const type = annotation || value ? readType(context, annotation) : wrappedType(context);
    const initial = read(context, value, type);
    facts.at(owner).type = type === UNKNOWN ? initial : written(type, initial);
    store(context, node.line, declared(owner), initial);
    readAccessors(context, accessors, facts.at(owner).type);
  }
}
