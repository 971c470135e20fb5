/**
 * Stores one of everything with this checkout, and keeps the data directory and a backup as the fixture of a
 * release. Build, then: node --experimental-transform-types e2e/releases/pin.ts <commit>
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { constants, zstdCompressSync } from 'node:zlib';
import { eventually } from '@berth/db/testing';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { Endpoint } from '../support/endpoint.ts';
import { deployFunction, handler, setSecret, sql } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { OAuthClient } from '../support/oauth.ts';
import { newMember } from '../support/people.ts';
import { CLI, TestPlatform } from '../support/platform.ts';
import { sdkServer } from '../support/sdk-sources.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';
import { BACKUP, DATA_ARCHIVE, FACTS, type Facts, outsideWorld, RELEASES, SETTINGS } from './pinned.ts';

const KIT = serverWith({
  about: `return text([process.env.EDITION, process.env.OWN?.length, process.env.SHARED?.length]);`,
  notes: 'return text(JSON.stringify((await ctx.sql`SELECT body FROM notes ORDER BY id`).rows));',
  boom: `console.log('about to fail'); throw new Error('boom');`,
  'repeatable @IsIdempotent()': `const id = await ctx.step('id', () => process.env.EDITION + ' ' + input.mark); yield { progress: 1 }; await fetch(input.url); return text(id);`,
  unrepeatable: `yield { progress: 1 }; return text('ran ' + input.mark);`,
});

const document = (operationId: string) => ({
  openapi: '3.0.3',
  info: { title: 'Things', version: '1' },
  paths: {
    '/things/{id}': {
      get: {
        operationId,
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        responses: { 200: { description: 'A thing' } },
      },
    },
  },
});

const name = process.argv[2];
if (!name) throw new Error('Name the release by its commit.');
const folder = join(RELEASES, name);
mkdirSync(folder, { recursive: true });

await using outside = await outsideWorld();
const { api, remote, host } = outside;
const keys = await generateKeyPair('ES256');
const jwks = JSON.stringify({ keys: [await exportJWK(keys.publicKey)] });
await using issuer = await mockServer((_request, response) => response.end(jwks), host);
const provider = { issuer: 'https://id.example.com', audience: 'berth', jwks_uri: issuer.url };

const platform = await TestPlatform.create({ ...SETTINGS, BERTH_MASTER_KEY: undefined });
await platform.start({ BERTH_LIMIT_TENANT_RUNNING_TASKS: '1', BERTH_LIMIT_DRAIN_MS: '100' });
const tenant = await newTenant(platform);
const at = (slug: string) => new Endpoint(`${platform.url}/mcp/${tenant.slug}/main/${slug}`, tenant.token);

await setSecret(tenant, 'OWN', { value: 'own secret' });
await setSecret(tenant, 'SHARED', { value: 'a shared secret' }, true);
await setSecret(tenant, 'SEALED', { value: 'sealed secret', hosts: [`${host}:${api.port}`] });
await sql(tenant, 'CREATE TABLE notes (id serial PRIMARY KEY, body text NOT NULL)');
await sql(tenant, `INSERT INTO notes (body) VALUES ('first'), ('sécond')`);

for (const edition of ['one', 'two']) {
  const vars = { EDITION: edition };
  const openapi = {
    document: document(`get_${edition}`),
    base_url: api.url,
    credentials: { bearer: 'SEALED' },
  };
  for (const server of [
    {
      slug: 'kit',
      files: KIT,
      vars,
      identity_provider: provider,
      rate_limit: { per_caller_per_minute: 900 },
    },
    { slug: 'sdk', files: sdkServer(edition === 'one' ? '1.x on stdio' : '2.x as a fetch handler') },
    { slug: 'openapi', openapi },
    { slug: 'remote', remote: { url: remote.endpoint } },
    { slug: 'composed', compose: { servers: edition === 'one' ? ['kit'] : ['kit', 'sdk', 'remote'] } },
  ]) {
    const { status, body } = await tenant.api('POST', '/servers', server);
    if (status !== 201) throw new Error(JSON.stringify(body));
  }
  await deployFunction(tenant, handler('return new Response(env.EDITION);'), { vars });
}

const person = await newMember(tenant, 'developer');
const client = await OAuthClient.register(platform);
const resource = new Endpoint(`${SETTINGS.BERTH_PUBLIC_URL}/mcp/${tenant.slug}/main/kit`, undefined);
const { refresh_token } = await client.connect(person, resource);
const [live, revoked] = [await tenant.newToken(['mcp']), await tenant.newToken(['mcp'])];
await tenant.api('DELETE', `/tokens/${revoked.id}`);

const calls = [await at('kit').call('boom'), await at('composed').call('sdk_echo', { text: 'hello' })];
const jwt = await new SignJWT({ iss: provider.issuer, aud: provider.audience, sub: '42' })
  .setExpirationTime('1h')
  .setProtectedHeader({ alg: 'ES256' })
  .sign(keys.privateKey);
const finished = await ExtensionTask.start(at('kit'), 'unrepeatable', { mark: 'a' });
await finished.text();
const external = await ExtensionTask.start(at('kit').as(jwt), 'unrepeatable', { mark: 'b' });
await external.text();
const repeatable = await ExtensionTask.start(at('kit'), 'repeatable', { mark: 'c', url: `${api.url}/hold` });
await eventually(() => {
  if (!api.requests.some(({ url }) => url === '/hold')) throw new Error('The task has not begun.');
});
const unrepeatable = await ExtensionTask.start(at('kit'), 'unrepeatable', { mark: 'd' });

const cliToken = await person.cliToken();
await Promise.all(calls.map((call) => tenant.traceOf(call)));
// Exceptions are tallied a moment after their traces.
await sleep(3000);
const servers = ['kit', 'sdk', 'openapi', 'remote', 'composed'];
const paths = [
  '/servers',
  ...servers.flatMap((slug) => [`/servers/${slug}/versions`, `/servers/${slug}/versions/1/source`]),
  '/functions',
  '/secrets',
  '/tables',
  '/exceptions',
  `/tasks/${finished.id}`,
  ...calls.map(({ headers }) => `/traces/${headers.get('berth-trace-id')}`),
  `/v1/tenants/${tenant.id}/members`,
  `/v1/tenants/${tenant.id}/audit?limit=200`,
];
const answers: Facts['answers'] = {};
for (const path of paths) {
  const { status, body } = await tenant.api('GET', path, undefined, platform.adminToken);
  if (status !== 200) throw new Error(`${path}: ${JSON.stringify(body)}`);
  answers[path] = body;
}

const facts: Facts = {
  ports: { api: api.port, remote: remote.port },
  tenant: { id: tenant.id, slug: tenant.slug, token: tenant.token, project: { id: tenant.projectId } },
  person: { email: person.me.name, cliToken },
  tokens: { live: live.token, revoked: revoked.token },
  grant: { clientId: client.id, refreshToken: refresh_token },
  tasks: {
    finished: finished.id,
    external: external.id,
    repeatable: repeatable.id,
    unrepeatable: unrepeatable.id,
  },
  answers,
};
writeFileSync(join(folder, FACTS), `${JSON.stringify(facts)}\n`);
execFileSync(process.execPath, [CLI, 'backup', join(folder, BACKUP)], {
  env: platform.env,
  stdio: 'inherit',
});
await platform.stop();

const tar = execFileSync('tar', ['-cC', platform.storage.dataDir, '--numeric-owner', '.'], {
  maxBuffer: 2 ** 30,
});
// The two databases have most of their files in common, which only a long window finds.
const params = {
  [constants.ZSTD_c_compressionLevel]: 19,
  [constants.ZSTD_c_enableLongDistanceMatching]: 1,
  [constants.ZSTD_c_windowLog]: 27,
};
writeFileSync(join(folder, DATA_ARCHIVE), zstdCompressSync(tar, { params }));
await platform.remove();
