import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { splice } from './lines.ts';
import { isRecord, UnfitFile, valueAt, type Path, type Syntax, type Value } from './syntax.ts';

/** What a configuration is to hold at a path: just this value, any value (else this one), or a list with this item. */
export interface HostSetting {
  kind: 'exactly' | 'unless-set' | 'listed';
  path: readonly string[];
  value: Value;
}

const ADDED = z.object({
  kind: z.literal('added'),
  path: z.array(z.string()),
  /** The item that was added to the list at the path, if it wasn't the key itself. */
  item: z.unknown().optional(),
  /** It stays for as long as there is something at this path. */
  neededBy: z.array(z.string()).optional(),
  /** How many of its parents were there before, counted from the root. */
  parents: z.int(),
  /** How the nearest of those was written, if it was empty. */
  blank: z.string().optional(),
});

const REPLACED = z.object({
  kind: z.literal('replaced'),
  path: z.array(z.string()),
  before: z.string(),
  after: z.string(),
});

/** Enough to undo one edit, also after others have edited the file. */
export const SETTING_CHANGE = z.discriminatedUnion('kind', [ADDED, REPLACED]);
export type SettingChange = z.infer<typeof SETTING_CHANGE>;

export interface Edited<Change> {
  text: string;
  changes: Change[];
}

/** How the object or list at a path is written, if it holds nothing, not even a comment. */
function blankAt(syntax: Syntax, text: string, path: Path): string | undefined {
  const range = syntax.rangeOf(text, path);
  return range && /^[[{]\s*[\]}]$/.exec(text.slice(...range))?.[0];
}

function rewrite(syntax: Syntax, text: string, path: Path, source: string): string {
  const range = syntax.rangeOf(text, path);
  return range ? splice(text, ...range, source) : text;
}

function countParents(root: unknown, path: Path): number {
  for (const [depth, step] of path.entries()) {
    const parent = valueAt(root, path.slice(0, depth));
    if (parent === undefined) return depth;
    if (typeof step === 'number' ? Array.isArray(parent) : isRecord(parent)) continue;
    const place = depth === 0 ? 'at the top' : `in "${path.slice(0, depth).join('.')}"`;
    throw new UnfitFile(`needs ${typeof step === 'number' ? 'a list' : 'an object'} ${place}. Correct it.`);
  }
  return path.length;
}

/** A host may reorder keys as it saves a file. Cloning gives the parser's objects the usual prototype. */
export function isSameValue(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

function isMet({ kind, value }: HostSetting, current: unknown): boolean {
  if (kind === 'listed') return Array.isArray(current) && current.some((item) => isSameValue(item, value));
  return kind === 'exactly' ? JSON.stringify(current) === JSON.stringify(value) : current !== undefined;
}

function meet(
  syntax: Syntax,
  text: string,
  root: unknown,
  setting: HostSetting,
): [text: string, change: SettingChange] {
  const path = [...setting.path];
  const current = valueAt(root, path);
  if (setting.kind === 'exactly' && current !== undefined) {
    const range = syntax.rangeOf(text, path);
    if (!range) throw new UnfitFile(`has a table where "${path.join('.')}" should be a value. Correct it.`);
    const change = { path, before: text.slice(...range), after: JSON.stringify(setting.value) };
    return [splice(text, ...range, syntax.print(setting.value)), { kind: 'replaced', ...change }];
  }
  const item = setting.kind === 'listed' ? setting.value : undefined;
  const place = item === undefined ? path : [...path, Array.isArray(current) ? current.length : 0];
  const parents = countParents(root, place);
  const blank = parents > 0 ? blankAt(syntax, text, place.slice(0, parents - 1)) : undefined;
  return [syntax.insert(text, place, setting.value), { kind: 'added', path, item, parents, blank }];
}

export function applySettings(
  syntax: Syntax,
  original: string,
  settings: readonly HostSetting[],
): Edited<SettingChange> {
  const changes: SettingChange[] = [];
  let text = original;
  let root = syntax.parse(text);
  for (const setting of settings) {
    if (isMet(setting, valueAt(root, setting.path))) continue;
    const [edited, change] = meet(syntax, text, root, setting);
    text = edited;
    root = syntax.parse(text);
    if (!isMet(setting, valueAt(root, setting.path))) throw new UnfitFile(`can't take "${setting.path.join('.')}".`);
    changes.push(change);
  }
  return { text, changes };
}

/** Removes a key, or one item of the list there. Whatever holds it stays. */
export function removeSetting(syntax: Syntax, text: string, path: Path, item?: unknown): string {
  if (item === undefined) return syntax.remove(text, path);
  const list = valueAt(syntax.parse(text), path);
  const index = Array.isArray(list) ? list.findLastIndex((each) => isSameValue(each, item)) : -1;
  return index === -1 ? text : syntax.remove(text, [...path, index]);
}

function undoAddition(syntax: Syntax, edited: string, { path, item, parents, blank }: z.infer<typeof ADDED>): string {
  let text = removeSetting(syntax, edited, path, item);
  for (let depth = item === undefined ? path.length - 1 : path.length; depth >= parents; depth--) {
    if (blankAt(syntax, text, path.slice(0, depth))) text = syntax.remove(text, path.slice(0, depth));
  }
  const kept = path.slice(0, parents - 1);
  return blank && blankAt(syntax, text, kept) ? rewrite(syntax, text, kept, blank) : text;
}

export function undoSetting(syntax: Syntax, text: string, change: SettingChange): string {
  if (change.kind === 'added') {
    const isNeeded = change.neededBy && valueAt(syntax.parse(text), change.neededBy) !== undefined;
    return isNeeded ? text : undoAddition(syntax, text, change);
  }
  const isEditedSince = JSON.stringify(valueAt(syntax.parse(text), change.path)) !== change.after;
  return isEditedSince ? text : rewrite(syntax, text, change.path, change.before);
}
