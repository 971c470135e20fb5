import { readFile } from 'node:fs/promises';
import { SHOP, statusWith } from '../support/oauth.ts';
import { newMember } from '../support/people.ts';
import { deployed } from '../support/tenant.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, field, link, region, row, section } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const open = useBrowser();

test('an owner gives a guest one project and one server through a group, and sees who can use what', async () => {
  const { tenant, server } = await deployed(SHOP);
  const [owner, guest] = [await newMember(tenant, 'owner'), await newMember(tenant, 'guest')];
  const page = await open(`/tenants/${tenant.id}/groups`, undefined, signedInAs(owner));
  async function pick(label: string, option: string) {
    await page.getByRole('dialog').getByRole('combobox', { name: label, exact: true }).focus();
    await page.keyboard.type(option);
    await page.getByRole('option', { name: option }).click();
    await page.getByRole('dialog').getByRole('heading').click();
  }
  await button(page, 'New group').click();
  await field(page, 'Name').fill('support');
  await pick('People', guest.me.name);
  await button(page, 'Save group').click();
  await row(page, 'support').getByText(guest.me.name).waitFor();

  await page.goto(`/console/projects/${tenant.projectId}/roles`);
  await button(page, 'Give a role').click();
  await pick('Who', 'support');
  await page.getByRole('radio', { name: 'Developer' }).check();
  await button(page, 'Save').click();
  await row(page, 'support').getByText('Developer').waitFor();

  await page.goto(`/console/projects/${tenant.projectId}/servers/app/access`);
  await region(page, 'Policy').getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('radio', { name: 'Only these' }).check();
  await pick('Groups', 'support');
  await button(page, 'Save policy').click();
  await region(page, 'Who cannot').getByText(owner.me.name).waitFor();
  await region(page, 'Who can use this').getByText(guest.me.name).waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await expectAccessible(page);
  expect(await statusWith(server, await guest.cliToken())).toBe(200);

  await section(page, 'Members').click();
  await button(page, `What ${guest.me.name} can use`).click();
  await page.getByRole('dialog').getByText('app', { exact: true }).waitFor();

  const own = await open(`/projects/${tenant.projectId}/secrets`, undefined, signedInAs(guest));
  await button(own, 'New secret').waitFor();
  expect(await section(own, 'Audit').count()).toBe(0);
  await section(own, 'Overview').click();
  await link(own, 'A guest').click();
  await button(own, 'Show all callers').waitFor();
  const [download] = await Promise.all([
    own.waitForEvent('download'),
    button(own, 'Download all as CSV').click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toContain(`${guest.me.id},A guest,1,0,0`);
});
