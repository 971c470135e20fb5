/** `npm run bench -- [measure…]`. docs/performance.md has the methods. */
import { availableParallelism, cpus } from 'node:os';
import { useOwnServices } from './support/services.ts';

const USUAL = [
  'call-cost',
  'rules',
  'code-mode',
  'cold-start',
  'memory',
  'holding',
  'processes',
  'many-servers',
  'neighbours',
  'queue',
  'disk',
  'trace-search',
];
const ONLY_BY_NAME = ['compare', 'profile', 'soak', 'faults'];

type Measure = (running: AsyncDisposableStack) => Promise<void>;

const asked = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const unknown = asked.find((name) => ![...USUAL, ...ONLY_BY_NAME].includes(name));
if (unknown)
  throw new Error(`There is no measure "${unknown}". There are: ${[...USUAL, ...ONLY_BY_NAME].join(', ')}.`);
if (process.platform !== 'linux') throw new Error('The benchmarks read /proc, so they need Linux.');

await using services = new AsyncDisposableStack();
await useOwnServices(services);

console.log(`${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of asked) {
  console.log(`\n${name}`);
  await using running = new AsyncDisposableStack();
  const { default: measure } = (await import(`./measures/${name}.ts`)) as { default: Measure };
  await measure(running);
}
