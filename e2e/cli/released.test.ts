/** What users stored with each release opens whole. e2e/releases/pin.ts made the fixtures. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { zstdDecompressSync } from 'node:zlib';
import { eventually } from '@berth/db/testing';
import {
  BACKUP,
  DATA_ARCHIVE,
  FACTS,
  type Facts,
  outsideWorld,
  RELEASES,
  SETTINGS,
} from '../releases/pinned.ts';
import { Endpoint } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { OAuthClient } from '../support/oauth.ts';
import { PASSWORD } from '../support/people.ts';
import { CLI, TestPlatform } from '../support/platform.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { Tenant } from '../support/tenant.ts';

const HAS_POSTGRES = Boolean(process.env.BERTH_TEST_DATABASE_URL);
// A data directory opens only as the embedded database. A backup restores into either kind.
const WAYS = HAS_POSTGRES ? (['backup'] as const) : (['data directory', 'backup'] as const);

async function open(folder: string, way: 'data directory' | 'backup'): Promise<TestPlatform> {
  const platform = await TestPlatform.createEmpty({
    ...SETTINGS,
    REDIS_URL: undefined,
    BERTH_MASTER_KEY: undefined,
  });
  const { dataDir } = platform.storage;
  if (way === 'backup')
    execFileSync(process.execPath, [CLI, 'restore', join(folder, BACKUP)], {
      env: platform.env,
      stdio: 'pipe',
    });
  else {
    for (const name of readdirSync(dataDir)) rmSync(join(dataDir, name), { recursive: true });
    const input = zstdDecompressSync(readFileSync(join(folder, DATA_ARCHIVE)));
    execFileSync('tar', ['-xC', dataDir, '--no-same-owner'], { input });
  }
  return await platform.start();
}

/** Sizes on disk are the database's own business. */
const withoutSizes = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (key, child) => (key === 'bytes' ? undefined : child)));

describe.each(readdirSync(RELEASES).flatMap((release) => WAYS.map((way) => [way, release] as const)))(
  'the %s of release %s',
  (way, release) => {
    const facts = JSON.parse(readFileSync(join(RELEASES, release, FACTS), 'utf8')) as Facts;
    let outside: Awaited<ReturnType<typeof outsideWorld>>;
    let platform: TestPlatform;
    let tenant: Tenant;
    const at = (slug: string) =>
      new Endpoint(`${platform.url}/mcp/${tenant.slug}/main/${slug}`, tenant.token);

    beforeAll(async () => {
      outside = await outsideWorld(facts.ports);
      platform = await open(join(RELEASES, release), way);
      tenant = new Tenant(platform, facts.tenant as never);
    });
    afterAll(async () => {
      await platform.remove();
      await outside[Symbol.asyncDispose]();
    });

    test('the API shows all that it showed then', async () => {
      for (const [path, then] of Object.entries(facts.answers)) {
        const { body } = await tenant.api('GET', path, undefined, platform.adminToken);
        // Opening it may add to the audit log, whose newest entries come first.
        if (path.includes('/audit')) body.data = body.data.slice(-(then as { data: [] }).data.length);
        expect({ [path]: body }).toMatchObject({ [path]: withoutSizes(then) });
      }
    });

    test('its people sign in, and its tokens and its grant hold as they did', async () => {
      const { person, tokens, grant } = facts;
      const signIn = { email: person.email, password: PASSWORD };
      expect((await request('POST', `${platform.url}/v1/sign-in`, undefined, signIn)).status).toBeLessThan(
        300,
      );
      expect((await request('GET', `${platform.url}/v1/me`, person.cliToken)).body.name).toBe(person.email);
      expect((await at('kit').as(tokens.live).call('about')).status).toBe(200);
      expect((await at('kit').as(tokens.revoked).call('about')).status).toBe(401);
      const { body } = await new OAuthClient(platform, grant.clientId).refresh(grant.refreshToken);
      expect((await at('kit').as(body.access_token).call('about')).status).toBe(200);
    });

    test('its tasks keep their results, and those that waited go on where that is safe', async () => {
      const task = (name: keyof Facts['tasks']) => new ExtensionTask(at('kit'), facts.tasks[name]);
      const stored = async (name: keyof Facts['tasks']) =>
        (await tenant.api('GET', `/tasks/${facts.tasks[name]}`)).body;
      expect(await task('finished').text()).toBe('ran a');
      expect(await task('repeatable').text()).toBe('two c');
      // After a restore, nobody knows whether it ran once the backup had been made.
      const ending = way === 'backup' ? 'interrupted' : 'completed';
      await eventually(async () => expect((await stored('unrepeatable')).status).toBe(ending));
      expect((await stored('external')).caller_id).toBe('external-42 https://id.example.com');
    });

    test('both versions of every kind of server run, with their secrets and tables', async () => {
      const remoteEcho = { text: 'from afar' };
      expect(await at('composed').text('remote_echo', remoteEcho)).toBe('from afar');
      for (const edition of ['two', 'one']) {
        expect(await at('kit').text('about')).toBe(`${edition},10,15`);
        expect(await at('composed').text('kit_notes')).toBe('[{"body":"first"},{"body":"sécond"}]');
        expect(await at('sdk').text('echo', { text: 'hi' })).toBe('hi');
        expect(await at('remote').text('echo', remoteEcho)).toBe('from afar');
        expect(JSON.parse(await at('openapi').text(`get_${edition}`, { id: 7 }))).toEqual({
          url: '/things/7',
          key: 'terces delaes reraeB',
        });
        expect(outside.api.requests.at(-1)?.headers.traceparent).toMatch(/^00-/);
        for (const slug of ['kit', 'sdk', 'openapi', 'remote', 'composed'])
          expect((await tenant.api('POST', `/servers/${slug}/rollback`, { version: 1 })).status).toBe(200);
      }
    });

    test('its function runs', async () => {
      const [{ path_url }] = (await tenant.api('GET', '/functions')).body.data;
      expect((await request('GET', platform.url + new URL(path_url).pathname)).body).toBe('two');
    });

    test('an SDK server that chose no state keeps its callers apart', async () => {
      await at('sdk').text('count');
      expect(await at('sdk').as(facts.tokens.live).text('count')).toBe('1');
    });
  },
);
