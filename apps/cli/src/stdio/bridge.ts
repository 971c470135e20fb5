import { PassThrough, Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
  type StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { tokenFor } from '../account/credentials.ts';
import { readLogin } from '../account/saved-login.ts';
import { httpTransport, Refusal, serverUrl } from '../calls/http-transport.ts';
import { unwrapNumbers, wrappingNumbers } from '../calls/wrapped-numbers.ts';
import { CliError, messageOf } from '../errors.ts';
import { warn } from '../terminal/output.ts';

/** For requests that were piped in just before the end of input. Clients wait about two seconds for an exit. */
const LAST_ANSWERS_MS = 1500;
const CHECK_MS = 20;

interface OpenRequest {
  request: JSONRPCRequest;
  stream: AbortController;
}

const isModern = ({ params }: JSONRPCRequest) => params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined;

/** Passes messages on as they are, so the client and the server settle the protocol between them. */
class Relay {
  readonly #open = new Map<RequestId, OpenRequest>();
  /** HTTP requests can overtake each other, and those that follow `initialize` need its session. */
  #handshake: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: Transport,
    private readonly server: StreamableHTTPClientTransport,
  ) {}

  async answerWhatIsOpen(): Promise<void> {
    const deadline = performance.now() + LAST_ANSWERS_MS;
    do await sleep(CHECK_MS);
    while (this.#open.size > 0 && performance.now() < deadline);
  }

  fromClient(message: JSONRPCMessage): void {
    const sent = this.#handshake.then(() =>
      'method' in message && 'id' in message ? this.#request(message) : this.#tell(message),
    );
    if ('method' in message && message.method === 'initialize') this.#handshake = sent;
  }

  fromServer(message: JSONRPCMessage): void {
    if (!('method' in message) && message.id !== undefined) {
      const method = this.#open.get(message.id)?.request.method;
      if (!this.#open.delete(message.id)) return;
      const version = 'result' in message && message.result.protocolVersion;
      if (method === 'initialize' && typeof version === 'string') this.server.setProtocolVersion(version);
    }
    // It fails only when the client has gone, and that ends the bridge.
    this.client.send(message).catch(() => {});
  }

  async #request(request: JSONRPCRequest): Promise<void> {
    const open = { request, stream: new AbortController() };
    this.#open.set(request.id, open);
    // Every request gets an answer, or the client would wait for ever.
    const fail = (cause: unknown) => {
      if (this.#open.get(request.id) !== open) return;
      const error = {
        code: INTERNAL_ERROR,
        ...(cause instanceof Refusal && cause.rpcError),
        message: messageOf(cause),
      };
      warn(`${request.method}: ${error.message}`);
      this.fromServer({ jsonrpc: '2.0', id: request.id, error });
    };
    await this.server
      .send(request, {
        requestSignal: open.stream.signal,
        onRequestStreamEnd: () => fail(new CliError('The connection closed before the server answered.')),
      })
      .catch(fail);
  }

  async #tell(message: JSONRPCMessage): Promise<void> {
    const isCancellation = 'method' in message && message.method === 'notifications/cancelled';
    const cancelled = isCancellation ? this.#open.get(message.params?.requestId as RequestId) : undefined;
    if (cancelled) this.#open.delete(cancelled.request.id);
    // Over HTTP, 2026-07-28 cancels by closing the stream, and the older revisions by this notification.
    if (!isCancellation || (cancelled && !isModern(cancelled.request))) {
      await this.server.send(message).catch((error: unknown) => warn(messageOf(error)));
    }
    cancelled?.stream.abort();
  }
}

/** Runs until the client closes our standard input. */
export async function bridge(address: string, headers: string[] | undefined): Promise<void> {
  const url = serverUrl(address);
  const server = httpTransport(url, tokenFor(url, process.env, readLogin), headers);
  // The transport would stop answering as soon as its input ended.
  const lines = Readable.from(wrappingNumbers(process.stdin));
  const output = new Writable({
    decodeStrings: false,
    write: (line: string, _encoding, done) => process.stdout.write(unwrapNumbers(line), done),
  });
  const client = new StdioServerTransport(lines.pipe(new PassThrough(), { end: false }), output);
  const relay = new Relay(client, server);
  const closed = Promise.withResolvers<void>();
  Object.assign(client, {
    onmessage: (message) => relay.fromClient(message),
    onerror: () => warn('Skipped a line of input that is not a JSON-RPC message.'),
    onclose: closed.resolve,
  } satisfies Partial<Transport>);
  server.onmessage = (message) => relay.fromServer(message);

  await server.start();
  await client.start();
  await Promise.race([closed.promise, finished(lines).then(() => relay.answerWhatIsOpen())]);
  process.stdin.destroy();
  lines.on('error', () => {});
  await server.terminateSession().catch(() => {});
  await server.close();
}
