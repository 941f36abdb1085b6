// SQLite's write-ahead log is indexed in memory that processes share, so it does not work over a network file system.
import { existsSync, readFileSync, realpathSync, statfsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { isSystemError } from './errors.ts';

/** Linux's magic numbers of the file systems that other machines, or a virtual machine's host, can have open too. */
const LINUX_TYPES = new Set(
  Object.values({
    nfs: 0x6969,
    smb: 0x517b,
    smb2: 0xfe534d42,
    cifs: 0xff534d42,
    openAfs: 0x5346414f,
    afs: 0x6b414653,
    ceph: 0x00c36400,
    gfs2: 0x01161970,
    ocfs2: 0x7461636f,
    lustre: 0x0bd00bd0,
    gpfs: 0x47504653,
    plan9: 0x01021997,
    virtualBox: 0x786f4256,
  }),
);
const LINUX_FUSE = 0x65735546;
const REMOTE_FUSE = /^fuse\.(?:sshfs|rclone|s3fs|gcsfuse|glusterfs|ceph-fuse|juicefs|gvfsd-fuse)$/;

const known = new Map<string, boolean>();

/** Of mounts that are listed oldest first, the details of the one that holds `path`. */
function mountOf(path: string, mounts: Iterable<RegExpMatchArray>): string | undefined {
  const holding = [...mounts].filter(([, point]) => point === '/' || `${path}/`.startsWith(`${point}/`));
  return holding.toSorted((a, b) => a[1]!.length - b[1]!.length).at(-1)?.[2];
}

/** `table` is the text of `/proc/self/mounts`, where a path's spaces are escaped. */
export function isRemoteFuse(path: string, table: string): boolean {
  return REMOTE_FUSE.test(mountOf(path.replaceAll(' ', '\\040'), table.matchAll(/^\S+ (\S+) (\S+)/gm)) ?? '');
}

/** `table` is what `mount` prints on macOS. */
export function isRemoteOnMac(path: string, table: string): boolean {
  const options = mountOf(path, table.matchAll(/ on (\/.*) \(([^()]*)\)$/gm));
  return options !== undefined && !options.split(', ').includes('local');
}

function examine(path: string): boolean {
  // The real path of a mapped drive names its share.
  if (process.platform === 'win32') return realpathSync.native(path).startsWith('\\\\');
  const type = statfsSync(path).type >>> 0;
  if (process.platform === 'darwin') {
    // Its numbers for types are not fixed, but the system's own disk is local.
    if (type === statfsSync('/').type >>> 0) return false;
    const { spawnSync } = createRequire(import.meta.url)('node:child_process') as typeof import('node:child_process');
    return isRemoteOnMac(realpathSync.native(path), spawnSync('/sbin/mount', { encoding: 'utf8' }).stdout ?? '');
  }
  if (type !== LINUX_FUSE) return LINUX_TYPES.has(type);
  return isRemoteFuse(realpathSync.native(path), readFileSync('/proc/self/mounts', 'utf8'));
}

export function nearestExisting(path: string): string {
  let found = resolve(path);
  while (!existsSync(found) && dirname(found) !== found) found = dirname(found);
  return found;
}

/** Whether a file or folder is, or would be, on a network file system. One that the system won't describe counts as local. */
export function isOnNetwork(path: string): boolean {
  try {
    if (!known.has(path)) known.set(path, examine(nearestExisting(path)));
    return known.get(path)!;
  } catch (error) {
    if (isSystemError(error)) return false;
    throw error;
  }
}
