import { request } from '../support/http.ts';
import { newMember, PASSWORD } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { type SignInProvider, signInProvider } from '../support/sign-in-provider.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { newTenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, heading, submit } from './support/console.ts';
import { signedInAs, signInAt } from './support/people.ts';

// The installation's provider would show on every other test's sign-in page.
let platform: TestPlatform;
let provider: SignInProvider;
beforeAll(async () => {
  platform = await (await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED })).start();
  provider = await signInProvider();
  await request('PUT', `${platform.url}/v1/provider`, platform.adminToken, provider.settings);
});
afterAll(() => Promise.all([platform.remove(), provider[Symbol.asyncDispose]()]));

const open = useBrowser(() => platform);

test("a member who comes through the tenant's provider proves their account, and can unlink it again", async () => {
  const tenant = await newTenant(platform);
  await tenant.api('PUT', `/v1/tenants/${tenant.id}/provider`, provider.settings, platform.adminToken);
  const { me } = await newMember(tenant, 'developer');
  const page = await open(`/sign-in?tenant=${tenant.slug}&next=/console/account`);
  await signInAt(page, provider, { sub: 'ada', email: me.name, email_verified: true });
  await button(page, 'Sign in with Acme ID').click();
  await button(page, 'Link Acme ID').waitFor();
  expect(await heading(page).innerText()).toBe('Link your account');
  await expectAccessible(page);
  await submit(page, { Password: 'not the password' });
  await page.getByRole('alert').waitFor();
  await submit(page, { Password: PASSWORD });

  await button(page, 'Unlink').click();
  await submit(page, { Password: PASSWORD });
  await button(page, 'Link Acme ID').waitFor();
});

test('linking a person who has another account says so, and keeps the browser in its own', async () => {
  const tenant = await newTenant(platform);
  const [first, second] = [await newMember(tenant, 'user'), await newMember(tenant, 'user')];
  await provider.signIn(first, { sub: 'taken' });
  const page = await open('/account', undefined, signedInAs(second));
  await signInAt(page, provider, { sub: 'taken' });
  await button(page, 'Link Acme ID').click();
  expect(await page.getByRole('alert').innerText()).toContain(`You are still signed in as ${second.me.name}`);
});
