import { type JsonObject, Manifest } from '@berth/contracts';
import { noteOffer, type PrismaClient } from '@berth/db';

/**
 * Stores the definitions that the server behind a pinned version offers now, for someone to approve.
 * One write runs at a time, and of the offers that arrive meanwhile only the latest is stored.
 */
export function offerSaver(prisma: PrismaClient, id: string, onError: (error: unknown) => void) {
  let latest: JsonObject | undefined;
  let saving = Promise.resolve();
  async function saveLatest(): Promise<void> {
    const offer = { ...latest, changes_lists: false };
    latest = undefined;
    const version = await prisma.version.findUnique({ where: { id }, select: { id: true, manifest: true } });
    if (version) await noteOffer(prisma, version, Manifest.parse(offer));
  }
  return (offer: JsonObject = {}): void => {
    if (!latest) saving = saving.then(saveLatest).catch(onError);
    latest = offer;
  };
}
