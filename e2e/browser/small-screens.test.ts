import type { Page } from 'playwright-core';
import { deployFunction, HELLO } from '../support/functions.ts';
import { newMember } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { newestTask } from '../support/tasks.ts';
import { deployed } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, expectListed, heading, link, listPath, row } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

const LAPTOP = { width: 1280, height: 720 };
const PHONE = { width: 360, height: 720 };
const WIDE = 'w'.repeat(30);
const SERVER = serverWith({ 'ship @LongRunning()': `console.log('loading'); throw new Error('no van');` });

/** The cells of the list of entries are shortcuts to filters that its bar also has. */
const CONTROLS = `[...document.querySelectorAll('main :is(a, button, input, select, textarea, summary, label[for])')]
  .filter((each) => each.checkVisibility() && !each.disabled && !each.matches('[aria-label=Entries] button'))`;
const NAME = `(each) => each.ariaLabel ?? (each.textContent || each.placeholder || each.type)`;
/** Past the edge of the window, or of a box that would have to be scrolled sideways. */
const IS_CUT_OFF = `(each) => {
  const { left, right, width } = each.getBoundingClientRect();
  const boxes = [document.documentElement];
  for (let box = each.parentElement; box; box = box.parentElement)
    if (getComputedStyle(box).overflowX !== 'visible' && getComputedStyle(box).textOverflow !== 'ellipsis') boxes.push(box);
  return width > 1 && boxes.map((box) => box.getBoundingClientRect()).some((box) => left < box.left - 1 || right > box.right + 1);
}`;

const nextFrames = (page: Page) =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

/** Within the page, which is quicker than loading it. The dead end between two views shows that the first has gone. */
async function visit(page: Page, path: string): Promise<void> {
  const go = (to: string) =>
    page.evaluate(
      `history.pushState(null, '', '/console${to}'); dispatchEvent(new PopStateEvent('popstate'))`,
    );
  await go('/nowhere');
  await page.getByText('No such page').waitFor();
  await go(path);
  await page.getByText('No such page').waitFor({ state: 'detached' });
  await heading(page).waitFor();
  await page
    .getByRole('status', { name: /^Loading/ })
    .first()
    .waitFor({ state: 'detached' });
}

/** What a laptop offers in the open view that a phone does not. */
async function faultsInView(page: Page): Promise<string[]> {
  async function controlsAt(size: typeof PHONE) {
    await page.setViewportSize(size);
    await nextFrames(page);
    return await page.evaluate<string[]>(`${CONTROLS}.map(${NAME})`);
  }
  const [offered, shown] = [await controlsAt(LAPTOP), await controlsAt(PHONE)];
  const cutOff = await page.evaluate<string[]>(`${CONTROLS}.filter(${IS_CUT_OFF}).map(${NAME})`);
  const isTooWide = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  return [
    ...offered.filter((name) => !shown.includes(name)).map((name) => `hides ${name}`),
    ...cutOff.map((name) => `cuts off ${name}`),
    ...(isTooWide ? ['is too wide'] : []),
  ];
}

async function faultsOn(page: Page, paths: string[]): Promise<string[]> {
  const faults: string[] = [];
  for (const path of paths) {
    await visit(page, path);
    const first = await faultsInView(page);
    // A live list may lose a row between the two sizes, so a fault counts if it is there again.
    const again = first.length > 0 ? await faultsInView(page) : [];
    faults.push(...again.filter((fault) => first.includes(fault)).map((fault) => `${path} ${fault}`));
  }
  return faults;
}

/** Read from the sidebar, so that a new view is walked too. */
async function sectionsOf(page: Page): Promise<string[]> {
  await page.setViewportSize(PHONE);
  await button(page, 'Menu').click();
  const links = page.getByRole('dialog').getByRole('link');
  await links.first().waitFor();
  const paths = await Promise.all((await links.all()).map((each) => each.getAttribute('href')));
  await page.keyboard.press('Escape');
  return paths.map((path) => path!.slice('/console'.length));
}

test("on a phone, every action of a tenant's screens can be reached", async () => {
  const { tenant, server } = await deployed(SERVER);
  const [owner] = await Promise.all([
    newMember(tenant, 'owner'),
    server.call('ship'),
    tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: WIDE }),
    deployFunction(tenant, HELLO),
    tenant.api('POST', '/sql', { query: 'CREATE TABLE crew (id int)' }),
    tenant.api('PUT', '/secrets/PAYMENT_PROVIDER_KEY', { value: 'a-long-value' }, tenant.site.adminToken),
  ]);
  await tenant.deploy(SERVER);
  const task = await newestTask(tenant, 'failed');
  const [cause] = (await tenant.api('GET', '/exceptions')).body.data;
  const details = [
    `traces/${task.trace_id}`,
    'traces?type=log',
    `tasks/${task.id}`,
    `exceptions/${cause.id}`,
    ...['connect', 'policy', 'manifest', 'versions', 'hosts', 'settings'].map((tab) => `servers/app/${tab}`),
    'deploy/function',
    'secrets/new?name=KEY&hosts=example.com',
    'data/rows?table=crew',
    'data/sql',
  ].map((path) => `/projects/${tenant.projectId}/${path}`);
  const page = await open(listPath(tenant), undefined, signedInAs(owner));
  expect(
    await faultsOn(page, [
      ...(await sectionsOf(page)),
      ...details,
      `/projects/${tenant.projectId}/listing`,
      '/account',
      '/servers',
      '/approvals',
    ]),
  ).toEqual([]);

  await visit(page, `/tenants/${tenant.id}/projects`);
  await button(page, `Delete ${WIDE}`).click();
  expect(await page.getByRole('dialog').evaluate((box: any) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("on a phone, every action of the operator's screens can be reached", async () => {
  const page = await open('/operator', sharedSite().adminToken);
  expect(await faultsOn(page, await sectionsOf(page))).toEqual([]);
});

test("an owner's sidebar fits a laptop, and the types of entry are tabs", async () => {
  const { tenant, server } = await deployed(SERVER);
  const [owner] = await Promise.all([newMember(tenant, 'owner'), server.call('ship')]);
  const page = await open(`${listPath(tenant)}?type=log&server=app`, undefined, {
    ...signedInAs(owner),
    viewport: LAPTOP,
  });
  await expectListed(page, ['loading']);
  expect(await page.locator('[aria-current=page]').allTextContents()).toEqual(['Traces', 'Logs']);
  const last = (await page
    .getByRole('navigation', { name: 'Sections' })
    .getByRole('link')
    .last()
    .boundingBox())!;
  expect(last.y + last.height).toBeLessThanOrEqual(LAPTOP.height);

  await link(page, 'Tools').click();
  await expectListed(page, ['tools/call ship']);
  expect(new URL(page.url()).search).toBe('?type=tool&server=app');

  await tenant.api('POST', '/servers/app/calls', { method: 'tools/call', params: { name: 'ship' } });
  await page.setViewportSize({ ...PHONE, width: 320 });
  const tagged = row(page, 'inspector').getByRole('link');
  expect(await tagged.evaluate((name: any) => name.scrollWidth - name.clientWidth)).toBe(0);
});
