import { randomUUID } from 'node:crypto';
import { Shares } from '@berth/cluster';
import type { WorkerLink } from '@berth/contracts';
import { TaskStore, throwExplained } from '@berth/db';
import { detectIsolation, type SandboxHost, SandboxPool } from '@berth/sandbox';
import { Builder } from './builds/builder.ts';
import { InputChecker } from './builds/input-checker.ts';
import { CallRunner } from './calls/call-runner.ts';
import { ColdStarts } from './calls/cold-starts.ts';
import { Environments } from './calls/environments.ts';
import { laneOfDirectCalls, versionOfLane } from './calls/lanes.ts';
import { ParkedCalls } from './calls/parked-calls.ts';
import { StaleSandboxes } from './calls/stale-sandboxes.ts';
import { StateNotices } from './calls/state-notices.ts';
import { Versions } from './calls/versions.ts';
import type { WorkerDependencies } from './dependencies.ts';
import { TaskRunner } from './tasks/task-runner.ts';

const DIAGNOSTIC_CHARACTERS = 2000;

export interface Worker extends WorkerLink {
  readonly id: string;
  /** Begins to take jobs. `workers` leads to each version's home, which may be this worker. */
  takeTasks(workers: WorkerLink): void;
  /** Ends the stateful sandboxes of other versions, whose state would be stale if their calls came back. */
  keepState(isAtHome: (versionId: string) => boolean): void;
  /** Takes no more jobs, and resolves when the running ones have ended. */
  drain(): Promise<void>;
  /** Ends every sandbox. What still runs in them is `interrupted`. */
  close(): Promise<void>;
}

export async function startWorker(dependencies: WorkerDependencies): Promise<Worker> {
  const { settings, database, cluster, telemetry, runtimeDir } = dependencies;
  const { log, metrics } = telemetry;
  const isolation = await detectIsolation(settings.sandbox);
  if (isolation.shortfall) log.warn(`${isolation.shortfall}, so sandboxes rely on workerd alone`);

  const kills = metrics.countsBy(
    'berth_sandbox_kills_total',
    'Sandboxes that broke a limit or died',
    'cause',
    ['cpu', 'memory', 'heap', 'startup_timeout', 'crash', 'exit'],
  );
  const host: SandboxHost = {
    runtimeDir,
    isolation,
    limits: settings.limits,
    egressAllow: settings.egressAllow,
    onEnded(ending) {
      if (ending !== 'stopped') kills[ending]++;
    },
    onCrash(diagnostics) {
      log.warn('a sandbox ended unexpectedly');
      // Tenant code can get its own text into this, so it is not logged by default.
      log.debug({ diagnostics: diagnostics.slice(-DIAGNOSTIC_CHARACTERS) }, "the sandbox's last output");
    },
  };
  const notices = new StateNotices(dependencies);
  const pool = new SandboxPool(settings.limits, (sandbox, why) => notices.lost(sandbox, why));
  const versions = new Versions(database.prisma, settings.limits);
  const environments = new Environments(dependencies);
  const coldStarts = new ColdStarts(dependencies, host, versions, environments);
  const stale = new StaleSandboxes(dependencies, pool, versions, environments);
  const builder = new Builder(host, pool, environments);
  const checker = new InputChecker(host, pool);
  const id = randomUUID();
  const store = new TaskStore(database, settings.limits, cluster, (err) =>
    log.warn({ err }, 'could not queue a task'),
  );
  const parked = new ParkedCalls(id, settings.limits);
  const inFlight = new Shares(settings.limits, 'worker_calls', 'calls in flight on a worker');
  const calls = new CallRunner(dependencies, {
    host,
    pool,
    versions,
    coldStarts,
    stale,
    notices,
    parked,
    store,
    inFlight,
  });
  let tasks: TaskRunner | undefined;
  let drained: Promise<void> | undefined;
  const drain = () => (drained ??= tasks?.drain() ?? Promise.resolve());
  const heldSecrets: WorkerLink['heldSecrets'] = async (code) => {
    const version = await versions.get(code);
    const held = pool.running
      .filter(({ lane }) => lane.serverId === version.serverId)
      .map(({ sandbox }) => sandbox.environment);
    if (!pool.has(laneOfDirectCalls(version)))
      held.push(await environments.load(await versions.deploymentOf(version)));
    return [...new Set(held.flatMap(({ secretNames }) => secretNames))];
  };
  const link: WorkerLink = {
    build: (request) => builder.build(request).catch(throwExplained),
    buildFunction: (request) => builder.buildFunction(request).catch(throwExplained),
    exposedServers: (request) => builder.exposedServers(request).catch(throwExplained),
    checkInputs: (request) => checker.check(request),
    call: (call, observer) => calls.run(call, observer),
    dismiss: (projectId, name) => parked.dismiss(projectId, name),
    isWarm: (call) => calls.isWarm(call),
    states: async () => [
      {
        id,
        url: null,
        state: drained ? 'draining' : 'active',
        running_tasks: tasks?.running ?? 0,
        most_sandboxes: settings.limits.sandboxes,
        sandboxes: pool.running.map(({ lane, sandbox, users, outdated }) => ({
          ...sandbox.facts,
          project_id: lane.projectId,
          calls: users,
          retired: outdated,
        })),
      },
    ],
    withdraw: () => drain(),
    heldSecrets: (code) => heldSecrets(code).catch(throwExplained),
  };

  const retiring = await stale.watch();
  metrics.gauge('berth_sandboxes', 'Sandboxes that are running', () => pool.size);
  metrics.gauge('berth_calls_in_flight', 'Calls that this worker is running', () => inFlight.used);
  metrics.gauge('berth_calls_parked', 'Calls that wait in a sandbox for an answer', () => parked.size);
  metrics.gauge('berth_tasks_running', 'Tasks that this worker is running', () => tasks?.running ?? 0);

  return {
    ...link,
    id,
    takeTasks(workers) {
      const call: WorkerLink['call'] = async (task, observer) => {
        const { state } = await versions.get(task);
        return await (state === 'stateless' ? link : workers).call(task, observer);
      };
      const dismiss = workers.dismiss.bind(workers);
      tasks = new TaskRunner(dependencies, { store, versions, link: { call, dismiss } });
    },
    keepState: (isAtHome) =>
      pool.retire(
        (lane) => lane.stateful && !isAtHome(versionOfLane(lane)),
        'the server moved to another worker',
      ),
    drain,
    async close() {
      await Promise.all([drain(), tasks?.close(), retiring.stop(), pool.close()]);
      parked.close();
      await notices.close();
    },
  };
}
