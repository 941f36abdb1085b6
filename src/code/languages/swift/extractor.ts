import { parseConditional } from '../frame/conditional-compilation.ts';
import { Place, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import { CALLS } from './calls.ts';
import { DECLARATIONS, MEMBERS, DECLARATION_SYNTAX } from './declarations.ts';
import { EXPRESSIONS } from './expressions.ts';
import { LITERALS } from './literals.ts';
import { STATEMENTS } from './statements.ts';
import { identifier, type Swift, TYPES } from './types.ts';

/** What the grammar stumbles on, and has no bearing on names. */
const IGNORED = [
  /\bnonisolated\((?:unsafe|nonsending)\)/,
  /(?<=[:>(] ?)(?:sending|isolated) (?=[\w(@[])/,
  /\b(?:await|unsafe|consume) (?!in\b|else\b|as\b)(?=\w)/,
  /(?<=\bthrows)\([\w. ]+\)/,
  /@(?:escaping|Sendable|MainActor|concurrent) (?=[@(])/,
  /#(?=_\w)/,
];
const ANY_IGNORED = new RegExp(IGNORED.map(({ source }) => source).join('|'), 'g');

const SYNTAX: Syntax<Swift> = {
  node: byType([EXPRESSIONS, LITERALS, CALLS, STATEMENTS, DECLARATIONS], children),
  member: byType([MEMBERS], (node, place) => place.read(node)),
  type: byType([TYPES]),
  nameOf: identifier,
  ...DECLARATION_SYNTAX,
};

export const loadExtractor = extractorFor('swift', (source, parser) => {
  Place.top(SYNTAX, source, {}).readMembers(parseConditional(parser, source.text.replaceAll(ANY_IGNORED, '')));
});
