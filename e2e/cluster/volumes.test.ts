import { join } from 'node:path';
import { at, useCluster } from '../support/cluster.ts';
import { deployedProbe } from '../support/process-servers.ts';
import { archiveOf, tar, volumesOf } from '../support/volumes.ts';

const cluster = useCluster();

test('a gateway without the folder of files serves a download', async () => {
  for (const gateway of cluster.gateways) await gateway.stop();
  await cluster.mend({ BERTH_FILES_DIR: join(cluster.workers[0].storage.dataDir, 'nothing') });
  const { tenant, probe } = await deployedProbe({}, cluster);
  await probe.sh('head -c 3000000 /dev/urandom > large');
  const archive = await (await archiveOf(tenant, (await volumesOf(tenant))[0]!.id)).arrayBuffer();
  expect(tar(archive, '-xO', 'data/large')).toHaveLength(3_000_000);
});

test('once a reset has answered, the next call at any gateway starts empty', async () => {
  const { tenant, probe } = await deployedProbe({}, cluster);
  for (const gateway of [...cluster.gateways, ...cluster.gateways]) {
    await probe.sh('touch note');
    await tenant.api('DELETE', `/servers/app/volumes/${(await volumesOf(tenant))[0]!.id}`);
    expect(await at(gateway, probe).text('run', { code: `return fs.existsSync('note')` })).toBe('false');
  }
});
