import { UNKNOWN } from '../../facts/expr.ts';
import { parseConditional } from '../frame/conditional-compilation.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { readMembers } from './declarations.ts';

/** What the grammar stumbles on, and has no bearing on names. */
const IGNORED_SYNTAX = new RegExp(
  [
    /\bnonisolated\((?:unsafe|nonsending)\)/,
    /(?<=[:>(] ?)(?:sending|isolated) (?=[\w(@[])/,
    /\b(?:await|unsafe|consume) (?!in\b|else\b|as\b)(?=\w)/,
    /(?<=\bthrows)\([\w. ]+\)/,
    /@(?:escaping|Sendable|MainActor|concurrent) (?=[@(])/,
    /#(?=_\w)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('swift');
  return (_path, text, facts) => {
    const scopes = { locals: new Scope(), typeParameters: new Scope() };
    const context = { facts, owner: 0, type: 0, self: UNKNOWN, returnType: UNKNOWN, ...scopes };
    readMembers(context, parseConditional(parser, text.replaceAll(IGNORED_SYNTAX, '')));
  };
}
