import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { Limits } from '@berth/contracts';
import { FILES, workerdConfig } from './config.ts';
import { CONTROL_FD, type Isolation, sandboxCommand, WRAPPER_FD } from './isolation.ts';
import { type ExitOutput, OutputFile } from './output-file.ts';

/** One workerd, confined as well as this host allows. It never outlives the worker. */
export class WorkerdProcess {
  readonly output: OutputFile;
  /** Resolves to workerd's own pid once it listens; never, if it exits first. */
  readonly listening: Promise<number>;
  readonly exited: Promise<ExitOutput>;
  readonly #child: ChildProcess;
  #pid: number | undefined;

  /** Starts workerd in a new directory under `runtimeDir`, where it waits for `load`. */
  static async launch(runtimeDir: string, isolation: Isolation, limits: Limits): Promise<WorkerdProcess> {
    return new WorkerdProcess(await mkdtemp(join(runtimeDir, 's')), isolation, limits);
  }

  private constructor(
    readonly directory: string,
    isolation: Isolation,
    private readonly limits: Limits,
  ) {
    this.output = new OutputFile(join(directory, 'output'));
    const [program = '', ...args] = sandboxCommand(isolation, directory, limits);
    const { fd } = this.output;
    // Detached, so that Ctrl-C does not reach the process and calls can finish during a drain.
    const child = spawn(program, args, {
      cwd: directory,
      env: {},
      detached: true,
      stdio: ['pipe', fd, fd, 'pipe', 'pipe'],
    });
    this.#child = child;

    this.exited = new Promise<string>((resolve) => {
      child.once('exit', () => resolve('')).once('error', (error) => resolve(error.message));
    }).then((spawnError) => {
      this.#pid = undefined;
      for (const stream of child.stdio ?? []) stream?.destroy();
      const output = this.output.close();
      return { ...output, diagnostics: output.diagnostics + spawnError };
    });
    this.listening = this.#awaitListening(isolation).catch(() => {
      this.kill();
      return new Promise<never>(() => {});
    });
  }

  get isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** None of `code` runs until the guest is told to start. */
  async load(code: string): Promise<void> {
    const config = await workerdConfig(code, this.limits.heap_mb, dirname(this.directory));
    // If it cannot be written, the process has gone, and `exited` says why.
    this.#child.stdin?.on('error', () => {}).end(config);
  }

  kill(): void {
    // Killing workerd itself lets bubblewrap reap it, so that `exited` means that tenant code has stopped.
    try {
      if (this.#pid) return void process.kill(this.#pid, 'SIGKILL');
    } catch {
      // It has just exited.
    }
    this.#child.kill('SIGKILL');
  }

  /** For a process that never became a sandbox. */
  async discard(): Promise<void> {
    this.kill();
    await this.exited;
    await this.removeFiles();
  }

  /** Call it only after the process has exited. */
  async removeFiles(): Promise<void> {
    // After `rm` has called `lstat` on a socket, Node 24 resolves the next import without following links.
    await Promise.allSettled(Object.values(FILES).map((name) => unlink(join(this.directory, name))));
    await rm(this.directory, { recursive: true, force: true });
  }

  async #awaitListening({ bubblewrap }: Isolation): Promise<number> {
    const [info] = await Promise.all([
      bubblewrap && json(this.#child.stdio[WRAPPER_FD] as Readable),
      once(this.#child.stdio[CONTROL_FD] as Readable, 'data'),
    ]);
    // bubblewrap reports the first process of the new namespace; workerd is its only child.
    const init = (info as { 'child-pid': number } | undefined)?.['child-pid'];
    const pid = init
      ? Number(await readFile(`/proc/${init}/task/${init}/children`, 'latin1'))
      : this.#child.pid;
    if (!pid || this.#child.exitCode !== null) throw new Error('workerd has exited.');
    return (this.#pid = pid);
  }
}
