import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import * as types1 from '@modelcontextprotocol/sdk/types.js';
import { Endpoint, MODERN } from './endpoint.ts';

/** A client declares only the capabilities that it has a handler for. */
export interface Handlers {
  elicitation?: (params: any) => any;
  sampling?: (params: any) => any;
  roots?: (params: any) => any;
}

/** An official client that answers questions and listens, whichever way its era does. */
export interface AnsweringClient extends AsyncDisposable {
  sdk: Pick<Client, 'listTools' | 'listResources' | 'readResource' | 'getPrompt' | 'getInstructions'>;
  heard: { method: string; params?: any }[];
  call(name: string, input?: Record<string, unknown>): Promise<any>;
  /** The first text of a tool's result. */
  text(name: string, input?: Record<string, unknown>): Promise<string>;
  /** Asks to hear of these resources, and of changes to the tools. */
  watch(...uris: string[]): Promise<unknown>;
  wantLogs(level: 'debug' | 'warning'): Promise<unknown>;
}

type Target = Endpoint | StdioServerParameters;

const INFO = { name: 'e2e', version: '1.0.0' };
const QUESTIONS = {
  elicitation: ['elicitation/create', types1.ElicitRequestSchema],
  sampling: ['sampling/createMessage', types1.CreateMessageRequestSchema],
  roots: ['roots/list', types1.ListRootsRequestSchema],
} as const;

async function connect(isModern: boolean, target: Target, handlers: Handlers = {}): Promise<AnsweringClient> {
  const capabilities = Object.fromEntries(Object.keys(handlers).map((name) => [name, {}]));
  const client: any = isModern
    ? new Client(INFO, { capabilities, versionNegotiation: { mode: { pin: MODERN } } })
    : new Client1(INFO, { capabilities });
  for (const [name, handler] of Object.entries(handlers)) {
    const [method, schema] = QUESTIONS[name as keyof Handlers];
    client.setRequestHandler(isModern ? method : schema, ({ params }: any) => handler(params));
  }
  const heard: AnsweringClient['heard'] = [];
  client.fallbackNotificationHandler = async (notification: any) => void heard.push(notification);
  const [Http, Stdio] = isModern ? [StreamableHTTPClientTransport, StdioClientTransport] : [Http1, Stdio1];
  await client.connect(
    target instanceof Endpoint
      ? new Http(new URL(target.url), {
          requestInit: { headers: { authorization: `Bearer ${target.token}` } },
        })
      : new Stdio(target),
  );

  const _meta: Record<string, string> = {};
  const call: AnsweringClient['call'] = (name, input = {}) =>
    client.callTool({ name, arguments: input, _meta });
  return {
    sdk: client,
    heard,
    call,
    text: async (name, input) => (await call(name, input)).content[0].text,
    watch: (...uris) =>
      isModern
        ? client.listen({ toolsListChanged: true, resourceSubscriptions: uris })
        : Promise.all(uris.map((uri) => client.subscribeResource({ uri }))),
    wantLogs: async (level) =>
      isModern ? (_meta['io.modelcontextprotocol/logLevel'] = level) : await client.setLoggingLevel(level),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export const ERAS: [
  name: string,
  connect: (target: Target, handlers?: Handlers) => Promise<AnsweringClient>,
][] = [
  ['2025-11-25', connect.bind(undefined, false)],
  [MODERN, connect.bind(undefined, true)],
];

export const accepting = (content: object) => () => ({ action: 'accept', content });

export const saying = (text: string) => ({
  role: 'assistant',
  model: 'test',
  content: { type: 'text', text },
});

export const paramsHeard = ({ heard }: AnsweringClient, method: string) =>
  heard
    .filter((notification) => notification.method === `notifications/${method}`)
    .map(({ params }) => params);
