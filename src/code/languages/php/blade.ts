/**
 * Blade: PHP in `{{ }}`, in directives and in the bound attributes of components. It is read as one program on the same
 * lines, in which `@include(…)` is a call of `directive_include`. Conditions are left out of it, but for what they test,
 * so that a directive which the application defines can't unbalance it.
 */
import { call, type Expr, name } from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { extractorFor } from '../frame/tables.ts';
import { noteAddresses } from '../markup/addresses.ts';
import { type Element, readElements, type Span } from '../markup/elements.ts';
import { readProgram } from './extractor.ts';
import { SCALAR } from './types.ts';

interface PhpSpan extends Span {
  /** Statements, with no more line ends than the stretch has. */
  php: string;
  role?: 'prints' | 'method';
}

const OPENING = /@?\{\{--|@?\{\{|@?\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+)(?:[ \t]*(?=\())?/g;
const CLOSINGS: Readonly<Record<string, string>> = {
  '{{--': '--}}',
  '{{': '}}',
  '{!!': '!!}',
  '<?php': '?>',
  '<?=': '?>',
  '@php': '@endphp',
  '@verbatim': '@endverbatim',
};
const PARENTHESIS_OR_STRING = /[()]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/gs;
const MAX_ARGUMENTS_LENGTH = 20_000;
const WITHOUT_ARGUMENTS = /^(?:end\w+|else|empty|csrf)$/;
const OF_CSS = /^(?:media|supports|container|scope|layer|import)$/;
const TESTS = /^(?:if|elseif|unless|while|switch|case|break|continue|isset|empty|php)$/;
const CLASS_AND_NAME = /^\(\s*['"]\\?([\w\\]+)['"]\s*(?:,\s*['"]\\?([\w\\]+)['"]\s*)?\)$/;
const COMPONENT = /^(?:x[-:](?!slot\b)|livewire:)/;

/** The parenthesis that opens at `start`, with all that it holds. It is empty if there is none, or it never closes. */
function argumentsAt(text: string, start: number): string {
  if (text[start] !== '(') return '';
  const rest = text.slice(start, start + MAX_ARGUMENTS_LENGTH);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(PARENTHESIS_OR_STRING)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return rest.slice(0, index + 1);
  }
  return '';
}

function statementOf(directive: string, args: string): string {
  if (TESTS.test(directive)) return `${args};`;
  if (directive.startsWith('for')) return `${directive === 'for' ? 'for' : 'foreach'}${args};`;
  const [, first, second] = CLASS_AND_NAME.exec(args) ?? [];
  if (directive === 'use' && first) return `use ${first}${second ? ` as ${second}` : ''};`;
  if (directive === 'inject' && second) return `/** @var \\${second} $${first} */ $${first} = null;`;
  return `directive_${directive}${args};`;
}

function enclosedCode(text: string, start: number, opening: string, closing: string): PhpSpan {
  const closedAt = text.indexOf(closing, start + opening.length);
  const inner = text.slice(start + opening.length, closedAt < 0 ? undefined : closedAt);
  const span = { start, end: closedAt < 0 ? text.length : closedAt + closing.length };
  if (['{{', '{!!', '<?='].includes(opening))
    return { ...span, php: `(${inner.replace(/;\s*$/, '')});`, role: 'prints' };
  // A comment on the last line would hide what follows it.
  return { ...span, php: opening.endsWith('php') ? `${inner.replace(/(?:^|\s)\/\/[^\n]*$/, ' ')};` : '' };
}

function codeAt(text: string, { 0: opening, 1: directive, index: start }: RegExpExecArray): PhpSpan | undefined {
  const args = directive === undefined ? '' : argumentsAt(text, start + opening.length);
  const end = start + opening.length + args.length;
  if (directive !== undefined && args !== '') {
    if (OF_CSS.test(directive)) return undefined;
    return { start, end, php: statementOf(directive, args), ...(directive === 'method' && { role: 'method' }) };
  }
  const closing = CLOSINGS[opening];
  if (closing !== undefined) return enclosedCode(text, start, opening, closing);
  return WITHOUT_ARGUMENTS.test(directive ?? '') ? { start, end, php: '' } : undefined;
}

function codeIn(text: string): PhpSpan[] {
  const found: PhpSpan[] = [];
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const code = codeAt(text, match);
    if (!code) continue;
    found.push(code);
    opening.lastIndex = code.end;
  }
  return found;
}

function boundAttributes(text: string, { attributes }: Element): PhpSpan[] {
  return attributes
    .filter((attribute) => /^:\w/.test(attribute.name) && attribute.value.end > attribute.value.start)
    .map(({ value }) => ({ ...value, php: `(${text.slice(value.start, value.end)});` }));
}

export const loadExtractor = extractorFor('php', ({ path, text, facts }, parser) => {
  const lineAt = lineFinder(text);
  const code = codeIn(text);
  const elements = readElements(text, code);
  const components = elements.filter((element) => COMPONENT.test(element.name));
  const pieces = [...code, ...components.flatMap((element) => boundAttributes(text, element))];

  const offsets = new Map<PhpSpan, number>();
  let [program, line] = ['<?php ', 1];
  for (const piece of pieces.toSorted((a, b) => a.start - b.start)) {
    if (lineAt(piece.start) < line) continue;
    program += '\n'.repeat(lineAt(piece.start) - line);
    offsets.set(piece, program.length);
    program += piece.php;
    line = lineAt(piece.start) + piece.php.split('\n').length - 1;
  }
  const statements = new Map<number, Expr>();
  readProgram({ path, text: program, facts }, parser, statements);

  for (const element of components) {
    const tagLine = lineAt(element.start);
    facts.notation(0, tagLine, call(name('<component>', 0), [literal(SCALAR, element.name, tagLine)]));
  }
  const islands = code.map((piece) => {
    const value = statements.get(offsets.get(piece) ?? -1);
    const isMethod = piece.role === 'method' || (value?.op === 'call' && value.operands[0]!.text === 'method_field');
    return isMethod ? { ...piece, method: value?.operands[1] } : { ...piece, value: piece.role && value };
  });
  noteAddresses(facts, text, islands, { elements });
});
