import type { Cluster } from '@berth/cluster';
import {
  BerthError,
  CANCELLED,
  channels,
  identityOf,
  interrupted,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import {
  type Attempt,
  type NewTask,
  PrismaClient,
  requestOf,
  ScriptStore,
  type StoredTask,
  retryOnOutage,
  type Transaction,
} from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { CLUSTER, SETTINGS, TELEMETRY, WORKER } from '../../core/dependencies.ts';
import { routeOf } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { argumentsOf, type Call } from '../call.ts';
import type { Outcome } from '../server-call.ts';
import { SeenLabels } from '../tasks/seen-labels.ts';
import { TaskCalls } from '../tasks/task-calls.ts';
import { TaskRecords } from '../tasks/task-records.ts';
import { InnerCalls, type Script } from './inner-calls.ts';
import { ScriptRun } from './script-run.ts';
import type { ScriptParts } from './script-steps.ts';

const SWEEP_MS = 1000;
const ABANDONED_AFTER_MS = 8000;
/** Stops a script that crashes every gateway that runs it. */
const MOST_ATTEMPTS = 50;

const FAULT = interrupted(
  'The script was interrupted by a fault in the platform. Some of its calls may have run.',
);

/** Scripts are tasks that gateways run, because their calls go through the pipeline. If a gateway dies, another resumes them. */
@Injectable()
export class Scripts implements OnModuleDestroy {
  readonly #runs = new Map<string, { run: ScriptRun; ended: Promise<void> }>();
  readonly #parts: ScriptParts;
  readonly #onError = (err: unknown) => this.telemetry.log.warn({ err }, 'could not run a script');
  #isLeaving = false;
  #lastSweptAt = -Infinity;
  #graceUntil = 0;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    @Inject(WORKER) worker: WorkerLink,
    private readonly taskCalls: TaskCalls,
    private readonly live: LiveServers,
    records: TaskRecords,
    calls: InnerCalls,
    seen: SeenLabels,
    jobs: PeriodicJobs,
  ) {
    this.#parts = { settings, worker, calls, seen, store: new ScriptStore(prisma), tasks: records.store };
    jobs.repeat(SWEEP_MS, 'look for abandoned scripts', () => this.#sweep());
  }

  start(call: Call): Promise<Outcome> {
    return this.taskCalls.start({ attempts: 1 }, call, (task) => this.#create(call, task));
  }

  /** Resolves when another gateway can resume each of this gateway's scripts. */
  async handOver(): Promise<void> {
    this.#isLeaving = true;
    await Promise.all(Array.from(this.#runs.values(), ({ run, ended }) => run.handOver().then(() => ended)));
  }

  async onModuleDestroy(): Promise<void> {
    this.#isLeaving = true;
    for (const { run } of this.#runs.values()) run.abandon();
    await Promise.all(Array.from(this.#runs.values(), ({ ended }) => ended));
  }

  async #create(call: Call, task: NewTask): Promise<StoredTask> {
    const state = {
      status: 'running_script',
      attempt: 1,
      heartbeatAt: this.#isLeaving ? new Date(0) : new Date(),
    } as const;
    const stored = await this.#parts.tasks.createUnqueued(task, state, (tx) => this.#checkRoom(tx, task));
    const { server, request, parent, http } = call;
    const { id, projectId, createdAt } = stored;
    const code = String(argumentsOf(call).code);
    if (id === task.id && !this.#isLeaving)
      this.#run({
        id,
        projectId,
        attempt: 1,
        code,
        createdAt,
        lastEvent: 0,
        server,
        caller: request.caller,
        parent,
        http,
      });
    return stored;
  }

  async #checkRoom(tx: Transaction, { tenantId, request }: NewTask): Promise<void> {
    const { limits } = this.#parts.settings;
    const all = await tx.task.findMany({
      where: { tenantId, status: 'running_script' },
      select: { callerId: true },
    });
    const own = all.filter(({ callerId }) => callerId === identityOf(request.caller));
    const passed =
      (own.length > limits.caller_scripts && 'caller_scripts') ||
      (all.length > limits.tenant_scripts && 'tenant_scripts');
    if (passed)
      throw new BerthError(
        'rate_limited',
        `${limits[passed]} scripts are unfinished already (${passed}). Wait for one, or cancel it.`,
        {
          retryAfterSeconds: 5,
        },
      );
  }

  #run(script: Script): void {
    const run = new ScriptRun(script, this.#parts);
    const ended = this.#runToEnd(run)
      .catch(this.#onError)
      .finally(() => this.#runs.delete(script.id));
    this.#runs.set(script.id, { run, ended });
  }

  async #runToEnd(run: ScriptRun): Promise<void> {
    const { script } = run;
    // The next sweep finds a script that was stopped before we subscribed.
    const subscribed = this.cluster.bus.subscribe(channels.taskControl(script.projectId, script.id), () =>
      run.abandon(),
    );
    const reply = await run.run().catch((error: unknown) => {
      this.#onError(error);
      return FAULT;
    });
    void subscribed.then((unsubscribe) => unsubscribe());
    if (reply)
      await retryOnOutage(
        () => this.#parts.tasks.finishScript(script, reply),
        () => this.#isLeaving,
      );
    else await this.#parts.store.heartbeat([script], new Date(0));
    await this.#cancelOrphans();
  }

  async #cancelOrphans(): Promise<void> {
    for (const task of await this.#parts.store.orphans()) await this.#parts.tasks.stop(task, CANCELLED);
  }

  async #sweep(): Promise<void> {
    const { store } = this.#parts;
    const runs = Array.from(this.#runs.values(), ({ run }) => run);
    const ours = runs.length > 0 ? await store.heartbeat(runs.map(({ script }) => script)) : undefined;
    for (const run of runs) if (!ours?.has(run.script.id)) run.abandon();
    await this.#cancelOrphans();
    // No gateway can write heartbeats during a database outage, so allow a grace period after one.
    if (performance.now() - this.#lastSweptAt > ABANDONED_AFTER_MS / 2)
      this.#graceUntil = performance.now() + 3 * SWEEP_MS;
    this.#lastSweptAt = performance.now();
    if (this.#isLeaving) return;
    const silentSince = new Date(performance.now() < this.#graceUntil ? 1 : Date.now() - ABANDONED_AFTER_MS);
    for (const attempt of await store.adopt(silentSince, [...this.#runs.keys()])) await this.#resume(attempt);
  }

  async #resume(attempt: Attempt): Promise<void> {
    const row = await this.prisma.task.findUnique({
      where: { id: attempt.id },
      include: {
        project: { include: { tenant: true } },
        version: { select: { server: { select: { slug: true } } } },
      },
    });
    const server = row && (await this.live.at(routeOf(row.project, row.version.server.slug)));
    if (!row || !server || attempt.attempt > MOST_ATTEMPTS) {
      await this.#parts.tasks.finishScript(attempt, FAULT);
      return;
    }
    const { params, caller } = requestOf(row);
    const { createdAt, lastEvent, traceId, spanId } = row;
    const code = (params.arguments as { code: string }).code;
    this.#run({ ...attempt, code, createdAt, lastEvent, server, caller, parent: { traceId, spanId } });
  }
}
