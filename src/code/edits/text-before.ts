import { linesOf } from '../files/lines.ts';
import { gitOutput } from '../files/run-git.ts';
import { withoutSecrets } from '../files/secret-values/hide-secrets.ts';

export interface Replacement {
  before: string;
  after: string;
  isEverywhere?: boolean;
}

/** What is known of an edit that has been made. */
export interface EditRecord {
  /** The whole text before it, which is empty for a new file. */
  original?: string | undefined;
  /** In the order in which they were made. */
  replacements?: readonly Replacement[] | undefined;
}

const plain = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** Undefined if a new text stands nowhere or in several places, so that the place of the edit is unknown. */
function reverted(edited: string, replacements: readonly Replacement[]): string | undefined {
  let text = edited;
  for (const { before, after, isEverywhere } of replacements.toReversed()) {
    const parts = after === '' ? [] : text.split(plain(after));
    if (parts.length < 2 || (parts.length > 2 && !isEverywhere)) return undefined;
    text = parts.join(plain(before));
  }
  return text;
}

/** A file's lines before an edit. Where the record doesn't tell, those of the last commit stand in. */
export function linesBefore(
  root: string,
  path: string,
  lines: readonly string[],
  { original, replacements }: EditRecord,
): readonly string[] | undefined {
  const text =
    original ??
    (replacements && reverted(`${lines.join('\n')}\n`, replacements)) ??
    gitOutput(root, ['cat-file', 'blob', `HEAD:./${path}`]);
  return text === undefined ? undefined : linesOf(withoutSecrets(path, plain(text)));
}
