import { BerthError, identityOf, type RuntimeName, type WorkerCall } from '@berth/contracts';
import type { Runtime, Sandbox } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';
import { type Durations, endSpan, failureOf } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Volumes } from '../files/volumes.ts';
import type { CallerAccounts } from '../versions/caller-accounts.ts';
import type { Environments } from '../versions/environments.ts';
import type { Programs } from '../versions/programs.ts';
import type { RunnableVersion } from '../versions/versions.ts';
import { serverEventPublisher } from './server-events.ts';
import { SpanRecorder } from './span-recorder.ts';

/** Starts a version's sandbox, as a span of the call that needed it. */
export class ColdStarts {
  readonly #durations: Durations;

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly runtimes: Record<RuntimeName, Runtime>,
    private readonly volumes: Volumes,
    private readonly programs: Programs,
    private readonly environments: Environments,
    private readonly accounts: CallerAccounts,
  ) {
    this.#durations = dependencies.telemetry.metrics.durationsBy(
      'berth_cold_start_duration_seconds',
      'Starting a sandbox for a call',
      'outcome',
      ['ok', 'failed'],
    );
  }

  async start(version: RunnableVersion, call: WorkerCall): Promise<Sandbox> {
    const { projectId, parent, request } = call;
    const { tracing } = this.dependencies.telemetry;
    const { limits } = this.dependencies.settings;
    const span = tracing.start('cold start', { role: 'cold_start', projectId, parent });
    const startedAt = performance.now();
    let scrubber: Scrubber | undefined;
    // A caller whose identity lasts one request could never use their files again.
    const keepsFiles =
      version.runtime === 'process' && (version.state === 'shared' || !request.caller.oneRequest);
    const claiming = keepsFiles ? this.volumes.claim(version, request.caller) : undefined;
    claiming?.catch(() => {});
    try {
      const stored = this.programs.load(version);
      // Avoids an unhandled rejection if loading the program fails first.
      stored.deployment.catch(() => {});
      const sandbox = await this.runtimes[version.runtime].start(stored.program, async () => {
        const deployment = await stored.deployment;
        const ofVersion = await this.environments.load(deployment);
        const environment =
          version.state === 'per_caller'
            ? this.accounts.bind(ofVersion, deployment, request.caller)
            : ofVersion;
        ({ scrubber } = environment);
        const { tenantId, kind, slug, cpuMs, state } = version;
        return {
          tenantId,
          volume: await claiming,
          // A per-caller process uses its caller's revision. A shared one uses 2025, which serves both.
          opening: version.modernStdio && state === 'per_caller' && !request.legacy ? 'modern' : 'legacy',
          kind,
          slug,
          environment,
          cpuMs,
          holdsState: state !== 'stateless',
          startupRecorder: new SpanRecorder(tracing, call, version, span, limits, () => environment.scrubber),
          onNotification:
            kind === 'function'
              ? undefined
              : serverEventPublisher(this.dependencies, version, identityOf(request.caller)),
        };
      });
      (await claiming)?.giveTo(sandbox);
      this.#durations.observe('ok', (performance.now() - startedAt) / 1000);
      endSpan(span);
      return sandbox;
    } catch (error) {
      void claiming?.then(
        (volume) => volume.release(),
        () => {},
      );
      this.#durations.observe('failed', (performance.now() - startedAt) / 1000);
      const message = error instanceof BerthError ? error.message : '';
      endSpan(span, failureOf({ failure: { code: 'startup_failed', message } }, scrubber));
      throw error;
    }
  }
}
