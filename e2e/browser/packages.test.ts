import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { eventually } from '@berth/db/testing';
import type { Page } from 'playwright-core';
import { Terminal } from '../cli/support/terminal.ts';
import { setSecret } from '../support/functions.ts';
import { ALLOWED, type MockServer, mockServer } from '../support/mock-server.ts';
import { newMember } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { deployedProbe, deployProbe, Probe, PROBE } from '../support/process-servers.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { tar, volumesOf } from '../support/volumes.ts';
import { expectAccessible } from './support/accessibility.ts';
import { useBrowser } from './support/browser.ts';
import { button, confirm, field, region, row } from './support/console.ts';
import { signedInAs } from './support/people.ts';

const MANIFEST = { name: 'probe-mcp', version: '1.2.3', bin: { 'probe-mcp': 'server.js' } };

let registry: MockServer;
let platform: TestPlatform;
let integrity: string;
/** The registry sends the package once this has resolved. */
let mayDownload: Promise<void> = Promise.resolve();

// It takes a platform of its own, whose npm registry is a mock.
beforeAll(async () => {
  await using folder = new Terminal({
    'package/package.json': JSON.stringify(MANIFEST),
    'package/server.js': `#!/usr/bin/env node\n${PROBE}`,
  });
  const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: folder.cwd });
  integrity = `sha512-${hash('sha512', tarball, 'base64')}`;
  registry = await mockServer(({ url }, response) => {
    if (url === '/probe.tgz') return void mayDownload.then(() => response.end(tarball));
    const versions = { '1.2.3': { ...MANIFEST, dist: { tarball: `${registry.url}/probe.tgz`, integrity } } };
    response.writeHead(url === '/probe-mcp' ? 200 : 404, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify(
        url === '/probe-mcp' ? { name: MANIFEST.name, 'dist-tags': { latest: '1.2.3' }, versions } : {},
      ),
    );
  });
  platform = await TestPlatform.create({
    BERTH_NPM_REGISTRY: registry.url,
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_LIMIT_PROCESS_FREEZE_MS: '1000',
  });
  await platform.start();
});
afterAll(() => Promise.all([platform?.remove(), registry?.[Symbol.asyncDispose]()]));
const open = useBrowser(() => platform);

const at = (tenant: Tenant, path: string, token = tenant.token) =>
  open(`/projects/${tenant.projectId}${path}`, token);
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

test("a package is deployed from its form, which shows the install's progress and its error", async () => {
  const tenant = await newTenant(platform);
  await setSecret(tenant, 'PROBE_KEY', { value: 'a value of a secret' });
  const page = await at(tenant, '/deploy');
  await page.getByRole('radiogroup', { name: 'Source' }).getByText('Package').click();
  const name = page.getByRole('textbox', { name: 'Package' });
  await name.fill('absent');
  await button(page, 'Deploy').click();
  await page
    .getByRole('alert')
    .getByText(/404|no package/)
    .waitFor();
  await expectAccessible(page);

  await name.fill('probe-mcp');
  await field(page, 'Name').fill('app');
  await field(page, 'Arguments').fill('--first\ntwo words');
  await page.getByRole('combobox', { name: 'Secrets' }).fill('API_KEY=PROBE_KEY');
  await page.keyboard.press('Enter');
  await page.getByRole('radio', { name: 'Shared' }).check();
  const shown = page.getByRole('log', { name: 'Progress' }).getByText('Installing probe-mcp').waitFor();
  mayDownload = shown.catch(() => {});
  await button(page, 'Deploy').click();
  await shown;
  await page.getByText('Version 1 of app is live').waitFor();
  const probe = new Probe((await tenant.api('GET', '/servers/app')).body.url, tenant.token);
  expect(await probe.run(`return process.argv.slice(2).join() + ' ' + process.env.API_KEY.length`)).toBe(
    '--first,two words 19',
  );

  await link(page, 'Connect a client').click();
  for (const fact of ['Process', 'Shared', 'npm:probe-mcp 1.2.3', integrity])
    await page.getByRole('definition').getByText(fact, { exact: true }).waitFor();
  await link(page, 'Versions').click();
  await row(page, 'npm:probe-mcp 1.2.3').waitFor();
  await expectAccessible(page);
});

test('editing a package keeps the settings that the form does not show, and its vars', async () => {
  const tenant = await newTenant(platform);
  const source = { type: 'npm', name: 'probe-mcp', version: '1.2.3', args: ['', 'two\nlines'] };
  const more = {
    config_files: { '.probe': 'text' },
    long_running: ['long'],
    outbound_hosts: ['example.com'],
  };
  const deploy = {
    slug: 'app',
    package: source,
    vars: { MODE: 'old', LINES: 'a\nb' },
    state: 'shared',
    ...more,
  };
  expect((await tenant.api('POST', '/servers', deploy)).body.detail).toBeUndefined();
  const { settings } = (await tenant.api('GET', '/servers/app')).body;
  const page = await at(tenant, '/servers/app');
  await link(page, 'Edit and deploy').click();
  await field(page, 'Vars').fill((await field(page, 'Vars').inputValue()).replace('=old', '=new'));
  await button(page, 'Deploy').click();
  await page.getByText('Version 2 of app is live').waitFor();
  expect((await tenant.api('GET', '/servers/app')).body).toMatchObject({ settings });
  const { vars } = (await tenant.api('GET', '/servers/app/versions/2/source')).body;
  expect(vars).toEqual({ MODE: 'new', LINES: 'a\nb' });
});

test('the code of a process is edited with its entry and arguments, unless it has binary files', async () => {
  const tenant = await newTenant(platform);
  const files = { 'main.js': PROBE, 'server.js': 'process.exit(1)' };
  await tenant.deploy(files, { runtime: 'process', entry: 'main.js', args: ['--kept'] });
  const page = await at(tenant, '/deploy?from=app');
  await button(page, 'Deploy').click();
  await page.getByText('Version 2 of app is live').waitFor();
  expect((await tenant.api('GET', '/servers/app')).body.settings.args).toEqual(['--kept']);

  await deployProbe(tenant, { binary_files: { 'model.bin': 'AAEC' } });
  await page.reload();
  await page
    .getByRole('alert')
    .getByText(/would lose: model\.bin/)
    .waitFor();
  expect(await button(page, 'Deploy').count()).toBe(0);
});

test("a server's page downloads and resets a volume, and limits its hosts in one click", async () => {
  await using api = await mockServer();
  const { tenant, probe } = await deployedProbe({}, platform);
  await probe.run(`fs.writeFileSync('note', 'kept'); await fetch('${api.url}')`);
  const page = await at(tenant, '/servers/app/files');
  await button(page, 'Download the files of first token').waitFor();
  await expectAccessible(page);
  await button(page, 'Download the files of first token').click();
  const [download] = await Promise.all([page.waitForEvent('download'), confirm(page, 'Download')]);
  expect(tar(readFileSync(await download.path()), '-xO', 'data/note')).toBe('kept');
  await button(page, 'Reset the files of first token').click();
  await field(page, 'Type app to confirm').fill('app');
  await confirm(page, 'Reset');
  expect(await volumesOf(tenant)).toEqual([]);

  await link(page, 'Hosts').click();
  await button(page, 'Limit it to these').waitFor();
  await button(page, 'Limit it to these').click();
  await page.getByText('Version 2 of app is live').waitFor();
  await expectAccessible(page);
  expect((await tenant.api('GET', '/servers/app')).body.settings.outbound_hosts).toEqual([
    new URL(api.url).host,
  ]);
});

test('a person finds their files on their account page', async () => {
  const { tenant, probe } = await deployedProbe({}, platform);
  const person = await newMember(tenant, 'user');
  await probe.as(await person.cliToken()).sh('touch note');
  const page = await open('/account', undefined, signedInAs(person));
  expect(await region(page, 'Files').getByRole('row').nth(1).textContent()).toContain(
    `${tenant.slug} / main`,
  );
});

test('the operator sees a frozen process, and forbids its tenant processes', async () => {
  const { tenant, probe } = await deployedProbe({}, platform);
  await probe.sh('true');
  const health = await open('/operator/health', platform.adminToken);
  await row(health, tenant.slug).getByText('Frozen').waitFor();
  const page = await open(`/operator/tenants?find=${tenant.slug}`, platform.adminToken);
  await button(page, `Forbid processes for ${tenant.slug}`).click();
  await confirm(page, 'Forbid processes');
  await row(page, 'Not allowed').waitFor();
  await eventually(async () => expect(await volumesOf(tenant)).toMatchObject([{ in_use: false }]));
});

test('a pasted configuration is planned, asks for what it lacks, and is hosted with its keys as secrets', async () => {
  const tenant = await newTenant(platform);
  const developer = await newMember(tenant, 'developer');
  const page = await open(
    `/projects/${tenant.projectId}/deploy?source=import`,
    undefined,
    signedInAs(developer),
  );
  const paste = async (text: string) => {
    await page.getByRole('textbox', { name: 'Configuration' }).fill(text);
    await button(page, 'Show the plan').click();
  };
  await paste('{"mcpServers": {');
  await page.getByText('Line 1 is not valid JSON').waitFor();
  const probe = {
    command: 'cmd',
    args: ['/c', 'npx', '-y', 'probe-mcp', '--token', 'first-value'],
    env: { API_KEY: '${KEY}' },
  };
  const mcpServers = { absent: { command: 'npx absent' }, probe, files: { command: 'npx files ~/notes' } };
  await paste(JSON.stringify({ mcpServers }));
  const plan = region(page, 'Plan');
  await plan.getByText('is a path on your machine').waitFor();
  for (const typed of ['./key', 'second-value']) await plan.getByLabel('KEY', { exact: true }).fill(typed);
  await expectAccessible(page);
  expect(await page.locator('main').innerText()).not.toContain('-value');

  await button(page, 'Import 2 servers').click();
  await region(page, 'The entry that replaces them').getByText(`/mcp/${tenant.slug}"`).waitFor();
  await plan
    .getByRole('alert')
    .getByText(/404|no package/)
    .waitFor();
  expect((await tenant.api('GET', '/servers/probe')).body.settings).toMatchObject({
    package: { args: ['--token', '${TOKEN}'] },
    env: { API_KEY: { secret: 'PROBE_API_KEY' }, TOKEN: { secret: 'PROBE_TOKEN' } },
  });
});
