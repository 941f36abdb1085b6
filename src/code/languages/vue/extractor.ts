import type * as ast from 'oxc-parser';
import {
  call,
  declared,
  element,
  type Expr,
  intersection,
  member,
  name,
  named,
  record,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { REGISTERED_COMPONENT } from '../../frameworks/layouts/javascript.ts';
import {
  declareProps,
  emitterOf,
  openComponent,
  pascalCase,
  scriptsIn,
  walkScripts,
} from '../javascript/components/component-file.ts';
import { attributeNamed, readMarkup } from '../javascript/components/markup.ts';
import { REGISTERED_COMPONENTS, ScriptFlag, UNWRITTEN_ALIAS } from '../javascript/conventions.ts';
import { objectValue } from '../javascript/extract/expressions.ts';
import { keyName, withoutCasts } from '../javascript/extract/nodes.ts';
import { newBinding, Scope, type Walk } from '../javascript/extract/walk.ts';
import type { Extractor } from '../language.ts';
import { walkTemplate } from './template.ts';

/** A component that is written as an object of options. */
interface Options {
  /** What `this` is in its methods. */
  instance: Expr;
  /** The components that it registers, by their names in Pascal case. */
  components: ReadonlyMap<string, Expr>;
}

/** The options whose functions have the instance as `this`. */
const METHOD_GROUPS = new Set(['methods', 'computed', 'watch']);

/** The folders come first, but for the last ones if the file's name repeats them: `base/BaseButton` is `BaseButton`. */
function fullName(folders: readonly string[], own: string): string {
  const repeatedFrom = folders.findIndex((_, i) => {
    const prefix = folders.slice(i).join('');
    return own.startsWith(prefix) && !/^\p{Ll}/u.test(own.slice(prefix.length));
  });
  return folders.slice(0, repeatedFrom < 0 ? undefined : repeatedFrom).join('') + own;
}

/** Templates know `components/base/Button.vue` as `BaseButton` or, where folders are set not to count, as `Button`. */
function register({ path, facts, component }: Walk): void {
  const segments = REGISTERED_COMPONENT.exec(path)?.[1]?.split('/');
  if (!segments) return;
  const folders = segments.filter((segment) => !segment.startsWith('(')).map(pascalCase);
  const own = folders.pop() ?? '';
  const full = fullName(folders, own);
  for (const tag of new Set([full, own])) {
    const flags = tag === full ? ScriptFlag.Local : ScriptFlag.Local | ScriptFlag.Shortened;
    const type = declared(component);
    facts.declare({ ...UNWRITTEN_ALIAS, name: tag, flags, namespace: REGISTERED_COMPONENTS, type });
  }
}

function optionsIn(declaration: ast.Node): ast.ObjectExpression | undefined {
  const node = withoutCasts(declaration);
  const object = node.type === 'CallExpression' ? node.arguments[0] : node;
  return object?.type === 'ObjectExpression' ? object : undefined;
}

function fieldsOf(object: Expr | undefined): readonly Expr[] {
  const literal = object?.op === 'intersection' ? object.operands[0] : object;
  return literal?.op === 'record' ? literal.operands : [];
}

/** Vue itself calls hooks, watchers and computed properties. */
function noteHooks(walk: Walk, group: Expr | undefined, reason: string): void {
  for (const { operands } of fieldsOf(group)) {
    const hook = operands[0]!;
    if (hook.op === 'declared') walk.facts.dispatch(walk.component, walk.facts.at(hook.at).line, hook, reason);
  }
}

/** Undefined if the default export is no object of options. */
function walkOptions(walk: Walk, { declaration }: ast.ExportDefaultDeclaration): Options | undefined {
  const node = optionsIn(declaration);
  if (!node) return undefined;
  const self = newBinding();
  const groups = new Map<string, Expr>();
  const others: ast.ObjectPropertyKind[] = [];
  for (const property of node.properties) {
    const key = (property.type === 'Property' && keyName(property)) || '';
    if (property.type === 'Property' && property.value.type === 'ObjectExpression' && METHOD_GROUPS.has(key)) {
      groups.set(key, objectValue(walk, property.value, UNKNOWN, self));
    } else others.push(property);
  }
  const rest = objectValue(walk, { ...node, properties: others }, UNKNOWN, self);
  noteHooks(walk, rest, 'lifecycle');
  noteHooks(walk, groups.get('watch'), 'watcher');
  noteHooks(walk, groups.get('computed'), 'computed');

  const instance = intersection([
    groups.get('methods') ?? UNKNOWN,
    call(member(rest, 'setup')),
    call(member(rest, 'data')),
    record(fieldsOf(groups.get('computed')).map((field) => named(field.text, call(field.operands[0]!)))),
    member(element(member(rest, 'mixins')), 'methods'),
  ]);
  walk.settle(self, instance);
  const registered = fieldsOf(fieldsOf(rest).find(({ text }) => text === 'components')?.operands[0]);
  return { instance, components: new Map(registered.map(({ text, operands }) => [pascalCase(text), operands[0]!])) };
}

function argumentValues(walk: Walk, node: ast.CallExpression): Expr[] {
  return node.arguments.map((argument) => (argument.type === 'SpreadElement' ? UNKNOWN : walk.value(argument)));
}

function defineMacros(walk: Walk): void {
  walk.macros.set('defineProps', (node) => {
    argumentValues(walk, node);
    const [type = UNKNOWN] = walk.typeArguments(node.typeArguments);
    return declareProps(walk, type);
  });
  walk.macros.set('withDefaults', (node) => argumentValues(walk, node)[0] ?? UNKNOWN);
  walk.macros.set('defineEmits', (node) => {
    walk.typeArguments(node.typeArguments);
    return emitterOf(walk);
  });
}

function extractVue(path: string, text: string, facts: FactsBuilder): void {
  const markup = readMarkup(text, 'double');
  const scripts = scriptsIn(markup);
  const file = openComponent(path, text, facts, scripts);
  const { walk } = file;
  register(walk);
  defineMacros(walk);

  let options: Options | undefined;
  walkScripts(file, (node) => {
    if (node.type !== 'ExportDefaultDeclaration') return false;
    options = walkOptions(walk, node);
    return options !== undefined;
  });

  const hasSetup = scripts.some((script) => attributeNamed(script, 'setup'));
  const props = declareProps(walk, UNKNOWN);
  const instance = hasSetup ? undefined : options?.instance;
  // Without `<script setup>`, a template sees the instance and none of the script's names.
  walk.scope = new Scope('function', instance ? undefined : walk.scope);
  walk.unboundName = (key) => (instance ? member(instance, key) : union([member(props, key), name(key, 0)]));
  walk.bind('$emit', emitterOf(walk));
  walk.bind('$props', props);
  walkTemplate(walk, markup, options?.components ?? new Map());
}

export const loadExtractor = async (): Promise<Extractor> => extractVue;
