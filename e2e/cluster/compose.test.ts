import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_LIMITS, readSettings } from '@berth/contracts';
import { parse } from 'yaml';
import { Terminal } from '../cli/support/terminal.ts';
import { directoryOf } from '../services/server-process.ts';
import { cleanEnvironment, ROOT, TestPlatform } from '../support/platform.ts';

interface Service {
  build?: { args: Record<string, string> };
  command: string[] | null;
  environment: Record<string, string>;
  ports?: { host_ip?: string }[];
  security_opt?: string[];
  stop_grace_period: string;
  volumes?: { type: string; source: string; target: string }[];
}

const LOCAL = ['docker-compose.yml'];
const PRODUCTION = [...LOCAL, 'docker-compose.production.yml'];

/** Compose checks and merges the files without an engine. An empty project directory keeps a developer's .env out. */
async function servicesOf(files: string[], env = {}, dotenv = ''): Promise<[string, Service][]> {
  await using terminal = new Terminal({
    ...Object.fromEntries(files.map((file) => [file, readFileSync(join(ROOT, file), 'utf8')])),
    '.env': dotenv,
  });
  const compose = join(directoryOf(['docker-compose'], 'docker-compose'), 'docker-compose');
  const args = [...files.flatMap((file) => ['-f', file]), '--profile=*', 'config', '--format=json'];
  const options = { cwd: terminal.cwd, env: { ...cleanEnvironment(), ...env }, stdio: 'pipe' } as const;
  return Object.entries(JSON.parse(execFileSync(compose, args, options).toString()).services);
}

test('the local stack publishes its ports on loopback only', async () => {
  const ports = (await servicesOf(LOCAL)).flatMap(([, service]) => service.ports ?? []);
  expect(ports.map(({ host_ip }) => host_ip)).toEqual(['127.0.0.1', '127.0.0.1']);
});

test.each([
  ['local', LOCAL],
  ['production', PRODUCTION],
])('the %s stack gives workers, and nothing else, what bubblewrap needs', async (_name, files) => {
  const services = await servicesOf(files, { BERTH_PUBLIC_URL: 'https://mcp.example.com' });
  const needed = ['seccomp=unconfined', 'apparmor=unconfined', 'systempaths=unconfined'];
  for (const [name, { security_opt = [] }] of services)
    expect(security_opt.filter((option) => needed.includes(option))).toEqual(
      name.startsWith('worker') ? needed : [],
    );
});

test.each([
  ['local', LOCAL],
  ['production', PRODUCTION],
])("the %s stack's workers share one volume of files, which nothing else mounts", async (_name, files) => {
  const services = await servicesOf(files, { BERTH_PUBLIC_URL: 'https://mcp.example.com' });
  for (const [name, { environment, volumes = [] }] of services)
    expect(volumes.filter(({ source }) => source === 'files')).toMatchObject(
      name.startsWith('worker') ? [{ type: 'volume', target: readSettings(environment).filesDir }] : [],
    );
});

test('the documented backup and restore run where the files are mounted', async () => {
  const services = new Map(await servicesOf(LOCAL));
  const guide = readFileSync(join(ROOT, 'docs/deploying.md'), 'utf8');
  const commands = [...guide.matchAll(/^docker compose .*?(gateway|worker) .*berth (backup|restore) /gm)];
  expect(commands.map((command) => command[2])).toEqual(['backup', 'restore']);
  for (const [, name] of commands)
    expect(services.get(name!)!.volumes).toContainEqual(expect.objectContaining({ source: 'files' }));
});

test('.env can add packages to the image', async () => {
  const { build } = new Map(await servicesOf(LOCAL, {}, 'EXTRA_PACKAGES=chromium')).get('secrets')!;
  expect(build!.args).toEqual({ EXTRA_PACKAGES: 'chromium' });
});

test("the local stack's worker starts on a host that forbids bubblewrap, unless the public URL leads elsewhere", async () => {
  const startWith = async (dotenv: string) => {
    const { BERTH_PUBLISHED_HOST, BERTH_PUBLIC_URL, BERTH_SANDBOX } = new Map(
      await servicesOf(LOCAL, {}, dotenv),
    ).get('worker')!.environment;
    const given = { BERTH_PUBLISHED_HOST, BERTH_PUBLIC_URL, BERTH_SANDBOX };
    const node = await TestPlatform.create({ ...given, BERTH_HOST: '0.0.0.0', PATH: '/nonexistent' });
    return await node
      .start({}, '--role', 'worker')
      .then(({ stdout }) => stdout)
      .finally(() => node.remove());
  };
  expect(await startWith('')).toContain('Sandboxes run without bubblewrap');
  await expect(startWith('BERTH_PUBLIC_URL=https://berth.test')).rejects.toThrow('BERTH_SANDBOX=off');
});

test('a .env that suits a Berth outside Docker does not move the nodes from their port and volume', async () => {
  const dotenv =
    'BERTH_HOST=127.0.0.1\nBERTH_PORT=9000\nBERTH_DATA_DIR=.berth\nBERTH_FILES_DIR=files\nBERTH_SIGN_UP=open\n';
  const services = new Map(await servicesOf(LOCAL, {}, dotenv));
  for (const node of ['gateway', 'worker'])
    expect(readSettings(services.get(node)!.environment)).toMatchObject({
      host: '0.0.0.0',
      port: 8700,
      dataDir: '/data',
      filesDir: '/files',
      signUpOpen: true,
    });
});

test.each(['/', '/tools/berth'])(
  'the proxy serves every path of a public URL that ends in %s',
  async (path) => {
    const services = await servicesOf(PRODUCTION, { BERTH_PUBLIC_URL: `https://mcp.example.com${path}` });
    const { command, environment } = new Map(services).get('proxy')!;
    const script = command!
      .at(-1)!
      .replaceAll('$$', '$')
      .replace('run --config /etc/caddy', 'adapt --config infra');
    const env = { ...environment, PATH: `${directoryOf(['caddy'], 'caddy')}:/usr/bin:/bin` };
    const { apps } = JSON.parse(
      execFileSync('/bin/sh', ['-c', script], { cwd: ROOT, env, stdio: 'pipe' }).toString(),
    );
    expect(apps.http.servers.srv0.routes[0].match).toEqual([{ host: ['mcp.example.com'] }]);
  },
);

test('production does not start without its address', async () => {
  await expect(servicesOf(PRODUCTION)).rejects.toThrow(/BERTH_PUBLIC_URL.*set it in \.env/);
});

test('in production, nodes are strict, unpublished, proxied, scraped, and given time to drain', async () => {
  const services = await servicesOf(PRODUCTION, { BERTH_PUBLIC_URL: 'https://mcp.example.com' });
  const nodes = services.filter(([, { command }]) => command?.[0] === 'start');
  const addressesOf = (role = '') =>
    nodes.filter(([name]) => name.startsWith(role)).map(([name]) => `${name}:8700`);
  for (const [name, { command, environment, ports, stop_grace_period }] of nodes) {
    const { sandbox, stopNoticeMs, workerUrl, trustedProxies } = readSettings(environment);
    const role = name.replace(/-\d$/, '');
    expect([command, sandbox, ports]).toEqual([['start', '--role', role], 'strict', undefined]);
    expect(parseInt(stop_grace_period) * 1000).toBeGreaterThan(stopNoticeMs + DEFAULT_LIMITS.drain_ms);
    expect([workerUrl, trustedProxies.length]).toEqual(
      role === 'worker' ? [`http://${name}:8700`, 0] : [undefined, 1],
    );
  }
  expect(new Map(services).get('proxy')!.environment.PROXY_GATEWAYS).toBe(addressesOf('gateway').join(' '));
  const prometheus = parse(readFileSync(join(ROOT, 'infra/prometheus/prometheus.yml'), 'utf8'));
  expect(prometheus.scrape_configs[0].static_configs[0].targets).toEqual(addressesOf());
});
