import { type JsonObject, Manifest, type ServerSettings } from '@berth/contracts';
import { noteOffer, type PrismaClient } from '@berth/db';

/** Keeps what a remote server's sandbox saw it offer, for someone to approve. */
export async function keepOffer(
  prisma: PrismaClient,
  versionId: string,
  seen: JsonObject | undefined,
): Promise<void> {
  const version = await prisma.version.findUnique({ where: { id: versionId }, omit: { vars: true } });
  // Any other server runs a tenant's code, which can send what it likes.
  if (!version || !(JSON.parse(version.settings) as ServerSettings).remote) return;
  await noteOffer(prisma, version, Manifest.parse({ ...seen, changes_lists: false }));
}
