import { statfsSync, watch, type FSWatcher } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { childOf, isWithin, nameOf, parentOf } from './paths.ts';
import { ifReachable } from './reach.ts';

/** NFS, SMB, CIFS, SMB2, 9P, FUSE and VirtualBox: Linux reports our own cookie there, but no other machine's edit. */
const SHARED_FILE_SYSTEMS = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256]);

/** Linux drops events silently once 16,384 are queued, so a burst well short of that is already distrusted. */
const MAX_BURST = 4000;
/** Linux names an event on the watched folder itself by the last part of the watch's path. */
const ITSELF = '.';

export interface WatchListener {
  /** `isRename` is true if the path may have been made, removed or replaced. */
  onChange(path: string, isRename: boolean): void;
  onCookie(name: string): void;
  /** Events have been lost, or will be. */
  onFault(): void;
}

/** The system's watches on one project. Opening one throws if the system refuses. */
export interface FolderWatches {
  add(folder: string): void;
  remove(folder: string): void;
  close(): void;
}

/** Every project's watches share the thread's queue, so one project's burst can cost another its events. */
const queueListeners = new Set<WatchListener>();
let burstLength = 0;

function countEvent(): void {
  // The whole queue is read in one turn of the event loop.
  if (burstLength++ === 0) setImmediate(() => (burstLength = 0)).unref();
  if (burstLength > MAX_BURST) for (const listener of queueListeners) listener.onFault();
}

function open(
  location: string,
  recursive: boolean,
  listener: WatchListener,
  onEvent: (name: string, isRename: boolean) => void,
): FSWatcher {
  const handle = watch(location, { persistent: false, recursive }, (event, name) => {
    // Windows gives no name when its buffer has overflowed.
    if (name === null) listener.onFault();
    else onEvent(name, event === 'rename');
    countEvent();
  });
  return handle.on('error', () => listener.onFault());
}

/** Linux has no recursive watch, but all of a thread's watches share one ordered queue. */
function watchEachFolder(root: string, cookieFolder: string, listener: WatchListener): FolderWatches | undefined {
  if (SHARED_FILE_SYSTEMS.has(statfsSync(root).type)) return undefined;
  const cookieHandle = open(cookieFolder, false, listener, (name) => listener.onCookie(name));
  const handles = new Map<string, FSWatcher>();
  queueListeners.add(listener);
  return {
    add(folder) {
      const report = (name: string, isRename: boolean): void =>
        listener.onChange(name === ITSELF ? folder : childOf(folder, name), isRename);
      // If the folder is gone or closed to us, its parent reports when that ends.
      const handle = ifReachable(() => open(`${root}/${childOf(folder, ITSELF)}`, false, listener, report));
      if (handle) handles.set(folder, handle);
    },
    remove(folder) {
      handles.get(folder)?.close();
      handles.delete(folder);
    },
    close() {
      queueListeners.delete(listener);
      for (const handle of [cookieHandle, ...handles.values()]) handle.close();
    },
  };
}

/** Only events of one watch are ordered here, so the cookies must be inside the project. */
function watchRecursively(root: string, cookieFolder: string, listener: WatchListener): FolderWatches | undefined {
  const cookiePath = relative(root, cookieFolder).replaceAll(sep, '/');
  if (isAbsolute(cookiePath) || isWithin('..', cookiePath)) return undefined;
  const folders = new Set<string>();
  const handle = open(root, true, listener, (name, isRename) => {
    const path = name.replaceAll(sep, '/');
    if (parentOf(path) === cookiePath) listener.onCookie(nameOf(path));
    else if (folders.has(parentOf(path))) listener.onChange(path, isRename);
  });
  return {
    add: (folder) => void folders.add(folder),
    remove: (folder) => void folders.delete(folder),
    close: () => handle.close(),
  };
}

/**
 * Undefined where a cookie would prove nothing. That includes macOS: FSEvents says when it has dropped events, but libuv
 * discards those notices (`kFSEventsSystem` in its fsevents.c), so a cookie can arrive after edits that never will.
 */
export function openFolderWatches(
  root: string,
  cookieFolder: string,
  listener: WatchListener,
): FolderWatches | undefined {
  if (process.platform === 'linux') return watchEachFolder(root, cookieFolder, listener);
  return process.platform === 'win32' ? watchRecursively(root, cookieFolder, listener) : undefined;
}
