import { afterEach, expect, test, vi } from 'vitest';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { envFileReader } from './env-file.ts';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

function graphIn(content: string | Buffer) {
  vi.stubEnv('XDG_CONFIG_HOME', scratchTree({ 'clew/.env': content }));
  return envFileReader()('CLEW_GRAPH');
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  '\ufeffCLEW_GRAPH=work\r\n',
  utf16('\ufeffCLEW_GRAPH=work\r\n'),
  Buffer.from('# für die Arbeit\nCLEW_GRAPH=work\n', 'latin1'),
  'export CLEW_GRAPH = "work" # mine\n',
  '  # indented\n\t\n[clew]\nCLEW_GRAPH=work',
])('the variable is read (%#)', (content) => {
  expect(graphIn(content)).toBe('work');
});

test.each(['', '# CLEW_GRAPH=work\n', 'OLD_CLEW_GRAPH=work\n', 'NOTE=see CLEW_GRAPH\n'])(
  '%j sets nothing',
  (content) => {
    expect(graphIn(content)).toBeUndefined();
  },
);

test.each([
  'A=1\nCLEW_GRAPH work\n',
  'A=1\nset CLEW_GRAPH=work\n',
  'A=1\n$env:CLEW_GRAPH = "work"\n',
  'A=1\nclew_graph=work\n',
  'A="1\nCLEW_GRAPH=work"\n',
  'Mine:\nCLEW_GRAPH=work\n',
  Buffer.concat([utf16('\ufeffA=1\r\n'), Buffer.from('CLEW_GRAPH=work\n')]),
])('a line that fails to set the variable is refused (%#)', (content) => {
  expect(() => graphIn(content)).toThrow(/\.env names CLEW_GRAPH on line 2/);
});

test('UTF-16 that was appended to UTF-8 is refused', () => {
  const content = Buffer.concat([Buffer.from('CLEW_GRAPH=old\n'), utf16('CLEW_GRAPH=work\r\n')]);
  expect(() => graphIn(content)).toThrow(/\.env .*Save it as UTF-8/);
});
