import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Answers, BerthError, type CallRequest, METHODS } from '@berth/contracts';
import { DiedStarting } from '../calls/failures.ts';
import { requestCounter } from '../calls/request-counter.ts';
import { DirectEgress } from '../egress/direct-egress.ts';
import { EgressGuard } from '../egress/guard.ts';
import type { OutboundRecorder } from '../egress/outbound.ts';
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
  type Volume,
} from '../runtime.ts';
import { CpuBudget } from '../watchdog/cpu-budget.ts';
import { KILLED } from './supervisor-link.ts';
import type { Driver, DriverHost, ProgramLink } from './driver.ts';
import {
  CAUSE_OF,
  describeLimit,
  type Limit,
  type LimitFacts,
  missingVariable,
  processFailure,
} from './failures.ts';
import { Freezer } from './freezer.ts';
import type { JailExit, JailObserver, RunningJail } from './jails.ts';
import { readLines } from './output/lines.ts';
import { OutputLog } from './output/output-log.ts';
import type { JailUsage } from './supervisor/messages.ts';

/** The kernel's share for its namespaces and tables, and our end of its sockets. */
const OVERHEAD_BYTES = 3 * 1024 * 1024;
/** What is assumed until it has been measured. */
const STARTING_BYTES = 48 * 1024 * 1024;
/** How long a program has to save its files when it is asked to end. */
const GRACE_MS = 2000;
const STDERR_LINE_BYTES = 64 * 1024;

export interface ProcessSpec extends Omit<SandboxSpec, 'volume'> {
  volume: Volume;
  driver(host: DriverHost): Driver;
  launch(egress: DirectEgress, observer: JailObserver): Promise<RunningJail>;
  /** Called when all its processes are gone. */
  cleanUp(): Promise<void>;
}

/** A server's program in a jail, with the driver that speaks to it. */
export class ProcessSandbox implements Sandbox {
  environment: Environment;
  readonly #ended = Promise.withResolvers<void>();
  readonly #ready = Promise.withResolvers<void>();
  readonly #startedAt = new Date();
  readonly #calls: Driver;
  readonly #output: OutputLog;
  readonly #facts: LimitFacts;
  /** Problems during start-up, which the program may not have printed. */
  readonly #startProblems = new Set<string>();
  #startupRecorder: CallRecorder | undefined;
  #running: { jail: RunningJail; egress: DirectEgress } | undefined;
  #serving: { freezer: Freezer; budget: CpuBudget } | undefined;
  #usage: JailUsage & { at: number } = { cpuMs: 0, memoryBytes: STARTING_BYTES, diskBytes: undefined, at: 0 };
  #ending: Limit | 'stopped' | undefined;
  #exitCause: ExitCause | undefined;

  /** Resolves when the program is ready for calls. */
  static async start(host: RuntimeOptions, spec: ProcessSpec): Promise<Sandbox> {
    const sandbox = new ProcessSandbox(host, spec);
    await sandbox.#launch().catch(async (error: unknown) => {
      await spec.cleanUp();
      throw error;
    });
    const timer = setTimeout(() => sandbox.#end('startup_timeout'), host.limits.process_startup_ms);
    try {
      await sandbox.#ready.promise;
      sandbox.#serve();
      return sandbox;
    } catch (error) {
      sandbox.#end('stopped');
      await sandbox.ended;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor(
    private readonly host: RuntimeOptions,
    private readonly spec: ProcessSpec,
  ) {
    this.environment = spec.environment;
    this.#startupRecorder = spec.startupRecorder;
    this.#facts = { limits: host.limits, cpuMs: spec.cpuMs, diskMessage: spec.volume.limit.message };
    const recorderOf = ({ id }: { id: number }) => this.#calls.table.get(id)?.recorder;
    this.#output = new OutputLog({
      secrets: () => this.environment.scrubber,
      recorders: () =>
        this.#startupRecorder
          ? [this.#startupRecorder]
          : this.#calls.running.flatMap((call) => recorderOf(call) ?? []),
    });
    this.#calls = spec.driver({
      limits: host.limits,
      startupRecorder: () => this.#startupRecorder,
      log: (level, text, id) => this.#output.write(level, text, id === undefined ? id : recorderOf({ id })),
      noteProblem: (problem) => this.#noteProblem(problem),
      grantCpu: () => this.#serving?.budget.grant(),
      checkLimits: async () => {
        await this.#running?.jail.ask('check');
        return this.#ending === undefined || this.#ending === 'stopped';
      },
      ended: (call) => {
        this.#output.callEnded(recorderOf(call));
        this.#serving?.freezer.noteUse();
      },
    });
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  get alive(): boolean {
    return this.#exitCause === undefined;
  }

  get exitCause(): ExitCause | undefined {
    return this.#exitCause;
  }

  get hasAbandonedWork(): boolean {
    return this.#calls.table.hasAbandonedWork;
  }

  get status(): SandboxStatus {
    return {
      kind: this.spec.kind,
      slug: this.spec.slug,
      frozen: this.#serving?.freezer.isFrozen ?? false,
      resident_bytes: this.#usage.memoryBytes,
      cpu_ms: this.#usage.cpuMs,
      started_at: this.#startedAt.toISOString(),
    };
  }

  memoryBytes(): number {
    return OVERHEAD_BYTES + this.#usage.memoryBytes;
  }

  call(request: CallRequest, options: CallOptions): Promise<Outcome> {
    if (!this.alive || !this.#serving) return Promise.resolve(NOT_STARTED);
    const { freezer } = this.#serving;
    freezer.noteUse();
    if (request.method === METHODS.subscribe) freezer.noteSubscription();
    this.#output.callBegan(options.recorder);
    return this.#calls.open(request, options);
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.#serving?.freezer.noteUse();
    return this.#calls.resume(callId, answers, options);
  }

  /** A running process's variables cannot change, so only changes outside them are accepted, such as a sealed value. */
  async adopt(environment: Environment): Promise<boolean> {
    const changes = changesBetween(this.environment, environment);
    if (!changes || Object.keys(changes).length > 0 || !this.alive) return false;
    this.environment = environment;
    this.#running?.egress.replacePolicy(environment.egress);
    return true;
  }

  stop(): Promise<void> {
    this.#end('stopped');
    return this.ended;
  }

  async #launch(): Promise<void> {
    const { limits, egressAllow, proxies } = this.host;
    const { egress: policy } = this.environment;
    const count = requestCounter(this.#calls.table, limits, () => this.#startupRecorder);
    const egress = await DirectEgress.create({
      guard: new EgressGuard([...egressAllow, ...policy.allow], proxies),
      policy,
      maxConnections: limits.outbound_connections,
      countRequest: (callId) => {
        const counted = count(callId);
        if (counted.refusal) this.#noteProblem(counted.refusal);
        return { ...counted, recorder: this.#notingProblems(counted.recorder) };
      },
    });
    const launched = Promise.withResolvers<ProgramLink>();
    const jail = await this.spec.launch(egress, {
      onListening: (at) => void launched.promise.then((link) => link.tryPort?.(at)),
      onUsage: (usage) => this.#noteUsage(usage),
      onExceeded: (resource) => this.#end(resource),
    });
    const print = (text: string) => this.#output.write('info', text);
    const link = this.#calls.connect(jail);
    this.#running = { jail, egress };
    launched.resolve(link);
    const stderr = readLines(jail.stderr, STDERR_LINE_BYTES, {
      lines: print,
      // The line is dropped whole: a truncated line could end in part of a secret, which would not be scrubbed.
      tooLong: () => print(`A line of more than ${STDERR_LINE_BYTES} bytes was left out.`),
    });
    link
      .open()
      .then(this.#ready.resolve, (error: Error) =>
        this.#ready.reject(
          error instanceof BerthError
            ? this.#withProblems(error)
            : this.#startError(`it answered its first requests with an error: ${error.message}`),
        ),
      );
    void jail.exited.then(async (exit) => {
      this.#exitCause ??= exit.code === 0 ? 'exit' : 'crash';
      await Promise.all([link.ended, stderr]);
      // A program may reply and then exit at once. Its reply is still the call's outcome.
      await jail.ask('check');
      await nextTurn();
      this.#afterExit(exit);
      await this.spec.cleanUp().finally(this.#ended.resolve);
    });
  }

  #serve(): void {
    const { jail } = this.#running as { jail: RunningJail };
    const { cpuMs } = this.spec;
    const { process_freeze_ms, process_cpu_ms } = this.host.limits;
    const state = () => ({ hasCalls: this.#calls.table.size > 0, cpuMs: this.#usage.cpuMs });
    const budget = new CpuBudget(cpuMs, Math.max(cpuMs, process_cpu_ms));
    this.#startupRecorder = undefined;
    this.#serving = { budget, freezer: new Freezer(jail, process_freeze_ms, state) };
    if (!this.alive) this.#serving.freezer.close();
    // So that no call is charged for the start.
    this.#usage.at = 0;
    void jail.ask('check');
  }

  #noteUsage(usage: JailUsage): void {
    const before = this.#usage;
    const at = performance.now();
    this.#usage = { ...usage, at };
    if (usage.diskBytes !== undefined && usage.diskBytes !== before.diskBytes)
      this.spec.volume.noteBytes(usage.diskBytes);
    const used = before.at === 0 ? 0 : usage.cpuMs - before.cpuMs;
    if (this.#serving?.budget.charge(used, at - before.at, this.#calls.table.size, true) === 'exceeded')
      this.#end('cpu');
  }

  #notingProblems(recorder: OutboundRecorder | undefined): OutboundRecorder {
    return {
      parent: recorder?.parent,
      noteLostStatement: () => recorder?.noteLostStatement?.(),
      outbound: (request) => {
        const ended = recorder?.outbound(request);
        return (end) => {
          if (end.error) this.#noteProblem(end.error.message);
          ended?.(end);
        };
      },
    };
  }

  #noteProblem(problem: string): void {
    const problems = this.#startupRecorder ? this.#startProblems : this.#calls.current()?.egressProblems;
    problems?.add(this.environment.scrubber.text(problem));
  }

  #end(ending: Limit | 'stopped'): void {
    if (!this.alive) return;
    this.#ending = ending;
    this.#exitCause = ending === 'stopped' ? ending : CAUSE_OF[ending];
    const { jail } = this.#running ?? {};
    if (ending === 'stopped') jail?.stdio.end();
    jail?.stop(ending === 'stopped' ? GRACE_MS : 0);
  }

  #afterExit({ code }: JailExit): void {
    const ending = this.#ending;
    this.#serving?.freezer.close();
    this.host.onExit(this.#exitCause ?? 'crash');
    const { cause } = this.#output.recent;
    const exit = `it ended with exit code ${code} before it had answered`;
    const limit = ending && ending !== 'stopped' && `it ${describeLimit(ending, this.#facts)}`;
    const missing = missingVariable(cause ?? '', this.environment.variables);
    if (missing) this.#startProblems.add(missing);
    const error = this.#startError(limit || (cause ? `${cause}\nThen ${exit}` : exit));
    this.#ready.reject(code === KILLED && !ending ? new DiedStarting(error.message) : error);
    this.#calls.table.settleAll(processFailure(ending, code, this.#facts), undefined);
  }

  #startError(cause: string): BerthError {
    return this.#withProblems(new BerthError('startup_failed', `The server failed to start: ${cause}.`));
  }

  #withProblems({ code, message, details }: BerthError): BerthError {
    const problems = [...this.#startProblems].slice(-3).map((problem) => `\nBerth: ${problem}`);
    return new BerthError(code, this.environment.scrubber.text(message + problems.join('')), details);
  }
}
