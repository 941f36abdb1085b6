/** Types, with the members of interfaces and of type literals. */
import type * as ast from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import {
  call,
  construct,
  declared,
  element,
  type Expr,
  index,
  instance,
  intersection,
  member,
  moduleAt,
  name,
  named,
  parameterOf,
  Protocol,
  record,
  self,
  Space,
  special,
  tuple,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { ScriptFlag, Special } from '../conventions.ts';
import { declareOverloads, walkSignature } from './functions.ts';
import { is, keyName, type MaybeNode, nameAt } from './nodes.ts';
import { bindTypeParameters } from './patterns.ts';
import { arrayOf, BOOLEAN, NUMBER, OPAQUE, STRING, typeOfLiteral } from './values.ts';
import type { Grammar, Placement, Walk } from './walk.ts';

/** A property of an inline type that may hold a callback needs a declaration, through which it can be followed. */
const CALLBACK_NAME = /^(on|set|handle|render)[A-Z]/;
const METHOD_ROLES = { method: Flag.Abstract, get: Flag.Getter, set: ScriptFlag.Local };
const KEEPS_MEMBERS = /^(?:Readonly|Partial|Required|Pick|Omit|NonNullable|Exclude|Extract|NoInfer)$/;

const parameterList = (type: Expr): Expr => tuple([0, 1, 2, 3].map((position) => parameterOf(type, position)));

/** The other standard utility types, by what they make of their first argument. */
const UTILITY_TYPES = new Map<string, (type: Expr) => Expr>([
  ['ReturnType', call],
  ['InstanceType', construct],
  ['Awaited', unwrap],
  ['Parameters', parameterList],
  ['ConstructorParameters', parameterList],
]);

/** What a type's name denotes. `root` is the module of `import('…').Name`. */
function typeNamed(walk: Walk, node: ast.Node, root?: Expr): Expr {
  const space = root ? Space.Any : Space.Type;
  if (node.type === 'TSQualifiedName') return member(typeNamed(walk, node.left, root), node.right.name, space);
  if (node.type === 'MemberExpression' && !node.computed)
    return member(typeNamed(walk, node.object), node.property.name, space);
  if (node.type !== 'Identifier') return UNKNOWN;
  if (root) return member(root, node.name, space);
  const binding = walk.scope.find(node.name, 'types');
  return binding ? walk.read(binding, node.name) : name(node.name, walk.container, space);
}

function typeReference(walk: Walk, node: ast.Node, list: ast.TSTypeParameterInstantiation | null): Expr {
  const args = walk.typeArguments(list);
  if (node.type === 'Identifier' && args[0] && !walk.scope.find(node.name, 'types')) {
    const type = KEEPS_MEMBERS.test(node.name) ? args[0] : UTILITY_TYPES.get(node.name)?.(args[0]);
    if (type) return type;
  }
  const type = typeNamed(walk, node);
  if (type.op !== 'name' && type.op !== 'member' && type.op !== 'declared') return type;
  if (args[0] && type.text === 'ComponentProps') return special(Special.Props, [args[0]]);
  return args[0] && type.text === 'PropsWithChildren' ? args[0] : instance(walk.use(node, type), args);
}

function importedType(walk: Walk, { source, qualifier }: ast.TSImportType): Expr {
  const module = walk.import(source, moduleAt(source.value));
  return qualifier ? typeNamed(walk, qualifier, module) : module;
}

function propertyType(walk: Walk, node: ast.TSPropertySignature, key: string, parent: number, flags: number): Expr {
  const holdsCallback = node.typeAnnotation?.typeAnnotation.type === 'TSFunctionType' || CALLBACK_NAME.test(key);
  if (!parent && !holdsCallback) return walk.type(node.typeAnnotation);
  const hiding = parent ? 0 : Flag.Hidden;
  const field = walk.declare(nameAt(key, node.key), 'field', parent || walk.owner, node, flags | hiding);
  walk.within(field, () => walk.setType(field, walk.type(node.typeAnnotation)));
  return declared(field);
}

/** The members that have a name, as `named` fields. Those of a `parent` are symbols, and so is every method. */
function namedMembers(walk: Walk, nodes: readonly ast.TSSignature[], parent: number, flags: number): Expr[] {
  const fields: Expr[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]!;
    const key = 'key' in node ? keyName(node) : undefined;
    if (key === undefined) continue;
    if (node.type === 'TSPropertySignature') fields.push(named(key, propertyType(walk, node, key, parent, flags)));
    if (node.type !== 'TSMethodSignature') continue;
    // The signatures of one method stand together.
    const overloads = [node];
    for (let next = nodes[i + 1]; next?.type === 'TSMethodSignature'; next = nodes[++i + 1]) {
      if (next.kind !== 'method' || keyName(next) !== key) break;
      overloads.push(next);
    }
    const span = { start: node.start, end: nodes[i]!.end };
    const role = METHOD_ROLES[node.kind];
    const method = walk.declare(nameAt(key, node.key), 'method', parent || walk.owner, span, flags | role);
    walk.within(method, () => walkSignature(walk, node, method));
    if (overloads.length > 1 && (flags & ScriptFlag.Local) === 0) declareOverloads(walk, method, overloads);
    fields.push(named(key, declared(method)));
  }
  return fields;
}

export function defineInterface(walk: Walk, node: ast.TSInterfaceDeclaration, placement: Placement): void {
  const parent = walk.define(node.id, 'interface', placement);
  walk.inScope(() => {
    walk.owner = parent;
    walk.openClass = { index: parent, members: new Map() };
    bindTypeParameters(walk, node, parent);
    walk.facts.at(parent).bases = node.extends.map((base) => walk.type(base));
    namedMembers(walk, node.body.body, parent, 0);
    for (const part of node.body.body) {
      if (part.type === 'TSIndexSignature') {
        const field = walk.declare(nameAt(Protocol.Index, part), 'field', parent, part, Flag.Hidden);
        walk.setType(field, walk.type(part.typeAnnotation));
      } else if (!('key' in part)) {
        const method = walk.declare(nameAt(Protocol.Call, part), 'method', parent, part, Flag.Hidden | Flag.Forward);
        walkSignature(walk, part, method);
      }
    }
  });
}

/** Gives each `infer` in a pattern the part of `type` that stands in its place. */
function bindInferred(walk: Walk, node: MaybeNode, type: Expr): void {
  if (node?.type === 'TSInferType') walk.bind(node.typeParameter.name.name, type, 'types');
  else if (node?.type === 'TSArrayType') bindInferred(walk, node.elementType, element(type));
  else if (node?.type === 'TSTupleType')
    node.elementTypes.forEach((item, i) => bindInferred(walk, item, index(type, i)));
  else if (is(node, 'TSTypeAnnotation', 'Identifier')) bindInferred(walk, node.typeAnnotation, type);
  else if (node?.type === 'TSTypeLiteral') for (const part of node.members) bindInferred(walk, part, type);
  else if (node?.type === 'TSPropertySignature')
    bindInferred(walk, node.typeAnnotation, member(type, keyName(node) ?? ''));
  else if (is(node, 'TSFunctionType', 'TSConstructorType')) {
    bindInferred(walk, node.returnType, call(type));
    node.params.forEach((param, position) => bindInferred(walk, param, parameterOf(type, position)));
  }
}

function isOpenEnded(node: ast.TSTupleElement): boolean {
  return node.type === 'TSNamedTupleMember' ? isOpenEnded(node.elementType) : node.type === 'TSRestType';
}

const innerType = (walk: Walk, node: { typeAnnotation: ast.Node }, alias: number): Expr =>
  walk.type(node.typeAnnotation, alias);

export const types: Grammar['types'] = {
  TSStringKeyword: () => STRING,
  TSTemplateLiteralType: () => STRING,
  TSNumberKeyword: () => NUMBER,
  TSBooleanKeyword: () => BOOLEAN,
  TSBigIntKeyword: () => OPAQUE,
  TSSymbolKeyword: () => OPAQUE,
  TSLiteralType: (_, { literal }) => (literal.type === 'Literal' ? typeOfLiteral(literal.value) : OPAQUE),
  TSThisType: ({ openClass }) => (openClass ? self(openClass.index) : UNKNOWN),
  TSTypeReference: (walk, node) => typeReference(walk, node.typeName, node.typeArguments),
  TSClassImplements: (walk, node) => typeReference(walk, node.expression, node.typeArguments),
  TSInterfaceHeritage: (walk, node) => typeReference(walk, node.expression, node.typeArguments),
  TSImportType: (walk, node) => instance(importedType(walk, node), walk.typeArguments(node.typeArguments)),
  TSTypeQuery: (walk, node) =>
    node.exprName.type === 'TSImportType'
      ? importedType(walk, node.exprName)
      : walk.use(node, walk.pathValue(node.exprName)),
  TSTypeAnnotation: innerType,
  TSOptionalType: innerType,
  TSJSDocNullableType: innerType,
  TSJSDocNonNullableType: innerType,
  TSFunctionType: (walk, node) => walkSignature(walk, node),
  TSConstructorType: (walk, node) => walkSignature(walk, node),
  TSArrayType: (walk, node) => arrayOf(walk.type(node.elementType)),
  TSRestType: (walk, node) => element(walk.type(node.typeAnnotation)),
  TSNamedTupleMember: (walk, node) => walk.type(node.elementType),
  TSTupleType(walk, { elementTypes }) {
    const items = elementTypes.map((item) => walk.type(item));
    return elementTypes.some(isOpenEnded) ? arrayOf(union(items)) : tuple(items);
  },
  TSUnionType: (walk, node, alias) => union(node.types.map((option) => walk.type(option, alias))),
  // In `Omit<Base, 'x'> & { x: X }` the later part counts, but a type parameter is more exact than what is added to it.
  TSIntersectionType(walk, node, alias) {
    const parts = node.types.map((part) => walk.type(part, alias));
    return intersection([...parts.filter(({ op }) => op === 'typeParameter'), ...parts.toReversed()]);
  },
  TSTypeLiteral(walk, { members }, alias) {
    const fields = namedMembers(walk, members, alias, ScriptFlag.Local);
    for (const part of members) {
      if (part.type === 'TSIndexSignature') fields.push(named(Protocol.Index, walk.type(part.typeAnnotation)));
      else if (!('key' in part)) fields.push(named(Protocol.Call, walkSignature(walk, part)));
    }
    return record(fields);
  },
  TSTypeOperator(walk, node) {
    const operand = walk.type(node.typeAnnotation);
    return node.operator === 'readonly' ? operand : STRING;
  },
  TSIndexedAccessType(walk, { objectType, indexType }) {
    const object = walk.type(objectType);
    if (indexType.type === 'TSLiteralType' && indexType.literal.type === 'Literal') {
      const { value } = indexType.literal;
      return typeof value === 'number' ? index(object, value) : member(object, String(value));
    }
    walk.type(indexType);
    return indexType.type === 'TSNumberKeyword' ? element(object) : index(object);
  },
  // `{ [K in keyof T]: T[K] }` has the members of `T`. Any other mapped type is a table of its values.
  TSMappedType: (walk, node) =>
    walk.inScope(() => {
      walk.bind(node.key.name, STRING, 'types');
      walk.type(node.constraint);
      const value = walk.type(node.typeAnnotation);
      const copied = value.op === 'instance' ? value.operands[1] : value;
      return copied?.op === 'index' ? copied.operands[0]! : record([named(Protocol.Index, value)]);
    }),
  TSConditionalType: (walk, node) =>
    walk.inScope(() => {
      const checked = walk.type(node.checkType);
      walk.type(node.extendsType);
      bindInferred(walk, node.extendsType, checked);
      return union([walk.type(node.trueType), walk.type(node.falseType)]);
    }),
  TSInferType(walk, node) {
    bindInferred(walk, node, UNKNOWN);
    return UNKNOWN;
  },
  TSTypePredicate(walk, node) {
    walk.type(node.typeAnnotation);
    return BOOLEAN;
  },
};
