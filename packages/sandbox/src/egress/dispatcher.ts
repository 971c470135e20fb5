import type { SecureContext } from 'node:tls';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import type { Destination } from './guard.ts';

/** For a request of the platform's own, to a destination that the guard has passed. */
export const dispatcherTo = (
  destination: Destination,
  secureContext: SecureContext,
  options: Agent.Options,
): Dispatcher =>
  'direct' in destination
    ? new Agent({ ...options, connect: { lookup: destination.direct.lookup, secureContext } })
    : new ProxyAgent({
        ...options,
        uri: destination.proxy.href,
        requestTls: { secureContext },
        proxyTunnel: false,
      });
