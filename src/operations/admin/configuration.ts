import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { indexFolderFor, persistFolderOf } from '../../code/files/index-folder.ts';
import { isTunable, parseTunable, type Tunable, TUNABLE_KEYS, valueIn } from '../../tuning/config.ts';
import { Tuning } from '../../tuning/tuning.ts';
import { identityOf } from '../checkout.ts';
import { fieldLines } from '../lines.ts';
import { findRoot, requireFolder } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { recordUpdate } from '../process-state.ts';
import { idInput } from '../rules/inputs.ts';
import { asJson } from '../rules/json-reply.ts';
import { tuningOf } from '../rules/tuning-of.ts';
import { configOf } from '../settings.ts';

export const adminConfig = defineOperation({
  name: 'admin_config',
  summary: 'The configuration in force',
  input: z.object({}),
  async run(_input, { settings, location }) {
    const tuning = new Tuning(settings, findRoot(location) ?? requireFolder(location.folder), identityOf);
    const config = configOf(settings, tuning.config.content);
    return {
      ...(Object.fromEntries(TUNABLE_KEYS.map((key) => [key, valueIn(config, key)])) as Record<Tunable, number>),
      project_root: tuning.root,
      persist_path: persistFolderOf(tuning.root) ?? indexFolderFor(tuning.root),
      data_dir: settings.dataDir,
      rules_path: tuning.rules.path,
      scopes_path: tuning.scopes.path,
    };
  },
  render: asJson,
  command: { usage: 'config show', isDefault: true, lines: fieldLines },
});

export const adminUpdateConfig = defineOperation({
  name: 'admin_update_config',
  summary: `Change and save one of ${TUNABLE_KEYS.join(', ')}`,
  writes: true,
  order: ['key', 'value'],
  input: z.object({
    key: idInput,
    value: z.union([z.number(), z.string()], 'expected a number').meta({ listedAs: { type: 'string' } }),
  }),
  async run({ key, value: written }, context) {
    if (!isTunable(key)) {
      throw new ClewError('INVALID_ARGUMENT', `"${key}" can't be updated. These can: ${TUNABLE_KEYS.join(', ')}.`);
    }
    const value = parseTunable(key, written);
    await (await tuningOf(context)).config.update((saved) => ({ ...saved, [key]: value }));
    recordUpdate(context.settings.state, key, value);
    return { key, value };
  },
  render: asJson,
  command: { usage: 'config set <key> <value>', lines: ({ key, value }) => [`Saved ${key} = ${value}.`] },
});
