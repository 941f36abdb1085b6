// Whether notes stay on their functions through a real history.
//   npm run bench:notes -- GIT_DIR LAST_COMMIT [--commits 300] [--functions 200] [--show]
// Clew gets no help on the way: no note is confirmed, and it sees only the first state and the last.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type * as Clew from '../../src/index.ts';
import type { Note } from '../../src/operations/notes/describe-note.ts';
import { followFunctions, type Trail, Tree } from './trails.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '300' },
    functions: { type: 'string', default: '200' },
    show: { type: 'boolean' },
  },
});
const [gitDir, last] = positionals;
if (!gitDir || !last) throw new Error('Pass a git folder and the last commit to replay.');

const scratch = mkdtempSync(join(tmpdir(), 'clew-notes-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const treeIn = (name: string): Tree => new Tree(resolve(gitDir), mkdirSync(join(scratch, name), { recursive: true })!);
const tree = treeIn('project');
const commits = tree
  .git('rev-list', '--first-parent', '--reverse', `-${Number(options.commits) + 1}`, last)
  .split('\n');

const known = join('.cache', `trails-${commits[0]}-${commits.at(-1)}-${options.functions}.json`);
if (!existsSync(known))
  writeFileSync(known, JSON.stringify(await followFunctions(treeIn('trails'), commits, Number(options.functions))));
const trails = JSON.parse(readFileSync(known, 'utf8')) as Trail[];

const { default: clew } = (await import(pathToFileURL('dist/index.js').href)) as { default: typeof Clew };
tree.moveTo(commits[0]!);
const project = await clew.openProject(tree.root, { dataDir: join(scratch, 'data'), falkorUrl: 'off' });
for (const { first } of trails) await project.remember(first, { about: first });
tree.moveTo(commits.at(-1)!);
const notes: Note[] = [];
while (notes.length < trails.length) notes.push(...(await project.recall({ limit: 200, offset: notes.length })).notes);
const keysOf = new Map<string, string[]>();
for (const { id, file, name } of (await project.export()).symbols)
  keysOf.set(`${file}#${name}`, [...(keysOf.get(`${file}#${name}`) ?? []), id]);

/** A note gives its symbol's plain name, which a file may have twice. */
async function isOn({ id, file, symbol }: Note, key: string): Promise<boolean> {
  const keys = keysOf.get(`${file}#${symbol}`) ?? [];
  return (
    keys.includes(key) &&
    (keys.length === 1 || (await project.recall({ about: key })).notes.some((note) => note.id === id))
  );
}

const counts = { exist: 0, right: 0, wrong: 0, moved: 0, movedRight: 0, shown: 0, gone: 0, goneWrong: 0 };
for (const { first, key, isHere, steps } of trails) {
  const truth = isHere ? key : undefined;
  const note = notes.find(({ text }) => text === first)!;
  const isPlaced = note.status === 'fresh' || note.status === 'stale';
  const right = !!truth && isPlaced && (await isOn(note, truth));
  const [wrong, moved] = [isPlaced && !right, !!truth && truth !== first];
  const shown = right && moved && JSON.stringify(await project.callees(truth)).includes(note.id);
  const own = truth
    ? { exist: true, right, wrong, moved, movedRight: moved && right, shown }
    : { gone: true, goneWrong: wrong };
  for (const [name, holds] of Object.entries(own)) counts[name as keyof typeof counts] += Number(holds);
  if (options.show && (wrong || (truth && !right))) {
    console.log([first, ...steps, `Clew: ${isPlaced ? `${note.file}#${note.symbol}` : note.status}`].join(' → '));
  }
}
await project.close();

const share = (count: number): string => `${count} (${((100 * count) / counts.exist).toFixed(1)}%)`;
console.log(`${commits.length - 1} commits up to ${commits.at(-1)}, ${trails.length} notes
${counts.exist} functions still exist: ${share(counts.right)} have their note, and ${share(counts.wrong)} notes are on another.
${counts.moved} of them were moved or renamed: ${counts.movedRight} have their note, and the code tools show it for ${counts.shown}.
${counts.gone} are gone: the notes of ${counts.goneWrong} are on another function.`);
