import { BerthError, identityOf, type WorkerCall } from '@berth/contracts';
import { unpackText } from '@berth/db';
import { Sandbox, type SandboxHost } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';
import { type Durations, endSpan, failureOf } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Environments } from './environments.ts';
import { broadcaster } from './server-events.ts';
import { SpanWitness } from './span-witness.ts';
import type { RunnableVersion, Versions } from './versions.ts';

/** Starts a version's sandbox, as a span of the call that needed it. */
export class ColdStarts {
  readonly #durations: Durations;

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly host: SandboxHost,
    private readonly versions: Versions,
    private readonly environments: Environments,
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
    const span = tracing.start('cold start', { role: 'cold_start', projectId, parent });
    const startedAt = performance.now();
    let scrubber: Scrubber | undefined;
    try {
      const stored = this.versions.codeOf(version);
      const code = stored.then((each) => each.code);
      const isFunction = version.kind === 'function';
      const sandbox = await Sandbox.start(this.host, code, async () => {
        const { packedMap, deployment } = await stored;
        const [environment, sourceMap] = await Promise.all([
          this.environments.load(deployment),
          unpackText(packedMap),
        ]);
        ({ scrubber } = environment);
        return {
          sourceMap,
          environment,
          kind: isFunction ? 'function' : 'server',
          slug: version.slug,
          cpuMs: version.cpuMs,
          holdsState: version.state !== 'stateless',
          startup: new SpanWitness(
            tracing,
            call,
            version,
            span,
            this.host.limits,
            () => environment.scrubber,
          ),
          onNotification: isFunction
            ? () => {}
            : broadcaster(this.dependencies, version, identityOf(request.caller)),
        };
      });
      this.#durations.observe('ok', (performance.now() - startedAt) / 1000);
      endSpan(span);
      return sandbox;
    } catch (error) {
      this.#durations.observe('failed', (performance.now() - startedAt) / 1000);
      const message = error instanceof BerthError ? error.message : '';
      endSpan(span, failureOf({ failure: { code: 'startup_failed', message } }, scrubber));
      throw error;
    }
  }
}
