import { delimiter, dirname, join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { Endpoint } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { freePort, ROOT } from '../support/platform.ts';
import { PROBE } from '../support/process-servers.ts';

const INSTALL_MS = 300_000;

test(
  'installed from its tarball, berth runs the demo, and deploys and calls a new project and a process',
  async () => {
    await using terminal = new Terminal();
    const prefix = join(terminal.cwd, 'prefix');
    const url = `http://localhost:${await freePort()}`;
    // The Node that ran `npm test`, which on a newcomer's machine is an older one.
    const node = dirname(process.env.npm_node_execpath ?? process.execPath);
    const path = [join(prefix, 'bin'), node, ...process.env.PATH!.split(delimiter)];
    Object.assign(terminal.env, {
      PATH: path.filter((directory) => !directory.startsWith(ROOT)).join(delimiter),
      NODE_PATH: undefined,
      BERTH_PORT: new URL(url).port,
    });

    const [{ filename }] = (await terminal.run('npm', 'pack', '--json', ROOT)).json;
    await terminal.run(
      'npm',
      'install',
      '-g',
      '--prefix',
      prefix,
      '--no-audit',
      '--prefer-offline',
      `./${filename}`,
    );

    const platform = terminal.start('berth', ['start', '--demo']);
    await platform.prints('\n  berth init my-server && berth deploy my-server');

    const page = await request('GET', `${url}/console/`);
    const script = await fetch(url + /<script[^>]* src="([^"]+)"/.exec(page.body)![1]!);
    expect(script.headers.get('content-type')).toContain('javascript');
    expect(await script.text()).not.toBe('');

    const clientToken = /Bearer (\S+)"/.exec(platform.stdout)![1];
    const weather = new Endpoint(`${url}/mcp/demo/main/weather`, clientToken);
    expect(JSON.parse(await weather.text('current-weather', { city: 'Oslo' }))).toMatchObject({
      city: 'Oslo',
    });

    const [, ...login] = /berth login .+/.exec(platform.stdout)![0].split(' ');
    await terminal.berth(...login);
    await terminal.berth('init', 'greeter');
    expect(terminal.read('greeter/vendor/berth-mcp/lib/index.d.ts')).toContain('McpTool');
    await terminal.berth('deploy', 'greeter');
    expect((await terminal.berth('call', 'greeter', 'greet', 'name=Ada')).stdout).toContain('Ada');

    terminal.write({ 'probe/server.js': PROBE });
    await terminal.berth('deploy', 'probe', '--runtime', 'process');
    const code = `code=return await sh('echo kept > note; cat ~/note')`;
    expect((await terminal.berth('call', 'probe', 'run', code)).stdout).toContain('kept');

    const management = new Endpoint(`${url}/v1/mcp`, login.at(-1));
    const [guide] = (await management.send('resources/list')).body.result.resources;
    expect(
      (await management.send('resources/read', { uri: guide.uri })).body.result.contents[0].text,
    ).toContain('@berth/mcp');
    expect((await platform.stop()).code).toBe(0);
  },
  INSTALL_MS,
);
