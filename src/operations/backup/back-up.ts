import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ClewError, hasErrno } from '../../base/errors.ts';
import { readDatabase } from '../../base/sqlite-reading.ts';
import { sqliteFault } from '../../base/sqlite.ts';
import { userFolder } from '../../base/user-folders.ts';
import { statOf } from '../../code/files/reach.ts';
import { snapshotsFileOf } from '../../code/snapshots/snapshot-store.ts';
import { isTurnedOn } from '../../meaning/setup.ts';
import { GraphStore } from '../../memory/graph/graph-store.ts';
import { folderOf } from '../../memory/graph/location.ts';
import { GRAPH_NAMES } from '../../memory/graph/memory.ts';
import { explained, whenFree } from '../../memory/graph/store/connection.ts';
import { writeBackup } from '../../memory/graph/transfer/backup.ts';
import { registeredRoots } from '../../memory/routing/projects.ts';
import { recognise } from '../../tuning/known-projects.ts';
import { hasFilesNamed, KNOWN_PROJECTS_FILE, knownProjectsIn, scopesFile } from '../../tuning/locations.ts';
import { SCOPES_FORMAT } from '../../tuning/scopes.ts';
import { StoredFile } from '../../tuning/stored-file.ts';
import { identityOf } from '../checkout.ts';
import type { Context } from '../context.ts';
import { findRoot } from '../location.ts';
import type { Settings } from '../settings.ts';
import { Archive, ARCHIVE_FILE } from './archive.ts';
import { waitingPathFor } from './code-snapshots.ts';
import { contentsOf, TEAM_COPY_FOLDER, type Contents } from './contents.ts';
import { kindOf, storedPaths } from './data-folder.ts';

export interface BackupReport extends Contents {
  file: string;
  left_out: string[];
}

/** Adds one of the data folder's files. Returns the folders that it names as projects. */
function addStored(archive: Archive, dataDir: string, path: string, scratch: string): string[] {
  const file = join(dataDir, path);
  const store = new GraphStore(file);
  try {
    if (kindOf(path) === 'file') archive.addFile(path, file);
    else if (kindOf(path) === 'database') archive.addDatabase(path, file, scratch);
    else archive.addGraph(path, store);
    return path.endsWith('/routing.db') ? store.read(registeredRoots) : [];
  } catch (error) {
    if (hasErrno(error, 'ENOENT') && !existsSync(file)) return [];
    throw explained(error, file);
  } finally {
    store.close();
  }
}

/** The folder is listed a second time, since a writer may meanwhile have moved something to a new file. */
function addDataFolder(archive: Archive, dataDir: string, scratch: string): string[] {
  const add = (paths: string[]): string[] => paths.flatMap((path) => addStored(archive, dataDir, path, scratch));
  const listed = new Set(storedPaths(dataDir));
  const roots = add([...listed]);
  return [...roots, ...add(storedPaths(dataDir).filter((path) => !listed.has(path)))];
}

/** Returns why it couldn't, if it couldn't. A project's folder is no reason to go without a backup. */
function addSnapshots(archive: Archive, root: string, scratch: string): string[] {
  const file = snapshotsFileOf(root);
  if (!statOf(file)?.size) return [];
  try {
    const hasAny = whenFree(() => readDatabase(file, (store) => store.get('SELECT 1 FROM snapshots')));
    if (hasAny) archive.addDatabase(waitingPathFor(root, archive.paths), file, scratch);
    return [];
  } catch (error) {
    if (['full', 'io'].includes(sqliteFault(error) ?? '')) throw error;
    return [`the code snapshots in ${file}, which can't be read`];
  }
}

/** Some projects are known by their path alone, which on another machine would find nothing. */
function addKnownProjects(archive: Archive, dataDir: string, roots: readonly string[]): void {
  const file = knownProjectsIn(dataDir);
  const { content, problem } = file;
  const hasFiles = (name: string): boolean => hasFilesNamed(dataDir, name);
  const known = roots.reduce((sofar, root) => recognise(sofar, identityOf(root), hasFiles).known, content);
  if (!problem && known !== content) archive.addText(KNOWN_PROJECTS_FILE, file.textWith(known));
}

function leftOutBy({ dataDir, rulesPath, scopesPath }: Settings): string[] {
  const variables = join(userFolder('config'), '.env');
  return [
    existsSync(variables) && `${variables}, which may hold passwords`,
    rulesPath !== undefined && `the rules in ${rulesPath}`,
    scopesPath !== undefined && `the scopes in ${scopesPath}`,
    isTurnedOn(dataDir) && 'the model and its vectors, which "clew meaning on" brings back',
  ].filter((item) => item !== false);
}

/** Each file is taken as it is at one moment, while writers carry on. It writes nothing in the data folder. */
export async function backUpEverything(context: Context, file: string): Promise<BackupReport> {
  const { settings, location } = context;
  const { dataDir, falkorUrl, tenant, graph } = settings;
  const team = falkorUrl ? await context.memory() : undefined;
  if (!team && statOf(file)?.size && storedPaths(dataDir).length === 0) {
    throw new ClewError(
      'NOT_FOUND',
      `Nothing is stored in ${dataDir}, so ${file} was left as it is. Check --data-dir.`,
    );
  }
  return writeBackup(file, ARCHIVE_FILE, (database) => {
    const archive = new Archive(database);
    const scratch = `${file}.${process.pid}.part.tmp`;
    const named = addDataFolder(archive, dataDir, scratch);
    if (team) {
      const folder = relative(dataDir, folderOf({ dataDir: join(dataDir, TEAM_COPY_FOLDER), tenant, graph }));
      for (const name of GRAPH_NAMES) archive.addGraph(`${folder.replaceAll(sep, '/')}/${name}.db`, team[name]);
      named.push(...team.routing.read(registeredRoots));
    }
    const scopes = new StoredFile(scopesFile(settings, location.folder), SCOPES_FORMAT).content;
    const seen = knownProjectsIn(dataDir).content.flatMap(({ roots }) => roots);
    const current = archive.paths.length > 0 ? (findRoot(location) ?? []) : [];
    const roots = [...new Set([seen, named, scopes.map(({ root }) => root), current].flat())].filter((root) =>
      statOf(root)?.isDirectory(),
    );
    addKnownProjects(archive, dataDir, roots);
    const unreadable = roots.flatMap((root) => addSnapshots(archive, root, scratch));
    archive.seal();
    return { file, ...contentsOf(archive.paths), left_out: [...leftOutBy(settings), ...unreadable] };
  });
}
