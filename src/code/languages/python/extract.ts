import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { closeBrackets } from './brackets.ts';
import { Frame, type SourceFile } from './frame.ts';
import { readBody } from './statements.ts';
import { parseModule } from './syntax/parse-module.ts';

/** Tree-sitter takes several times as long, and is only loaded for a file that needs it. */
export async function parseTolerantly(text: string): Promise<SyntaxNode> {
  const parser = await (await import('../tree-sitter/parser.ts')).loadParser('python');
  const asWritten = parser.parse(text);
  const mended = asWritten.hasError ? closeBrackets(text) : text;
  return mended === text ? asWritten : parser.parse(mended);
}

export function readModule(path: string, root: SyntaxNode, facts: FactsBuilder): void {
  const file: SourceFile = {
    facts,
    isStub: path.endsWith('.pyi'),
    hasStarImport: false,
    origins: new Map(),
    typeVariables: new Map(),
    classes: new Map(),
  };
  readBody(new Frame(file, 'module', 0, root), root);
}

export async function extract(path: string, text: string, facts: FactsBuilder): Promise<void> {
  readModule(path, parseModule(text) ?? (await parseTolerantly(text)), facts);
}
