import { ATTR, STATE_LOST } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import type { Answer } from '../support/http.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { notesServer } from '../support/notes-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { remoteWithSessions } from '../support/remote-servers.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const noticeIn = ({ body }: Answer): string | undefined => body.result._meta?.[STATE_LOST];

describe('a change of secrets', () => {
  test('keeps the state of a server that has not read them, and it reads the new values', async () => {
    // As the `debug` package does.
    const { tenant, server } = await deployed(
      notesServer(`Object.keys(process.env).filter((name) => /^debug_/i.test(name));`),
    );
    await setSecret(tenant, 'QQ_GONE', { value: 'soon deleted' });
    await server.text('note', { text: 'kept' });
    await setSecret(tenant, 'QQ_NEW', { value: 'first value' });
    await setSecret(tenant, 'QQ_NEW', { value: 'second value' });
    await tenant.api('DELETE', '/secrets/QQ_GONE', undefined, tenant.site.adminToken);
    expect(await server.text('env', { name: 'QQ_NEW' })).toBe('second value');
    expect(await server.text('env', { name: 'QQ_GONE' })).toBe('undefined');
    const answer = await server.call('note');
    expect(textOf(answer)).toBe('kept');
    expect(noticeIn(answer)).toBeUndefined();
  });

  test('keeps the state of a server that has copied its environment, when one that it does not name is added', async () => {
    const { tenant, server } = await deployed(notesServer('globalThis.config = { ...process.env };'));
    await server.text('note', { text: 'kept' });
    await setSecret(tenant, 'QQ_OTHER', { value: 'for another server' });
    expect(await server.text('note')).toBe('kept');
    await setSecret(tenant, 'QQ_OTHER', { value: 'changed' });
    expect(await server.text('note')).toBe('kept');
  });

  test('reaches a copy of the environment, and no other object, and the trace tells of it', async () => {
    const { tenant, server } = await deployed(notesServer('globalThis.config = { ...process.env };'));
    const name = 'QQ_LATE';
    await server.text('note', { text: 'kept' });
    await setSecret(tenant, name, { value: 'never spelled out' });
    const answer = await server.call('copied_env', { name });
    expect(textOf(answer)).toBe('never spelled out');
    expect(await server.text('plain_object', { name })).toBe('undefined,own');
    expect(await server.text('note')).toBe('kept');
    await eventually(async () =>
      expect(JSON.stringify(await tenant.traceOf(answer))).toContain('QQ_LATE: set after'),
    );
    await setSecret(tenant, name, { value: 'changed once read' });
    expect(await server.text('copied_env', { name })).toBe('changed once read');
  });

  test.each([
    ['read it', 'const key = process.env.QQ_KEY;'],
    ['looked for it in a copy', 'const config = { ...process.env }; globalThis.key = config.QQ_KEY;'],
    [
      'looked for its prefix',
      `const keys = Object.keys(process.env).filter((name) => name.startsWith('QQ_'));`,
    ],
  ])('restarts a server that has %s, and says so', async (_how, topLevel) => {
    const { tenant, server } = await deployed(notesServer(topLevel));
    await server.text('note', { text: 'lost' });
    await setSecret(tenant, 'QQ_KEY', { value: 'a new value' });
    const answer = await server.call('note');
    expect(textOf(answer)).toBe('');
    expect(noticeIn(answer)).toContain('a secret that it held');
  });

  test('sends the new value of a sealed secret, and keeps the state', async () => {
    await using api = await mockServer();
    const { tenant, server } = await deployed(notesServer());
    await server.text('note', { text: 'kept' });
    for (const value of ['first value', 'second value']) {
      await setSecret(tenant, 'KEY', { value, hosts: [ALLOWED] });
      await server.text('fetch', { url: api.url, name: 'KEY' });
    }
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(['first value', 'second value']);
    expect(await server.text('note')).toBe('kept');
  });

  test('is scrubbed from the logs of a call that was already running', async () => {
    await using outside = await gate();
    const { tenant, server } = await deployed(notesServer());
    const running = server.call('log_env', { url: outside.url, name: 'LATE' });
    await outside.reached();
    await setSecret(tenant, 'LATE', { value: 'set in mid-call' });
    await server.text('note');
    outside.open();
    const answer = await running;
    await eventually(async () =>
      expect(JSON.stringify(await tenant.traceOf(answer))).toContain('[redacted]'),
    );
    expect(JSON.stringify(await tenant.traceOf(answer))).not.toContain('set in mid-call');
  });
});

describe('lost state', () => {
  test("is reported once, in the next call's result and trace, also through a composed server", async () => {
    const { tenant, server } = await deployed(notesServer());
    const composed = await tenant.deploy(undefined as never, { slug: 'all', compose: { servers: ['app'] } });
    expect(noticeIn(await server.call('note'))).toBeUndefined();
    await server.call('exit');
    await server.send('tools/list');
    const answer = await composed.call('app_note');
    expect(noticeIn(answer)).toContain('because it exited');
    await eventually(async () =>
      expect(JSON.stringify(await tenant.traceOf(answer))).toContain(ATTR.stateLost),
    );
    expect(noticeIn(await server.call('note'))).toBeUndefined();
  });

  test('is reported in the error of a call that fails for want of it, and not again', async () => {
    const { server } = await deployed(
      notesServer(`McpServer.prototype.connect = ((connect) => function (transport) {
        this.registerResource('first', 'notes://first', {}, () => { throw new Error('There is no such note.'); });
        return connect.call(this, transport);
      })(McpServer.prototype.connect);`),
    );
    await server.call('exit');
    const { error } = (await server.send('resources/read', { uri: 'notes://first' })).body;
    expect(error.message).toMatch(/no such note\.\nThe server was started afresh/);
    expect(noticeIn(await server.call('note'))).toBeUndefined();
  });

  test('of a shared process is reported to each caller who had used it, in a task too', async () => {
    const settings = { state: 'shared', long_running: ['slow_note'] };
    const { tenant, server } = await deployed(notesServer(), settings);
    const [other, newcomer] = [await tenant.newToken(['mcp']), await tenant.newToken(['mcp'])];
    await server.call('note');
    await server.as(other.token).call('note');
    await tenant.deploy(notesServer(), settings);
    expect(noticeIn(await server.call('slow_note'))).toContain('deployed again');
    expect(noticeIn(await server.as(other.token).call('note'))).toContain('deployed again');
    expect(noticeIn(await server.as(newcomer.token).call('note'))).toBeUndefined();
  });

  test("of a remote server's session is reported", async () => {
    await using remote = await remoteWithSessions();
    const { server } = await deployed(undefined as never, { remote: { url: remote.endpoint } });
    await server.call('session');
    remote.forgetSessions();
    expect(noticeIn(await server.call('session'))).toContain('the remote server ended it');
    expect(noticeIn(await server.call('session'))).toBeUndefined();
    remote.forgetSessions();
    const { error } = (await server.send('resources/read', { uri: 'note://2' })).body;
    expect(error.message).toContain('the remote server ended it');
  });

  test('is not caused by the idle time of other sandboxes, and is reported after a kill of Berth', async () => {
    const platform = await TestPlatform.create({ BERTH_LIMIT_SANDBOX_IDLE_MS: '200' });
    try {
      const tenant = await newTenant(await platform.start());
      const server = await tenant.deploy(notesServer());
      await server.text('note', { text: 'kept' });
      await (await tenant.deploy(serverWith({ hello: `return text('');` }), { slug: 'kit' })).text('hello');
      await eventually(async () => {
        const { body } = await tenant.api('GET', '/v1/operations/workers', undefined, platform.adminToken);
        expect(body.data[0].sandboxes.map(({ slug }: any) => slug)).toEqual(['app']);
      });
      expect(await server.text('note')).toBe('kept');
      await platform.stop('SIGKILL');
      await platform.start();
      expect(
        noticeIn(
          await eventually(async () => {
            const answer = await server.call('note');
            expect(answer.status).toBe(200);
            return answer;
          }),
        ),
      ).toContain('its worker stopped');
    } finally {
      await platform.remove();
    }
  });
});

test('a write fails anywhere but in the temporary folder', async () => {
  const attempts = {
    'beside the module': `promises.writeFile(new URL('./memory.json', import.meta.url), 'x')`,
    'in the working directory': `fs.writeFileSync('memory.json', 'x')`,
    'by a named import': `writeFile('memory.json', 'x')`,
    'in the home': `fs.mkdirSync(homedir() + '/.config/app', { recursive: true })`,
    'by a callback': `promisify(fs.appendFile)('log.txt', 'x')`,
    'by a handle': `promises.open('log.txt', 'a')`,
    'by a stream': `once(fs.createWriteStream('log.txt').end('x'), 'finish')`,
    'by a rename': `(fs.writeFileSync('/tmp/draft', 'x'), fs.renameSync('/tmp/draft', 'kept'))`,
    'by a path that leaves the temporary folder': `fs.writeFileSync(tmpdir() + '/other/../app/kept', 'x')`,
    'at the root': `fs.mkdirSync('/data')`,
    scratch: `(fs.mkdirSync('.', { recursive: true }), promises.writeFile(fs.mkdtempSync(tmpdir() + '/a') + '/b', 'x'))`,
  };
  const cases = Object.entries(attempts).map(([name, code]) => `['${name}', async () => ${code}]`);
  const { server } = await deployed(
    serverWith(
      {
        write: `const done = []; for (const [name, run] of [${cases.join()}] as any) await run().then(() => done.push(name), (error: any) => { if (!/EROFS|EPERM/.test(error.code)) done.push(String(error)); }); return text(done);`,
      },
      `import fs, { promises } from 'node:fs'; import { writeFile } from 'node:fs/promises'; import { homedir, tmpdir } from 'node:os'; import { promisify } from 'node:util'; import { once } from 'node:events';`,
    ),
  );
  expect(await server.text('write')).toBe('scratch');
});
