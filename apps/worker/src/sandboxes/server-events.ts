import { channels, OFFERED, type ServerEvent, TRIED } from '@berth/contracts';
import type { WorkerDependencies } from '../dependencies.ts';
import type { RunnableVersion } from '../versions/versions.ts';
import { failureSaver, offerSaver } from './remote-offers.ts';

const ANNOUNCED =
  /^notifications\/((tools|prompts|resources)\/list_changed|resources\/updated|elicitation\/complete)$/;
const MAX_CHARACTERS = 8192;
const MAX_PER_SECOND = 200;

/** Passes on to gateways what one sandbox announces outside any call. `callerId` is whose call started it. */
export function serverEventPublisher(
  { cluster, database, telemetry }: WorkerDependencies,
  version: RunnableVersion,
  callerId: string,
) {
  const { projectId, serverId, state } = version;
  let window = { sent: 0, until: 0 };
  const warn = (err: unknown) =>
    telemetry.log.warn({ err, serverId }, 'could not keep news of a remote server');
  const saveOffer = offerSaver(database.prisma, version.id, warn);
  const saveFailure = failureSaver(database.prisma, version.id, warn);
  return (event: ServerEvent): void => {
    if (event.method === OFFERED && version.hasPins) saveOffer(event.params);
    if (event.method === TRIED && version.hasPins) saveFailure(event.params);
    if (!ANNOUNCED.test(event.method) || JSON.stringify(event).length > MAX_CHARACTERS) return;
    const now = performance.now();
    if (now >= window.until) window = { sent: 0, until: now + 1000 };
    if (++window.sent > MAX_PER_SECOND) return;
    cluster.bus
      // Events from one caller's process must not reach other callers.
      .publish(channels.serverEvents(projectId, serverId), {
        method: event.method,
        params: event.params,
        callerId: state === 'per_caller' ? callerId : event.callerId,
      })
      .catch((err: unknown) =>
        telemetry.log.warn({ err, serverId }, "could not pass on a server's notification"),
      );
  };
}
