import { readdirSync, readFileSync, readlinkSync, statfsSync, statSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { bytesOf } from './disk-usage.ts';

/** Linux reports CPU in hundredths of a second on every architecture. */
const TICK_MS = 10;
const HOST_PROC_DEVICE = statSync('/proc').dev;

/** A process can end at any moment, and its files go with it. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const textOf = (path: string) => unlessGone(() => readFileSync(path, 'latin1')) ?? '';
const namesIn = (path: string) => unlessGone(() => readdirSync(path)) ?? [];
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const bytesNamed = (text: string, names: RegExp) =>
  1024 * sum([...text.matchAll(names)].map(([, kilobytes]) => Number(kilobytes)));

/** The fields after the command's name, which may itself hold spaces. */
function statOf(folder: string): string[] {
  const text = textOf(`${folder}/stat`);
  return text ? text.slice(text.lastIndexOf(')') + 2).split(' ') : [];
}

/** All the processes of one jail. `init` is the first, and bubblewrap's own: when it ends, the kernel ends the rest. */
export class ProcessTree {
  /** By process: its CPU ticks, including those of children that it has waited for. */
  #ticks = new Map<string, number>();
  #cpuMs = 0;

  constructor(private readonly init: number) {}

  /** The processes' folders in the jail's own `/proc`, which lists all of them. */
  get #folders(): string[] {
    const proc = `/proc/${this.init}/root/proc`;
    // Until bubblewrap has changed its root, that is still the host's, with every process of the machine.
    if (unlessGone(() => statSync(proc).dev) === HOST_PROC_DEVICE) return [];
    return namesIn(proc).flatMap((name) => (/^\d+$/.test(name) ? `${proc}/${name}` : []));
  }

  get hasEnded(): boolean {
    return ['Z', 'X', undefined].includes(statOf(`/proc/${this.init}`)[0]);
  }

  /** `residentPages` is quick to read, but counts shared pages many times. */
  measure(): { cpuMs: number; threads: number; residentPages: number } {
    const stats = this.#folders.map((folder) => [folder, statOf(folder).map(Number)] as const);
    const before = this.#ticks;
    this.#ticks = new Map(stats.map(([folder, fields]) => [folder, sum(fields.slice(11, 15))]));
    // An ended process's CPU time is lost if its parent never waits for it, so the total is never lowered.
    this.#cpuMs += TICK_MS * Math.max(0, sum([...this.#ticks.values()]) - sum([...before.values()]));
    return {
      cpuMs: this.#cpuMs,
      threads: sum(stats.map(([, fields]) => fields[17] ?? 0)),
      residentPages: sum(stats.map(([, fields]) => fields[21] ?? 0)),
    };
  }

  /** What ending the jail would free. `exactly` takes longer, and counts a page that processes share only once. */
  memoryBytes(exactly = false): number {
    // The first thread of a process may end before the others, and then shows no memory.
    const read = (folder: string, file: string, names: RegExp) =>
      bytesNamed(textOf(`${folder}/${file}`), names) ||
      bytesNamed(textOf(`${folder}/task/${namesIn(`${folder}/task`).at(-1)}/${file}`), names);
    const memoryOf = (folder: string) =>
      exactly
        ? read(folder, 'smaps_rollup', /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)/gm) +
          read(folder, 'status', /^VmPTE:\s*(\d+)/gm)
        : read(folder, 'status', /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s*(\d+)/gm);
    const scratch = unlessGone(() => statfsSync(`/proc/${this.init}/root/tmp`));
    const inScratch = scratch ? (scratch.blocks - scratch.bfree) * scratch.bsize : 0;
    return sum(this.#folders.map(memoryOf)) + inScratch;
  }

  /** Files that have been deleted but are still open take disk space that no walk of a folder finds. */
  async deletedBytes(): Promise<number> {
    const sizes = new Map<number, number>();
    // A jail can hold a million descriptors, so yield to other work after each process.
    for (const folder of this.#folders) {
      for (const fd of namesIn(`${folder}/fd`))
        unlessGone(() => {
          if (!/^\/(?!tmp\/|dev\/).* \(deleted\)$/s.test(readlinkSync(`${folder}/fd/${fd}`))) return;
          const stats = statSync(`${folder}/fd/${fd}`);
          if (stats.nlink === 0) sizes.set(stats.ino, bytesOf(stats));
        });
      await nextTurn();
    }
    return sum([...sizes.values()]);
  }

  /** Parents first, so that none starts a child that is missed, or sees its child stop. */
  signalAll(signal: NodeJS.Signals, parent = this.init): void {
    for (const child of childrenOf(parent)) {
      unlessGone(() => process.kill(child, signal));
      this.signalAll(signal, child);
    }
  }

  signalProgram(signal: NodeJS.Signals): void {
    for (const child of childrenOf(this.init)) unlessGone(() => process.kill(child, signal));
  }

  kill(): void {
    unlessGone(() => process.kill(this.init, 'SIGKILL'));
  }
}

const childrenOf = (pid: number) =>
  namesIn(`/proc/${pid}/task`).flatMap((thread) =>
    textOf(`/proc/${pid}/task/${thread}/children`).split(' ').filter(Boolean).map(Number),
  );
