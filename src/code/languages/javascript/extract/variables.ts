import type {
  BindingIdentifier,
  BindingPattern,
  Expression,
  VariableDeclaration,
  VariableDeclarator,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { declared, type Expr, special, UNKNOWN } from '../../../facts/expr.ts';
import { ScriptFlag, Special, WHOLE_EXPORT } from '../conventions.ts';
import { walkClass } from './classes.ts';
import { assignsExports, isRequire } from './commonjs.ts';
import { valueOf } from './expressions.ts';
import { walkFunctionValue } from './functions.ts';
import { documentedType } from './jsdoc.ts';
import { exportAs } from './modules.ts';
import { lastName, withoutCasts } from './nodes.ts';
import { bindPattern, destructure } from './patterns.ts';
import { heldAs, NUMBER, withoutForm } from './primitives.ts';
import { annotatedType } from './types.ts';
import type { Placement, Walk } from './walk.ts';
import { functionValueOf, wrapsFunction, wrapsInlineFunction } from './wrappers.ts';

/** A local with such a name gets a hidden declaration, so that the functions kept in it can be followed. */
const HOLDS_CALLBACKS = /(listener|handler|callback|subscriber|observer|subscription|middleware)s$/i;
const STATE_HOOKS = new Set(['useState', 'useReducer']);

/** What a compiler macro gives is bound directly, even at the top level, so that its uses are recognised. */
function bindMacroResult(walk: Walk, { id, init }: VariableDeclarator, docsAt: number): boolean {
  if (init?.type !== 'CallExpression' || init.callee.type !== 'Identifier') return false;
  const macro = walk.macros.get(init.callee.name);
  if (macro) bindPattern(walk, id, macro(init, declaredType(walk, id, docsAt)));
  return macro !== undefined;
}

function declaredType(walk: Walk, id: BindingPattern, docsAt: number): Expr {
  return id.typeAnnotation ? annotatedType(walk, id.typeAnnotation) : documentedType(walk, docsAt);
}

/** Returns whether the initialiser is a function or a class, which the variable then names. */
function defineByInitialiser(walk: Walk, id: BindingIdentifier, init: Expression, placement: Placement): boolean {
  const value = functionValueOf(walk, init);
  if (value) {
    const index = walk.define(id, 'function', placement);
    const type = walk.within(index, () => annotatedType(walk, id.typeAnnotation));
    walkFunctionValue(walk, index, value, { expected: type, docsAt: placement.span.start });
  } else if (init.type === 'ClassExpression') walkClass(walk, init, walk.define(id, 'class', placement));
  return value !== undefined || init.type === 'ClassExpression';
}

function defineVariable(walk: Walk, node: VariableDeclarator, isConstant: boolean, { span, flags }: Placement): void {
  const id = node.id as BindingIdentifier;
  const { init } = node;
  let role = 0;
  if (init && wrapsFunction(init)) role = Flag.Callable;
  else if (!walk.isAtTop) role = Flag.Hidden;
  else if (init && withoutCasts(init).type === 'CallExpression') role = ScriptFlag.Produced;

  const index = walk.define(id, isConstant ? 'constant' : 'variable', { span, flags: flags | role });
  // In a component's script, top-level code is the component's body.
  const keepsOwner = role === Flag.Hidden || (walk.owner !== walk.container && role !== Flag.Callable);
  walk.within(keepsOwner ? walk.owner : index, () => {
    const type = declaredType(walk, id, span.start);
    const value = init ? valueOf(walk, init, type) : UNKNOWN;
    walk.facts.at(index).type = heldAs(type, value);
    walk.scope.own('values', id.name).isOpen = type === UNKNOWN && value === UNKNOWN;
    if (init && assignsExports(walk, init)) exportAs(walk, WHOLE_EXPORT, id, declared(index));
    // Calling a function that was given properties runs none of them.
    const hasProperties = role === ScriptFlag.Produced && value.op === 'intersection';
    if (role !== Flag.Callable && !hasProperties) walk.store(id, declared(index), value);
  });
}

/** In `const [count, setCount] = useState()`, calling the second makes the component run again. */
function bindStateSetter(walk: Walk, { id, init }: VariableDeclarator): void {
  if (id.type !== 'ArrayPattern' || init?.type !== 'CallExpression' || walk.hookOwner === 0) return;
  const setter = id.elements[1];
  if (setter?.type !== 'Identifier' || !STATE_HOOKS.has(lastName(init.callee) ?? '')) return;
  walk.bind(setter.name, special(Special.Setter, [declared(walk.hookOwner)]));
}

function bindLocal(walk: Walk, node: VariableDeclarator, kind: string, docsAt: number): void {
  const { id, init } = node;
  const type = declaredType(walk, id, docsAt);
  const initial = init ? valueOf(walk, init, type) : UNKNOWN;
  // A counter doesn't keep the number that it starts with.
  const value = heldAs(type, kind !== 'const' && initial.text === NUMBER.text ? withoutForm(initial) : initial);
  const scope = kind === 'var' ? walk.scope.functionScope : walk.scope;
  const bind = ({ name }: BindingIdentifier, part: Expr): void => {
    const binding = scope.own('values', name);
    walk.settle(binding, part);
    binding.isOpen = part === UNKNOWN;
  };
  destructure(walk, id, value, bind);
  bindStateSetter(walk, node);
}

function walkDeclarator(walk: Walk, node: VariableDeclarator, kind: string, placement: Placement): void {
  const { id, init } = node;
  const isConstant = kind === 'const';
  if (bindMacroResult(walk, node, placement.span.start)) return;
  if (walk.isAtTop && init && isRequire(init)) {
    return destructure(walk, id, valueOf(walk, init), (name, part) => {
      walk.facts.at(walk.define(name, 'alias', placement)).type = part;
    });
  }
  if (id.type === 'Identifier') {
    if (kind === 'var' && walk.scope.kind === 'block') {
      // The function's own binding, which outlives this block, shares what is defined here.
      walk.scope.values ??= new Map();
      walk.scope.values.set(id.name, walk.scope.functionScope.own('values', id.name));
    }
    if (init && defineByInitialiser(walk, id, init, placement)) return;
    const isDeclared = walk.isAtTop || (init !== null && (wrapsInlineFunction(init) || HOLDS_CALLBACKS.test(id.name)));
    if (isDeclared) return defineVariable(walk, node, isConstant, placement);
  }
  if (!walk.isAtTop) return bindLocal(walk, node, kind, placement.span.start);

  const type = annotatedType(walk, id.typeAnnotation);
  const value = init ? valueOf(walk, init, type) : UNKNOWN;
  destructure(walk, id, heldAs(type, value), (name, part) => {
    walk.facts.at(walk.define(name, isConstant ? 'constant' : 'variable', placement)).type = part;
  });
}

export function walkVariables(walk: Walk, node: VariableDeclaration, placement: Placement): void {
  const isAlone = node.declarations.length === 1;
  for (const declarator of node.declarations) {
    walkDeclarator(walk, declarator, node.kind, isAlone ? placement : { span: declarator, flags: placement.flags });
  }
}
