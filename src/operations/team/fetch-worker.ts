/** The process that `fetch-notes.ts` starts. */
import { Context } from '../context.ts';
import { sendUnsent } from '../notes/open-notes.ts';
import { Resources } from '../resources.ts';
import { readRouting } from '../routing/access.ts';
import { resolveSettings } from '../settings.ts';

async function main(): Promise<void> {
  const resources = new Resources(resolveSettings({ readOnly: process.argv.includes('--read-only') }, '.'));
  const context = new Context(resources, { folder: '.' });
  try {
    await readRouting(context, () => ({}));
    await sendUnsent(context);
  } finally {
    resources.close();
  }
}

void main();
