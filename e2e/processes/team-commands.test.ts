import { Terminal } from '../cli/support/terminal.ts';
import { userIn, USES_TOKEN } from '../support/connected.ts';
import { setPolicy } from '../support/groups.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { outsideService } from '../support/outside-service.ts';
import { newMember } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

let source: TestPlatform;
let target: TestPlatform;
beforeAll(async () => {
  source = await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED });
  target = await TestPlatform.createEmpty({ BERTH_EGRESS_ALLOW: ALLOWED, BERTH_PORT: source.env.BERTH_PORT });
});
afterAll(() => Promise.all([source.remove(), target.remove()]));

test('a team is set up from the terminal, and its access and credentials come back from a backup', async () => {
  await using service = await outsideService();
  await using terminal = new Terminal(USES_TOKEN);
  await source.start();
  const tenant = await newTenant(source);
  const [owner, guest] = [await newMember(tenant, 'owner'), await newMember(tenant, 'guest')];
  const { PATH } = terminal.env;
  const as = (BERTH_TOKEN: string) => (args: string[], input?: string) => {
    Object.assign(terminal.env, { BERTH_API_URL: source.url, BERTH_TOKEN });
    return terminal.start('berth', args, input).ended;
  };
  const [byOwner, byGuest] = [as(await owner.cliToken()), as(await guest.cliToken())];
  const steps = [
    ['connections', 'set', 'tracker', '--host', service.hosts[0]!],
    [
      'deploy',
      '--slug',
      'app',
      '--connection',
      'TOKEN=tracker',
      '--var',
      `API=${service.url}`,
      '--scope',
      'tickets',
    ],
    ['groups', 'set', 'support', '--add', guest.me.name.toUpperCase()],
    ['roles', 'set', 'Support', 'user', '--scope', 'tickets'],
    ['access', 'app', '--allow', 'support', '--allow', owner.me.name],
  ];
  for (const step of steps) expect(await byOwner(step)).toMatchObject({ code: 0 });
  await tenant.deploy(USES_TOKEN, { slug: 'own', env: { TOKEN: { connection: 'tracker' } } });
  expect((await byOwner(['connect', 'cursor', 'own', '--json'])).json.oauth).toBe(true);
  await tenant.deploy(USES_TOKEN, { slug: 'closed' });
  await setPolicy(tenant, { allow: { people: [owner.me.id] } }, 'closed');
  await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['closed'] } });
  expect((await byOwner(['connect', 'cursor', 'all', '--json'])).json.oauth).toBe(true);
  expect((await byOwner(['connections', 'delete', 'tracker'])).stderr).toContain(
    'Calls to app, own then fail. Add --yes',
  );
  expect((await byOwner(['access', 'app', '--disallow', owner.me.name])).stdout).toMatch(
    new RegExp(`${owner.me.name} +No. Not in its policy`),
  );
  expect((await byOwner(['connect', 'cursor', 'app'])).stdout).not.toContain('Bearer');
  expect((await byOwner(['groups', 'delete', 'support'])).stderr).toContain('main/app');
  expect((await byGuest(['connections', 'connect', 'tracker'], 'key-of-bob\r\n')).stdout).toContain(
    'Connected',
  );

  const callers = async () => [
    userIn((await byGuest(['call', 'app', 'whoami'])).stdout),
    (await byOwner(['call', 'app', 'whoami'])).stderr,
  ];
  const expected = ['bob', expect.stringContaining('does not let you')];
  expect(await callers()).toEqual(expected);

  const on = ({ env }: TestPlatform, ...args: string[]) => {
    Object.assign(terminal.env, env, { PATH });
    return terminal.berth(...args);
  };
  await on(source, 'backup', 'team.backup');
  await source.stop();
  await on(target, 'restore', 'team.backup');
  await target.start();
  expect(await callers()).toEqual(expected);
  expect((await byOwner(['connections', 'set', 'tracker', '--host', 'other.example'])).stderr).toContain(
    'each has to connect again',
  );
  await byOwner(['roles', 'delete', 'support']);
  expect((await byGuest(['call', 'app', 'whoami'])).code).toBe(1);
}, 180_000);
