import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { openCluster, type Repeating } from '@berth/cluster';
import { type DataApi, type Settings, SetupError } from '@berth/contracts';
import { ProjectData } from '@berth/data';
import { openDatabase } from '@berth/db';
import { makeDurableDirectory } from '@berth/db/durable-files';
import { type Logger, openTelemetry } from '@berth/telemetry';
import { startProbeServer, startWorker } from '@berth/worker';
import { localUrlOf, workerUrlOf } from './addresses.ts';
import { tuneGarbageCollection } from './garbage-collection.ts';
import { loadKeys, saveAdminToken } from './keys.ts';
import { joinCluster, singleNode } from './membership.ts';
import type { Role } from './roles.ts';
import { openRuntimeDir } from './runtime-dir.ts';
import { announceExposure, checkIsolation, exposureOf, watchExposure } from './sandbox-policy.ts';

/** For the replies of calls that were interrupted at the end of a drain. */
const LAST_REPLIES_MS = 2000;

export interface Platform {
  /** This process's own address, which may differ from the public URL. */
  localUrl: string;
  adminToken: string;
  /** Why its sandboxes run without bubblewrap, if they do. */
  shortfall: string | undefined;
  /** Resolves if the node must stop at once. */
  refused: Promise<SetupError>;
  /** Lets work under way finish, for up to `drain_ms` or until `hurry` resolves, then closes everything. */
  stop(hurry?: Promise<void>): Promise<void>;
}

/** Loads the data API on first use, since many nodes never need it. */
function onDemand(open: () => Promise<DataApi>): DataApi {
  let opened: Promise<DataApi> | undefined;
  return { answer: async (request) => (await (opened ??= open())).answer(request) };
}

/** Starts a gateway, a worker or both in this process. This is the one place where the parts are put together. */
export async function startPlatform(settings: Settings, log: Logger, role: Role = 'all'): Promise<Platform> {
  const { dataDir, redisUrl, redisPrefix } = settings;
  if (role !== 'all' && !redisUrl) {
    throw new SetupError(
      `--role ${role} needs DATABASE_URL and REDIS_URL, by which nodes find each other. Set both, or leave --role out.`,
    );
  }
  tuneGarbageCollection();
  const shortfall = role === 'gateway' ? undefined : await checkIsolation(settings);
  await makeDurableDirectory(dataDir).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot use the data directory ${dataDir} (${error.code}). Set BERTH_DATA_DIR.`);
  });
  await using parts = new AsyncDisposableStack();
  const closing = <T extends { close(): Promise<void> }>(part: T) => parts.adopt(part, () => part.close());
  const logAs = (message: string) => (err: unknown) => log.error({ err }, message);

  const { path: runtimeDir } = parts.use(await openRuntimeDir());
  const onError = logAs('database error');
  const [database, gatewayCode] = await Promise.all([
    openDatabase({
      url: settings.databaseUrl,
      pooledUrl: settings.pooledDatabaseUrl,
      dataDir,
      runtimeDir,
      reserveMb: settings.limits.disk_reserve_mb,
      onError,
    }).then(closing),
    // The gateway's code loads while the embedded database starts. A worker-only node skips it, to save time and memory.
    role === 'worker' ? undefined : import('@berth/gateway'),
  ]);
  const { prisma } = database;
  const { keys, sealer, linkKey, tablesKey } = await loadKeys(settings, database, log);
  const refused = Promise.withResolvers<SetupError>();
  const stopping = (chore: Repeating) => parts.defer(() => chore.stop());
  if (redisUrl && role !== 'worker' && exposureOf(settings))
    stopping(await announceExposure(prisma, onError));
  if (redisUrl && shortfall && settings.sandbox === 'auto')
    stopping(await watchExposure(prisma, shortfall, { stop: refused.resolve, onError }));
  const cluster = closing(
    await openCluster({
      redisUrl,
      redisPrefix,
      postgres: database.connection,
      onError: logAs('queue or bus error'),
    }),
  );
  const telemetry = closing(await openTelemetry(database, log, settings.collector));
  const tables = closing(
    new ProjectData({
      settings,
      prisma,
      runtimeDir,
      key: tablesKey,
      onError: logAs("error in projects' tables"),
    }),
  );
  const shared = { settings, keys, sealer, database, tables, cluster, telemetry };
  const data = onDemand(async () => (await import('@berth/gateway/data-api')).openDataApi(shared));
  // Once bubblewrap is known to work, the worker must never run without it.
  const sandbox = shortfall ? settings.sandbox : 'strict';
  const forWorker = {
    settings: { ...settings, sandbox },
    database,
    sealer,
    data,
    cluster,
    telemetry,
    runtimeDir,
  };
  const worker = role === 'gateway' ? undefined : closing(await startWorker(forWorker));
  const { registry } = cluster;
  const membership = registry
    ? closing(
        await joinCluster({
          registry,
          key: linkKey,
          telemetry,
          worker,
          workerUrl: workerUrlOf(settings),
          spreadCalls: settings.limits.spread_calls,
        }),
      )
    : singleNode(worker);
  const { workers } = membership;

  async function openGateway({ startGateway }: typeof import('@berth/gateway')) {
    if (!settings.adminToken) await saveAdminToken(dataDir, keys.adminToken);
    const consoleDir = dirname(fileURLToPath(import.meta.resolve('@berth/console/dist/index.html')));
    return await startGateway({ ...shared, data, worker: workers, consoleDir });
  }
  const gateway = gatewayCode && (await openGateway(gatewayCode));
  const front = closing(gateway ?? (await startProbeServer(forWorker)));
  await membership.offer(front.server);
  worker?.takeTasks(workers);

  const running = parts.move();
  return {
    localUrl: localUrlOf(settings),
    adminToken: keys.adminToken,
    shortfall,
    refused: refused.promise,
    async stop(hurry = new Promise(() => {})) {
      await Promise.race([gateway?.giveNotice(), hurry]);
      const deadline = Promise.race([hurry, sleep(settings.limits.drain_ms, undefined, { ref: false })]);
      // The worker still takes jobs meanwhile: an open request may be waiting for a task.
      const answered = front.drain();
      const served = membership.drain();
      await Promise.race([answered, deadline]);
      await Promise.race([Promise.all([worker?.drain(), served]), deadline]);
      await Promise.all([worker?.close(), membership.closeLinks()]);
      await membership.close();
      await Promise.race([answered, sleep(LAST_REPLIES_MS, undefined, { ref: false })]);
      await running.disposeAsync();
    },
  };
}
