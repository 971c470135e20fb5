import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { request } from '../support/http.ts';
import { newMember, PASSWORD, Visitor } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant, Tenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import {
  button,
  confirm,
  field,
  heading,
  loseReplies,
  pathOf,
  row,
  section,
  submit,
} from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();
const dialog = (page: Page) => page.getByRole('dialog');

const needing = (field: string) => ({
  'server.ts': `import { McpResponse, McpServer, McpTool } from '@berth/mcp'; import { z } from 'zod';
    class AskTool extends McpTool { schema() { return z.object({ ${field}: z.string() }); } handle() { return McpResponse.text(''); } }
    export default class extends McpServer { tools = [AskTool]; }`,
});

test('a composed server follows its members, and deleting one names it', async () => {
  const { tenant } = await deployed(needing('city'));
  await tenant.deploy(ECHO, { slug: 'gone' });
  await tenant.api('POST', '/servers', { slug: 'all', compose: { servers: ['app', 'gone'] } });
  const inspector = await open(`/projects/${tenant.projectId}/inspector/all`, tenant.token);
  await inspector.getByRole('textbox', { name: 'city' }).waitFor();
  await tenant.deploy(needing('country'));

  const page = await open(`/projects/${tenant.projectId}/servers/gone/settings`, tenant.token);
  await button(page, 'Delete gone').click();
  await dialog(page).getByText('It is a member of all').waitFor();
  await field(page, 'Type gone to confirm').fill('gone');
  await confirm(page, 'Delete');
  await row(page, 'Member missing').getByText('all · 1 tool').waitFor();

  await inspector.getByText('The member gone is missing').waitFor();
  await inspector.getByRole('textbox', { name: 'country' }).waitFor();
  await eventually(async () => expect(await inspector.getByText('gone_echo').count()).toBe(0));
  await expectAccessible(inspector);
});

test('a remote server that has died, and a paused one, are marked wherever they are listed', async () => {
  const { tenant } = await deployed(ECHO);
  {
    await using remote = await modernRemote();
    await tenant.api('POST', '/servers', { slug: 'far', remote: { url: remote.endpoint } });
  }
  await tenant.api('POST', '/servers/app/pause', undefined, tenant.site.adminToken);
  const developer = signedInAs(await newMember(tenant, 'developer'));
  const page = await open(`/projects/${tenant.projectId}/servers/far`, undefined, developer);
  await page.getByText('The remote server is not answering').waitFor();
  await expectAccessible(page);
  await page.goto('/console/servers');
  await page.getByRole('region', { name: 'main/far' }).getByText('Not answering').waitFor();
  expect(await page.getByRole('region', { name: 'main/app' }).innerText()).toContain('Paused');
});

test('the token form makes no useless token, acts once, and says what became of a lost reply', async () => {
  const { tenant } = await deployed(ECHO);
  const names = async () => (await tenant.api('GET', '/tokens')).body.data.map(({ name }: any) => name);
  const page = await open(`/projects/${tenant.projectId}/tokens`, tenant.token);
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name').fill('once');
  await dialog(page).getByRole('checkbox', { name: 'mcp' }).uncheck();
  await dialog(page).getByRole('checkbox', { name: 'read' }).check();
  await field(page, 'Good for').selectOption('app');
  await button(page, 'Create token').click();
  await dialog(page).getByText('read would do nothing').waitFor();
  await field(page, 'Good for').selectOption('');
  await button(page, 'Create token').evaluate((element: any) => [element.click(), element.click()]);
  await confirm(page, 'Done');
  expect((await names()).filter((name: string) => name === 'once')).toHaveLength(1);

  await loseReplies(page, 'DELETE', '**/tokens/*');
  await button(page, 'Revoke once').click();
  expect(await dialog(page).innerText()).toContain('The files that servers keep for them are deleted');
  await confirm(page, 'Revoke');
  expect(await row(page, 'once').count()).toBe(0);

  await loseReplies(page, 'POST', '**/tokens');
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name').fill('unseen');
  await button(page, 'Create token').click();
  await dialog(page).getByText('This was done, though Berth’s reply was lost').waitFor();
  expect(await names()).toContain('unseen');
});

test("an operator is told what goes with an owner or a project, sees a demoted maker's token, and grants egress", async () => {
  const tenant = await newTenant();
  const { adminToken } = tenant.site;
  const [owner, developer] = [await newMember(tenant, 'owner'), await newMember(tenant, 'developer')];
  await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'spare' });
  await developer.api('POST', `/v1/projects/${tenant.projectId}/tokens`, {
    name: 'theirs',
    scopes: ['manage'],
  });
  await owner.api('PATCH', `/v1/tenants/${tenant.id}/members/${developer.me.id}`, { role: 'viewer' });

  const page = await open(`/projects/${tenant.projectId}/tokens`, adminToken);
  expect(await row(page, 'theirs').innerText()).toMatch(/read\s+Lost with its maker’s role: manage/);

  await section(page, 'Egress').click();
  await button(page, 'Change').click();
  await field(page, 'Private hosts').fill('not a/host');
  await dialog(page).getByRole('button', { name: 'Save' }).click();
  await dialog(page).getByText('Must be a host name, an address or a range').waitFor();
  await expectAccessible(page);
  await field(page, 'Private hosts').fill('db.internal\n10.1.0.0/16');
  await confirm(page, 'Save');
  expect((await tenant.api('GET', '/egress')).body.allow).toEqual(['db.internal', '10.1.0.0/16']);

  await page.goto(`/console/tenants/${tenant.id}/members`);
  await button(page, `Remove ${owner.me.name}`).click();
  await dialog(page).getByText(`This is the only owner of ${tenant.slug}`).waitFor();
  expect(await dialog(page).innerText()).toContain('The files that servers keep for them');
  await page.goto(`/console/tenants/${tenant.id}/projects`);
  await button(page, 'Delete spare').click();
  expect(await dialog(page).innerText()).toContain('its tables and all their rows');
});

test('a link says that it was used though the reply was lost, and says so on opening', async () => {
  const tenant = await newTenant();
  const { me } = await newMember(tenant, 'user');
  const { url } = (
    await tenant.api('POST', '/v1/password-reset/links', { email: me.name }, tenant.site.adminToken)
  ).body;
  const page = await open(pathOf(url));
  await loseReplies(page, 'POST', '**/password-reset');
  await submit(page, { 'New password': PASSWORD });
  await page.getByText('The link has now been used').waitFor();
  await page.reload();
  expect(await heading(page).innerText()).toBe('This link cannot be used');
  await page.goto('/console/setup#berth_unknown');
  await page.getByText('restart Berth for a new one').waitFor();
});

test('a double click approves a terminal once, though the reply is lost', async () => {
  const tenant = await newTenant();
  const { code } = (await new Visitor(tenant.site).api('POST', '/v1/cli-logins', { name: 'laptop' })).body;
  const page = await open(`/cli/${code}`, undefined, signedInAs(await newMember(tenant, 'developer')));
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
  await loseReplies(page, 'POST', '**/cli-logins/*');
  await button(page, 'Approve').dblclick();
  await page.getByText('The terminal is logged in').waitFor();
  expect(sent).toHaveLength(1);
});

test('a double click sends sample traffic once', async () => {
  const site = sharedSite();
  const created = await request('POST', `${site.url}/v1/tenants`, site.adminToken, { slug: 'demo' });
  const tenant = new Tenant(site, created.body);
  await tenant.deploy(ECHO, { slug: 'weather' });
  const page = await open(`/projects/${tenant.projectId}/servers`, tenant.token);
  await button(page, 'Send sample traffic').dblclick();
  await page.getByRole('button', { name: /^Sending/ }).waitFor();
  await button(page, 'Send sample traffic').waitFor();
  expect((await tenant.api('GET', '/functions/sample-visits')).body.log_key_ids).toHaveLength(1);
});
