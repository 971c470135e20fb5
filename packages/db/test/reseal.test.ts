import { randomBytes } from 'node:crypto';
import { reseal, Sealer } from '@berth/db';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';

let database: TestDatabase;
beforeAll(async () => (database = await openTestDatabase()));
afterAll(() => database.close());

test('a new master key takes over every kind of sealed value, and counts those that it cannot open', async () => {
  const { prisma, pool } = database;
  const { tenantId, projectId } = await seedProject(prisma);
  const [oldKey, newKey, now] = [randomBytes(32), randomBytes(32), new Date()];
  const sealed = (purpose: string, key = oldKey) => new Sealer(key).seal(purpose, 'plain');
  const secret = { ownerId: tenantId, tenantId, isLimited: false, updatedAt: now };
  const connection = { projectId, updatedAt: now };
  const credential = { connectionId: 'c', generation: '', knowsOfCapture: false, connectedAt: now };
  const provider = { id: 'p', name: '', issuer: '', clientId: '', groupsClaim: '' };
  await prisma.secret.createMany({
    data: [
      { ...secret, name: 'A', value: await sealed(`secret ${tenantId} A`) },
      { ...secret, name: 'LOST', value: await sealed(`secret ${tenantId} LOST`, randomBytes(32)) },
    ],
  });
  await prisma.provider.create({ data: { ...provider, clientSecret: await sealed('provider p') } });
  await prisma.connection.createMany({
    data: [
      { ...connection, id: 'c', name: 'c', clientSecret: await sealed('connection c') },
      { ...connection, id: 'empty', name: 'empty' },
    ],
  });
  await prisma.credential.createMany({
    data: [
      { ...credential, holder: 'ada', value: await sealed('credential c ada') },
      { ...credential, holder: 'ended', value: '' },
    ],
  });
  await prisma.webhook.create({
    data: { id: 'w', tenantId, origin: '', format: 'json', sealed: await sealed('webhook w') },
  });

  expect(await reseal(pool, new Sealer(newKey, [oldKey]))).toEqual({ resealed: 5, lost: 1 });
  expect(await reseal(pool, new Sealer(newKey))).toEqual({ resealed: 0, lost: 1 });
  const { value } = await prisma.credential.findFirstOrThrow({ where: { holder: 'ada' } });
  expect(await new Sealer(newKey).unseal('credential c ada', value)).toBe('plain');
});
