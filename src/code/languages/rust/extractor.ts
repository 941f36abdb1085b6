import { Place, type Syntax } from '../frame/place.ts';
import { children, members } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import type { Rust } from './conventions.ts';
import { EXPRESSIONS } from './expressions.ts';
import { ITEMS } from './items.ts';
import { macroAs } from './macros.ts';
import { PATTERNS, STATEMENTS } from './statements.ts';
import { foldMacros, withoutComments } from './tokens.ts';
import { TYPES } from './types.ts';

const SYNTAX: Syntax<Rust> = {
  node: byType([EXPRESSIONS, STATEMENTS, { macro_invocation: macroAs('expression') }], children),
  member: byType([ITEMS, { macro_invocation: macroAs('item'), 'expression_statement|ERROR': members }]),
  type: byType([TYPES]),
  pattern: byType([PATTERNS]),
  // `r#type` is the name `type`.
  nameOf: ({ text }) => (text.startsWith('r#') ? text.slice(2) : text),
  isLate: ({ type }) => type === 'closure_expression',
};

export const loadExtractor = extractorFor('rust', (source, parser) => {
  const { code, macroBodies } = foldMacros(withoutComments(source.text));
  const state: Rust = { parser, macroBodies, macroDepth: 0, macrosWithoutCode: new Set(), itemScope: 0 };
  Place.top(SYNTAX, source, state).readMembers(parser.parse(code));
});
