import type { Statement } from 'oxc-parser';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { Extractor } from '../language.ts';
import { publishAliases } from './aliases/config-script.ts';
import { AMBIENT_GLOBALS, AUTO_IMPORTS, SCRIPT_GLOBALS, ScriptFlag } from './conventions.ts';
import { walkStatements } from './extract/blocks.ts';
import { values } from './extract/expressions.ts';
import { collectDocs } from './extract/jsdoc.ts';
import { markRenamedExports } from './extract/modules.ts';
import { parseScript, syntaxOf } from './extract/parse.ts';
import { statements } from './extract/statements.ts';
import { types } from './extract/types.ts';
import { Walk } from './extract/walk.ts';

const COMMONJS = /\brequire\(|\bexports\b/;
const AUTO_IMPORTED = /(^|\/)(composables|utils|stores)\//;

const isModuleSyntax = ({ type }: Statement): boolean => /^(?:Import|Export|TSExportAssignment)/.test(type);

/** The way in for any file that holds scripts. */
export function newWalk(path: string, text: string, facts: FactsBuilder, isTyped: boolean): Walk {
  return new Walk({ values, types, statements }, path, text, facts, isTyped);
}

export function extractScript(path: string, text: string, facts: FactsBuilder): void {
  const { body, comments } = parseScript(text, syntaxOf(path));
  const walk = newWalk(path, text, facts, syntaxOf(path) !== 'jsx');
  collectDocs(walk, text, comments);
  if (!body.some(isModuleSyntax)) {
    if (/\.d\.ts$/i.test(path)) walk.globals = AMBIENT_GLOBALS;
    else if (/\.[jt]sx?$/i.test(path) && !COMMONJS.test(text)) {
      walk.globals = SCRIPT_GLOBALS;
      facts.at(0).flags |= ScriptFlag.Classic;
    }
  }
  walkStatements(walk, body);
  markRenamedExports(walk);
  for (const declaration of AUTO_IMPORTED.test(path) ? facts.declarations : []) {
    if (declaration.parent === 0 && declaration.flags & ScriptFlag.Public) declaration.namespace = AUTO_IMPORTS;
  }
  publishAliases(path, body, facts);
}

export const loadExtractor = async (): Promise<Extractor> => extractScript;
