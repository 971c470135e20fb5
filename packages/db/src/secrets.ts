import { Recording } from '@berth/contracts';
import type pg from 'pg';
import { Scrubber } from '@berth/scrubber';
import { hasTable } from './catalog.ts';
import type { Prisma, PrismaClient } from './generated/client.ts';
import type { Sealer } from './sealer.ts';

export type StoredSecret = Prisma.SecretGetPayload<object>;

interface Owner {
  id: string;
  tenantId: string;
}

/** A value that is copied into another row does not open there. */
export const purposeOfSecret = ({ ownerId, name }: Pick<StoredSecret, 'ownerId' | 'name'>) =>
  `secret ${ownerId} ${name}`;
export const purposeOfProvider = ({ id }: { id: string }) => `provider ${id}`;
export const purposeOfClientSecret = ({ id }: { id: string }) => `connection ${id}`;
export const purposeOfWebhook = ({ id }: { id: string }) => `webhook ${id}`;
export const purposeOfCredential = ({ connectionId, holder }: { connectionId: string; holder: string }) =>
  `credential ${connectionId} ${holder}`;

type Placed = Pick<StoredSecret, 'ownerId' | 'name' | 'isLimited' | 'limitedTo'>;

export const isOfferedTo = ({ isLimited, limitedTo }: Placed, projectId: string) =>
  !isLimited || limitedTo.includes(projectId);

/** Those that a project's code gets: its own, and the shared ones that it is offered and does not override. */
export function deliveredTo<T extends Placed>(project: Owner, secrets: T[]): T[] {
  const own = secrets.filter(({ ownerId }) => ownerId === project.id);
  const names = new Set(own.map(({ name }) => name));
  const isDelivered = (each: T) =>
    each.ownerId === project.tenantId && isOfferedTo(each, project.id) && !names.has(each.name);
  return [...own, ...secrets.filter(isDelivered)];
}

/** A project's secrets, and all of its tenant's. */
export const secretsAround = (client: Prisma.TransactionClient, { id, tenantId }: Owner) =>
  client.secret.findMany({ where: { ownerId: { in: [id, tenantId] } }, orderBy: { name: 'asc' } });

/** `plain` is undefined for one that was stored under a master key which is lost. */
export async function openSecrets(prisma: PrismaClient, sealer: Sealer, project: Owner) {
  const secrets = await Promise.all(
    deliveredTo(project, await secretsAround(prisma, project)).map(async (secret) => ({
      ...secret,
      plain: await sealer.unseal(purposeOfSecret(secret), secret.value),
    })),
  );
  const row = await prisma.project.findUnique({ where: { id: project.id }, select: { recording: true } });
  return {
    secrets,
    scrubber: new Scrubber(
      secrets.flatMap(({ plain }) => plain ?? []),
      Recording.parse(row?.recording ?? {}),
    ),
  };
}

/** Encrypts again what is stored under an old master key. A row that is changed meanwhile is left alone. */
export async function reseal(
  prisma: PrismaClient,
  sealer: Sealer,
): Promise<{ resealed: number; lost: number }> {
  const counts = { resealed: 0, lost: 0 };
  async function move(
    purpose: string,
    old: string,
    write: (sealed: string) => Promise<unknown>,
  ): Promise<void> {
    const plain = await sealer.unseal(purpose, old);
    if (plain !== undefined) await write(await sealer.seal(purpose, plain));
    counts[plain === undefined ? 'lost' : 'resealed']++;
  }
  const isOld = { not: { startsWith: sealer.prefix } };
  for (const row of await prisma.secret.findMany({ where: { value: isOld } })) {
    const where = { ownerId: row.ownerId, name: row.name, value: row.value };
    await move(purposeOfSecret(row), row.value, (value) =>
      prisma.secret.updateMany({ where, data: { value } }),
    );
  }
  for (const { id, clientSecret: old } of await prisma.provider.findMany({
    where: { clientSecret: isOld },
  })) {
    await move(purposeOfProvider({ id }), old, (clientSecret) =>
      prisma.provider.updateMany({ where: { id, clientSecret: old }, data: { clientSecret } }),
    );
  }
  const isOldAndSet = { ...isOld, gt: '' };
  for (const { id, clientSecret: old } of await prisma.connection.findMany({
    where: { clientSecret: isOldAndSet },
  })) {
    await move(purposeOfClientSecret({ id }), old, (clientSecret) =>
      prisma.connection.updateMany({ where: { id, clientSecret: old }, data: { clientSecret } }),
    );
  }
  const select = { connectionId: true, holder: true, value: true };
  for (const row of await prisma.credential.findMany({ where: { value: isOldAndSet }, select })) {
    await move(purposeOfCredential(row), row.value, (value) =>
      prisma.credential.updateMany({ where: row, data: { value } }),
    );
  }
  for (const row of await prisma.webhook.findMany({
    where: { sealed: isOld },
    select: { id: true, sealed: true },
  })) {
    await move(purposeOfWebhook(row), row.sealed, (sealed) =>
      prisma.webhook.updateMany({ where: row, data: { sealed } }),
    );
  }
  return counts;
}

const SEALED_COLUMNS = {
  secrets: 'value',
  providers: 'client_secret',
  connections: 'client_secret',
  credentials: 'value',
  webhooks: 'sealed',
};

/** How many values are stored under each key, by the `prefix` of its sealer. */
export async function countSealed(client: pg.ClientBase): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const [table, column] of Object.entries(SEALED_COLUMNS)) {
    if (!(await hasTable(client, table))) continue;
    const { rows } = await client.query<{ prefix: string; count: number }>(
      `SELECT split_part(${column}, '.', 1) || '.' AS prefix, count(*)::int FROM ${table} WHERE ${column} <> '' GROUP BY 1`,
    );
    for (const { prefix, count } of rows) counts.set(prefix, (counts.get(prefix) ?? 0) + count);
  }
  return counts;
}
