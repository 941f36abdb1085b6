import { uniqueBy } from '../base/collections.ts';
import type { Draft } from './draft.ts';
import { applySection } from './editing/section.ts';
import { applySettings, type Edited } from './editing/settings.ts';
import { entryOf, entrySettings, instructionsFor, permissionSettings, type ServerChoices } from './entry.ts';
import {
  commitEdits,
  editFurther,
  editText,
  installationOf,
  syntaxOf,
  type FileChange,
  type FileEdit,
} from './file-edit.ts';
import { hookFileOf, withHooks } from './hooks.ts';
import type { Target } from './hosts.ts';
import type { Machine } from './machine.ts';
import type { FileRecord } from './receipt.ts';
import { realPathOf } from './user-file.ts';

type Change = FileRecord['changes'][number];

interface RecordedEdit extends FileEdit {
  changes: Change[];
}

function recordedEdit(draft: Draft, path: string, apply: (text: string) => Edited<Change>): RecordedEdit {
  const changes: Change[] = [];
  const edit = editText(draft, path, (text) => {
    const edited = apply(text);
    changes.push(...edited.changes);
    return edited.text;
  });
  return { ...edit, changes };
}

function editsFor(draft: Draft, target: Target, machine: Machine, choices: ServerChoices): RecordedEdit[] {
  const { host, configs, permissions, instructions } = target;
  const entry = entryOf(target, machine, choices);
  const edits = uniqueBy(configs, realPathOf).map((path) => {
    const syntax = syntaxOf(path);
    return recordedEdit(draft, path, (text) =>
      applySettings(syntax, text, entrySettings(syntax.parse(text), host, entry)),
    );
  });
  // Hosts keep tokens in these files.
  for (const { file } of edits) file.isPrivate = target.scope === 'global';
  if (permissions) {
    const settings = permissionSettings(target, machine);
    edits.push(recordedEdit(draft, permissions, (text) => applySettings(syntaxOf(permissions), text, settings)));
  }
  if (instructions)
    edits.push(recordedEdit(draft, instructions, (text) => applySection(text, instructionsFor(machine))));
  const hookFile = choices.hooks ? hookFileOf(target) : undefined;
  if (hookFile) {
    const changes = edits.find(({ file }) => file.realPath === realPathOf(hookFile))?.changes ?? [];
    const edit = editFurther(edits, draft, hookFile, (text) => {
      const edited = withHooks(text, target, machine, choices, draft);
      changes.push(...edited.changes);
      return edited.text;
    });
    edits.push({ ...edit, changes });
  }
  return edits;
}

export function draftInstall(draft: Draft, target: Target, machine: Machine, choices: ServerChoices): FileChange[] {
  const edits = editsFor(draft, target, machine, choices);
  if (edits.every(({ changes }) => changes.length === 0)) return [];
  for (const { path, file, changes } of edits) {
    // The record of a file that has been deleted since describes nothing any more.
    const earlier = draft.receipt.files[file.realPath];
    const kept = file.bytes && earlier;
    draft.receipt.files[file.realPath] = {
      path,
      users: [...new Set([...(earlier?.users ?? []), installationOf(target)])],
      isCreated: kept ? kept.isCreated : !file.bytes,
      changes: [...(kept?.changes ?? []), ...changes],
    };
  }
  return commitEdits(edits);
}
