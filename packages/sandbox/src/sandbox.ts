import { join } from 'node:path';
import {
  type Answers,
  BerthError,
  type CallRequest,
  type CodeKind,
  type GuestMessage,
  type Limits,
  type Notification,
  PROGRESS,
  type ServerEvent,
} from '@berth/contracts';
import { nestsDeeperThan } from '@berth/exact-json';
import { StackMapper } from './bundler/stack-mapper.ts';
import { type CallOptions, CallTable, NOT_STARTED, type Outcome, type Witness } from './call-table.ts';
import { EgressGuard } from './egress/guard.ts';
import { EgressProxy } from './egress/proxy.ts';
import { OutboundQuota } from './egress/quota.ts';
import { changesBetween, type Environment } from './environment.ts';
import {
  type Ending,
  failureFor,
  isOutOfHeap,
  resultTooDeep,
  resultTooLarge,
  startupError,
  startupProblem,
} from './failures.ts';
import { Link } from './link.ts';
import type { Isolation } from './process/isolation.ts';
import type { LastWords } from './process/output-file.ts';
import { meterFor } from './process/usage.ts';
import { FILES } from './process/workerd-config.ts';
import { WorkerdProcess } from './process/workerd-process.ts';
import { Watchdog } from './watchdog/watchdog.ts';

/** Of bubblewrap's two processes, the kernel's tables and our end of the link. */
const OVERHEAD_BYTES = 2 * 1024 * 1024;

/** What all of a worker's sandboxes have in common. */
export interface SandboxHost {
  /** A private directory with a short path: sockets go in it. */
  runtimeDir: string;
  isolation: Isolation;
  limits: Limits;
  /** Non-public ranges that all tenant code may reach. */
  egressAllow: string[];
  /** workerd ended for a reason that is not a limit; `diagnostics` is what it printed. */
  onCrash(diagnostics: string): void;
  onEnded(ending: Ending): void;
}

export interface SandboxSpec {
  kind: CodeKind;
  slug: string;
  sourceMap: string;
  environment: Environment;
  cpuMs: number;
  /** Only then can it `adopt` another environment. */
  holdsState?: boolean;
  /** Hears what the server does while it starts. */
  startup: Witness;
  /** A notification that belongs to no call. */
  onNotification: (event: ServerEvent) => void;
}

/** One function, or one version of a server, in one workerd process, with its link, watchdog and egress proxy. */
export class Sandbox {
  /** Resolves when the process is gone, every call is settled and the directory is removed. */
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
  #startup: Witness | undefined;
  #link: Link | undefined;
  #watchdog: Watchdog | undefined;
  #ending: Ending | undefined;
  #lastLog = 0;

  /**
   * Rejects with `startup_failed` if the server throws, hangs or goes over a limit while it loads.
   * The process is made while `code` is awaited, and `describe` is called while workerd boots, so that
   * what they read adds little to a cold start.
   */
  static async start(
    host: SandboxHost,
    code: string | Promise<string>,
    describe: () => Promise<SandboxSpec>,
  ): Promise<Sandbox> {
    const launching = WorkerdProcess.launch(host.runtimeDir, host.isolation, host.limits);
    const described = Promise.all([launching, code])
      .then(([launched, text]) => launched.load(text))
      .then(describe);
    const spec = await described.catch(async (error: unknown) => {
      const workerd = await launching;
      workerd.kill();
      await workerd.exited;
      await workerd.removeFiles();
      throw error;
    });
    const sandbox = new Sandbox(host, spec, await launching);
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
    private readonly host: SandboxHost,
    { kind, slug, cpuMs, onNotification, sourceMap, startup, environment }: SandboxSpec,
    workerd: WorkerdProcess,
  ) {
    this.environment = environment;
    this.#spec = { kind, slug, cpuMs, onNotification };
    this.#startup = startup;
    this.#stacks = new StackMapper(sourceMap);
    this.#sourceMapBytes = sourceMap.length;
    const quota = new OutboundQuota(host.limits.outbound_requests);
    this.#proxy = new EgressProxy({
      socketPath: join(workerd.directory, FILES.egress),
      guard: new EgressGuard([...host.egressAllow, ...environment.egress.allow]),
      policy: environment.egress,
      maxConnections: host.limits.outbound_connections,
      admit: (callId) => {
        const call = this.#calls.get(callId ?? this.#calls.newestId);
        return { recorder: call?.witness ?? this.#startup, refusal: quota.spend(call) };
      },
    });
    this.#process = workerd;
    this.ended = this.#process.exited.then(async (words) => {
      this.#afterExit(words);
      await workerd.removeFiles().catch((error: Error) => host.onCrash(error.message));
    });
  }

  get alive(): boolean {
    return this.#ending === undefined;
  }

  /** Undefined while it is alive. */
  get ending(): Ending | undefined {
    return this.#ending;
  }

  /** The memory that ending it would free. */
  measure(): number {
    return OVERHEAD_BYTES + this.#sourceMapBytes + ((this.alive && this.#watchdog?.ownBytes) || 0);
  }

  /** For the operator. */
  get facts() {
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

  /** Goes on with a parked call. To dismiss one, resume it with an observer that has been cancelled. */
  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.#watchdog?.grant();
    return this.#calls.resume(callId, options, (id) => this.#link?.send({ type: 'answers', id, answers }));
  }

  /** Goes on with other secrets, one change at a time. False if it has to be replaced instead. */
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
        this.#watchdog?.signOfLife();
        for (const message of messages) this.#receive(message);
      },
      broken: () => this.#end('crash'),
    });
    if (!this.alive) return link.close();
    this.#link = link;
    this.#watchdog = new Watchdog(
      {
        meter: meterFor(pid),
        output: this.#process.output,
        residentBytes: limits.resident_mb * 1024 * 1024,
        callsInFlight: () => (this.#startup ? 1 : this.#calls.size),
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
        if (!this.#startup) return;
        this.#startup = undefined;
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
        return this.#witness(message.id)?.log({
          ...message,
          parts: message.parts.map((part) => this.#stacks.mapLog(part)),
        });
      case 'exception':
        return this.#witness(message.id)?.exception(this.#stacks.map(message.error));
      case 'span':
        return this.#witness(message.id)?.span(message);
    }
  }

  #witness(id: number): Witness | undefined {
    return id === 0 ? this.#startup : this.#calls.get(id)?.witness;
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
    if (id === 0) return this.#spec.onNotification({ ...notification, callerId });
    const call = this.#calls.isParked(id) ? undefined : this.#calls.get(id);
    if (call?.saveStep && notification.method === PROGRESS) this.#watchdog?.grant();
    call?.observer.notify(notification);
  }

  #end(ending: Ending): void {
    if (!this.alive) return;
    this.#ending = ending;
    this.#process.kill();
  }

  #afterExit({ turn, logs, diagnostics }: LastWords): void {
    let ending = this.#ending ?? 'crash';
    if (ending === 'crash' && isOutOfHeap(diagnostics)) ending = 'heap';
    if (ending === 'crash') this.host.onCrash(this.environment.scrubber.text(diagnostics));
    this.#ending = ending;
    this.host.onEnded(ending);
    this.#watchdog?.stop();
    this.#link?.close();
    this.#proxy.close();
    this.#settleAdoption(false);

    for (const log of logs) this.#receive(log);
    const { limits } = this.host;
    this.#ready.reject(
      new BerthError(
        'startup_failed',
        `The ${this.#spec.kind} failed to start: ${startupProblem(ending, limits)}`,
      ),
    );
    this.#calls.settleAll(failureFor(ending, this.#spec.cpuMs, limits), turn);
  }
}
