import type { Replacement } from '../../code/edits/text-before.ts';
import type { TouchedFile } from '../../operations/hooks/after-tool.ts';

export const PATCH_START = '*** Begin Patch';

function replacementOf(hunk: string): Replacement {
  const side = (marks: string): string =>
    hunk
      .split('\n')
      .filter((line) => marks.includes(line[0] ?? ' '))
      .map((line) => line.slice(1))
      .join('\n');
  return { before: side(' -'), after: side(' +') };
}

/** The files that a patch of the `apply_patch` tool adds or updates, by their paths as it writes them. */
export function filesOfPatch(patch: string): TouchedFile[] {
  return patch
    .replaceAll('\r\n', '\n')
    .split(/^\*\*\* (?=\w+ File: |End Patch)/m)
    .flatMap((section): TouchedFile[] => {
      const [, action, path, movedTo, body] =
        /^(Add|Update) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?([^]*)/.exec(section) ?? [];
      if (path === undefined) return [];
      const hunks = body!.split(/^@@.*\n/m).map((hunk) => hunk.replace(/\n$/, ''));
      const edit = action === 'Add' ? { original: '' } : { replacements: hunks.filter(Boolean).map(replacementOf) };
      return [{ path: (movedTo ?? path).trim(), edit }];
    });
}
