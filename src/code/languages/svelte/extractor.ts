import type { Statement } from 'oxc-parser';
import { call, element, type Expr, member, named, record, UNKNOWN, unwrap } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import {
  declareProps,
  emitterOf,
  openComponent,
  scriptsIn,
  walkScripts,
} from '../javascript/components/component-file.ts';
import {
  type Attribute,
  attributeNamed,
  type Fragment,
  type Markup,
  type OpeningTag,
  readMarkup,
} from '../javascript/components/markup.ts';
import {
  attributeValue,
  bindPatterns,
  declareConstant,
  enterBlock,
  expressionValue,
  noteListener,
  sliceOf,
  tagValue,
} from '../javascript/components/template-code.ts';
import { noteEventHandler, noteRendering } from '../javascript/extract/jsx.ts';
import { noteElement } from '../javascript/extract/notations.ts';
import { STRING } from '../javascript/extract/values.ts';
import { Scope, type Walk } from '../javascript/extract/walk.ts';
import type { Extractor } from '../language.ts';

const COMPONENT_TAG = /^[A-Z]|\./;
const KEYWORD = /^\s*(:else\s+if\b|[#:@/][a-z]+|\.\.\.)/;
/** A directive whose name is a function that Svelte calls with the element. */
const FUNCTION_DIRECTIVE = /^(?:use|transition|in|out|animate):([\w$.]+)/;
const HANDLER = /^(?:on|@attach)/;
const EACH_AS = /\sas\s(?!const\b)/;
const EACH_KEY = /\s\((?:[^()]|\([^()]*\))*\)\s*$/;
const AWAIT_THEN = /\s(?:then|catch)\b/;

function bindEach(walk: Walk, code: Fragment): void {
  const as = EACH_AS.exec(code.text);
  const items = expressionValue(walk, sliceOf(code, 0, as?.index));
  if (!as) return;
  const rest = sliceOf(code, as.index + as[0].length);
  const key = EACH_KEY.exec(rest.text);
  bindPatterns(walk, sliceOf(rest, 0, key?.index), element(items));
  if (key) expressionValue(walk, sliceOf(rest, key.index));
}

/** Returns what it awaits. */
function bindAwait(walk: Walk, code: Fragment): Expr {
  const then = AWAIT_THEN.exec(code.text);
  const result = unwrap(expressionValue(walk, sliceOf(code, 0, then?.index)));
  if (then) bindPatterns(walk, sliceOf(code, then.index + then[0].length), then[0].endsWith('then') ? result : UNKNOWN);
  return result;
}

/** Walks what stands in braces. `awaited` has an entry for each open block: the result of its `#await`, if any. */
function walkBraces(walk: Walk, fragment: Fragment, awaited: Expr[]): Expr {
  const [matched = '', keyword = ''] = KEYWORD.exec(fragment.text) ?? [];
  const code = sliceOf(fragment, matched.length);
  if (keyword.startsWith('#')) {
    enterBlock(walk);
    awaited.push(UNKNOWN);
  }
  if (keyword.startsWith('/')) {
    if (awaited.pop()) walk.scope = walk.scope.parent!;
  } else if (keyword === '#each') bindEach(walk, code);
  else if (keyword === '#await') awaited[awaited.length - 1] = bindAwait(walk, code);
  else if (keyword === '#snippet')
    bindPatterns(walk, sliceOf(code, code.text.indexOf('(') + 1, code.text.lastIndexOf(')')));
  else if (keyword === ':then') bindPatterns(walk, code, awaited.at(-1));
  else if (keyword === ':catch') bindPatterns(walk, code);
  else if (keyword === '@const') declareConstant(walk, code);
  else if (keyword !== ':else') return expressionValue(walk, code);
  return UNKNOWN;
}

/** Returns the prop that the attribute sets, if it sets one. */
function walkAttribute(walk: Walk, attribute: Attribute, component: Expr): Expr | undefined {
  const { name, start, expressions } = attribute;
  const values = expressions.map((code) => walkBraces(walk, code, []));
  const value = attributeValue(walk, attribute, values);
  const key = name || expressions[0]!.text.trim();
  const directive = FUNCTION_DIRECTIVE.exec(name)?.[1];
  if (directive !== undefined) walk.call(attribute, call(tagValue(walk, directive)));
  else if (name.startsWith('on:')) noteListener(walk, start, component, name.slice(3).split('|')[0]!, value);
  else if (component === UNKNOWN && HANDLER.test(key)) noteEventHandler(walk, attribute, value);
  else return named(key, value);
  return undefined;
}

function walkTag(walk: Walk, { name, start, attributes }: OpeningTag): void {
  const component = COMPONENT_TAG.test(name) ? tagValue(walk, name) : UNKNOWN;
  const props = attributes.flatMap((attribute) => walkAttribute(walk, attribute, component) ?? []);
  const span = { start, end: start };
  // Without an action, a form goes to its own page.
  const isBareForm = name === 'form' && !props.some(({ text }) => text === 'action');
  noteElement(walk, span, name, isBareForm ? [...props, named('action', literal(STRING, ''))] : props);
  if (component !== UNKNOWN) noteRendering(walk, span, component, props);
}

function walkTemplate(walk: Walk, markup: readonly Markup[]): void {
  walk.scope = new Scope('function', walk.scope);
  const awaited: Expr[] = [];
  for (const item of markup) {
    if (item.type === 'expression') walkBraces(walk, item, awaited);
    else if (item.type === 'open' && !item.content) walkTag(walk, item);
  }
}

function isInModuleScript(node: Statement, scripts: readonly OpeningTag[]): boolean {
  const script = scripts.findLast(({ start }) => start < node.start);
  return script !== undefined && (attributeNamed(script, 'module') ?? attributeNamed(script, 'context')) !== undefined;
}

/** Before runes, `export let name` declares a prop. Returns whether the statement is such a one. */
function bindExportedProps(walk: Walk, node: Statement): boolean {
  const declaration = node.type === 'ExportNamedDeclaration' ? node.declaration : undefined;
  if (declaration?.type !== 'VariableDeclaration' || declaration.kind === 'const') return false;
  for (const { id, init } of declaration.declarations) {
    walk.value(init);
    if (id.type !== 'Identifier') continue;
    const known = walk.facts.at(walk.component).parameters[0]!.type;
    const fields = known.op === 'record' ? known.operands : [];
    const type = record([...fields, named(id.name, walk.type(id.typeAnnotation))]);
    walk.bind(id.name, member(declareProps(walk, type), id.name));
  }
  return true;
}

function extractSvelte(path: string, text: string, facts: FactsBuilder): void {
  const markup = readMarkup(text, 'single');
  const scripts = scriptsIn(markup);
  const file = openComponent(path, text, facts, scripts);
  const { walk } = file;
  walk.macros.set('$props', (_, type) => declareProps(walk, type));
  walk.macros.set('createEventDispatcher', () => emitterOf(walk));
  walkScripts(file, (node) => !isInModuleScript(node, scripts) && bindExportedProps(walk, node));
  walkTemplate(walk, markup);
}

export const loadExtractor = async (): Promise<Extractor> => extractSvelte;
