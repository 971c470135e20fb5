import { eventually } from '@berth/db/testing';
import { catalogueOf, shop, upstreamRegistry } from '../support/catalogue.ts';
import { Endpoint } from '../support/endpoint.ts';
import { ALLOWED, FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { setConnection } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { toolsAt } from '../support/policies.ts';
import { modernRemote, type RemoteServer } from '../support/remote-servers.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, link, region } from './support/console.ts';
import { signedInAs } from './support/people.ts';

let platform: TestPlatform;
let remote: RemoteServer;
let registry: MockServer;
let tenant: Tenant;
beforeAll(async () => {
  remote = await modernRemote();
  registry = await upstreamRegistry(remote.endpoint);
  platform = await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED, BERTH_MCP_REGISTRY: registry.url });
  tenant = await newTenant(await platform.start());
  await setConnection(tenant, 'desk', { type: 'key', hosts: ['desk.example'] });
  await tenant.deploy(shop(), { slug: 'shop' });
  await tenant.deploy(ECHO, { env: { TOKEN: { connection: 'desk' } } });
});
afterAll(() =>
  Promise.all([platform.remove(), remote[Symbol.asyncDispose](), registry[Symbol.asyncDispose]()]),
);
const open = useBrowser(() => platform);

test('consent to the one URL names what is on, and takes the accounts that are missing', async () => {
  await using desktop = await mockServer(
    (_request, response) =>
      response.setHeader('content-type', 'text/html').end('<link rel="icon" href="data:,">'),
    FORBIDDEN,
  );
  const page = await open('/', undefined, signedInAs(await newMember(tenant, 'user')));
  await using client = await connectWithOAuth(
    SDKS[1],
    `${platform.url}/mcp/${tenant.slug}`,
    `${desktop.url}/callback`,
    async ({ href }) => {
      await page.goto(href);
      await page.getByText('main/app, main/shop').waitFor();
      await button(page, 'Connect desk').click();
      await page.getByLabel('Your key for desk').fill('a key of my own');
      await confirm(page, 'Connect desk');
      await region(page, 'Accounts to connect').waitFor({ state: 'detached' });
      await button(page, 'Allow').click();
      await page.waitForURL(`${desktop.url}/callback?*`);
      return new URL(page.url());
    },
  );
  expect(await client.text('shop_query')).toBe('query');
});

test('an owner unlists a server, and a user on a phone still finds it by a tool and turns it on', async () => {
  const user = await newMember(tenant, 'user');
  const token = await user.cliToken();
  const owner = await open(
    `/tenants/${tenant.id}/catalogue`,
    undefined,
    signedInAs(await newMember(tenant, 'owner')),
  );
  await button(owner, 'Choose what is listed').click();
  await owner.getByRole('menuitem', { name: 'In main' }).click();
  await button(owner, 'Describe app').click();
  await field(owner, 'Description').fill('Says it again');
  await confirm(owner, 'Save');
  await owner.getByLabel('Listing of shop').selectOption('Not listed');
  await eventually(async () => expect((await catalogueOf(tenant, token))[1].listed).toBe(false));
  await expectAccessible(owner);

  const page = await open('/', undefined, { ...signedInAs(user), viewport: { width: 360, height: 740 } });
  await region(page, 'main/app').getByText('Says it again').waitFor();
  expect(await region(page, 'main/shop').count()).toBe(0);
  const url = await field(page, 'The one URL').inputValue();
  expect(
    decodeURIComponent((await page.getByRole('link', { name: 'Add to VS Code' }).getAttribute('href'))!),
  ).toContain(`"${url}"`);
  await button(page, 'Connect desk').click();
  await page.getByLabel('Your key for desk').fill('a key of my own');
  await confirm(page, 'Connect desk');
  await region(page, 'main/app').getByText('Connected', { exact: true }).waitFor();

  await page.getByRole('searchbox').fill('refund');
  await region(page, 'main/shop').getByRole('switch').press('Space');
  await eventually(async () =>
    expect((await toolsAt(new Endpoint(url, token))).map(({ name }) => name)).toContain('shop_refund'),
  );
  await expectAccessible(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await button(page, '3 tools of shop').click();
  await page.getByText('Looks up <b>parcels</b>.').waitFor();
});

test("a developer deploys from a registry's entry, and its key becomes a sealed secret", async () => {
  const developer = signedInAs(await newMember(tenant, 'developer'));
  const page = await open(`/projects/${tenant.projectId}/deploy?source=registry`, undefined, developer);
  await button(page, 'Set up com.example/tracker').click();
  expect(await button(page, 'Deploy').isDisabled()).toBe(true);
  await page.getByLabel('REGION').selectOption('eu');
  await page.locator('input[type=password]').fill('a-key-of-the-tracker');
  await expectAccessible(page);
  await button(page, 'Deploy').click();
  await link(page, 'tracker').waitFor();
  expect(remote.requests.at(-1)?.headers.authorization).toBe('Bearer a-key-of-the-tracker');
  expect(remote.requests.at(-1)?.url).toContain('region=eu');
  expect((await tenant.api('GET', '/secrets')).body.data).toMatchObject([
    { hosts: [expect.stringContaining(ALLOWED)] },
  ]);
});
