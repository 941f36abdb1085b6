/** A command has no server's heartbeat, so another process fetches the team's notes while it works on the code. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { builtFile } from '../../base/package-files.ts';
import { pause } from '../../base/pause.ts';
import { startDetached } from '../../base/start-detached.ts';
import { ifReachable, statOf } from '../../code/files/reach.ts';
import { notesFileOf } from '../../memory/notes/any-notes.ts';
import type { Settings } from '../settings.ts';

/** From the start of the call. A server that takes longer is heard by the next one. */
const PATIENCE_MS = 1000;
const POLL_MS = 5;
/** A program that keeps the library open fetches as often as a server does. */
const INTERVAL_MS = 60_000;
const lastStarts = new Map<string, number>();

/** Gives a function that waits for the notes, briefly, and not at all if the server was away the last time. */
export function fetchNotes(settings: Settings): (() => void) | undefined {
  const replica = notesFileOf(settings);
  const started = Date.now();
  if (!isMainThread || started - (lastStarts.get(replica) ?? 0) < INTERVAL_MS) return undefined;
  lastStarts.set(replica, started);
  const timeOf = (mark: string): number => statOf(`${replica}.${mark}`)?.mtimeMs ?? 0;
  const wasAway = timeOf('asked') > timeOf('synced');
  const isWritable = ifReachable(() => {
    mkdirSync(dirname(replica), { recursive: true, mode: 0o700 });
    writeFileSync(`${replica}.asked`, String(started));
    return true;
  });
  if (!isWritable) return undefined;

  const { dataDir, tenant, graph, machine, falkorUrl, readOnly } = settings;
  // The address may hold a password, which an argument would show to every user of the machine.
  const env = {
    ...process.env,
    CLEW_DATA_DIR: dataDir,
    CLEW_TENANT: tenant,
    CLEW_GRAPH: graph,
    CLEW_MACHINE: machine,
    CLEW_FALKOR_URL: falkorUrl,
  };
  const args = [builtFile('fetch-worker.js'), ...(readOnly ? ['--read-only'] : [])];
  startDetached(args, "The team's notes can't be fetched", env);
  return () => {
    const isAwaited = (): boolean => !wasAway && timeOf('synced') < started && Date.now() < started + PATIENCE_MS;
    while (isAwaited()) pause(POLL_MS);
  };
}
