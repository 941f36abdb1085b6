// Prints a file's syntax tree, for writing the rules of a language: npm run tree -- GRAMMAR FILE
import { readFileSync } from 'node:fs';
import { allowCompilerTuning } from '../src/base/compiler-tuning.ts';
import { loadParser } from '../src/code/languages/tree-sitter/parser.ts';
import { outlineOf } from '../src/code/languages/tree-sitter/syntax-node.ts';

const [grammar, file] = process.argv.slice(2);
if (grammar === undefined || file === undefined) throw new Error('Usage: npm run tree -- GRAMMAR FILE');
allowCompilerTuning();
console.log(outlineOf((await loadParser(grammar)).parse(readFileSync(file, 'utf8'))));
