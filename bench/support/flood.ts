/** A process that calls a target as fast as it answers, whatever it answers, until its parent asks how often. */
import { constants, setPriority } from 'node:os';
import { Caller, type Target } from './load.ts';

const [target, connections] = JSON.parse(process.argv[2] ?? '') as [Target, number];
// It stands for another machine, so its own work should take as little as it can from Berth's.
setPriority(constants.priority.PRIORITY_LOW);

const caller = new Caller(target, connections);
let calls = 0;
process.on('message', () => process.send?.(calls)).on('disconnect', () => process.exit());
await Promise.all(
  Array.from({ length: connections }, async () => {
    for (; ; calls++) await caller.send();
  }),
);
