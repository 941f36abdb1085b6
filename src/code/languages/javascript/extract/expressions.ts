import type * as ast from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import {
  element,
  type Expr,
  index,
  intersection,
  makeExpr,
  member,
  name,
  named,
  record,
  specialised,
  superOf,
  tuple,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { joined, keyed, listed, literal, written } from '../../../facts/forms.ts';
import { SCRIPT_GLOBALS, ScriptFlag } from '../conventions.ts';
import { assignedValue } from './assignments.ts';
import { whenTrue } from './blocks.ts';
import { callValue, memberValue, taggedTemplateValue } from './calls.ts';
import { walkClass } from './classes.ts';
import { functionIn, walkFunction } from './functions.ts';
import { jsxValue } from './jsx.ts';
import { keyName, nameAt, type NodeOf, plainName, stringOf, takesContext } from './nodes.ts';
import {
  arrayOf,
  BOOLEAN,
  heldAs,
  isPrimitive,
  isText,
  mayHoldFunction,
  OPAQUE,
  promiseOf,
  STRING,
  typeOfLiteral,
  withoutForm,
} from './values.ts';
import { type Binding, type Grammar, newBinding, type Walk } from './walk.ts';

/** Beyond this many items, plain data is left out. */
const MAX_PLAIN_PARTS = 12;
const COMPUTED_KEY = '[computed]';
/** In an object's form, the key of what is spread into it. */
const SPREAD_KEY = '...';

/** Whether a name may lead to a symbol. A module's globals are nearly always the platform's. */
function mayBeSymbol(walk: Walk, value: Expr): boolean {
  if (value.op !== 'name') return value.op === 'declared';
  return walk.globals === SCRIPT_GLOBALS || !walk.isGlobal(value.text);
}

function fieldOf(walk: Walk, node: ast.ObjectProperty | ast.ObjectMethodProperty, expected: Expr, self: Binding): Expr {
  const key = keyName(node);
  if (key === undefined) walk.value(node.key);
  let wanted = UNKNOWN;
  if (expected !== UNKNOWN && takesContext(node.value))
    wanted = key === undefined ? index(expected) : member(expected, key);
  if (key === undefined || !functionIn(walk, node.value))
    return named(key ?? COMPUTED_KEY, walk.value(node.value, wanted));
  const flags = node.kind === 'get' ? ScriptFlag.Local | Flag.Getter : ScriptFlag.Local;
  const method = walk.declare(nameAt(key, node.key), 'method', walk.owner, node, flags);
  const value = walkFunction(walk, node.value, method, { expected: wanted, self });
  return named(node.kind === 'set' ? COMPUTED_KEY : key, value);
}

/** `this` in its methods is the object itself, unless `self` says otherwise. */
export function objectValue(walk: Walk, node: ast.ObjectExpression, expected: Expr, self?: Binding): Expr {
  const own = newBinding();
  const fields: Expr[] = [];
  const spreads: Expr[] = [];
  const entries: [string, Expr][] = [];
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      spreads.unshift(walk.value(property.argument, expected));
      entries.push([SPREAD_KEY, spreads[0]!]);
      continue;
    }
    const field = fieldOf(walk, property, expected, self ?? own);
    if (!isPrimitive(field.operands[0]!)) fields.push(field);
    if (field.text !== COMPUTED_KEY) entries.push([field.text, field.operands[0]!]);
  }
  const object = record(fields);
  const value = spreads.length === 0 ? object : intersection([object, ...spreads]);
  walk.settle(own, expected === UNKNOWN ? value : intersection([value, expected]));
  // The linker itself follows what is passed as an argument, but not into the bound of a type parameter.
  const hasMethods = fields.some((field) => field.operands[0]!.op === 'declared');
  if (expected.op !== 'expected' || hasMethods) walk.store(node, expected, object);
  return value === object && fields.length === node.properties.length ? value : keyed(value, entries);
}

function castValue(walk: Walk, node: NodeOf<'TSAsExpression' | 'TSTypeAssertion'>, expected: Expr): Expr {
  const { expression, typeAnnotation: target } = node;
  if (target.type === 'TSTypeReference' && plainName(target.typeName) === 'const')
    return walk.value(expression, expected);
  const type = walk.type(target);
  // `as any` only silences the compiler: the value is still what it was.
  return heldAs(type, walk.value(expression, type));
}

function unaryValue(walk: Walk, { operator, argument }: ast.UnaryExpression | ast.UpdateExpression): Expr {
  walk.value(argument);
  return operator === 'void' ? UNKNOWN : BOOLEAN;
}

export const values: Grammar['values'] = {
  Identifier(walk, node) {
    const value = walk.variableValue(node.name);
    return mayBeSymbol(walk, value) ? walk.use(node, value) : value;
  },
  MemberExpression(walk, node) {
    const value = memberValue(walk, node);
    const isUse = value.op === 'member' && (value.operands[0]!.op === 'self' || mayBeSymbol(walk, value.operands[0]!));
    return isUse ? walk.use(node.property, value) : value;
  },
  ThisExpression: (walk, node) => walk.pathValue(node),
  Super: ({ openClass }) => (openClass ? superOf(openClass.index) : UNKNOWN),
  MetaProperty: (_, { meta, property }) => written(OPAQUE, name(`${meta.name}.${property.name}`, 0)),
  Literal(walk, node) {
    if ('regex' in node) return OPAQUE;
    return node.value === null ? UNKNOWN : literal(typeOfLiteral(node.value), String(node.value), walk.lineOf(node));
  },
  TemplateLiteral(walk, { quasis, expressions }) {
    const texts = quasis.map(({ value }) => (value.cooked ?? value.raw).replaceAll('\r\n', '\n'));
    const whole = literal(STRING, texts.join(''), walk.lineOf(quasis[0]!));
    if (expressions.length === 0) return whole;
    const parts = texts.flatMap((text, i) => {
      const line = walk.lineOf(quasis[i]!);
      // The middle of a long query doesn't look like one, so the whole decides what is kept.
      const piece = whole.form ? makeExpr('literal', undefined, text, 0, line) : literal(STRING, text, line);
      const inserted = expressions[i] ? [walk.value(expressions[i])] : [];
      return text === '' ? inserted : [piece, ...inserted];
    });
    return joined(STRING, parts);
  },
  ObjectExpression: objectValue,
  ArrayExpression(walk, { elements }, expected) {
    const wanted = expected === UNKNOWN ? expected : element(expected);
    const items = elements.map((item) =>
      item?.type === 'SpreadElement' ? element(walk.value(item.argument)) : walk.value(item, wanted),
    );
    const hasSpread = elements.some((item) => item?.type === 'SpreadElement');
    if (!hasSpread && items.length > 0 && items.length <= MAX_PLAIN_PARTS) return tuple(items);
    const telling = items.filter((item, position) => position < MAX_PLAIN_PARTS || mayHoldFunction(item));
    return listed(arrayOf(union(telling.map(withoutForm))), items);
  },
  ArrowFunctionExpression: (walk, node, expected) => walkFunction(walk, node, 0, { expected }),
  // One with a name is a symbol.
  FunctionExpression: (walk, node, expected) =>
    walkFunction(walk, node, node.id ? walk.declare(node.id, 'function', walk.owner, node, ScriptFlag.Local) : 0, {
      expected,
    }),
  ClassExpression(walk, node) {
    const id = node.id ?? nameAt('(anonymous)', node);
    return walkClass(walk, node, walk.declare(id, 'class', walk.owner, node, ScriptFlag.Local));
  },
  CallExpression: callValue,
  NewExpression: callValue,
  TaggedTemplateExpression: taggedTemplateValue,
  AssignmentExpression: assignedValue,
  JSXElement: jsxValue,
  JSXFragment: jsxValue,
  JSXEmptyExpression: () => UNKNOWN,
  UnaryExpression: unaryValue,
  UpdateExpression: unaryValue,
  // Operators nest to the left, a thousand deep in generated code, so this loops.
  BinaryExpression(walk, node) {
    const operands: ast.Node[] = [];
    let [left, isSum]: [ast.Node, boolean] = [node, true];
    for (; left.type === 'BinaryExpression'; left = left.left) {
      operands.push(left.right);
      isSum &&= left.operator === '+';
    }
    const terms = [left, ...operands.toReversed()].map((operand) => walk.value(operand));
    const isArithmetic = terms.some(({ op, text }) => op === 'builtin' && text === 'number') && !terms.some(isText);
    return isSum && !isArithmetic ? joined(OPAQUE, terms) : OPAQUE;
  },
  LogicalExpression(walk, { left, operator, right }, expected) {
    if (operator !== '&&') return union([walk.value(left, expected), walk.value(right, expected)]);
    walk.value(left);
    return whenTrue(walk, left, () => walk.value(right, expected));
  },
  ConditionalExpression(walk, { test, consequent, alternate }, expected) {
    walk.value(test);
    return union([whenTrue(walk, test, () => walk.value(consequent, expected)), walk.value(alternate, expected)]);
  },
  SequenceExpression: (walk, node) => node.expressions.map((part) => walk.value(part)).at(-1)!,
  AwaitExpression: (walk, node) => unwrap(walk.value(node.argument)),
  YieldExpression(walk, { argument, delegate }) {
    const value = walk.value(argument);
    walk.openFunction?.yields.push(delegate ? element(value) : value);
    return UNKNOWN;
  },
  ImportExpression(walk, node) {
    const specifier = stringOf(node.source);
    if (specifier === undefined) walk.value(node.source);
    return promiseOf(specifier === undefined ? UNKNOWN : walk.importModule(specifier, node));
  },
  ChainExpression: (walk, node, expected) => walk.value(node.expression, expected),
  TSNonNullExpression: (walk, node, expected) => walk.value(node.expression, expected),
  TSAsExpression: castValue,
  TSTypeAssertion: castValue,
  TSSatisfiesExpression: (walk, node) => walk.value(node.expression, walk.type(node.typeAnnotation)),
  TSInstantiationExpression: (walk, node) =>
    specialised(walk.value(node.expression), walk.typeArguments(node.typeArguments)),
};
