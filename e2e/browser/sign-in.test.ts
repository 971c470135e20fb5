import type { Page } from 'playwright-core';
import { sharedSite } from '../support/platform.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, choose, expectListed, heading, listPath, region, tracePath } from './support/console.ts';

const open = useBrowser();

async function signIn(page: Page, token: string) {
  await button(page, 'Use a token').click();
  await pasteToken(page, token);
}

async function pasteToken(page: Page, token: string) {
  await page.getByLabel('Token', { exact: true }).fill(token);
  await page.keyboard.press('Enter');
}

test('a token in the link signs in, and leaves the address bar and the history', async () => {
  const tenant = await newTenant();
  const page = await open('/', tenant.token);
  await page.getByText('No servers yet').waitFor();
  const devtools = await page.context().newCDPSession(page);
  const { entries } = await devtools.send('Page.getNavigationHistory');
  expect(entries.map(({ url }) => url)).toEqual([
    'about:blank',
    `${tenant.site.url}/console${listPath(tenant)}`,
  ]);

  await page.reload();
  expect(await heading(page).innerText()).toBe('Traces');
});

test('a link pasted into an open console replaces the token', async () => {
  const [first, second] = [await newTenant(), await newTenant()];
  const page = await open('/', first.token);
  await page.getByText('No servers yet').waitFor();
  await page.goto(`${page.url()}#token=${second.token}`);
  await page.getByText('No such project').waitFor();
  expect(page.url()).not.toContain('#');
});

test('signing in by hand leads to the view that was asked for', async () => {
  const { tenant, server } = await deployed(ECHO);
  const page = await open(tracePath(tenant, await server.call('echo', { text: 'ahoy' })));
  await signIn(page, ` ${(await tenant.newToken(['read'])).token} `);
  expect(await region(page, 'Output').innerText()).toContain('ahoy');
});

test.each([
  ['a wrong token', async () => 'berth_wrong', 'The token is not valid'],
  ['text that is no token', async () => 'berth_…', 'That is not a token'],
  [
    'a token that may not read',
    async () => (await (await newTenant()).newToken(['mcp'])).token,
    'the "read" scope',
  ],
])('%s is refused with the reason, and not kept', async (_name, token, reason) => {
  const page = await open('');
  await signIn(page, await token());
  expect(await page.getByRole('alert').innerText()).toContain(reason);
  await page.reload();
  expect(await heading(page).innerText()).toBe('Sign in to Berth');
});

test('a wrong token in the link is refused, and removed from it', async () => {
  const page = await open('/', 'berth_wrong');
  expect(await page.getByRole('alert').innerText()).toContain('The token is not valid');
  expect(page.url()).not.toContain('berth_wrong');
});

test('signing out forgets the token, in every tab', async () => {
  const { token } = await newTenant();
  const page = await open('/', token);
  await page.getByText('No servers yet').waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, 'Account').click();
  await other.getByRole('menuitem', { name: 'Sign out' }).click();
  await Promise.all([page, other].map((tab) => button(tab, 'Sign in').waitFor()));
  expect(JSON.stringify(await page.context().storageState())).not.toContain(token);
});

test('a revoked token leads back to sign-in, and another one carries on', async () => {
  const tenant = await newTenant();
  const { id, token } = await tenant.newToken(['read']);
  const page = await open('/', token);
  await page.getByText('No servers yet').waitFor();
  await tenant.api('DELETE', `/tokens/${id}`);
  expect(await page.getByRole('alert').innerText()).toContain('revoked');
  await pasteToken(page, tenant.token);
  await page.getByText('No servers yet').waitFor();
});

test("the operator can pick any tenant's project", async () => {
  const { tenant, server } = await deployed(ECHO);
  await server.call('echo');
  const page = await open(listPath(await newTenant()), sharedSite().adminToken);
  await page.getByText('No servers yet').waitFor();
  await choose(page, 'Project', `${tenant.slug} / main`);
  await expectListed(page, ['tools/call echo']);
  expect(page.url()).toContain(listPath(tenant));
});

test('a second tenant sees nothing of the first, even in the same tab', async () => {
  const { tenant, server } = await deployed(ECHO);
  const answer = await server.call('echo', { text: 'private' });
  const stranger = await newTenant();
  const page = await open(tracePath(tenant, answer), tenant.token);
  await region(page, 'Output').waitFor();
  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await signIn(page, stranger.token);
  await page.getByText('No servers yet').waitFor();

  await page.getByRole('combobox', { name: 'Project' }).click();
  await page.getByRole('option').first().waitFor();
  expect(await page.getByRole('option').allInnerTexts()).toEqual([`${stranger.slug} / main`]);

  await page.goBack();
  await page.getByText('No such project').waitFor();
  await page.goto(`/console${tracePath(stranger, answer)}`);
  await page.getByText('Waiting for this trace').waitFor();
  expect(await page.content()).not.toContain('private');
});
