import type { Page } from 'playwright-core';
import { deployFunction, handler, HELLO, sql } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { newMember } from '../support/people.ts';
import { newTenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, region, row, section, traceLinks } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

/** What a page's own `fetch` comes to: the status and the body, or `blocked` by the browser. */
const fetchedBy = (page: Page, url: string, init: object = {}) =>
  page.evaluate(`fetch(${JSON.stringify(url)}, ${JSON.stringify(init)}).then(
    async (response) => [response.status, await response.text()], () => 'blocked')`);

test("a function's page at its path_url cannot act as the person who is signed in", async () => {
  const tenant = await newTenant();
  const code = handler(`return new Response('<p>Cookie: ' + request.headers.get('cookie'), {
    headers: { 'content-type': 'text/html', 'set-cookie': 'planted=1; Path=/' } });`);
  const [owner, fn] = await Promise.all([newMember(tenant, 'owner'), deployFunction(tenant, code)]);
  const { url } = tenant.site;
  const page = await open.elsewhere(`${url}/console/`, signedInAs(owner));
  const asPerson = { credentials: 'include' };
  const create = (slug: string, more: object = {}) =>
    fetchedBy(page, `${url}/v1/tenants/${tenant.id}/projects`, {
      ...asPerson,
      method: 'POST',
      headers: { 'content-type': 'application/json', ...owner.headers },
      body: JSON.stringify({ slug }),
      ...more,
    });
  // The same requests work from the console, so what stops them below is where they come from.
  expect(await fetchedBy(page, `${url}/v1/me`, asPerson)).toEqual([
    200,
    expect.stringContaining(owner.me.name),
  ]);
  expect(await create('by-the-console')).toEqual([201, expect.any(String)]);

  await page.goto(fn.path_url);
  expect([await page.innerText('p'), await page.evaluate('origin')]).toEqual(['Cookie: null', 'null']);
  await expect(page.evaluate('document.cookie')).rejects.toThrow('SecurityError');
  await expect(page.evaluate('localStorage.length')).rejects.toThrow('SecurityError');
  expect(await fetchedBy(page, `${url}/v1/me`, asPerson)).toBe('blocked');
  await create('by-the-page');
  await create('unasked', { mode: 'no-cors' });
  const { data } = (await owner.api('GET', '/v1/projects')).body;
  expect(data.map(({ slug }: { slug: string }) => slug).sort()).toEqual(['by-the-console', 'main']);
  expect((await page.context().cookies()).map(({ name }) => name)).not.toContain('planted');
});

test('with the key from the console, a page of another origin reads a public table and calls a function', async () => {
  await using site = await mockServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end(),
  );
  const tenant = await newTenant();
  const [fn] = await Promise.all([
    deployFunction(tenant, handler('return new Response(await request.text());')),
    sql(tenant, 'CREATE TABLE news (title text)'),
  ]);
  await sql(tenant, "INSERT INTO news VALUES ('Open')");
  const page = await open(`/projects/${tenant.projectId}/data`, tenant.token);
  const dataUrl = await field(page, 'The data URL').inputValue();
  const key = await field(page, 'The publishable key').inputValue();
  const stranger = await open.elsewhere(site.url);
  const post = (url: string, body: object) =>
    fetchedBy(stranger, url, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  const run = (query: string) => post(`${dataUrl}/sql`, { query });
  expect(await run('SELECT * FROM news')).toEqual([403, expect.any(String)]);

  await button(page, 'Change who may use news').click();
  await page.getByRole('radio', { name: 'Public' }).check();
  await confirm(page, 'Save');
  expect(await run('SELECT * FROM news')).toEqual([200, '{"rows":[{"title":"Open"}],"row_count":1}']);
  expect(await run('DELETE FROM news')).toEqual([403, expect.any(String)]);
  for (const url of [fn.url, fn.path_url]) expect(await post(url, { a: 1 })).toEqual([200, '{"a":1}']);
});

test('a function leads to its traces, which show its bodies and SQL, and is deleted', async () => {
  const tenant = await newTenant();
  const code = handler('return Response.json((await ctx.sql`SELECT 6 * 7 AS answer`).rows[0]);');
  const [fn, other] = await Promise.all([
    deployFunction(tenant, code),
    deployFunction(tenant, HELLO, { slug: 'other' }),
  ]);
  await tenant.traceOf(await other.call('/elsewhere'));
  await tenant.traceOf(await fn.call('/ask'));
  const page = await open(`/projects/${tenant.projectId}/functions`, tenant.token);
  expect(await field(page, 'The URL of fn').inputValue()).toBe(fn.url);
  await page.getByRole('link', { name: 'Traces of fn' }).click();
  expect(await traceLinks(page).innerText()).toBe('GET /ask');
  await traceLinks(page).click();
  expect(await region(page, 'Response').innerText()).toContain('"answer": 42');
  await region(page, 'Timeline').getByText('SQL SELECT').click();
  expect(await region(page, 'Statement').innerText()).toContain('SELECT 6 * 7 AS answer');

  await section(page, 'Functions').click();
  await button(page, 'Delete other').click();
  await field(page, 'Type other to confirm').fill('other');
  await confirm(page, 'Delete');
  expect([await row(page, 'other').count(), (await other.call()).status]).toEqual([0, 404]);
});
