// Not on demand: after a stat of a socket, which sandboxes cause, Node 24 can fail to resolve a linked package.
import open from 'open';
import type { ProjectApi } from '../api/client.ts';
import { openSource } from '../deploy/project-release.ts';
import type { ServerOptions } from '../deploy/settings.ts';
import { note, print, table } from '../terminal/output.ts';
import { stopSignals } from '../terminal/signals.ts';
import { step } from '../terminal/steps.ts';
import { describeTrace } from '../traces/describe-trace.ts';
import { followTraces } from '../traces/follow.ts';
import { DevSecrets } from './dev-secrets.ts';
import { Reloader } from './reloader.ts';
import { SourceWatcher } from './source-watcher.ts';

export interface DevOptions extends ServerOptions {
  port?: number;
  /** Whether to open the inspector in a browser. Only `inspect` sets it. */
  open?: boolean;
}

/** What clients ask by themselves. It would bury the calls. */
const ROUTINE = /^(initialize|ping|server\/discover|subscriptions\/listen|logging\/setLevel|.*\/list)$/;

async function printCalls(project: ProjectApi, signal: AbortSignal): Promise<void> {
  for await (const trace of followTraces(project, { filters: {}, history: Infinity, signal })) {
    if (trace.status !== 'ok' || !ROUTINE.test(trace.method)) print(describeTrace(trace));
  }
}

export async function dev(path: string, options: DevOptions, usualPort: number): Promise<void> {
  // A wrong path or flag is reported before the slow start.
  const { root } = openSource(path, options);

  const stopping = new AbortController();
  const stopped = stopSignals().asked.then(() => stopping.abort());
  await using platform = await step('Starting a private platform', async () => {
    const { choosePort, startPrivatePlatform } = await import('./private-platform.ts');
    return await startPrivatePlatform(await choosePort(options.port, usualPort));
  });
  if (stopping.signal.aborted) return;

  await using watcher = await SourceWatcher.start(root);
  const secrets = new DevSecrets(platform.asOperator);
  const reloader = new Reloader(platform.project, secrets, path, options, (inputs) =>
    watcher.include(inputs),
  );
  await reloader.reload();

  const { token } = platform.project;
  const isInspecting = options.open !== undefined;
  const view = isInspecting ? `projects/${platform.project.project.id}/inspector` : '';
  const link = `${platform.url}/console/${view}#token=${token}`;
  print(
    table([
      [isInspecting ? 'Inspector' : 'Console', link],
      ['Token', `${token} (for tools that need scopes)`],
    ]),
    '',
  );
  if (platform.caution) note(platform.caution);
  note('Watching for saves. Press Ctrl-C to stop.');
  if (options.open)
    await open(link).catch(() => note('No browser could be started. Open the link yourself.'));

  async function reloadOnSave(): Promise<void> {
    for (;;) {
      await Promise.race([watcher.nextChange(), stopped]);
      if (stopping.signal.aborted) return;
      await reloader.reload();
    }
  }
  await Promise.all([printCalls(platform.project, stopping.signal), reloadOnSave()]);
}
