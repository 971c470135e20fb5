import { type ChildProcess, spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import {
  type FromSupervisor,
  type JailEvent,
  type JailSpec,
  type Request,
  USER_UNDER_ROOT,
} from './supervisor/messages.ts';

const MAIN = fileURLToPath(new URL('./supervisor/main.js', import.meta.url));
const [INFO_FD, MAPPED_FD] = [4, 5];
const OUTPUT_CHARACTERS = 2000;
/** As a shell reports a process that was killed. */
export const KILLED = 137;

export type JailListener = (event: JailEvent & { jail: number }, socket: Socket | undefined) => void;

/** The supervisor is root in its namespace. To the host it is whoever runs Berth. */
async function mapUsers(pid: number, jailUser: number): Promise<void> {
  const map = (own: number | undefined) => `0 ${own} 1\n${jailUser ? `${jailUser} ${jailUser} 1\n` : ''}`;
  await writeFile(`/proc/${pid}/uid_map`, map(process.getuid?.()));
  if (!jailUser) await writeFile(`/proc/${pid}/setgroups`, 'deny');
  await writeFile(`/proc/${pid}/gid_map`, map(process.getgid?.()));
}

/** The worker's end of the link to one supervisor process. It is not used again once that has ended. */
export class SupervisorLink {
  /** Resolves to the supervisor's last output when it exits. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #pending = new Map<number, PromiseWithResolvers<Socket | undefined>>();
  readonly #jails = new Map<number, JailListener>();
  #lastId = 0;

  /** Rejects with the cause if this host cannot run one. */
  static async start(bubblewrap: string): Promise<SupervisorLink> {
    const jailUser = process.getuid?.() === 0 ? USER_UNDER_ROOT : 0;
    const confinement = [
      ['--unshare-user', '--unshare-net', '--die-with-parent', '--cap-add', 'ALL', '--dev-bind', '/', '/'],
      ['--chdir', '/', '--info-fd', `${INFO_FD}`, '--userns-block-fd', `${MAPPED_FD}`],
    ].flat();
    const node = [process.execPath, '--max-semi-space-size=2', MAIN, bubblewrap, `${jailUser}`];
    // Detached, so that Ctrl-C does not reach the process and calls can finish during a drain.
    const child = spawn(bubblewrap, [...confinement, ...node], {
      env: { PATH: process.env.PATH },
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe', 'pipe'],
    });
    const link = new SupervisorLink(child);
    const pipes = child.stdio as unknown[];
    const mapped = (pipes[MAPPED_FD] as Writable).on('error', () => {});
    const ready = new Promise((resolve) => child.once('message', resolve));
    try {
      const info = await json(pipes[INFO_FD] as Readable).catch(() => undefined);
      if (info) await mapUsers((info as { 'child-pid': number })['child-pid'], jailUser);
      mapped.end('.');
      await Promise.race([ready, link.ended.then((output) => Promise.reject(new Error(output.trim())))]);
      return link;
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  private constructor(child: ChildProcess) {
    this.#child = child;
    let output = '';
    child.stderr?.on(
      'data',
      (part: Buffer) => (output = `${output}${part.toString()}`.slice(-OUTPUT_CHARACTERS)),
    );
    child.on('error', ({ message }) => (output += message));
    child.on('message', (message: FromSupervisor, socket?: Socket) => this.#hear(message, socket));
    this.ended = new Promise((resolve) => child.once('close', resolve)).then(() => {
      for (const { reject } of this.#pending.values()) reject(new Error('its supervisor has ended'));
      for (const jail of this.#jails.keys()) this.#hear({ type: 'exit', code: KILLED, jail }, undefined);
      return output;
    });
  }

  /** Resolves to the jail's id. Unless it rejects, `exit` is the last event. */
  async launch(spec: JailSpec, listener: JailListener): Promise<number> {
    const jail = ++this.#lastId;
    this.#jails.set(jail, listener);
    await this.ask({ type: 'launch', jail, spec }).catch((error: unknown) => {
      this.#jails.delete(jail);
      throw error;
    });
    return jail;
  }

  ask(request: Request): Promise<Socket | undefined> {
    const id = ++this.#lastId;
    const pending = Promise.withResolvers<Socket | undefined>();
    this.#pending.set(id, pending);
    this.#child.send({ ...request, id }, (error) => error && pending.reject(error));
    return pending.promise.finally(() => this.#pending.delete(id));
  }

  /** Kills whatever still runs. */
  async close(): Promise<void> {
    this.#child.kill('SIGKILL');
    for (const pipe of this.#child.stdio.slice(INFO_FD)) pipe?.destroy();
    await this.ended;
  }

  #hear(message: FromSupervisor, socket: Socket | undefined): void {
    // The socket has no error listener yet, and an unhandled error would crash the worker.
    socket?.on('error', () => socket.destroy());
    if (message.type === 'ready') return;
    if (message.type === 'reply') {
      const pending = this.#pending.get(message.id);
      return message.error === undefined
        ? pending?.resolve(socket)
        : pending?.reject(new Error(message.error));
    }
    const listener = this.#jails.get(message.jail);
    if (message.type === 'exit') this.#jails.delete(message.jail);
    if (listener) listener(message, socket);
    else socket?.destroy();
  }
}
