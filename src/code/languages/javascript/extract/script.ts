import type { Statement } from 'oxc-parser';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { AMBIENT_GLOBALS, AUTO_IMPORTS, SCRIPT_GLOBALS, ScriptFlag } from '../conventions.ts';
import { collectDocs } from './jsdoc.ts';
import { markRenamedExports } from './modules.ts';
import { parseScript, syntaxOf } from './parse.ts';
import { walkStatements } from './statements.ts';
import { Walk } from './walk.ts';

const COMMONJS = /\brequire\(|\bexports\b/;
const AUTO_IMPORTED = /(^|\/)(composables|utils|stores)\//;

function isModuleSyntax({ type }: Statement): boolean {
  return type.startsWith('Import') || type.startsWith('Export') || type === 'TSExportAssignment';
}

function publishExports({ declarations }: FactsBuilder): void {
  for (const declaration of declarations) {
    if (declaration.parent === 0 && (declaration.flags & ScriptFlag.Public) !== 0) declaration.namespace = AUTO_IMPORTS;
  }
}

export function extractScript(path: string, text: string, facts: FactsBuilder): void {
  const syntax = syntaxOf(path);
  const script = parseScript(text, syntax);
  const walk = new Walk(path, text, facts, syntax !== 'jsx');
  if (!walk.isTyped) collectDocs(walk, text, script.comments);

  if (!script.body.some(isModuleSyntax)) {
    if (/\.d\.ts$/i.test(path)) walk.globals = AMBIENT_GLOBALS;
    else if (/\.[jt]sx?$/i.test(path) && !COMMONJS.test(text)) {
      walk.globals = SCRIPT_GLOBALS;
      facts.at(0).flags |= ScriptFlag.Classic;
    }
  }
  walkStatements(walk, script.body);
  markRenamedExports(walk);
  if (AUTO_IMPORTED.test(path)) publishExports(facts);
}
