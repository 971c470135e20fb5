import { eventually } from '@berth/db/testing';
import { deployedProbe } from '@berth/e2e/support/process-servers';
import { checkJournal, entriesOf, writersOf } from '../checks/journal.ts';
import { sum } from '../../support/report.ts';
import { callersOf, type Load, resultOf } from './load.ts';

/**
 * A process also writes ten times a second between calls, so one that outlives its lease leaves a trace.
 * A call's entry is padded, so that it needs a new block and notices a full disk.
 */
const append = (caller: string, mark: string) => `
  const write = (text) => fs.appendFileSync('journal', '<' + memory.writer + text + '>');
  if (!memory.writer) {
    memory.writer = require('node:crypto').randomBytes(4).toString('hex');
    setInterval(() => { try { write(''); } catch {} }, 100);
  }
  write(':${caller}:${mark}' + ' '.repeat(4096));
  return '${mark}';`;

const READ = `return fs.readFileSync('journal', 'latin1').replaceAll(' ', '');`;

/** Each caller appends to a journal on their own volume. */
export const volumes: Load = async ({ cluster }, { lanes, ledger }) => {
  const { tenant, probe } = await deployedProbe({}, cluster);
  const callers = (await callersOf(tenant)).map(({ name, token }) => ({
    name,
    server: probe.as(token),
    acknowledged: [] as string[],
  }));
  for (const { name, server, acknowledged } of callers)
    lanes.add(`volume of ${name}`, 500, async (number) => {
      const mark = `write-${number}`;
      const reply = resultOf((await server.attempt(append(name, mark))).body);
      if (reply !== mark) ledger.breaches.push(`${mark} got the reply "${reply}"`);
      acknowledged.push(mark);
    });

  return async () => {
    const journals = await Promise.all(
      callers.map(async ({ name, server, acknowledged }) => {
        const entries = entriesOf(await eventually(async () => resultOf((await server.attempt(READ)).body)));
        return { name, acknowledged, entries };
      }),
    );
    return {
      violations: journals.flatMap(({ name, entries, acknowledged }) =>
        checkJournal(name, entries, acknowledged),
      ),
      work: {
        'writes to volumes': sum(callers.map(({ acknowledged }) => acknowledged.length)),
        "changes of a volume's writer": sum(journals.map(({ entries }) => writersOf(entries).length - 1)),
      },
    };
  };
};
