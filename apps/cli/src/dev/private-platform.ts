import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { readSettings } from '@berth/contracts';
import { startPlatform } from '@berth/node/platform';
import { openRuntimeDir } from '@berth/node/runtime-dir';
import { describeShortfall } from '@berth/node/sandbox-policy';
import { createLogger } from '@berth/telemetry';
import { Api, ProjectApi } from '../api/client.ts';
import { CliError } from '../errors.ts';
import { ensureTenant } from '../installation/demo.ts';

const HOST = '127.0.0.1';
/** The rest of the environment, DATABASE_URL above all, may describe a real installation. */
const INHERITED =
  /^(BERTH_(EGRESS_ALLOW|SANDBOX|NPM_REGISTRY|PYPI_INDEX|INSTALL_HOSTS|LOG_LEVEL|LIMIT_.+)|(HTTPS?|NO)_PROXY)$/i;

async function freePort(port: number): Promise<number> {
  const probe = createServer().listen(port, HOST);
  await once(probe, 'listening');
  const address = probe.address() as AddressInfo;
  await probe[Symbol.asyncDispose]();
  return address.port;
}

export async function choosePort(asked: number | undefined, usual: number): Promise<number> {
  return await freePort(asked ?? usual).catch(({ code }: NodeJS.ErrnoException) => {
    if (asked === undefined) return freePort(0);
    throw new CliError(`Cannot listen on port ${asked} (${code}). Choose another with --port.`);
  });
}

/** A whole platform with one tenant, on loopback, whose data goes when it does. */
export async function startPrivatePlatform(port: number) {
  await using parts = new AsyncDisposableStack();
  const scratch = parts.use(await openRuntimeDir());
  const settings = readSettings({
    BERTH_LOG_LEVEL: 'error',
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    BERTH_HOST: HOST,
    BERTH_PORT: String(port),
    BERTH_DATA_DIR: join(scratch.path, 'data'),
    BERTH_ADMIN_TOKEN: randomBytes(32).toString('hex'),
  });
  const platform = await startPlatform(settings, createLogger(settings.logLevel));
  parts.defer(() => platform.stop(Promise.resolve()));

  const operator = new Api(platform.localUrl, platform.adminToken);
  const project = await ensureTenant(operator, 'dev');
  const asOperator = new ProjectApi(operator, project);
  const { token } = await asOperator.send('POST /v1/projects/:pid/tokens', {
    body: { name: 'dev', scopes: ['manage'] },
  });
  const running = parts.move();
  return {
    /** As clients should call it. */
    url: settings.publicUrl,
    project: new ProjectApi(new Api(platform.localUrl, token), project),
    /** The same project, with the right to set secrets. */
    asOperator,
    /** Says that its sandboxes run without bubblewrap, if they do. */
    caution: platform.shortfall && describeShortfall(platform.shortfall, settings),
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
