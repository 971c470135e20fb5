import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@berth/contracts';
import type pg from 'pg';
import { NoRoomToStart, storageFull } from '../full-disk.ts';
import { type Condition, HeartbeatWatch } from './heartbeat.ts';

const RETRY_MS = 1000;
const STUCK_MS = 20_000;

/** The process exited without reporting a reason. */
class Crashed extends SetupError {}

/** In the data directory. It names the socket's directory, for a backup or a check of a running database. */
export const ADDRESS_FILE = 'postgres.address';

export const connectionAt = (socketDir: string) =>
  ({
    host: socketDir,
    port: 5432,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
  }) satisfies pg.PoolConfig;

export type ChildReport = { ready: true } | { ready: false; reason: string; isFull: boolean };

interface Options {
  dataDir: string;
  runtimeDir: string;
  /** It runs tenants' statements, which may never end or may take all memory. */
  isUntrusted?: boolean;
  /** The free space to leave on its disk. None by default. */
  reserveMb?: number;
  /** It is killed after this long without a heartbeat. Tenants' statements have their own timeout instead. */
  stuckMs?: number;
  onError: (error: Error) => void;
}

function watchHeartbeat(
  child: ChildProcess,
  { isUntrusted, stuckMs = STUCK_MS, onError }: Options,
): HeartbeatWatch {
  return new HeartbeatWatch(child.stdout as Readable, isUntrusted ? Infinity : stuckMs, {
    stuck() {
      if (!child.killed)
        onError(new Error(`The embedded database made no progress for ${stuckMs} ms; ending it.`));
      child.kill('SIGKILL');
    },
    full: () => onError(storageFull()),
  });
}

/** Runs PGlite in a child process, so that queries never block ours, and starts it again if it dies or is stuck. */
export async function startEmbeddedDatabase(options: Options) {
  const [dataDir, runtimeDir] = [resolve(options.dataDir), resolve(options.runtimeDir)];
  let child: ChildProcess;
  let ended!: Promise<string>;
  let watch: HeartbeatWatch | undefined;
  const stopping = new AbortController();

  async function launch(): Promise<void> {
    // Detached, so that Ctrl-C does not reach it: it must outlive our drain. It exits when its IPC channel closes.
    child = fork(
      new URL('./main.js', import.meta.url),
      [dataDir, runtimeDir, String(options.reserveMb ?? 0), ...(options.isUntrusted ? ['untrusted'] : [])],
      {
        detached: true,
        // For tests, whose many short-lived databases would spend half their CPU on optimising WebAssembly.
        execArgv: process.env.PGLITE_UNOPTIMISED ? ['--liftoff-only'] : [],
        env: {},
        stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      },
    );
    ended = once(child, 'exit').then(([code, signal]) => String(signal ?? code), String);
    const report = await new Promise<ChildReport>((settle, reject) => {
      child.once('message', (message) => settle(message as ChildReport)).once('error', reject);
      // Not `exit`, which can arrive before the message that gives the reason.
      child.once('disconnect', () => reject(new Crashed('The embedded database ended while starting.')));
    });
    if (!report.ready) throw new (report.isFull ? NoRoomToStart : SetupError)(report.reason);
    watch = watchHeartbeat(child, options);
  }

  async function keepAlive(): Promise<void> {
    const { signal } = stopping;
    for (;;) {
      const cause = await ended;
      if (signal.aborted) return;
      options.onError(new Error(`The embedded database ended (${cause}); starting it again.`));
      await launch().catch(async (error: Error) => {
        if (signal.aborted) return;
        options.onError(error);
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      });
    }
  }

  // Node 24's V8 sometimes aborts while freeing WebAssembly code, which happens on a first start.
  await launch().catch(async (error: Error) => {
    if (!(error instanceof Crashed)) throw error;
    options.onError(
      new Error(`The embedded database ended (${await ended}) while starting; trying once more.`),
    );
    await launch();
  });
  // A tenant's statement can crash an untrusted database. Its only client then starts a new one.
  const keptAlive = options.isUntrusted ? ended : keepAlive();
  return {
    connection: connectionAt(runtimeDir),
    condition: (): Condition => watch?.condition ?? 'away',
    stop: async (): Promise<void> => {
      stopping.abort();
      if (child.connected) child.disconnect();
      await keptAlive;
    },
    /** The only way to stop a statement. What was committed stays. */
    kill: async (): Promise<void> => {
      stopping.abort();
      child.kill('SIGKILL');
      await keptAlive;
    },
  };
}
