import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { descendantsOf } from '@berth/e2e/support/processes';
import * as thisCheckout from '../support/berth.ts';
import { Caller, CONNECTIONS, inSession } from '../support/load.ts';
import { atMost, inTurns, median, rounded, sum } from '../support/report.ts';
import { useOwnServices } from '../support/services.ts';
import { cpuMicroseconds, familyOf } from '../support/usage.ts';

type Checkout = typeof thisCheckout;

const SHAPES: thisCheckout.Shape[] = ['embedded', 'services', 'apart'];
const ERAS = ['2026-07-28', '2025-11-25'] as const;
/** Each with new processes, since two of one build differ too. */
const RUNS = 3;
/** A turn is over in about a tenth of a second, so the host's changes of speed fall on both builds alike. */
const CALLS_A_TURN = 8 * CONNECTIONS;
const WARM_UP_TURNS = 60;
const TURNS = 80;

const children = () =>
  descendantsOf(process.pid).flatMap(({ pid, parent }) => (parent === process.pid ? pid : []));

/** One checkout's installation, with a database and a Redis that nothing else uses. */
async function install(checkout: Checkout, shape: thisCheckout.Shape, running: AsyncDisposableStack) {
  const others = new Set(children());
  if (shape !== 'embedded') await useOwnServices(running);
  const berth = await checkout.Berth.start(shape, running);
  const own = children().filter((pid) => !others.has(pid));
  const echo = await berth.deploy(checkout.echoServer());
  const session = await inSession(echo.url, echo.headers.authorization);
  await berth.settled(1);
  return {
    berth,
    used: () => sum(own.flatMap(familyOf).map(cpuMicroseconds)),
    callers: {
      '2026-07-28': running.use(new Caller(echo, CONNECTIONS)),
      '2025-11-25': running.use(new Caller(session, CONNECTIONS)),
    },
  };
}

type Installation = Awaited<ReturnType<typeof install>>;

async function takeTurn(caller: Caller): Promise<void> {
  let left = CALLS_A_TURN;
  const loop = async () => {
    while (left-- > 0) await caller.time();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, loop));
}

/** Microseconds a call, for each installation. */
async function costs(all: Installation[], era: (typeof ERAS)[number], turns: number): Promise<number[]> {
  const before = all.map(({ used }) => used());
  await inTurns(all, turns, ({ callers }) => takeTurn(callers[era]));
  const calls = turns * CALLS_A_TURN;
  await Promise.all(all.map(({ berth }) => berth.settled(calls)));
  return all.map(({ used }, index) => (used() - (before[index] ?? NaN)) / calls);
}

/** The CPU of an echo call here, over that in the built checkout at `AGAINST`. */
export default async function compare(): Promise<void> {
  const { AGAINST } = process.env;
  if (!AGAINST) throw new Error('Set AGAINST to the folder of another checkout, which has been built.');
  const other = (await import(pathToFileURL(resolve(AGAINST, 'bench/support/berth.ts')).href)) as Checkout;

  const results: { name: string; here: number; there: number }[] = [];
  for (let run = 0; run < RUNS; run++)
    for (const shape of SHAPES) {
      await using running = new AsyncDisposableStack();
      const both = [await install(thisCheckout, shape, running), await install(other, shape, running)];
      for (const era of ERAS) await costs(both, era, WARM_UP_TURNS);
      for (const era of ERAS) {
        const [here = NaN, there = NaN] = await costs(both, era, TURNS);
        results.push({ name: `${shape}, ${era}`, here, there });
      }
    }

  const rows = [...Map.groupBy(results, ({ name }) => name)].map(([name, runs]) => {
    const ratios = runs.map(({ here, there }) => here / there);
    const row = {
      'µs here': rounded(median(runs.map(({ here }) => here))),
      'µs there': rounded(median(runs.map(({ there }) => there))),
      ratio: rounded(median(ratios)),
      'in each run': ratios.map((each) => each.toFixed(2)).join(' '),
    };
    return [name, row] as const;
  });
  console.table(Object.fromEntries(rows));
  for (const [name, { ratio }] of rows) atMost(`${name}: CPU, of the other checkout's`, ratio, 1.03);
}
