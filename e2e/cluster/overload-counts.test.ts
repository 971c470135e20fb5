import { gate } from '../support/gate.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

test.each(['WORKER_CALLS', 'GATEWAY_REQUESTS'])(
  'refusals for want of %s are counted, and few are traced',
  async (limit) => {
    await using running = new AsyncDisposableStack();
    const settings = { BERTH_EGRESS_ALLOW: ALLOWED, [`BERTH_LIMIT_${limit}`]: '1' };
    const platform = running.adopt(await TestPlatform.create(settings), (node) => node.remove());
    const outside = running.use(await gate());
    const tenant = await newTenant(await platform.start());
    const server = await tenant.deploy(serverWith({ visit: `await fetch(input.url); return text('');` }));
    const visit = () => server.call('visit', { url: outside.url });
    const held = visit();
    await outside.reached();
    await Promise.all(Array.from({ length: 30 }, visit));
    outside.open();
    await held;

    expect((await tenant.api('GET', '/charts')).body.tools).toMatchObject([
      { tool: 'visit', calls: 31, refused: 30 },
    ]);
    const refusals = (await tenant.api('GET', '/entries?type=refusal')).body.data;
    expect(refusals).toHaveLength(11);
    expect(refusals).toContainEqual(expect.objectContaining({ count: 20 }));
  },
);
