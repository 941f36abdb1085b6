import { dirname } from 'node:path';
import { ClewError } from '../base/errors.ts';
import { JSONC } from './editing/jsonc.ts';
import { UnfitFile, type Syntax } from './editing/syntax.ts';
import { TOML } from './editing/toml.ts';
import type { Target } from './hosts.ts';
import { isSame, type PendingEdits, type PendingFile } from './pending-edits.ts';
import { decode } from './user-file.ts';

export interface FileChange {
  path: string;
  action: 'create' | 'edit' | 'remove';
}

/** A file's next content, not yet among the pending edits: a target's files are changed all together or not at all. */
export interface FileEdit {
  path: string;
  file: PendingFile;
  bytes: Buffer | undefined;
}

export function syntaxOf(path: string): Syntax {
  return path.endsWith('.toml') ? TOML : JSONC;
}

/** How the receipt names an installation. A host may have several global ones, in folders that a variable selects. */
export function installationOf({ host, scope, configs }: Target): string {
  return `${host.id} ${scope} ${dirname(configs[0])}`;
}

/** Puts the file's name in front of whatever is wrong with it. */
export function naming<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof UnfitFile ? new ClewError(error.code, `${path} ${error.message}`) : error;
  }
}

export function parseConfig(path: string, bytes: Buffer | undefined): unknown {
  return naming(path, () => syntaxOf(path).parse(decode(bytes).text));
}

/** Whether a file can hold anything of Clew's. One that can't is none of our business, even if it is broken. */
export function mentionsClew(bytes: Buffer | undefined): boolean {
  return bytes !== undefined && /clew/i.test(bytes.toString('latin1'));
}

export function editText(pending: PendingEdits, path: string, change: (text: string) => string): FileEdit {
  return naming(path, () => {
    const file = pending.open(path);
    const { mark, text } = decode(file.bytes);
    const edited = change(text);
    return { path, file, bytes: edited === text ? file.bytes : Buffer.from(mark + edited) };
  });
}

/** Edits a file that one of `edits` may be changing already, and then takes that one's place. */
export function editFurther(
  edits: FileEdit[],
  pending: PendingEdits,
  path: string,
  change: (text: string) => string,
): FileEdit {
  const file = naming(path, () => pending.open(path));
  const earlier = edits.find((edit) => edit.file === file);
  if (earlier) edits.splice(edits.indexOf(earlier), 1);
  return editText(pending, path, (text) => change(earlier ? decode(earlier.bytes).text : text));
}

export function commitEdits(edits: readonly FileEdit[]): FileChange[] {
  return edits.flatMap(({ path, file, bytes }): FileChange[] => {
    const before = file.bytes;
    file.bytes = bytes;
    if (isSame(before, bytes)) return [];
    if (!bytes) return [{ path, action: 'remove' }];
    return [{ path, action: before ? 'edit' : 'create' }];
  });
}
