import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { gate } from '../support/gate.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, choose, confirm, link, listPath, region, row } from './support/console.ts';

const open = useBrowser();

const SERVER = serverWith({
  'ship @LongRunning()': `throw new Error('no van');`,
  'pack @LongRunning()': `return text('Packed');`,
  'ask @LongRunning()': `await ctx.elicit('Which?', z.object({ colour: z.string() })); return text('');`,
});

const expectState = (page: Page, ...badges: string[]) =>
  eventually(async () =>
    expect(await page.getByRole('status', { name: 'State' }).locator('> *').allTextContents()).toEqual(
      badges,
    ),
  );

test('a task is retried from its trace, once, and each run is headed by its own state and version', async () => {
  await using outside = await gate();
  const { tenant, server } = await deployed(SERVER);
  await server.call('ship', { url: outside.url });
  const failed = await newestTask(tenant, 'failed');
  await tenant.deploy(
    serverWith({ 'ship @LongRunning()': `await fetch(input.url); return text('Shipped');` }),
  );
  const page = await open(`${listPath(tenant)}/${failed.trace_id}`, tenant.token);
  await expectState(page, 'Failed');
  await button(page, 'Retry').click();
  await page.getByRole('radio', { name: 'The live one' }).check();
  await confirm(page, 'Retry');
  await expectState(page, 'Running');
  await page.getByText('v2', { exact: true }).waitFor();
  expect(await region(page, 'Error').count()).toBe(0);

  await link(page, 'The run before').click();
  await expectState(page, 'Failed', 'Retried');
  await page.getByText('v1', { exact: true }).waitFor();
  expect(await button(page, 'Retry').count()).toBe(0);
  await region(page, 'Error')
    .getByRole('link', { name: /^server\.ts:4:/ })
    .click();
  expect(await page.getByRole('dialog').locator('mark').innerText()).toContain(`throw new Error('no van')`);
  await expectAccessible(page);

  outside.open();
  await page.goto(`/console${listPath(tenant)}/${failed.trace_id}`);
  await expectState(page, 'Completed');
  await page.goto(`/console/projects/${tenant.projectId}/tasks?status=failed`);
  await row(page, 'Retried').getByRole('link', { name: 'Open the retry of ship' }).click();
  await link(page, 'An earlier task').click();
  await expectState(page, 'Failed', 'Retried');
  await link(page, 'The retry').waitFor();
});

test('a trace says that its task waits for an answer, and cancels it', async () => {
  const { tenant, server } = await deployed(SERVER);
  await ExtensionTask.start(server, 'ask');
  const { trace_id } = await newestTask(tenant, 'input_required');
  const page = await open(`${listPath(tenant)}/${trace_id}`, tenant.token);
  await expectState(page, 'Waiting for an answer');
  await button(page, 'Cancel task').click();
  await confirm(page, 'Cancel task');
  await expectState(page, 'Cancelled');
  expect(await button(page, 'Retry').count()).toBe(1);
});

test('tasks are filtered by tool, caller, time and text, in the URL', async () => {
  const { tenant, server } = await deployed(SERVER);
  await server.as((await tenant.newToken(['mcp'], { name: 'ada' })).token).call('pack', { order: 77123 });
  await server.call('ship', { password: 'hunter2' });
  const page = await open(`/projects/${tenant.projectId}/tasks?last=1h`, tenant.token);
  const expectTasks = (...tools: string[]) =>
    eventually(async () =>
      expect(await page.getByRole('table').getByRole('link').allTextContents()).toEqual(tools),
    );
  await expectTasks('ship', 'pack');
  await choose(page, 'Tool', 'ship');
  await expectTasks('ship');
  await button(page, 'Clear').click();
  await choose(page, 'Caller', 'ada');
  await expectTasks('pack');
  await button(page, 'Clear').click();
  await page.getByRole('searchbox').fill('hunter2');
  await page.getByText('No task matches').waitFor();
  await page.getByRole('searchbox').fill('"order": 77123');
  await expectTasks('pack');
  await page.goto(`${page.url()}&until=2020-01-01T00:00:00Z`);
  await page.getByRole('button', { name: 'Remove the filter Until' }).click();
  await expectTasks('pack');
});
