import { type JsonObject, Manifest } from '@berth/contracts';
import { ignoreDeletedOwner, noteOffer, noteRemoteFailure, type PrismaClient } from '@berth/db';
import { oneAtATime } from '@berth/telemetry';

/**
 * Stores the definitions that the server behind a pinned version offers now, for someone to approve.
 * One write runs at a time, and of the offers that arrive meanwhile only the latest is stored.
 */
export function offerSaver(prisma: PrismaClient, id: string, onError: (error: unknown) => void) {
  let latest: JsonObject | undefined;
  const save = oneAtATime(async () => {
    const offer = Manifest.parse({ ...latest, changes_lists: false });
    latest = undefined;
    const version = await prisma.version.findUnique({
      where: { id },
      select: { id: true, manifest: true, connections: true },
    });
    // Definitions read with a caller's account may be private, so a review uses the reviewer's account.
    if (version?.connections.length === 0) await noteOffer(prisma, version, offer).catch(ignoreDeletedOwner);
  }, onError);
  return (offer: JsonObject | undefined): void => {
    latest = offer;
    void save();
  };
}

export function failureSaver(prisma: PrismaClient, id: string, onError: (error: unknown) => void) {
  let latest: string | null = null;
  const save = oneAtATime(() => noteRemoteFailure(prisma, id, latest), onError);
  return ({ failure }: JsonObject = {}): void => {
    latest = typeof failure === 'string' ? failure : null;
    void save();
  };
}
