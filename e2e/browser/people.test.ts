import { readFile } from 'node:fs/promises';
import { Terminal } from '../cli/support/terminal.ts';
import { OAuthClient, openShop, statusWith } from '../support/oauth.ts';
import { newEmail, newMember, PASSWORD } from '../support/people.ts';
import { CLIENT_SECRET, signInProvider } from '../support/sign-in-provider.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import {
  button,
  confirm,
  field,
  heading,
  listPath,
  pathOf,
  row,
  section,
  shownOnce,
  submit,
} from './support/console.ts';
import { signedInAs, signInAt } from './support/people.ts';

const open = useBrowser();

const MARKUP = '<img src=x onerror=alert(1)>';

test('an invited user finds the servers and no traces, until the owner changes their role or removes them', async () => {
  const { tenant, server } = await deployed(ECHO);
  const owner = await open(
    `/tenants/${tenant.id}/members`,
    undefined,
    signedInAs(await newMember(tenant, 'owner')),
  );
  await button(owner, 'Invite').click();
  await button(owner, 'Create invitation').click();

  const guest = await open(pathOf(await shownOnce(owner, 'link')));
  const email = newEmail();
  await submit(guest, { Name: MARKUP, Email: email, Password: 'short' });
  await guest.getByText('Must have at least 10 characters').waitFor();
  expect(guest.url()).not.toContain('#');
  await submit(guest, { Password: PASSWORD });
  await button(guest, 'Install alone: app').click();
  expect(await field(guest, 'The URL of app').inputValue()).toBe(server.url);
  await guest.goto(`/console${listPath(tenant)}`);
  await guest.getByText(`Your role in ${tenant.slug} is user`).waitFor();

  await owner.reload();
  expect(await row(owner, email).innerText()).toContain(MARKUP);
  await button(owner, `Change role of ${email}`).click();
  await field(owner, 'Viewer').check();
  await confirm(owner, 'Save');
  await guest.reload();
  await section(guest, 'Tokens').click();
  await row(guest, 'first token').waitFor();
  expect([await button(guest, 'New token').count(), await section(guest, 'Members').count()]).toEqual([0, 0]);

  await button(owner, `Remove ${email}`).click();
  await confirm(owner, 'Remove');
  await guest.goto('/console/');
  await guest.getByText('You are in no tenant yet').waitFor();
});

test("a developer makes a project and a token, revokes it, and finds both in the audit log's export", async () => {
  const tenant = await newTenant();
  const developer = await newMember(tenant, 'developer');
  const page = await open(`/tenants/${tenant.id}/projects`, undefined, signedInAs(developer));
  await button(page, 'New project').click();
  await submit(page, { Slug: 'staging' });
  await page.getByRole('link', { name: 'staging' }).click();
  await section(page, 'Tokens').click();
  await button(page, 'New token').click();
  await submit(page, { Name: MARKUP });
  const token = await shownOnce(page, 'token');
  const me = () => tenant.api('GET', '/v1/me', undefined, token);
  expect((await me()).body).toMatchObject({ name: MARKUP, scopes: ['mcp'] });
  expect(await page.content()).not.toContain(token);
  await button(page, `Revoke ${MARKUP}`).click();
  await confirm(page, 'Revoke');
  expect((await me()).status).toBe(401);

  await section(page, 'Projects').click();
  await button(page, 'Delete staging').click();
  expect(await button(page, 'Delete').isDisabled()).toBe(true);
  await submit(page, { 'Type staging to confirm': 'staging' });
  await row(page, 'staging').waitFor({ state: 'detached' });

  await section(page, 'Audit').click();
  await row(page, 'project.delete').waitFor();
  await submit(page, { Action: 'token', Actor: developer.me.name });
  await row(page, 'project.delete').waitFor({ state: 'detached' });
  expect(await row(page, 'token.revoke').innerText()).toContain('Console');
  expect(page.url()).toContain('?action=token&actor=');
  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n');
  expect(lines.map((line) => line.split(',')[1])).toEqual(['action', 'token.revoke', 'token.create']);
});

test("an owner sets a provider and a join rule, and a colleague joins through the tenant's link", async () => {
  await using provider = await signInProvider();
  const { tenant } = await deployed(ECHO);
  const owner = await open(
    `/tenants/${tenant.id}/sign-in`,
    undefined,
    signedInAs(await newMember(tenant, 'owner')),
  );
  await button(owner, 'Set up').click();
  await field(owner, 'Name').fill('Acme ID');
  await submit(owner, { Issuer: provider.url, 'Client id': 'berth', 'Client secret': CLIENT_SECRET });
  await button(owner, 'Change').waitFor();
  await button(owner, 'Edit').click();
  await owner.getByRole('combobox', { name: 'Domains' }).fill('acme.example');
  await confirm(owner, 'Save');

  const page = await open(pathOf(await field(owner, 'The sign-in link').inputValue()));
  await signInAt(page, provider, { sub: 'eve', email: newEmail('other.example'), email_verified: true });
  await button(page, 'Sign in with Acme ID').click();
  expect(await page.getByRole('alert').innerText()).toContain('has no account here');
  await signInAt(page, provider, { sub: 'ada', email: newEmail('acme.example'), email_verified: true });
  await button(page, 'Sign in with Acme ID').click();
  await page.getByRole('region', { name: 'main/app' }).waitFor();
  expect(await heading(page).innerText()).toBe('Your servers');
});

test('`berth login` is approved after signing in, and ends when the password is changed', async () => {
  const tenant = await newTenant();
  const { me } = await newMember(tenant, 'developer');
  await using terminal = new Terminal();
  const login = terminal.start('berth', ['login', tenant.site.url, '--no-open']);
  await login.prints('must show the code');
  const [link = '', code = ''] = /http\S+\/cli\/(\S+)/.exec(login.stderr)!;

  const page = await open(pathOf(link));
  await submit(page, { Email: me.name, Password: 'not the password' });
  await page.getByRole('alert').waitFor();
  await submit(page, { Password: PASSWORD });
  await page.getByText(code).waitFor();
  await button(page, 'Approve').click();
  expect((await login.ended).stdout).toContain(`as "${me.name}", in project ${tenant.slug}/main`);

  await page.goto('/console/account');
  await row(page, 'The CLI on').waitFor();
  await button(page, 'Change password').click();
  await submit(page, { 'Current password': PASSWORD, 'New password': `another ${PASSWORD}` });
  await confirm(page, 'Done');
  expect(await row(page, 'The CLI on').count()).toBe(0);
  expect((await terminal.try('whoami', '--json')).json.status).toBe(401);
});

test("a client's name stays text on the account page, where its grant is revoked", async () => {
  const { tenant, server, person } = await openShop();
  const client = await OAuthClient.register(tenant.site, { client_name: MARKUP });
  const { access_token } = await client.connect(person, server);
  const page = await open('/account', undefined, signedInAs(person));
  expect(await row(page, server.url).innerText()).toContain(MARKUP);
  await button(page, `Revoke ${MARKUP}`).click();
  await confirm(page, 'Revoke');
  expect(await statusWith(server, access_token)).toBe(401);
});
