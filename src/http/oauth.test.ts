import { decodeJwt, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { initialised } from '../../test/support/clew-command.ts';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { SHOP } from '../../test/support/shop.ts';
import { startIssuer } from './issuer.fixture.ts';
import { PING, startServer, toolCall } from './server.fixture.ts';

const READ = { cypher: 'MATCH (n:Fact) RETURN n.text AS text' };
const WRITE = { cypher: "CREATE (:Fact {text: 'kept'})" };

test("only the issuer's live tokens for this server get in, and a client can find out where to get one", async () => {
  const issuer = await startIssuer();
  const resource = 'https://clew.example/mcp';
  const { send } = await startServer({ args: ['--public-url', resource], env: { CLEW_OAUTH_ISSUER: issuer.url } });
  const metadataPath = '/.well-known/oauth-protected-resource/mcp';
  expect((await send(metadataPath)).json).toMatchObject({
    resource,
    authorization_servers: [issuer.url],
    scopes_supported: ['clew:read', 'clew:write'],
  });

  const good = await issuer.tokenFor('ann', resource);
  issuer.isDown = true;
  expect((await send('/mcp', { body: PING, token: good })).status).toBe(503);
  issuer.isDown = false;
  expect((await send('/mcp', { body: PING, token: good })).status).toBe(200);

  const claims = decodeJwt(good);
  const signed = (changes: object, key: Parameters<SignJWT['sign']>[0] = issuer.privateKey, alg = 'RS256') =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg }).sign(key);
  expect((await send('/query', { body: READ, token: await signed({ aud: ['other', resource] }) })).status).toBe(200);
  const bad = {
    missing: undefined,
    malformed: 'not.a.token',
    expired: await issuer.tokenFor('old', resource),
    forAnotherServer: await issuer.tokenFor('ann', 'https://other.example/mcp'),
    ofAnotherIssuer: await signed({ iss: 'https://other.example' }),
    everlasting: await signed({ exp: undefined }),
    signedByAnotherKey: await signed({}, (await generateKeyPair('RS256')).privateKey),
    symmetric: await signed({}, new Uint8Array(32), 'HS256'),
    unsigned: new UnsecuredJWT(claims).encode(),
  };
  for (const [kind, token] of Object.entries(bad)) {
    const { status, headers } = await send('/mcp', { body: PING, token });
    expect(status, kind).toBe(401);
    expect(headers['www-authenticate']).toContain(`resource_metadata="https://clew.example${metadataPath}"`);
    expect(headers['www-authenticate']).toContain('scope="clew:read clew:write"');
  }
});

test('clew:read reads and cannot write by any route; the rate is limited by subject', async () => {
  const issuer = await startIssuer();
  const { send, url } = await startServer({ args: ['--rate-limit', '7'], env: { CLEW_OAUTH_ISSUER: issuer.url } });
  const token = await issuer.tokenFor('ann', url, 'clew:read');
  const attempts = [
    ['/write', WRITE],
    ['/ingest', { added_nodes: [{ label: 'Fact', id: 'a' }] }],
    ['/mcp', toolCall('write_query', WRITE)],
    ['/mcp', toolCall('tools', { action: 'call', name: 'write_query', arguments: WRITE })],
    ['/mcp', [PING, { ...toolCall('write_query', WRITE), id: 2 }]],
  ] as const;
  for (const [path, body] of attempts) {
    const { status, headers } = await send(path, { body, token });
    expect(status).toBe(403);
    expect(headers['www-authenticate']).toContain('error="insufficient_scope", scope="clew:read clew:write"');
  }
  const throughTools = toolCall('tools', { action: 'call', name: 'read_query', arguments: READ });
  expect((await send('/mcp', { body: throughTools, token })).status).toBe(200);
  expect((await send('/query', { body: READ, token })).json.rows).toEqual([]);
  expect((await send('/query', { body: READ, token })).status).toBe(429);

  expect((await send('/write', { body: WRITE, token: await issuer.tokenFor('bob', url, 'clew:write') })).status).toBe(
    403,
  );
  expect((await send('/write', { body: WRITE, token: await issuer.tokenFor('bob', url) })).status).toBe(200);
});

test('tenants have separate graphs and notes, and share the code index', async () => {
  const issuer = await startIssuer();
  const env = { CLEW_OAUTH_ISSUER: issuer.url, CLEW_OAUTH_TENANT_CLAIM: 'team' };
  const { send, connect, url } = await startServer({ cwd: initialised(scratchTree(SHOP)), env });
  const factsOf = async (client: string) => send('/query', { body: READ, token: await issuer.tokenFor(client, url) });
  const red = await connect({ token: await issuer.tokenFor('ann', url), era: 'modern' });
  const blue = await connect({ token: await issuer.tokenFor('bob', url) });

  const { snapshot_id: snapshot } = JSON.parse((await red.call('write_query', WRITE)).text);
  expect((await factsOf('cat')).json.rows).toEqual([{ text: 'kept' }]);
  expect((await factsOf('bob')).json.rows).toEqual([]);
  expect((await blue.call('read_query', { ...READ, snapshot_uri: snapshot })).text).toContain('SNAPSHOT_UNKNOWN');
  expect((await factsOf('dan')).status).toBe(401);
  expect((await red.call('remember', { text: 'Only red knows this', about: 'checkout' })).isError).toBe(false);
  for (const tenant of [red, blue, red]) {
    const { text } = await tenant.call('codegraph_explore', { query: 'checkout' });
    expect(text).toContain('function checkout');
    expect(text.includes('Only red knows this')).toBe(tenant === red);
  }

  // More tenants than a thread keeps open.
  const claims = decodeJwt(await issuer.tokenFor('ann', url));
  for (let team = 0; team < 10; team++) {
    const token = await new SignJWT({ ...claims, team }).setProtectedHeader({ alg: 'RS256' }).sign(issuer.privateKey);
    expect((await send('/query', { body: READ, token })).json.rows).toEqual([]);
  }
  expect((await factsOf('ann')).json.rows).toEqual([{ text: 'kept' }]);
});
