// A program that was written against release 5ac506b finds all that it uses in today's build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../../scripts/sources.mjs';
import { breaksOf, surfaceOf } from './surface/surface.mjs';

const RELEASED = readFileSync(join(import.meta.dirname, '5ac506b', 'surface.txt'), 'utf8')
  .trim()
  .split(/\r?\n/);

test.runIf(process.platform === 'linux')(
  "the release's tools, commands, routes, methods and variables are all still offered",
  { timeout: 300_000 },
  async () => expect(breaksOf(RELEASED, await surfaceOf(DIST))).toEqual([]),
);

test.each([
  'tool codegraph_callers',
  'tool read_query takes cypher',
  'tool search takes snapshot',
  'command clew graph compact',
  'command clew recall takes -l VALUE for --limit',
  'command clew init takes --yes',
  'route POST /write',
  'export openMemory',
  'method Project.rulesAdd(rule_type, condition)',
  'variable MCP_TOP_K',
])('a build without "%s" fails', (lost) => {
  const current = RELEASED.filter((line) => line !== lost);
  expect(breaksOf(RELEASED, current)).toEqual([`Lost: ${lost}`]);
});

test('a build fails if it requires more of a tool or a command, but not if it adds one or requires less', () => {
  const stricter = ['tool recall requires query', 'command clew map requires argument 1'];
  expect(breaksOf(RELEASED, [...RELEASED, ...stricter])).toEqual(stricter.map((line) => `New: ${line}`));
  const lenient = RELEASED.filter((line) => !line.includes(' requires '));
  expect(breaksOf(RELEASED, [...lenient, 'tool new_tool', 'tool new_tool requires name'])).toEqual([]);
});
