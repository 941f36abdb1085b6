import { witnessStamp, type Listing, type Witness } from './listing.ts';
import { ProjectWalk } from './project-walk.ts';
import { statOf } from './reach.ts';
import { primaryTranslations } from './translations.ts';

/** Naming a rule may take a run of git, so only this many ignored paths are asked about. */
const IGNORED_PATHS_SAMPLED = 20;

export function listProject(root: string): Listing {
  // Stamps are taken last but judged as of now, so one that changes during the walk is not trusted.
  const startedAt = Date.now();
  const { files, translations, folders, inputs } = new ProjectWalk(root);
  const witnesses = [...inputs, ...folders].map((path): Witness => [path, witnessStamp(root, path, startedAt)]);
  return { files: [...files, ...primaryTranslations(translations)].toSorted(), folders: folders.toSorted(), witnesses };
}

/** Why a project has nothing to index, as sentences for its user. */
export function explainEmptyListing(root: string): string {
  if (!statOf(root)?.isDirectory()) return `${root} is not a folder.`;
  const sample = new ProjectWalk(root).ignored.slice(0, IGNORED_PATHS_SAMPLED);
  const rules = new Set(sample.flatMap((nameRule) => nameRule() ?? []));
  if (rules.size > 0) {
    const [subject, remedy] = rules.size === 1 ? ['the rule', 'it'] : ['the rules', 'them'];
    return `The files in ${root} are ignored by ${subject} ${[...rules].join(', ')}. Remove or narrow ${remedy}.`;
  }
  return (
    `${root} has no readable source or text files. ` +
    'Dependencies, build output, lock files, media and secrets are left out.'
  );
}
