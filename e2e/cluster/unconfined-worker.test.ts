import { eventually } from '@berth/db/testing';
import { TestPlatform } from '../support/platform.ts';

const REFUSAL = 'A gateway of this cluster is not on loopback';

test('a worker without bubblewrap runs only while every gateway is on loopback too', async () => {
  await using cleanup = new AsyncDisposableStack();
  const gateway = await TestPlatform.create({ PATH: '/nonexistent' });
  cleanup.defer(() => gateway.remove());
  const worker = await gateway.sibling();
  cleanup.defer(async () => {
    await worker.stop();
  });
  await worker.start({}, '--role', 'worker');
  expect(worker.stdout).toContain('Sandboxes run without bubblewrap');

  await gateway.start({ BERTH_PUBLIC_URL: 'https://berth.test' }, '--role', 'gateway');
  await eventually(() => expect(worker.isRunning).toBe(false));
  await eventually(() => expect(worker.stderr).toContain(REFUSAL));
  worker.stderr = '';
  await expect(worker.start({}, '--role', 'worker')).rejects.toThrow(REFUSAL);
  await worker.start({ BERTH_SANDBOX: 'off' }, '--role', 'worker');
});
