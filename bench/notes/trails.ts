// What became of some functions, followed from each commit to the next by their keys and by the lines that they keep.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { Project } from '../../src/code/project.ts';
import type { CodeGraph } from '../../src/code/store/code-graph.ts';
import type { CodeSymbol } from '../../src/code/store/graph-types.ts';

const FUNCTION_KINDS = ['function', 'method', 'component'];
const HEIR_KINDS = [...FUNCTION_KINDS, 'constant', 'variable', 'field'];
/** A function that is new in a commit succeeds one that went if they share this much of their lines. */
const [LEAST_SHARE, LEAST_SHARE_OF_NAMESAKE] = [0.5, 0.2];
/** Any two getters share most of theirs. */
const LEAST_LINES = 4;

export interface Trail {
  first: string;
  key: string;
  isHere: boolean;
  steps: string[];
}

/** Its lines have no spaces, and none is only punctuation. */
type Body = CodeSymbol & { lines: Set<string> };

/** A folder that holds the files of one commit after another, and no repository. */
export class Tree {
  readonly root: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(gitDir: string, root: string) {
    this.root = root;
    this.#env = { ...process.env, GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_INDEX_FILE: `${root}.git-index` };
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.root, env: this.#env, encoding: 'utf8', maxBuffer: 2 ** 30 }).trim();
  }

  moveTo(commit: string): void {
    this.git('read-tree', '--reset', '-u', commit);
  }
}

function bodiesIn(graph: CodeGraph, path: string): Body[] {
  const symbols = graph.symbolsIn(path).filter(({ kind }) => HEIR_KINDS.includes(kind));
  return symbols.map((symbol) => {
    const own = graph.lines(path).slice(symbol.startLine - 1, symbol.endLine);
    const bare = own.map((line) => line.replaceAll(symbol.name, '').replace(/\s/g, ''));
    return { ...symbol, lines: new Set(bare.filter((line) => /\w/.test(line))) };
  });
}

const shareOf = (a: Body, b: Body): number =>
  (2 * [...a.lines].filter((line) => b.lines.has(line)).length) / (a.lines.size + b.lines.size);

/** Pairs what went with what came, the most alike first, so that no function succeeds two. */
function heirsOf(gone: readonly Body[], added: readonly Body[]): Map<string, string> {
  const isOnlyOne = (name: string): boolean =>
    [gone, added].every((all) => all.filter(({ qualifiedName }) => qualifiedName === name).length === 1);
  const pairs = gone.flatMap((was) =>
    added.flatMap((is) => {
      const [share, isNamesake, isSame] = [
        shareOf(was, is),
        was.name === is.name,
        was.qualifiedName === is.qualifiedName,
      ];
      const isHeir =
        (isSame && isOnlyOne(was.qualifiedName)) ||
        (isNamesake ? share >= LEAST_SHARE_OF_NAMESAKE : share >= LEAST_SHARE && was.lines.size >= LEAST_LINES);
      return isHeir ? { was, is, merit: share + Number(isNamesake) + Number(isSame) / 4 } : [];
    }),
  );
  const [heirs, taken] = [new Map<string, string>(), new Set<Body>()];
  for (const { was, is } of pairs.sort((a, b) => b.merit - a.merit)) {
    if (!heirs.has(was.key) && !taken.has(is) && taken.add(is)) heirs.set(was.key, is.key);
  }
  return heirs;
}

/** The functions are the product's, and are chosen by the hash of their keys. */
export async function followFunctions(tree: Tree, commits: readonly string[], count: number): Promise<Trail[]> {
  tree.moveTo(commits[0]!);
  const project = new Project(tree.root);
  const byFile = await project.read((graph) => new Map(graph.files().map(({ path }) => [path, bodiesIn(graph, path)])));
  const original = new Set([...byFile.values()].flat().map(({ key }) => key));
  const trails = [...byFile.values()]
    .flat()
    .filter(({ kind, role }) => FUNCTION_KINDS.includes(kind) && role === 'product')
    .map(({ key }) => `${createHash('sha256').update(key).digest('hex')} ${key}`)
    .sort()
    .slice(0, count)
    .map((sorted): Trail => ({ first: sorted.slice(65), key: sorted.slice(65), isHere: true, steps: [] }));

  for (const [at, commit] of commits.slice(1).entries()) {
    tree.moveTo(commit);
    const changed = tree
      .git('diff-tree', '-r', '-z', '--name-only', '--no-renames', commits[at]!, commit)
      .split('\0')
      .filter(Boolean);
    const before = changed.flatMap((path) => byFile.get(path) ?? []);
    await project.read((graph) => changed.forEach((path) => byFile.set(path, bodiesIn(graph, path))));
    const after = changed.flatMap((path) => byFile.get(path)!);
    const [had, has] = [new Set(before.map(({ key }) => key)), new Set(after.map(({ key }) => key))];
    const heirs = heirsOf(
      before.filter(({ key }) => !has.has(key)),
      after.filter(({ key }) => !had.has(key)),
    );
    for (const trail of trails) {
      if (has.has(trail.key)) trail.isHere = true;
      if (has.has(trail.key) || !had.has(trail.key)) continue;
      const was = before.find(({ key }) => key === trail.key)!;
      // Code is also moved by copying it in one commit, and deleting it in a later one.
      const isCopy = (is: Body): boolean =>
        is.name === was.name && !original.has(is.key) && shareOf(was, is) >= LEAST_SHARE;
      const [copy, another] = heirs.has(was.key) ? [] : [...byFile.values()].flat().filter(isCopy);
      if (copy && !another) heirs.set(was.key, copy.key);
      Object.assign(trail, { key: heirs.get(trail.key) ?? trail.key, isHere: heirs.has(trail.key) });
      trail.steps.push(`${commit.slice(0, 8)} ${trail.isHere ? trail.key : 'gone'}`);
    }
  }
  project.close();
  return trails;
}
