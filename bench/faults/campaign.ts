/** Run by `measures/faults.ts`, in the hub of the network that its argument names. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { atMost } from '../support/report.ts';
import { inflict } from './inflict.ts';
import { callerTasks } from './loads/caller-tasks.ts';
import type { Reckon, Reckoning } from './loads/load.ts';
import { reckonMixed, startMixed } from './loads/mixed.ts';
import { refreshes } from './loads/refreshes.ts';
import { volumes } from './loads/volumes.ts';
import { Network, NODES } from './network.ts';
import { planOf } from './plan.ts';
import { Testbed } from './testbed.ts';
import { giveVerdict } from './verdict.ts';

const { FAULTS, FAULT_SEED, FAULT_LOGS } = z
  .object({
    FAULTS: z.coerce.number().int().positive().default(1000),
    FAULT_SEED: z.coerce.number().int().default(1),
    FAULT_LOGS: z.string().optional(),
  })
  .parse(process.env);

const stopping = new AbortController();
process.on('SIGINT', () => stopping.abort());

const running = new AsyncDisposableStack();
const bed = await Testbed.start(running, new Network(process.argv[2]));
const mixed = running.use(await startMixed(bed.cluster));
const { lanes } = mixed;
const reckons: Reckon[] = [];
for (const load of [volumes, refreshes, callerTasks]) reckons.push(await load(bed, mixed, running));
// Last, since its ledger also holds the effects and the breaches of the others.
reckons.push(() => reckonMixed(mixed));
await lanes.working();

const began = Date.now();
const seconds = () => Math.round((Date.now() - began) / 1000);
const progress = () =>
  `${seconds()} s: ${lanes.successes} operations succeeded, and ${lanes.failures.length} failed`;
console.log(`${FAULTS} faults from the seed ${FAULT_SEED}`);
const history = await inflict(bed, planOf(FAULT_SEED), {
  count: FAULTS,
  signal: stopping.signal,
  onStruck: ({ struck }) =>
    struck.length % 50 === 0 && console.log(`${struck.length} faults in ${progress()}`),
});
console.log(`The faults were over after ${progress()}`);

const failed = (error: unknown): Reckoning => ({ violations: [String(error)], work: {} });
const reckonings: Reckoning[] = [];
await bed.cluster
  .mend()
  .then(() => lanes.working())
  .catch((error: unknown) => reckonings.push(failed(error)));
console.log(`Recovery ended after ${progress()}`);
await lanes.stop();
await lanes.caughtUp().catch((error: unknown) => reckonings.push(failed(error)));
for (const reckon of reckons) reckonings.push(await reckon(history.struck).catch(failed));
giveVerdict(history, reckonings, FAULTS);
atMost('Internal errors', lanes.failures.filter((failure) => failure.includes('Berth failed')).length, 0);

if (FAULT_LOGS) {
  mkdirSync(FAULT_LOGS, { recursive: true });
  const save = (name: string, lines: string[]) =>
    writeFileSync(join(FAULT_LOGS, `${name}.log`), lines.join('\n'));
  for (const node of NODES) save(node, [bed.node(node).stderr]);
  save(
    'faults',
    history.struck.map((fault) => JSON.stringify(fault)),
  );
  save('failures', lanes.failures);
  save(
    'violations',
    reckonings.flatMap(({ violations }) => violations),
  );
}
await running.disposeAsync();
// Requests that never got an answer would keep it alive.
process.exit();
