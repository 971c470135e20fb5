import { type ChildProcess, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, globSync } from 'node:fs';
import { chown, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const START_TIMEOUT_MS = 60_000;

export class ServiceError extends Error {}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first directory that holds all the programs. Debian keeps servers off a user's PATH. */
export function directoryOf(programs: string[], debianPackage: string): string {
  const newestFirst = globSync('/usr/lib/postgresql/*/bin').sort((a, b) =>
    b.localeCompare(a, 'en', { numeric: true }),
  );
  const directory = [...(process.env.PATH ?? '').split(delimiter), ...newestFirst, '/usr/sbin'].find(
    (candidate) => programs.every((program) => isExecutable(join(candidate, program))),
  );
  if (directory) return directory;
  throw new ServiceError(
    `Cannot find ${programs.join(' and ')}. Install it: apt-get install ${debianPackage}`,
  );
}

/** Database servers refuse to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync('/usr/bin/id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

/** Makes a directory that holds `files`, and returns the options for running a server in it. */
export async function serverHome(cleanup: AsyncDisposableStack, name: string, files: Record<string, string>) {
  const user = serverUser();
  const { path } = cleanup.use(await mkdtempDisposable(join(tmpdir(), `berth-${name}-`)));
  for (const [file, text] of Object.entries(files)) await writeFile(join(path, file), text, { mode: 0o600 });
  if (user)
    for (const file of ['.', ...Object.keys(files)]) await chown(join(path, file), user.uid, user.gid);
  return { ...user, cwd: path, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
}

const hasEnded = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

/** Resolves when the server prints `ready`. The server ends with `cleanup`. */
export async function startServer(
  cleanup: AsyncDisposableStack,
  [program, ...args]: [string, ...string[]],
  { ready, stop, ...options }: SpawnOptions & { ready: RegExp; stop: NodeJS.Signals },
): Promise<ChildProcess> {
  const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  cleanup.defer(async () => {
    if (!hasEnded(server) && server.kill(stop)) await once(server, 'exit');
  });
  let output = '';
  await new Promise<void>((resolve, reject) => {
    const fail = () => reject(new ServiceError(`${program} did not start.\n${output}`));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk: Buffer) => {
        output = (output + chunk.toString()).slice(-8192);
        if (ready.test(output)) resolve();
      });
    }
    server.once('error', reject).once('close', fail);
    setTimeout(fail, START_TIMEOUT_MS).unref();
  });
  return server;
}

/** A server that can be taken away, and that comes back on the same port and files. */
export interface Restartable {
  /** Undefined once it has ended. */
  pid(): number | undefined;
  restart(meanwhile: () => Promise<unknown>): Promise<void>;
}

export async function startRestartable(
  cleanup: AsyncDisposableStack,
  command: Parameters<typeof startServer>[1],
  options: Parameters<typeof startServer>[2],
): Promise<Restartable> {
  let life = new AsyncDisposableStack();
  cleanup.defer(() => life.disposeAsync());
  let server = await startServer(life, command, options);
  return {
    pid: () => (hasEnded(server) ? undefined : server.pid),
    async restart(meanwhile) {
      await life.disposeAsync();
      life = new AsyncDisposableStack();
      await meanwhile().finally(async () => (server = await startServer(life, command, options)));
    },
  };
}
