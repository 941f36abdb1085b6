import { uniqueBy } from '../base/collections.ts';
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
import type { PendingEdits } from './pending-edits.ts';
import type { FileRecord } from './receipt.ts';
import { realPathOf } from './user-file.ts';

type Change = FileRecord['changes'][number];

interface RecordedEdit extends FileEdit {
  changes: Change[];
}

function recordedEdit(pending: PendingEdits, path: string, apply: (text: string) => Edited<Change>): RecordedEdit {
  const changes: Change[] = [];
  const edit = editText(pending, path, (text) => {
    const edited = apply(text);
    changes.push(...edited.changes);
    return edited.text;
  });
  return { ...edit, changes };
}

function editsFor(pending: PendingEdits, target: Target, machine: Machine, choices: ServerChoices): RecordedEdit[] {
  const { host, configs, permissions, instructions } = target;
  const entry = entryOf(target, machine, choices);
  const edits = uniqueBy(configs, realPathOf).map((path) => {
    const syntax = syntaxOf(path);
    return recordedEdit(pending, path, (text) =>
      applySettings(syntax, text, entrySettings(syntax.parse(text), host, entry)),
    );
  });
  // Hosts keep tokens in these files.
  for (const { file } of edits) file.isPrivate = target.scope === 'global';
  if (permissions) {
    const settings = permissionSettings(target, machine);
    edits.push(recordedEdit(pending, permissions, (text) => applySettings(syntaxOf(permissions), text, settings)));
  }
  if (instructions)
    edits.push(recordedEdit(pending, instructions, (text) => applySection(text, instructionsFor(machine))));
  const hookFile = choices.hooks ? hookFileOf(target) : undefined;
  if (hookFile) {
    const changes = edits.find(({ file }) => file.realPath === realPathOf(hookFile))?.changes ?? [];
    const edit = editFurther(edits, pending, hookFile, (text) => {
      const edited = withHooks(text, target, machine, choices, pending);
      changes.push(...edited.changes);
      return edited.text;
    });
    edits.push({ ...edit, changes });
  }
  return edits;
}

export function stageInstall(
  pending: PendingEdits,
  target: Target,
  machine: Machine,
  choices: ServerChoices,
): FileChange[] {
  const edits = editsFor(pending, target, machine, choices);
  if (edits.every(({ changes }) => changes.length === 0)) return [];
  for (const { path, file, changes } of edits) {
    // The record of a file that has been deleted since describes nothing any more.
    const earlier = pending.receipt.files[file.realPath];
    const kept = file.bytes && earlier;
    pending.receipt.files[file.realPath] = {
      path,
      users: [...new Set([...(earlier?.users ?? []), installationOf(target)])],
      isCreated: kept ? kept.isCreated : !file.bytes,
      changes: [...(kept?.changes ?? []), ...changes],
    };
  }
  return commitEdits(edits);
}
