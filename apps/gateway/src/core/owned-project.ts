import type { Prisma } from '@berth/db';

export const WITH_TENANT = { tenant: { select: { id: true, slug: true } } } as const;
export type OwnedProject = Prisma.ProjectGetPayload<{ include: typeof WITH_TENANT }>;
