import { appendFileSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { commitAll, git, letFilesSettle, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';
import { createIndexFolder } from './index-folder.ts';
import { listProject } from './list-project.ts';
import { affectsListing } from './listing.ts';
import { ProjectWatcher } from './watcher.ts';

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, watch: vi.fn(fs.watch) };
});
const { watch: realWatch } = await vi.importActual('node:fs');

afterEach(() => {
  watch.mockReset();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const onLinux = process.platform === 'linux';
const onMac = process.platform === 'darwin';
const project = () => scratchTree({ '.gitignore': 'cache/', 'src/a.ts': '', 'src/deep/b.ts': '', 'cache/c.ts': '' });

/** A watcher, and a reader of it that keeps its cursor as a worker does. */
async function watched(root, cookieFolder = createIndexFolder(root)) {
  const watcher = new ProjectWatcher(root, cookieFolder);
  onTestFinished(() => watcher.close());
  watcher.watch(listProject(root).folders);
  let cursor;
  const changes = async () => {
    const reply = await watcher.changesSince(cursor);
    cursor = reply.cursor;
    return reply.paths?.toSorted();
  };
  expect(await changes()).toBeUndefined();
  return { watcher, changes };
}

async function expectEditToShow(root, changes, path = 'src/deep/b.ts') {
  appendFileSync(join(root, path), 'edit');
  expect(await changes()).toEqual([path]);
}

// Other systems also report edits from just before a watch began, so their lists are not exact.
describe.runIf(onLinux)('with a watch on each folder', () => {
  test('an edit finished just before a call always shows, and only once', async () => {
    const root = project();
    const { changes } = await watched(root);
    for (let round = 0; round < 100; round++) await expectEditToShow(root, changes);
    expect(await changes()).toEqual([]);
    expect(readdirSync(join(root, '.clew/cookies'))).toEqual([]);
  });

  test('new, renamed and removed files show; ignored folders and the index do not', async () => {
    const root = project();
    const { changes } = await watched(root);
    writeTree(root, { '新 file.ts': '', 'cache/d.ts': '', '.clew/index.db': '' });
    renameSync(join(root, 'src/a.ts'), join(root, 'src/z.ts'));
    rmSync(join(root, 'src/deep/b.ts'));
    expect(await changes()).toEqual(['src/a.ts', 'src/deep/b.ts', 'src/z.ts', '新 file.ts']);
  });

  test('each cursor gets its own changes, even from calls made at once', async () => {
    const root = project();
    const { watcher } = await watched(root);
    const early = await watcher.changesSince(undefined);
    writeTree(root, { 'src/a.ts': 'edit' });
    const late = await watcher.changesSince(early.cursor);
    writeTree(root, { 'src/deep/b.ts': 'edit' });
    const replies = await Promise.all([early, late].map(({ cursor }) => watcher.changesSince(cursor)));
    expect(replies.map(({ paths }) => paths)).toEqual([['src/a.ts', 'src/deep/b.ts'], ['src/deep/b.ts']]);
  });

  test('a new folder calls for a scan, as does starting to watch it, and an older listing does not undo that', async () => {
    const root = project();
    const { watcher, changes } = await watched(root);
    const older = listProject(root).folders;
    writeTree(root, { 'lib/new.ts': '' });
    expect(await changes()).toBeUndefined();
    watcher.watch(listProject(root).folders);
    expect(await changes()).toBeUndefined();
    watcher.watch(older);
    await expectEditToShow(root, changes, 'lib/new.ts');
  });

  test.each([
    ['removed and made again', 'src', (folder) => rmSync(folder, { recursive: true })],
    ['moved away and made again', 'src', (folder) => renameSync(folder, join(scratchTree(), 'old'))],
    ['the root, removed and made again', '', (folder) => rmSync(folder, { recursive: true })],
  ])('a folder that is %s is watched anew', async (_, folder, remove) => {
    const root = project();
    const { changes } = await watched(root, scratchTree());
    remove(join(root, folder));
    writeTree(root, { 'src/deep/b.ts': 'new' });
    expect(await changes()).toBeUndefined();
    await expectEditToShow(root, changes);
  });

  test("a change to a symlink's target shows under the link's name", async () => {
    const root = project();
    symlinkSync('../cache/c.ts', join(root, 'src/old.ts'));
    await letFilesSettle();
    const { changes } = await watched(root);
    symlinkSync('../cache/c.ts', join(root, 'src/new.ts'));
    expect(await changes()).toEqual(['src/new.ts']);
    writeTree(root, { 'cache/c.ts': 'edit' });
    expect(await changes()).toEqual(['src/new.ts', 'src/old.ts']);
  });

  test("a change to git's index or excludes is reported as one that affects the listing", async () => {
    const root = commitAll(project());
    await letFilesSettle();
    const { changes } = await watched(root);
    expect(await changes()).toEqual([]);
    git(root, 'add', '--force', 'cache/c.ts');
    expect((await changes()).map(affectsListing)).toEqual([true]);
    writeTree(root, { '.git/info/exclude': 'a.ts' });
    expect((await changes()).map(affectsListing)).toEqual([true]);
  });

  test("a burst that overflows the system's queue calls for a scan of every project that shares it", async () => {
    const [busyRoot, root] = [project(), project()];
    const [busy, quiet] = [await watched(busyRoot), await watched(root)];
    for (let round = 0; round < 9000; round++) {
      for (const path of ['src/a.ts', 'src/deep/b.ts']) appendFileSync(join(busyRoot, path), 'x');
    }
    writeTree(root, { 'src/a.ts': 'an edit whose event is dropped' });
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect([await busy.changes(), await quiet.changes()]).toEqual([undefined, undefined]);
    await expectEditToShow(root, quiet.changes);
  });

  test('after a watch fails, it scans once and recovers', async () => {
    const root = project();
    const { changes } = await watched(root);
    watch.mock.results.at(-1).value.emit('error', new Error('The watch broke.'));
    expect(await changes()).toBeUndefined();
    await expectEditToShow(root, changes);
  });

  test('while events are dropped it scans, and recovers when they come again', async () => {
    let isDropping = false;
    watch.mockImplementation((path, options, listener) =>
      realWatch(path, options, (...event) => isDropping || listener(...event)),
    );
    const root = project();
    const { changes } = await watched(root);
    isDropping = true;
    writeTree(root, { 'src/a.ts': 'edit' });
    expect(await changes()).toBeUndefined();
    isDropping = false;
    expect(await changes()).toBeUndefined();
    await expectEditToShow(root, changes);
  });

  test('when handles run out it gives its own back, scans, and tries again later', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const closed = vi.fn();
    watch.mockImplementation((...parameters) => {
      if (watch.mock.calls.length === 3) throw Object.assign(new Error('No watches left.'), { code: 'ENOSPC' });
      return realWatch(...parameters).on('close', closed);
    });
    const root = project();
    const { changes } = await watched(root);
    expect(await changes()).toBeUndefined();
    await vi.waitFor(() => expect(closed).toHaveBeenCalledTimes(2));
    vi.advanceTimersByTime(31_000);
    expect(await changes()).toBeUndefined();
    await expectEditToShow(root, changes);
  });

  test('it calls for a scan every minute, for edits that raise no event', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const { changes } = await watched(project());
    vi.advanceTimersByTime(61_000);
    expect([await changes(), await changes()]).toEqual([undefined, []]);
  });

  test('without its cookie folder it scans, and does not bring the folder back', async () => {
    const root = project();
    const { changes } = await watched(root);
    rmSync(join(root, '.clew'), { recursive: true });
    expect([await changes(), await changes()]).toEqual([undefined, undefined]);
    expect(existsSync(join(root, '.clew'))).toBe(false);
    createIndexFolder(root);
    expect(await changes()).toBeUndefined();
    await expectEditToShow(root, changes);
  });
});

describe.skipIf(onMac)('with one recursive watch', () => {
  /** Linux has none of its own, so there one is put together from the watches of single folders. */
  function provideRecursiveWatch() {
    if (!onLinux) return;
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    watch.mockImplementation((root, _, listener) => {
      const [top, ...below] = ['', 'src', 'src/deep', 'cache', '.clew/cookies'].map((folder) =>
        realWatch(join(root, folder), { persistent: false }, (event, name) => listener(event, join(folder, name))),
      );
      return top.on('close', () => below.forEach((handle) => handle.close()));
    });
  }

  test('edits show, except in folders that are not listed', async () => {
    const root = project();
    provideRecursiveWatch();
    const { changes } = await watched(root);
    writeTree(root, { 'cache/c.ts': 'edit', 'src/deep/b.ts': 'edit' });
    const paths = await changes();
    expect(paths).toContain('src/deep/b.ts');
    expect(paths).not.toContain('cache/c.ts');
    expect(watch).toHaveBeenCalledOnce();
  });

  test('a cookie outside the project would prove nothing, so it scans', async () => {
    const root = project();
    provideRecursiveWatch();
    const { changes } = await watched(root, scratchTree());
    expect(await changes()).toBeUndefined();
  });
});

test('on macOS, where events can be lost without a sign, every call scans', async () => {
  const root = project();
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  const { changes } = await watched(root);
  expect([await changes(), await changes()]).toEqual([undefined, undefined]);
  expect(watch).not.toHaveBeenCalled();
});

test.skipIf(onMac)('it never keeps the process alive, and scans once it is closed', async () => {
  const { watcher, changes } = await watched(project());
  expect(watch).toHaveBeenCalled();
  expect(process.getActiveResourcesInfo()).not.toContain('FSEventWrap');
  const pending = changes();
  watcher.close();
  expect([await pending, await changes()]).toEqual([undefined, undefined]);
});
