import { Flag, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  declared,
  type Expr,
  parameter,
  parameterOf,
  Protocol,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import { compactType, hasNamesake } from '../frame/signatures.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAttributes } from './attributes.ts';
import { type Context, inBlock, inDeclaration } from './context.ts';
import { declare } from './declarations.ts';
import { read } from './expressions.ts';
import { readAccessors } from './properties.ts';
import { readBody } from './statements.ts';
import { identifier, readType, readTypeParameters } from './types.ts';

const KEYWORD_NAMES: ReadonlyMap<string, string> = new Map([
  ['init_declaration', 'init'],
  ['deinit_declaration', 'deinit'],
  ['subscript_declaration', 'subscript'],
]);

function functionName(node: SyntaxNode): string {
  return KEYWORD_NAMES.get(node.type) ?? identifier(node.field('name'));
}

/** The first name of a parameter is its label. */
function labelOf(written: SyntaxNode): string {
  return `${identifier(written.children[0])}:`;
}

function labelledName(node: SyntaxNode): string | undefined {
  if (!node.child('parameter')) return undefined;
  return `${functionName(node)}(${node.childrenOfType('parameter').map(labelOf).join('')})`;
}

/** Labels are part of a function's name. Types are added only where overloads share those. */
function signatureOf(node: SyntaxNode): string {
  const parameters = node.childrenOfType('parameter');
  if (!hasNamesake(node, labelledName)) return parameters.map(labelOf).join('');
  return parameters.map((written) => labelOf(written) + compactType(written.children.at(-1))).join(',');
}

function readParameters(context: Context, node: SyntaxNode): Parameter[] {
  const parameters: Parameter[] = [];
  node.children.forEach((written, i) => {
    if (written.type !== 'parameter') return;
    const declaredType = readType(context, written.children.at(-1));
    // To its callers, an autoclosure is the value that it gives.
    const isDeferred = declaredType.op === 'signature' && written.text.includes('@autoclosure');
    const type = isDeferred ? declaredType.operands[0]! : declaredType;
    const next = node.children[i + 1];
    const defaultValue = next?.tokenBefore === '=' ? next : undefined;
    read(context, defaultValue, type);
    // A default of `nil` is a bare token, and so is no child.
    const hasDefault = defaultValue ?? node.parts[node.parts.indexOf(written) + 1]?.fills('default_value');
    const arity = written.has('...') ? 'rest' : hasDefault ? 'optional' : 'required';
    const value = arity === 'rest' ? builtin('Array', [type]) : parameter(context.owner, parameters.length);
    context.locals.bind(
      identifier(written.childrenOfType('simple_identifier').at(-1)),
      isDeferred ? declaredType : value,
    );
    parameters.push({ name: identifier(written.children[0]), type, arity });
  });
  return parameters;
}

/** Tells the linker what a subscript, a call and the items of a literal give for the enclosing type. */
function declareOperator({ facts, owner }: Context): void {
  const { name, parent, type, parameters, startLine, endLine } = facts.at(owner);
  const hidden = { parent, startLine, endLine, kind: 'field', flags: Flag.Hidden } as const;
  if (name === 'subscript') facts.declare({ ...hidden, name: Protocol.Index, type });
  if (name === 'callAsFunction')
    facts.declare({ ...hidden, name: Protocol.Call, kind: 'alias', type: declared(owner) });
  if (parameters[0]?.name === 'arrayLiteral')
    facts.declare({ ...hidden, name: Protocol.Element, type: parameters[0].type });
}

/** A function, a method, an initialiser or a subscript. */
export function readFunction(outer: Context, node: SyntaxNode): void {
  const { facts, owner: parent } = outer;
  const name = functionName(node);
  const isMember = parent !== 0 && parent === outer.type;
  const isRequirement = facts.at(parent).kind === 'interface';
  const flags =
    (name === 'init' ? Flag.Constructor : 0) |
    (isRequirement ? Flag.Abstract : 0) |
    (node.has('class') ? Flag.Static : 0);
  const span = spanOf(node, KEYWORD_NAMES.has(node.type) ? node : node.field('name'));
  const kind = isMember ? 'method' : 'function';
  const inner = inDeclaration(
    outer,
    declare(outer, node, { ...span, name, kind, flags, signature: signatureOf(node) }),
  );
  const declaration = facts.at(inner.owner);
  readAttributes(inner, node);
  readTypeParameters(inner, node);
  declaration.parameters = readParameters(inner, node);
  const type =
    name === 'init'
      ? outer.self
      : readType(
          inner,
          node.fields('return_type').findLast((part) => part.isNamed),
        );
  declaration.type = type;
  if (isMember) declareOperator(inner);
  readAccessors(inner, node.child('computed_property'), type);
  readBody({ ...inner, returnType: type }, node.field('body')?.child('statements'));
}

export function closureParameters(node: SyntaxNode): readonly SyntaxNode[] {
  return node.field('type')?.child('lambda_function_type_parameters')?.children ?? [];
}

export function readClosure(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const closure = { type: expectedType, returned: [] };
  const declaredResult = readType(outer, node.field('type')?.field('return_type'));
  const returnType = declaredResult === UNKNOWN ? call(expectedType) : declaredResult;
  const context: Context = { ...inBlock(outer), closure, returnType };
  for (const capture of node.field('captures')?.children ?? []) {
    const value = capture.field('value');
    if (value) context.locals.bind(identifier(capture.field('name')), read(outer, value));
  }
  const types = closureParameters(node).map((written, position) => {
    const type = readType(context, written.field('type'));
    const name = identifier(written.childrenOfType('simple_identifier').at(-1));
    context.locals.bind(name, type === UNKNOWN ? parameterOf(expectedType, position) : type);
    return type;
  });
  return lambdaWith(context.facts, types, () => {
    const value = read(context, node.child('statements'), returnType);
    return declaredResult === UNKNOWN ? union([value, ...closure.returned]) : declaredResult;
  });
}
