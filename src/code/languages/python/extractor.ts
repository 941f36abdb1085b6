import type { Extractor } from '../language.ts';
import { readExpression } from './expressions.ts';
import { Frame, type SourceFile } from './frame.ts';
import { readStatement } from './statements.ts';
import { outlineModule } from './syntax/parse-module.ts';

const extract: Extractor = (path, text, facts) => {
  const file: SourceFile = {
    facts,
    readExpression,
    readStatement,
    isStub: path.endsWith('.pyi'),
    hasStarImport: false,
    origins: new Map(),
    typeVariables: new Map(),
    classes: new Map(),
  };
  const statements = outlineModule(text);
  new Frame(file, 'module', 0, statements).readBody(statements);
};

export const loadExtractor = async (): Promise<Extractor> => extract;
