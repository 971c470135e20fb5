import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { mockServer } from '../support/mock-server.ts';
import { newMember } from '../support/people.ts';
import { newTenant } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, link, row, section, shownOnce } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

test.each([
  ['Webhooks', 0],
  ['Tenant webhooks', 1],
])('%s: one is created, tested, read and deleted', async (name, auditChoices) => {
  let secret = '';
  await using receiver = await mockServer((request, response) => {
    void text(request)
      .then((body) => new Webhook(secret).verify(body, request.headers as Record<string, string>))
      .then(
        () => response.end(),
        () => response.writeHead(401).end(),
      );
  });
  const { host } = new URL(receiver.url);
  const tenant = await newTenant();
  const owner = signedInAs(await newMember(tenant, 'owner'));
  const page = await open(`/projects/${tenant.projectId}/tokens`, undefined, owner);
  await section(page, 'Webhooks').click();
  if (name !== 'Webhooks') await link(page, name).click();
  await page.getByRole('heading', { name, exact: true }).waitFor();
  await button(page, 'New webhook').click();
  await field(page, 'URL').fill('https://hooks.slack.com/services/a');
  expect(await field(page, 'Format').inputValue()).toBe('slack');
  expect(await page.getByRole('checkbox', { name: 'audit.entry' }).count()).toBe(auditChoices);
  await field(page, 'URL').fill(receiver.url);
  await button(page, 'Create webhook').click();
  const shown = await shownOnce(page, 'secret');

  await button(page, `Test ${host}`).click();
  await row(page, host).getByText('It answered with status 401.').waitFor();
  secret = shown;
  await button(page, `Test ${host}`).click();
  await page.getByText(`The test arrived at ${host}`).waitFor();
  await expectAccessible(page);

  await button(page, `Deliveries to ${host}`).click();
  await row(page, 'webhook.test').getByText('Failed').waitFor();
  expect(await row(page, 'webhook.test').count()).toBe(2);
  await confirm(page, 'Close');
  await button(page, `Delete the webhook to ${host}`).click();
  await confirm(page, 'Delete');
  await page.getByText('None yet. With one').waitFor();
});
