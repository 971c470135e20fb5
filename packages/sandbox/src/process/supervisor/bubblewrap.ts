import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import type { JailFiles } from './file-system.ts';
import { JAIL_FILTER } from './filters.ts';
import { int64s, prlimit } from './linux.ts';
import { JAIL_USER, type JailLimits, type JailSpec } from './messages.ts';

const [ARGUMENTS_FD, FILTER_FD] = [3, 4];
/** bubblewrap writes the id of the jail's first process here. */
export const INFO_FD = 5;
/** The program starts when this is written to. */
export const GO_FD = 6;

const GB = 1024 ** 3;
const OPEN_FILES = 4096;
const [FILE_SIZE, DATA, CORE, THREADS, FILES] = [1, 2, 4, 6, 7];

export interface Launcher {
  bubblewrap: string;
  /** The user that jails run as, as the supervisor knows it. */
  user: number;
}

/** `stdio` holds the program's three descriptors. The network is the calling thread's. */
export function spawnBubblewrap(
  { bubblewrap, user }: Launcher,
  files: JailFiles,
  { command, cwd, env }: JailSpec,
  stdio: number[],
): ChildProcess {
  const options = [
    ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ['--uid', JAIL_USER, '--gid', JAIL_USER, '--hostname', 'sandbox', '--cap-drop', 'ALL'],
    ['--die-with-parent', '--new-session', '--seccomp', FILTER_FD, '--info-fd', INFO_FD, '--block-fd', GO_FD],
    ['--bind', files.root, '/', '--proc', '/proc', '--dev', '/dev', '--chdir', cwd],
    ['--bind', `${files.scratch}/tmp`, '/tmp', '--bind', `${files.scratch}/shm`, '/dev/shm'],
    ['--remount-ro', '/dev', '--clearenv'],
    // Not in bubblewrap's own environment, where LD_PRELOAD would run outside the jail, nor where `ps` shows them.
    ...Object.entries(env).map(([name, value]) => ['--setenv', name, value]),
  ].flat();
  if (options.some((option) => String(option).includes('\0')))
    throw new Error('a variable holds a NUL character, which no process can be given');
  using closing = new DisposableStack();
  const descriptors = [`${options.join('\0')}\0`, JAIL_FILTER].map((content) =>
    closing.adopt(openSync(files.file(content), 'r'), closeSync),
  );
  return spawn(bubblewrap, ['--args', String(ARGUMENTS_FD), '--', ...command], {
    ...(user !== 0 && { uid: user, gid: user }),
    env: {},
    cwd: '/',
    stdio: [...stdio, ...descriptors, 'pipe', 'pipe'],
  });
}

/** Kernel limits, in case the watchdog reacts too late. They are above the watchdog's, so that it can usually name the cause. */
export function limitResources(pid: number, { memoryBytes, threads, diskBytes }: JailLimits): void {
  const lower = (resource: number, most: number) => {
    const present = int64s(0, 0);
    prlimit(pid, resource, null, present);
    const value = Math.min(most, Number(present.readBigUInt64LE(8)));
    prlimit(pid, resource, int64s(value, value), null);
  };
  lower(THREADS, 2 * threads);
  lower(FILE_SIZE, Math.max(diskBytes + 4096, memoryBytes));
  // Runtimes reserve far more than they use.
  lower(DATA, Math.max(8 * GB, 4 * memoryBytes));
  lower(FILES, OPEN_FILES);
  lower(CORE, 0);
  // When CPU or memory is short, the jail loses first.
  setPriority(pid, 10);
  writeFileSync(`/proc/${pid}/oom_score_adj`, '1000');
}
