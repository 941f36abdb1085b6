import { describe, expect, test } from 'vitest';
import { graphText, indexed } from '../../../test/support/indexed.ts';
import { loadSamples } from '../../../test/support/language-sample.ts';
import { LANGUAGES, languageOf } from './registry.ts';

const samples = await loadSamples();

function mapSources(sample, change) {
  return Object.fromEntries(
    Object.entries(sample.files).map(([path, text]) => [path, languageOf(path, text) ? change(text, path) : text]),
  );
}

test('every language has a file in some sample', () => {
  const sampled = samples.flatMap(({ files }) =>
    Object.entries(files).map(([path, text]) => languageOf(path, text)?.name),
  );
  expect(LANGUAGES.map(({ name }) => name).filter((name) => !sampled.includes(name))).toEqual([]);
});

describe.each(samples)('$language', (sample) => {
  test('binds calls across files, and not to namesakes', async () => {
    const graph = await indexed(sample.files);
    expect(graph.skipped).toEqual({});
    expect(sample.calls.length).toBeGreaterThan(0);
    for (const [from, to] of sample.calls) expect(graph.callees(from)).toContain(graph.symbol(to).key);
    for (const [from, to] of sample.notCalls) expect(graph.callees(from)).not.toContain(graph.symbol(to).key);
    for (const [from, to] of sample.reaches) expect(graph.reaches(from, to), `${from} reaches ${to}`).toBe(true);
  });

  test('gives each symbol a key of its own, and lines within its file', async () => {
    const { symbols } = await indexed(sample.files);
    expect(new Set(symbols.map(({ key }) => key)).size).toBe(symbols.length);
    for (const { key, file, line, startLine, endLine } of symbols) {
      const lines = [1, startLine, line, endLine, sample.files[file].trimEnd().split('\n').length];
      expect(lines, key).toEqual(lines.toSorted((a, b) => a - b));
    }
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('reads %s as it reads plain UTF-8', async (_, encode) => {
    expect(graphText(await indexed(mapSources(sample, encode)))).toBe(graphText(await indexed(sample.files)));
  });

  test('keeps its symbols when a merge conflict is left at the end of each file', async () => {
    const conflicted = await indexed(
      mapSources(sample, (text) => `${text}\n<<<<<<< ours\n\n=======\n\n>>>>>>> theirs\n`),
    );
    expect(conflicted.keys()).toEqual((await indexed(sample.files)).keys());
  });

  test('indexes files that are cut off anywhere', async () => {
    const cuts = Object.entries(sample.files).flatMap(([path, text]) =>
      Array.from({ length: 12 }, (_, cut) => [
        `cut${cut}/${path}`,
        text.slice(0, Math.floor((text.length * cut) / 12)),
      ]),
    );
    const graph = await indexed(Object.fromEntries(cuts));
    expect(graph.skipped).toEqual({});
    expect(graph.keys().length).toBeGreaterThan(0);
  });
});
