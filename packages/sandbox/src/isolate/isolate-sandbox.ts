import { join } from 'node:path';
import {
  type Answers,
  BerthError,
  type CallRequest,
  type GuestMessage,
  type Notification,
  PROGRESS,
} from '@berth/contracts';
import { nestsDeeperThan } from '@berth/exact-json';
import { CallTable } from '../calls/call-table.ts';
import {
  failureFor,
  resultTooDeep,
  resultTooLarge,
  startupError,
  startupProblem,
} from '../calls/failures.ts';
import { requestCounter } from '../calls/request-counter.ts';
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
import { StackMapper } from './bundler/stack-mapper.ts';
import { Link } from './link.ts';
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
  readonly #calls = new CallTable((id) => this.#link?.send({ type: 'cancel', id }));
  readonly #startedAt = new Date();
  readonly #ready = Promise.withResolvers<void>();
  readonly #process: WorkerdProcess;
  readonly #proxy: EgressProxy;
  readonly #stacks: StackMapper;
  readonly #spec: Pick<SandboxSpec, 'kind' | 'slug' | 'cpuMs' | 'onNotification'>;
  readonly #sourceMapBytes: number;
  #adopting: { environment: Environment; done: (adopted: boolean) => void } | undefined;
  #startupRecorder: CallRecorder | undefined;
  #link: Link | undefined;
  #watchdog: Watchdog | undefined;
  #exitCause: ExitCause | undefined;
  #lastLog = 0;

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
    this.#spec = { kind, slug, cpuMs, onNotification };
    this.#startupRecorder = startupRecorder;
    this.#stacks = new StackMapper(sourceMap);
    this.#sourceMapBytes = sourceMap.length;
    this.#proxy = new EgressProxy({
      guard: new EgressGuard([...host.egressAllow, ...environment.egress.allow]),
      policy: environment.egress,
      maxConnections: host.limits.outbound_connections,
      countRequest: requestCounter(this.#calls, host.limits, () => this.#startupRecorder),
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
    return this.#calls.hasAbandonedWork;
  }

  call(request: CallRequest, options: CallOptions): Promise<Outcome> {
    if (!this.alive) return Promise.resolve(NOT_STARTED);
    this.#watchdog?.grant();
    const { inlet } = options.observer;
    return this.#calls.open(options, (id) => {
      if (inlet) inlet.feed = (feed) => this.#link?.send({ type: 'feed', id, feed });
      this.#link?.send({ type: 'call', id, ...request });
    });
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.#watchdog?.grant();
    return this.#calls.resume(callId, options, (id) => this.#link?.send({ type: 'answers', id, answers }));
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
    const link = await Link.open(join(this.#process.directory, FILES.link), {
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
        callsInFlight: () => (this.#startupRecorder ? 1 : this.#calls.size),
        ping: () => link.ping(),
        exceeded: (resource) => this.#end(resource),
      },
      limits.startup_cpu_ms,
    );
    this.#watchdog.grant();
    const { startup_ms, result_bytes, log_bytes, task_state_bytes, state_idle_ms } = limits;
    link.send({
      type: 'start',
      kind,
      slug,
      env: environment.variables,
      holdsState,
      limits: { startup_ms, result_bytes, log_bytes, task_state_bytes, state_idle_ms },
    });
  }

  #receive(message: GuestMessage): void {
    const { limits } = this.host;
    switch (message.type) {
      case 'ack':
        return;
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
      case 'result':
      case 'error': {
        const reply = message.type === 'result' ? { result: message.result } : { error: message.error };
        const tooDeep = nestsDeeperThan(reply, limits.json_depth + 1);
        return this.#calls.settle(message.id, tooDeep ? { failure: resultTooDeep(limits) } : reply);
      }
      case 'too_large':
        return this.#calls.settle(message.id, { failure: resultTooLarge(limits) });
      case 'asks':
        if (!nestsDeeperThan(message.questions, limits.json_depth))
          return this.#calls.park(message.id, message.questions);
        return this.#calls.settle(message.id, { failure: resultTooDeep(limits) });
      case 'step':
        return void this.#saveStep(message);
      case 'notify':
        return this.#notify(message.id, { method: message.method, params: message.params }, message.callerId);
      case 'log':
        if (message.serial <= this.#lastLog) return;
        this.#lastLog = message.serial;
        return this.#recorder(message.id)?.log({
          ...message,
          parts: message.parts.map((part) => this.#stacks.mapLog(part)),
        });
      case 'exception':
        return this.#recorder(message.id)?.exception(this.#stacks.map(message.error));
      case 'span':
        return this.#recorder(message.id)?.span(message);
    }
  }

  #recorder(id: number): CallRecorder | undefined {
    return id === 0 ? this.#startupRecorder : this.#calls.get(id)?.recorder;
  }

  async #saveStep({ id, name, json }: { id: number; name: string; json: string }): Promise<void> {
    const saveStep = this.#calls.get(id)?.saveStep;
    if (!saveStep) return;
    const refusal = await saveStep(name, json).then(
      () => undefined,
      ({ message }: Error) => message,
    );
    if (refusal === undefined) this.#watchdog?.grant();
    this.#link?.send({ type: 'step_saved', id, name, refusal });
  }

  #notify(id: number, notification: Notification, callerId: string | undefined): void {
    if (nestsDeeperThan(notification, this.host.limits.json_depth)) return;
    if (id === 0) return this.#spec.onNotification?.({ ...notification, callerId });
    const call = this.#calls.isParked(id) ? undefined : this.#calls.get(id);
    if (call?.saveStep && notification.method === PROGRESS) this.#watchdog?.grant();
    call?.observer.notify(notification);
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
    this.#ready.reject(
      new BerthError(
        'startup_failed',
        `The ${this.#spec.kind} failed to start: ${startupProblem(exitCause, limits)}`,
      ),
    );
    this.#calls.settleAll(failureFor(exitCause, this.#spec.cpuMs, limits), turn);
  }
}
