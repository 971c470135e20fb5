import { METHODS } from '@berth/contracts/wire-names';
import { current } from '../recording.ts';
import type { HostedServer } from './hosted-server.ts';

/** How long a deploy waits for an entry module that serves already but is still running its top level. */
const DEPLOY_WAIT_MS = 500;

/** A program can fail after it has connected. That refuses a deploy that sees it, and else goes in the next trace. */
export function reportingLateFailures(server: HostedServer, loading: Promise<unknown>): HostedServer {
  const unreported: unknown[] = [];
  loading.catch((thrown: unknown) => unreported.push(thrown));
  // An entry that calls `main()` without awaiting it fails in this way.
  addEventListener('unhandledrejection', ({ reason }) => {
    if (!current.getStore()?.id && unreported.length === 0) unreported.push(reason);
  });
  return {
    async handle(call) {
      if (call.method === METHODS.manifest) await Promise.race([loading, scheduler.wait(DEPLOY_WAIT_MS)]);
      try {
        return await server.handle(call);
      } finally {
        // Nobody reads the trace of a gateway's own request.
        for (const thrown of call.method === METHODS.subscribe ? [] : unreported.splice(0)) {
          call.log('error', "The server's start-up code failed after it had connected, outside this call.");
          call.exception(thrown);
        }
      }
    },
  };
}
