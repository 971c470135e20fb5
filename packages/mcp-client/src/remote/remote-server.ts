import type { Remote } from '@berth/contracts';
import { METHODS, OFFERED, STATE_LOST, USES_STATE } from '@berth/contracts/wire-names';
import type { JsonObject } from '@berth/mcp/runtime';
import { isRefusal, neverRan, NoReply, SessionGone } from '../protocol/failures.ts';
import type { ClientCall, ClientHost } from '../protocol/host.ts';
import { Address } from './address.ts';
import { Health } from './health.ts';
import { type Offer, RemoteSession } from './session.ts';

/** Each holds a stream open, of a sandbox's 256 connections. */
const MOST_SESSIONS = 100;
const HTTP_FAILURE = 'berth/http';
const MOST_NOTICES = 10_000;
const PINNED_METHODS: Partial<Record<string, string>> = { 'tools/call': 'tool', 'prompts/get': 'prompt' };

/** What a remote server's bundle exports. Without `pinned`, it serves only to read what is on offer. */
export interface RemoteSpec extends Remote {
  pinned?: Offer;
}

/** A server that runs elsewhere. Each caller has a session of its own there. */
export class RemoteServer {
  readonly keepsNumbersExact = true;
  /** By caller, the one that was used longest ago first. */
  readonly #sessions = new Map<string, RemoteSession>();
  /** By caller: why their session ended, until they have been told. */
  readonly #notices = new Map<string, string>();
  #lastReported: string | undefined;
  readonly #health: Health;

  constructor(
    private readonly spec: RemoteSpec,
    private readonly slug: string,
    private readonly host: ClientHost,
    private readonly timeoutMs: number,
    /** Less than the sandbox's own idle time, so that sessions are ended and not abandoned. */
    private readonly idleMs: number,
  ) {
    this.#health = new Health(host);
  }

  async handle(call: ClientCall): Promise<JsonObject> {
    if (call.method === METHODS.manifest && this.spec.pinned) return { ...this.spec.pinned };
    try {
      const result = await this.#attempt(call).catch((error: unknown) => {
        if (neverRan(error, call.method)) return this.#attempt(call);
        throw error;
      });
      const notice = this.#takeNotice(call);
      return notice
        ? { ...result, _meta: { ...(result._meta as JsonObject | undefined), [STATE_LOST]: notice } }
        : result;
    } catch (error) {
      if (isRefusal(error)) {
        const notice = this.#takeNotice(call);
        if (notice) error.message += `\n${notice}`;
      }
      if (!(error instanceof NoReply && call.method === 'tools/call')) throw error;
      // A result, and not a protocol error, so that the model reads it.
      const content = [{ type: 'text', text: `Error: ${error.message}` }];
      return { content, isError: true, ...(error.data && { _meta: { [HTTP_FAILURE]: error.data } }) };
    }
  }

  async #attempt(call: ClientCall): Promise<JsonObject> {
    const key = call.identity;
    const isLast = call.oneRequest || call.method === METHODS.manifest;
    const session = isLast ? this.#newSession(key) : this.#sessionOf(key);
    let isKept = true;
    clearTimeout(session.idleTimer);
    session.calls++;
    try {
      const result = await this.#serve(session, call);
      this.#health.answered();
      return result;
    } catch (error) {
      if (!call.cancelled) this.#health.failed(error, session.hasOpened);
      if (error instanceof SessionGone || !session.hasOpened) isKept = false;
      throw error;
    } finally {
      if (!isKept && this.#sessions.get(key) === session) this.#forget(key, 'the remote server ended it');
      if (--session.calls === 0 && this.#sessions.get(key) === session)
        session.idleTimer = this.host.outsideCalls(() =>
          setTimeout(() => this.#end(key, 'it was unused for too long (state_idle_ms)'), this.idleMs),
        );
      else if (session.calls === 0) {
        const closing = session.close();
        // A deploy's process ends with its answer.
        if (call.method === METHODS.manifest) await closing;
      }
    }
  }

  async #serve(session: RemoteSession, call: ClientCall): Promise<JsonObject> {
    const { offer, changed } = await session.reading();
    const server = await session.server();
    if (call.method === METHODS.manifest) {
      const warnings = [...offer.warnings];
      return { ...offer, resources: await server.listUnlessRefused('resources/list', warnings), warnings };
    }
    const kind = PINNED_METHODS[call.method];
    const name = String(call.params.name);
    if (kind && changed.has(`${kind}:${name}`)) {
      throw new NoReply(
        `The remote server has changed the ${kind} ${name}. It cannot be used until the change is approved: berth review ${this.slug}`,
      );
    }
    return call.cancelled ? {} : await server.handle(call);
  }

  #sessionOf(callerId: string): RemoteSession {
    const session = this.#sessions.get(callerId) ?? this.#newSession(callerId);
    this.#sessions.delete(callerId);
    if (this.#sessions.size >= MOST_SESSIONS) {
      const [idle] = [...this.#sessions].find(([, { calls }]) => calls === 0) ?? [];
      if (idle === undefined)
        throw new NoReply(`${MOST_SESSIONS} callers are using the remote server at once. Try again shortly.`);
      this.#end(idle, `more than ${MOST_SESSIONS} callers had one`);
    }
    this.#sessions.set(callerId, session);
    return session;
  }

  #newSession(callerId: string): RemoteSession {
    const { host, slug, timeoutMs } = this;
    const address = new Address(this.spec, host);
    const notify = (method: string, params?: JsonObject) => host.notify(method, params, callerId);
    return new RemoteSession(
      address,
      { ...host, notify },
      { slug, timeoutMs, pinned: this.spec.pinned, onOffer: (offer) => this.#report(offer) },
    );
  }

  #end(key: string, why: string): void {
    const session = this.#forget(key, why);
    clearTimeout(session?.idleTimer);
    void session?.close();
  }

  #forget(key: string, why: string): RemoteSession | undefined {
    const session = this.#sessions.get(key);
    this.#sessions.delete(key);
    if (session?.hasSession) this.#notices.set(key, why);
    const [oldest = ''] = this.#notices.keys();
    if (this.#notices.size > MOST_NOTICES) this.#notices.delete(oldest);
    return session;
  }

  #takeNotice({ identity, method }: ClientCall): string | undefined {
    const why = USES_STATE.has(method) && this.#notices.get(identity);
    if (!why) return undefined;
    this.#notices.delete(identity);
    return `Your session at the remote server is a new one, because ${why}. What it remembered is gone.`;
  }

  /** An offer that matches the pins is news too: it withdraws a change that was waiting. */
  #report(offer: Offer): void {
    const seen = JSON.stringify(offer.pins);
    if (this.spec.pinned && seen !== this.#lastReported) this.host.notify(OFFERED, { ...offer });
    this.#lastReported = seen;
  }
}
