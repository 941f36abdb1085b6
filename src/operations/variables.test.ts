import { afterEach, expect, test, vi } from 'vitest';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { resolveSettings } from './settings.ts';
import { FORMER_NAMES } from './variables.ts';

afterEach(() => void vi.unstubAllEnvs());

function settingsUnder(variables: Record<string, string>, saved = '') {
  vi.unstubAllEnvs();
  vi.stubEnv('XDG_CONFIG_HOME', scratchTree({ 'clew/.env': saved }));
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const { projectRoot, allowlist, given, persistence, rulesPath, scopesPath } = resolveSettings({ dataDir: '.' });
  return { projectRoot, tools: allowlist?.tools, given, persistence, rulesPath, scopesPath };
}

test.each(Object.entries(FORMER_NAMES))('%s means what %s does', (own, former) => {
  const value = own === 'CLEW_MAX_TOKENS' ? '500' : '3';
  expect(settingsUnder({ [own]: value })).toEqual(settingsUnder({ [former]: value }));
  expect(settingsUnder({ [own]: value })).not.toEqual(settingsUnder({}));
});

test("Clew's own name outranks the former one, and the environment outranks the file under either", () => {
  expect(settingsUnder({ CLEW_TOP_K: '2', MCP_TOP_K: '3' }).given).toEqual({ memory_top_k: 2 });
  expect(settingsUnder({ MCP_TOP_K: '3' }, 'CLEW_TOP_K=4\n').given).toEqual({ memory_top_k: 3 });
});

test('a refusal names the variable that was set', () => {
  expect(() => settingsUnder({ CLEW_TOP_K: 'lots' })).toThrow('CLEW_TOP_K');
  expect(() => settingsUnder({ MCP_TOP_K: 'lots' })).toThrow('MCP_TOP_K');
});
