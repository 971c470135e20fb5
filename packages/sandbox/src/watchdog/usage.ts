import { execFile } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';

export interface Usage {
  cpuMs: number;
  residentBytes: number;
}

export interface UsageMeter {
  /** Undefined when the process has gone, or is not yet measured. */
  read(): Usage | undefined;
  /** The memory that ending it would free: not the pages that it shares with other sandboxes. */
  ownBytes(): number;
  close(): void;
}

/** Linux reports CPU in hundredths of a second on every architecture. */
const TICK_MS = 10;
const scratch = Buffer.alloc(1024);

function parseStat(stat: string): { ticks: number; pages: number } {
  // The command's name comes before these fields and may itself hold spaces.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { ticks: Number(fields[11]) + Number(fields[12]), pages: Number(fields[21]) };
}

function procMeter(pid: number): UsageMeter {
  const ownPages = parseStat(readFileSync('/proc/self/stat', 'latin1')).pages;
  const pageBytes = 2 ** Math.round(Math.log2(process.memoryUsage.rss() / ownPages));
  // The descriptor stays bound to this process, even if its pid is used again.
  const fd = openSync(`/proc/${pid}/stat`, 'r');
  return {
    read() {
      try {
        const { ticks, pages } = parseStat(
          scratch.toString('latin1', 0, readSync(fd, scratch, 0, scratch.length, 0)),
        );
        return { cpuMs: ticks * TICK_MS, residentBytes: pages * pageBytes };
      } catch {
        return undefined;
      }
    },
    ownBytes() {
      try {
        const [, resident = 0, shared = 0] = readFileSync(`/proc/${pid}/statm`, 'latin1')
          .split(' ')
          .map(Number);
        return (resident - shared) * pageBytes;
      } catch {
        return 0;
      }
    },
    close: () => closeSync(fd),
  };
}

/** For macOS. Each reading starts a process and is a little out of date: good enough for development. */
function psMeter(pid: number): UsageMeter {
  let latest: Usage | undefined;
  let askedAt = -Infinity;
  return {
    read() {
      if (performance.now() - askedAt < 200) return latest;
      askedAt = performance.now();
      execFile('ps', ['-o', 'time=,rss=', '-p', String(pid)], (error, output) => {
        const [time = '', kilobytes] = output.trim().split(/\s+/);
        const seconds = time.split(':').reduce((total, part) => total * 60 + Number(part), 0);
        latest = error ? undefined : { cpuMs: seconds * 1000, residentBytes: Number(kilobytes) * 1024 };
      });
      return latest;
    },
    ownBytes: () => latest?.residentBytes ?? 0,
    close() {},
  };
}

export const meterFor = (pid: number): UsageMeter =>
  existsSync('/proc/self/stat') ? procMeter(pid) : psMeter(pid);
