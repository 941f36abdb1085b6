import type { CallExpression } from 'oxc-parser';
import { type Expr, member, name, union, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import {
  declareProps,
  emitterOf,
  openComponent,
  scriptsIn,
  walkScripts,
} from '../javascript/components/component-file.ts';
import { attributeNamed, readMarkup } from '../javascript/components/markup.ts';
import { valueOf } from '../javascript/extract/expressions.ts';
import { Scope } from '../javascript/extract/scope.ts';
import { typeArgumentsOf } from '../javascript/extract/types.ts';
import type { Walk } from '../javascript/extract/walk.ts';
import { type Options, walkOptions } from './options.ts';
import { register } from './registration.ts';
import { walkTemplate } from './template.ts';

function argumentValues(walk: Walk, node: CallExpression): Expr[] {
  return node.arguments.map((argument) => (argument.type === 'SpreadElement' ? UNKNOWN : valueOf(walk, argument)));
}

function defineMacros(walk: Walk): void {
  walk.macros.set('defineProps', (node) => {
    argumentValues(walk, node);
    const [type = UNKNOWN] = typeArgumentsOf(walk, node.typeArguments);
    return declareProps(walk, type);
  });
  walk.macros.set('withDefaults', (node) => argumentValues(walk, node)[0] ?? UNKNOWN);
  walk.macros.set('defineEmits', (node) => {
    typeArgumentsOf(walk, node.typeArguments);
    return emitterOf(walk);
  });
}

export function extractVue(path: string, text: string, facts: FactsBuilder): void {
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
