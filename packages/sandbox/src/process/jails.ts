import { mkdir, mkdtemp } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { BerthError } from '@berth/contracts';
import type { DirectEgress } from '../egress/direct-egress.ts';
import { SupervisorLink } from './supervisor-link.ts';
import type { Destination, JailEvent, JailSpec, JailUsage, Resource } from './supervisor/messages.ts';

export interface JailExit {
  code: number;
  exceeded: Resource | undefined;
}

export interface JailObserver {
  onListening?(at: Destination): void;
  onUsage?(usage: JailUsage): void;
  onExceeded?(resource: Resource): void;
}

/** A launched jail. Its methods never reject: if the jail has ended, `exited` resolves. */
export interface RunningJail {
  /** The program's standard input and output. */
  stdio: Socket;
  stderr: Socket;
  exited: Promise<JailExit>;
  ask(type: 'freeze' | 'thaw' | 'check'): Promise<unknown>;
  stop(graceMs?: number): void;
  dial(to: Destination): Promise<Socket | undefined>;
}

export interface JailsOptions {
  /** The path of bubblewrap. Undefined if it does not work on this host; `shortfall` then says why. */
  bubblewrap: string | undefined;
  shortfall?: string;
  /** On the same disk as installs and volumes. */
  scratchDir: string;
  onCrash(diagnostics: string): void;
}

const cannotRun = (cause: string | undefined) =>
  new BerthError(
    'runtime_unavailable',
    `This worker cannot run processes: ${cause}. They need Linux 5.14 or later and bubblewrap; \`berth doctor\` has the remedy.`,
  );

/** A worker's jails. Their supervisor is started when one is first needed, and again if it dies. */
export class Jails {
  #link: Promise<SupervisorLink> | undefined;
  #isClosed = false;

  constructor(private readonly options: JailsOptions) {}

  /** Rejects with `runtime_unavailable` if no jail can run here. */
  async check(): Promise<void> {
    await this.#supervisor();
  }

  /** Its connections go to `egress`, which is closed with it. */
  async launch(
    spec: Omit<JailSpec, 'loopback'>,
    egress: DirectEgress,
    observer: JailObserver = {},
  ): Promise<RunningJail> {
    const link = await this.#supervisor();
    const streams: Partial<Record<'stdio' | 'stderr', Socket>> = {};
    const exit = Promise.withResolvers<JailExit>();
    let exceeded: Resource | undefined;
    const hear = (event: JailEvent & { jail: number }, socket: Socket | undefined): unknown => {
      switch (event.type) {
        case 'stdio':
        case 'stderr':
          return (streams[event.type] = socket);
        case 'connection':
          return socket && egress.accept(socket, event.to.host, event.to.port);
        case 'loopback_refused':
          return egress.noteRefusal(event.to.host, event.to.port);
        case 'lookup':
          return egress
            .lookUp(event.name, event.record)
            .then((answers) =>
              link.ask({ type: 'records', jail: event.jail, question: event.question, answers }),
            )
            .catch(() => {});
        case 'listening':
          return observer.onListening?.(event.at);
        case 'usage':
          return observer.onUsage?.(event.usage);
        case 'exceeded':
          exceeded = event.resource;
          return observer.onExceeded?.(exceeded);
        case 'exit':
          egress.close();
          return exit.resolve({ code: event.code, exceeded });
      }
    };
    const jail = await link.launch({ ...spec, loopback: egress.loopback }, hear).catch((error) => {
      for (const stream of Object.values(streams)) stream.destroy();
      throw new BerthError('startup_failed', `The sandbox could not be made: ${(error as Error).message}.`);
    });
    return {
      ...(streams as Required<typeof streams>),
      exited: exit.promise,
      ask: (type) => link.ask({ type, jail }).catch(() => {}),
      stop: (graceMs = 0) => void link.ask({ type: 'stop', jail, graceMs }).catch(() => {}),
      dial: (to) => link.ask({ type: 'dial', jail, to }).catch(() => undefined),
    };
  }

  /** A temporary folder for a jail. Disposing of the result removes it. */
  async scratch(): Promise<{ path: string } & AsyncDisposable> {
    await mkdir(this.options.scratchDir, { recursive: true, mode: 0o700 });
    const path = await mkdtemp(join(this.options.scratchDir, 's'));
    // A folder that cannot be removed now is removed with the worker's other leftovers.
    return { path, [Symbol.asyncDispose]: () => this.remove(path).catch(() => {}) };
  }

  async remove(path: string): Promise<void> {
    await (await this.#supervisor()).ask({ type: 'remove', path });
  }

  /** Every jail is frozen in `ms` unless this is called again, even if the worker itself hangs. */
  async keepAlive(ms: number): Promise<void> {
    await (await this.#supervisor()).ask({ type: 'keep_alive', ms });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#link?.catch(() => undefined))?.close();
  }

  #supervisor(): Promise<SupervisorLink> {
    if (this.#isClosed) return Promise.reject(new BerthError('unavailable', 'This worker is shutting down.'));
    return (this.#link ??= this.#start().catch((error: unknown) => {
      this.#link = undefined;
      throw error;
    }));
  }

  async #start(): Promise<SupervisorLink> {
    const { bubblewrap, shortfall } = this.options;
    if (!bubblewrap) throw cannotRun(shortfall);
    if (!['x64', 'arm64'].includes(process.arch)) throw cannotRun(`its processor is ${process.arch}`);
    const link = await SupervisorLink.start(bubblewrap).catch(({ message }: Error) => {
      throw cannotRun(message);
    });
    void link.ended.then((output) => {
      this.#link = undefined;
      if (!this.#isClosed) this.options.onCrash(output);
    });
    return link;
  }
}
