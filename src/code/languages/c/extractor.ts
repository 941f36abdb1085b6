/**
 * C and C++ are read by a parser of our own rather than by tree-sitter. Real code is full of macros that no grammar
 * accepts, and the largest projects are written in these languages, so it must be both forgiving and fast.
 */
import { groupBy } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { moduleAt, tuple } from '../../facts/expr.ts';
import { fileNameOf } from '../../linker/project-paths.ts';
import { hasConflictMarkers, resolveConflicts } from '../frame/conflict-markers.ts';
import type { Extractor } from '../language.ts';
import { CFlag, isHeader, Published, UNSEEN, USING_DIRECTIVE } from './conventions.ts';
import { readDeclarations } from './declarations.ts';
import { declareMacros, EXPANSION_BUDGET, functionDefiners } from './macros.ts';
import { markPlatforms } from './platforms.ts';
import { Reader, type SourceFile } from './reader.ts';
import type { Directives } from './syntax/directives.ts';
import type { Dialect } from './syntax/keywords.ts';
import { tokenizeFile } from './syntax/tokenizer.ts';

function declareIncludes(reader: Reader, path: string, includes: Directives['includes']): void {
  const { facts } = reader;
  for (const { specifier, line } of includes) {
    facts.import(line, moduleAt(specifier));
    facts.requires(specifier.replaceAll(/[<>"]/g, ''));
  }
  const usesNamespaces = facts.declarations.some(({ name }) => name === USING_DIRECTIVE);
  reader.declare({ text: fileNameOf(path), line: 1 }, 'variable', {
    flags: UNSEEN | (usesNamespaces ? CFlag.UsesNamespaces : 0),
    namespace: Published.Files,
    type: tuple(includes.map(({ specifier }) => moduleAt(specifier))),
  });
}

/** Prototypes always get their signature, by which they find their definitions. */
function signOverloads({ facts, spellings }: SourceFile): void {
  const namesakes = groupBy(spellings.keys(), (index) => `${facts.at(index).parent} ${facts.at(index).name}`);
  for (const indexes of namesakes.values()) {
    const isOverloaded = new Set(indexes.map((index) => spellings.get(index))).size > 1;
    for (const index of indexes) {
      if (isOverloaded || facts.at(index).flags & Flag.Forward) facts.at(index).signature = spellings.get(index)!;
    }
  }
}

export function loadExtractor(dialect: Dialect): Extractor {
  return (path, text, facts) => {
    const code = hasConflictMarkers(text) ? resolveConflicts(text, 'both') : text;
    const { tokens, directives } = tokenizeFile(code, dialect);
    const file: SourceFile = {
      facts,
      dialect,
      isHeader: isHeader(path),
      extensions: new Map(),
      spellings: new Map(),
      functionDefiners: functionDefiners(directives.macros),
      expansionBudget: EXPANSION_BUDGET,
      suites: [],
      postponed: [],
    };
    const reader = new Reader(tokens, file);
    readDeclarations(reader);
    for (const read of file.postponed) read();
    declareMacros(reader, directives.macros);
    markPlatforms(facts, directives.platformBranches);
    declareIncludes(reader, path, directives.includes);
    signOverloads(file);
  };
}
