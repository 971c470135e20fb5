import { join } from 'node:path';
import { type Answers, BerthError, type CallRequest, type GuestMessage } from '@berth/contracts';
import { DiedStarting, failureFor, startupError, startupProblem } from '../calls/failures.ts';
import { guestLimits } from '../calls/frames.ts';
import { GuestCalls } from '../calls/guest-calls.ts';
import { requestCounter } from '../calls/request-counter.ts';
import { StackMapper } from '../calls/stack-mapper.ts';
import { EgressGuard } from '../egress/guard.ts';
import { EgressProxy } from '../egress/proxy.ts';
import { changesBetween, type Environment } from '../environment.ts';
import {
  type CallOptions,
  type CallRecorder,
  type ExitCause,
  NOT_STARTED,
  type Outcome,
  type RuntimeOptions,
  type Sandbox,
  type SandboxSpec,
  type SandboxStatus,
} from '../runtime.ts';
import { meterFor } from '../watchdog/usage.ts';
import { Watchdog } from '../watchdog/watchdog.ts';
import { bundleLocator } from './bundler/bundle-locator.ts';
import { GuestLink } from './link.ts';
import { FILES } from './workerd/config.ts';
import type { ExitOutput } from './workerd/output-file.ts';
import { WorkerdProcess } from './workerd/process.ts';

/** The memory of bubblewrap's two processes, the kernel's tables and our end of the link. */
const OVERHEAD_BYTES = 2 * 1024 * 1024;

const OUT_OF_HEAP = /out of memory|heap limit|allocation failed/i;

/** A workerd process, with its link, its watchdog and its egress proxy. */
export class IsolateSandbox implements Sandbox {
  readonly ended: Promise<void>;
  environment: Environment;
  readonly #calls: GuestCalls;
  readonly #startedAt = new Date();
  readonly #ready = Promise.withResolvers<void>();
  readonly #process: WorkerdProcess;
  readonly #proxy: EgressProxy;
  readonly #stacks: StackMapper;
  readonly #spec: Pick<SandboxSpec, 'kind' | 'slug' | 'cpuMs'>;
  readonly #sourceMapBytes: number;
  #adopting: { environment: Environment; done: (adopted: boolean) => void } | undefined;
  #startupRecorder: CallRecorder | undefined;
  #link: GuestLink | undefined;
  #watchdog: Watchdog | undefined;
  #exitCause: ExitCause | undefined;

  /** Resolves when the program that `workerd` has loaded is ready for calls. */
  static async start(
    host: RuntimeOptions,
    workerd: WorkerdProcess,
    sourceMap: string,
    spec: SandboxSpec,
  ): Promise<Sandbox> {
    const sandbox = new IsolateSandbox(host, workerd, sourceMap, spec);
    const timer = setTimeout(() => sandbox.#end('startup_timeout'), host.limits.startup_ms);
    try {
      sandbox.#connect(spec).catch(() => sandbox.#end('crash'));
      await sandbox.#ready.promise;
      return sandbox;
    } catch (error) {
      await sandbox.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor(
    private readonly host: RuntimeOptions,
    workerd: WorkerdProcess,
    sourceMap: string,
    { kind, slug, cpuMs, onNotification, startupRecorder, environment }: SandboxSpec,
  ) {
    this.environment = environment;
    this.#spec = { kind, slug, cpuMs };
    this.#startupRecorder = startupRecorder;
    this.#stacks = new StackMapper(bundleLocator(sourceMap));
    this.#calls = new GuestCalls({
      limits: host.limits,
      stacks: this.#stacks,
      send: (message) => this.#link?.send(message),
      grantCpu: () => this.#watchdog?.grant(),
      startupRecorder: () => this.#startupRecorder,
      onReply: (id, reply) => this.#calls.table.settle(id, reply),
      onNotification,
    });
    this.#sourceMapBytes = sourceMap.length;
    this.#proxy = new EgressProxy({
      guard: new EgressGuard([...host.egressAllow, ...environment.egress.allow], host.proxies),
      policy: environment.egress,
      maxConnections: host.limits.outbound_connections,
      countRequest: requestCounter(this.#calls.table, host.limits, () => this.#startupRecorder),
    });
    this.#proxy.listen(join(workerd.directory, FILES.egress));
    this.#process = workerd;
    this.ended = this.#process.exited.then(async (output) => {
      this.#afterExit(output);
      await workerd.removeFiles().catch((error: Error) => host.onCrash(error.message));
    });
  }

  get alive(): boolean {
    return this.#exitCause === undefined;
  }

  get exitCause(): ExitCause | undefined {
    return this.#exitCause;
  }

  memoryBytes(): number {
    return OVERHEAD_BYTES + this.#sourceMapBytes + ((this.alive && this.#watchdog?.ownBytes) || 0);
  }

  get status(): SandboxStatus {
    const { kind, slug } = this.#spec;
    const { residentBytes = 0, cpuMs = 0 } = (this.alive && this.#watchdog?.usage) || {};
    return {
      kind,
      slug,
      resident_bytes: residentBytes,
      cpu_ms: cpuMs,
      started_at: this.#startedAt.toISOString(),
    };
  }

  get hasAbandonedWork(): boolean {
    return this.#calls.table.hasAbandonedWork;
  }

  call(request: CallRequest, options: CallOptions): Promise<Outcome> {
    return this.alive ? this.#calls.open(request, options) : Promise.resolve(NOT_STARTED);
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    return this.#calls.resume(callId, answers, options);
  }

  async adopt(environment: Environment): Promise<boolean> {
    const changes = changesBetween(this.environment, environment);
    if (!changes || !this.alive || this.#adopting) return false;
    const { promise, resolve: done } = Promise.withResolvers<boolean>();
    this.#adopting = { environment, done };
    if (Object.keys(changes).length === 0) this.#settleAdoption(true);
    else this.#link?.send({ type: 'env', changes });
    const timer = setTimeout(done, this.host.limits.startup_ms, false);
    return await promise.finally(() => clearTimeout(timer));
  }

  #settleAdoption(adopted: boolean): void {
    if (!this.#adopting) return;
    const { environment, done } = this.#adopting;
    this.#adopting = undefined;
    if (adopted) {
      this.environment = environment;
      this.#proxy.replaceSeals(environment.egress.seals);
    }
    done(adopted);
  }

  stop(): Promise<void> {
    this.#end('stopped');
    return this.ended;
  }

  async #connect({ kind, slug, environment, holdsState = false }: SandboxSpec): Promise<void> {
    const { limits } = this.host;
    const pid = await this.#process.listening;
    const link = await GuestLink.open(join(this.#process.directory, FILES.link), {
      frame: (messages) => {
        this.#watchdog?.noteActivity();
        for (const message of messages) this.#receive(message);
      },
      broken: () => this.#end('crash'),
    });
    if (!this.alive) return link.close();
    this.#link = link;
    this.#watchdog = new Watchdog(
      {
        meter: meterFor(pid),
        wroteOutput: () => this.#process.output.grew(),
        residentBytes: limits.resident_mb * 1024 * 1024,
        callsInFlight: () => (this.#startupRecorder ? 1 : this.#calls.table.size),
        ping: () => link.ping(),
        exceeded: (resource) => this.#end(resource),
      },
      limits.startup_cpu_ms,
    );
    this.#watchdog.grant();
    link.send({
      type: 'start',
      kind,
      slug,
      env: environment.variables,
      holdsState,
      limits: guestLimits(limits),
    });
  }

  #receive(message: GuestMessage): void {
    switch (message.type) {
      case 'ready':
        if (!this.#startupRecorder) return;
        this.#startupRecorder = undefined;
        this.#watchdog?.setBudget(this.#spec.cpuMs);
        return this.#ready.resolve();
      case 'start_failed':
        return this.#ready.reject(
          startupError(this.#stacks.map(message.error), this.#spec.kind, this.environment.scrubber),
        );
      case 'exit':
        return this.#end('exit');
      case 'env':
        return this.#settleAdoption(message.adopted);
      default:
        return this.#calls.receive(message);
    }
  }

  #end(exitCause: ExitCause): void {
    if (!this.alive) return;
    this.#exitCause = exitCause;
    this.#process.kill();
  }

  #afterExit({ turn, logs, diagnostics }: ExitOutput): void {
    let exitCause = this.#exitCause ?? 'crash';
    if (exitCause === 'crash' && OUT_OF_HEAP.test(diagnostics)) exitCause = 'heap';
    if (exitCause === 'crash') this.host.onCrash(this.environment.scrubber.text(diagnostics));
    this.#exitCause = exitCause;
    this.host.onExit(exitCause);
    this.#watchdog?.stop();
    this.#link?.close();
    this.#proxy.close();
    this.#settleAdoption(false);

    for (const log of logs) this.#receive(log);
    const { limits } = this.host;
    const problem = `The ${this.#spec.kind} failed to start: ${startupProblem(exitCause, limits)}`;
    this.#ready.reject(
      exitCause === 'crash' ? new DiedStarting(problem) : new BerthError('startup_failed', problem),
    );
    this.#calls.table.settleAll(failureFor(exitCause, this.#spec.cpuMs, limits), turn);
  }
}
