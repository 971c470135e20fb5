import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { GO_FD, INFO_FD, type Launcher, limitResources, spawnBubblewrap } from './bubblewrap.ts';
import { holdsOverlays, JailFiles } from './file-system.ts';
import { giveTo } from './folders.ts';
import { JailNetwork, type Emit, unreadSocket } from './jail-network.ts';
import { JailWatchdog } from './jail-watchdog.ts';
import { AF_UNIX, int32s, SOCK_CLOEXEC, SOCK_STREAM, socketpair } from './linux.ts';
import type { JailSpec, Mount } from './messages.ts';
import { removeCopies, withCopies } from './overlay-fallback.ts';
import { ProcessTree } from './process-tree.ts';

const GONE_POLL_MS = 5;

/** Creates a socket pair, sends one end to the worker, and returns the other. */
function channel(type: 'stdio' | 'stderr', emit: Emit): number {
  const ends = int32s(0, 0);
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  emit({ type }, unreadSocket(ends.readInt32LE(0)));
  return ends.readInt32LE(4);
}

/** Makes a mount's folders ready on disk, and resolves to the mounts to make for it. */
async function prepare(part: Mount, user: number): Promise<Mount[]> {
  if (part.type === 'writable' || part.type === 'overlay') await giveTo(user, part.source);
  if (part.type !== 'overlay') return [part];
  await giveTo(user, part.changes);
  if (!holdsOverlays(part)) return await withCopies(part, user);
  await removeCopies(part.changes);
  return [part];
}

/** One program and all that it starts, with files, a network and limits of their own. */
export class Jail {
  readonly #frozenFor = new Set<string>();

  private constructor(
    readonly network: JailNetwork,
    readonly watchdog: JailWatchdog,
    private readonly tree: ProcessTree,
    /** Resolves to the program's exit code when all of its processes are gone. */
    readonly ended: Promise<number>,
  ) {}

  /** `onMade` is called before the program starts. */
  static async launch(
    launcher: Launcher,
    id: number,
    spec: JailSpec,
    emit: Emit,
    onMade: (jail: Jail) => void,
  ): Promise<void> {
    const mounts = (await Promise.all(spec.mounts.map((part) => prepare(part, launcher.user)))).flat();
    using ifFailed = new DisposableStack();
    using always = new DisposableStack();
    const files = ifFailed.adopt(new JailFiles(id, launcher.user), (each) => each.remove());
    always.defer(() => files.detach());
    files.build(mounts, spec.limits.memoryBytes + 4096);
    const network = ifFailed.adopt(new JailNetwork(spec.loopback, emit), (each) => each.close());
    const stdio = always.adopt(channel('stdio', emit), closeSync);
    const stderr = always.adopt(channel('stderr', emit), closeSync);
    const child = network.namespace.within(() =>
      spawnBubblewrap(launcher, files, spec, [stdio, stdio, stderr]),
    );
    ifFailed.defer(() => child.kill('SIGKILL'));
    const exited = once(child, 'exit') as Promise<[number | null, NodeJS.Signals]>;
    const pipes = child.stdio as unknown[];
    const go = (pipes[GO_FD] as Writable).on('error', () => {});
    const [info] = await Promise.all([json(pipes[INFO_FD] as Readable), once(child, 'spawn')]).catch(() => {
      exited.catch(() => {});
      throw new Error('bubblewrap could not make its namespaces');
    });
    const init = (info as { 'child-pid': number })['child-pid'];
    const tree = new ProcessTree(init);
    ifFailed.defer(() => tree.kill());
    limitResources(init, spec.limits);
    ifFailed.move();

    const watchdog = new JailWatchdog(tree, spec, emit);
    const ended = exited.then(async ([code, signal]) => {
      // bubblewrap reports the program's end while the kernel is still killing the rest.
      while (!tree.hasEnded) await sleep(GONE_POLL_MS);
      go.destroy();
      network.close();
      files.remove();
      await watchdog.finish();
      return code ?? 128 + constants.signals[signal];
    });
    onMade(new Jail(network, watchdog, tree, ended));
    go.end('.');
  }

  /** The jail stays frozen while either reason holds. */
  setFrozen(reason: 'idle' | 'lease', isFrozen: boolean): void {
    const wasFrozen = this.#frozenFor.size > 0;
    this.#frozenFor[isFrozen ? 'add' : 'delete'](reason);
    if (wasFrozen !== this.#frozenFor.size > 0) this.tree.signalAll(wasFrozen ? 'SIGCONT' : 'SIGSTOP');
  }

  /** Many programs save their files only when they are asked to end. */
  stop(graceMs: number): void {
    // Without its lease, another process may be writing to its volume.
    if (graceMs === 0 || this.#frozenFor.has('lease')) return this.tree.kill();
    this.setFrozen('idle', false);
    this.tree.signalProgram('SIGTERM');
    const timer = setTimeout(() => this.tree.kill(), graceMs);
    void this.ended.then(() => clearTimeout(timer));
  }
}
