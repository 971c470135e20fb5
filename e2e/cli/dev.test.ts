import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { Endpoint } from '../support/endpoint.ts';
import { freePort, sharedSite } from '../support/platform.ts';
import { descendantsOf, survivorsOf } from '../support/processes.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { Terminal } from './support/terminal.ts';

const saying = (expression: string, imports?: string) =>
  serverWith({ say: `console.log('asked'); return text(${expression});` }, imports);

test('dev serves the sandbox with .env and its keys, reloads on save, outlasts a broken save and leaves nothing behind', async () => {
  await using terminal = new Terminal({
    ...saying('`${process.env.DATABASE_URL} ${ctx.env.WORD}`'),
    '.env': '\uFEFF# Mine\r\nexport WORD = "first word" # quoted\r\nBERTH_TOKEN=mine\r\n',
  });
  terminal.env.DATABASE_URL = 'not for the private platform';
  const port = await freePort();
  const dev = terminal.start('berth', ['dev', '--port', String(port), '--var', 'OTHER=flag']);
  await dev.prints('Watching for saves');
  const server = new Endpoint(`http://localhost:${port}/mcp/dev/main/app`, undefined);
  expect(await server.text('say')).toBe('undefined first word');
  await dev.prints('info    asked');

  terminal.write({ '.env': 'WORD=second' });
  await dev.prints('Reloaded app, version 2');
  expect(await server.text('say')).toBe('undefined second');

  terminal.write(saying('word', `import { word } from './new/word.ts';`));
  await dev.prints('Still serving the last version that worked.');
  expect(dev.stderr).toContain('server.ts:2');
  expect(await server.text('say')).toBe('undefined second');

  terminal.write({ 'new/word.ts': `export const word = 'third';` });
  await dev.prints('Reloaded app, version 3');
  expect(await server.text('say')).toBe('third');

  // A provider's key is a secret, which follows the file and gives way to --var.
  terminal.write(saying('`${ctx.env.KEY} ${ctx.env.OTHER}`'));
  await dev.prints('Reloaded app, version 4');
  for (const [index, value] of ['sk-ant-first', 'sk-ant-second', 'plain'].entries()) {
    terminal.write({ '.env': `KEY=${value}\nOTHER=sk_live_unused` });
    await dev.prints(`Reloaded app, version ${index + 5}`);
    expect(await server.text('say')).toBe(`${value} flag`);
  }
  expect(dev.output).not.toContain('sk-ant-');

  const processes = descendantsOf(dev.child.pid!);
  expect((await dev.stop()).code).toBe(0);
  await eventually(() => expect(survivorsOf(processes)).toEqual([]));
  expect(readdirSync(terminal.tmp)).toEqual([]);
  expect(readdirSync(terminal.cwd).sort()).toEqual(['.env', 'new', 'server.ts']);
});

test('inspect opens a browser on the inspector, with a token that sees the server', async () => {
  await using terminal = new Terminal({ ...ECHO, browser: '#!/bin/sh\necho "$1" > opened\n' });
  const browser = join(terminal.cwd, 'browser');
  chmodSync(browser, 0o755);
  // Without a desktop, xdg-open turns to BROWSER.
  const desktop = Object.keys(terminal.env).filter((name) => /DISPLAY|DESKTOP|^(KDE|GNOME|DBUS)_/.test(name));
  Object.assign(
    terminal.env,
    { BROWSER: browser },
    Object.fromEntries(desktop.map((name) => [name, undefined])),
  );
  const port = await freePort();
  const isLinux = process.platform === 'linux';
  const inspect = terminal.start('berth', [
    'mcp:inspector',
    '--port',
    String(port),
    ...(isLinux ? [] : ['--no-open']),
  ]);
  await inspect.prints('Watching for saves');
  const [link, token] = await eventually(() => {
    const [whole, found] = /http\S+\/console\/projects\/[\w-]+\/inspector#token=(\S+)/.exec(
      isLinux ? terminal.read('opened') : inspect.stdout,
    )!;
    return [whole, found];
  });
  expect((await fetch(link)).headers.get('content-type')).toContain('text/html');
  Object.assign(terminal.env, { BERTH_API_URL: `localhost:${port}`, BERTH_TOKEN: token });
  expect((await terminal.berth('list', '--json')).json.data).toMatchObject([{ slug: 'app' }]);
});

test('a port that is taken is named', async () => {
  await using terminal = new Terminal(ECHO);
  const { port } = new URL(sharedSite().url);
  const dev = await terminal.try('dev', '--port', port);
  expect([dev.code, dev.stderr]).toEqual([1, expect.stringContaining(`Cannot listen on port ${port}`)]);
});
