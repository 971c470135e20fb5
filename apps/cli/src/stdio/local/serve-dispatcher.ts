import { type Duplex, Readable } from 'node:stream';
import { forJavaScript, parseExact } from '@berth/exact-json';
import { type Dispatcher, type Host, type JsonObject, McpError } from '@berth/mcp/runtime';
import { INVALID_PARAMS, ProtocolError, Server } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { unwrapNumbers, wrappingNumbers } from '../../calls/wrapped-numbers.ts';
import { InputRounds } from './input-rounds.ts';
import { LocalCall, type Request } from './local-call.ts';

/** As in a sandbox, an integer that JavaScript would round is refused. */
function withNumbersRead(params: JsonObject): JsonObject {
  const { plain, refusal } = forJavaScript(parseExact(unwrapNumbers(JSON.stringify(params))) as JsonObject);
  if (refusal) throw new ProtocolError(INVALID_PARAMS, refusal);
  return plain;
}

/** Serves clients of either protocol era until the stream ends. */
export async function serveDispatcher(
  create: (notify: Host['notify']) => Dispatcher,
  stream: Duplex,
): Promise<void> {
  let forward: Host['notify'] | undefined;
  const dispatcher = create((method, params) => forward?.(method, params));
  const { info, instructions, capabilities } = await dispatcher.manifest();
  const rounds = new InputRounds(dispatcher);

  const input = Readable.from(wrappingNumbers(stream.iterator({ destroyOnReturn: false })));

  serveStdio(
    ({ era }) => {
      const server = new Server(info, { capabilities, instructions });
      const subscribed = new Set<unknown>();
      server.setRequestHandler('resources/subscribe', ({ params }) => (subscribed.add(params.uri), {}));
      server.setRequestHandler('resources/unsubscribe', ({ params }) => (subscribed.delete(params.uri), {}));
      const handle = (method: string, params: JsonObject, request: Request) =>
        era === 'legacy'
          ? dispatcher.handle(
              new LocalCall(method, params, server.getClientCapabilities() ?? {}, request, request.signal),
            )
          : rounds.handle(method, params, request);
      server.fallbackRequestHandler = ({ method, params = {} }, { mcpReq }) =>
        handle(method, withNumbersRead(params), mcpReq).catch((error: unknown) => {
          throw error instanceof McpError ? new ProtocolError(error.code, error.message, error.data) : error;
        });
      forward = (method, params) => {
        // For the newer era, the SDK itself keeps track of who listens to what.
        const isUnwanted =
          method === 'notifications/resources/updated' && era === 'legacy' && !subscribed.has(params?.uri);
        if (!isUnwanted) server.notification({ method, params }).catch(() => {});
      };
      return server;
    },
    { transport: new StdioServerTransport(input, stream) },
  );
  await new Promise((ended) => input.once('end', ended).once('close', ended));
}
