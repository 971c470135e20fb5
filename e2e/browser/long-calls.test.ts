import { eventually } from '@berth/db/testing';
import { request } from '../support/http.ts';
import { TestPlatform } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { listPath, region, row, tracePath } from './support/console.ts';

let platform: TestPlatform;
beforeAll(async () => {
  platform = await TestPlatform.create({ BERTH_LIMIT_SLOW_CALL_MS: '50' });
  await platform.start();
});
afterAll(() => platform.remove());
const open = useBrowser(() => platform);

test('a slow direct call suggests long_running', async () => {
  const tenant = await newTenant(platform);
  const server = await tenant.deploy(serverWith({ slow: `await sleep(100); return text('done');` }));
  const page = await open(tracePath(tenant, await server.call('slow')), tenant.token);
  expect(await region(page, 'Suggestion').innerText()).toMatch(/slow.*long_running/s);
});

test("a request that ended with a task's id shows the task's attempts and its result", async () => {
  const tenant = await newTenant(platform);
  const server = await tenant.deploy({
    'server.ts': `import { McpResponse, McpServer, McpTool, Retry } from '@berth/mcp'; import { z } from 'zod';
      @Retry({ attempts: 2 }) class ShipTool extends McpTool {
        schema() { return z.object({}); }
        async handle(_input: object, { step }: any) {
          let isFirst = false;
          await step('pack', () => (isFirst = true));
          if (isFirst) throw new Error('no van');
          return McpResponse.text('Shipped');
        }
      }
      export default class Shop extends McpServer { protected tools = [ShipTool]; }`,
  });
  const meta = {
    'io.modelcontextprotocol/clientCapabilities': { extensions: { 'io.modelcontextprotocol/tasks': {} } },
  };
  const answer = await server.call('ship', {}, { meta });
  const page = await open(tracePath(tenant, answer), tenant.token);

  expect(await region(page, 'Task output, attempt 2').locator('pre').innerText()).toBe('Shipped');
  expect(await region(page, 'Output').innerText()).toContain(answer.body.result.taskId);
  const runs = page.getByRole('treeitem').filter({ hasText: 'execute' });
  expect(await runs.allTextContents()).toEqual([1, 2].map((n) => expect.stringContaining(`attempt ${n}`)));
  expect(await region(page, 'Error').innerText()).toMatch(/^Error in attempt 1\s+no van/);
  await runs.first().click();
  await eventually(async () =>
    expect(await region(page, 'Output').locator('pre').innerText()).toBe('Error: no van'),
  );
  expect(await region(page, 'Suggestion').count()).toBe(0);
});

test('a task that fails after its request was answered is listed and badged as failed', async () => {
  const tenant = await newTenant(platform);
  const server = await tenant.deploy(
    serverWith({ 'ship @LongRunning()': `await sleep(1200); throw new Error('no van');` }),
  );
  await ExtensionTask.start(server, 'ship');
  await newestTask(tenant, 'failed');
  const page = await open(`${listPath(tenant)}?status=error&tag=slow`, tenant.token);
  await row(page, 'ship').getByRole('link').click();

  await region(page, 'Error').waitFor();
  await page.getByRole('status', { name: 'State' }).getByText('Failed').waitFor();
  expect(await page.getByRole('complementary', { name: 'Selected span' }).innerText()).toContain(
    'Answered after',
  );
});

test('the overview counts refusals, and leads to their entries', async () => {
  const tenant = await newTenant(platform);
  const server = await tenant.deploy(serverWith({ quick: `return text('');` }));
  await request('PUT', `${platform.url}/v1/tenants/${tenant.id}/quotas`, platform.adminToken, {
    calls_per_minute: 2,
  });
  for (let calls = 0; calls < 30; calls++) await server.call('quick');
  const page = await open(`/projects/${tenant.projectId}/overview`, tenant.token);
  const refused = region(page, 'Totals').getByRole('link', { name: /^Refused 28/ });
  await refused.waitFor();
  await expectAccessible(page);
  await refused.click();

  expect(await row(page, 'more refused').innerText()).toContain('18 more refused (quota_exceeded)');
});
