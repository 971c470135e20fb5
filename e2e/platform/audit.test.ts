import type { AuditEntry } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { audited } from '../support/oauth.ts';
import { invitationTo, newEmail, newMember, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const logOf = (tenant: Tenant, rest = '', token?: string) =>
  tenant.api('GET', `/v1/tenants/${tenant.id}/audit${rest}`, undefined, token);
const entriesOf = async (...asked: Parameters<typeof logOf>): Promise<AuditEntry[]> =>
  (await logOf(...asked)).body.data;

test('an entry says who did what to what, from where, through which door and in which trace', async () => {
  const tenant = await newTenant();
  const member = await newMember(tenant, 'developer');
  const make = (headers: object) =>
    member.api('POST', `/v1/projects/${tenant.projectId}/tokens`, { name: 'x', scopes: ['mcp'] }, headers);
  await make({ authorization: `Bearer ${tenant.token}` });
  await make({ authorization: `Bearer ${await member.cliToken()}`, 'user-agent': 'berth-cli/1' });
  const { body, headers } = await make({ 'x-forwarded-for': '192.0.2.1' });
  expect(await entriesOf(tenant, '?action=token')).toMatchObject([
    {
      action: 'token.create',
      actor: `person:${member.me.id}`,
      actor_name: member.me.name,
      target: `token:${body.id}`,
      project_id: tenant.projectId,
      address: '127.0.0.1',
      door: 'console',
      trace_id: headers.get('berth-trace-id'),
    },
    { door: 'cli' },
    { door: 'api', actor_name: 'first token' },
  ]);
  const all = (await logOf(tenant, '/export?format=ndjson')).body;
  expect(all).toContain('sign_in.succeed');
  for (const secret of [body.token, tenant.token, PASSWORD, ...member.cookies.values()])
    expect(all).not.toContain(secret);
});

test("refusals are entries too, and do not name another tenant's people", async () => {
  const [{ tenant, server }, other] = await Promise.all([deployed(ECHO), newTenant()]);
  const [member, stranger] = [await newMember(tenant, 'viewer'), await newMember(other, 'owner')];
  await server.as(await member.cliToken()).call('echo');
  await stranger.api('GET', `/v1/projects/${tenant.projectId}/servers`);
  await new Visitor(tenant.site).api('POST', '/v1/sign-in', {
    email: member.me.name,
    password: 'a wrong guess',
  });
  await eventually(async () =>
    expect((await entriesOf(tenant)).slice(0, 3)).toMatchObject([
      { action: 'sign_in.refuse', target: `person:${member.me.id}`, details: { reason: 'wrong_password' } },
      { action: 'access.refuse', actor_name: 'stranger', details: { reason: 'not_found' } },
      { action: 'access.refuse', actor_name: member.me.name, door: 'mcp', target: 'server:app' },
    ]),
  );
});

test("filters are plain text, and a project's token reads only that project's entries", async () => {
  const { tenant } = await deployed(ECHO);
  await newMember(tenant, 'user');
  const { token } = await tenant.newToken(['read']);
  const actions = async (query: string, as?: string) =>
    (await entriesOf(tenant, query, as)).map(({ action }) => action);
  expect(await actions('?target=server:app')).toEqual(['server.deploy']);
  expect(await actions('?actor=operator&since=2020-01-01')).toEqual(['invitation.create', 'tenant.create']);
  for (const query of ['?action=%25', '?until=2020-01-01', '?until=0000-01-01', '?door=mcp'])
    expect(await actions(query)).toEqual([]);
  expect(await actions('', token)).toEqual(['token.create', 'server.deploy', 'tenant.create']);
  expect((await logOf(tenant, '?since=yesterday')).body.detail).toContain('since: must be a date');
});

test('in a CSV export, a name is no formula', async () => {
  const tenant = await newTenant();
  const { token } = await tenant.newToken(['manage'], { name: '=SUM(1,2)' });
  await tenant.api('POST', '/tokens', { name: 'x', scopes: ['mcp'] }, token);
  const [header, newest] = (await logOf(tenant, '/export')).body.split('\r\n');
  expect(header).toMatch(/^id,action,actor,actor_name,/);
  expect(newest).toContain(`,"'=SUM(1,2)",`);
});

test('a token of the whole tenant is filed under no project', async () => {
  const tenant = await newTenant();
  const { id } = await tenant.newToken(['manage'], { whole_tenant: true });
  await tenant.api('DELETE', `/tokens/${id}`);
  expect(await entriesOf(tenant, '?action=token')).toMatchObject([
    { project_id: null },
    { project_id: null },
  ]);
});

test('an invitation that someone else tries is a refusal in its tenant', async () => {
  const tenant = await newTenant();
  await new Visitor(tenant.site).api('POST', '/v1/invitations/accept', {
    secret: secretOf(await invitationTo(tenant, 'owner', { email: newEmail() })),
    account: { email: newEmail(), name: 'Someone else', password: PASSWORD },
  });
  expect(await audited(tenant, 'access.refuse')).toMatchObject([
    { target: expect.stringMatching(/^invitation:/), details: { reason: 'forbidden' } },
  ]);
});
