import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { deployFunction, HELLO } from '../support/functions.ts';
import { newGroup } from '../support/groups.ts';
import { guardedShop } from '../support/guarded-shop.ts';
import { newMember, PASSWORD } from '../support/people.ts';
import { codeOf, savePolicy } from '../support/policies.ts';
import { deployed } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import {
  button,
  choose,
  confirm,
  field,
  link,
  region,
  row,
  section,
  submit,
  tracePath,
} from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

const POLICY = '/servers/app/policy';

async function save(page: Page): Promise<void> {
  await button(page, 'Save policy').click();
  await region(page, 'Saving').getByText('Saved.').waitFor();
}

test('a developer shapes tools and writes rules without JSON, and tries them before saving', async () => {
  const { tenant, server } = await deployed(guardedShop(997));
  const [developer] = await Promise.all([newMember(tenant, 'developer'), deployFunction(tenant, HELLO)]);
  await Promise.all([{ amount: 500 }, { amount: 5 }, {}].map((input) => server.call('refund', input)));
  await eventually(async () => expect((await tenant.api('POST', `${POLICY}/try`, {})).body.calls).toBe(3));
  const page = await open(`/projects/${tenant.projectId}${POLICY}`, undefined, signedInAs(developer));
  const dialog = page.getByRole('dialog');

  await field(page, 'Search the tools').fill('report_996');
  await page.getByRole('switch', { name: 'Offer report_996' }).press('Space');
  await field(page, 'Search the tools').fill('refund');
  await button(page, 'Label refund as sends').click();
  await field(page, 'Search the tools').fill('orders');
  await button(page, 'Edit query').click();
  await field(page, 'Name for callers').fill('find_orders');
  await choose(page, 'Fix an argument', 'database');
  await choose(page, 'database', 'orders');
  await expectAccessible(page);
  await confirm(page, 'Apply');

  await button(page, 'New rule').click();
  await choose(page, 'Tools', 'refund');
  await dialog.getByRole('heading').click();
  await button(page, 'Add a condition').click();
  await field(page, 'Operator').selectOption('is more than');
  await choose(page, 'Argument', 'amount');
  await dialog.getByRole('combobox', { name: 'Value' }).fill('100');
  await page.getByRole('radio', { name: 'Ask a person' }).check();
  await expectAccessible(page);
  await confirm(page, 'Apply');

  const [{ slug }] = (await tenant.api('GET', '/functions')).body.data;
  await button(page, 'New filter').click();
  await choose(page, 'Function', slug);
  await page.getByRole('radio', { name: 'Result', exact: true }).check();
  await confirm(page, 'Apply');

  await button(page, 'Try').click();
  await row(page, 'Asked about').waitFor();
  expect(await page.getByRole('table', { name: 'Affected calls' }).getByRole('link').count()).toBe(1);
  expect((await tenant.api('GET', POLICY)).body).toEqual({});
  await confirm(page, 'Save policy');
  await region(page, 'Saving').getByText('Saved.').waitFor();
  await expectAccessible(page);
  expect((await tenant.api('GET', POLICY)).body).toEqual({
    tools: {
      report_996: { hidden: true },
      refund: { labels: ['sends'] },
      query: { name: 'find_orders', fixed: { database: 'orders' } },
    },
    rules: [{ tools: ['refund'], when: 'has(args.amount) && args.amount > 100', then: 'approve' }],
    filters: [{ function: slug, on: ['result'] }],
  });
});

const COURIER = {
  'server.ts': `
    import { McpServer } from '@modelcontextprotocol/server';
    import { z } from 'zod';
    const server = new McpServer({ name: 'Courier', version: '1.0.0' });
    const to = z.object({ zone: z.enum(['home', 'abroad']).optional() }).nullish();
    server.registerTool('ship', { inputSchema: z.object({ to }) }, () => ({ content: [] }));
    export default server;`,
};

test('the builder offers the properties inside an argument, and its rule passes calls that lack them', async () => {
  const { tenant, server } = await deployed(COURIER);
  const developer = await newMember(tenant, 'developer');
  const page = await open(`/projects/${tenant.projectId}${POLICY}`, undefined, signedInAs(developer));
  await button(page, 'New rule').click();
  await button(page, 'Add a condition').click();
  await choose(page, 'Argument', 'to.zone');
  await choose(page, 'Value', 'abroad');
  await confirm(page, 'Apply');
  await save(page);
  expect(await page.getByRole('listitem', { name: 'rule 1' }).innerText()).toContain("to.zone is 'abroad'");

  expect(codeOf(await server.call('ship', { to: { zone: 'abroad' } }))).toBe('denied_by_policy');
  for (const input of [{ to: { zone: 'home' } }, { to: {} }, {}, { to: null }])
    expect((await server.call('ship', input)).body.result).toMatchObject({ content: [] });
});

test("a refused rule is marked, nobody's change is overwritten, and a proposal waits for a person", async () => {
  const { tenant, server } = await deployed(guardedShop());
  const owner = await newMember(tenant, 'owner');
  const put = (policy: object) => tenant.api('PUT', POLICY, policy, tenant.site.adminToken);
  const stored = async () => (await tenant.api('GET', POLICY)).body;
  const page = await open(`/projects/${tenant.projectId}${POLICY}`, undefined, signedInAs(owner));
  const rule = (place: number) => page.getByRole('listitem', { name: `rule ${place}` });

  await button(page, 'New rule').click();
  await page.getByRole('dialog').getByText('CEL', { exact: true }).click();
  await field(page, 'Condition in CEL').fill('args.amount >');
  await confirm(page, 'Apply');
  await page.getByRole('button', { name: 'Add the preset Read-only' }).click();
  await button(page, 'Save policy').click();
  await rule(2)
    .getByRole('alert')
    .getByText(/column/i)
    .waitFor();
  await button(page, 'Move rule 2 up').click();
  await rule(1).getByRole('alert').waitFor();
  await button(page, 'Remove rule 1').click();

  await put({ rules: [{ tools: ['drop'], then: 'deny' }], tools: { drop: { hidden: true } } });
  await button(page, 'Save policy').click();
  await region(page, 'Saving').getByText('Deny "drop"').waitFor();
  expect((await stored()).rules).toEqual([{ tools: ['drop'], then: 'deny' }]);
  await button(page, 'Keep my edits').click();
  await save(page);
  expect(await stored()).toMatchObject({ rules: [{ name: 'Read-only' }], tools: { drop: { hidden: true } } });

  const refused = await server.call('refund');
  await page.goto(`/console/projects/${tenant.projectId}/traces/${refused.headers.get('berth-trace-id')}`);
  await region(page, 'Policy').getByText('Denied by Read-only').waitFor();

  const viewer = await newMember(tenant, 'viewer');
  const looking = await open(`/projects/${tenant.projectId}${POLICY}`, undefined, signedInAs(viewer));
  await region(looking, 'Rules').getByText('the tool is not read-only').waitFor();
  expect(await looking.getByRole('main').getByRole('button').count()).toBe(0);

  await tenant.api('PUT', `${POLICY}/proposal`, { direct: false });
  await page.goto(`/console/projects/${tenant.projectId}${POLICY}`);
  await page.getByRole('alert').getByText('Only through a composed server').waitFor();
  await expectAccessible(page);
  await button(page, 'Load into the editor').click();
  await save(page);
  expect(await stored()).toEqual({ direct: false });
  expect((await tenant.api('GET', `${POLICY}/proposal`)).body.proposal).toBeNull();
});

test('a user follows the link on a phone, signs in, reads the exact arguments and decides', async () => {
  const { tenant, server } = await deployed(guardedShop());
  const [user, owner] = await Promise.all([newMember(tenant, 'user'), newMember(tenant, 'owner')]);
  const approvers = { people: [user.me.id, owner.me.id] };
  const rules = [
    { name: 'Refunds', tools: ['refund'], then: 'approve', message: 'Check the order.', approvers },
  ];
  await tenant.api('PUT', POLICY, { rules }, tenant.site.adminToken);
  await server.call('query', { database: 'orders' });
  async function ask(input: object) {
    const id: string = (await server.call('refund', input)).body.result._meta['berth/task-id'];
    return { id, result: async () => (await server.call('wait_for_task', { task_id: id })).body.result };
  }

  const note = '<b>safe</b>\u202egnp.exe';
  const first = await ask({ note, order: JSON.rawJSON('12345678901234567890') });
  const phone = await open(`/approvals/${tenant.projectId}/${first.id}`, undefined, {
    viewport: { width: 360, height: 720 },
  });
  await submit(phone, { Email: user.me.name, Password: PASSWORD });
  const shown = await region(phone, 'Arguments').locator('pre').textContent();
  expect(shown).toContain('"note": "<b>safe</b>\\u{202e}gnp.exe"');
  expect(shown).toContain('"order": 12345678901234567890');
  await phone.getByText('Check the order.').waitFor();
  await phone.getByRole('link', { name: '1 waiting for your approval' }).waitFor();
  expect(await phone.evaluate('document.documentElement.scrollWidth - innerWidth')).toBe(0);
  await expectAccessible(phone);
  await field(phone, 'Reason').fill('No such order');
  await button(phone, 'Deny').click();
  await phone.getByText(`Denied by ${user.me.name}`).waitFor();
  expect((await first.result()).content[0].text).toContain('No such order');
  await link(phone, 'Back to approvals').click();
  await row(phone, 'Denied').waitFor();

  const second = await ask({ amount: 7 });
  const desk = await open(`/projects/${tenant.projectId}/tasks/${second.id}`, undefined, signedInAs(owner));
  await desk.getByText('Waiting for approval').first().waitFor();
  await section(desk, 'Approvals 1').click();
  await region(desk, 'Waiting').getByRole('link', { name: 'refund' }).click();
  await region(desk, 'The caller’s recent calls').getByRole('link', { name: 'query' }).waitFor();
  await button(desk, 'Approve').click();
  await section(desk, 'Approvals').waitFor();
  expect((await second.result()).content[0].text).toBe('{"amount":7}');
});

test('the inspector and a replay call a renamed tool by its present name, and a rule marks a tool that is gone', async () => {
  const { tenant, server } = await deployed(guardedShop());
  const renaming = (name: string) =>
    savePolicy(tenant, {
      tools: { drop: { hidden: true }, query: { name, fixed: { database: 'orders' } } },
      rules: [{ tools: ['wipe'], then: 'deny' }],
    });
  await renaming('earlier');
  const original = tracePath(tenant, await server.call('earlier'));
  await renaming('find');

  const page = await open(original, tenant.token);
  await button(page, 'Replay').click();
  await confirm(page, 'Replay');
  await page.getByRole('heading', { name: 'tools/call find', level: 1 }).waitFor();

  const project = `${tenant.site.url}/console/projects/${tenant.projectId}`;
  await page.goto(`${project}/inspector/app?tool=query`);
  await button(page, 'Call').click();
  expect(JSON.parse(await region(page, 'Result').locator('pre').innerText())).toEqual({ database: 'orders' });
  expect(await page.getByRole('link', { name: 'drop' }).count()).toBe(0);

  await page.goto(project + POLICY);
  await page.getByText('not in the live version: wipe').waitFor();
});

test('saving warns of a group that does not exist, and the inspector leaves out a tool that is for others', async () => {
  const { tenant } = await deployed(guardedShop());
  const developer = await newMember(tenant, 'developer');
  await newGroup(tenant, 'finance');
  await savePolicy(tenant, {
    tools: { refund: { allow: { groups: ['finance'] } } },
    rules: [{ tools: ['drop'], when: "!('finanse' in caller.groups)", then: 'deny' }],
  });
  const page = await open(`/projects/${tenant.projectId}${POLICY}`, undefined, signedInAs(developer));
  await button(page, 'Label query as sends').click();
  await save(page);
  await region(page, 'Saving').getByText('finanse').waitFor();
  await expectAccessible(page);

  await page.goto(`/console/projects/${tenant.projectId}/inspector/app`);
  await link(page, 'query').waitFor();
  await eventually(async () => expect(await page.getByRole('link', { name: 'refund' }).count()).toBe(0));
});

test("a composed server's inspector leaves out a member's tool that is for others", async () => {
  const { tenant } = await deployed(guardedShop());
  await savePolicy(tenant, { tools: { refund: { allow: {} } } });
  await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
  const page = await open(`/projects/${tenant.projectId}/inspector/all`, tenant.token);
  await page.getByRole('link', { name: 'app_query' }).waitFor();
  await eventually(async () => expect(await page.getByRole('link', { name: 'app_refund' }).count()).toBe(0));
});

test('Enter after a misspelt group does not apply the form without it', async () => {
  const { tenant } = await deployed(guardedShop());
  await newGroup(tenant, 'support');
  const page = await open(`/projects/${tenant.projectId}${POLICY}`, tenant.token);
  await button(page, 'Edit query').click();
  await page.getByRole('dialog').getByText('Only these').click();
  const groups = page.getByRole('combobox', { name: 'Groups' });
  await groups.fill('suport');
  await groups.press('Enter');
  await page.getByText('There is no such group.').waitFor();
  await groups.fill('supp');
  await groups.press('ArrowDown');
  await groups.press('Enter');
  await field(page, 'Name for callers').click();
  await confirm(page, 'Apply');
  await save(page);
  expect((await tenant.api('GET', POLICY)).body).toEqual({
    tools: { query: { allow: { groups: ['support'] } } },
  });
});
