import type { WebhookEvent } from '@berth/contracts';
import type { Prisma } from './generated/client.ts';

/** For the events that no trigger sees. One with a `once` is sent once for as long as its delivery is kept. */
export async function emitEvent(
  client: Prisma.TransactionClient,
  { tenantId, id }: { tenantId: string; id?: string },
  type: WebhookEvent,
  facts: Record<string, string | number>,
  once?: string,
): Promise<void> {
  await client.$executeRaw`SELECT emit_event(${tenantId}, ${id ?? null}, ${type}, ${JSON.stringify(facts)}::text::jsonb, ${once ?? null})`;
}
