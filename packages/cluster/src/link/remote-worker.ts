import {
  BerthError,
  type CallObserver,
  FromWorker,
  LINK_PATH,
  type Reply,
  type Round,
  type ToWorker,
  type WorkerAddress,
  type WorkerCall,
  type WorkerLink,
  type WorkerMethod,
} from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import { WebSocket } from 'ws';
import { frameOf, FrameSocket, SOCKET_OPTIONS } from './frame-socket.ts';
import { PROOF_HEADER, startHandshake } from './handshake.ts';

const DIAL_MS = 3000;
const Frame = frameOf(FromWorker);

/** The worker gave no answer. Unless the request `mayHaveBegun`, it is safe to send to another. */
export class NoAnswerError extends Error {
  constructor(readonly mayHaveBegun: boolean) {
    super('The worker gave no answer.');
  }
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
  observer: CallObserver | undefined;
}

/** One connection to another node's worker. It is not used again once it has closed. */
export class RemoteWorker implements WorkerLink {
  state: 'dialling' | 'open' | 'draining' | 'closed' = 'dialling';
  failure: string | undefined;
  readonly #socket: WebSocket;
  readonly #dialled = Promise.withResolvers<void>();
  readonly #pending = new InFlight<number, Pending>();
  #frames: FrameSocket<FromWorker, ToWorker> | undefined;
  #lastId = 0;

  constructor(
    readonly address: WorkerAddress,
    key: Buffer,
    private readonly onChange: () => void,
  ) {
    const { authorization, accept } = startHandshake(key, address);
    const socket = new WebSocket(address.url + LINK_PATH, {
      ...SOCKET_OPTIONS,
      headers: { authorization },
      handshakeTimeout: DIAL_MS,
      // WebSocket masking only protects proxies from browser pages. A mask of zero skips the work.
      generateMask: (mask) => mask.fill(0),
    });
    this.#socket = socket;
    socket.on('error', ({ message }) => {
      if (this.state !== 'dialling') return;
      this.failure ??= message;
      this.#enter('closed');
    });
    socket.once('upgrade', ({ headers, socket: wire }) => {
      const cipher = accept(headers[PROOF_HEADER]);
      if (!cipher) {
        this.failure = 'it did not show that it holds the master key';
        return socket.terminate();
      }
      socket.once('open', () => {
        this.#frames = new FrameSocket(socket, wire, cipher, Frame, {
          message: (message) => this.#receive(message),
          closed: (unsent) => this.#lose(unsent),
        });
        this.#enter('open');
      });
    });
  }

  readonly build = this.#remote('build');
  readonly buildFunction = this.#remote('buildFunction');
  readonly exposedServers = this.#remote('exposedServers');
  readonly checkInputs = this.#remote('checkInputs');
  readonly advanceScript = this.#remote('advanceScript');
  readonly endScript = this.#remote('endScript');
  readonly dismiss = this.#remote('dismiss');
  readonly isWarm = this.#remote('isWarm');
  readonly heldSecrets = this.#remote('heldSecrets');
  readonly readArchive = this.#remote('readArchive');
  readonly closeArchive = this.#remote('closeArchive');
  readonly stopWriter = this.#remote('stopWriter');
  readonly states = this.#remote('states');
  readonly withdraw = this.#remote('withdraw');

  call(call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    return this.#ask({ type: 'call', id: ++this.#lastId, call }, observer);
  }

  close(): void {
    this.#socket.terminate();
  }

  #remote<M extends WorkerMethod>(method: M): WorkerLink[M] {
    return (...args: unknown[]) => this.#ask<never>({ type: 'request', id: ++this.#lastId, method, args });
  }

  async #ask<T>(message: ToWorker, observer?: CallObserver): Promise<T> {
    if (this.state === 'dialling') await this.#dialled.promise;
    const frames = this.#frames;
    if (!frames || this.state === 'closed') throw new NoAnswerError(false);
    const { id } = message;
    frames.send(message);
    const answered = new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, observer }));
    const cancel = () => frames.send({ type: 'cancel', id });
    if (observer?.signal.aborted) cancel();
    observer?.signal.addEventListener('abort', cancel);
    if (observer?.inlet) observer.inlet.feed = (feed) => frames.send({ type: 'feed', id, feed });
    try {
      return (await answered) as T;
    } finally {
      observer?.signal.removeEventListener('abort', cancel);
    }
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case 'notification':
        return this.#pending.get(message.id)?.observer?.notify(message.notification);
      case 'returned':
        return this.#take(message.id)?.resolve(message.value);
      case 'threw': {
        const { code, message: detail, details } = message.error;
        return this.#take(message.id)?.reject(new BerthError(code, detail, details));
      }
      case 'declined':
        return this.#take(message.id)?.reject(new NoAnswerError(false));
      case 'draining':
        return this.#enter('draining');
      case 'goodbye':
        this.#enter('closed');
        for (const id of this.#pending.keys()) this.#take(id)?.reject(new NoAnswerError(false));
        return this.close();
    }
  }

  #lose(unsent: ToWorker[]): void {
    this.#enter('closed');
    const neverLeft = new Set(
      unsent.flatMap(({ type, id }) => (type === 'cancel' || type === 'feed' ? [] : [id])),
    );
    for (const id of this.#pending.keys()) this.#take(id)?.reject(new NoAnswerError(!neverLeft.has(id)));
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }

  #enter(state: RemoteWorker['state']): void {
    if (this.state === 'closed') return;
    this.state = state;
    this.#dialled.resolve();
    this.onChange();
  }
}
