/** Statements, and what they declare. */
import type * as ast from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { declared, element, type Expr, special, UNKNOWN, unwrap } from '../../../facts/expr.ts';
import { AMBIENT_GLOBALS, ScriptFlag, Special, WHOLE_EXPORT } from '../conventions.ts';
import { hoist, narrowAfter, walkHoisted, walkStatements, whenTrue } from './blocks.ts';
import { walkClass } from './classes.ts';
import { declareOverloads, functionIn, walkFunction, walkResult, wrapsFunction } from './functions.ts';
import { declaredType } from './jsdoc.ts';
import { assignsExports, isRequire, moduleStatements } from './modules.ts';
import { keyName, lastName, type MaybeNode, type Name, nameAt, plainName, withoutCasts } from './nodes.ts';
import { noteDirective } from './notations.ts';
import { bindPattern, bindTypeParameters } from './patterns.ts';
import { defineInterface } from './types.ts';
import { heldAs, NUMBER, OPAQUE, STRING, withoutForm } from './values.ts';
import { type Grammar, type Placement, Scope, type Walk } from './walk.ts';

/** A local with such a name gets a hidden declaration, so that the functions kept in it can be followed. */
const HOLDS_CALLBACKS = /(listener|handler|callback|subscriber|observer|subscription|middleware)s$/i;
const STATE_HOOKS = new Set(['useState', 'useReducer']);

/** One variable of a declaration, with what the statement around says of it. */
interface Variable extends Placement {
  init: ast.Expression | null;
  keyword: ast.VariableDeclarationKind;
  kind: 'constant' | 'variable';
}

function defineVariable(walk: Walk, id: ast.BindingIdentifier, { init, kind, span, flags }: Variable): void {
  let role = 0;
  if (wrapsFunction(init, true)) role = Flag.Callable;
  else if (!walk.isAtTop) role = Flag.Hidden;
  else if (init && withoutCasts(init).type === 'CallExpression') role = ScriptFlag.Produced;

  const index = walk.define(id, kind, { span, flags: flags | role });
  // In a component's script, top-level code is the component's body.
  const keepsOwner = role === Flag.Hidden || (walk.owner !== walk.container && role !== Flag.Callable);
  walk.within(keepsOwner ? walk.owner : index, () => {
    const type = declaredType(walk, id.typeAnnotation, span.start);
    const value = walk.value(init, type);
    walk.setType(index, heldAs(type, value));
    walk.scope.own(id.name).isOpen = type === UNKNOWN && value === UNKNOWN;
    if (assignsExports(walk, init)) walk.exportAs(WHOLE_EXPORT, id, declared(index));
    // Calling a function that was given properties runs none of them.
    const hasProperties = role === ScriptFlag.Produced && value.op === 'intersection';
    if (role !== Flag.Callable && !hasProperties) walk.store(id, declared(index), value);
  });
}

function bindLocal(walk: Walk, id: ast.BindingPattern, { init, keyword, span }: Variable): void {
  const type = declaredType(walk, id.typeAnnotation, span.start);
  const initial = walk.value(init, type);
  // A counter doesn't keep the number that it starts with.
  const value = heldAs(type, keyword !== 'const' && initial.text === NUMBER.text ? withoutForm(initial) : initial);
  bindPattern(walk, id, value, ({ name }, part) => {
    const binding = walk.scope.holderOf(keyword).own(name);
    walk.settle(binding, part);
    binding.isOpen = part === UNKNOWN;
  });
  // In `const [count, setCount] = useState()`, calling the second makes the component run again.
  const setter = id.type === 'ArrayPattern' && plainName(id.elements[1]);
  const isState = setter && init?.type === 'CallExpression' && STATE_HOOKS.has(lastName(init.callee) ?? '');
  if (isState && walk.hookOwner) walk.bind(setter, special(Special.Setter, [declared(walk.hookOwner)]));
}

function walkVariable(walk: Walk, id: ast.BindingPattern, variable: Variable): unknown {
  const { init, keyword, kind, span } = variable;
  const defineParts = (partKind: typeof kind | 'alias', value: Expr): void =>
    bindPattern(walk, id, value, (name, part) => walk.setType(walk.define(name, partKind, variable), part));
  // What a compiler macro gives is bound directly, even at the top level, so that its uses are recognised.
  const macro = init?.type === 'CallExpression' && walk.macros.get(plainName(init.callee) ?? '');
  if (macro) return bindPattern(walk, id, macro(init, declaredType(walk, id.typeAnnotation, span.start)));
  if (walk.isAtTop && isRequire(init)) return defineParts('alias', walk.value(init));
  if (id.type !== 'Identifier') {
    if (!walk.isAtTop) return bindLocal(walk, id, variable);
    const type = walk.type(id.typeAnnotation);
    return defineParts(kind, heldAs(type, walk.value(init, type)));
  }
  // The function's own binding of a `var`, which outlives this block, shares what is defined here.
  const holder = walk.scope.holderOf(keyword);
  if (holder !== walk.scope) (walk.scope.values ??= new Map()).set(id.name, holder.own(id.name));
  if (init?.type === 'ClassExpression') return walkClass(walk, init, walk.define(id, 'class', variable));
  if (functionIn(walk, init)) {
    const index = walk.define(id, 'function', variable);
    return walkFunction(walk, init!, index, { expected: walk.within(index, () => walk.type(id.typeAnnotation)) });
  }
  const isDeclared = walk.isAtTop || wrapsFunction(init, false) || (init !== null && HOLDS_CALLBACKS.test(id.name));
  return (isDeclared ? defineVariable : bindLocal)(walk, id, variable);
}

function defineFunction(walk: Walk, node: ast.Function, placement: Placement): void {
  const { overloads = [] } = placement;
  const index = walk.define(node.id ?? nameAt('default', node), 'function', placement);
  if (overloads[0]?.id && walk.isAtTop) declareOverloads(walk, index, node.body ? overloads : [...overloads, node]);
  walkFunction(walk, node, index);
}

/** `namespace A.B` is one namespace inside another. */
function namesIn(id: ast.Node): Name[] {
  if (id.type === 'TSQualifiedName') return [...namesIn(id.left), id.right];
  return id.type === 'Identifier' ? [id] : [];
}

function defineNamespace(
  walk: Walk,
  node: ast.TSModuleDeclaration | ast.TSGlobalDeclaration,
  placement: Placement,
): void {
  const { scope } = walk;
  const enter = (index: number): void => {
    walk.scope = new Scope('top', walk.scope);
    walk.container = walk.owner = index;
    walk.globals = node.global ? AMBIENT_GLOBALS : undefined;
  };
  walk.inScope(() => {
    // Its own name belongs to the scope around it.
    walk.scope = scope;
    if (node.global || node.id.type === 'Literal') {
      const name = nameAt(node.id.type === 'Literal' ? node.id.value : 'global', node.id);
      enter(walk.declare(name, 'namespace', walk.container, placement.span, ScriptFlag.Local));
    } else for (const name of namesIn(node.id)) enter(walk.define(name, 'namespace', placement));
    walkStatements(walk, node.body?.body ?? []);
  });
}

function walkForEach(walk: Walk, node: ast.ForInStatement | ast.ForOfStatement): void {
  const iterated = element(walk.value(node.right));
  const item = node.type === 'ForInStatement' ? STRING : node.await ? unwrap(iterated) : iterated;
  walk.inScope(() => {
    if (node.left.type === 'VariableDeclaration') bindPattern(walk, node.left.declarations[0]!.id, item);
    walk.statement(node.body);
  });
}

function walkHeadAndBody(walk: Walk, head: readonly MaybeNode[], body: ast.Statement): void {
  for (const node of head) walk.value(node);
  walk.statement(body);
}

export const statements: Grammar['statements'] = {
  ...moduleStatements,
  VariableDeclaration(walk, { declarations, kind: keyword }, { span, flags }) {
    const kind = keyword === 'const' ? 'constant' : 'variable';
    for (const node of declarations) {
      const own = declarations.length > 1 ? node : span;
      walkVariable(walk, node.id, { init: node.init, keyword, kind, span: own, flags });
    }
  },
  FunctionDeclaration: defineFunction,
  TSDeclareFunction: defineFunction,
  ClassDeclaration(walk, node, { span: { start, end }, flags }) {
    const span = { start: Math.min(start, node.decorators[0]?.start ?? start), end };
    walkClass(walk, node, walk.define(node.id ?? nameAt('default', node), 'class', { span, flags }));
  },
  TSInterfaceDeclaration: defineInterface,
  TSModuleDeclaration: defineNamespace,
  TSTypeAliasDeclaration(walk, node, { span, flags }) {
    const index = walk.define(node.id, 'type', { span, flags: flags | Flag.Transparent });
    const body = node.typeAnnotation;
    // The members of `type Point = Readonly<{ … }>` are the alias's own.
    const isReadonly = body.type === 'TSTypeReference' && plainName(body.typeName) === 'Readonly';
    walk.inScope(() => {
      walk.owner = index;
      bindTypeParameters(walk, node, index);
      walk.setType(index, walk.type((isReadonly && body.typeArguments?.params[0]) || body, index));
    });
  },
  TSEnumDeclaration(walk, node, placement) {
    const index = walk.define(node.id, 'enum', placement);
    for (const member of node.body.members) {
      const name = nameAt(keyName({ key: member.id, computed: false }) ?? '', member.id);
      const constant = walk.declare(name, 'constant', index, member, Flag.Static);
      walk.within(index, () => walk.setType(constant, heldAs(OPAQUE, walk.value(member.initializer))));
    }
  },

  ExpressionStatement: (walk, node) =>
    node.directive ? noteDirective(walk, node, node.directive) : walk.value(node.expression),
  ReturnStatement: (walk, node) => walkResult(walk, node, node.argument),
  ThrowStatement: (walk, node) => walk.value(node.argument),
  BlockStatement: (walk, { body }) => walk.inScope(() => walkStatements(walk, body)),
  StaticBlock: (walk, { body }) => walk.inScope(() => walkStatements(walk, body)),
  LabeledStatement: (walk, { body }) => walk.statement(body),
  WhileStatement: (walk, { test, body }) => walkHeadAndBody(walk, [test], body),
  DoWhileStatement: (walk, { test, body }) => walkHeadAndBody(walk, [test], body),
  WithStatement: (walk, { object, body }) => walkHeadAndBody(walk, [object], body),
  ForOfStatement: walkForEach,
  ForInStatement: walkForEach,
  ForStatement: (walk, { init, test, update, body }) =>
    walk.inScope(() => {
      if (init?.type === 'VariableDeclaration') walkStatements(walk, [init]);
      walkHeadAndBody(walk, [init, test, update], body);
    }),
  IfStatement(walk, first) {
    let node: ast.Statement | null = first;
    // A long chain of `else if` must not deepen the stack.
    for (; node?.type === 'IfStatement'; node = node.alternate) {
      const { test, consequent } = node;
      walk.value(test);
      whenTrue(walk, test, () => walk.statement(consequent));
    }
    if (node) walk.statement(node);
    else narrowAfter(walk, first);
  },
  SwitchStatement(walk, { discriminant, cases }) {
    walk.value(discriminant);
    walk.inScope(() => {
      for (const { consequent } of cases) hoist(walk, consequent);
      for (const { test, consequent } of cases) {
        walk.value(test);
        walkHoisted(walk, consequent);
      }
    });
  },
  TryStatement: (walk, { block, handler, finalizer }) =>
    [block, handler, finalizer].forEach((node) => walk.statement(node)),
  CatchClause: (walk, { param, body }) =>
    walk.inScope(() => {
      bindPattern(walk, param, UNKNOWN);
      walkStatements(walk, body.body);
    }),
};
