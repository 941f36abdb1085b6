/** Whether code that a checkout lacks lives on in another branch. */
import { getOrCreate } from '../../base/collections.ts';
import { textsOf } from '../files/changed-files.ts';
import { checkoutOf } from '../files/git-layout.ts';
import { linesOf } from '../files/lines.ts';
import { gitOutput } from '../files/run-git.ts';
import type { Anchor } from './anchor.ts';
import { featuresOf, parseSketch, shareKept } from './sketch.ts';

/** The most recently changed ones. */
const MAX_BRANCHES = 60;
const MAX_PAST_VERSIONS = 30;
const LEAST_SHARE_KEPT = 0.5;
/** A commit may be dated well before it reaches a branch. */
const DATE_SLACK_MS = 30 * 24 * 60 * 60 * 1000;
const TRUNK = /^(?:main|master|trunk|develop)$/;

interface Branch {
  ref: string;
  /** Without its remote's name. */
  name: string;
  isLocal: boolean;
}

/** Where and when a note was written. */
export interface Provenance {
  time: string;
  branch: string | undefined;
  isOtherClone: boolean;
}

function branchFrom(ref: string): Branch {
  return { ref, name: ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, ''), isLocal: ref.startsWith('refs/heads/') };
}

/** It asks git when it is first needed, and only once for each file. Make a new one for each call. */
export class OtherBranches {
  readonly #root: string;
  readonly #answers = new Map<string, string[]>();
  readonly #versions = new Map<string, (string | undefined)[]>();

  constructor(root: string) {
    this.#root = root;
  }

  /**
   * Code that this branch once had and lost is elsewhere only if the trunk or unmerged local work has it: old branches on
   * a server have everything. Code that it never had may also be in work that is not yet committed or pushed.
   */
  have(anchor: Anchor, { time, branch, isOtherClone }: Provenance): boolean {
    if (checkoutOf(this.#root) === undefined) return false;
    const [current] = this.#ask('symbolic-ref', '--quiet', '--short', 'HEAD');
    const others = (...flags: string[]): Branch[] =>
      this.#ask('for-each-ref', '--sort=-committerdate', '--format=%(refname)', ...flags, 'refs/heads', 'refs/remotes')
        .map(branchFrom)
        .filter(({ name }) => name !== current && name !== 'HEAD');
    const trunks = TRUNK.test(current ?? '') ? [] : others().filter(({ name }) => TRUNK.test(name));
    const unmerged = others('--no-merged=HEAD').slice(0, MAX_BRANCHES);
    const anyHas = (branches: readonly Branch[]): boolean =>
      this.#anyHas(
        anchor,
        branches.map(({ ref }) => ref),
      );
    if (anyHas([...trunks, ...unmerged.filter(({ isLocal }) => isLocal)])) return true;
    if (this.#hadIt(anchor, time)) return false;
    return isOtherClone || others().some(({ name, isLocal }) => isLocal && name === branch) || anyHas(unmerged);
  }

  #hadIt(anchor: Anchor, time: string): boolean {
    const since = new Date(Math.max(0, Date.parse(time) - DATE_SLACK_MS) || 0)
      .toISOString()
      .slice(0, 'yyyy-mm-dd'.length);
    const paths = anchor.files.map((file) => `:(literal)${file}`);
    const changes = this.#ask(
      'rev-list',
      '--first-parent',
      `--max-count=${MAX_PAST_VERSIONS}`,
      `--since=${since}`,
      'HEAD',
      '--',
      ...paths,
    );
    const then = this.#ask('rev-list', '--first-parent', '--max-count=1', `--before=${time}`, 'HEAD', '--');
    return this.#anyHas(anchor, ['HEAD', ...then, ...changes.map((commit) => `${commit}^`)]);
  }

  #anyHas({ files, symbol, sketch }: Anchor, revisions: readonly string[]): boolean {
    // A route's name is not written in its source.
    const name = symbol?.includes(' ') ? '' : symbol;
    const holds = (file: string, text: string): boolean =>
      (name === '' || text.split(/[^\p{L}\p{N}_$]+/u).includes(name!.replace(/[^\p{L}\p{N}_$]/gu, ''))) &&
      (!sketch || shareKept(parseSketch(sketch), featuresOf(file, linesOf(text), symbol)) >= LEAST_SHARE_KEPT);
    return [...new Set(files)].some((file) =>
      this.#versionsOf(file, revisions).some(
        (text) => symbol === undefined || (text !== undefined && holds(file, text)),
      ),
    );
  }

  /** One for each distinct version that there is. A folder has no text. */
  #versionsOf(file: string, revisions: readonly string[]): (string | undefined)[] {
    if (revisions.length === 0 || /[\r\n]/.test(file)) return [];
    const names = revisions.map((revision) => `${revision}:./${file}\n`).join('');
    return getOrCreate(this.#versions, names, () => {
      const found = gitOutput(this.#root, ['cat-file', '--batch-check'], names) ?? '';
      const hashes = [...new Set(found.match(/^[\da-f]+(?= (?:blob|tree) \d+$)/gm))];
      const texts = textsOf(this.#root, hashes);
      return hashes.map((hash) => texts.get(hash));
    });
  }

  #ask(...command: string[]): string[] {
    return getOrCreate(this.#answers, command.join('\0'), () =>
      (gitOutput(this.#root, command) ?? '').split('\n').filter(Boolean),
    );
  }
}
