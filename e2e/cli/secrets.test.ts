import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { deployFunction, SHOW_ENV } from '../support/functions.ts';
import { newMember } from '../support/people.ts';
import { ECHO } from '../support/sources.ts';
import { Terminal, tenantTerminal } from './support/terminal.ts';

async function developerTerminal(files = {}) {
  const terminal = await tenantTerminal(files);
  terminal.env.BERTH_TOKEN = await (await newMember(terminal.tenant, 'developer')).cliToken();
  const set = (value: string, ...args: string[]) =>
    terminal.start('berth', ['secrets', 'set', ...args], value).ended;
  return Object.assign(terminal, { set });
}

test('a piped value reaches code without its mark and line end, and is never printed', async () => {
  await using terminal = await developerTerminal({ ...ECHO, '.env': 'PLAIN=a\nOTHER=b\n' });
  const fn = await deployFunction(terminal.tenant, SHOW_ENV);
  const set = await terminal.set('\uFEFFtop-secret\n\r\n', 'PLAIN');
  expect((await fn.call()).body.PLAIN).toBe('top-secret\n');
  expect(set.stderr).toContain('not sealed');

  const [list, inName, inArgument, deploy] = await Promise.all([
    terminal.berth('secrets'),
    terminal.set('', 'PLAIN=top-secret'),
    terminal.set('', 'PLAIN', 'top-secret'),
    terminal.berth('deploy', '--outbound-host', 'api.example.com'),
  ]);
  expect(list.stdout).toMatch(/PLAIN +project +not sealed/);
  expect([inName.code, inArgument.code]).toEqual([2, 2]);
  expect(set.output + list.output + inName.output + inArgument.output).not.toContain('top-secret');
  expect(deploy.stderr).toContain('If the server needs OTHER, use');
  const { settings } = (await terminal.tenant.api('GET', '/servers/app')).body;
  expect(settings.outbound_hosts).toEqual(['api.example.com']);

  await terminal.berth('secrets', 'agents', 'sealed-only');
  expect((await fn.call()).body).not.toHaveProperty('PLAIN');
  await terminal.berth('secrets', 'delete', 'PLAIN');
  expect((await terminal.tenant.api('GET', '/secrets')).body.data).toEqual([]);
});

test('a new value keeps the sealing, note and projects until a flag replaces them', async () => {
  await using terminal = await developerTerminal();
  const { tenant } = terminal;
  async function after(...flags: string[]) {
    expect(await terminal.set('value', 'KEY', '--shared', ...flags)).toMatchObject({ code: 0 });
    return (await tenant.api('GET', `/v1/tenants/${tenant.id}/secrets`)).body.data[0];
  }
  const kept = { hosts: ['a.example'], note: 'Maps', projects: [tenant.projectId] };
  await after('--host', 'a.example', '--header', 'x-key', '--note', 'Maps', '--only-project', 'main');
  expect(await after()).toMatchObject({ ...kept, header: 'x-key' });
  const moved = await after('--parameter', 'key');
  expect([moved, moved.header]).toMatchObject([{ ...kept, parameter: 'key' }, undefined]);
  const opened = await after('--unsealed', '--all-projects');
  expect([opened.hosts, opened.note, opened.projects]).toEqual([undefined, 'Maps', null]);
});

test("setting a shared secret says how far it reaches, and deleting it as the project's points to --shared", async () => {
  await using terminal = await developerTerminal();
  const limited = await terminal.set('value', 'KEY', '--shared', '--only-project', 'main');
  expect(limited.output).toContain('Set KEY for 1 of the projects of');
  const opened = await terminal.set('value', 'KEY', '--shared', '--all-projects');
  expect(opened.output).toContain('Set KEY for all projects of');

  expect(await terminal.try('secrets', 'delete', 'KEY')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--shared deletes it'),
  });
  expect((await terminal.try('secrets', 'delete', 'OTHER')).stderr).not.toContain('--shared');
  await terminal.berth('secrets', 'delete', 'KEY', '--shared');
});

test('a token without secrets:write is told what to do', async () => {
  await using terminal = await tenantTerminal();
  const { json } = await terminal.start('berth', ['secrets', 'set', 'KEY', '--json'], 'value').ended;
  expect(json).toMatchObject({
    code: 'insufficient_scope',
    detail: expect.stringContaining('Run `berth login`'),
  });
});

test('rotate-key puts a new master key before the old one, and prints neither', async () => {
  const old = randomBytes(32).toString('base64');
  await using terminal = new Terminal();
  expect((await terminal.try('rotate-key')).stderr).toContain('Run this where Berth runs');

  terminal.write({ '.berth/master.key': `${old}\n` });
  const { output } = await terminal.berth('rotate-key');
  const [fresh = '', ...replaced] = terminal.read('.berth/master.key').trim().split('\n');
  expect([Buffer.from(fresh, 'base64').length, fresh === old, replaced]).toEqual([32, false, [old]]);
  expect(statSync(join(terminal.cwd, '.berth/master.key')).mode & 0o777).toBe(0o600);
  expect([output.includes(fresh), output.includes(old)]).toEqual([false, false]);
});
