import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings, type Settings, SetupError } from '@berth/contracts';
import { workerUrlOf } from '@berth/node/addresses';
import { adminTokenFile } from '@berth/node/keys';
import { startPlatform } from '@berth/node/platform';
import type { Role } from '@berth/node/roles';
import { describeShortfall } from '@berth/node/sandbox-policy';
import { createLogger, type Logger } from '@berth/telemetry';
import { Api, hasStatus, unlessStatus } from '../api/client.ts';
import { stopSignals } from '../terminal/signals.ts';
import { type Demo, DEMO_TENANT, setUpDemo } from './demo.ts';

const DEMO_RETRY_MS = 500;

/** What the reader types to run this copy of Berth. */
function command(): string {
  if (!import.meta.url.includes('/node_modules/@berth/cli/')) return 'bin/berth';
  return process.env.npm_command === 'exec' ? 'npx berth' : 'berth';
}

const workerBanner = (settings: Settings) =>
  `\nBerth is running as a worker. Other nodes reach it at ${workerUrlOf(settings)}.\n`;

function banner(
  { publicUrl, adminToken, dataDir }: Settings,
  demo: Demo | undefined,
  setup: string | undefined,
): string {
  const tokenFile = relative('', adminTokenFile(dataDir));
  const lines = [
    '',
    'Berth is running.',
    '',
    `  Console          ${publicUrl}/console/${demo ? `#token=${demo.ownerToken}` : ''}`,
    `  API reference    ${publicUrl}/docs`,
    `  Management MCP   ${publicUrl}/v1/mcp (lets an agent deploy and debug)`,
    `  Operator token   ${adminToken ? 'BERTH_ADMIN_TOKEN' : `in ${tokenFile.startsWith('..') ? adminTokenFile(dataDir) : tokenFile}`}`,
    '',
  ];
  if (!demo) {
    const first = ["Create the operator's account with this link, which works once:", '', `  ${setup}`, ''];
    return [...lines, ...(setup ? first : [])].join('\n');
  }
  const weather = {
    type: 'http',
    url: demo.serverUrl,
    headers: { Authorization: `Bearer ${demo.clientToken}` },
  };
  return [
    ...lines,
    "The demo tenant runs examples/weather. Paste this into your MCP client's configuration:",
    '',
    JSON.stringify({ mcpServers: { weather } }, null, 2),
    '',
    'To deploy your own server to the demo tenant:',
    '',
    `  ${command()} login ${publicUrl} --token ${demo.ownerToken}`,
    `  ${command()} init my-server && ${command()} deploy my-server`,
    '',
    // The demo's token is printed, and may be given to an agent, so it cannot store keys.
    "To host the servers in your client's configuration, with their keys, sign in as yourself:",
    '',
    ...(setup
      ? [`  Create your account, as the operator and the demo's owner. This link works once:`, `  ${setup}`]
      : []),
    `  ${command()} login ${publicUrl}`,
    `  ${command()} import ~/.cursor/mcp.json`,
    '',
  ].join('\n');
}

/** Undefined once there is an operator. */
async function setupLink(operator: Api, owner_of: string | undefined): Promise<string | undefined> {
  return (await operator.send('POST /v1/setup/links', { query: { owner_of } }).catch(unlessStatus(409)))?.url;
}

/** Deploying takes a worker, which a gateway may have to wait for. Undefined if it is stopped first. */
async function awaitDemo(setUp: () => Promise<Demo>, asked: Promise<void>, log: Logger) {
  const stopped = asked.then(() => true);
  for (let tries = 0; ; tries++) {
    try {
      return await setUp();
    } catch (error) {
      if (!hasStatus(error, 503)) throw error;
      if (tries === 0) log.warn('the demo waits for a worker; start one with `berth start --role worker`');
      if (await Promise.race([stopped, sleep(DEMO_RETRY_MS, false)])) return undefined;
    }
  }
}

export async function start({ role, demo }: { role: Role; demo?: boolean }): Promise<void> {
  if (demo && role === 'worker') throw new SetupError('--demo needs a gateway. Pass it to one of those.');
  const settings = readSettings(process.env);
  const log = createLogger(settings.logLevel);
  // One request's stray rejection must not end every tenant's calls.
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
  const { asked, insisted } = stopSignals();

  const platform = await startPlatform(settings, log, role);
  try {
    const operator = new Api(platform.localUrl, platform.adminToken);
    const made = demo ? await awaitDemo(() => setUpDemo(operator, settings.dataDir), asked, log) : undefined;
    log.info({ url: platform.localUrl, role }, 'listening');
    const text =
      role === 'worker'
        ? workerBanner(settings)
        : banner(settings, made, await setupLink(operator, made && DEMO_TENANT));
    console.log(platform.shortfall ? `${text}\n${describeShortfall(platform.shortfall, settings)}\n` : text);
    const refusal = await Promise.race([asked, platform.refused]);
    if (refusal) throw refusal;
    log.info({ drain_ms: settings.limits.drain_ms }, 'draining; signal again to stop at once');
  } finally {
    await platform.stop(Promise.race([insisted, platform.refused.then(() => {})]));
  }
  log.info('stopped');
}
