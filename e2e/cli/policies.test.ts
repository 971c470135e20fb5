import { guardedShop } from '../support/guarded-shop.ts';
import { newMember } from '../support/people.ts';
import { ECHO } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { Terminal } from './support/terminal.ts';

const POLICY = '/servers/app/policy';

function terminalOf(url: string, token: string): Terminal {
  const terminal = new Terminal();
  Object.assign(terminal.env, { BERTH_API_URL: url, BERTH_TOKEN: token });
  return terminal;
}

test('a file, a preset and a proposal change a policy, and leave its other parts', async () => {
  const { tenant } = await deployed(guardedShop());
  await using terminal = terminalOf(tenant.site.url, await (await newMember(tenant, 'owner')).cliToken());
  const stored = async () => (await tenant.api('GET', POLICY)).body;
  await tenant.api('PUT', POLICY, { tools: { drop: { hidden: true } } });
  terminal.write({
    'policy.jsonc':
      '\uFEFF{\r\n  // No refunds\r\n  "rules": [{ "tools": ["refund"], "then": "deny" },],\r\n}\r\n',
    'bad.json': '{ "rules": [{ "when": "args.amount >", "then": "deny" }] }',
  });

  terminal.write(ECHO);
  const [deploy, tried, refused] = await Promise.all([
    terminal.try('deploy', '--dry-run'),
    terminal.berth('policy', 'try', 'app', 'policy.jsonc'),
    terminal.try('policy', 'set', 'app', 'bad.json'),
  ]);
  expect(deploy.output).toMatch(/Check its policy\n.*`drop`/);
  expect(tried.stdout).toContain('+ Deny "refund"');
  expect(refused.stderr).toContain('rules[0].when');
  expect((await stored()).rules).toBeUndefined();

  await terminal.berth('policy', 'set', 'app', 'policy.jsonc');
  await terminal.berth('policy', 'preset', 'app', 'stop-data-leaving', '--labels');
  expect(await stored()).toMatchObject({
    tools: { drop: { hidden: true }, refund: { labels: expect.arrayContaining(['sends']) } },
    rules: [{ then: 'deny' }, { name: 'Stop data from leaving' }],
  });

  await tenant.api('PUT', `${POLICY}/proposal`, { direct: false });
  const { digest } = (await terminal.berth('policy', 'proposal', 'app', '--json')).json;
  await tenant.api('PUT', `${POLICY}/proposal`, {});
  const swapped = await terminal.try('policy', 'proposal', 'app', '--accept', digest, '--json');
  expect(swapped.json.code).toBe('conflict');
  await tenant.api('PUT', `${POLICY}/proposal`, { direct: false });
  await terminal.berth('policy', 'proposal', 'app', '--accept', digest);
  expect(await stored()).toEqual({ direct: false });
});

test('saving a policy warns of what the server would not take', async () => {
  const { tenant } = await deployed(guardedShop());
  await using terminal = terminalOf(tenant.site.url, tenant.token);
  terminal.write({
    'policy.json':
      '{"tools": {"refund": {"fixed": {"amount": "5"}}}, "rules": [{"tools": ["dorp"], "then": "deny"}]}',
  });
  const { stderr } = await terminal.berth('policy', 'set', 'app', 'policy.json');
  expect(stderr).toContain('The policy names the tool `dorp`, which the server does not have.');
  expect(stderr).toContain('`amount` must be of the type number');
});

test('list shows tools as they are called', async () => {
  const { tenant } = await deployed(guardedShop());
  await using terminal = terminalOf(tenant.site.url, tenant.token);
  const tools = { drop: { hidden: true }, query: { name: 'find', fixed: { database: 'orders' } } };
  await tenant.api('PUT', POLICY, { tools });
  const { stdout } = await terminal.berth('list', 'app');
  expect(stdout.match(/^ +\w+\(.*\)/gm)).toEqual(['  find(text?)', '  refund(amount?, note?)']);
  expect(stdout).toContain('Its policy hides 1 more');
});

test('a call says that it waits, and its approver sees arguments that cannot drive the terminal', async () => {
  const { tenant } = await deployed(guardedShop());
  const user = await newMember(tenant, 'user');
  const rules = [{ then: 'approve', approvers: { people: [user.me.id] } }];
  await tenant.api('PUT', POLICY, { rules }, tenant.site.adminToken);
  await using caller = terminalOf(tenant.site.url, tenant.token);
  await using approver = terminalOf(tenant.site.url, await user.cliToken());

  const call = caller.start('berth', ['call', 'app', 'refund', 'note=\u001b[2J\u009b2J\u202eok']);
  await call.prints(/\/console\/approvals\/[\w-]+\/[\w-]+/);
  expect(call.stderr).toMatch(/^Waiting for a person to approve the call: http/m);
  const [link, id] = /http\S+\/approvals\/[\w-]+\/([\w-]+)/.exec(call.stderr)!;
  const [list, shown, json] = await Promise.all([
    approver.berth('approvals'),
    approver.berth('approvals', 'show', link),
    approver.berth('approvals', 'show', id!, '--json'),
  ]);
  expect(list.stdout).toContain(id);
  expect(shown.stdout).toMatch(new RegExp(`^Approvers +${user.me.name}$`, 'm'));
  expect(shown.stdout).toContain('"note": "\\u001b[2J\\u{9b}2J\\u{202e}ok"');
  expect(list.stdout + shown.stdout + json.stdout).not.toMatch(/[^\P{C}\n]/u);

  await approver.berth('approvals', 'approve', id!, '--reason', 'Checked');
  expect(JSON.parse((await call.ended).stdout)).toEqual({ note: '\u001b[2J\u009b2J\u202eok' });
});
