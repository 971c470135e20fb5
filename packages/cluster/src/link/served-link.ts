import type { Socket } from 'node:net';
import {
  BerthError,
  type CallObserver,
  type FromWorker,
  type Inlet,
  type Notification,
  ToWorker,
  type WorkerCall,
  type WorkerLink,
} from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import type { WebSocket } from 'ws';
import { frameOf, FrameSocket } from './frame-socket.ts';
import type { FrameCipher } from './frame-cipher.ts';

const Frame = frameOf(ToWorker);
const FAULT = new BerthError('internal', "Berth failed; the cause is in a worker's log. Try again.");

type Request = Exclude<ToWorker, { type: 'cancel' | 'feed' }>;
type Controls = Required<Pick<CallObserver, 'signal' | 'inlet'>>;

/** A draining worker still accepts these requests. */
const startsNoWork = (request: Request) =>
  request.type === 'call'
    ? request.call.resume !== undefined
    : request.method === 'dismiss' || request.method === 'states';

/** The worker's end of one other node's link. */
export class ServedLink {
  readonly closed: Promise<void>;
  readonly #frames: FrameSocket<ToWorker, FromWorker>;
  readonly #running = new InFlight<
    number,
    { controller: AbortController; inlet: Inlet; answered: Promise<void> }
  >();
  /** Project ids by parked task. Only the linked node can resume these tasks, so they are dismissed if the link closes. */
  readonly #parkedTasks = new Map<string, string>();
  #state: 'open' | 'draining' | 'leaving' = 'open';

  constructor(
    socket: WebSocket,
    wire: Socket,
    cipher: FrameCipher,
    private readonly worker: WorkerLink,
    private readonly onError: (error: unknown) => void,
  ) {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.closed = promise;
    this.#frames = new FrameSocket(socket, wire, cipher, Frame, {
      message: (message) => this.#receive(message),
      closed: () => {
        for (const { controller } of this.#running.values()) controller.abort();
        for (const [parked, projectId] of this.#parkedTasks) void worker.dismiss(projectId, parked);
        resolve();
      },
    });
  }

  /** Declines new work, and resolves when what has begun is answered. */
  async drain(): Promise<void> {
    if (this.#state === 'open') {
      this.#state = 'draining';
      this.#frames.send({ type: 'draining' });
    }
    while (this.#running.size > 0) await Promise.all(this.#running.values().map((one) => one.answered));
  }

  /** The other end closes the link once it has read everything. */
  async leave(): Promise<void> {
    const drained = this.drain();
    this.#state = 'leaving';
    await drained;
    this.#frames.send({ type: 'goodbye' });
    await this.closed;
  }

  close(): void {
    this.#frames.close();
  }

  #receive(message: ToWorker): void {
    const { id } = message;
    if (message.type === 'cancel') return this.#running.get(id)?.controller.abort();
    if (message.type === 'feed') return this.#running.get(id)?.inlet.feed?.(message.feed);
    if (this.#state === 'leaving' || (this.#state === 'draining' && !startsNoWork(message)))
      return this.#frames.send({ type: 'declined', id });
    const [controller, inlet] = [new AbortController(), {}];
    const answered = this.#answer(message, { signal: controller.signal, inlet });
    this.#running.set(id, { controller, inlet, answered });
  }

  async #answer(request: Request, controls: Controls): Promise<void> {
    const { id } = request;
    try {
      this.#frames.send({ type: 'returned', id, value: await this.#run(request, controls) });
    } catch (error) {
      if (!(error instanceof BerthError)) this.onError(error);
      const { code, message, details } = error instanceof BerthError ? error : FAULT;
      this.#frames.send({ type: 'threw', id, error: { code, message, details } });
    }
    this.#running.delete(id);
  }

  async #run(request: Request, controls: Controls): Promise<unknown> {
    if (request.type === 'call') return await this.#call(request.id, request.call, controls);
    const { method, args } = request;
    if (method === 'dismiss') this.#parkedTasks.delete(args[1] as string);
    return await Reflect.apply(this.worker[method], this.worker, args);
  }

  async #call(id: number, call: WorkerCall, controls: Controls): Promise<unknown> {
    if (call.resume !== undefined) this.#parkedTasks.delete(call.resume);
    const notify = (notification: Notification) => {
      try {
        this.#frames.send({ type: 'notification', id, notification });
      } catch {
        // Tenant code nested it too deeply for JSON, which must not harm other calls.
      }
    };
    const outcome = await this.worker.call(call, { ...controls, notify });
    if (call.task && 'parked' in outcome) this.#parkedTasks.set(outcome.parked, call.projectId);
    const isCutShort =
      this.#state !== 'open' && 'failure' in outcome && outcome.failure.code === 'interrupted';
    return isCutShort && call.task?.repeatable ? { ...outcome, handedOver: true } : outcome;
  }
}
