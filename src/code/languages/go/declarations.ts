import { getOrCreate } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, instance, name, parameter, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readValues, specsOf, store } from './assignments.ts';
import { type Context, inBlock } from './context.ts';
import { constraintOf } from './conventions.ts';
import { readBody } from './statements.ts';
import { declareNamed } from './type-declarations.ts';
import { declareTypeParameters, readSignature, readType, simpleNameOf } from './types.ts';

function readFunction(context: Context, node: SyntaxNode): void {
  const { facts, owner } = context;
  const signature = readSignature(context, node);
  facts.at(owner).parameters = signature.parameters;
  facts.at(owner).type = signature.returns;
  const values = signature.parameters.map((_, position) => parameter(owner, position));
  readBody(context, node, signature, values);
}

export function declareFunction(outer: Context, node: SyntaxNode): void {
  const functionName = node.field('name');
  if (!functionName) return;
  const context = inBlock(outer, declareNamed(outer, node, functionName, 'function'));
  declareTypeParameters(context, node);
  readFunction(context, node);
}

function receiverTypeParameters(type: SyntaxNode | undefined): readonly SyntaxNode[] {
  if (type?.type === 'pointer_type') return receiverTypeParameters(type.children[0]);
  return type?.field('type_arguments')?.children ?? [];
}

function declareExtension({ facts, file }: Context, typeName: SyntaxNode, parameterCount: number): number {
  const { text } = typeName;
  const index = facts.declare({
    name: text,
    kind: 'extension',
    parent: 0,
    namespace: file.namespace,
    ...spanOf(typeName),
  });
  const typeArgs = Array.from({ length: parameterCount }, (_, position) => typeParameter(index, position));
  facts.at(index).type = instance(name(text, 0), typeArgs);
  // The constraints are written only where the type is declared.
  facts.at(index).typeParameters = typeArgs.map((_, position) => constraintOf(name(text, 0), position));
  return index;
}

export function declareMethod(outer: Context, node: SyntaxNode): void {
  const methodName = node.field('name');
  const receiver = node.field('receiver')?.children[0];
  const typeName = simpleNameOf(receiver?.field('type'));
  if (!methodName || !receiver || !typeName) return;

  const typeParameters = receiverTypeParameters(receiver.field('type'));
  const extension = getOrCreate(outer.file.extensions, typeName.text, () =>
    declareExtension(outer, typeName, typeParameters.length),
  );
  const context = inBlock(outer, declareNamed(inBlock(outer, extension), node, methodName, 'method'));
  typeParameters.forEach(({ text }, position) => context.scope.bind(text, typeParameter(extension, position)));
  const receiverName = receiver.field('name');
  if (receiverName) context.scope.bind(receiverName.text, context.facts.at(extension).type);
  readFunction(context, node);
}

/** A `const` or `var` declaration at the top level. */
export function declareValues(outer: Context, node: SyntaxNode): void {
  const { facts } = outer;
  const kind = node.type === 'const_declaration' ? 'constant' : 'variable';
  let types: Expr[] = [];
  for (const spec of specsOf(node)) {
    const names = spec.fields('name').filter(({ isNamed }) => isNamed);
    const indexes = names.map((given) => (given.text === '_' ? 0 : declareNamed(outer, spec, given, kind)));
    const context = inBlock(outer, indexes.find((index) => index !== 0) ?? 0);
    const [typeNode, valueList] = [spec.field('type'), spec.field('value')];
    const declaredType = typeNode && readType(context, typeNode);
    const values = readValues(context, valueList, names.length);
    // A constant with neither repeats the one before it.
    if (typeNode || valueList) types = values.map((value) => (declaredType ? written(declaredType, value) : value));

    indexes.forEach((index, position) => {
      if (index === 0) return;
      const value = values[position]!;
      facts.at(index).type = types[position] ?? UNKNOWN;
      if (value.op === 'lambda') facts.at(index).flags |= Flag.Callable;
      else if (kind === 'variable') store(context, spec.line, declared(index), value);
    });
  }
}
