import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import type { Answer } from '../../support/http.ts';
import type { Tenant } from '../../support/tenant.ts';

export const listPath = ({ projectId }: Tenant) => `/projects/${projectId}/traces`;

export const tracePath = (tenant: Tenant, { headers }: Pick<Answer, 'headers'>) =>
  `${listPath(tenant)}/${headers.get('berth-trace-id')}`;

export const traceLinks = (page: Page) => page.getByRole('table', { name: 'Entries' }).getByRole('link');

export const expectListed = (page: Page, names: string[]) =>
  eventually(async () => expect(await traceLinks(page).allTextContents()).toEqual(names));

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export const link = (page: Page, name: string) =>
  page.getByRole('main').getByRole('link', { name, exact: true });

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const heading = (page: Page) => page.getByRole('heading', { level: 1 });

export async function choose(page: Page, field: string, option: string): Promise<void> {
  await page.getByRole('combobox', { name: field }).fill(option);
  await page.getByRole('option', { name: option, exact: true }).click();
}

export const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).filter({ visible: true });

export const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });

export const section = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name, exact: true });

/** Fills in fields by their labels, and sends the form with Enter. */
export async function submit(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await field(page, label).fill(value);
  await page.keyboard.press('Enter');
}

/** Presses the open dialog's button, and waits for it to close. */
export async function confirm(page: Page, name: string): Promise<void> {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

/** Reads what a dialog shows once, and closes it. */
export async function shownOnce(page: Page, what: 'link' | 'token' | 'secret'): Promise<string> {
  const value = await field(page, `The ${what}`).inputValue();
  await confirm(page, 'Done');
  return value;
}

/** A URL that Berth handed out, as `open` takes it. */
export const pathOf = (link: string) => link.slice(link.indexOf('/console/') + '/console'.length);

/** Such requests reach Berth and are carried out, but the page sees their connections break. */
export const loseReplies = (page: Page, method: string, url: string) =>
  page.route(url, async (route) => {
    if (route.request().method() !== method) return await route.fallback();
    await route.fetch();
    await route.abort();
  });
