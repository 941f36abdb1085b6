import { dirname, join } from 'node:path';
import { JSONC } from './editing/jsonc.ts';
import { applySettings, isSameValue, removeSetting, type Edited, type SettingChange } from './editing/settings.ts';
import { valueAt, type Value } from './editing/syntax.ts';
import { launcherOf, type ServerChoices } from './entry.ts';
import type { Target } from './hosts.ts';
import { commandLine, isOnPath, type Machine } from './machine.ts';
import type { PendingEdits } from './pending-edits.ts';
import { realPathOf } from './user-file.ts';

const TIMEOUT_SECONDS = 10;
const HOOK_CALL = / hook (start|read|edit)\b/;

interface HookFormat {
  file(target: Target): string;
  startEvent: string;
  toolEvent: string;
  /** Patterns for the names of the host's tools. */
  tools: { read: string; edit: string };
  timeout: Record<string, number>;
  /** Its file states a version, and lists commands where the others list groups of commands. */
  isFlat?: true;
}

const besideConfig =
  (...names: string[]) =>
  ({ configs }: Target): string =>
    join(dirname(configs[0]), ...names);

const FORMATS: Readonly<Record<string, HookFormat>> = {
  claude: {
    file: ({ permissions }) => permissions!,
    startEvent: 'SessionStart',
    toolEvent: 'PostToolUse',
    tools: { read: 'Read', edit: 'Edit|MultiEdit|Write|NotebookEdit' },
    timeout: { timeout: TIMEOUT_SECONDS },
  },
  codex: {
    file: besideConfig('hooks.json'),
    startEvent: 'SessionStart',
    toolEvent: 'PostToolUse',
    tools: { read: 'Bash', edit: 'apply_patch' },
    timeout: { timeout: TIMEOUT_SECONDS },
  },
  gemini: {
    file: ({ configs }) => configs[0],
    startEvent: 'SessionStart',
    toolEvent: 'AfterTool',
    tools: { read: '^read_file$', edit: '^(replace|write_file)$' },
    timeout: { timeout: TIMEOUT_SECONDS * 1000 },
  },
  qwen: {
    file: ({ configs }) => configs[0],
    startEvent: 'SessionStart',
    toolEvent: 'PostToolUse',
    tools: { read: '^read_file$', edit: '^(edit|write_file)$' },
    timeout: { timeout: TIMEOUT_SECONDS * 1000 },
  },
  cursor: {
    file: besideConfig('hooks.json'),
    startEvent: 'sessionStart',
    toolEvent: 'postToolUse',
    tools: { read: 'Read', edit: 'Write' },
    timeout: { timeout: TIMEOUT_SECONDS },
    isFlat: true,
  },
  copilot: {
    file: besideConfig('hooks', 'clew.json'),
    startEvent: 'sessionStart',
    toolEvent: 'postToolUse',
    tools: { read: 'view', edit: 'edit|create|apply_patch' },
    timeout: { timeoutSec: TIMEOUT_SECONDS },
    isFlat: true,
  },
};

/** Undefined if the host has no hooks that Clew can use. */
export function hookFileOf(target: Target): string | undefined {
  return FORMATS[target.host.id]?.file(target);
}

function commandOf(event: string, target: Target, machine: Machine, { dataDir }: ServerChoices): string {
  const args = ['hook', event, ...(dataDir ? ['--data-dir', dataDir] : [])];
  if (machine.platform !== 'win32') return commandLine([...launcherOf(target, machine), ...args], machine);
  // The shell may be cmd, PowerShell or Git Bash, and only a program's bare name starts it in all three.
  const words = [...(isOnPath(machine) ? ['clew'] : ['node', machine.script]), ...args];
  return words.map((word) => (/^[\w-]+$/.test(word) ? word : `"${word.replaceAll('\\', '/')}"`)).join(' ');
}

/** Which of Clew's hooks an item of a host's list runs, if it runs just that. */
function eventOf(item: unknown, machine: Machine): string | undefined {
  const command = valueAt(item, ['command']) ?? valueAt(item, ['hooks', 0, 'command']);
  if (typeof command !== 'string' || valueAt(item, ['hooks', 1]) !== undefined) return undefined;
  const call = HOOK_CALL.exec(command);
  const launcher = command.slice(0, call?.index);
  return /clew/i.test(launcher) || launcher.includes(machine.script) ? call?.[1] : undefined;
}

function itemsAt(text: string, path: readonly string[]): Value[] {
  const list = valueAt(JSONC.parse(text), path);
  return Array.isArray(list) ? list : [];
}

/** Adds the hooks to the text of the target's hook file. One of Clew's that the user wrote stays, in place of ours. */
export function withHooks(
  original: string,
  target: Target,
  machine: Machine,
  choices: ServerChoices,
  pending?: PendingEdits,
): Edited<SettingChange> {
  const { file, startEvent, toolEvent, tools, timeout, isFlat } = FORMATS[target.host.id]!;
  const recorded = pending?.receipt.files[realPathOf(file(target))]?.changes ?? [];
  const isOurs = (item: Value): boolean =>
    recorded.some((change) => change.kind === 'added' && isSameValue(change.item, item));
  const versioned = applySettings(JSONC, original, isFlat ? [{ kind: 'unless-set', path: ['version'], value: 1 }] : []);
  // The host would refuse a file without its version, and so drop the hooks that the user adds to it later.
  const neededBy = valueAt(JSONC.parse(original), ['hooks']) === undefined ? ['hooks'] : undefined;
  const changes: SettingChange[] = versioned.changes.map((change) => ({ ...change, neededBy }));
  let { text } = versioned;
  for (const event of ['start', 'read', 'edit'] as const) {
    const path = ['hooks', event === 'start' ? startEvent : toolEvent];
    const matcher: Record<string, string> = event === 'start' ? {} : { matcher: tools[event] };
    const hook = { type: 'command', command: commandOf(event, target, machine, choices), ...timeout };
    const value = isFlat ? { ...matcher, ...hook } : { ...matcher, hooks: [hook] };
    const present = itemsAt(text, path).filter((item) => eventOf(item, machine) === event);
    if (present.some((item) => !isOurs(item) || isSameValue(item, value))) continue;
    for (const outdated of present) text = removeSetting(JSONC, text, path, outdated);
    const added = applySettings(JSONC, text, [{ kind: 'listed', path, value }]);
    text = added.text;
    changes.push(...added.changes);
  }
  return { text, changes };
}

/** Removes Clew's hooks where no receipt tells of them. */
export function withoutHooks(original: string, target: Target, machine: Machine): string {
  const { startEvent, toolEvent } = FORMATS[target.host.id]!;
  let text = original;
  for (const path of [startEvent, toolEvent].map((event) => ['hooks', event])) {
    for (const item of itemsAt(text, path)) if (eventOf(item, machine)) text = removeSetting(JSONC, text, path, item);
  }
  return text;
}

export function noteOnHooks(target: Target): string | undefined {
  if (!hookFileOf(target)) return 'Clew has no hooks for it.';
  return target.host.id === 'codex' ? 'Codex runs new hooks only once you have trusted them: type /hooks.' : undefined;
}
