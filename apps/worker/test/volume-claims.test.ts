import { type Caller, readSettings } from '@berth/contracts';
import { VolumeLeases } from '@berth/db';
import { openTestDatabase, seedProject } from '@berth/db/testing';
import { Volumes } from '../src/files/volumes.ts';
import type { RunnableVersion } from '../src/versions/versions.ts';

test("while Redis is away, a call gets its volume once a dead worker's lease has run out", async () => {
  await using cleanup = new AsyncDisposableStack();
  const database = cleanup.adopt(await openTestDatabase(), (opened) => opened.close());
  const { tenantId, serverId } = await seedProject(database.prisma);
  const owner = { serverId, owner: '', kind: 'shared', name: 'everyone' };
  await new VolumeLeases(database, 'dead', 60_000).claim(owner, false);
  async function publish() {
    await database.prisma.volume.updateMany({ data: { heldUntil: new Date(0) } });
    throw new Error('Redis is away.');
  }
  const dependencies = { database, settings: readSettings({}), cluster: { registry: {}, bus: { publish } } };
  const volumes = new Volumes(dependencies as never, 'living', {} as never, { keepAlive() {} } as never);

  await volumes.claim({ tenantId, serverId, state: 'shared' } as RunnableVersion, {} as Caller);
  expect(await database.prisma.volume.findMany()).toMatchObject([{ holder: 'living' }]);
});
