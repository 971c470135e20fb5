import { randomUUID } from 'node:crypto';
import { purposeOfCredential, type Sealer } from '@berth/db';
import type { Grant } from './oauth-client.ts';

const EARLY_MS = 5 * 60_000;
const LONGEST_MS = 10 * 365 * 86_400_000;

/** The columns of a credential that hold a grant. It is renewed five minutes early, or in the last fifth of a short life. */
export async function storedGrant(
  sealer: Sealer,
  row: { connectionId: string; holder: string },
  { access, refresh, lifetimeMs }: Grant,
) {
  const life = lifetimeMs && Math.min(lifetimeMs, LONGEST_MS);
  const after = (ms: number) => new Date(Date.now() + ms);
  return {
    value: await sealer.seal(purposeOfCredential(row), JSON.stringify({ access, refresh })),
    generation: randomUUID(),
    expiresAt: life ? after(life) : null,
    renewAt: life && refresh ? after(life - Math.min(EARLY_MS, life / 5)) : null,
    refreshingUntil: null,
  };
}
