import { readdirSync, type Dirent } from 'node:fs';
import { isExcludedFile, isExcludedFolder, isToolFolder } from './exclusions.ts';
import { gitInputsOf, mainCheckoutOf } from './git-layout.ts';
import { GitView } from './git-view.ts';
import { readIgnoreRules, verdictOn, type IgnoreRules } from './ignore-rules.ts';
import { childOf, isWithin, nameOf } from './paths.ts';
import { ifReachable, statOf } from './reach.ts';
import { refusalOf } from './refusal.ts';
import { isSecondaryLocale, translationAt } from './translations.ts';

/** Who decides what is ignored in a folder: git where it can, else the `.gitignore` files; and `.clewignore`. */
interface Scope {
  git?: GitView | undefined;
  gitRules?: IgnoreRules | undefined;
  clewRules?: IgnoreRules | undefined;
}

interface Visit {
  path: string;
  scope: Scope;
  siblings: readonly string[];
  /** A `!` rule in `.clewignore` asks for it, whatever it looks like. */
  isRequested: boolean;
}

interface Reach {
  /** Only the folders on the way to this one are read. */
  destination?: string;
  /** Whether to read the folders that can hold nothing but the translations of a secondary locale. */
  everyLocale?: boolean;
}

let localeWalks = 0;

/** How often this thread has looked for the secondary locales, whose files no index covers. */
export const countLocaleWalks = (): number => localeWalks;

/** One pass over a project's folders. The disk says what exists; git or the ignore files say what counts. */
export class ProjectWalk {
  /** All but the translations. */
  readonly files: string[] = [];
  readonly translations: string[] = [];
  /** Every folder that was read. */
  readonly folders: string[] = [];
  /** The folders whose files count, which excludes those that turned out to be a tool's or a worktree. */
  readonly coveredFolders = new Set<string>();
  /** The ignore files, git's files and symlinks on which the result depends. */
  readonly inputs = new Set<string>();
  /** For each ignored path, a way to name its rule, which may take a run of git. */
  readonly ignored: (() => string | undefined)[] = [];

  readonly #root: string;
  readonly #reach: Reach;
  readonly #ready: Visit[] = [{ path: '', scope: {}, siblings: [], isRequested: true }];
  /** Folders in which git lists nothing: they are either ignored or, for now, empty. */
  readonly #doubtful = new Map<GitView, Visit[]>();

  constructor(root: string, reach: Reach = {}) {
    this.#root = root;
    this.#reach = reach;
    if (reach.everyLocale) localeWalks++;
    while (this.#ready.length > 0) {
      for (let visit = this.#ready.pop(); visit; visit = this.#ready.pop()) this.#read(visit);
      this.#settleDoubts();
    }
  }

  #read({ path, scope: outer, siblings, isRequested }: Visit): void {
    const location = `${this.#root}/${path}`;
    const entries = ifReachable(() => readdirSync(location, { withFileTypes: true })) ?? [];
    const contents = entries.map((entry) => entry.name);
    this.folders.push(path);
    const isTracked = outer.git !== undefined && (outer.git.tracksWithin(path) || outer.git.lists(path));
    if (!isRequested && isToolFolder(path, { contents, siblings, isTracked })) return;
    if (path !== '' && contents.includes('.git') && mainCheckoutOf(location)) return;

    this.coveredFolders.add(path);
    const scope = this.#scopeOf(path, contents, outer);
    for (const entry of entries) {
      // A name that is not valid Unicode can't be opened again from its text.
      if (entry.name.includes('\ufffd')) continue;
      if (entry.name === 'LC_MESSAGES' && !this.#reach.everyLocale && isSecondaryLocale(nameOf(path), siblings))
        continue;
      const child = childOf(path, entry.name);
      if (entry.isDirectory()) this.#considerFolder(child, scope, contents);
      else this.#considerFile(child, entry, scope);
    }
  }

  #scopeOf(folder: string, contents: readonly string[], outer: Scope): Scope {
    const scope = { ...outer };
    if (folder === '' || contents.includes('.git')) {
      for (const input of gitInputsOf(`${this.#root}/${folder}`)) this.inputs.add(input);
      scope.git = GitView.of(this.#root, folder);
      scope.gitRules = undefined;
    } else if (outer.git?.lists(folder) && !outer.git.listsWithin(folder)) {
      // A submodule's files without its repository.
      scope.git = undefined;
    }
    if (contents.includes('.gitignore')) {
      const file = childOf(folder, '.gitignore');
      this.inputs.add(file);
      if (!scope.git) scope.gitRules = readIgnoreRules(this.#root, file, scope.gitRules);
    }
    if (contents.includes('.clewignore')) {
      const file = childOf(folder, '.clewignore');
      this.inputs.add(file);
      scope.clewRules = readIgnoreRules(this.#root, file, scope.clewRules);
    }
    return scope;
  }

  #isIgnoredBy(rules: IgnoreRules | undefined, path: string): boolean {
    const verdict = verdictOn(rules, path);
    if (verdict?.isIgnored) this.ignored.push(() => verdict.rule);
    return verdict?.isIgnored ?? false;
  }

  #considerFolder(path: string, scope: Scope, siblings: readonly string[]): void {
    const { destination } = this.#reach;
    if (destination !== undefined && !isWithin(path, destination)) return;
    if (isExcludedFolder(path)) return;
    if (this.#isIgnoredBy(scope.clewRules, `${path}/`) || this.#isIgnoredBy(scope.gitRules, `${path}/`)) return;
    const visit = { path, scope, siblings, isRequested: verdictOn(scope.clewRules, `${path}/`) !== undefined };
    const { git } = scope;
    if (!git || git.listsWithin(path) || git.lists(path)) this.#ready.push(visit);
    else if (this.#doubtful.has(git)) this.#doubtful.get(git)?.push(visit);
    else this.#doubtful.set(git, [visit]);
  }

  #settleDoubts(): void {
    for (const [git, visits] of this.#doubtful) {
      const ignored = git.ignoredAmong(visits.map((visit) => visit.path));
      for (const visit of visits) {
        if (ignored.has(visit.path)) this.ignored.push(() => git.ruleFor(visit.path));
        else this.#ready.push(visit);
      }
    }
    this.#doubtful.clear();
  }

  #considerFile(path: string, entry: Dirent, { git, gitRules, clewRules }: Scope): void {
    if (isExcludedFile(path) || this.#isIgnoredBy(clewRules, path) || this.#isIgnoredBy(gitRules, path)) return;
    if (git && !git.lists(path)) this.ignored.push(() => git.ruleFor(path));
    else if (entry.isFile() || (entry.isSymbolicLink() && this.#leadsToSource(path))) {
      (translationAt(path) ? this.translations : this.files).push(path);
    }
  }

  /** A link to a folder is never followed: what it leads to is either listed under its own name, or left out. */
  #leadsToSource(link: string): boolean {
    const target = statOf(`${this.#root}/${link}`);
    // The target may appear in a folder that is no witness.
    if (!target) this.inputs.add(link);
    return target?.isFile() === true && ifReachable(() => refusalOf(this.#root, link) === undefined) === true;
  }
}
