import { spawn } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import {
  Client,
  ClientCredentialsProvider,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { CALLBACK, consentAt, decide, OAuthClient, openShop } from '../support/oauth.ts';
import { freePort } from '../support/platform.ts';
import { PACKAGES } from '../support/projects.ts';

let shop: Awaited<ReturnType<typeof openShop>>;
beforeAll(async () => void (shop = await openShop(['orders:read'])));

test.each(SDKS)(
  '%s gets from a URL to tools, refreshes, steps up, and stops at a scope that cannot be had',
  async (sdk) => {
    const { server, person } = shop;
    const asked: string[][] = [];
    await using app = await connectWithOAuth(sdk, server.url, CALLBACK, async (url) => {
      const consent = await consentAt(person, url);
      asked.push((await person.api('GET', consent)).body.scopes);
      return decide(person, consent);
    });
    expect(await app.tools()).toEqual(['whoami', 'orders', 'refund']);
    const { id, name, email } = person.me.person!;
    expect(JSON.parse(await app.text('whoami'))).toEqual({
      id,
      kind: 'person',
      name,
      email,
      scopes: ['mcp'],
    });

    const { refresh_token } = app.kept.tokens;
    app.kept.tokens.access_token = 'lapsed';
    await app.text('whoami');
    expect(app.kept.tokens.refresh_token).not.toBe(refresh_token);

    expect(await app.text('orders')).toBe('listed');
    await expect(app.text('refund')).rejects.toThrow(/Missing: orders:write/);
    expect(asked).toEqual([['mcp'], ['mcp', 'orders:read']]);
  },
);

test("the SDK's client credentials flow takes a Berth token", async () => {
  const { tenant, server } = shop;
  const { id, token } = await tenant.newToken(['mcp', 'orders:write']);
  const authProvider = new ClientCredentialsProvider({
    clientId: id,
    clientSecret: token,
    expectedIssuer: tenant.site.url,
  });
  const client = new Client({ name: 'e2e', version: '1.0.0' });
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { authProvider }));
  expect((await client.callTool({ name: 'refund', arguments: {} })).content).toEqual([
    { type: 'text', text: 'refunded' },
  ]);
  await client.close();
});

test("the conformance suite's authorization scenarios pass", async () => {
  const { tenant, server, person } = shop;
  const client = await OAuthClient.register(tenant.site, { redirect_uris: ['http://127.0.0.1/callback'] });
  await using output = await mkdtempDisposable(join(tmpdir(), 'berth-conformance-'));
  const flags = {
    url: tenant.site.url,
    'client-id': client.id,
    resource: server.url,
    port: await freePort(),
    'output-dir': output.path,
  };
  using suite = spawn(process.execPath, [
    join(PACKAGES, '@modelcontextprotocol/conformance/dist/index.js'),
    'authorization',
    ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
  ]);
  for await (const line of createInterface(suite.stdout)) {
    if (line.startsWith(`${tenant.site.url}/oauth/authorize?`))
      await fetch(await decide(person, await consentAt(person, line)));
  }
  const scenarios = globSync('**/checks.json', { cwd: output.path }).map(
    (file) => JSON.parse(readFileSync(join(output.path, file), 'utf8')) as { status: string }[],
  );
  expect(scenarios.map((checks) => checks.length > 0)).toEqual([true, true]);
  expect(scenarios.flat().filter(({ status }) => status !== 'SUCCESS')).toEqual([]);
});
