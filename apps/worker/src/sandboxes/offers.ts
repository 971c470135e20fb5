import { type JsonObject, Manifest } from '@berth/contracts';
import { noteOffer, type PrismaClient } from '@berth/db';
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
    const version = await prisma.version.findUnique({ where: { id }, select: { id: true, manifest: true } });
    if (version) await noteOffer(prisma, version, offer);
  }, onError);
  return (offer: JsonObject | undefined): void => {
    latest = offer;
    void save();
  };
}
