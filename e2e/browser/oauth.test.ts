import type { Page } from 'playwright-core';
import { FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { OAuthClient, openShop, SHOP, statusWith } from '../support/oauth.ts';
import { PASSWORD } from '../support/people.ts';
import { useBrowser } from './support/browser.ts';
import { button, heading } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

/** Where a desktop client listens for the answer. */
let desktop: MockServer;
let callback: string;
beforeAll(async () => {
  desktop = await mockServer(
    (_request, response) =>
      response.setHeader('content-type', 'text/html').end('<link rel="icon" href="data:,">'),
    FORBIDDEN,
  );
  callback = `${desktop.url}/callback`;
});
afterAll(() => desktop[Symbol.asyncDispose]());

async function answer(page: Page, name: 'Allow' | 'Deny'): Promise<URL> {
  await button(page, name).click();
  await page.waitForURL(`${callback}?*`);
  return new URL(page.url());
}

test('from a pasted URL, a person signs in, consents, steps up, and later revokes', async () => {
  const { server, person } = await openShop(['orders:read']);
  const page = await open('/');
  let visits = 0;
  await using app = await connectWithOAuth(SDKS[1], server.url, callback, async ({ href }) => {
    await page.goto(href);
    if (visits++ === 0) {
      await page.getByLabel('Email').fill(person.me.name);
      await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
      await button(page, 'Sign in').click();
    }
    await heading(page).filter({ hasText: 'Desk assistant' }).waitFor();
    return answer(page, 'Allow');
  });
  expect(JSON.parse(await app.text('whoami')).email).toBe(person.me.name);
  expect([await app.text('orders'), visits]).toEqual(['listed', 2]);

  await page.goto('/console/account');
  await page
    .getByRole('row', { name: /Desk assistant/ })
    .getByRole('button', { name: /Revoke/ })
    .click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Revoke/ })
    .click();
  await page.getByText('None yet. When you allow').waitFor();
  expect(await statusWith(server, app.kept.tokens.access_token)).toBe(401);
});

test('for a client that names no server, the person denies, or picks one', async () => {
  const { tenant, server, person } = await openShop();
  const second = await tenant.deploy(SHOP, { slug: 'second' });
  const client = await OAuthClient.register(tenant.site, { redirect_uris: [callback] });
  const page = await open('/', undefined, signedInAs(person));
  await page.goto(client.url({ redirect_uri: callback }));
  expect((await answer(page, 'Deny')).searchParams.get('error')).toBe('access_denied');

  await page.goto(client.url({ redirect_uri: callback }));
  await page.getByLabel('Which server?').selectOption({ label: new URL(second.url).pathname });
  await page.getByText(second.url).waitFor();
  const { access_token } = (await client.redeem(await answer(page, 'Allow'))).body;
  expect([await statusWith(second, access_token), await statusWith(server, access_token)]).toEqual([
    200, 401,
  ]);
});
