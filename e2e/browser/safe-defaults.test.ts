import { BIG, exactRemote } from '../support/exact-numbers.ts';
import { ECHO } from '../support/sources.ts';
import { deployed } from '../support/tenant.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, region, row } from './support/console.ts';

const open = useBrowser();

test('the inspector sends and shows a large integer digit for digit, from the form and from JSON', async () => {
  await using remote = await exactRemote();
  const { tenant } = await deployed(undefined as never, remote.settings);
  const page = await open(`/projects/${tenant.projectId}/inspector/app?tool=echo`, tenant.token);
  await page.getByRole('textbox', { name: 'id' }).pressSequentially(BIG);
  await button(page, 'Call').click();
  await region(page, 'Result').getByText(BIG).first().waitFor();
  expect(await region(page, 'Result').innerText()).not.toContain('1234567890123456800');
  expect(await page.getByRole('textbox', { name: 'id' }).inputValue()).toBe(BIG);

  await page.getByText('JSON', { exact: true }).first().click();
  expect(await page.getByLabel('Input as JSON').inputValue()).toContain(BIG);
  await page.getByLabel('Input as JSON').fill('{ "id": 9007199254740993 }');
  await button(page, 'Call').click();
  await region(page, 'Result').getByText('9007199254740993').first().waitFor();
});

test('a rollback that would make a server public says so and asks again, and a version can be deleted', async () => {
  const { tenant } = await deployed(ECHO, { auth: 'none' });
  await tenant.deploy(ECHO);
  const page = await open(`/projects/${tenant.projectId}/servers/app/versions`, tenant.token);
  await button(page, 'Roll back to version 1').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Roll back' }).click();
  await dialog.getByText('version 1 would make the server public').waitFor();
  expect((await tenant.api('GET', '/servers/app')).body.auth).toBe('token');
  await dialog.getByLabel('Allow this wider access').check();
  await confirm(page, 'Roll back');
  expect((await tenant.api('GET', '/servers/app')).body.auth).toBe('none');

  await button(page, 'Delete version 2').click();
  await confirm(page, 'Delete');
  await row(page, 'Version 2').waitFor({ state: 'hidden' });
  expect((await tenant.api('GET', '/servers/app/versions')).body.data).toHaveLength(1);
});
