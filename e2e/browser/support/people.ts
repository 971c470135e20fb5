import type { BrowserContextOptions, Page } from 'playwright-core';
import type { Visitor } from '../../support/people.ts';
import type { SignInProvider } from '../../support/sign-in-provider.ts';

/** A profile in which the visitor is signed in. */
export function signedInAs({ cookies, site }: Visitor): BrowserContextOptions {
  const fixed = { domain: new URL(site.url).hostname, path: '/', expires: -1, httpOnly: true, secure: false };
  const held = Array.from(cookies, ([name, value]) => ({ name, value, sameSite: 'Lax' as const, ...fixed }));
  return { storageState: { cookies: held, origins: [] } };
}

/** Stands in for the provider's own pages, where someone with these claims signs in. */
export const signInAt = (page: Page, provider: SignInProvider, claims: object) =>
  page.route(`${provider.url}/authorize?*`, (route) =>
    route.fulfill({ status: 302, headers: { location: provider.approve(route.request().url(), claims) } }),
  );
