import type {
  Node,
  TSClassImplements,
  TSImportType,
  TSIndexedAccessType,
  TSInterfaceHeritage,
  TSMappedType,
  TSTupleElement,
  TSType,
  TSTypeAnnotation,
  TSTypeParameterInstantiation,
} from 'oxc-parser';
import {
  call,
  construct,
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
  signature,
  Space,
  special,
  tuple,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { Special } from '../conventions.ts';
import { pathValue } from './expressions.ts';
import type { SignatureNode } from './functions.ts';
import { keyName } from './nodes.ts';
import { bindParameters, bindTypeParameters } from './parameters.ts';
import { arrayOf, BOOLEAN, NUMBER, OPAQUE, STRING, typeOfLiteral } from './primitives.ts';
import { typeLiteral } from './type-members.ts';
import type { Walk } from './walk.ts';

const NONE: readonly Expr[] = [];
const same = (type: Expr): Expr => type;
const parameterList = (type: Expr): Expr => tuple([0, 1, 2, 3].map((position) => parameterOf(type, position)));

/** The standard utility types, by what they do to their first argument's members. */
const UTILITY_TYPES = new Map<string, (type: Expr) => Expr>([
  ...['Readonly', 'Partial', 'Required', 'Pick', 'Omit', 'NonNullable', 'Exclude', 'Extract', 'NoInfer'].map(
    (utility) => [utility, same] as const,
  ),
  ['ReturnType', (type) => call(type)],
  ['InstanceType', (type) => construct(type)],
  ['Awaited', unwrap],
  ['Parameters', parameterList],
  ['ConstructorParameters', parameterList],
]);

export function annotatedType(walk: Walk, annotation: TSTypeAnnotation | null | undefined): Expr {
  return annotation ? typeOf(walk, annotation.typeAnnotation) : UNKNOWN;
}

export function typeArgumentsOf(walk: Walk, list: TSTypeParameterInstantiation | null | undefined): readonly Expr[] {
  return list ? list.params.map((node) => typeOf(walk, node)) : NONE;
}

/** What a type's name denotes. `root` is the module of `import('…').Name`. */
function typeNamed(walk: Walk, node: Node, root?: Expr): Expr {
  switch (node.type) {
    case 'Identifier': {
      if (root) return member(root, node.name, Space.Any);
      const binding = walk.scope.findType(node.name);
      return binding ? walk.read(binding, node.name) : name(node.name, walk.container, Space.Type);
    }
    case 'TSQualifiedName':
      return member(typeNamed(walk, node.left, root), node.right.name, root ? Space.Any : Space.Type);
    case 'MemberExpression':
      if (node.computed) return UNKNOWN;
      return member(typeNamed(walk, node.object), node.property.name, Space.Type);
    default:
      return UNKNOWN;
  }
}

function typeReference(walk: Walk, node: Node, list: TSTypeParameterInstantiation | null): Expr {
  const args = typeArgumentsOf(walk, list);
  if (node.type === 'Identifier' && args[0] && !walk.scope.findType(node.name)) {
    const utility = UTILITY_TYPES.get(node.name);
    if (utility) return utility(args[0]);
  }
  const type = typeNamed(walk, node);
  if (type.op !== 'name' && type.op !== 'member' && type.op !== 'declared') return type;
  if (args[0] && type.text === 'ComponentProps') return special(Special.Props, [args[0]]);
  if (args[0] && type.text === 'PropsWithChildren') return args[0];
  walk.use(node, type);
  return instance(type, args);
}

export function heritageType(walk: Walk, node: TSClassImplements | TSInterfaceHeritage): Expr {
  return typeReference(walk, node.expression, node.typeArguments);
}

export function functionType(walk: Walk, node: SignatureNode): Expr {
  const outerSelf = walk.self;
  const type = walk.inBlock(() => {
    bindTypeParameters(walk, node.typeParameters, 0);
    const parameters = bindParameters(walk, node.params, 0).map((parameter) => parameter.type);
    return signature(parameters, annotatedType(walk, node.returnType));
  });
  walk.self = outerSelf;
  return type;
}

function indexedType(walk: Walk, { objectType, indexType }: TSIndexedAccessType): Expr {
  const object = typeOf(walk, objectType);
  if (indexType.type === 'TSLiteralType' && indexType.literal.type === 'Literal') {
    const { value } = indexType.literal;
    return typeof value === 'number' ? index(object, value) : member(object, String(value));
  }
  typeOf(walk, indexType);
  return indexType.type === 'TSNumberKeyword' ? element(object) : index(object);
}

/** `{ [K in keyof T]: T[K] }` has the members of `T`. Any other mapped type is a table of its values. */
function mappedType(walk: Walk, node: TSMappedType): Expr {
  return walk.inBlock(() => {
    walk.bind(node.key.name, STRING, 'types');
    typeOf(walk, node.constraint);
    const value = node.typeAnnotation ? typeOf(walk, node.typeAnnotation) : UNKNOWN;
    const copied = value.op === 'instance' ? value.operands[1] : value;
    return copied?.op === 'index' ? copied.operands[0]! : record([named(Protocol.Index, value)]);
  });
}

function tupleType(walk: Walk, nodes: readonly TSTupleElement[]): Expr {
  let isOpenEnded = false;
  const itemType = (node: TSTupleElement): Expr => {
    if (node.type === 'TSNamedTupleMember') return itemType(node.elementType);
    if (node.type === 'TSOptionalType') return typeOf(walk, node.typeAnnotation);
    if (node.type !== 'TSRestType') return typeOf(walk, node);
    isOpenEnded = true;
    return element(itemType(node.typeAnnotation));
  };
  const items = nodes.map(itemType);
  return isOpenEnded ? arrayOf(union(items)) : tuple(items);
}

/** In `Omit<Base, 'x'> & { x: X }` the later part counts, but a type parameter is more exact than what is added to it. */
function intersectionType(parts: readonly Expr[]): Expr {
  return intersection([...parts.filter(({ op }) => op === 'typeParameter'), ...parts.toReversed()]);
}

/** Gives each `infer` in a pattern the part of `type` that stands in its place. */
function bindInferred(walk: Walk, pattern: TSTupleElement | undefined, type: Expr): void {
  if (pattern?.type === 'TSInferType') walk.bind(pattern.typeParameter.name.name, type, 'types');
  else if (pattern?.type === 'TSArrayType') bindInferred(walk, pattern.elementType, element(type));
  else if (pattern?.type === 'TSTupleType') {
    pattern.elementTypes.forEach((item, position) => bindInferred(walk, item, index(type, position)));
  } else if (pattern?.type === 'TSFunctionType' || pattern?.type === 'TSConstructorType') {
    bindInferred(walk, pattern.returnType.typeAnnotation, call(type));
    pattern.params.forEach((param, position) => {
      if (param.type === 'Identifier')
        bindInferred(walk, param.typeAnnotation?.typeAnnotation, parameterOf(type, position));
    });
  } else if (pattern?.type === 'TSTypeLiteral') {
    for (const part of pattern.members) {
      if (part.type !== 'TSPropertySignature') continue;
      bindInferred(walk, part.typeAnnotation?.typeAnnotation, member(type, keyName(part.key, part.computed) ?? ''));
    }
  }
}

/** `alias` is the declaration whose own members those of a type literal are, or 0. */
export function typeOf(walk: Walk, node: TSType, alias = 0): Expr {
  switch (node.type) {
    case 'TSTypeReference':
      return typeReference(walk, node.typeName, node.typeArguments);
    case 'TSStringKeyword':
    case 'TSTemplateLiteralType':
      return STRING;
    case 'TSNumberKeyword':
      return NUMBER;
    case 'TSBooleanKeyword':
      return BOOLEAN;
    case 'TSBigIntKeyword':
    case 'TSSymbolKeyword':
      return OPAQUE;
    case 'TSLiteralType':
      return node.literal.type === 'Literal' ? typeOfLiteral(node.literal.value) : OPAQUE;
    case 'TSArrayType':
      return arrayOf(typeOf(walk, node.elementType));
    case 'TSTupleType':
      return tupleType(walk, node.elementTypes);
    case 'TSUnionType':
      return union(node.types.map((option) => typeOf(walk, option, alias)));
    case 'TSIntersectionType':
      return intersectionType(node.types.map((part) => typeOf(walk, part, alias)));
    case 'TSTypeLiteral':
      return typeLiteral(walk, node.members, alias);
    case 'TSFunctionType':
    case 'TSConstructorType':
      return functionType(walk, node);
    case 'TSTypeOperator': {
      const operand = typeOf(walk, node.typeAnnotation);
      return node.operator === 'readonly' ? operand : STRING;
    }
    case 'TSIndexedAccessType':
      return indexedType(walk, node);
    case 'TSMappedType':
      return mappedType(walk, node);
    case 'TSConditionalType':
      return walk.inBlock(() => {
        const checked = typeOf(walk, node.checkType);
        typeOf(walk, node.extendsType);
        bindInferred(walk, node.extendsType, checked);
        return union([typeOf(walk, node.trueType), typeOf(walk, node.falseType)]);
      });
    case 'TSInferType':
      walk.bind(node.typeParameter.name.name, UNKNOWN, 'types');
      return UNKNOWN;
    case 'TSTypeQuery': {
      if (node.exprName.type === 'TSImportType') return importedType(walk, node.exprName);
      const value = pathValue(walk, node.exprName);
      walk.use(node, value);
      return value;
    }
    case 'TSImportType':
      return instance(importedType(walk, node), typeArgumentsOf(walk, node.typeArguments));
    case 'TSTypePredicate':
      annotatedType(walk, node.typeAnnotation);
      return BOOLEAN;
    case 'TSThisType':
      return walk.openClass ? self(walk.openClass.index) : UNKNOWN;
    case 'TSParenthesizedType':
    case 'TSJSDocNullableType':
    case 'TSJSDocNonNullableType':
      return typeOf(walk, node.typeAnnotation, alias);
    default:
      return UNKNOWN;
  }
}

function importedType(walk: Walk, { source, qualifier }: TSImportType): Expr {
  const module = moduleAt(source.value);
  walk.facts.import(walk.lineOf(source), module);
  return qualifier ? typeNamed(walk, qualifier, module) : module;
}
