import { readFileSync } from 'node:fs';
import { type RequestListener, request as send } from 'node:http';
import { join } from 'node:path';
import { mockServer } from '../support/mock-server.ts';
import { OAuthClient, openShop, statusWith } from '../support/oauth.ts';
import { invitationTo, newMember, secretOf, type Visitor } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';
import { type Run, Terminal, tenantTerminal } from './support/terminal.ts';

async function logIn(terminal: Terminal, person: Visitor, allow = true, url = person.site.url): Promise<Run> {
  const login = terminal.start('berth', ['login', url, '--no-open', '--json']);
  await login.prints('must show the code');
  await person.api('POST', `/v1/cli-logins/${/\/cli\/(\S+)/.exec(login.stderr)![1]}`, { allow });
  return login.ended;
}

test('a refused login fails, and an approved one acts as the person until logout ends it', async () => {
  const { tenant, server } = await deployed(ECHO);
  const user = await newMember(tenant, 'user');
  await using terminal = new Terminal();
  const refused = await logIn(terminal, user, false);
  expect([refused.code, refused.json.detail]).toEqual([1, expect.stringContaining('was refused')]);

  const login = await logIn(terminal, user);
  const { token } = JSON.parse(readFileSync(join(terminal.env.XDG_CONFIG_HOME!, 'berth/login.json'), 'utf8'));
  expect(login.output).not.toContain(token);
  const [whoami, call, connect] = await Promise.all([
    terminal.berth('whoami'),
    terminal.berth('call', 'app', 'echo', 'text=ahoy'),
    terminal.berth('connect', 'cursor'),
  ]);
  expect(whoami.stdout).toContain(`user in ${tenant.slug}`);
  expect(call.stdout).toBe('ahoy\n');
  expect(connect.json).toEqual({ mcpServers: { app: { url: server.url } } });

  expect((await terminal.berth('logout', '--json')).json).toEqual({ logged_out: true, revoked: true });
  expect((await tenant.api('GET', '/v1/me', undefined, token)).status).toBe(401);
});

test('a login goes on waiting while the platform does not answer', async () => {
  const user = await newMember(await newTenant(), 'user');
  const failures: RequestListener[] = [
    (request) => request.destroy(),
    (_request, response) => response.writeHead(502).end('<h1>Bad Gateway</h1>'),
  ];
  await using front = await mockServer((request, response) => {
    const { url = '', method, headers } = request;
    const fail = url.endsWith('/collect') && failures.shift();
    if (fail) return fail(request, response);
    request.pipe(
      send(user.site.url + url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  }, '127.0.0.1');
  await using terminal = new Terminal();
  expect((await logIn(terminal, user, true, front.url)).code).toBe(0);
  expect(failures).toEqual([]);
});

test("an owner manages members, and the audit log shows the CLI's door", async () => {
  const tenant = await newTenant();
  const [owner, { me }] = await Promise.all([newMember(tenant, 'owner'), newMember(tenant, 'viewer')]);
  await using terminal = new Terminal();
  Object.assign(terminal.env, { BERTH_API_URL: tenant.site.url, BERTH_TOKEN: await owner.cliToken() });

  const link = (
    await terminal.berth('members', 'invite', 'ada@example.com', '--role', 'developer')
  ).stdout.trim();
  const invitation = await owner.api('POST', '/v1/invitations/inspect', { secret: secretOf(link) });
  expect(invitation.body).toMatchObject({ email: 'ada@example.com', role: 'developer' });
  await terminal.berth('members', 'role', me.name, 'user', '--scope', 'notes:read');
  expect((await terminal.berth('members')).stdout).toMatch(new RegExp(`${me.name} .* user \\(notes:read\\)`));
  await terminal.berth('members', 'remove', me.name);

  const [listed, exported] = await Promise.all([
    terminal.berth('audit', '--door', 'cli', '--since', '1h', '--json'),
    terminal.berth('audit', 'export', '--action', 'member.remove', '--json'),
  ]);
  expect(listed.json.data).toMatchObject([
    { action: 'member.remove' },
    { action: 'member.change' },
    { action: 'invitation.create' },
  ]);
  expect(exported.json).toMatchObject({ actor_name: owner.me.name, target: `person:${me.id}` });
});

test('someone in two tenants chooses a project, and a bare slug then stays in its tenant', async () => {
  const [first, second] = await Promise.all([newTenant(), newTenant()]);
  const person = await newMember(first, 'developer');
  await person.api('POST', '/v1/invitations/accept', {
    secret: secretOf(await invitationTo(second, 'developer')),
  });
  await using terminal = new Terminal();
  const login = await terminal.berth('login', first.site.url, '--token', await person.cliToken());
  expect(login.stderr).toContain(`${first.slug}/main`);

  const staging = (await terminal.berth('projects', 'create', 'staging', '--tenant', second.slug, '--json'))
    .json;
  await terminal.berth('projects', 'use', 'staging');
  const made = await terminal.berth('tokens', 'create', 'ci', '--project', 'main', '--whole-tenant');
  const me = await second.api('GET', '/v1/me', undefined, made.stdout.trim());
  expect(me.body).toMatchObject({ tenant_id: second.id, project_id: null });

  const [guessed, unasked] = await Promise.all([
    terminal.try('projects', 'delete', 'main', '--yes'),
    terminal.try('projects', 'delete', 'staging'),
  ]);
  expect([guessed.stderr, unasked.stderr]).toEqual([
    expect.stringContaining('Several tenants'),
    expect.stringContaining('--yes'),
  ]);
  expect((await terminal.berth('projects', 'delete', 'staging', '--yes', '--json')).json.id).toBe(staging.id);
  expect((await terminal.try('list')).stderr).toContain('The project of your login is gone');
});

test('the operator creates a tenant, changes single quotas, suspends it and deletes it', async () => {
  await using terminal = await tenantTerminal();
  terminal.env.BERTH_TOKEN = sharedSite().adminToken;
  const slug = `${terminal.tenant.slug}-b`;
  const { id, token } = (await terminal.berth('tenants', 'create', slug, '--json')).json;
  const path = `/v1/tenants/${id}/quotas`;
  const status = async () => (await terminal.tenant.api('GET', path, undefined, token)).status;

  await terminal.tenant.api('PUT', path, { servers: 2, functions: 1 }, sharedSite().adminToken);
  const changed = await terminal.berth(
    'tenants',
    'quotas',
    slug,
    'functions=none',
    'storage_bytes=1KB',
    '--json',
  );
  expect(changed.json.quotas).toEqual({ servers: 2, storage_bytes: 1024 });
  await terminal.berth('tenants', 'suspend', slug);
  expect(await status()).toBe(403);
  await terminal.berth('tenants', 'resume', slug);
  expect(await status()).toBe(200);
  await terminal.berth('tenants', 'delete', slug, '--yes');
  expect(await status()).toBe(401);
});

test('connect --oauth gives the plain URL, and creates no token', async () => {
  await using terminal = await tenantTerminal();
  const { url } = await terminal.tenant.deploy(ECHO);
  expect((await terminal.berth('connect', 'claude-code', '--oauth')).stdout).toBe(
    `claude mcp add --transport http app ${url}\n`,
  );
  expect((await terminal.tenant.api('GET', '/tokens')).body.data).toHaveLength(1);
});

test('a grant is listed, and revoking it cuts the client off', async () => {
  const { tenant, server, person } = await openShop();
  const { access_token } = await (await OAuthClient.register(tenant.site)).connect(person, server);
  await using terminal = new Terminal();
  Object.assign(terminal.env, { BERTH_API_URL: tenant.site.url, BERTH_TOKEN: await person.cliToken() });
  const [, id = ''] = /^(\S+) +Test client +http/m.exec((await terminal.berth('grants')).stdout)!;
  await terminal.berth('grants', 'revoke', id);
  expect(await statusWith(server, access_token)).toBe(401);
});
