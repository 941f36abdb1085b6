import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { namesAfter } from './build.mjs';

const METHODS = ['GET', 'POST', 'PUT', 'DELETE'];
/** It is served only under OAuth, and no refusal names it. */
const METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';

async function withServer({ cli, env, folder }, variables, work) {
  const options = { cwd: folder, env: { ...env, ...variables }, stdio: ['ignore', 'ignore', 'pipe'] };
  const server = spawn(process.execPath, [cli, 'serve', '--http', '--port', '0'], options);
  const closed = once(server, 'close');
  try {
    const { value: firstLine } = await createInterface(server.stderr)[Symbol.asyncIterator]().next();
    return await work(new URL(firstLine.replace('clew: listening on ', '')).origin);
  } finally {
    server.kill();
    await closed;
  }
}

export function routeLines(build) {
  return withServer(build, {}, async (origin) => {
    const noSuchPath = await (await fetch(`${origin}/no-such-path`)).text();
    const lines = [];
    for (const path of namesAfter('There are', noSuchPath)) {
      for (const method of METHODS) {
        const response = await fetch(origin + path, { method });
        if ((await response.text()) !== noSuchPath && response.status !== 405) lines.push(`route ${method} ${path}`);
      }
    }
    // The issuer is asked nothing until a token comes, so the first server can stand for it.
    const isPublished = async (guarded) => (await fetch(guarded + METADATA_PATH)).ok;
    if (await withServer(build, { CLEW_OAUTH_ISSUER: origin }, isPublished)) lines.push(`route GET ${METADATA_PATH}`);
    return lines;
  });
}
