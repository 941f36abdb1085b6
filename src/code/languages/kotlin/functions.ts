/** Functions, constructors and properties. */
import { Flag, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  member,
  parameter,
  self,
  Space,
  superOf,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { erased } from '../jvm/file-facts.ts';
import { arrayOf, isString, JvmFlag, STRING } from '../jvm/vocabulary.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { initialisedField, isText, returning } from '../frame/typed-forms.ts';
import { readArguments, recordCall } from './calls.ts';
import { read, readAs } from './expressions.ts';
import {
  declareJvmName,
  hasModifier,
  namespaceOf,
  recordAnnotations,
  visibilityOf,
  withdrawalOf,
} from './modifiers.ts';
import { inBlock, inDeclaration, type Place, withThis } from './place.ts';
import { isType, nameOf, readReceiver, readType, readTypeIn, readTypeParameters, receiverNodeOf } from './types.ts';

const UNIT = builtin('void');

interface ParameterNodes {
  node: SyntaxNode;
  /** A property's annotations are not the parameter's. */
  modifiers: SyntaxNode | undefined;
  isVararg: boolean;
  isOptional: boolean;
  /** A default of `null` has no node. */
  defaultValue: SyntaxNode | undefined;
}

/** A function's list has modifiers and defaults beside its parameters; a primary constructor's has them inside. */
export function parameterNodes(list: SyntaxNode | undefined): ParameterNodes[] {
  const children = list?.children ?? [];
  const tokensByParameter = list?.tokens.join('').split(',') ?? [];
  const found: ParameterNodes[] = [];
  children.forEach((node, i) => {
    if (node.type === 'class_parameter') {
      found.push({
        node,
        modifiers: node.child('binding_pattern_kind') ? undefined : node.child('modifiers'),
        isVararg: hasModifier(node, 'vararg'),
        isOptional: node.has('='),
        defaultValue: node.after('='),
      });
    } else if (node.type === 'parameter') {
      const [before, after] = [children[i - 1], children[i + 1]];
      found.push({
        node,
        modifiers: before?.type === 'parameter_modifiers' ? before : undefined,
        isVararg: before?.type === 'parameter_modifiers' && before.children.some(({ text }) => text === 'vararg'),
        isOptional: tokensByParameter[found.length]?.includes('=') ?? false,
        defaultValue: after?.tokenBefore === '=' ? after : undefined,
      });
    }
  });
  return found;
}

export function signatureOf(nodes: readonly ParameterNodes[], receiver?: SyntaxNode): string {
  const types = nodes.map(
    ({ node, isVararg }) => erased(node.children.find(isType)?.text ?? '') + (isVararg ? '...' : ''),
  );
  return (receiver ? [erased(receiver.text), ...types] : types).join(',');
}

/** Gives `place.owner` its parameters, and binds them. */
export function readParameters(nodes: readonly ParameterNodes[], place: Place): void {
  const { facts, owner, scope } = place;
  facts.at(owner).parameters = nodes.map(
    ({ node, modifiers, isVararg, isOptional, defaultValue }, position): Parameter => {
      const nameNode = node.child('simple_identifier');
      const name = nameNode ? nameOf(nameNode) : '';
      const declaredType = readTypeIn(node, place) ?? UNKNOWN;
      const fallback = readAs(defaultValue, declaredType, place);
      const type = isText(fallback) ? initialisedField(declaredType, fallback, false) : declaredType;
      recordAnnotations(modifiers, place, name);
      scope.bind(name, isVararg ? arrayOf(type) : parameter(owner, position));
      if (isVararg) return { name, type, arity: 'rest' };
      return { name, type, arity: isOptional ? 'optional' : 'required' };
    },
  );
}

/** Returns the value of a body that is an expression. */
export function readBody(body: SyntaxNode | undefined, type: Expr | undefined, place: Place): Expr {
  if (body?.has('=')) return readAs(body.children[0], type ?? UNKNOWN, place);
  read(body, place);
  return UNIT;
}

export function readFunction(node: SyntaxNode, outer: Place): void {
  const { facts, owner } = outer;
  const nameNode = node.child('simple_identifier');
  if (!nameNode) return;
  const [name, body, receiverNode] = [nameOf(nameNode), node.child('function_body'), receiverNodeOf(node, nameNode)];
  const nodes = parameterNodes(node.child('function_value_parameters'));
  const isMember = owner !== 0 && owner === outer.type;
  const bodiless = isMember ? Flag.Abstract : Flag.Forward;
  const flags = visibilityOf(node, outer) | withdrawalOf(node) | (body ? 0 : bodiless);
  const index = facts.declare({
    ...spanOf(node, nameNode),
    name,
    kind: isMember ? 'method' : 'function',
    parent: owner,
    flags,
    signature: signatureOf(nodes, receiverNode),
    namespace: namespaceOf(flags, outer),
  });
  const declaration = facts.at(index);
  const heading = inDeclaration(outer, index);
  declaration.typeParameters = readTypeParameters(node, heading);
  declaration.receiver = readReceiver(receiverNode, heading);
  const place = receiverNode ? withThis(heading, declaration.receiver, name) : heading;
  readParameters(nodes, place);
  const typeNode = node.children.find((child) => child.start > nameNode.start && isType(child));
  const type = typeNode && readType(typeNode, place);
  recordAnnotations(node.child('modifiers'), place);
  const returned: Expr[] = [];
  const value = readBody(body, type, { ...place, returned });
  if (body?.has('=')) {
    returned.push(value);
    facts.returns(index, (body.children[0] ?? body).line, value);
  }
  declaration.type = type ? returning(type, returned) : value;
  declareJvmName(node, index, outer);
}

export function readSecondaryConstructor(node: SyntaxNode, outer: Place): void {
  const { facts, type } = outer;
  const { name } = facts.at(type);
  const list = node.child('function_value_parameters');
  const nodes = parameterNodes(list);
  const flags = visibilityOf(node, outer) | withdrawalOf(node) | Flag.Constructor;
  const index = facts.declare({
    ...spanOf(node, list),
    name,
    kind: 'method',
    parent: type,
    flags,
    signature: signatureOf(nodes),
  });
  const place = inDeclaration(outer, index);
  readParameters(nodes, place);
  const delegation = node.child('constructor_delegation_call');
  if (delegation) {
    const callee = delegation.has('this') ? member(self(type), name, Space.Any) : superOf(type);
    recordCall(callee, readArguments(delegation, place), delegation.line, place);
  }
  read(node.child('statements'), place);
}

/** The getter and setter of a property, which the grammar puts either inside it or after it. */
function accessorsOf(property: SyntaxNode, following: readonly SyntaxNode[]): SyntaxNode[] {
  const isAccessor = ({ type }: SyntaxNode): boolean => type === 'getter' || type === 'setter';
  const end = following.findIndex((node) => !isAccessor(node));
  return [...property.children.filter(isAccessor), ...(end < 0 ? following : following.slice(0, end))];
}

function readAccessor(accessor: SyntaxNode, type: Expr | undefined, outer: Place): Expr {
  const place = inBlock(outer);
  const property = declared(place.owner);
  place.scope.bind('field', property);
  const value = accessor.child('parameter_with_optional_type')?.child('simple_identifier');
  if (value) place.scope.bind(nameOf(value), property);
  return readBody(accessor.child('function_body'), type, place);
}

/** What a variable or a property is initialised with or delegated to. */
export function readInitialiser(node: SyntaxNode, type: Expr | undefined, place: Place): Expr | undefined {
  const [value, delegate] = [node.after('='), node.child('property_delegate')];
  if (!delegate) return value && readAs(value, type ?? UNKNOWN, place);
  return unwrap(read(delegate.children[0], place));
}

/** `following` are the members after it. `initialising` also sees the primary constructor's parameters. */
export function readProperty(
  node: SyntaxNode,
  following: readonly SyntaxNode[],
  outer: Place,
  initialising: Place,
): void {
  const { facts, owner } = outer;
  const variable = node.child('variable_declaration');
  const nameNode = variable?.child('simple_identifier');
  if (!variable || !nameNode) return;
  const accessors = accessorsOf(node, following);
  const flags = visibilityOf(node, outer) | JvmFlag.Property;
  const variableKind = owner === 0 ? 'variable' : 'field';
  const index = facts.declare({
    ...spanOf(accessors.at(-1) ?? node, nameNode, node),
    name: nameOf(nameNode),
    kind: hasModifier(node, 'const') ? 'constant' : variableKind,
    parent: owner,
    flags,
    namespace: namespaceOf(flags, outer),
  });
  const property = facts.at(index);
  const heading = inDeclaration(outer, index);
  const receiverNode = receiverNodeOf(node, nameNode);
  property.typeParameters = readTypeParameters(node, heading);
  property.receiver = readReceiver(receiverNode, heading);
  const place = receiverNode ? withThis(heading, property.receiver, property.name) : heading;
  recordAnnotations(node.child('modifiers'), place);
  const type = readTypeIn(variable, place);
  const value = readInitialiser(node, type, receiverNode ? place : inDeclaration(initialising, index));
  if (value) storeFunction(declared(index), value, node.line, place);
  const results = accessors.map((accessor) => readAccessor(accessor, type, place));
  const given = value ?? results[accessors.findIndex((accessor) => accessor.type === 'getter')];
  const isConstant = node.child('binding_pattern_kind')?.text === 'val';
  const known = type ?? (given && isString(given) ? STRING : undefined);
  property.type = known ? initialisedField(known, given, isConstant) : (given ?? UNKNOWN);
  declareJvmName(node, index, outer);
}

/** Records what is put into a property, if it may be a function. */
export function storeFunction(slot: Expr, value: Expr, line: number, { facts, owner }: Place): void {
  const isReference = (value.op === 'name' || value.op === 'member') && value.position === Space.Call;
  if (value.op === 'lambda' || value.op === 'parameter' || isReference) facts.store(owner, line, slot, value);
}
