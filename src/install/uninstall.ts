import { undoSection } from './editing/section.ts';
import { removeSetting, undoSetting } from './editing/settings.ts';
import { entryPathsIn, findEntry, PERMISSION_LIST, PERMISSIONS } from './entry.ts';
import {
  commitEdits,
  editFurther,
  editText,
  installationOf,
  mentionsClew,
  naming,
  parseConfig,
  syntaxOf,
  type FileChange,
  type FileEdit,
} from './file-edit.ts';
import { hookFileOf, withoutHooks } from './hooks.ts';
import { targetsIn, type Target } from './hosts.ts';
import type { Machine } from './machine.ts';
import type { PendingEdits } from './pending-edits.ts';
import type { FileRecord } from './receipt.ts';
import { realPathOf } from './user-file.ts';

function undo(pending: PendingEdits, realPath: string, { path, changes, isCreated }: FileRecord): FileEdit {
  const syntax = syntaxOf(path);
  const edit = editText(pending, realPath, (edited) => {
    let text = edited;
    for (const change of changes.toReversed()) {
      if (change.kind === 'section') text = undoSection(text, change.before);
      else text = checked(path, undoSetting(syntax, text, change));
    }
    return text;
  });
  const isLeftEmpty = isCreated && edit.bytes?.toString().trim() === '';
  return { ...edit, path, bytes: isLeftEmpty ? undefined : edit.bytes };
}

function checked(path: string, text: string): string {
  syntaxOf(path).parse(text);
  return text;
}

function isMentionedIn(pending: PendingEdits, path: string): boolean {
  return naming(path, () => mentionsClew(pending.open(path).bytes));
}

export function hasEntry(pending: PendingEdits, { host, configs }: Target): boolean {
  return configs.some(
    (path) =>
      isMentionedIn(pending, path) && findEntry(parseConfig(path, pending.open(path).bytes), host) !== undefined,
  );
}

function isReadByOthers(pending: PendingEdits, instructions: string, target: Target, machine: Machine): boolean {
  return targetsIn(target.scope, machine)
    .filter((other) => other.host !== target.host)
    .filter((other) => other.instructions && realPathOf(other.instructions) === realPathOf(instructions))
    .some((other) => hasEntry(pending, other));
}

/** With no receipt to go by, only what bears Clew's name is removed. */
function sweep(pending: PendingEdits, target: Target, machine: Machine, recorded: ReadonlySet<string>): FileEdit[] {
  const { host, configs, permissions, instructions } = target;
  const needsSweep = (path: string): boolean => !recorded.has(realPathOf(path)) && isMentionedIn(pending, path);
  const edits = configs.filter(needsSweep).map((path) =>
    editText(pending, path, (text) => {
      const syntax = syntaxOf(path);
      const entryPaths = entryPathsIn(syntax.parse(text), host);
      return checked(
        path,
        entryPaths.reduce((rest, entryPath) => removeSetting(syntax, rest, entryPath), text),
      );
    }),
  );
  if (permissions && needsSweep(permissions)) {
    const withoutItem = (text: string, item: string): string =>
      checked(permissions, removeSetting(syntaxOf(permissions), text, PERMISSION_LIST, item));
    edits.push(editText(pending, permissions, (text) => Object.values(PERMISSIONS).reduce(withoutItem, text)));
  }
  if (instructions && needsSweep(instructions) && !isReadByOthers(pending, instructions, target, machine)) {
    edits.push(editText(pending, instructions, (text) => undoSection(text)));
  }
  const hookFile = hookFileOf(target);
  if (hookFile && needsSweep(hookFile)) {
    edits.push(editFurther(edits, pending, hookFile, (text) => checked(hookFile, withoutHooks(text, target, machine))));
  }
  return edits;
}

/** `recorded` are the files that the receipt had when the command began, so that none is restored and then swept. */
export function stageUninstall(
  pending: PendingEdits,
  target: Target,
  machine: Machine,
  recorded: ReadonlySet<string>,
): FileChange[] {
  const installation = installationOf(target);
  const records = Object.entries(pending.receipt.files).filter(([, { users }]) => users.includes(installation));
  const undone = records.filter(([, { users }]) => users.length === 1).map((record) => undo(pending, ...record));
  const restored = new Set([...recorded, ...undone.map(({ file }) => file.realPath)]);
  const edits = [...undone, ...sweep(pending, target, machine, restored)];
  for (const [realPath, record] of records) {
    record.users = record.users.filter((user) => user !== installation);
    if (record.users.length === 0) delete pending.receipt.files[realPath];
  }
  return commitEdits(edits);
}
