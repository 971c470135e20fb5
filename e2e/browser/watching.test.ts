import type { EntryPage } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { serverWith } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import {
  button,
  confirm,
  expectListed,
  field,
  heading,
  link,
  listPath,
  region,
  row,
  section,
  traceLinks,
  tracePath,
} from './support/console.ts';

const open = useBrowser();

const SERVER = serverWith({
  fail: `throw new RangeError('too deep');`,
  visit: `console.warn('at sea'); await fetch(input.url); return text(input.note);`,
  haul: `yield { progress: 1, total: 4, message: 'Loading' }; await fetch(input.url); return text('hauled');`,
});
const AS_TASK = {
  meta: {
    'io.modelcontextprotocol/clientCapabilities': { extensions: { 'io.modelcontextprotocol/tasks': {} } },
  },
};

test('every main screen shows what happened, and is accessible in both themes', async () => {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(SERVER);
  await server.call('fail');
  await server.call('fail');
  await tenant.traceOf(await server.call('haul', { url: outside.url }));
  await tenant.traceOf(await server.call('visit', { url: outside.url }));
  const page = await open(listPath(tenant), tenant.token);
  await traceLinks(page).nth(3).waitFor();
  await expectAccessible(page);

  await link(page, 'Logs').click();
  await link(page, 'at sea').click();
  await region(page, 'Triggered by').getByText('tools/call visit').waitFor();
  expect(await page.getByRole('treeitem', { selected: true }).innerText()).toMatch(/^execute/);
  await expectAccessible(page);

  await section(page, 'Overview').click();
  await region(page, 'Totals').getByRole('link', { name: 'Errors 2 50% of calls' }).waitFor();
  await region(page, 'Latency').locator('svg').waitFor();
  await region(page, 'Usage against limits').getByText('Servers').waitFor();
  await expectAccessible(page);

  await section(page, 'Exceptions').click();
  expect(await row(page, 'RangeError').innerText()).toMatch(/server\.ts:4\s+too deep\s+app\s+2\s+v1/);
  await expectAccessible(page);
  await link(page, 'RangeError').click();
  expect(await page.locator('mark').innerText()).toContain(`throw new RangeError('too deep')`);
  await region(page, 'Occurrences').getByRole('row').nth(2).waitFor();
  await expectAccessible(page);

  for (const [name, text] of [
    ['Tasks', 'Loading'],
    ['Recording', 'Keep traces for'],
    ['Secrets', 'has no secrets'],
    ['Tables', 'None yet'],
  ] as const) {
    await section(page, name).click();
    await page.getByText(text).waitFor();
    await expectAccessible(page);
  }
});

test('cells, tags and text filter the list, and a search that stops short can be continued', async () => {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(SERVER);
  await server.as((await tenant.newToken(['mcp'], { name: 'ada' })).token).call('fail');
  await server.call('haul', { url: outside.url });
  await server.call('visit', { url: outside.url, note: 'A Needle' });
  const page = await open(listPath(tenant), tenant.token);
  await button(page, 'ada').click();
  await expectListed(page, ['tools/call fail']);
  await button(page, 'Remove the filter Caller: ada').click();
  await button(page, 'task').click();
  await expectListed(page, ['tools/call haul']);
  await button(page, 'Clear').click();
  await expectListed(page, ['tools/call visit', 'tools/call haul', 'tools/call fail']);

  // It takes a great many traces to make the API give up, so its empty pages are played here.
  await page.route('**/entries?*text=needle*', (route) => {
    const url = new URL(route.request().url());
    const round = Number(url.searchParams.get('cursor'));
    const json: EntryPage = { data: [], next_cursor: `${round + 1}`, searched_to: new Date().toISOString() };
    url.searchParams.delete('cursor');
    return round < 5 ? route.fulfill({ json }) : route.continue({ url: url.href });
  });
  await page.getByRole('searchbox').fill('needle');
  await page.getByText('0 entries, searched back to').waitFor();
  await button(page, 'Keep searching').click();
  await expectListed(page, ['tools/call visit']);
  expect(new URL(page.url()).searchParams.get('text')).toBe('needle');
});

test('a running call is listed, and its trace grows until it ends', async () => {
  await using outside = await gate();
  const { tenant, server } = await deployed(SERVER);
  const call = server.call('visit', { url: outside.url });
  const page = await open(listPath(tenant), tenant.token);
  await row(page, 'visit').getByRole('img', { name: 'Running' }).waitFor();
  await traceLinks(page).click();
  await page.getByRole('treeitem', { name: 'execute' }).getByRole('img', { name: 'Running' }).waitFor();
  outside.open();
  await call;
  await page.getByRole('treeitem', { name: /GET.*200/ }).waitFor();
  await page.getByText('OK', { exact: true }).waitFor();
  expect(await page.getByRole('img', { name: 'Running' }).count()).toBe(0);
});

test('a task shows its progress, and is cancelled and retried', async () => {
  await using outside = await gate();
  const { tenant, server } = await deployed(SERVER);
  await server.call('haul', { url: outside.url }, AS_TASK);
  const page = await open(`/projects/${tenant.projectId}/tasks?status=running`, tenant.token);
  expect(await row(page, 'haul').getByRole('progressbar').getAttribute('aria-valuenow')).toBe('25');
  await link(page, 'haul').click();
  await button(page, 'Cancel task').click();
  await confirm(page, 'Cancel task');
  await button(page, 'Retry').click();
  outside.open();
  await confirm(page, 'Retry');
  await link(page, 'An earlier task').waitFor();
  await region(page, 'Output').getByText('hauled').waitFor();
});

test('a trace lists the other calls of its session, and is copied as curl', async () => {
  const { tenant, server } = await deployed(SERVER);
  const session = await server.initialize();
  const answer = await session.send('tools/call', { name: 'fail', arguments: { depth: 3 } });
  await tenant.traceOf(await session.send('tools/list'));
  const page = await open(tracePath(tenant, answer), tenant.token, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await button(page, 'Copy as curl').click();
  const command = await page.evaluate<string>('navigator.clipboard.readText()');
  expect(command).not.toContain(tenant.token);
  const headers = Object.fromEntries(
    Array.from(command.matchAll(/-H '(.+?): (.+)'/g), ([, name, value]) => [name!.toLowerCase(), value]),
  );
  const repeated = await server.fetch('POST', /--data-raw '(.+)'/.exec(command)![1], { headers });
  expect(await repeated.text()).toContain('too deep');

  await page.keyboard.press('Escape');
  await region(page, 'Calls of this session').getByText('tools/list').click();
  await eventually(async () => expect(await heading(page).innerText()).toBe('tools/list'));
});

test('a replay and its original lead to each other', async () => {
  const { tenant, server } = await deployed(SERVER);
  const answer = await server.call('fail');
  const { id } = await tenant.traceOf(answer);
  const replay = await tenant.api('POST', '/servers/app/calls', {
    method: 'tools/call',
    params: { name: 'fail' },
    replay_of: id,
  });
  await tenant.traceOf(replay);
  const page = await open(tracePath(tenant, answer), tenant.token);
  await region(page, 'Replays of this call').getByText('fail').click();
  expect(await link(page, 'The original call').getAttribute('href')).toBe(
    `/console${tracePath(tenant, answer)}`,
  );
});

test('with capture turned off, a trace says why it has no input', async () => {
  const { tenant, server } = await deployed(SERVER);
  const page = await open(`/projects/${tenant.projectId}/recording`, tenant.token);
  await page.getByRole('switch', { name: 'Capture payloads' }).uncheck();
  await page.getByText('restarts the project’s sandboxes').waitFor();
  await button(page, 'Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();
  await page.goto(`/console${tracePath(tenant, await server.call('fail', { depth: 3 }))}`);
  expect(await region(page, 'Input').innerText()).toContain('Not captured');
});

test('in a narrow window the menu leads to the tables, where a statement is run and rows are browsed', async () => {
  const { tenant } = await deployed(SERVER);
  await tenant.api('POST', '/sql', { query: 'CREATE TABLE crew (id int, name text)' });
  const page = await open(listPath(tenant), tenant.token, { viewport: { width: 390, height: 800 } });
  await button(page, 'Menu').click();
  await section(page, 'Tables').click();
  await link(page, 'Run SQL').click();
  await field(page, 'Statement').fill(`INSERT INTO crew SELECT n, '<b>' || n FROM generate_series(1, 51) n`);
  await page.keyboard.press('Control+Enter');
  await page.getByText('51 rows changed').waitFor();
  await link(page, 'Back to tables').click();
  await link(page, 'Browse crew').click();
  await button(page, 'Next').click();
  await page.getByText('Rows 51 to 51').waitFor();
  expect(await page.getByRole('cell').allTextContents()).toEqual(['51', '<b>51']);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
});
