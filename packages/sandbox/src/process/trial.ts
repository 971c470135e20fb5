/** Finds out whether this host can run processes, by running one. */
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Limits } from '@berth/contracts';
import { DirectEgress } from '../egress/direct-egress.ts';
import { EgressGuard } from '../egress/guard.ts';
import { Jails } from './jails.ts';
import { combine, IDENTITY, systemLayout } from './layout.ts';
import { APP } from './program.ts';
import { jailLimits } from './server-jail.ts';
import { nodeLayout } from './toolchains/node.ts';

const DISK_BYTES = 1024 * 1024;
const GIVE_UP_MS = 20_000;
/** It writes through an overlay, and then makes a connection, which the supervisor has to take over. */
const PROGRAM = `
  fs.writeFileSync('trial', '');
  net.createServer(() => process.exit(0)).listen(8000, () => net.connect(8000, '127.0.0.1'));`;

const noEgress = () =>
  DirectEgress.create({
    guard: new EgressGuard([], {}),
    maxConnections: 1,
    policy: { allow: [], hosts: [], ca: null, seals: [] },
    countRequest: () => ({ recorder: undefined, refusal: undefined, isRunningTask: () => false }),
  });

/** Rejects with the cause. `folder` is on the disk that would hold volumes, and is left as it was. */
export async function tryProcess(bubblewrap: string, folder: string, limits: Limits): Promise<void> {
  await using ending = new AsyncDisposableStack();
  const jails = new Jails({ bubblewrap, scratchDir: folder, onCrash() {} });
  ending.defer(() => jails.close());
  await jails.check();
  const { path } = ending.use(await jails.scratch());
  const layers = { source: join(path, 'source'), changes: join(path, 'changes'), work: join(path, 'work') };
  for (const layer of Object.values(layers)) await mkdir(layer);

  const jail = await jails.launch(
    {
      ...combine(systemLayout([]), nodeLayout(), IDENTITY, {
        mounts: [{ type: 'overlay', ownFolders: [''], ...layers, path: APP }],
      }),
      command: ['node', '--eval', PROGRAM],
      cwd: APP,
      measured: path,
      limits: { ...jailLimits(limits, DISK_BYTES), diskReserveBytes: 0 },
    },
    await noEgress(),
  );
  ending.adopt(
    setTimeout(() => jail.stop(), GIVE_UP_MS),
    clearTimeout,
  );
  jail.stdio.end().resume();
  const [{ code, exceeded }, output] = await Promise.all([jail.exited, text(jail.stderr)]);
  if (code === 0) return;
  const cause = exceeded
    ? `it went over its limit of ${exceeded}`
    : /^.*(Error|bwrap):.*$/m.exec(output)?.[0];
  throw new Error(`A trial program failed: ${cause ?? `it ended with exit code ${code}`}.`);
}
