import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clew } from '../../test/support/clew-command.ts';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { PING, startServer, toolCall } from './server.fixture.ts';

const token = 'sixteen-letters!';
const QUERY = { cypher: 'RETURN 1 AS one' };

test('each refusal has its status, on MCP and REST alike, and the server still answers', async () => {
  const { send, log } = await startServer({
    args: ['--max-body', '5000', '--public-url', 'https://clew.example/mcp'],
    env: { CLEW_HTTP_TOKEN: token },
  });
  for (const [path, body] of Object.entries({ '/mcp': PING, '/query': QUERY })) {
    const statusWith = async (options: object) => (await send(path, { body, token, ...options })).status;
    const large = { ...body, padding: 'x'.repeat(200_000) };
    expect(await statusWith({ headers: { host: 'other.example' } })).toBe(403);
    expect(await statusWith({ headers: { origin: 'https://other.example' } })).toBe(403);
    expect(await statusWith({ headers: { origin: 'null' } })).toBe(403);
    expect(await statusWith({ token: undefined })).toBe(401);
    expect(await statusWith({ token: `${token}!` })).toBe(401);
    expect(await statusWith({ method: 'PUT' })).toBe(405);
    expect(await statusWith({ body: large })).toBe(413);
    expect(await statusWith({ body: large, headers: { 'transfer-encoding': 'chunked' } })).toBe(413);
    expect(await statusWith({ headers: { 'content-type': 'text/plain' } })).toBe(415);
    expect(await statusWith({ body: '{"cut' })).toBe(400);
    expect(await statusWith({ body: '' })).toBe(400);
    expect(await statusWith({ body: 'null' })).toBe(400);
    expect(await statusWith({ body: '['.repeat(2000) + ']'.repeat(2000) })).toBe(422);
    expect(await statusWith({ headers: { host: 'clew.example', origin: 'https://clew.example' } })).toBe(200);

    const { status, headers } = await send(path, { body, token, headers: { origin: 'http://localhost:3000' } });
    expect(status).toBe(200);
    expect(Object.keys(headers).filter((name) => name.startsWith('access-control'))).toEqual([]);
  }
  expect(await send('/mcp', { token })).toMatchObject({ status: 405, headers: { allow: 'POST' } });
  expect((await send('/mcp', { token, method: 'DELETE' })).status).toBe(405);
  expect((await send('/mcp', { token, body: '{' })).json.error.code).toBe(-32700);
  expect((await send('/elsewhere', { token })).status).toBe(404);
  expect(await send(`/query?cypher=RETURN+1&access_token=${token}`)).toMatchObject({
    status: 401,
    headers: { 'www-authenticate': expect.stringMatching(/^Bearer .*scope="clew:read clew:write"/) },
  });
  expect(log()).not.toContain(token);
});

test('the guards come in their order: host, rate, token, permission, and then the request itself', async () => {
  const { send } = await startServer({ args: ['--rate-limit', '4', '--read-only'], env: { CLEW_HTTP_TOKEN: token } });
  const foreign = { headers: { host: 'other.example' } };
  expect((await send('/elsewhere', foreign)).status).toBe(403);
  expect((await send('/elsewhere')).status).toBe(401);
  expect((await send('/write', { body: '{' })).status).toBe(401);
  for (const path of ['/write', '/ingest']) {
    expect(await send(path, { token, body: '{' })).toMatchObject({
      status: 403,
      json: { error: { code: 'READ_ONLY' } },
    });
  }
  const { status, headers } = await send('/elsewhere');
  expect(status).toBe(429);
  expect(Number(headers['retry-after'])).toBeGreaterThan(0);
  expect((await send('/mcp', { token, body: toolCall('get_schema') })).status).toBe(429);
  expect((await send('/elsewhere', foreign)).status).toBe(403);
});

test.each([
  [['--host', '192.0.2.1'], {}, 'CLEW_HTTP_TOKEN'],
  [['--public-url', 'https://clew.example/mcp'], {}, 'CLEW_HTTP_TOKEN'],
  [['--public-url', 'clew.example'], { CLEW_HTTP_TOKEN: token }, '--public-url'],
  [['--port', '70000'], {}, '--port'],
  [['--rate-limit', 'many'], {}, '--rate-limit'],
  [[], { CLEW_HTTP_TOKEN: token.slice(1) }, 'at least 16'],
  [[], { CLEW_HTTP_TOKEN: '' }, 'at least 16'],
  [[], { CLEW_HTTP_TOKEN: token, CLEW_OAUTH_ISSUER: 'https://issuer.example' }, 'both set'],
  [[], { CLEW_OAUTH_ISSUER: 'http://issuer.example' }, 'https'],
  [[], { CLEW_OAUTH_TENANT_CLAIM: 'team' }, 'needs CLEW_OAUTH_ISSUER'],
])('it does not start with %j and %j', (args, env, remedy) => {
  const { status, stderr } = clew(scratchTree(), ['serve', '--http', '--port', '0', ...args], { env });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(remedy) });
  expect(stderr).not.toContain(token.slice(1));
});

test('a busy port exits 1, and SIGTERM 0, leaving no ephemeral memory behind', async () => {
  const temporary = scratchTree();
  const env = { TMPDIR: temporary };
  const { child, closed, send, url } = await startServer({ args: ['--ephemeral'], env });
  const second = clew(scratchTree(), ['serve', '--http', '--ephemeral', '--port', new URL(url).port], { env });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('--port') });

  expect((await send('/write', { body: { cypher: 'CREATE (:Fact)' } })).status).toBe(200);
  expect(readdirSync(temporary)).toHaveLength(1);
  child.kill('SIGTERM');
  expect(await closed).toEqual([0, null]);
  expect(readdirSync(temporary)).toEqual([]);
});
