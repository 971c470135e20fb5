import { eventually } from '@berth/db/testing';
import { request } from '../support/http.ts';
import { newEmail, newMember } from '../support/people.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { expectListed, field, listPath, region, row, submit, traceLinks } from './support/console.ts';

const open = useBrowser();

test('the audit log finds what it shows, in any case, and says whose sign-in was refused', async () => {
  const tenant = await newTenant();
  const { url, adminToken } = tenant.site;
  const { me } = await newMember(tenant, 'developer');
  const [invited, ...strangers] = [newEmail(), newEmail(), newEmail()];
  await tenant.api(
    'POST',
    `/v1/tenants/${tenant.id}/invitations`,
    { role: 'viewer', email: invited },
    adminToken,
  );
  for (const email of [me.name, ...strangers])
    await request('POST', `${url}/v1/sign-in`, undefined, { email, password: 'not-the-password' });

  const page = await open(`/tenants/${tenant.id}/audit`, adminToken);
  await row(page, 'sign_in.refuse').getByText(me.name).waitFor();
  await submit(page, { Target: invited!.toUpperCase() });
  await eventually(async () =>
    expect(await page.locator('tbody tr').allInnerTexts()).toEqual([
      expect.stringContaining('invitation.create'),
    ]),
  );
  await submit(page, { Target: '', Actor: me.name.toUpperCase() });
  await row(page, 'member.join').waitFor();
  await submit(page, { Actor: '%' });
  await row(page, 'member.join').waitFor({ state: 'hidden' });
  for (const email of strangers) {
    const { data } = (await tenant.api('GET', `/v1/audit?target=${email}`, undefined, adminToken)).body;
    expect(data).toMatchObject([{ action: 'sign_in.refuse', count: 1, details: { email } }]);
  }
});

test('JSON that was copied with its spacing is found, and Back empties the box with the filter', async () => {
  const { tenant, server } = await deployed(
    serverWith({ ship: `return text('');`, bill: `return text('');` }),
  );
  await server.call('ship', { order: 77_123, to: { city: 'Le Mans, FR' } });
  await server.call('bill', { order: 5 });
  const page = await open(listPath(tenant), tenant.token);
  const both = ['tools/call bill', 'tools/call ship'];
  for (const copied of ['"order": 77123', 'order": 77123,   "to": {', '{ "city": "Le Mans, FR" }']) {
    await expectListed(page, both);
    await field(page, 'Search').fill(copied);
    await expectListed(page, ['tools/call ship']);
    await page.goBack();
    await eventually(async () => expect(await field(page, 'Search').inputValue()).toBe(''));
  }
});

test('the Calls tile opens the calls that it counts, and a read names its resource', async () => {
  const { tenant, server } = await deployed(ECHO);
  const all = await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
  await server.send('tools/list');
  await server.send('resources/read', { uri: 'note://missing' });
  await all.call('app_echo', { text: 'once' });
  const page = await open(`/projects/${tenant.projectId}/overview`, tenant.token);
  await region(page, 'Totals')
    .getByRole('link', { name: /^Calls 2 / })
    .click();
  await expectListed(page, ['tools/call app_echo', 'resources/read note://missing']);
  expect(await traceLinks(page).count()).toBe(2);
});

test('one throw is one group, whose occurrences follow, and which a replay does not move back', async () => {
  const THROWS = {
    greet: `if (input.name) throw new Error('Unknown person ' + input.name);\n throw new Error('No name');`,
  };
  const { tenant, server } = await deployed(serverWith(THROWS));
  await server.call('greet', { name: 'Ada' });
  await tenant.deploy(serverWith({ above: `return text('');`, ...THROWS }));
  await server.call('greet');
  await server.call('greet', { name: 'Grace' });
  const groups = async () => (await tenant.api('GET', '/exceptions')).body.data;
  await eventually(async () =>
    expect(await groups()).toMatchObject([{ count: 2, first_version: 1 }, { count: 1 }]),
  );

  const page = await open(`/projects/${tenant.projectId}/exceptions/${(await groups())[0].id}`, tenant.token);
  await row(page, 'Unknown person Grace').waitFor();
  const params = { name: 'greet', arguments: { name: 'Linus' } };
  await tenant.api('POST', '/servers/app/calls', { method: 'tools/call', params, version: 1 });
  await row(page, 'Unknown person Linus').waitFor();
  expect((await groups())[0]).toMatchObject({ count: 3, last_version: 2, message: 'Unknown person Grace' });
});
