import { Terminal } from '../cli/support/terminal.ts';
import { CALLERS, connectedPackage, INSTALL_MS } from '../support/connected-package.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { outsideService } from '../support/outside-service.ts';
import { TestPlatform } from '../support/platform.ts';

let platform: TestPlatform;
beforeAll(
  async () => void (platform = await (await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED })).start()),
);
afterAll(() => platform.remove());

test(
  "Supabase's server acts as each caller, also after a restart under a new master key",
  async () => {
    await using service = await outsideService();
    await using terminal = new Terminal();
    const callAsEach = await connectedPackage(platform, terminal, service);
    expect(await callAsEach()).toEqual(CALLERS);

    await platform.stop();
    terminal.env.BERTH_DATA_DIR = platform.env.BERTH_DATA_DIR!;
    await terminal.berth('rotate-key');
    await platform.start();
    service.revokeAccess();
    expect(await callAsEach()).toEqual(CALLERS);
    expect(service.state.refreshes).toBe(2);
  },
  INSTALL_MS,
);
