import { execFileSync } from 'node:child_process';

interface Process {
  pid: number;
  parent: number;
  /** As `ps` gives it: `T` for one that is stopped. */
  state: string;
  command: string;
}

function living(): Process[] {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const [, pid, parent, state = '', command = ''] = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line) ?? [];
    return pid && !state.startsWith('Z')
      ? [{ pid: Number(pid), parent: Number(parent), state, command }]
      : [];
  });
}

export function descendantsOf(pid: number, all = living()): Process[] {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

const isWorkerd = ({ command }: Process) => /^\S*\/workerd serve/.test(command);

/** A workerd starts its threads once it has read a config. */
export const isSpare = (each: Process) => isWorkerd(each) && !each.state.includes('l');

/** Those that hold a tenant's code. */
export const workerdsOf = (pid: number) =>
  descendantsOf(pid).filter((each) => isWorkerd(each) && !isSpare(each));

export const sparesOf = (pid: number) => descendantsOf(pid).filter(isSpare);

export function survivorsOf(processes: Process[]): Process[] {
  const pids = new Set(processes.map(({ pid }) => pid));
  return living().filter(({ pid }) => pids.has(pid));
}
