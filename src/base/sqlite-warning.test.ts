import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isolatedEnvironment } from '../../test/support/clew-command.ts';
import { builtFile } from './package-files.ts';
import { withoutSqliteWarning } from './sqlite-warning.ts';

test("only SQLite's warning is held back, and only meanwhile", () => {
  const emitted = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => emitted.mockRestore());
  withoutSqliteWarning(() => {
    process.emitWarning('SQLite is an experimental feature and might change at any time', 'ExperimentalWarning');
    process.emitWarning('WASI is an experimental feature', 'ExperimentalWarning');
  });
  expect(emitted.mock.calls).toEqual([['WASI is an experimental feature', 'ExperimentalWarning']]);
  expect(process.emitWarning).toBe(emitted);
});

test('a program that uses the library sees its own warnings, and none about SQLite', () => {
  const program = `require(process.argv[1]).openMemory().then(async (memory) => {
    await memory.writeQuery('CREATE (:Item)');
    process.emitWarning('Mine', 'ExperimentalWarning');
    await memory.close();
  })`;
  const options = { env: isolatedEnvironment(), encoding: 'utf8' } as const;
  const { stderr } = spawnSync(process.execPath, ['-e', program, builtFile('index.js')], options);
  expect(stderr.match(/\w+Warning: .*/g)).toEqual(['ExperimentalWarning: Mine']);
});
