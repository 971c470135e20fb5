import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { deployFunction, handler, HELLO } from '../support/functions.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, loseReplies } from './support/console.ts';

const open = useBrowser();
const saying = (word: string) => serverWith({ say: `return text('${word}');` });
const editor = (page: Page) => page.getByRole('textbox', { name: /^Source of/ });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first();
const edit = (tenant: Tenant, slug = 'app') =>
  open(`/projects/${tenant.projectId}/deploy?from=${slug}`, tenant.token);
const liveVersion = async (tenant: Tenant) => (await tenant.api('GET', '/servers/app')).body.version;

test("the editor opens a reused slug's own source, and asks before it undoes someone else's deploy", async () => {
  const { tenant } = await deployed(saying('deleted'));
  const page = await open(`/projects/${tenant.projectId}/servers/app`, tenant.token);
  await link(page, 'Edit and deploy').click();
  await editor(page).waitFor();
  await tenant.api('DELETE', '/servers/app');
  await tenant.deploy(saying('reused'));
  await page.goBack();
  await link(page, 'Edit and deploy').click();
  expect(await editor(page).innerText()).toContain(`'reused'`);

  await tenant.deploy(saying('theirs'));
  await button(page, 'Deploy').click();
  await page.getByText('app has been deployed or rolled back since you opened this page').waitFor();
  expect(await liveVersion(tenant)).toBe(2);
  await expectAccessible(page);
  await button(page, 'Go ahead anyway').dblclick();
  await page.getByText('Version 3 of app is live').waitFor();
  expect(await liveVersion(tenant)).toBe(3);
});

test('a deploy whose reply is lost is said to be live, and the next one follows it', async () => {
  const { tenant } = await deployed(ECHO);
  const page = await edit(tenant);
  await loseReplies(page, 'POST', '**/servers');
  await button(page, 'Deploy').click();
  await page.getByRole('alert').getByText('Version 2 of app is live').waitFor();
  expect(await liveVersion(tenant)).toBe(2);
  await page.unrouteAll();
  await button(page, 'Deploy').click();
  await page.getByText('Version 3 of app is live').waitFor();
});

test('every kind of server is deployed again with all that it had', async () => {
  await using remote = await modernRemote();
  const tenant = await newTenant();
  const kinds = {
    app: {
      files: { 'main.ts': ECHO['server.ts'], 'server.ts': 'throw 1;', 'berth.json': '{"own":1}' },
      entry: 'main.ts',
      vars: { LINES: 'a\nb' },
      auth: 'none',
      state: 'per_caller',
      limits: { cpu_ms: 900 },
      outbound_hosts: ['a.example'],
      rate_limit: { per_caller_per_minute: 7 },
    },
    far: { remote: { url: remote.endpoint }, handoff: 'never' },
    all: { compose: { servers: [{ slug: 'app', prefix: 'x_' }], mode: 'search' } },
  };
  for (const [slug, body] of Object.entries(kinds)) {
    const stored = async (version: number) => [
      (await tenant.api('GET', `/servers/${slug}/versions/${version}`)).body.settings,
      (await tenant.api('GET', `/servers/${slug}/versions/${version}/source`)).body,
    ];
    await tenant.api('POST', '/servers', { slug, ...body });
    const page = await edit(tenant, slug);
    await button(page, 'Deploy').click();
    await page.getByText(`Version 2 of ${slug} is live`).waitFor();
    expect(await stored(2)).toEqual(await stored(1));
  }
});

test('a server of a kind that the console does not know is not opened as code', async () => {
  const { tenant } = await deployed(ECHO);
  const page = await open(`/projects/${tenant.projectId}/servers/app`, tenant.token);
  await page.route('**/v1/projects/*/servers/app', async (route) =>
    route.fulfill({ json: { ...(await tenant.api('GET', '/servers/app')).body, kind: 'notes' } }),
  );
  await link(page, 'Edit and deploy').click();
  await page.getByText('The console has no form for its kind, notes.').waitFor();
  expect(await editor(page).count()).toBe(0);
});

test('a document or a starter replaces edits only once that is confirmed, and a breaking deploy is rolled back', async () => {
  const { tenant } = await deployed(ECHO, { slug: 'greeter' });
  const page = await open(`/projects/${tenant.projectId}/deploy`, tenant.token);
  await editor(page).pressSequentially('// mine\n');
  const document = { name: 'a.yaml', mimeType: 'text/yaml', buffer: Buffer.from('swagger: 2.0') };
  await page.locator('input[accept]').setInputFiles(document);
  await confirm(page, 'Keep editing');
  await page.getByRole('navigation', { name: 'Starters' }).getByRole('link').last().click();
  await confirm(page, 'Keep editing');
  expect(await editor(page).innerText()).toContain('// mine');

  await page.getByLabel('Name', { exact: true }).fill('greeter');
  await button(page, 'Deploy').click();
  await page.getByRole('alert').getByText('Version 2 of greeter is live, and breaks callers').waitFor();
  await expectAccessible(page);
  await button(page, 'Roll back').click();
  await confirm(page, 'Roll back');
  await page.getByText('Version 1 of greeter is live again').waitFor();
  expect((await tenant.api('GET', '/servers/greeter')).body.tools).toEqual(['echo']);
});

test("a function's source, vars and limits are shown and edited", async () => {
  const tenant = await newTenant();
  const settings = { vars: { WORD: 'old' }, limits: { cpu_ms: 900 }, rate_limit: { per_ip_per_day: 77 } };
  const { slug } = await deployFunction(tenant, handler('return new Response(env.WORD);'), settings);
  const page = await open(`/projects/${tenant.projectId}/functions`, tenant.token);
  await link(page, `Edit ${slug}`).click();
  expect(await editor(page).innerText()).toContain('env.WORD');
  await button(page, 'berth.json').click();
  await eventually(async () => expect(JSON.parse(await editor(page).innerText())).toEqual(settings));

  await editor(page).fill('{ "vars": { "WORD": "new" }, "limits": { "cpu_ms": "fast" } }');
  await button(page, 'Deploy').click();
  await page.getByRole('alert').getByText('limits.cpu_ms: must be a number').waitFor();
  await editor(page).fill('{ "vars": { "WORD": "new" } }');
  await deployFunction(tenant, HELLO, { slug, rate_limit: {} });
  await button(page, 'Deploy').click();
  await button(page, 'Go ahead anyway').click();
  await page.getByText(`${slug} is live`).waitFor();
  expect((await tenant.api('GET', `/functions/${slug}/source`)).body).toEqual({
    code: expect.stringContaining('env.WORD'),
    vars: { WORD: 'new' },
    limits: {},
    rate_limit: {},
  });
});
