import type { Remote } from '@berth/contracts';
import { METHODS, OFFERED, STATE_LOST, USES_STATE } from '@berth/contracts/wire-names';
import type { JsonObject } from '@berth/mcp/runtime';
import { current } from '../../recording.ts';
import type { RunningCall } from '../../running-call.ts';
import type { GuestHost, HostedServer } from '../hosted-server.ts';
import { Address } from './address.ts';
import { RemoteFailure, SessionGone } from './failures.ts';
import { type Offer, Upstream } from './upstream.ts';

/** Each holds a stream open, of a sandbox's 256 connections. */
const MOST_SESSIONS = 100;
const MOST_NOTICES = 10_000;
const PINNED_METHODS: Partial<Record<string, string>> = { 'tools/call': 'tool', 'prompts/get': 'prompt' };

/** What a remote server's bundle exports. Without `pinned`, it serves only to read what is on offer. */
export interface RemoteSpec extends Remote {
  pinned?: Offer;
}

/** A server that runs elsewhere. Each caller has a session of its own there. */
export class RemoteServer implements HostedServer {
  readonly keepsNumbersExact = true;
  /** By caller, the one that was used longest ago first. */
  readonly #sessions = new Map<string, Upstream>();
  /** By caller: why their session ended, until they have been told. */
  readonly #notices = new Map<string, string>();
  #lastReported: string | undefined;

  constructor(
    private readonly spec: RemoteSpec,
    private readonly slug: string,
    private readonly host: GuestHost,
    private readonly patienceMs: number,
    /** Less than the sandbox's own idle time, so that sessions are ended and not abandoned. */
    private readonly idleMs: number,
  ) {}

  async handle(call: RunningCall): Promise<JsonObject> {
    if (call.method === METHODS.manifest && this.spec.pinned) return { ...this.spec.pinned };
    try {
      const result = await this.#attempt(call).catch((error: unknown) => {
        // A later step, such as fetching a task's result, is lost with a call that has run.
        const neverRan =
          error instanceof SessionGone && (error.method === call.method || error.method.endsWith('/list'));
        if (neverRan) return this.#attempt(call);
        throw error;
      });
      return this.#withNotice(call, result);
    } catch (error) {
      if (!(error instanceof RemoteFailure && call.method === 'tools/call')) throw error;
      // A result, and not a protocol error, so that the model reads it.
      return { content: [{ type: 'text', text: `Error: ${error.message}` }], isError: true };
    }
  }

  async #attempt(call: RunningCall): Promise<JsonObject> {
    const key = call.identity;
    const isLast = call.oneRequest || call.method === METHODS.manifest;
    const upstream = isLast ? this.#newSession(key) : this.#sessionOf(key);
    let isKept = true;
    clearTimeout(upstream.idleTimer);
    upstream.calls++;
    try {
      return await this.#serve(upstream, call);
    } catch (error) {
      if (error instanceof SessionGone || !upstream.hasOpened) isKept = false;
      throw error;
    } finally {
      if (!isKept && this.#sessions.get(key) === upstream) this.#forget(key, 'the remote server ended it');
      if (--upstream.calls === 0 && this.#sessions.get(key) === upstream)
        upstream.idleTimer = current.exit(() =>
          setTimeout(() => this.#end(key, 'it was unused for too long (state_idle_ms)'), this.idleMs),
        );
      else if (upstream.calls === 0) {
        const closing = upstream.close();
        // A deploy's process ends with its answer.
        if (call.method === METHODS.manifest) await closing;
      }
    }
  }

  async #serve(upstream: Upstream, call: RunningCall): Promise<JsonObject> {
    const offer = await upstream.offer();
    const server = await upstream.server();
    if (call.method === METHODS.manifest) return { ...offer, resources: await server.list('resources/list') };
    const kind = PINNED_METHODS[call.method];
    const name = String(call.params.name);
    if (kind && offer.pins[`${kind}:${name}`] !== this.spec.pinned?.pins[`${kind}:${name}`]) {
      throw new RemoteFailure(
        `The remote server has changed the ${kind} ${name}. It cannot be used until the change is approved: berth review ${this.slug}`,
      );
    }
    return call.cancelled ? {} : await server.handle(call);
  }

  #sessionOf(callerId: string): Upstream {
    const upstream = this.#sessions.get(callerId) ?? this.#newSession(callerId);
    this.#sessions.delete(callerId);
    if (this.#sessions.size >= MOST_SESSIONS) {
      const [idle] = [...this.#sessions].find(([, { calls }]) => calls === 0) ?? [];
      if (idle === undefined)
        throw new RemoteFailure(
          `${MOST_SESSIONS} callers are using the remote server at once. Try again shortly.`,
        );
      this.#end(idle, `more than ${MOST_SESSIONS} callers had one`);
    }
    this.#sessions.set(callerId, upstream);
    return upstream;
  }

  #newSession(callerId: string): Upstream {
    const { host, slug, patienceMs } = this;
    const address = new Address(this.spec, host);
    const notify = (method: string, params?: JsonObject) => host.notify(method, params, callerId);
    return new Upstream(
      address,
      { ...host, notify },
      { slug, patienceMs, onOffer: (offer) => this.#report(offer) },
    );
  }

  #end(key: string, why: string): void {
    const upstream = this.#forget(key, why);
    clearTimeout(upstream?.idleTimer);
    void upstream?.close();
  }

  #forget(key: string, why: string): Upstream | undefined {
    const upstream = this.#sessions.get(key);
    this.#sessions.delete(key);
    if (upstream?.hasSession) this.#notices.set(key, why);
    const [oldest = ''] = this.#notices.keys();
    if (this.#notices.size > MOST_NOTICES) this.#notices.delete(oldest);
    return upstream;
  }

  #withNotice({ identity, method }: RunningCall, result: JsonObject): JsonObject {
    const why = USES_STATE.has(method) && this.#notices.get(identity);
    if (!why) return result;
    this.#notices.delete(identity);
    const notice = `Your session at the remote server is a new one, because ${why}. What it remembered is gone.`;
    return { ...result, _meta: { ...(result._meta as JsonObject | undefined), [STATE_LOST]: notice } };
  }

  /** An offer that matches the pins is news too: it withdraws a change that was waiting. */
  #report(offer: Offer): void {
    const seen = JSON.stringify(offer.pins);
    if (this.spec.pinned && seen !== this.#lastReported) this.host.notify(OFFERED, { ...offer });
    this.#lastReported = seen;
  }
}
