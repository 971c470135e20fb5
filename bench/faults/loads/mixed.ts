import type { TestCluster } from '@berth/e2e/support/cluster';
import type { MayEnd } from '@berth/e2e/support/ledger';
import { MixedLoad } from '@berth/e2e/support/mixed-load';
import { sum } from '../../support/report.ts';
import { wasStruck } from '../checks/caller-tasks.ts';
import { HUB } from '../network.ts';
import type { Reckoning } from './load.ts';

const MOST_ATTEMPTS = 5;

const mayEnd: MayEnd = (task) => wasStruck(task) && (task.tool === 'once' || task.attempt >= MOST_ATTEMPTS);

/** The failure tests' load, with calls that are under way for longer. */
export const startMixed = (cluster: TestCluster) =>
  MixedLoad.start(cluster, {
    outsideHost: HUB.outside,
    effectMs: 1200,
    slowness: 3,
    deployEveryMs: 10_000,
    // A gateway that is cut off may trust a cached token for a minute. Uses are at least 30 ms apart.
    mostUsesWhenRevoked: 2000,
  });

export async function reckonMixed(mixed: MixedLoad): Promise<Reckoning> {
  const violations = await mixed.reckon(mayEnd);
  const { tasks, deploys, tokenChanges, effects } = mixed.ledger;
  const direct = [...mixed.lanes.tallies].filter(([lane]) => lane.startsWith('direct'));
  const told = (tool: string) => [...tasks].filter((mark) => mark.startsWith(tool));
  const stored = await mixed.ledger.allTasks(mixed.tenant);
  const unfulfilled = (name: string) =>
    stored.filter(({ tool, status }) => tool === name && status !== 'completed').length;
  return {
    violations,
    work: {
      'direct calls': sum(direct.map(([, { succeeded }]) => succeeded)),
      'unrepeatable tasks': told('once').length,
      'repeatable tasks': told('repeatable').length,
      deploys: deploys.size,
      'changes of tokens': tokenChanges.length,
    },
    notes: {
      'unrepeatable tasks that did not complete': unfulfilled('once'),
      'repeatable tasks that did not complete': unfulfilled('repeatable'),
      'calls whose clients gave up after 60 s': mixed.ledger.givenUp.size,
      'repeatable tasks with a second attempt': stored.filter(
        ({ tool, attempt }) => tool === 'repeatable' && attempt > 1,
      ).length,
      'repeatable tasks whose effect was repeated': told('repeatable').filter(
        (mark) => (effects.get(mark) ?? 0) > 1,
      ).length,
    },
  };
}
