// How each agent is run against the scripted model, and the calls by which it reads a file and then edits one line.
const PROMPT = 'Give pay a currency.';
const NO_KEY = 'scripted';

const CLAUDE = {
  program: 'claude',
  package: '@anthropic-ai/claude-code',
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: NO_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  files: (_, project) => ({
    '.claude.json': JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } }),
  }),
  args: ['-p', PROMPT, '--permission-mode', 'acceptEdits'],
  calls: (file_path, old_string, new_string) => [
    { name: 'Read', input: { file_path } },
    { name: 'Edit', input: { file_path, old_string, new_string } },
  ],
};

export const AGENTS = {
  claude: CLAUDE,
  plugin: { ...CLAUDE, isPlugin: true },
  codex: {
    program: 'codex',
    package: '@openai/codex',
    files: (url) => ({
      '.codex/config.toml': [
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        'features = { apps = false, plugins = false }',
        'model_provider = "scripted"',
        `model_providers.scripted = { name = "scripted", base_url = "${url}/v1", wire_api = "responses" }`,
      ].join('\n'),
    }),
    // Nobody is there to type /hooks, and the scratch home has no hooks but Clew's.
    args: ['exec', '--skip-git-repo-check', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust', PROMPT],
    calls(path, before, after) {
      const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch`;
      return [
        { name: 'exec', input: `text(await tools.exec_command(${JSON.stringify({ cmd: `cat ${path}` })}));` },
        { name: 'exec', input: `text(await tools.apply_patch(${JSON.stringify(patch)}));` },
      ];
    },
  },
  gemini: {
    program: 'gemini',
    package: '@google/gemini-cli',
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: NO_KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    files: () => ({
      '.gemini/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    }),
    args: ['-p', PROMPT, '--model', 'gemini-2.5-pro', '--approval-mode', 'auto_edit'],
    calls: (file_path, old_string, new_string) => [
      { name: 'read_file', input: { file_path } },
      { name: 'replace', input: { file_path, old_string, new_string, instruction: PROMPT } },
    ],
  },
  qwen: {
    program: 'qwen',
    package: '@qwen-code/qwen-code',
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: NO_KEY, ANTHROPIC_MODEL: 'scripted' }),
    files: () => ({
      '.qwen/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: 'anthropic' } },
      }),
    }),
    args: ['-p', PROMPT, '--approval-mode', 'auto-edit'],
    calls: (file_path, old_string, new_string) => [
      { name: 'read_file', input: { file_path } },
      { name: 'edit', input: { file_path, old_string, new_string } },
    ],
  },
  copilot: {
    program: 'copilot',
    package: '@github/copilot',
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: NO_KEY,
      COPILOT_MODEL: 'claude-sonnet-4.5',
    }),
    args: ['-p', PROMPT, '--allow-tool', 'write'],
    calls: (path, old_str, new_str) => [
      { name: 'view', input: { path } },
      { name: 'edit', input: { path, old_str, new_str } },
    ],
  },
};
