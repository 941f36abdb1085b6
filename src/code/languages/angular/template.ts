import { element, type Expr, instance, member, name, named, special, UNKNOWN } from '../../facts/expr.ts';
import { joined, literal } from '../../facts/forms.ts';
import { blank } from '../../files/lines.ts';
import { type Attribute, type Fragment, type OpeningTag, readMarkup } from '../javascript/components/markup.ts';
import { enterBlock, sliceOf } from '../javascript/components/template-code.ts';
import { Special } from '../javascript/conventions.ts';
import { noteElement } from '../javascript/extract/notations.ts';
import { STRING } from '../javascript/extract/values.ts';
import type { Scope, Walk } from '../javascript/extract/walk.ts';
import { TemplateCode } from './expressions.ts';

const COMMENT = /<!--[^]*?(?:-->|$)/g;
const BLOCK = /@(?:if|else\s+if|for|switch|case|defer)\s*\(|@let\s/g;
const BLOCK_TOKEN = /'[^']*'|"[^"]*"|[();]/g;
const INTERPOLATION = /\{\{([^]*?)(?:\}\}|$)/g;
/** It captures the opening of a binding, and what is bound. */
const BINDING = /^(\[\(?|\(|\*|#|let-)?([^\])]*)/;
const CLAUSE = /(?:'[^']*'|"[^"]*"|[^;])+/g;
const LOOP = /^\s*(?:let\s+)?([\w$]+)\s+of\s/;
const DEFINITION = /^\s*(?:let\s+)?([\w$]+)\s*=(?!=)/;
const ALIAS = /(?:^|\s)as\s+([\w$]+)\s*$/;
/** The word before the expression of a further clause, as in `else loading` or `trackBy: byId`. */
const CLAUSE_KEY = /^\s*\w+(?:\s*:|\s)/;
/** The platform's own names have neither capitals nor dashes, but for these. */
const CUSTOM_NAME = /^(?!aria-|data-|attr\.|class\.|style\.).*[A-Z-]/;

/** The head of a block or the value of a structural directive: `let row of rows; trackBy: byId`, `user; as u`. */
function walkClauses(code: TemplateCode, fragment: Fragment): void {
  const { walk } = code;
  let subject = UNKNOWN;
  for (const { 0: text, index } of fragment.text.matchAll(CLAUSE)) {
    const alias = ALIAS.exec(text);
    const clause = sliceOf(fragment, index, index + (alias?.index ?? text.length));
    const [loop, definition] = [LOOP.exec(text), DEFINITION.exec(text)];
    if (loop) walk.bind(loop[1]!, element((subject = code.value(sliceOf(clause, loop[0].length)))));
    else if (definition)
      walk.bind(definition[1]!, index === 0 ? code.value(sliceOf(clause, definition[0].length)) : UNKNOWN);
    else if (index === 0) subject = code.value(clause);
    else code.value(sliceOf(clause, CLAUSE_KEY.exec(clause.text)?.[0].length ?? clause.text.length));
    if (alias) walk.bind(alias[1]!, subject);
  }
}

/** The heads of blocks such as `@if (…)`, and what follows each `@let`. */
function blockHeads(text: string): Fragment[] {
  const heads: Fragment[] = [];
  let end = 0;
  for (const { 0: opening, index } of text.matchAll(BLOCK)) {
    if (index < end) continue;
    const start = index + opening.length;
    const closer = opening.endsWith('(') ? ')' : ';';
    let depth = 0;
    BLOCK_TOKEN.lastIndex = start;
    let token = BLOCK_TOKEN.exec(text);
    for (; token && (depth > 0 || token[0] !== closer); token = BLOCK_TOKEN.exec(text)) {
      depth += Number(token[0] === '(') - Number(token[0] === ')');
    }
    end = token?.index ?? text.length;
    heads.push({ text: text.slice(start, end), start });
  }
  return heads;
}

/** An attribute's text, in which `{{ }}` prints values. */
function interpolated(code: TemplateCode, { text, start }: Fragment): Expr {
  const parts: Expr[] = [];
  let from = 0;
  for (const { 0: whole, 1: inner, index } of text.matchAll(INTERPOLATION)) {
    parts.push(literal(STRING, text.slice(from, index)), code.value({ text: inner!, start: start + index + 2 }));
    from = index + whole.length;
  }
  return joined(STRING, [...parts, literal(STRING, text.slice(from))]);
}

/** `targets` are the components and directives on the element, which own its inputs and outputs. Returns what it sets. */
export function walkAttribute(
  code: TemplateCode,
  { name: key, start, value }: Attribute,
  targets: readonly Expr[],
): Expr | undefined {
  const { walk } = code;
  const [, opening, bound = ''] = BINDING.exec(key)!;
  const span = { start, end: start };
  const members = targets.map((target) => member(instance(target), bound));
  if (opening === '#' || opening === 'let-') return undefined;
  for (const property of members) walk.use(span, property);
  if (!value || opening === '*') return undefined;
  if (opening !== '(') return named(bound, opening ? code.value(value) : interpolated(code, value));
  const handler = code.handler(value);
  for (const output of members) walk.store(span, output, handler);
  return undefined;
}

/** A router's link is an address like any other, though it may be given as a list of segments. */
function asAddress(attribute: Expr): Expr {
  if (attribute.text !== 'routerLink') return attribute;
  const value = attribute.operands[0]!;
  const segments = value.op === 'tuple' ? value.operands : [value];
  return named(
    'to',
    joined(
      STRING,
      segments.flatMap((segment, i) => (i === 0 ? segment : [literal(STRING, '/'), segment])),
    ),
  );
}

/** What an element may be selected by. */
function selectedBy({ name: tag, attributes }: OpeningTag): Expr[] {
  const names = attributes.map((attribute) => BINDING.exec(attribute.name)![2]!).filter((key) => CUSTOM_NAME.test(key));
  const selectors = [...(tag.includes('-') ? [tag] : []), ...names.flatMap((key) => [`[${key}]`, `${tag}[${key}]`])];
  return selectors.map((selector) => special(Special.Selected, [name(selector, 0)]));
}

function walkTag(code: TemplateCode, tag: OpeningTag): void {
  const { walk } = code;
  for (const { name: key, value } of tag.attributes) {
    if (key.startsWith('*') && value) walkClauses(code, value);
    else if (key.startsWith('let-')) walk.bind(key.slice('let-'.length), UNKNOWN);
  }
  const targets = selectedBy(tag);
  const line = walk.lineOf(tag);
  for (const target of targets) walk.facts.dispatch(walk.owner, line, target, 'renders');
  const owners = tag.name.includes('-') ? targets.slice(0, 1) : targets;
  const values = tag.attributes.flatMap((attribute) => walkAttribute(code, attribute, owners) ?? []);
  noteElement(walk, { start: tag.start, end: tag.start }, tag.name, values.map(asAddress));
}

/** A reference such as `#editor` is known in the whole template, and stands for the component that it is on. */
function bindReferences({ walk }: TemplateCode, tag: OpeningTag): void {
  for (const { name: key, value } of tag.attributes) {
    if (!key.startsWith('#')) continue;
    walk.bind(key.slice(1), !value && tag.name.includes('-') ? instance(selectedBy(tag)[0]!) : UNKNOWN);
  }
}

/** `host` is the instance of the component. A name that a block binds lasts until the element around it ends. */
export function walkTemplate(walk: Walk, template: Fragment, host: Expr): void {
  const code = new TemplateCode(walk, host);
  const text = ' '.repeat(template.start) + template.text.replaceAll(COMMENT, blank);
  const markup = readMarkup(text, 'double');
  const heads = blockHeads(text).toReversed();
  const walkHeadsBefore = (offset: number): void => {
    while (heads.length > 0 && heads.at(-1)!.start < offset) walkClauses(code, heads.pop()!);
  };
  code.inside(() => {
    for (const item of markup) if (item.type === 'open') bindReferences(code, item);
    const open: { name: string; outerScope: Scope }[] = [];
    for (const item of markup) {
      if (item.type === 'close') {
        const depth = open.findLastIndex((tag) => tag.name === item.name);
        if (depth >= 0) walk.scope = open.splice(depth)[0]!.outerScope;
        continue;
      }
      walkHeadsBefore(item.start);
      if (item.type === 'expression') {
        code.value(item);
        continue;
      }
      const outerScope = walk.scope;
      enterBlock(walk);
      walkTag(code, item);
      if (item.isComplete) walk.scope = outerScope;
      else open.push({ name: item.name, outerScope });
    }
    walkHeadsBefore(text.length);
  });
}
