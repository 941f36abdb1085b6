import { existsSync, mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWithRetry } from '../base/atomic-file.ts';
import { getOrCreate } from '../base/collections.ts';
import { hasErrno } from '../base/errors.ts';
import { parseReceipt, printReceipt, receiptFileIn, type Receipt } from './receipt.ts';
import { readBytes, realPathOf, writeReplacement } from './user-file.ts';

export interface PendingFile {
  readonly realPath: string;
  /** Undefined stands for no file, here and in `bytes`. */
  readonly original: Buffer | undefined;
  bytes: Buffer | undefined;
  /** If it is created, only its owner may read it. */
  isPrivate: boolean;
}

export function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

function missingFoldersOf(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingFoldersOf(folder)];
}

function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch (error) {
      if (!hasErrno(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT', 'ENOTDIR', 'EBUSY')) throw error;
    }
  }
}

function temporaryOf({ realPath }: PendingFile): string {
  return `${realPath}.clew-${process.pid}.tmp`;
}

/** Edits to files and to the receipt, held in memory until they are saved together. */
export class PendingEdits {
  readonly receipt: Receipt;
  readonly #receiptFile: PendingFile;
  readonly #files = new Map<string, PendingFile>();

  constructor(dataDir: string) {
    const realPath = realPathOf(receiptFileIn(dataDir));
    const bytes = readBytes(realPath);
    this.#receiptFile = { realPath, original: bytes, bytes, isPrivate: true };
    this.receipt = parseReceipt(realPath, bytes);
  }

  open(path: string): PendingFile {
    const realPath = realPathOf(path);
    return getOrCreate(this.#files, realPath, () => {
      const bytes = readBytes(realPath);
      return { realPath, original: bytes, bytes, isPrivate: false };
    });
  }

  /** Returns false, having changed nothing, if another program wrote one of the files since it was opened. */
  save(direction: 'install' | 'uninstall'): boolean {
    const edited = [...this.#files.values()].filter((file) => !isSame(file.original, file.bytes));
    const newFolders = edited.length > 0 && direction === 'install' ? this.#noteNewFolders(edited) : [];
    this.#receiptFile.bytes = printReceipt(this.receipt);
    const receipts = [this.#receiptFile].filter((file) => !isSame(file.original, file.bytes));
    // Should the process be killed halfway, the receipt still covers every change that is in the files.
    const files = direction === 'install' ? [...receipts, ...edited] : [...edited, ...receipts];
    try {
      if (!this.#replace(files)) return false;
    } finally {
      removeIfEmpty(newFolders);
    }
    const removed = files.filter((file) => !file.bytes).flatMap(({ realPath }) => this.#createdFoldersOf(realPath));
    removeIfEmpty(removed);
    return true;
  }

  #noteNewFolders(edited: readonly PendingFile[]): string[] {
    const folders = [this.#receiptFile, ...edited].flatMap(({ realPath }) => missingFoldersOf(realPath));
    this.receipt.createdFolders = [...new Set([...this.receipt.createdFolders, ...folders])];
    return folders;
  }

  #createdFoldersOf(path: string): string[] {
    const folder = dirname(path);
    return this.receipt.createdFolders.includes(folder) ? [folder, ...this.#createdFoldersOf(folder)] : [];
  }

  /** All that can fail for lack of room or permission comes before the first rename. */
  #replace(files: readonly PendingFile[]): boolean {
    const staged: string[] = [];
    try {
      for (const file of files) {
        if (!file.bytes) continue;
        mkdirSync(dirname(file.realPath), { recursive: true });
        staged.push(temporaryOf(file));
        writeReplacement(temporaryOf(file), file.realPath, file.bytes, file.isPrivate);
      }
      if (!files.every((file) => isSame(file.original, readBytes(file.realPath)))) return false;
      for (const file of files) {
        if (file.bytes) renameWithRetry(temporaryOf(file), file.realPath);
        else rmSync(file.realPath);
      }
      return true;
    } finally {
      for (const temporary of staged) rmSync(temporary, { force: true });
    }
  }
}
