import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { deployFunction, handler, setSecret } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { newMember } from '../support/people.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, loseReplies, region, row } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();
const PEM = '-----BEGIN KEY-----\nab+c/d\nlastline==\n-----END KEY-----';
const textbox = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

test('browsing shows each row once, and a result keeps every column', async () => {
  const tenant = await newTenant();
  const sql = (query: string) => tenant.api('POST', '/sql', { query });
  await sql('CREATE TABLE things (kind int, id int)');
  await sql('INSERT INTO things SELECT n % 2, n FROM generate_series(1, 300) n');
  const page = await open(`/projects/${tenant.projectId}/data`, tenant.token);
  await row(page, 'things').getByRole('link').first().click();
  const ids = new Set<string>();
  for (let first = 1; first < 300; first += 50) {
    await page.getByText(`Rows ${first} to`).waitFor();
    for (const id of await page.locator('tbody td:nth-child(2)').allTextContents()) ids.add(id);
    if (first < 251) await button(page, 'Next').click();
  }
  expect(ids.size).toBe(300);

  await page.getByRole('link', { name: 'Back to tables' }).click();
  await page.getByRole('link', { name: 'Run SQL' }).click();
  await field(page, 'Statement').fill('select count(*), count(distinct kind) from things');
  await button(page, 'Run').click();
  await page.getByText('Name them apart with AS').waitFor();
  await field(page, 'Statement').fill('select count(*), count(id), E\'a\\n  b\' as "2026" from things');
  await button(page, 'Run').click();
  await eventually(async () =>
    expect(await page.locator('tbody td').allInnerTexts()).toEqual(['300', '300', 'a↵  b']),
  );

  await loseReplies(page, 'POST', '**/sql');
  await field(page, 'Statement').fill('delete from things where id > 290');
  await button(page, 'Run').click();
  await page.getByText('It changed or returned 10 rows').waitFor();
  await field(page, 'Statement').fill('delete from nothing_here');
  await button(page, 'Run').click();
  await page.getByText('"nothing_here" does not exist').waitFor();
});

test('a key keeps its lines, pasted alone or in a .env, and is sealed without being typed again', async () => {
  const tenant = await newTenant();
  const hex = (name: string) => `Buffer.from(env.${name} ?? '').toString('hex')`;
  const fn = await deployFunction(
    tenant,
    handler(`return Response.json([${['ALONE', 'IN_FILE', 'J'].map(hex).join()}]);`),
  );
  const stored = async () =>
    (await fn.call()).body.map((text: string) => Buffer.from(text, 'hex').toString());
  const developer = signedInAs(await newMember(tenant, 'developer'));
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await open(`/projects/${tenant.projectId}/secrets`, undefined, { ...developer, permissions });

  await button(page, 'New secret').first().click();
  await field(page, 'Name').fill('ALONE');
  await page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(PEM.replaceAll('\n', '\r\n'))})`);
  await field(page, 'Value').press('ControlOrMeta+v');
  await page.getByText('It has 4 lines').waitFor();
  await confirm(page, 'Save secret');

  await button(page, 'Paste a .env').click();
  await field(page, 'Contents').fill(`IN_FILE=${PEM}\nJ=1\nJ="{\\"a\\":1}"\nHOOK=\${URL}/x`);
  const notes = await page.getByRole('dialog').getByRole('status').innerText();
  expect(notes).toContain('J is set on line 5 too');
  expect(notes).toContain('HOOK refers to a variable');
  await loseReplies(page, 'PUT', '**/secrets/*');
  await confirm(page, 'Save 3 secrets');
  expect(await stored()).toEqual([PEM, PEM, '{"a":1}']);

  const digestOfJ = async () =>
    (await tenant.api('GET', '/secrets')).body.data.find(({ name }: any) => name === 'J').digest;
  const digest = await digestOfJ();
  const secretRow = page.getByRole('row').filter({ has: page.getByText('J', { exact: true }) });
  await secretRow.getByRole('button', { name: 'Seal' }).click();
  await page.getByLabel('Sealed to these hosts').first().fill('api.example.com');
  await page.keyboard.press('Enter');
  await confirm(page, 'Save secret');
  await secretRow.getByText('api.example.com').waitFor();
  expect(await digestOfJ()).toBe(digest);
});

test.each([
  { hosts: null },
  { hosts: ['a.example', 'c.example'] },
  { hosts: ['*.example'] },
  { header: 'x-echoed' },
])('a sealed secret is not widened to %j without its value', async (wider) => {
  const tenant = await newTenant();
  await setSecret(tenant, 'KEY', { value: 'known-to-few', hosts: ['a.example', 'b.example'] });
  const put = (body: object) => tenant.api('PUT', '/secrets/KEY', body, tenant.site.adminToken);
  expect((await put(wider)).body.detail).toContain('is needed to let a secret go anywhere new');
  expect((await put({ hosts: ['a.example'] })).body.hosts).toEqual(['a.example']);
});

test("the inspector's form sends what it shows", async () => {
  const source = `import { McpResponse, McpServer, McpTool } from '@berth/mcp'; import { z } from 'zod';
    class SaveTool extends McpTool {
      schema() { return z.object({ count: z.int(), tags: z.array(z.string()).default(['new']), note: z.string().default('hi'),
        owner: z.string().nullable(), id: z.union([z.number(), z.string(), z.object({ kind: z.literal('path'), at: z.string() })]) }); }
      handle(input) { return McpResponse.text('Got ' + JSON.stringify(input)); } }
    export default class extends McpServer { tools = [SaveTool]; }`;
  const { tenant } = await deployed({ 'server.ts': source });
  const page = await open(`/projects/${tenant.projectId}/inspector`, tenant.token);
  await textbox(page, 'count').pressSequentially('1,000');
  await page.getByText('This is not a number').waitFor();
  await textbox(page, 'count').fill('2.5');
  await page.getByText('This must be a whole number').waitFor();
  await textbox(page, 'count').clear();
  await textbox(page, 'count').pressSequentially('1e3');
  await button(page, 'Remove tags 1').click();
  await textbox(page, 'note').clear();
  await field(page, 'Send null for owner').check();
  expect(await field(page, 'Kind of id').innerText()).toContain('number | string | path');
  await field(page, 'Kind of id').selectOption({ label: 'string' });
  await textbox(page, 'id').fill('007');
  await expectAccessible(page);
  await button(page, 'Call').click();
  await region(page, 'Result')
    .getByText('Got {"count":1000,"tags":[],"note":"","owner":null,"id":"007"}')
    .waitFor();
});

test('an answer that does not fit its question is not sent', async () => {
  const ask = `z.object({ seats: z.int().min(1).max(8), email: z.email() })`;
  const { tenant } = await deployed(
    serverWith({ book: `return text('Booked ' + (await ctx.elicit('How many?', ${ask})).content.seats);` }),
  );
  const page = await open(`/projects/${tenant.projectId}/inspector`, tenant.token);
  await button(page, 'Call').click();
  await textbox(page, 'seats').fill('9');
  await textbox(page, 'email').fill('nobody');
  await button(page, 'Accept').click();
  await page.getByText('This must be 8 or less.').waitFor();
  await textbox(page, 'seats').fill('8');
  await textbox(page, 'email').fill('ada@acme.example');
  await button(page, 'Accept').click();
  expect(await page.getByText(/^Booked/).innerText()).toBe('Booked 8');
});

test('leaving the console while a question is open ends the wait for it', async () => {
  await using outside = await mockServer();
  const ask = `await ctx.elicit('Who?', z.object({ name: z.string() }));`;
  const { tenant } = await deployed(
    serverWith({ ask: `try { ${ask} } finally { await fetch('${outside.url}'); }` }),
  );
  const page = await open(`/projects/${tenant.projectId}/inspector`, tenant.token);
  await button(page, 'Call').click();
  await textbox(page, 'name').waitFor();
  await page.goto('about:blank');
  await eventually(() => expect(outside.requests).toHaveLength(1));
});
