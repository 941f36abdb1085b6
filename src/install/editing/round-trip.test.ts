import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entrySettings, PERMISSION_LIST } from '../entry.ts';
import { HOSTS } from '../hosts.ts';
import { JSONC } from './jsonc.ts';
import { applySection, undoSection } from './section.ts';
import { applySettings, undoSetting, type HostSetting } from './settings.ts';
import { valueAt, type Syntax } from './syntax.ts';
import { TOML } from './toml.ts';

const RUNS = { seed: 20_260_101, numRuns: 600 };
const ENTRY = { command: 'C:\\My "Node"\\nöde', args: ['serve', '--mcp'], env: { A: '1', B: '$&\n' } };

const { array, constant, constantFrom, oneof, tuple } = fc;
type Text = fc.Arbitrary<string>;

const joined = (...parts: (Text | string)[]): Text =>
  tuple(...parts.map((part) => (typeof part === 'string' ? constant(part) : part))).map((all) => all.join(''));
const optional = (part: Text): Text => oneof(constant(''), part);
const withAnyLineEnding = (text: Text): Text =>
  tuple(text, constantFrom('\n', '\r\n')).map(([lines, eol]) => lines.replaceAll('\n', eol));

const comment = constantFrom('// a, "b" }\n', '/* ] , */', '/* one\n // two */');
const gap = array(oneof(constantFrom(' ', '\t', '\n', '\n  ', '\n\t\t'), constant('\n    '), comment), {
  maxLength: 2,
}).map((parts) => parts.join(''));
const scalar = constantFrom('1.0', 'null', '"http://x/*"', '"\\u00e9 订单 😀"', '[]', '{ }');

function container(open: string, close: string, members: fc.Arbitrary<string[]>): Text {
  const spaced = members.chain((all) => tuple(...all.map((member) => joined(gap, member, optional(gap)))));
  const inside = tuple(spaced, fc.boolean()).map(([all, trails]) => all.join(',') + (trails && all.length ? ',' : ''));
  return joined(open, inside, gap, close);
}

const list = (item: Text) => container('[', ']', array(item, { maxLength: 2 }));
function object(values: Record<string, Text>): Text {
  const members = fc
    .shuffledSubarray(Object.entries(values))
    .chain((pairs) => tuple(...pairs.map(([key, value]) => joined(`"${key}"`, constantFrom(':', ': ', '\n:'), value))));
  return container('{', '}', members);
}

const jsonEntry = object({
  command: scalar,
  args: list(scalar),
  env: object({ A: scalar, MINE: scalar }),
  cwd: scalar,
});
const jsonRoot = object({
  theme: scalar,
  mcpServers: object({ other: jsonEntry, clew: jsonEntry }),
  permissions: object({ allow: list(scalar), deny: list(scalar) }),
});
const jsonConfig = withAnyLineEnding(joined(gap, oneof({ weight: 9, arbitrary: jsonRoot }, constant('')), gap));

const lineEnd = constantFrom('\n', '\n\n', '  # [mcp_servers.clew]\n', ' \n# note\n  ');
const tomlLines = (...lines: string[]): Text =>
  fc.shuffledSubarray(lines).chain((chosen) => joined(...chosen.flatMap((line) => [line, lineEnd])));
const tomlKeys = ["command = 'old'", 'args = [\n  "x", # why\n]', 'timeout = 1_0'];
const tomlServers = oneof(
  tomlLines('mcp_servers.other.command = "o"', 'mcp_servers.clew.command = "old"'),
  joined('mcp_servers = {', constantFrom('', ' ', ' a = {} ', 'clew = {}', ' clew = { env = {A="0"} }'), '}', lineEnd),
  joined('[mcp_servers]', lineEnd, tomlLines('other = { command = "o" }', 'clew = { command = "old" }')),
  joined('[ mcp_servers."clew" ]', lineEnd, tomlLines(...tomlKeys, 'env = { MINE = "1" }')),
  joined('[mcp_servers.clew]', lineEnd, tomlLines(...tomlKeys), '[mcp_servers.clew.env]\n', tomlLines('A = "0"')),
  joined('[mcp_servers.other]', lineEnd, tomlLines(...tomlKeys)),
);
const tomlTop = tomlLines('model = "m"', 'prompt = """\n[mcp_servers.clew]\n😀"""', 'when = 1979-05-27');
const tomlConfig = withAnyLineEnding(
  tuple(joined(tomlTop, optional(tomlServers), tomlLines('[[hooks]]', '[tui]')), fc.boolean()).map(([text, isCut]) =>
    isCut ? text.trimEnd() : text,
  ),
);

function settingsFor(syntax: Syntax, text: string, entry = ENTRY): HostSetting[] {
  const host = HOSTS.find(({ id }) => id === (syntax === TOML ? 'codex' : 'gemini'))!;
  const permissions = ['one', 'two'].map((value) => ({ kind: 'listed', path: PERMISSION_LIST, value }) as const);
  return [...entrySettings(syntax.parse(text), host, entry), ...(syntax === TOML ? [] : permissions)];
}

function isSubsequence(part: string, whole: string): boolean {
  let matched = 0;
  for (let at = 0; at < whole.length; at++) if (whole[at] === part[matched]) matched++;
  return matched === part.length;
}

test.each([
  { name: 'JSON', syntax: JSONC, config: jsonConfig, key: 'mcpServers' },
  { name: 'TOML', syntax: TOML, config: tomlConfig, key: 'mcp_servers' },
])('any $name configuration takes the entry once, and gets every byte back', ({ syntax, config, key }) => {
  const property = fc.property(config, (original) => {
    const first = applySettings(syntax, original, settingsFor(syntax, original));
    const [before, after] = [original, first.text].map((text) => syntax.parse(text));
    expect(valueAt(after, [key, 'clew'])).toMatchObject(ENTRY);
    for (const path of [['other'], ['clew', 'timeout'], ['clew', 'cwd'], ['clew', 'env', 'MINE']]) {
      expect(valueAt(after, [key, ...path])).toEqual(valueAt(before, [key, ...path]));
    }
    if (first.changes.every(({ kind }) => kind === 'added')) expect(isSubsequence(original, first.text)).toBe(true);
    if (original.includes('\r\n')) expect(first.text).not.toMatch(/(?<!\r)\n/);
    expect(applySettings(syntax, first.text, settingsFor(syntax, first.text))).toEqual({
      text: first.text,
      changes: [],
    });

    const second = applySettings(syntax, first.text, settingsFor(syntax, first.text, { ...ENTRY, command: 'moved' }));
    const changes = [...first.changes, ...second.changes];
    expect(changes.reduceRight((text, change) => undoSetting(syntax, text, change), second.text)).toBe(original);
  });
  fc.assert(property, RUNS);
});

test('any instructions file takes the section once, and gets every byte back', () => {
  const prose = array(constantFrom('# Rules', ' ', '\n', '\r\n', '<!-- x -->', '订单')).map((parts) => parts.join(''));
  const markdown = joined(prose, optional(constant('<!-- CLEW_START -->old<!-- CLEW_END -->')), prose);
  const property = fc.property(markdown, (original) => {
    const { text, changes } = applySection(original, 'new\ntext');
    expect(text).toMatch(/<!-- CLEW_START -->\r?\nnew\r?\ntext\r?\n<!-- CLEW_END -->/);
    expect(applySection(text, 'new\ntext')).toEqual({ text, changes: [] });
    expect(undoSection(text, changes[0]!.before)).toBe(original);
  });
  fc.assert(property, RUNS);
});

test.each([
  ['{\n\t"a": 1 // one\n}', '{\n\t"a": 1, // one\n\t"s": {\n\t\t"k": ["v"]\n\t}\n}'],
  ['{\n    "s": {},\n}', '{\n    "s": {\n        "k": ["v"]\n    },\n}'],
  ['{"s":{"a":1}}', '{"s":{"a":1, "k": ["v"]}}'],
  ['{"s": {}, "s": {"a": 1,}}', '{"s": {}, "s": {"a": 1, "k": ["v"],}}'],
  ['// mine\n', '// mine\n\n{\n  "s": {\n    "k": ["v"]\n  }\n}\n'],
])('an addition to %j is in its style', (text, expected) => {
  expect(JSONC.insert(text, ['s', 'k'], ['v'])).toBe(expected);
});

test('removing any member of any JSON configuration leaves the others and the comments between them', () => {
  const members = object({ a: scalar, b: scalar, c: scalar });
  const property = fc.property(withAnyLineEnding(members), (text) => {
    const rest = JSONC.remove(text, ['b']);
    expect({ ...(JSONC.parse(rest) as object) }).toEqual({ ...(JSONC.parse(text) as object), b: undefined });
    expect(rest.match(/\/\/ a|\/\* /g)).toEqual(text.match(/\/\/ a|\/\* /g));
  });
  fc.assert(property, RUNS);
});

test.each([
  ['[__proto__]\nleaked = 1', ['__proto__']],
  ['__proto__.leaked = 1', ['__proto__']],
  ['[constructor.prototype]\nleaked = 1', ['constructor', 'prototype']],
  ['a = [{ __proto__ = { leaked = 1 } }]', ['a', 0, '__proto__']],
  ['[[a]]\n[[a]]\n[a.__proto__]\nleaked = 1', ['a', 1, '__proto__']],
])('the TOML %j is only data', (text, path) => {
  expect(valueAt(TOML.parse(text), [...path, 'leaked'])).toBe(1);
  expect('leaked' in {}).toBe(false);
});
