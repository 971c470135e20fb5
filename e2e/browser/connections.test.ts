import { Terminal } from '../cli/support/terminal.ts';
import { CALLERS, connectedPackage, INSTALL_MS } from '../support/connected-package.ts';
import { sharedSite } from '../support/platform.ts';
import { connectedTenant, userIn } from '../support/connected.ts';
import { FORBIDDEN, mockServer } from '../support/mock-server.ts';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { outsideService } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { newTenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, heading, pathOf, region, row } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

test('a person connects while they consent, disconnects in one click, and connects again from a call’s link', async () => {
  await using all = await connectedTenant();
  await using desktop = await mockServer(
    (_request, response) =>
      response.setHeader('content-type', 'text/html').end('<link rel="icon" href="data:,">'),
    FORBIDDEN,
  );
  const signIn = `Sign in at ${all.service.hosts[0]}`;
  const page = await open('/account', undefined, signedInAs(await newMember(all.tenant, 'user')));
  await using app = await connectWithOAuth(
    SDKS[0],
    all.server.url,
    `${desktop.url}/callback`,
    async ({ href }) => {
      await page.goto(href);
      await button(page, signIn).waitFor();
      await expectAccessible(page);
      await button(page, signIn).click();
      await page.getByText('I am bob').click();
      await region(page, 'tracker').getByText('Connected', { exact: true }).waitFor();
      await button(page, 'Allow').click();
      await page.waitForURL(`${desktop.url}/callback?*`);
      return new URL(page.url());
    },
  );
  expect(userIn(await app.text('whoami'))).toBe('bob');

  await page.goto('/console/account');
  await button(page, 'Disconnect tracker').click();
  await row(page, 'tracker').getByText('Not connected').waitFor();
  const [link] = /http\S+/.exec(await app.text('whoami'))!;
  const other = await open(pathOf(link), undefined, signedInAs(all.ada.person));
  await other.getByText('This link was made for someone else').waitFor();
  await page.goto(link);
  await button(page, signIn).click();
  await page.getByText('I am bob').click();
  await heading(page).filter({ hasText: 'tracker is connected' }).waitFor();
  expect(userIn(await app.text('whoami'))).toBe('bob');
});

test('a developer defines a connection, pastes their own key, and is warned before everyone is asked again', async () => {
  await using service = await outsideService();
  const tenant = await newTenant();
  const page = await open(
    `/projects/${tenant.projectId}/connections`,
    undefined,
    signedInAs(await newMember(tenant, 'developer')),
  );
  const addHost = async (host: string) => {
    await page.getByRole('dialog').getByLabel('Hosts').first().fill(host);
    await page.keyboard.press('Enter');
  };
  await button(page, 'New connection').click();
  await field(page, 'Name').fill('tracker');
  await addHost(service.hosts[0]!);
  await expectAccessible(page);
  await confirm(page, 'Save connection');

  await page.goto('/console/account');
  await button(page, 'Connect tracker').click();
  await field(page, 'Your key for tracker').fill('key-of-ada');
  await confirm(page, 'Connect tracker');
  await page.goBack();
  await row(page, 'tracker').getByText('1 person').waitFor();
  await button(page, 'Edit tracker').click();
  await addHost('other.example');
  expect(await page.getByRole('dialog').innerText()).toContain('This deletes 1 credential');
});

test(
  'two people connect in their browsers, and a published package acts as each',
  async () => {
    await using service = await outsideService();
    await using terminal = new Terminal();
    const callAsEach = await connectedPackage(sharedSite(), terminal, service, async (person, id, user) => {
      const page = await open(`/connect/${id}`, undefined, signedInAs(person));
      await button(page, `Sign in at ${service.hosts[0]}`).click();
      await page.getByText(`I am ${user}`).click();
      await heading(page).filter({ hasText: 'supabase is connected' }).waitFor();
    });
    expect(await callAsEach()).toEqual(CALLERS);
  },
  INSTALL_MS,
);
