import { OPERATIONS } from '@berth/contracts';
import { setSecret } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { newMember } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

test("every route but the provider's callback refuses a query parameter that it does not know, by name", async () => {
  const tenant = await newTenant();
  const person = await newMember(tenant, 'owner');
  const ids: Record<string, string> = { pid: tenant.projectId, tid: tenant.id };
  const lenient: string[] = [];
  for (const { route, method, path, permission } of OPERATIONS) {
    const target = `${path.replaceAll(/:(\w+)/g, (_match, name: string) => ids[name] ?? 'x')}?colour=red`;
    const { status, body } = await (permission === 'person'
      ? person.api(method, target)
      : request(method, tenant.site.url + target, tenant.site.adminToken));
    if (status !== 400 || body.errors?.[0].field !== 'colour') lenient.push(route);
  }
  expect(lenient).toEqual(['GET /v1/sign-in/callback']);
});

test('the refusal lists the parameters that the route takes', async () => {
  const { body } = await (await newTenant()).api('GET', '/charts?range=1h&person=x');
  expect(body.detail).toBe(
    'person: is not a query parameter of this route, which takes range, server, tool, caller',
  );
});

test('every list takes the parameters with which the console and the CLI page through it', async () => {
  const { paths } = (await request('GET', `${sharedSite().url}/openapi.json`)).body;
  const lists = Object.values<object>(paths)
    .flatMap((item) => Object.values(item))
    .filter(
      ({ responses }) => responses?.[200]?.content?.['application/json'].schema.properties?.next_cursor,
    );
  expect(lists.length).toBeGreaterThan(10);
  for (const { parameters } of lists)
    expect(parameters.map(({ name }: { name: string }) => name)).toEqual(
      expect.arrayContaining(['limit', 'cursor']),
    );
});

test('a list that is whole by default is paged on request', async () => {
  const tenant = await newTenant();
  for (const name of ['A', 'B', 'C']) await setSecret(tenant, name, { value: 'a long enough value' });
  const first = (await tenant.api('GET', '/secrets?limit=2')).body;
  expect(first.data).toMatchObject([{ name: 'A' }, { name: 'B' }]);
  expect((await tenant.api('GET', `/secrets?limit=2&cursor=${first.next_cursor}`)).body).toMatchObject({
    data: [{ name: 'C' }],
    next_cursor: null,
  });
  expect((await tenant.api('GET', '/secrets?cursor=x')).status).toBe(400);
});
