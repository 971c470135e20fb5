import { isDeepStrictEqual } from 'node:util';
import type { Manifest } from '@berth/contracts';
import type { PrismaClient } from './generated/client.ts';

const pinsIn = (json: string) => (JSON.parse(json) as Manifest).pins;

/** Records what a remote server offers now. If that is what the version has pinned, nothing waits any more. */
export async function noteOffer(
  prisma: PrismaClient,
  version: { id: string; manifest: string },
  offer: Manifest,
): Promise<void> {
  const where = { versionId: version.id };
  if (isDeepStrictEqual(pinsIn(version.manifest), offer.pins)) {
    await prisma.remoteOffer.deleteMany({ where });
    return;
  }
  const known = await prisma.remoteOffer.findUnique({ where });
  if (known && isDeepStrictEqual(pinsIn(known.manifest), offer.pins)) return;
  const data = { manifest: JSON.stringify(offer), noticedAt: new Date() };
  await prisma.remoteOffer.upsert({ where, create: { ...where, ...data }, update: data });
}
