import { randomUUID } from 'node:crypto';
import { TenantLimiter } from '@berth/cluster';
import type { WorkerLink } from '@berth/contracts';
import { TaskStore, rethrowOutage } from '@berth/db';
import { Filters } from '@berth/filters';
import {
  detectIsolation,
  FAULTS,
  isolateRuntime,
  Jails,
  processRuntime,
  type RuntimeOptions,
  SandboxPool,
} from '@berth/sandbox';
import { Builder } from './builds/builder.ts';
import { InputChecker } from './builds/input-checker.ts';
import { Trials } from './builds/trials.ts';
import { CallRunner } from './calls/call-runner.ts';
import { ParkedCalls } from './calls/parked-calls.ts';
import type { WorkerDependencies } from './dependencies.ts';
import { VolumeDownloads } from './files/volume-downloads.ts';
import { Installs } from './files/installs.ts';
import { scratchOf, FolderSweeper } from './files/folder-sweeper.ts';
import { Volumes } from './files/volumes.ts';
import { ColdStarts } from './sandboxes/cold-starts.ts';
import { watchForbiddenProcesses } from './sandboxes/forbidden-processes.ts';
import { laneOfDirectCalls, versionOfLane } from './sandboxes/lanes.ts';
import { StaleSandboxes } from './sandboxes/stale-sandboxes.ts';
import { StateNotices } from './sandboxes/state-notices.ts';
import { TaskRunner } from './tasks/task-runner.ts';
import { CallerAccounts } from './versions/caller-accounts.ts';
import { Environments } from './versions/environments.ts';
import { Programs } from './versions/programs.ts';
import { Versions } from './versions/versions.ts';
import { ScriptSandboxes } from './calls/script-sandboxes.ts';

const DIAGNOSTIC_CHARACTERS = 2000;

export interface Worker extends WorkerLink {
  readonly id: string;
  /** Begins to take jobs. `workers` routes stateful calls to their version's home worker. */
  takeTasks(workers: WorkerLink): void;
  /** Stops the stateful sandboxes of versions that now run on another worker. Their state would be stale if calls came back. */
  retireMoved(isAtHome: (versionId: string) => boolean): void;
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
    [...FAULTS],
  );
  const options: RuntimeOptions = {
    runtimeDir,
    limits: settings.limits,
    egressAllow: settings.egressAllow,
    proxies: settings.proxies,
    onExit(cause) {
      if (cause !== 'stopped') kills[cause]++;
    },
    onCrash(diagnostics) {
      log.warn('a sandbox ended unexpectedly');
      // Tenant code can get its own text into this, so it is not logged by default.
      log.debug({ diagnostics: diagnostics.slice(-DIAGNOSTIC_CHARACTERS) }, "the sandbox's last output");
    },
  };
  const id = randomUUID();
  const jails = new Jails({
    ...isolation,
    scratchDir: scratchOf(settings.filesDir, id),
    onCrash: (diagnostics) => log.error({ diagnostics }, 'the supervisor of processes ended unexpectedly'),
  });
  const privateDirs = [settings.dataDir, runtimeDir];
  const runtimes = {
    isolate: isolateRuntime(options, isolation),
    process: processRuntime({ ...settings, ...options, privateDirs }, jails),
  };
  const notices = new StateNotices(dependencies);
  const pool = new SandboxPool(settings.limits, (sandbox, why) => notices.lost(sandbox, why));
  const versions = new Versions(database.prisma, settings.limits);
  const environments = new Environments(dependencies);
  const accounts = await CallerAccounts.open(dependencies);
  const volumes = new Volumes(dependencies, id, pool, jails);
  const sweeper = new FolderSweeper(dependencies, id, volumes, jails);
  const downloads = new VolumeDownloads(dependencies);
  const programs = new Programs(database.prisma, versions);
  const coldStarts = new ColdStarts(dependencies, runtimes, volumes, programs, environments, accounts);
  const stale = new StaleSandboxes(dependencies, pool, versions, environments);
  const trials = new Trials(pool, settings.limits);
  const installs = new Installs(dependencies);
  const builder = new Builder(dependencies, { runtimes, trials, environments, accounts, versions, installs });
  const checker = new InputChecker(runtimes.isolate, trials);
  const scripts = new ScriptSandboxes(runtimes.isolate, pool, settings.limits);
  const store = new TaskStore(database, settings.limits, cluster, (err) =>
    log.warn({ err }, 'could not queue a task'),
  );
  const parked = new ParkedCalls(id, settings.limits);
  const inFlight = new TenantLimiter(settings.limits, 'worker_calls', 'calls in flight on a worker');
  const calls = new CallRunner(dependencies, {
    pool,
    versions,
    accounts,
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
    build: (request) => builder.build(request).catch(rethrowOutage),
    buildFunction: (request) => builder.buildFunction(request).catch(rethrowOutage),
    exposedServers: (request) => builder.exposedServers(request).catch(rethrowOutage),
    checkInputs: (request) => checker.check(request),
    advanceScript: (request) => scripts.advance(request),
    endScript: async ({ runId }) => scripts.end(runId),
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
        shares_files_with: await sweeper.workersSharingFiles(),
        sandboxes: pool.running.map(({ lane, sandbox, leases, retired }) => ({
          ...sandbox.status,
          project_id: lane.projectId,
          calls: leases,
          retired,
        })),
      },
    ],
    readArchive: (request) => downloads.read(request).catch(rethrowOutage),
    closeArchive: async ({ downloadId }) => downloads.close(downloadId),
    stopWriter: (volume) => volumes.stopWriter(volume),
    withdraw: () => drain(),
    heldSecrets: (code) => heldSecrets(code).catch(rethrowOutage),
  };

  const [retiring, ...fileJobs] = await Promise.all([
    stale.watch(),
    volumes.watch(),
    sweeper.watch(),
    watchForbiddenProcesses(dependencies, pool),
  ]);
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
      const filters = new Filters({
        prisma: database.prisma,
        worker: link,
        tracing: telemetry.tracing,
        limits: settings.limits,
      });
      tasks = new TaskRunner(dependencies, { store, versions, filters, link: { call, dismiss } });
    },
    retireMoved: (isAtHome) =>
      pool.retire(
        (lane) => lane.stateful && !isAtHome(versionOfLane(lane)),
        'the server moved to another worker',
      ),
    drain,
    async close() {
      await Promise.all([drain(), tasks?.close(), retiring.stop(), pool.close(), runtimes.isolate.close()]);
      parked.close();
      downloads.closeAll();
      await Promise.all([notices.close(), ...fileJobs.map((job) => job.stop())]);
      await jails.close();
      await volumes.released();
      await sweeper.leave();
    },
  };
}
