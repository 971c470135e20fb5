import { Recording } from '@berth/contracts';
import type pg from 'pg';
import { Scrubber } from '@berth/scrubber';
import { hasTable } from './catalog.ts';
import type { Prisma, PrismaClient } from './generated/client.ts';
import type { Sealer } from './sealer.ts';
import { columnOf } from './statements.ts';

export type StoredSecret = Prisma.SecretGetPayload<object>;

interface Owner {
  id: string;
  tenantId: string;
}

/** A purpose names its row, so a value copied into another row cannot be decrypted. */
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

/** The secrets that a project's code gets: its own, and the shared ones that it is offered and does not override. */
export function deliveredTo<T extends Placed>(project: Owner, secrets: T[]): T[] {
  const own = secrets.filter(({ ownerId }) => ownerId === project.id);
  const names = new Set(own.map(({ name }) => name));
  const isDelivered = (each: T) =>
    each.ownerId === project.tenantId && isOfferedTo(each, project.id) && !names.has(each.name);
  return [...own, ...secrets.filter(isDelivered)];
}

export const projectAndTenantSecrets = (client: Prisma.TransactionClient, { id, tenantId }: Owner) =>
  client.secret.findMany({ where: { ownerId: { in: [id, tenantId] } }, orderBy: { name: 'asc' } });

export const deliveredSecrets = async (prisma: PrismaClient, project: Owner) =>
  deliveredTo(project, await projectAndTenantSecrets(prisma, project));

/** `plain` is undefined for one that was stored under a master key which is lost. */
export async function openSecrets(prisma: PrismaClient, sealer: Sealer, project: Owner) {
  const secrets = await Promise.all(
    (await deliveredSecrets(prisma, project)).map(async (secret) => ({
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

/** Every column of sealed values, which may be empty. `key` lists the fields that identify the row and its purpose. */
const SEALED_COLUMNS = [
  { table: 'secrets', column: 'value', key: ['ownerId', 'name'], purposeOf: purposeOfSecret },
  { table: 'providers', column: 'client_secret', key: ['id'], purposeOf: purposeOfProvider },
  { table: 'connections', column: 'client_secret', key: ['id'], purposeOf: purposeOfClientSecret },
  { table: 'credentials', column: 'value', key: ['connectionId', 'holder'], purposeOf: purposeOfCredential },
  { table: 'webhooks', column: 'sealed', key: ['id'], purposeOf: purposeOfWebhook },
] as const;
type SealedRow = Record<(typeof SEALED_COLUMNS)[number]['key'][number] | 'old', string>;

/** Encrypts again what is stored under an old master key. A row that is changed meanwhile is left alone. */
export async function reseal(pool: pg.Pool, sealer: Sealer): Promise<{ resealed: number; lost: number }> {
  const counts = { resealed: 0, lost: 0 };
  for (const { table, column, key, purposeOf } of SEALED_COLUMNS) {
    const { rows } = await pool.query<SealedRow>(
      `SELECT ${key.map((field) => `${columnOf(field)} AS "${field}"`).join()}, ${column} AS old FROM ${table}
       WHERE ${column} <> '' AND NOT starts_with(${column}, $1)`,
      [sealer.prefix],
    );
    const isThisRow = key.map((field, index) => `${columnOf(field)} = $${index + 3}`).join(' AND ');
    for (const row of rows) {
      const plain = await sealer.unseal(purposeOf(row), row.old);
      counts[plain === undefined ? 'lost' : 'resealed']++;
      if (plain === undefined) continue;
      const values = [await sealer.seal(purposeOf(row), plain), row.old, ...key.map((field) => row[field])];
      await pool.query(`UPDATE ${table} SET ${column} = $1 WHERE ${column} = $2 AND ${isThisRow}`, values);
    }
  }
  return counts;
}

/** How many values are stored under each key, by the `prefix` of its sealer. */
export async function countSealed(client: pg.ClientBase): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { table, column } of SEALED_COLUMNS) {
    if (!(await hasTable(client, table))) continue;
    const { rows } = await client.query<{ prefix: string; count: number }>(
      `SELECT split_part(${column}, '.', 1) || '.' AS prefix, count(*)::int FROM ${table} WHERE ${column} <> '' GROUP BY 1`,
    );
    for (const { prefix, count } of rows) counts.set(prefix, (counts.get(prefix) ?? 0) + count);
  }
  return counts;
}
