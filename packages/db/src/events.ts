import type { WebhookEvent } from '@berth/contracts';
import type { Prisma } from './generated/client.ts';

/** For events that no trigger emits. `once` is a deduplication key, which holds while the delivery is kept. */
export async function emitEvent(
  client: Prisma.TransactionClient,
  { tenantId, id }: { tenantId: string; id?: string },
  type: WebhookEvent,
  facts: Record<string, string | number>,
  once?: string,
): Promise<void> {
  await client.$executeRaw`SELECT emit_event(${tenantId}, ${id ?? null}, ${type}, ${JSON.stringify(facts)}::text::jsonb, ${once ?? null})`;
}
