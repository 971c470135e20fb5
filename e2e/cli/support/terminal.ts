import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { cleanEnvironment, ROOT, type Variables } from '../../support/platform.ts';
import type { Files } from '../../support/sources.ts';
import { newTenant, type Tenant } from '../../support/tenant.ts';

export const BERTH = join(ROOT, 'bin/berth');

/** A command that was started. */
export class Run {
  stdout = '';
  stderr = '';
  /** Both streams, as a person sees them. */
  output = '';
  code: number | null | undefined;
  readonly ended: Promise<this>;

  constructor(readonly child: ChildProcess) {
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]!.setEncoding('utf8').on('data', (text: string) => {
        this[name] += text;
        this.output += text;
      });
    }
    this.ended = once(child, 'close').then(([code]) => Object.assign(this, { code }));
  }

  get json(): any {
    return JSON.parse(this.stdout);
  }

  /** Rejects, with what it did print, if the command ends first. */
  async prints(wanted: string | RegExp): Promise<void> {
    const isThere = () =>
      typeof wanted === 'string' ? this.output.includes(wanted) : wanted.test(this.output);
    const missing = () => new Error(`Expected ${String(wanted)} in:\n${this.output}`);
    await eventually(() => {
      if (this.code === undefined && !isThere()) throw missing();
    });
    if (!isThere()) throw missing();
  }

  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<this> {
    this.child.kill(signal);
    return this.ended;
  }
}

/** An empty folder, with a configuration directory of its own and `berth` on the PATH. */
export class Terminal implements AsyncDisposable {
  readonly #base = mkdtempSync(join(tmpdir(), 'cli-'));
  readonly #runs: Run[] = [];
  cwd = join(this.#base, 'app');
  readonly tmp = join(this.#base, 'tmp');
  readonly env: Variables = {
    ...cleanEnvironment(),
    PATH: [dirname(BERTH), dirname(process.execPath), process.env.PATH].join(delimiter),
    XDG_CONFIG_HOME: join(this.#base, 'config'),
    TMPDIR: this.tmp,
    FORCE_COLOR: undefined,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE ?? join(this.#base, 'compiled'),
  };

  constructor(files: Files = {}) {
    mkdirSync(this.cwd);
    mkdirSync(this.tmp);
    this.write(files);
  }

  write(files: Files): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.cwd, path)), { recursive: true });
      writeFileSync(join(this.cwd, path), text);
    }
  }

  read(path: string): string {
    return readFileSync(join(this.cwd, path), 'utf8');
  }

  copyRudderApp(): void {
    cpSync(join(ROOT, 'e2e/fixtures/rudder-app'), this.cwd, { recursive: true });
  }

  start(program: string, args: string[], input = ''): Run {
    const run = new Run(spawn(program, args, { cwd: this.cwd, env: this.env }));
    run.child.stdin!.on('error', () => {}).end(input);
    this.#runs.push(run);
    return run;
  }

  /** Runs `berth`, whatever comes of it. */
  try(...args: string[]): Promise<Run> {
    return this.start('berth', args).ended;
  }

  /** Rejects, with what the command printed, unless it succeeds. */
  async run(program: string, ...args: string[]): Promise<Run> {
    const run = await this.start(program, args).ended;
    if (run.code !== 0)
      throw new Error(`${program} ${args.join(' ')} exited with ${run.code}:\n${run.output}`);
    return run;
  }

  berth(...args: string[]): Promise<Run> {
    return this.run('berth', ...args);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#runs.map((run) => run.stop('SIGTERM')));
    rmSync(this.#base, { recursive: true, force: true });
  }
}

/** A terminal whose environment points at a new tenant. */
export async function tenantTerminal(files?: Files): Promise<Terminal & { tenant: Tenant }> {
  const tenant = await newTenant();
  const terminal = new Terminal(files);
  Object.assign(terminal.env, { BERTH_API_URL: tenant.site.url, BERTH_TOKEN: tenant.token });
  return Object.assign(terminal, { tenant });
}
