import { request } from '../support/http.ts';
import { FORBIDDEN, mockServer } from '../support/mock-server.ts';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { SHOP } from '../support/oauth.ts';
import { type SiteAtPath, siteAtPath } from '../support/path-proxy.ts';
import { invitationTo, newEmail, PASSWORD } from '../support/people.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { newTenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, expectListed, heading, listPath, section, submit } from './support/console.ts';
import { signInAt } from './support/people.ts';

let site: SiteAtPath;
beforeAll(async () => (site = await siteAtPath('/tools/berth')));
afterAll(() => site[Symbol.asyncDispose]());
// It fails a test whose page asks for anything outside the site's path.
const open = useBrowser(() => site);

describe.each([
  ['keeps', false],
  ['strips', true],
])('behind a proxy that %s the public path', (_name, strips) => {
  beforeEach(() => void (site.proxy.strips = strips));

  test("a client's user signs in at a provider, and consents", async () => {
    await using provider = await signInProvider();
    await using desktop = await mockServer(
      (_request, response) =>
        response.setHeader('content-type', 'text/html').end('<link rel="icon" href="data:,">'),
      FORBIDDEN,
    );
    const tenant = await newTenant(site);
    const server = await tenant.deploy(SHOP);
    const put = (path: string, body: object) =>
      request('PUT', `${site.url}/v1/tenants/${tenant.id}${path}`, site.adminToken, body);
    await put('/provider', provider.settings);
    await put('/join-rule', { groups: ['support'] });
    const [page, email] = [await open('/'), newEmail()];
    const connect = (url: string) =>
      connectWithOAuth(SDKS[2], url, `${desktop.url}/callback`, async ({ href }) => {
        await page.goto(href);
        await signInAt(page, provider, { sub: 'stranger' });
        await button(page, 'Sign in with Acme ID').click();
        await page.getByText('has no account here').waitFor();
        await signInAt(page, provider, { sub: email, email, groups: '/support' });
        await button(page, 'Sign in with Acme ID').click();
        await button(page, 'Allow').dblclick();
        await page.waitForURL(`${desktop.url}/callback?*`);
        return new URL(page.url());
      });
    await using app = await connect(server.url);
    expect(JSON.parse(await app.text('whoami')).email).toBe(email);
    expect((await page.context().cookies()).filter(({ path }) => !path.startsWith('/tools/berth'))).toEqual(
      [],
    );
  });

  test('an invited owner joins, watches calls, calls a tool, and opens the editor', async () => {
    const tenant = await newTenant(site);
    const server = await tenant.deploy(SHOP);
    const page = await open('/');
    await page.goto(await invitationTo(tenant, 'owner'));
    await submit(page, { Name: 'Ada', Email: newEmail(), Password: PASSWORD });
    await section(page, 'Servers').waitFor();

    await page.goto(`${site.url}/console${listPath(tenant)}`);
    await server.call('whoami');
    await expectListed(page, ['tools/call whoami']);
    await section(page, 'Inspector').click();
    await button(page, 'Call').click();
    await page.getByText('person').first().waitFor();

    await page.goto(
      `${site.url}/console/projects/${tenant.projectId}/servers/app/connect?client=claude-desktop`,
    );
    await page.getByText(`berth login ${site.url}`).waitFor();
    expect(await page.getByText('custom connector').count()).toBe(0);

    await page.goto(`${site.url}/console/projects/${tenant.projectId}/deploy/function`);
    await page.locator('.cm-editor').waitFor();
    await page.goto(`${site.url}/console/tenants/${tenant.id}/sign-in`);
    await page
      .getByRole('button', { name: /Set up/ })
      .first()
      .click();
    expect(await page.getByRole('dialog').innerHTML()).toContain(`${site.url}/v1/sign-in/callback`);
  });

  test('the bare URL leads to the console, and the API reference loads', async () => {
    const page = await open.elsewhere(site.url);
    await heading(page).waitFor();
    expect(page.url()).toBe(`${site.url}/console/`);
    for (const path of ['/docs', '/docs/']) {
      await page.goto(site.url + path);
      await page.getByText('/v1/projects/{pid}/').first().waitFor();
    }
  });
});

test("the console also opens on the gateway's own port", async () => {
  const page = await open.elsewhere(`${site.platform.url}/console/sign-in`);
  await heading(page).waitFor();
  expect(page.url()).toBe(`${site.platform.url}/tools/berth/console/sign-in`);
});
