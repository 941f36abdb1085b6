import { uniqueBy } from '../../../base/collections.ts';
import { Flag, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  element,
  type Expr,
  member,
  parameter,
  parameterOf,
  Space,
  superOf,
  union,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import { compactType, hasNamesake } from '../frame/signatures.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialised, returning } from '../frame/typed-forms.ts';
import { readAttributes, readCall } from './calls.ts';
import { type Context, inBlock, inDeclaration } from './context.ts';
import { flagsOf, hasModifier } from './declarations.ts';
import { read } from './expressions.ts';
import { readResult } from './statements.ts';
import { readType, readTypeParameters, simpleName } from './types.ts';
import { CSharpFlag, Published } from './vocabulary.ts';

interface WrittenParameter {
  node: SyntaxNode;
  nameNode: SyntaxNode;
  type: Expr;
  typeText: string;
  arity: Parameter['arity'];
  isReceiver: boolean;
}

function writtenParameters(context: Context, list: SyntaxNode | undefined): WrittenParameter[] {
  if (!list) return [];
  // The grammar leaves the parts of a `params` parameter directly in the list.
  return [...list.childrenOfType('parameter'), list].flatMap((node): WrittenParameter[] => {
    const [nameNode, typeNode] = [node.field('name'), node.field('type')];
    if (!nameNode) return [];
    const arity = node === list ? 'rest' : node.has('=') ? 'optional' : 'required';
    const [type, typeText] = [readType(context, typeNode), compactType(typeNode)];
    return [{ node, nameNode, type, typeText, arity, isReceiver: hasModifier(node, 'this') }];
  });
}

/** Gives `context.owner` its parameters, and binds them. */
export function readParameters(context: Context, list: SyntaxNode | undefined): WrittenParameter[] {
  const { facts, owner, locals } = context;
  // Both branches of an `#if` may declare the same parameter.
  const written = uniqueBy(writtenParameters(context, list), ({ nameNode }) => nameNode.text);
  const parameters: Parameter[] = [];
  for (const { node, nameNode, type: declaredType, arity, isReceiver } of written) {
    const name = simpleName(nameNode);
    const type = arity === 'optional' ? initialised(declaredType, read(context, node.after('='))) : declaredType;
    locals.bind(name, isReceiver || arity === 'rest' ? type : parameter(owner, parameters.length));
    if (isReceiver) facts.at(owner).receiver = type;
    // `params` takes its items one by one, or all at once.
    else parameters.push({ name, arity, type: arity === 'rest' ? union([element(type), type]) : type });
  }
  facts.at(owner).parameters = parameters;
  return written;
}

function functionName(node: SyntaxNode): string | undefined {
  if (node.type === 'operator_declaration') return `operator ${node.field('operator')?.text ?? ''}`;
  if (node.type === 'conversion_operator_declaration') return `operator ${node.field('type')?.text ?? ''}`;
  const nameNode = node.field('name');
  if (!nameNode) return undefined;
  if (node.type === 'destructor_declaration') return `~${nameNode.text}`;
  const isInitialiser = node.type === 'constructor_declaration' && hasModifier(node, 'static');
  return isInitialiser ? `static ${nameNode.text}` : simpleName(nameNode);
}

function functionFlags(context: Context, node: SyntaxNode): number {
  if (node.type === 'local_function_statement') return 0;
  const flags = flagsOf(context, node);
  if (node.type === 'constructor_declaration') return flags | Flag.Constructor;
  if (node.field('body')) return flags;
  if (flags & CSharpFlag.Partial) return flags | Flag.Forward;
  return context.facts.at(context.owner).kind === 'interface' ? flags | Flag.Abstract : flags;
}

function readConstructorInitialiser(context: Context, node: SyntaxNode): void {
  const { facts, type } = context;
  const callee = node.has('base') ? superOf(type) : member(context.self, facts.at(type).name, Space.Call);
  readCall(context, callee, node.child('argument_list'), node.line);
}

/** The grammar predates `extension(T value) { … }`, and takes it for a constructor with local functions. */
function readExtensionBlock(outer: Context, node: SyntaxNode): void {
  const context = inBlock(outer);
  const [receiver] = writtenParameters(context, node.field('parameters'));
  if (receiver) context.locals.bind(simpleName(receiver.nameNode), receiver.type);
  for (const method of node.field('body')?.childrenOfType('local_function_statement') ?? []) {
    readFunction(context, method, receiver?.type);
  }
}

/** A method, a constructor, an operator or a local function. */
export function readFunction(outer: Context, node: SyntaxNode, receiver?: Expr): void {
  const { facts, owner: parent } = outer;
  const name = functionName(node);
  if (name === undefined) return;
  if (name === 'extension' && node.type === 'constructor_declaration') return readExtensionBlock(outer, node);
  const kind = node.type === 'local_function_statement' && !receiver ? 'function' : 'method';
  const flags = receiver ? flagsOf(outer, node) : functionFlags(outer, node);
  const owner = facts.declare({ ...spanOf(node, node.field('name')), name, kind, parent, flags, receiver });
  const declaration = facts.at(owner);
  const inner = inDeclaration(outer, owner);
  readTypeParameters(inner, node);
  readAttributes(inner, node);
  const parameters = readParameters(inner, node.field('parameters'));
  if (hasNamesake(node, functionName)) declaration.signature = parameters.map(({ typeText }) => typeText).join(',');
  if (declaration.receiver !== UNKNOWN) {
    declaration.flags &= ~Flag.Static;
    declaration.namespace = Published.ExtensionMethods;
  }
  const type = (declaration.type = readType(inner, node.field('returns') ?? node.field('type')));
  for (const { node: written, nameNode } of parameters) readAttributes(inner, written, simpleName(nameNode));
  const returned: Expr[] = [];
  const context = { ...inner, returned, returnType: hasModifier(node, 'async') ? unwrap(type) : type };
  const initialiser = node.child('constructor_initializer');
  if (initialiser) readConstructorInitialiser(context, initialiser);
  const body = node.field('body');
  if (body?.type === 'arrow_expression_clause') readResult(context, body.children[0]);
  else read(context, body);
  declaration.type = returning(type, returned);
}

export function lambdaParameters(node: SyntaxNode): readonly SyntaxNode[] {
  const list = node.field('parameters');
  return list?.type === 'implicit_parameter' ? [list] : (list?.children ?? []);
}

export function readLambda(outer: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const returned: Expr[] = [];
  const context = { ...inBlock(outer), returned, isInLambda: true, returnType: call(expectedType) };
  const types = lambdaParameters(node).map((written, position) => {
    const type = readType(context, written.field('type'));
    const value = type === UNKNOWN ? parameterOf(expectedType, position) : type;
    context.locals.bind(simpleName(written.field('name') ?? written), value);
    return type;
  });
  return lambdaWith(context.facts, types, () => {
    const value = read(context, node.field('body') ?? node.child('block'), context.returnType);
    const result = union([value, ...returned]);
    return hasModifier(node, 'async') ? builtin('Task', [result]) : result;
  });
}
