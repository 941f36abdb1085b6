import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, readJson, ROOT } from './sources.mjs';

const PACKAGE_FOLDER = /node_modules\/(?:@[^/]+\/)?[^/]+(?!.*node_modules)/;

function noticeOf(folder) {
  const { name, version } = readJson(folder, 'package.json');
  const file = readdirSync(join(ROOT, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file, so it can't be bundled. Make it an external dependency.`);
  return `${name} ${version}\n\n${readFileSync(join(ROOT, folder, file), 'utf8').trim()}\n`;
}

/** Writes the licence of every package that one of the bundled modules belongs to. */
export function writeLicenses(moduleIds) {
  const folders = new Set(moduleIds.flatMap((id) => PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0] ?? []));
  if (folders.size === 0) throw new Error('No bundled package was recognised, so their licences would be left out.');
  const notices = [...folders].toSorted().map(noticeOf);
  writeFileSync(join(DIST, 'THIRD-PARTY-LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}
