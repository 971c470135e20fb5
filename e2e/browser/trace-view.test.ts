import { randomBytes } from 'node:crypto';
import { ATTR, type TraceDetail } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { mockServer } from '../support/mock-server.ts';
import { serverWith } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, heading, listPath, region, traceLinks, tracePath } from './support/console.ts';

const open = useBrowser();

const SERVER = {
  ...serverWith(
    {
      voyage: `console.warn('at sea'); yield { progress: 1, total: 2, message: 'Halfway' }; await fetch(input.url); sink();`,
      echo: 'return McpResponse.json(input);',
      parrot: `console.log(input.text); yield { progress: 1, message: input.text }; await ctx.span(input.text, { [input.text]: input.text }, () => {}); throw new Error(input.text);`,
    },
    `import { sink } from './lib/sink.ts';`,
  ),
  'lib/sink.ts': `export function sink(): never {\n  throw new TypeError('holed');\n}\n`,
};

async function voyage() {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(SERVER);
  const url = `${outside.url}/port`;
  const answer = await server.call('voyage', { url, password: 'hunter2' }, { meta: { progressToken: 1 } });
  const page = await open(tracePath(tenant, answer), tenant.token);
  await eventually(async () => expect(await page.getByRole('treeitem').count()).toBe(5));
  return { page, url };
}

const selectedSpan = (page: Page) => page.getByRole('complementary').getByRole('heading', { level: 2 });
const expectSelected = (page: Page, name: string) =>
  eventually(async () => expect(await selectedSpan(page).innerText()).toBe(name));

test("a task's trace shows its waterfall, input, output, logs, progress and mapped stack", async () => {
  const { page, url } = await voyage();
  const rows = await page.getByRole('treeitem').all();
  const described = rows.map(async (row) => [
    await row.getAttribute('aria-level'),
    (await row.innerText()).split('\n')[0],
  ]);
  expect(await Promise.all(described)).toEqual([
    ['1', 'tools/call voyage'],
    ['2', 'queue'],
    ['2', 'cold start'],
    ['2', 'execute'],
    ['3', `GET ${url.replace('http://', '')}`],
  ]);
  const [request, queue, , execute] = await Promise.all(
    rows.map((row) => row.locator('[data-status]').boundingBox()),
  );
  expect(execute!.x).toBeGreaterThan(queue!.x);
  expect(execute!.width).toBeLessThan(request!.width);

  expect(JSON.parse(await region(page, 'Input').locator('pre').innerText())).toEqual({
    url,
    password: '[redacted]',
  });
  expect(await region(page, 'Output').locator('pre').innerText()).toBe('Error: holed');
  await page.getByRole('switch', { name: 'Raw' }).check();
  expect(JSON.parse(await region(page, 'Output').locator('pre').innerText())).toMatchObject({
    isError: true,
  });
  expect(await region(page, 'Logs and progress').getByRole('listitem').allTextContents()).toEqual([
    expect.stringMatching(/warning.*at sea/),
    expect.stringMatching(/progress.*Halfway.*1\/2/),
  ]);
  expect(await region(page, 'Error').innerText()).toMatch(
    /TypeError\s+holed\s+at sink \(lib\/sink\.ts:2:9\)/,
  );
});

test('the selected span shows its attributes, and is part of the URL', async () => {
  const { page, url } = await voyage();
  await page.getByRole('treeitem', { name: 'GET' }).click();
  await region(page, 'Attributes').getByText(url).waitFor();
  await page.reload();
  expect(await region(page, 'Attributes').innerText()).toMatch(/http\.response\.status_code\s+200/);
});

test('the keyboard moves through the waterfall and folds it', async () => {
  const { page } = await voyage();
  await page.getByRole('treeitem').first().press('ArrowDown');
  await expectSelected(page, 'queue');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await expectSelected(page, 'execute');
  await page.keyboard.press('ArrowLeft');
  expect(await page.getByRole('treeitem').count()).toBe(4);
  await page.keyboard.press('ArrowRight');
  expect(await page.getByRole('treeitem').count()).toBe(5);
});

test('a value that was cut is marked', async () => {
  const { tenant, server } = await deployed(SERVER);
  const page = await open(
    tracePath(tenant, await server.call('echo', { text: 'x'.repeat(100_000) })),
    tenant.token,
  );
  expect(await region(page, 'Input').innerText()).toMatch(/^Input\s+Cut\s+\{\s+"text": "x+\s+Only the start/);
});

test('a trace that is opened before its call is made appears when it is', async () => {
  const { tenant, server } = await deployed(SERVER);
  const id = randomBytes(16).toString('hex');
  const page = await open(`${listPath(tenant)}/${id}`, tenant.token);
  await page.getByText('Waiting for this trace').waitFor();
  await server.call('echo', {}, { meta: { traceparent: `00-${id}-00f067aa0ba902b7-01` } });
  expect(await heading(page).innerText()).toBe('tools/call echo');
});

test("a worker's spans that are stored late are added to the open view", async () => {
  const { page } = await voyage();
  // One node stores a trace all at once, so the delay of a second one is played here.
  let isLate = true;
  await page.route('**/v1/projects/*/traces/*', async (route) => {
    if (!isLate) return route.continue();
    const trace = (await (await route.fetch()).json()) as TraceDetail;
    const spans = trace.spans.filter(({ attributes }) => attributes[ATTR.role] !== 'execute');
    await route.fulfill({ json: { ...trace, spans } });
  });
  await page.reload();
  await page.getByText('Waiting for more spans').waitFor();
  isLate = false;
  await page.getByRole('treeitem', { name: 'execute' }).waitFor();
  expect(await page.getByText('Waiting for more spans').count()).toBe(0);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('of requests that share a trace, the one that was clicked is shown', async () => {
  const { tenant, server } = await deployed(SERVER);
  const meta = { traceparent: `00-${randomBytes(16).toString('hex')}-00f067aa0ba902b7-01` };
  await server.send('tools/list', {}, { meta });
  await server.call('echo', {}, { meta });
  const page = await open('/', tenant.token);
  await traceLinks(page).getByText('echo').click();
  await expectSelected(page, 'tools/call echo');
  expect(await heading(page).innerText()).toBe('tools/call echo');
  expect(await page.getByRole('treeitem', { level: 1 }).count()).toBe(2);
});

test('markup from callers and servers stays text', async () => {
  const text = '<img id=planted src=x onerror=alert(1)><script>alert(2)</script>';
  const { tenant, server } = await deployed(SERVER);
  const caller = server.as((await tenant.newToken(['mcp'], { name: text })).token);
  await caller.call(text);
  await caller.call('parrot', { text }, { meta: { progressToken: 1 } });

  const page = await open('/', tenant.token);
  expect(await traceLinks(page).nth(1).innerText()).toBe(`tools/call ${text}`);
  expect(await page.getByRole('cell', { name: text, exact: true }).count()).toBe(2);
  await traceLinks(page).first().click();
  await page.getByRole('treeitem', { name: text }).waitFor();
  for (const name of ['Input', 'Output', 'Error', 'Logs and progress', 'Attributes']) {
    expect(await region(page, name).innerText()).toContain(text);
  }
  await page.getByRole('treeitem', { name: text }).click();
  await expectSelected(page, text);
  expect(await page.locator('#planted, #root script').count()).toBe(0);
});

test('long text fits a narrow window', async () => {
  const { tenant, server } = await deployed(SERVER);
  await server.call('w'.repeat(150), { text: 'w'.repeat(500) });
  const page = await open('/', tenant.token, { viewport: { width: 360, height: 700 } });
  const pageWidth = () => page.evaluate('document.documentElement.scrollWidth');
  await traceLinks(page).waitFor();
  expect(await pageWidth()).toBe(360);
  await traceLinks(page).click();
  await region(page, 'Input').waitFor();
  expect(await pageWidth()).toBe(360);
});

test("the theme is the system's until another is chosen", async () => {
  const { tenant } = await deployed(SERVER);
  const page = await open('/', tenant.token, { colorScheme: 'dark' });
  await button(page, 'Use the light theme').click();
  await page.reload();
  await button(page, 'Use the dark theme').waitFor();
  expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe('light');
});
