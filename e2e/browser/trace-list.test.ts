import type { Page } from 'playwright-core';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, choose, expectListed, heading, listPath, region, traceLinks } from './support/console.ts';

const open = useBrowser();
const SERVER = serverWith({ one: 'return text(1);', two: 'return text(2);', fail: `throw new Error('no');` });
const [ONE, TWO, FAIL] = ['tools/call one', 'tools/call two', 'tools/call fail'];

/** The list of a project that has had one call. */
async function watching() {
  const { tenant, server } = await deployed(SERVER);
  await server.call('one');
  const page = await open(listPath(tenant), tenant.token);
  await expectListed(page, [ONE]);
  return { tenant, server, page };
}

const untilUpdatesAre = (page: Page, state: string) =>
  page.getByRole('status', { name: 'Updates' }).getByText(state).waitFor();

test("an empty list shows the server's URL, and calls appear as they are made, newest first", async () => {
  const { tenant, server } = await deployed(SERVER);
  const page = await open('/', tenant.token);
  // The pointer rests where the first row will be, which must not keep that row away.
  await page.getByText(server.url).hover();
  await server.call('one');
  await expectListed(page, [ONE]);
  await heading(page).hover();
  await server.call('two');
  await expectListed(page, [TWO, ONE]);
  expect(await page.getByRole('row').nth(1).innerText()).toMatch(/app v1.*\d m?s/s);
});

test('a paused list counts new calls, and shows them when it resumes', async () => {
  const { server, page } = await watching();
  await button(page, 'Pause').click();
  await untilUpdatesAre(page, 'Paused');
  await server.call('two');
  await button(page, '1 new').waitFor();
  expect(await traceLinks(page).allTextContents()).toEqual([ONE]);
  await button(page, 'Resume').click();
  await expectListed(page, [TWO, ONE]);
});

test.each([
  ['the pointer', (page: Page) => traceLinks(page).hover(), (page: Page) => heading(page).hover()],
  [
    "the keyboard's focus",
    (page: Page) => traceLinks(page).press('Shift'),
    (page: Page) => button(page, 'Pause').focus(),
  ],
])('rows do not move under %s', async (_name, enter, leave) => {
  const { server, page } = await watching();
  await enter(page);
  await untilUpdatesAre(page, 'Holding');
  await server.call('two');
  await button(page, '1 new').waitFor();
  expect(await traceLinks(page).allTextContents()).toEqual([ONE]);
  await leave(page);
  await expectListed(page, [TWO, ONE]);
});

test('filters are held in the URL, through a reload and a visit to a trace', async () => {
  const { tenant, server, page } = await watching();
  const other = await tenant.deploy(ECHO, { slug: 'other' });
  await server.call('fail');
  await server.send('tools/list');
  await other.call('echo');

  await choose(page, 'Server', 'app');
  await expectListed(page, ['tools/list', FAIL, ONE]);
  await button(page, 'More').click();
  await page.getByRole('combobox', { name: 'Method' }).fill('tools/call');
  await page.keyboard.press('Enter');
  await expectListed(page, [FAIL, ONE]);
  await page.getByRole('search').getByText('Error').click();
  await expectListed(page, [FAIL]);
  expect(new URL(page.url()).search).toBe('?server=app&method=tools%2Fcall&status=error');

  await page.reload();
  await traceLinks(page).click();
  await page.getByRole('link', { name: 'Back to traces' }).click();
  await expectListed(page, [FAIL]);

  await page.getByRole('search').getByText('Cancelled').click();
  await page.getByText('Nothing matches').waitFor();
  await button(page, 'Clear').click();
  await expectListed(page, ['tools/call echo', 'tools/list', FAIL, ONE]);
});

test('older pages follow on without a gap, whatever has arrived since', async () => {
  const { tenant, server } = await deployed(SERVER);
  const names = Array.from({ length: 60 }, (_, n) => `n${n}`);
  for (const name of names) await server.call(name);
  const listed = names.map((name) => `tools/call ${name}`).reverse();
  const page = await open(listPath(tenant), tenant.token);
  await expectListed(page, listed.slice(0, 50));

  await button(page, 'Load older').hover();
  await untilUpdatesAre(page, 'Holding');
  await server.call('one');
  await button(page, '1 new').waitFor();
  await button(page, 'Load older').press('Enter');
  await expectListed(page, listed);
  expect(await button(page, 'Load older').count()).toBe(0);

  await button(page, 'Resume').click();
  await expectListed(page, [ONE, ...listed.slice(0, 49)]);
});

test('an older page that arrives at once stays, on a slow computer too', async () => {
  const { tenant, server } = await deployed(SERVER);
  await Promise.all(Array.from({ length: 51 }, () => server.call('one')));
  const page = await open(listPath(tenant), tenant.token);
  await expectListed(page, Array(50).fill(ONE));
  const { next_cursor } = (await tenant.api('GET', '/entries')).body;
  const older = (await tenant.api('GET', `/entries?cursor=${encodeURIComponent(next_cursor)}`)).body;
  await page.evaluate(`{
    const send = fetch;
    const reply = { ok: true, headers: new Headers(), text: async () => JSON.stringify(${JSON.stringify(older)}) };
    fetch = (url, options) =>
      String(url).includes('cursor=') ? new Promise((done) => setTimeout(done, 10, reply)) : send(url, options);
  }`);
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

  // With neither the pointer nor the focus on it, only the pause holds the list.
  await button(page, 'Load older').dispatchEvent('click');
  await untilUpdatesAre(page, 'Paused');
  await expectListed(page, Array(51).fill(ONE));
  expect(await button(page, 'Load older').count()).toBe(0);
});

test('the keyboard moves through the rows and opens one', async () => {
  const { server, page } = await watching();
  await server.call('two');
  await expectListed(page, [TWO, ONE]);
  await traceLinks(page).first().press('ArrowDown');
  await page.keyboard.press('Enter');
  await region(page, 'Timeline').waitFor();
  expect(await heading(page).innerText()).toBe(ONE);
});

test('a lost connection is reported over the last rows, and mends by itself', async () => {
  const { server, page } = await watching();
  await page.context().setOffline(true);
  expect(await page.getByRole('alert').innerText()).toContain('cannot be reached');
  await untilUpdatesAre(page, 'Offline');
  await expectListed(page, [ONE]);
  await server.call('two');
  await page.context().setOffline(false);
  await expectListed(page, [TWO, ONE]);
  await untilUpdatesAre(page, 'Live');
});

test("a filter that the API refuses shows the API's reason", async () => {
  const { tenant } = await deployed(SERVER);
  const page = await open(`${listPath(tenant)}?server=${'x'.repeat(201)}`, tenant.token);
  expect(await page.getByRole('alert').innerText()).toMatch(/Could not load traces.*server: /s);
  await untilUpdatesAre(page, 'Failing');
});
