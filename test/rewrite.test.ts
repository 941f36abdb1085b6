import { describe, expect, test } from 'vitest';
import { plainExports } from '../scripts/plain-exports.mjs';
import { replaceOnce } from '../scripts/rewrite.mjs';

test('the build stops when what it rewrites is missing or repeated', () => {
  expect(replaceOnce('a b c', 'b', '$&', 'A library')).toBe('a $& c');
  expect(() => replaceOnce('a c', 'b', 'd', 'A library')).toThrow('A library has "b" 0 times');
  expect(() => replaceOnce('b b', 'b', 'd', 'A library')).toThrow('A library has "b" 2 times');
});

describe('plain exports', () => {
  const GETTER = 'Object.defineProperty(exports, "one", { enumerable: true, get: function() { return one; } });';
  const IMPORT = 'const require_a = require("./a.js");';

  function rewrittenImporter(exporting: string, importing: string): string {
    const bundle = {
      'a.js': { type: 'chunk', fileName: 'a.js', imports: [], code: `const one = 1;\n${exporting}` },
      'b.js': { type: 'chunk', fileName: 'b.js', imports: ['a.js'], code: `${importing}\nuse(require_a.one);` },
    };
    plainExports.generateBundle({}, bundle);
    return bundle['b.js'].code;
  }

  test('a constant of another chunk is read once', () => {
    expect(rewrittenImporter(GETTER, IMPORT)).toBe(
      `${IMPORT} const require_a$one = require_a.one;\nuse(require_a$one);`,
    );
  });

  test('the build stops when exports or imports are written in another way', () => {
    expect(() => rewrittenImporter('exports.one = one;', IMPORT)).toThrow('no longer');
    expect(() => rewrittenImporter(GETTER, IMPORT.replace('const', 'var'))).toThrow('no longer');
  });
});
