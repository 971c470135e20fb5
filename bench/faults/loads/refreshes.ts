import { connectedTenant, userIn } from '@berth/e2e/support/connected';
import { bodyOf } from '@berth/e2e/support/mixed-load';
import { connectAs } from '@berth/e2e/support/outside-service';
import { checkRefreshes, type Disconnection } from '../checks/refreshes.ts';
import { shareLoopback } from '../loopback.ts';
import { type Load, resultOf } from './load.ts';

/** Each caller uses their own account at a service whose tokens last 3 s, and whose refresh tokens work once. */
export const refreshes: Load = async ({ cluster, network }, { lanes, ledger }, running) => {
  const { service, id, ada, join } = running.use(
    await connectedTenant('plain', cluster, ({ state, url }) => {
      Object.assign(state, { lifetime: 3, refreshMs: 200 });
      return shareLoopback(running, network, url);
    }),
  );
  const callers = Object.entries({ ada, bob: await join('bob') });
  const disconnections: Disconnection[] = [];
  let calls = 0;

  for (const [user, { person, at: server }] of callers) {
    /** Undefined from a disconnection until the person is told that they have connected again. */
    let connectedAt: number | undefined = Date.now();
    let reconnecting: Promise<void> | undefined;
    async function reconnect() {
      const { data } = bodyOf(await person.api('GET', '/v1/me/connections'));
      const askedAt = Date.now();
      if (data[0]?.status !== 'connected') {
        if (connectedAt) disconnections.push({ user, connectedAt, at: askedAt });
        connectedAt = undefined;
        await connectAs(person, id, user);
      }
      connectedAt ??= askedAt;
    }

    lanes.add(`account of ${user}`, 600, async () => {
      const { body } = await server.call('whoami');
      if (JSON.stringify(body).includes('connection_required'))
        await (reconnecting ??= reconnect().finally(() => (reconnecting = undefined)));
      const seen = userIn(resultOf(body));
      if (seen !== user) ledger.breaches.push(`a call of ${user} used the account of ${seen}`);
      calls++;
    });
  }

  return async (faults) => {
    const { refreshLog } = service.state;
    const tokens = new Set(refreshLog.map(({ token }) => token)).size;
    return {
      violations: checkRefreshes(refreshLog, disconnections, faults),
      work: { "calls with the caller's account": calls, refreshes: tokens },
      notes: {
        'refresh tokens sent again': refreshLog.length - tokens,
        'connections made again': disconnections.length,
      },
    };
  };
};
