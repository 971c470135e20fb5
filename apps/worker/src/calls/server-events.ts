import { channels, OFFERED, type ServerEvent } from '@berth/contracts';
import type { WorkerDependencies } from '../dependencies.ts';
import { keepOffer } from './remote-offers.ts';
import type { RunnableVersion } from './versions.ts';

const ANNOUNCED =
  /^notifications\/((tools|prompts|resources)\/list_changed|resources\/updated|elicitation\/complete)$/;
const MOST_CHARACTERS = 8192;
const MOST_PER_SECOND = 200;

/** Passes on to gateways what one sandbox announces outside any call. `callerId` is whose call started it. */
export function broadcaster(
  { cluster, database, telemetry }: WorkerDependencies,
  version: RunnableVersion,
  callerId: string,
) {
  const { projectId, serverId, state } = version;
  let window = { sent: 0, until: 0 };
  let latestOffer: ServerEvent | undefined;
  let keeping = Promise.resolve();
  // One at a time, and only the latest of those that came meanwhile.
  const keepLatest = async () => {
    const offer = latestOffer;
    latestOffer = undefined;
    await keepOffer(database.prisma, version.id, offer?.params).catch((err: unknown) =>
      telemetry.log.warn({ err, serverId }, 'could not keep what a remote server offers'),
    );
  };
  return (event: ServerEvent): void => {
    if (event.method === OFFERED) {
      if (!latestOffer) keeping = keeping.then(keepLatest);
      latestOffer = event;
    }
    if (!ANNOUNCED.test(event.method) || JSON.stringify(event).length > MOST_CHARACTERS) return;
    const now = performance.now();
    if (now >= window.until) window = { sent: 0, until: now + 1000 };
    if (++window.sent > MOST_PER_SECOND) return;
    cluster.bus
      // One caller's process must tell the others nothing.
      .publish(
        channels.serverEvents(projectId, serverId),
        state === 'per_caller' ? { ...event, callerId } : event,
      )
      .catch((err: unknown) =>
        telemetry.log.warn({ err, serverId }, "could not pass on a server's notification"),
      );
  };
}
