import { createRequire } from 'node:module';
import { join } from 'node:path';
import { namesAfter } from './build.mjs';

/** More than any method takes, so that one of them stands where the options belong. */
const TOO_MANY_ARGUMENTS = Array.from({ length: 8 }, () => 'text');

const refusalOf = (call) => call.then(String, ({ message }) => message);

/** A method gives its signature and its options when it refuses a call, which it does before it runs. */
async function methodLines(subject, method) {
  const [, signature] = /\((.*)\{ options \}\)/.exec(await refusalOf(method(...TOO_MANY_ARGUMENTS)));
  const required = signature.split(', ').filter(Boolean);
  const inputs = namesAfter('It takes', await refusalOf(method(...required, { noSuchOption: 1 })));
  const options = inputs.filter((name) => !required.includes(name));
  return [`${subject}(${required.join(', ')})`, ...options.map((name) => `${subject} takes ${name}`)];
}

async function openedLines(opener, kind, open, dataDir) {
  const lines = [];
  const noteRead = (config, name) => (lines.push(`export ${opener} takes ${name}`), config[name]);
  const { close, ...methods } = await open(new Proxy({ dataDir, falkorUrl: 'off' }, { get: noteRead }));
  for (const [name, method] of Object.entries(methods))
    lines.push(...(await methodLines(`method ${kind}.${name}`, method)));
  await close();
  return [...lines, `method ${kind}.close()`];
}

export async function libraryLines({ dist, folder }) {
  const library = createRequire(import.meta.url)(join(dist, 'index.js'));
  return [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...(await openedLines('openProject', 'Project', (config) => library.openProject(folder, config), folder)),
    ...(await openedLines('openMemory', 'Memory', library.openMemory, folder)),
  ];
}
