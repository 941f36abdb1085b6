// Hosts also run each other's hooks, so a payload is read by its shape, and not by who is said to have sent it.
import { resolve } from 'node:path';
import type { EditRecord } from '../../code/edits/text-before.ts';
import type { TouchedFile } from '../../operations/hooks/after-tool.ts';
import { filesOfPatch, PATCH_START } from './patch.ts';

type Fields = Readonly<Record<string, unknown>>;

const READING_COMMAND = /^\s*(?:cat|sed|head|tail|nl|bat|type|Get-Content)\s/i;
const SHELL_WORD = /"([^"]*)"|'([^']*)'|([^\s"']+)/g;

export interface Payload {
  folder: string;
  /** A subagent has a conversation of its own. */
  conversation: string | undefined;
  filesRead(): TouchedFile[];
  filesEdited(): TouchedFile[];
  /** The JSON by which this host hands a text to its model. */
  reply(text: string): object;
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === 'string');
}

/** Copilot CLI may give the arguments as JSON in a string, and a patch as it is. */
function argumentsOf(value: unknown): Fields {
  if (typeof value !== 'string') return fieldsOf(value);
  return value.startsWith('{') ? fieldsOf(JSON.parse(value)) : { input: value };
}

/** Any word of a command that prints files. Those that name no file are dropped later. */
function wordsOfReaders(script: string): string[] {
  return script
    .split(/[|;&\n]/)
    .filter((command) => READING_COMMAND.test(command))
    .flatMap((command) => [...command.matchAll(SHELL_WORD)].slice(1).map((word) => word[1] ?? word[2] ?? word[3]!));
}

function editOf(input: Fields, response: Fields): EditRecord {
  const replacements = (Array.isArray(input['edits']) ? input['edits'].map(fieldsOf) : [input]).flatMap((edit) => {
    const before = firstText(edit['old_string'], edit['old_str']);
    const after = firstText(edit['new_string'], edit['new_str']);
    const isEverywhere = edit['replace_all'] === true || edit['allow_multiple'] === true;
    return before === undefined || after === undefined ? [] : { before, after, isEverywhere };
  });
  return {
    original: firstText(response['originalFile'], fieldsOf(response['returnDisplay'])['originalContent']),
    replacements: replacements.length > 0 ? replacements : undefined,
  };
}

export function parsePayload(json: string): Payload {
  const fields = fieldsOf(JSON.parse(json));
  const input = argumentsOf(fields['tool_input'] ?? fields['toolArgs']);
  const folder = resolve(firstText(fields['cwd']) || (firstText(fieldsOf(fields['workspace_roots'])[0]) ?? '.'));
  const session = firstText(fields['session_id'], fields['conversation_id'], fields['sessionId']);
  const event = firstText(fields['hook_event_name']);
  const path = firstText(input['file_path'], input['notebook_path'], input['path']);
  const script = firstText(input['command'], input['input'], input['patch']) ?? '';
  const whole = (file: TouchedFile): TouchedFile => ({ ...file, path: resolve(folder, file.path) });
  return {
    folder,
    conversation: session && `${session} ${firstText(fields['agent_id']) ?? ''}`,
    filesRead: () => (path === undefined ? wordsOfReaders(script) : [path]).map((each) => whole({ path: each })),
    filesEdited() {
      if (path !== undefined) return [whole({ path, edit: editOf(input, fieldsOf(fields['tool_response'])) })];
      return script.includes(PATCH_START) ? filesOfPatch(script).map(whole) : [];
    },
    reply(text) {
      // Copilot CLI names no event, and Cursor's names start in lower case.
      if (event === undefined) return { additionalContext: text };
      if (/^[a-z]/.test(event)) return { additional_context: text };
      return { hookSpecificOutput: { hookEventName: event, additionalContext: text } };
    },
  };
}
