import type { Person } from '@berth/contracts';
import type { Prisma } from '@berth/db';

export const WITH_IDENTITY = { identity: { select: { providerId: true } } } as const;

export const presentPerson = (row: Prisma.PersonGetPayload<{ include: typeof WITH_IDENTITY }>): Person => ({
  id: row.id,
  email: row.email,
  name: row.name,
  operator: row.operator,
  has_password: row.passwordHash !== null,
  has_provider: row.identity !== null,
  created_at: row.createdAt.toISOString(),
});
