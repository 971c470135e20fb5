import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { request } from '../support/http.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { PASSWORD } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, heading, pathOf, row, section, submit } from './support/console.ts';
import { signInAt } from './support/people.ts';

// An installation has one first start, so this takes a platform of its own.
let platform: TestPlatform;
beforeAll(async () => {
  const settings = { BERTH_ADMIN_TOKEN: undefined, BERTH_SIGN_UP: 'open', BERTH_EGRESS_ALLOW: ALLOWED };
  platform = await TestPlatform.create(settings);
  await platform.start();
});
afterAll(() => platform?.remove());
const open = useBrowser(() => platform);

const OPERATOR = 'olga@example.com';

test('the first operator runs a tenant from founding to deletion, and recovers a lost password on the host', async () => {
  const page = await open(pathOf(/http\S+\/setup#\S+/.exec(platform.stdout)![0]));
  await submit(page, { Name: 'Olga', Email: OPERATOR, Password: PASSWORD });
  await page.getByText('No tenants yet').waitFor();

  const founder = await open('/sign-in?next=//elsewhere.example/console/');
  await button(founder, 'Create an account').click();
  await submit(founder, { Name: 'Fay', Email: 'fay@example.com', Password: PASSWORD });
  await button(founder, 'Create your own').click();
  await submit(founder, { Slug: 'acme' });
  await founder.getByText('No servers yet').waitFor();

  await page.reload();
  await button(page, 'Quotas of acme').click();
  await submit(page, { Servers: '2.5' });
  await page.getByText('Must be a whole number').waitFor();
  await submit(page, { Servers: '3', 'Storage (MB)': '1.5' });
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await button(page, 'Suspend acme').click();
  await confirm(page, 'Suspend');
  await founder.getByText(/^(acme|This tenant) is suspended$/).waitFor();
  await button(page, 'Resume acme').click();
  await confirm(page, 'Resume');
  await founder.reload();
  await section(founder, 'Projects').click();
  await founder.getByText('0 KB of 1.5 MB').waitFor();

  await button(page, 'Delete acme').click();
  await submit(page, { 'Type acme to confirm': 'acme' });
  await page.getByText('No tenants yet').waitFor();
  await section(page, 'People').click();
  await row(page, OPERATOR).waitFor();
  expect(await row(page, 'fay@example.com').count()).toBe(0);

  await using host = new Terminal();
  Object.assign(host.env, {
    BERTH_DATA_DIR: platform.env.BERTH_DATA_DIR,
    BERTH_PORT: platform.env.BERTH_PORT,
  });
  await founder.goto((await host.berth('reset-password', OPERATOR)).stdout.trim());
  await submit(founder, { 'New password': `another ${PASSWORD}` });
  await founder.getByText('No tenants yet').waitFor();
  await section(page, 'Audit').click();
  await field(page, 'Password').waitFor();
  expect(await heading(page).innerText()).toBe('Sign in to Berth');
});

test('an operator who also owns a tenant sees every entry of the sidebar on a laptop', async () => {
  const adminToken = (await readFile(join(platform.storage.dataDir, 'admin-token'), 'utf8')).trim();
  const page = await open('/sign-in', undefined, { viewport: { width: 1280, height: 720 } });
  await button(page, 'Create an account').click();
  await submit(page, { Name: 'Oda', Email: 'oda@example.com', Password: PASSWORD });
  await button(page, 'Create your own').click();
  await submit(page, { Slug: 'odas' });
  await page.getByText('No servers yet').waitFor();
  const people = (await request('GET', `${platform.url}/v1/people`, adminToken)).body.data;
  const { id } = people.find(({ email }: any) => email === 'oda@example.com');
  await request('PATCH', `${platform.url}/v1/people/${id}`, adminToken, { operator: true });

  await page.reload();
  await section(page, 'Audit').waitFor();
  const last = (await page
    .getByRole('navigation', { name: 'Sections' })
    .getByRole('link')
    .last()
    .boundingBox())!;
  expect(last.y + last.height).toBeLessThanOrEqual(720);
  await page.getByRole('link', { name: 'Operator' }).click();
  await section(page, 'Tenants').click();
  await row(page, 'odas').waitFor();
});

test("a person links the installation's provider, and then signs in through it", async () => {
  await using provider = await signInProvider();
  const adminToken = (await readFile(join(platform.storage.dataDir, 'admin-token'), 'utf8')).trim();
  await request('PUT', `${platform.url}/v1/provider`, adminToken, provider.settings);
  const page = await open('/account');
  await signInAt(page, provider, { sub: 'lin', email: 'lin@acme.example', email_verified: true });
  await button(page, 'Create an account').click();
  await submit(page, { Name: 'Lin', Email: 'lin@example.com', Password: PASSWORD });
  await button(page, 'Link Acme ID').click();
  await page.getByText('You can sign in through your provider').waitFor();

  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await button(page, 'Sign in with Acme ID').click();
  expect(await page.getByText('Ask one of its owners').innerText()).toContain('lin@example.com');
});
