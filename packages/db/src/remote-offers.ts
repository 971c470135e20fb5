import type { Manifest } from '@berth/contracts';
import { changedPins } from '@berth/server-model';
import type { PrismaClient } from './generated/client.ts';

const isSame = (stored: string, offer: Manifest) =>
  changedPins(JSON.parse(stored) as Manifest, offer).length === 0;

/** Records what a remote server offers now. If that matches the version's pins, nothing needs approval. */
export async function noteOffer(
  prisma: PrismaClient,
  version: { id: string; manifest: string },
  offer: Manifest,
): Promise<void> {
  const where = { versionId: version.id };
  if (isSame(version.manifest, offer)) {
    await prisma.remoteOffer.deleteMany({ where });
    return;
  }
  const known = await prisma.remoteOffer.findUnique({ where });
  if (known && isSame(known.manifest, offer)) return;
  const data = { manifest: JSON.stringify(offer), noticedAt: new Date() };
  await prisma.remoteOffer.upsert({ where, create: { ...where, ...data }, update: data });
}

const LONGEST_FAILURE = 1000;

/** The whole project can read this, so it quotes nothing from the server. A refused credential is not the server's failure. */
function withoutAccount(why: string): string | undefined {
  const [, status] = /\bHTTP (\d{3})\b/.exec(why) ?? [];
  if (status === '401' || status === '403') return undefined;
  return `The remote server failed for a caller${status ? `, with HTTP ${status}` : ''}. They used their own account, so only they were told why. Call it yourself to see.`;
}

/** Records why a remote server failed. Null clears the failure. */
export async function noteRemoteFailure(prisma: PrismaClient, id: string, why: string | null): Promise<void> {
  const isPersonal =
    why && (await prisma.version.count({ where: { id, connections: { isEmpty: false } } })) > 0;
  const shown = isPersonal ? withoutAccount(why) : why;
  if (shown === undefined) return;
  const failure = shown && shown.slice(0, LONGEST_FAILURE).toWellFormed().replaceAll('\0', '');
  await prisma.version.updateMany({
    where: failure ? { id } : { id, failure: { not: null } },
    data: { failure, failedAt: failure ? new Date() : null },
  });
}
