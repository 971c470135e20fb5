import { CALLER_META } from '@berth/contracts/wire-names';
import { withPlainNumbers } from '@berth/exact-json';
import { canBeAsked, checkCanBeAsked, type JsonObject, McpError, type Question } from '@berth/mcp/runtime';
import { type Connection, MODERN, type RpcMessage, VERSION_KEY } from './connection.ts';
import { INTERNAL_ERROR, METHOD_NOT_FOUND, SessionGone } from './failures.ts';
import type { ClientCall, ClientHost } from './host.ts';

const QUESTIONS = ['elicitation/create', 'sampling/createMessage', 'roots/list'];
/** The specification says 404 for a session that has ended. Servers say so with any status, and many words. */
const isAboutSession = (error: unknown) =>
  error instanceof McpError &&
  /session|initiali[sz]|no transport/i.test(`${error.message} ${JSON.stringify(error.data)}`);

export const TASKS_EXTENSION = 'io.modelcontextprotocol/tasks';
export const CLIENT = { name: 'berth', version: '1' };
/** A session is opened once, for all callers, so it declares all that any of them might do. */
export const CLIENT_CAPABILITIES = {
  elicitation: { form: {}, url: {} },
  sampling: { tools: {} },
  roots: {},
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};

const isEmpty = (object: JsonObject) => Object.keys(object).length === 0;

interface Pending extends PromiseWithResolvers<JsonObject> {
  call: ClientCall | undefined;
}

export interface RequestOptions {
  /** The request reports its progress there, asks its questions there, and is cancelled with it. */
  call?: ClientCall;
  /** Ends a request that belongs to no call. */
  until?: Promise<void>;
  headers?: Record<string, string>;
  /** Declares the Tasks extension, for a tool that insists on it. */
  knowsTasks?: boolean;
}

/** The client's half of JSON-RPC. Callers' ids and progress tokens never reach the server, so they cannot collide. */
export class Peer {
  isModern = false;
  /** Whether the handshake is over. */
  isOpen = false;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;

  constructor(
    private readonly connection: Connection,
    private readonly host: ClientHost,
    private readonly onNotification: (
      method: string,
      params: JsonObject,
      call: ClientCall | undefined,
    ) => void,
  ) {
    connection.onMessage = (message) => this.#receive(message);
  }

  /** Goes through a 2026-07-28 server's input rounds, whose state so never leaves the sandbox. */
  async request(method: string, params: JsonObject = {}, options: RequestOptions = {}): Promise<JsonObject> {
    let result: JsonObject;
    try {
      result = await this.#exchange(method, params, options);
    } catch (error) {
      throw (await this.#hasLostSession(error)) ? new SessionGone(method) : error;
    }
    // A question keeps the server's key, unless that was used before: its earlier answer would be given again.
    const used = new Set<string>();
    const keyFor = (key: string) => (used.has(key) ? crypto.randomUUID() : (used.add(key), key));
    while (result.resultType === 'input_required') {
      const asked = Object.entries((result.inputRequests ?? {}) as Record<string, Question>);
      const answers = await Promise.all(
        asked.map(async ([key, question]) => [key, await this.ask(question, options.call, keyFor(key))]),
      );
      const again = { inputResponses: Object.fromEntries(answers), requestState: result.requestState };
      result = await this.#exchange(method, { ...params, ...again }, options);
    }
    const { resultType: _resultType, ...rest } = result;
    return rest;
  }

  notify(method: string, params?: JsonObject): Promise<void> {
    return this.connection.send({ jsonrpc: '2.0', method, ...(params && { params }) });
  }

  /** A tool's own error may speak of a session too, and that call has run. A ping tells the two apart. */
  async #hasLostSession(error: unknown): Promise<boolean> {
    if (!this.isOpen || !this.connection.hasSession || !isAboutSession(error)) return false;
    return (
      error instanceof SessionGone || (await this.#exchange('ping', {}, {}).then(() => false, isAboutSession))
    );
  }

  async #exchange(
    method: string,
    params: JsonObject,
    { call, until, headers, knowsTasks }: RequestOptions,
  ): Promise<JsonObject> {
    const id = ++this.#lastId;
    const pending = { ...Promise.withResolvers<JsonObject>(), call };
    const abandoned = Promise.withResolvers<void>();
    const abandon = () => {
      if (!this.#pending.has(id)) return;
      abandoned.resolve();
      this.notify('notifications/cancelled', { requestId: id }).catch(() => {});
      // A server sends no reply to a request that was cancelled.
      pending.resolve({});
    };
    this.#pending.set(id, pending);
    const _meta = {
      ...(params._meta as JsonObject | undefined),
      ...this.#envelope(call, knowsTasks),
      ...(call && { progressToken: id }),
      ...(this.host.tellsCaller && call && { [CALLER_META]: call.caller }),
    };
    // Strict servers refuse what is empty, because the SDK's client does not send it.
    const sent = isEmpty(_meta) ? params : { ...params, _meta };
    this.connection
      .send(
        { jsonrpc: '2.0', id, method, ...(!isEmpty(sent) && { params: sent }) },
        { abandoned: abandoned.promise, headers },
      )
      .catch(pending.reject);
    call?.onCancel(abandon);
    void until?.then(abandon);
    try {
      return await pending.promise;
    } finally {
      this.#pending.delete(id);
    }
  }

  #envelope(call: ClientCall | undefined, knowsTasks = false): JsonObject {
    if (!this.isModern) return {};
    // Tasks are the platform's business, so the server is not told that a caller knows them.
    const extensions = { ...CLIENT_CAPABILITIES.extensions, ...(knowsTasks && { [TASKS_EXTENSION]: {} }) };
    return {
      [VERSION_KEY]: MODERN,
      'io.modelcontextprotocol/clientCapabilities': {
        ...(call ? call.capabilities : CLIENT_CAPABILITIES),
        extensions,
      },
      'io.modelcontextprotocol/clientInfo': CLIENT,
      'io.modelcontextprotocol/logLevel': 'debug',
    };
  }

  #receive({ id, method, params = {}, result = {}, error }: RpcMessage): void {
    if (method === undefined) {
      // Some servers turn an id into text.
      const pending = this.#pending.get(Number(id));
      return error
        ? pending?.reject(new McpError(error.code, error.message, error.data))
        : pending?.resolve(result);
    }
    if (id !== undefined) return void this.#answer(id, method, params);
    if (method !== 'notifications/progress') return this.onNotification(method, params, this.#sender());
    const { progressToken, ...progress } = withPlainNumbers(params);
    this.#pending.get(Number(progressToken))?.call?.notify(method, progress);
  }

  /**
   * Callers share the process, so a message belongs to the call whose code sent it. An HTTP session's own
   * stream hides that, and is then believed only while all calls are one caller's. The latest gets it.
   */
  #sender(): ClientCall | undefined {
    const current = this.host.currentCall();
    if (current) return current;
    const calls = [...this.#pending.values()].flatMap(({ call }) => call ?? []);
    const latest = calls.at(-1);
    const isOneCaller = calls.every(({ identity }) => identity === latest?.identity);
    return this.connection.isHttp && isOneCaller ? latest : undefined;
  }

  async #answer(id: RpcMessage['id'], method: string, params: JsonObject): Promise<void> {
    const reply: Partial<RpcMessage> = {};
    try {
      reply.result = method === 'ping' ? {} : await this.ask({ method, params } as Question, this.#sender());
    } catch (thrown) {
      reply.error = {
        code: thrown instanceof McpError ? thrown.code : INTERNAL_ERROR,
        message: thrown instanceof Error ? thrown.message : String(thrown),
      };
    }
    await this.connection.send({ jsonrpc: '2.0', id, ...reply }).catch(() => {});
  }

  /** Puts a server's question to the caller. */
  async ask(
    question: Question,
    call: ClientCall | undefined,
    key: string = crypto.randomUUID(),
  ): Promise<JsonObject> {
    const { method } = question;
    if (!QUESTIONS.includes(method)) throw new McpError(METHOD_NOT_FOUND, `Method not found: ${method}`);
    if (method === 'roots/list' && !(call && canBeAsked(call.capabilities, question)))
      return { roots: this.host.roots?.() ?? [] };
    if (!call) throw new Error(`${method} can be sent only while a request is being handled.`);
    checkCanBeAsked(call.capabilities, question);
    // Its progress token would mean nothing to a client.
    const { _meta, ...params } = question.params ?? {};
    return await call.ask(key, { method, params });
  }
}
