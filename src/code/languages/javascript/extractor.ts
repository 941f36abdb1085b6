import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { publishAliases } from './aliases/config-script.ts';
import { extractScript } from './extract/script.ts';

export function extractModule(path: string, text: string, facts: FactsBuilder): void {
  extractScript(path, text, facts);
  publishAliases(path, text, facts);
}
