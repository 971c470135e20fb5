import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Limits, type Settings, SetupError } from '@berth/contracts';
import which from 'which';
import { WORKERD } from './program.ts';

export const CONTROL_FD = 3;
/** bubblewrap writes the sandbox's pid to it. Without bubblewrap, it is the pipe of `KILL_WITH_PARENT`. */
export const WRAPPER_FD = 4;
/** Far above what the watchdog lets a sandbox's output file reach. */
const OUTPUT_FILE_BYTES = 256 * 1024 * 1024;

/** The programs that this host has for confining a sandbox. */
export interface Isolation {
  bubblewrap: string | undefined;
  prlimit: string | undefined;
  nice: string | undefined;
  /** Why there is no bubblewrap. */
  shortfall?: string;
}

const SYSTEM_LIBRARIES = ['/lib', '/lib64', '/usr/lib', '/usr/lib64'].flatMap((path) => [
  '--ro-bind-try',
  path,
  path,
]);
const CONFINEMENT = [
  ['--unshare-all', '--die-with-parent', '--new-session', '--clearenv', '--cap-drop', 'ALL'],
  SYSTEM_LIBRARIES,
  ['--ro-bind', WORKERD, '/workerd', '--proc', '/proc', '--dev', '/dev'],
].flat();

/** Without bubblewrap, a shell waits on a pipe from us, and kills the sandbox's process group when it closes. */
const KILL_WITH_PARENT = `(read -r _ <&${WRAPPER_FD}; kill -9 0) >/dev/null 2>&1 ${CONTROL_FD}>&- & exec "$@" ${WRAPPER_FD}<&-`;

const find = async (program: string) => (await which(program, { nothrow: true })) ?? undefined;

async function tryBubblewrap(path: string | undefined): Promise<string | undefined> {
  if (!path) return 'bubblewrap (bwrap) is not installed';
  return promisify(execFile)(path, [...CONFINEMENT, '/workerd', '--version']).then(
    () => undefined,
    (error: { stderr?: string }) => `bubblewrap cannot run here (${error.stderr?.trim()})`,
  );
}

export async function detectIsolation(mode: Settings['sandbox']): Promise<Isolation> {
  const [bubblewrap, prlimit, nice] = await Promise.all(['bwrap', 'prlimit', 'nice'].map(find));
  const shortfall = mode === 'off' ? 'BERTH_SANDBOX is off' : await tryBubblewrap(bubblewrap);
  if (shortfall && mode === 'strict') throw new SetupError(`BERTH_SANDBOX is strict, but ${shortfall}.`);
  return { bubblewrap: shortfall ? undefined : bubblewrap, prlimit, nice, shortfall };
}

/** The command that runs workerd in `directory`, on a config that it reads from stdin. */
export function sandboxCommand(
  { bubblewrap, prlimit, nice }: Isolation,
  directory: string,
  limits: Limits,
): string[] {
  const serve = ['serve', '--binary', '-', '--experimental', `--control-fd=${CONTROL_FD}`];
  // The kernel's limits apply if the watchdog reacts too late.
  const data = Math.max(1024, 2 * limits.resident_mb) * 1024 * 1024;
  return [
    // When cores are short, the gateway and the database go first.
    ...(nice ? [nice, '-n', '5'] : []),
    ...(prlimit ? [prlimit, `--data=${data}`, `--fsize=${OUTPUT_FILE_BYTES}`, '--core=0'] : []),
    ...(bubblewrap
      ? [
          bubblewrap,
          ...CONFINEMENT,
          '--bind',
          directory,
          '/sandbox',
          '--chdir',
          '/sandbox',
          '--info-fd',
          `${WRAPPER_FD}`,
          '/workerd',
        ]
      : ['/bin/sh', '-c', KILL_WITH_PARENT, 'sh', WORKERD]),
    ...serve,
  ];
}
