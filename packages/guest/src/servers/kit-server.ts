import { METHODS } from '@berth/contracts/wire-names';
import {
  createDispatcher,
  type Dispatcher,
  exposedServers,
  type Host,
  type JsonObject,
} from '@berth/mcp/runtime';
import type { HostedServer } from './hosted-server.ts';

/** Also stands for an entry module that holds no server at all: the kit says which line to add. */
export function kitServer(exports: JsonObject, slug: string, host: Host): HostedServer {
  // Made on first use: asking which servers there are must work when the slug picks none.
  let dispatcher: Dispatcher | undefined;
  const picked = () => (dispatcher ??= createDispatcher(exports, slug, host));
  return {
    async handle(call) {
      if (call.method === METHODS.servers) return { servers: exposedServers(exports) };
      if (call.method === METHODS.manifest)
        return { default_state: 'stateless', has_steps: true, ...(await picked().manifest()) };
      return await picked().handle(call);
    },
  };
}
