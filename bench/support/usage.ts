import { readdirSync, readFileSync } from 'node:fs';
import { descendantsOf } from '@berth/e2e/support/processes';
import { sum } from './report.ts';

const MICROSECONDS_PER_TICK = 10_000;

function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    // It has just ended, and its parent's figure now holds its time.
    return '';
  }
}

/** User and system time, with that of children which have ended. */
export function cpuMicroseconds(pid: number): number {
  const stat = procFile(pid, 'stat');
  return sum(stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16).map(Number)) * MICROSECONDS_PER_TICK;
}

export const pssKilobytes = (pid: number) =>
  Number(/^Pss: +(\d+)/m.exec(procFile(pid, 'smaps_rollup'))?.[1] ?? 0);

export const familyOf = (pid: number) => [pid, ...descendantsOf(pid).map((child) => child.pid)];

/** Those of the PostgreSQL and the Redis that this run started. */
export const servicePids = () =>
  descendantsOf(process.pid)
    .filter(({ parent, command }) => parent === process.pid && /^\S*(postgres|redis-server) /.test(command))
    .flatMap(({ pid }) => familyOf(pid));

export function descriptorsOf(pid: number): number {
  try {
    return readdirSync(`/proc/${pid}/fd`).length;
  } catch {
    // It has just ended.
    return 0;
  }
}
