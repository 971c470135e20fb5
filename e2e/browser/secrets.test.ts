import { eventually } from '@berth/db/testing';
import { Endpoint } from '../support/endpoint.ts';
import { deployFunction, handler, setSecret } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { newEmail, newMember, PASSWORD } from '../support/people.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, pathOf, row, submit } from './support/console.ts';
import { signedInAs, signInAt } from './support/people.ts';

const open = useBrowser();

async function requested(tenant: Tenant, request: object): Promise<string> {
  const agent = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
  return pathOf(JSON.parse(await agent.text('request_secret', { name: 'API_KEY', ...request })).url);
}

test("an agent's link survives sign-in, and the value reaches only the host that the person kept", async () => {
  await using upstream = await mockServer((_request, response) => response.end());
  const host = new URL(upstream.url).host;
  const tenant = await newTenant();
  const relay = `await fetch('${upstream.url}', { headers: { 'x-key': env.API_KEY } }); return new Response(env.API_KEY);`;
  const [{ me }, fn] = await Promise.all([
    newMember(tenant, 'developer'),
    deployFunction(tenant, handler(relay)),
  ]);
  await setSecret(tenant, 'API_KEY', { value: 'the-old-value', hosts: [host] });
  const note = '<img src=x onerror=alert(1)> & [more](https://a.example)';
  const page = await open(await requested(tenant, { note, hosts: [host, 'other.example'], header: 'x-key' }));
  await submit(page, { Email: me.name, Password: PASSWORD });

  const cautions = page.getByRole('status').filter({ hasText: 'This replaces the existing secret API_KEY' });
  expect(await cautions.innerText()).toContain('This adds other.example.');
  expect(await page.getByRole('main').innerText()).toMatch(
    new RegExp(`Tenant\\s+${tenant.slug}\\s+Project\\s+main`),
  );
  await page.getByText(note, { exact: true }).waitFor();
  await page.getByLabel('Sealed to these hosts').first().press('Backspace');
  expect(await cautions.innerText()).not.toContain('This adds');

  expect(await field(page, 'Value').getAttribute('type')).toBe('password');
  await submit(page, { Value: 'typed-by-a-person' });
  await page.getByText('Tell the agent that it can go on').waitFor();
  expect(await page.content()).not.toContain('typed-by-a-person');
  expect((await fn.call()).body).not.toContain('typed-by-a-person');
  expect(upstream.requests.map(({ headers }) => headers['x-key'])).toEqual(['typed-by-a-person']);
  expect((await tenant.api('GET', '/secrets')).body.data).toMatchObject([{ hosts: [host] }]);
});

test('a long link survives a provider, and someone who may not set secrets is told so before typing', async () => {
  await using provider = await signInProvider();
  const tenant = await newTenant();
  const asOperator = (path: string, body: object) =>
    tenant.api('PUT', `/v1/tenants/${tenant.id}/${path}`, body, tenant.site.adminToken);
  expect((await asOperator('provider', provider.settings)).status).toBe(200);
  await asOperator('join-rule', { domains: ['acme.example'] });
  const note = 'é '.repeat(400).trim();
  const page = await open(`${await requested(tenant, { note })}&tenant=${tenant.slug}`);
  await signInAt(page, provider, { sub: 'ada', email: newEmail('acme.example'), email_verified: true });
  await button(page, 'Sign in with Acme ID').click();
  await page.getByRole('banner').waitFor();
  expect(new URL(page.url()).searchParams.get('note')).toBe(note);

  const viewer = await open(pathOf(page.url()), undefined, signedInAs(await newMember(tenant, 'viewer')));
  expect(await viewer.getByRole('alert').innerText()).toContain('Your role cannot set secrets');
  expect(await field(viewer, 'Value').count()).toBe(0);
});

test('a developer replaces a shared secret without losing its limits, and sets and deletes others', async () => {
  const tenant = await newTenant();
  const limits = { hosts: ['api.example.com'], note: 'Maps', projects: [tenant.projectId] };
  await setSecret(tenant, 'MAPS', { value: 'first', ...limits }, true);
  const page = await open(
    `/projects/${tenant.projectId}/secrets`,
    undefined,
    signedInAs(await newMember(tenant, 'developer')),
  );
  const before = await row(page, 'MAPS').innerText();
  await button(page, 'Replace MAPS').click();
  await field(page, 'Value').fill('second');
  await confirm(page, 'Save secret');
  expect(await row(page, 'MAPS').innerText()).not.toContain(/[\da-f]{12}/.exec(before)![0]);
  expect((await tenant.api('GET', `/v1/tenants/${tenant.id}/secrets`)).body.data).toMatchObject([limits]);

  await button(page, 'New secret').click();
  await field(page, 'Name').fill('OWN');
  await page.getByText('It is not sealed').waitFor();
  await field(page, 'Value').fill('third');
  await confirm(page, 'Save secret');
  await button(page, 'Delete MAPS').click();
  await confirm(page, 'Delete');
  expect((await tenant.api('GET', '/secrets')).body.data).toMatchObject([{ name: 'OWN', source: 'project' }]);

  await page.getByRole('switch').click();
  await eventually(async () => expect((await tenant.api('GET', '')).body.agents_sealed_only).toBe(true));
});

test('a pasted .env becomes secrets, and says which lines it left out', async () => {
  const tenant = await newTenant();
  const fn = await deployFunction(tenant, handler('return Response.json([env.PLAIN, env.KEY]);'));
  const page = await open(`/projects/${tenant.projectId}/secrets`, tenant.site.adminToken);
  await button(page, 'Paste a .env').click();
  await field(page, 'Contents').fill(
    '\uFEFFexport PLAIN = tide # Mine\r\n\r\nKEY="first\r\nsecond"\r\nEMPTY=\r\nstray words\r\n',
  );
  expect(await page.getByRole('dialog').getByRole('status').innerText()).toMatch(/\.env:6: skipped.*EMPTY/s);
  await confirm(page, 'Save 2 secrets');
  await row(page, 'PLAIN').waitFor();
  expect(await page.content()).not.toContain('tide');
  expect((await fn.call()).body).toEqual(['tide', 'first\nsecond']);
});
