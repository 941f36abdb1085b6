import { type DeclarationKind, Flag } from '../../facts/declaration.ts';
import { call, declared, type Expr, name as nameOf, Protocol, UNKNOWN } from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Context, inBlock } from './context.ts';
import { EMBEDDED_FIELDS, interfaceMethods, isExported } from './conventions.ts';
import { textOf, unescaped } from './literals.ts';
import { declareTypeParameters, readSignature, readType, simpleNameOf } from './types.ts';

const TAG = /([^\s:"]+):"((?:[^"\\]|\\.)*)"/g;
const KINDS: Readonly<Record<string, DeclarationKind>> = { struct_type: 'class', interface_type: 'interface' };

/** Declares `name`, which stands in `node`. What is declared at the top level is published to the package. */
export function declareNamed(
  { facts, file, owner }: Context,
  node: SyntaxNode,
  name: SyntaxNode,
  kind: DeclarationKind,
): number {
  const { text } = name;
  const namespace = owner === 0 ? file.namespace : undefined;
  const flags = isExported(text) ? Flag.Exported : 0;
  return facts.declare({ name: text, kind, parent: owner, flags, namespace, ...spanOf(node, name) });
}

/** Each `key:"value"` of a field's tag is the annotation `key("value")`. */
function annotateField({ facts }: Context, field: number, tag: SyntaxNode | undefined): void {
  if (!tag) return;
  for (const [, key, value] of textOf(tag).matchAll(TAG)) {
    facts.annotate(field, tag.line, call(nameOf(key!, 0), [literal(UNKNOWN, unescaped(value!), tag.line)]));
  }
}

/** Returns the embedded types. */
function declareFields(context: Context, struct: SyntaxNode): Expr[] {
  const { facts } = context;
  const embedded: Expr[] = [];
  for (const node of struct.children[0]?.children ?? []) {
    const type = readType(context, node.field('type'));
    const names = node.fields('name');
    for (const name of names) {
      if (name.text === '_') continue;
      const index = declareNamed(context, node, name, 'field');
      facts.at(index).type = type;
      annotateField(context, index, node.field('tag'));
    }

    const implied = names.length === 0 ? simpleNameOf(node.field('type')) : undefined;
    if (!implied) continue;
    // It is no symbol, or it would be a second definition of its type's name.
    const index = declareNamed(context, node, implied, 'field');
    Object.assign(facts.at(index), { type, flags: Flag.Hidden, namespace: EMBEDDED_FIELDS });
    annotateField(context, index, node.field('tag'));
    embedded.push(type);
  }
  return embedded;
}

/** Returns the embedded interfaces. */
function declareInterfaceMethods(context: Context, body: SyntaxNode): Expr[] {
  for (const node of body.childrenOfType('method_elem')) {
    const name = node.field('name');
    if (!name) continue;
    const index = declareNamed(context, node, name, 'method');
    const { parameters, returns } = readSignature(inBlock(context, index), node);
    const method = context.facts.at(index);
    method.flags |= Flag.Abstract;
    method.parameters = parameters;
    method.type = returns;
    method.namespace = interfaceMethods(method.name, parameters.length, context.file.namespace);
  }
  return body.childrenOfType('type_elem').map((node) => readType(context, node));
}

/** `type Name Underlying` can be indexed, ranged over, selected from and called as the underlying type can. */
function declareUnderlying(context: Context, node: SyntaxNode): Expr[] {
  const type = readType(context, node);
  if (type.op !== 'signature') return [type];
  const { facts, owner } = context;
  facts.declare({ name: Protocol.Call, kind: 'field', parent: owner, flags: Flag.Hidden, type, ...spanOf(node) });
  return [];
}

function declareType(outer: Context, spec: SyntaxNode): void {
  const [name, body] = [spec.field('name'), spec.field('type')];
  if (!name || !body) return;
  const isAlias = spec.type === 'type_alias';
  const kind = isAlias ? 'type' : (KINDS[body.type] ?? 'type');
  const index = declareNamed(outer, spec, name, kind);
  if (outer.owner !== 0) outer.scope.bind(name.text, declared(index));

  const context = inBlock(outer, index);
  const declaration = context.facts.at(index);
  declareTypeParameters(context, spec);
  if (isAlias) {
    declaration.flags |= Flag.Transparent;
    declaration.type = readType(context, body);
  } else if (kind === 'class') declaration.bases = declareFields(context, body);
  else if (kind === 'interface') declaration.bases = declareInterfaceMethods(context, body);
  else declaration.bases = declareUnderlying(context, body);
}

export function declareTypes(context: Context, node: SyntaxNode): void {
  for (const spec of node.children) declareType(context, spec);
}
