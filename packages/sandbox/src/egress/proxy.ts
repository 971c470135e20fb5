import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { type Duplex, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { connect as connectTls } from 'node:tls';
import {
  CALL_HEADER,
  CALLER_HEADER,
  EGRESS_CODE_HEADER,
  EGRESS_ERROR_HEADER,
  matchesHost,
  METHOD_HEADER,
  STATEMENT_CUT_OFF,
  TUNNEL_HEADER,
} from '@berth/contracts';
import { forwardConnected } from './connected-requests.ts';
import { Forwarder, type Route, splice } from './forward.ts';
import { type EgressGuard, EgressRefusal } from './guard.ts';
import { httpTarget, type Outbound, type OutboundRecorder, tcpTarget } from './outbound.ts';
import type { EgressPolicy, TablesAccess } from './policy.ts';
import { type PreparedRequest, type Seal, Seals } from './seals.ts';
import { TlsContexts } from './tls-contexts.ts';
import { acceptTunnel } from './tunnel.ts';
import { unbracketed, couldNotReach, tunnelThrough } from './company-proxy.ts';

export interface EgressOptions {
  guard: EgressGuard;
  policy: EgressPolicy;
  maxConnections: number;
  /** Counts a request against the call that it names, if it names one. */
  countRequest(callId: number | undefined): {
    recorder: OutboundRecorder | undefined;
    refusal: string | undefined;
    isRunningTask: () => boolean;
  };
}

/** A connection that a process has made as if there were no proxy. `origin` gives its URL, from a request's Host header. */
export interface DirectConnection {
  socket: Duplex;
  origin: (hostHeader: string | undefined) => string;
}

/** TCP keep-alive, because database pools leave connections idle for longer than firewalls allow. */
const KEEP_ALIVE_MS = 60_000;

type Exchange = (route: Route) => Promise<number | undefined>;

/** What went wrong, in words for the tenant. */
interface Problem {
  type: string;
  message: string;
}

const refusalHeaders = ({ type, message }: Problem) => ({
  [EGRESS_ERROR_HEADER]: encodeURIComponent(message.slice(0, 1000).toWellFormed()),
  [EGRESS_CODE_HEADER]: type,
  'content-type': 'text/plain; charset=utf-8',
  'content-length': String(Buffer.byteLength(message)),
  connection: 'close',
});

/**
 * Applies a method override. HEAD and CONNECT are excluded because their responses differ from a POST's, and
 * TRACE because it echoes sealed values.
 */
function takeMethod(request: IncomingMessage): void {
  const method = request.headers[METHOD_HEADER];
  if (typeof method !== 'string') return;
  delete request.headers[METHOD_HEADER];
  if (request.method === 'POST' && /^(?!(HEAD|CONNECT|TRACE)$)[A-Z][\dA-Z_-]*$/.test(method))
    request.method = method;
}

function refuseSocket(socket: Duplex, problem: Problem): void {
  const headers = Object.entries(refusalHeaders(problem)).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.end(`HTTP/1.1 502 Bad Gateway\r\n${headers.join('')}\r\n${problem.message}`);
}

/**
 * A sandbox's only way out. Each sandbox has its own proxy, so nothing that it sends can claim another's
 * grants. workerd follows redirects itself, and each hop comes here as a new request.
 */
export class EgressProxy {
  readonly #server: Server;
  readonly #tlsContexts: TlsContexts;
  readonly #forwarder: Forwarder;
  #seals: Seals;
  readonly #sockets = new Set<Duplex>();
  readonly #origins = new WeakMap<Duplex, DirectConnection['origin']>();

  constructor(private readonly options: EgressOptions) {
    this.#seals = new Seals(options.policy.seals);
    this.#tlsContexts = new TlsContexts(options.policy.ca);
    this.#forwarder = new Forwarder(this.#tlsContexts);
    // workerd sends no Host header to a proxy, and would fail a request on a connection that we had just closed.
    this.#server = createServer({
      requireHostHeader: false,
      keepAliveTimeout: 0,
      requestTimeout: 0,
      maxHeaderSize: 128 * 1024,
    })
      .on('request', (request, response) => void this.#request(request, response))
      .on('upgrade', (request, socket, head) => void this.#upgrade(request, socket, head))
      .on('connect', (request, socket, head) => void this.#connect(request, socket, head))
      .on('error', () => this.close());
  }

  /** For an isolate, which is configured to use a proxy. */
  listen(socketPath: string): void {
    // Connections just past the limit are told why. Only a flood is dropped unanswered.
    this.#server.maxConnections = 2 * this.options.maxConnections;
    this.#server.on('connection', (socket) => this.track(socket)).listen(socketPath);
  }

  /** Counts a connection, and ends it with the proxy. False if it has been dropped as part of a flood. */
  track(socket: Duplex): boolean {
    this.#sockets.add(
      socket.on('error', () => socket.destroy()).on('close', () => this.#sockets.delete(socket)),
    );
    if (this.#sockets.size > 2 * this.options.maxConnections) socket.destroy();
    return !socket.destroyed;
  }

  /** Reads HTTP requests from it, and passes them on with sealed values filled in. */
  serve({ socket, origin }: DirectConnection): void {
    this.#origins.set(socket, origin);
    this.#server.emit('connection', socket);
  }

  /** Checks and records a TCP connection to `host:port`. Resolves to its far end, or to nothing if that cannot be reached. */
  async open(socket: Duplex, target: string, secure = false): Promise<Socket | undefined> {
    let remote: Socket | undefined;
    await this.#exchange({ socket, headers: {} }, tcpTarget(target), async (route) => {
      remote = await dial(socket, route, secure ? this.#tlsContexts : undefined);
      return undefined;
    });
    return remote;
  }

  /** Records a connection that was refused inside the sandbox. */
  async noteRefusal(target: string): Promise<void> {
    await this.#exchange({ headers: {} }, tcpTarget(target), () => Promise.reject(new Error('ECONNREFUSED')));
  }

  /** For the requests that begin from now on. */
  replaceSeals(seals: Seal[]): void {
    this.#seals = new Seals(seals);
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    this.#forwarder.close();
  }

  async #request(request: IncomingMessage, response: ServerResponse): Promise<void> {
    takeMethod(request);
    const outbound = this.#targetOf(request);
    const { tables } = this.options.policy;
    const problem = await (tables && outbound && `${outbound.url.href}/`.startsWith(`${tables.url}/`)
      ? this.#answerData(tables, Object.assign(request, { url: outbound.url.href }), response)
      : this.#exchange(request, outbound, (route) => this.#forward(request, response, route)));
    if (problem === undefined) return;
    if (response.headersSent) response.destroy();
    else response.writeHead(502, refusalHeaders(problem)).end(problem.message);
  }

  async #forward(request: IncomingMessage, response: ServerResponse, route: Route): Promise<number> {
    const { credentials } = this.options.policy;
    const { prepared } = route;
    if (credentials && prepared.credentials.size > 0)
      return await forwardConnected(this.#forwarder, credentials, { request, response }, route);
    if (!prepared.fillForm || request.method !== 'POST')
      return await this.#forwarder.request(request, response, route);
    const body = prepared.fillForm(await buffer(request));
    prepared.headers['content-length'] = String(body.length);
    const filled = Object.assign(Readable.from([body]), { method: request.method });
    return await this.#forwarder.request(filled, response, route);
  }

  async #prepare(url: URL, headers: IncomingMessage['headers']): Promise<PreparedRequest> {
    const values = new Map<string, string>();
    for (const name of url.protocol === 'tcp:' ? [] : this.#seals.connectionsAt(url))
      values.set(name, (await this.options.policy.credentials?.valueFor(name, url)) ?? '');
    const prepared = this.#seals.prepare(url, headers, headers.upgrade !== undefined, values);
    const { policy } = this.options;
    if (policy.identify && !prepared.followsRedirect)
      prepared.headers[CALLER_HEADER] = await policy.identify(url.origin);
    return prepared;
  }

  /** A direct connection has one fixed destination, whatever its requests name. */
  #targetOf({ socket, method, url, headers }: IncomingMessage): Outbound | undefined {
    const origin = this.#origins.get(socket);
    if (!origin) return httpTarget({ method, url });
    return url?.startsWith('/') ? httpTarget({ method, url: origin(headers.host) + url }) : undefined;
  }

  async #answerData(
    tables: TablesAccess,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<Problem | undefined> {
    const { recorder, refusal, isRunningTask } = this.#countRequest(request);
    if (refusal) return { type: 'egress_refused', message: refusal };
    const mayWait = () => isRunningTask() && !response.destroyed;
    const answer = await tables.answer(request, recorder?.parent, mayWait);
    if (answer.refusal && answer.body.includes(STATEMENT_CUT_OFF)) recorder?.noteLostStatement?.();
    response.writeHead(answer.status, answer.headers).end(answer.body);
    return undefined;
  }

  #countRequest({ headers }: Pick<IncomingMessage, 'headers'>) {
    const hint = headers[CALL_HEADER];
    return this.options.countRequest(hint === undefined ? undefined : Number(hint));
  }

  async #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const tunnelled = request.headers[TUNNEL_HEADER];
    const problem = await (typeof tunnelled === 'string'
      ? this.#exchange(request, tcpTarget(unescape(tunnelled)), async (route) => {
          const remote = await dial(socket, route);
          acceptTunnel({ request, socket, head }, remote, unbracketed(route.url.hostname), this.#tlsContexts);
          return undefined;
        })
      : this.#exchange(request, this.#targetOf(request), (route) =>
          this.#forwarder.upgrade(request, socket, route),
        ));
    if (problem !== undefined) refuseSocket(socket, problem);
  }

  /** Code that bypasses the guest's `node:net` uses workerd's own sockets, which send CONNECT. */
  async #connect(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.unshift(head);
    const problem = await this.#exchange(request, tcpTarget(request.url ?? ''), async (route) => {
      const remote = await dial(socket, route);
      socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      splice(socket, remote);
      return undefined;
    });
    if (problem !== undefined) refuseSocket(socket, problem);
  }

  async #exchange(
    request: Pick<IncomingMessage, 'headers' | 'method'> & { socket?: Duplex },
    outbound: Outbound | undefined,
    exchange: Exchange,
  ): Promise<Problem | undefined> {
    if (!outbound)
      return {
        type: 'ERR_INVALID_URL',
        message: 'the address is neither an http or https URL nor a host and port.',
      };
    const { url } = outbound;
    const { recorder, refusal } = this.#countRequest(request);
    // Past the quota nothing is recorded either, or a loop could fill the trace store with refusals.
    if (refusal) return { type: 'egress_refused', message: refusal };

    const ended = recorder?.outbound(outbound);
    const prepareAgain = () => this.#prepare(url, request.headers);
    let prepared: PreparedRequest | undefined;
    try {
      prepared = await prepareAgain();
      if (ended?.traceparent && !prepared.followsRedirect) prepared.headers.traceparent ??= ended.traceparent;
      const { maxConnections, guard, policy } = this.options;
      if (policy.hosts && !matchesHost(policy.hosts, url))
        throw new EgressRefusal(
          policy.explainRefusal?.(url.host) ??
            `egress to ${url.host} is refused, because it is not among this code's outbound_hosts. To allow it, deploy with that host added (--outbound-host).`,
        );
      if (this.#sockets.size > maxConnections) {
        throw new EgressRefusal(
          `the limit of ${maxConnections} open connections (outbound_connections) is reached. Read or cancel each response body.`,
        );
      }
      const target = await guard.route(url);
      if (request.socket?.destroyed) throw new Error('the sandbox gave up');
      const login = policy.logins && loginFor(policy.logins, outbound);
      if (login) prepared.headers.authorization = login;
      const status = await exchange({ url, target, prepared, prepareAgain });
      policy.onReached?.(url);
      ended?.({ status, notes: [...prepared.notes] });
      return undefined;
    } catch (thrown) {
      const { code, message } = thrown as NodeJS.ErrnoException;
      const error =
        thrown instanceof EgressRefusal
          ? { type: 'egress_refused', message }
          : { type: code ?? 'network_error', message: couldNotReach(url, thrown as Error) };
      ended?.({ error, notes: [...(prepared?.notes ?? [])] });
      return error;
    }
  }
}

/** The longest prefix wins. Only GET and HEAD get a login, so that an install script cannot publish with it. */
function loginFor(logins: Map<string, string>, { method, url }: Outbound): string | undefined {
  if (method !== 'GET' && method !== 'HEAD') return undefined;
  const prefixes = [...logins.keys()].filter((prefix) => url.href.startsWith(prefix));
  return logins.get(prefixes.sort((a, b) => b.length - a.length)[0] ?? '');
}

/** With `tls`, the connection is encrypted, and the host's certificate is checked. */
async function dial(sandbox: Duplex, { url, target }: Route, tls?: TlsContexts): Promise<Socket> {
  const host = unbracketed(url.hostname);
  const tunnel = 'proxy' in target ? await tunnelThrough(target.proxy, url) : undefined;
  if (tunnel && !tls) return tunnel;
  const options = {
    ...('direct' in target ? target.direct : { host, socket: tunnel }),
    port: Number(url.port),
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
    allowHalfOpen: true,
  };
  const servername = isIP(host) ? undefined : host;
  const remote = tls
    ? connectTls({ ...options, servername, secureContext: tls.context() })
    : connect(options);
  sandbox.once('close', () => remote.connecting && remote.destroy(new Error('the sandbox gave up')));
  await once(remote, tls ? 'secureConnect' : 'connect');
  return remote;
}
