import { type Declaration, isSymbol, localKeysOf, qualify } from '../facts/declaration.ts';
import { FactsBuilder } from '../facts/facts-builder.ts';
import { type ChangedFile, changedFiles } from '../files/changed-files.ts';
import { changedLines, type LineSpan } from '../files/changed-lines.ts';
import { linesOf } from '../files/lines.ts';
import { HIDDEN, withoutSecrets } from '../files/secret-values/hide-secrets.ts';
import { withoutBulkLiterals } from '../languages/bulk-literals.ts';
import { languageOf } from '../languages/registry.ts';
import { isCommentLine } from '../store/chunks.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import { inOwnProcess, needsOwnProcess } from '../store/own-process.ts';
import { isCode } from './inventory.ts';

type OldSymbol = Pick<Declaration, 'name' | 'kind' | 'startLine' | 'endLine'> & {
  qualifiedName: string;
  isLocal: boolean;
};

/** A changed file with what it used to declare. */
export interface Edit extends ChangedFile {
  declared: OldSymbol[];
}

export interface Change {
  path: string;
  isDeleted: boolean;
  /** Undefined if the file changed as a whole, or has no symbols. Empty if only comments between its symbols did. */
  symbols: CodeSymbol[] | undefined;
  /** The names that it no longer declares. No edge leads to them now, though code may still use them. */
  removedNames: string[];
}

export async function declaredIn(path: string, text: string | undefined): Promise<OldSymbol[]> {
  const language = text === undefined ? undefined : languageOf(path, text);
  if (!language) return [];
  if (needsOwnProcess(language))
    return inOwnProcess({ task: 'declaredIn', args: [path, text!] }, () => declaredIn(path, text));
  const [extract, facts] = [await language.loadExtractor(), new FactsBuilder(linesOf(text!).length)];
  // An extractor throws only to have a file skipped, and the index knew nothing of a skipped file either.
  const isRead = await (async () => extract(path, withoutBulkLiterals(text!), facts))().then(
    () => true,
    () => false,
  );
  const { declarations } = facts;
  const keys = localKeysOf(declarations);
  return declarations.flatMap((declaration, index) => {
    if (!isRead || index === 0 || !isSymbol(declaration)) return [];
    const { name, kind, startLine, endLine, parent } = declaration;
    const isLocal = ['function', 'method'].includes(declarations[parent]!.kind);
    return { name, kind, startLine, endLine, qualifiedName: qualify(keys[index]!.qualifier, name), isLocal };
  });
}

export async function editsSince(root: string, revision: string): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const file of changedFiles(root, revision)) {
    const before = file.before && withoutSecrets(file.path, file.before);
    edits.push({ ...file, before, declared: await declaredIn(file.path, before) });
  }
  return edits;
}

function linesIn([first, last]: LineSpan): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** The innermost code on each changed line, and the routes, columns and the like that share the line. */
export function changeOf(graph: CodeGraph, { path, isDeleted, before, declared }: Edit): Change {
  const now = graph.symbolsIn(path);
  const kept = new Map(now.map((symbol) => [symbol.qualifiedName, symbol]));
  const removed = declared.filter(({ qualifiedName, isLocal }) => !isLocal && !kept.has(qualifiedName));
  const removedNames = [...new Set(removed.map(({ name }) => name))];
  const file = now.find(({ kind }) => kind === 'file');
  if (before === undefined || !file) return { path, isDeleted, symbols: undefined, removedNames };

  const [oldLines, newLines] = [linesOf(before), graph.lines(path)];
  const symbols = new Set<CodeSymbol>();
  const note = (text: string, around: readonly CodeSymbol[]): void => {
    const inner = around.findLast((symbol) => isCode(symbol) && symbol !== file && !isFieldOfMethod(symbol, around));
    if (text.trim() === '' || (!inner && isCommentLine(text))) return;
    for (const symbol of [inner ?? file, ...around.filter((other) => !isCode(other))]) symbols.add(symbol);
  };
  const hunks = changedLines(oldLines, newLines);
  // Only a hidden value changed, and which one can't be told.
  if (hunks.length === 0 && before.includes(HIDDEN)) return { path, isDeleted, symbols: undefined, removedNames };
  for (const hunk of hunks) {
    for (const line of linesIn(hunk.after))
      note(
        newLines[line - 1]!,
        now.filter(({ startLine, endLine }) => startLine <= line && line <= endLine),
      );
    for (const line of linesIn(hunk.before)) {
      const around = declared.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
      const survivors = around.flatMap(({ qualifiedName, startLine }) =>
        nearestNamed(now, qualifiedName, startLine + hunk.after[0] - hunk.before[0]),
      );
      note(oldLines[line - 1]!, survivors);
    }
  }
  return { path, isDeleted, symbols: now.filter((symbol) => symbols.has(symbol)), removedNames };
}

function isFieldOfMethod({ kind }: CodeSymbol, around: readonly CodeSymbol[]): boolean {
  return kind === 'field' && around.some((other) => other.kind === 'method' || other.kind === 'function');
}

/** Overloads share a name, so the one is taken that stands where the old one would now. */
function nearestNamed(symbols: readonly CodeSymbol[], qualifiedName: string, line: number): CodeSymbol[] {
  const namesakes = symbols.filter((symbol) => symbol.qualifiedName === qualifiedName);
  return namesakes.toSorted((a, b) => Math.abs(a.startLine - line) - Math.abs(b.startLine - line)).slice(0, 1);
}
