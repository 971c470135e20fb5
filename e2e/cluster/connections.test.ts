import { eventually } from '@berth/db/testing';
import { Terminal } from '../cli/support/terminal.ts';
import { at, useCluster } from '../support/cluster.ts';
import { CALLERS, connectedPackage, INSTALL_MS } from '../support/connected-package.ts';
import { outsideService } from '../support/outside-service.ts';
import { connectedTenant, userIn, USES_TOKEN } from '../support/connected.ts';

const cluster = useCluster();

test('sandboxes on both workers share one refresh, and a disconnection reaches them all', async () => {
  await using all = await connectedTenant('plain', cluster);
  const { service, tenant, ada } = all;
  const servers = [ada.at];
  const workers = new Set([await cluster.workerOf(() => ada.at.call('whoami'))]);
  while (workers.size < 2) {
    const settings = {
      slug: `app-${servers.length}`,
      vars: { API: service.url },
      env: { TOKEN: { connection: 'tracker' } },
    };
    const server = (await tenant.deploy(USES_TOKEN, settings)).as(ada.token);
    workers.add(await cluster.workerOf(() => server.call('whoami')));
    servers.push(server);
  }
  const fifty = async () => {
    const calls = Array.from({ length: 50 }, (_, n) =>
      at(cluster.gateways[n % 2]!, servers[n % servers.length]!).text('whoami'),
    );
    return new Set((await Promise.all(calls)).map(userIn));
  };
  service.state.refreshMs = 300;
  service.revokeAccess();
  expect(await fifty()).toEqual(new Set(['ada']));
  expect(service.state.refreshes).toBe(1);

  await ada.person.api('DELETE', `/v1/me/connections/${all.id}`);
  await eventually(async () =>
    expect([...(await fifty())]).toEqual([expect.stringContaining('/console/connect/')]),
  );
});

test('when a worker dies in the middle of a refresh, another takes its turn', async () => {
  // This service does not rotate refresh tokens. One that had would have lost its answer, and the person is asked.
  await using all = await connectedTenant('google', cluster);
  const { service, ada } = all;
  const doomed = await cluster.workerOf(() => ada.at.call('whoami'));
  service.state.refreshMs = 2000;
  service.revokeAccess();
  const lost = ada.at.call('whoami');
  await eventually(() => expect(service.state.refreshes).toBe(1));
  await doomed.stop('SIGKILL');
  service.state.refreshMs = 0;
  await lost;
  await eventually(async () => expect(userIn(await ada.at.text('whoami'))).toBe('ada'));
  expect(service.state.refreshes).toBe(2);
});

test(
  'a published package acts as each caller, also after every worker has been killed',
  async () => {
    await using service = await outsideService();
    await using terminal = new Terminal();
    const callAsEach = await connectedPackage(cluster, terminal, service);
    expect(await callAsEach()).toEqual(CALLERS);
    await Promise.all(cluster.workers.map((worker) => worker.stop('SIGKILL')));
    await cluster.mend();
    service.revokeAccess();
    await eventually(async () => expect(await callAsEach()).toEqual(CALLERS));
    expect(service.state.refreshes).toBe(2);
  },
  INSTALL_MS,
);
