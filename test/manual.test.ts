import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked, type Token } from 'marked';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');
const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

function linksOf(page: string): { path: string; anchor?: string }[] {
  return tokensOf(page)
    .flatMap((token): string[] => (token.type === 'link' || token.type === 'image' ? [token.href] : []))
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [path, anchor] = href.split('#');
      return { path: path ? join(dirname(page), path) : page, anchor };
    });
}

const anchorsOf = (page: string) =>
  tokensOf(page).flatMap((token) => (token.type === 'heading' ? [anchorOf(token.text)] : []));

test.each(['README.md', 'README.zh.md', 'ARCHITECTURE.md', 'bench/README.md', ...MANUAL])(
  'every link in %s leads to a file and a heading',
  (page) => {
    const byPath = new Map<string, string[]>();
    const broken = linksOf(page).filter(({ path, anchor }) => {
      if (!existsSync(join(ROOT, path))) return true;
      if (!anchor) return false;
      if (!byPath.has(path)) byPath.set(path, anchorsOf(path));
      return !byPath.get(path)?.includes(anchor);
    });
    expect(broken).toEqual([]);
  },
);

test('the README leads to every page of the manual', () => {
  const linked = new Set(linksOf('README.md').map(({ path }) => path));
  expect(MANUAL.filter((page) => !linked.has(page))).toEqual([]);
});
