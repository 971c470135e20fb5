import type { TenantLimiter } from '@berth/cluster';
import {
  ATTR,
  BerthError,
  type CallObserver,
  type Failure,
  interrupted,
  type Notification,
  PROGRESS,
  type Reply,
  type Round,
  USES_STATE,
  type WorkerCall,
} from '@berth/contracts';
import { type TaskStore, rethrowOutage } from '@berth/db';
import {
  type CallOptions,
  DiedStarting,
  type Lease,
  NOT_STARTED,
  type Sandbox,
  type SandboxPool,
} from '@berth/sandbox';
import { REDACTED } from '@berth/scrubber';
import { captureJson, captureText, completesSensitiveKey, endSpan, failureOf } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { ColdStarts } from '../sandboxes/cold-starts.ts';
import { laneFor } from '../sandboxes/lanes.ts';
import { SpanRecorder } from '../sandboxes/span-recorder.ts';
import type { StaleSandboxes } from '../sandboxes/stale-sandboxes.ts';
import type { StateNotices } from '../sandboxes/state-notices.ts';
import type { CallerAccounts } from '../versions/caller-accounts.ts';
import type { RunnableVersion, Versions } from '../versions/versions.ts';
import { NotificationThrottle } from './notification-throttle.ts';
import type { ParkedCall, ParkedCalls } from './parked-calls.ts';
import { scrubbedReply } from './scrubbed-reply.ts';
import { stepSaver } from './step-saver.ts';

/** How many times a call is sent, if other calls keep ending its process before it begins. */
const MAX_SENDS = 8;
const MOST_STARTS = 3;
const NOTICE_BYTES = 500;

const NEVER_STARTED: Reply = {
  failure: {
    code: 'neighbour_failed',
    message: "Other calls keep ending this server's process. This call never began.",
  },
};
const NOT_WAITING = interrupted(
  'The call is no longer waiting for this answer: it was answered before, waited too long, or its process has ended. It may have partly run.',
);

const LOST_STATEMENT = interrupted(
  'The call was interrupted because the database went away during one of its statements. It may have partly run.',
);

/** Tells the caller to reconnect an account. Many servers report a refused credential as a success, which is kept. */
function withReconnectHint(reply: Reply, failure: Failure | undefined): Reply {
  if (!failure || 'failure' in reply) return reply;
  if ('error' in reply || reply.result.isError) return { failure };
  const { content } = reply.result;
  if (!Array.isArray(content)) return reply;
  return {
    ...reply,
    result: { ...reply.result, content: content.concat({ type: 'text', text: failure.message }) },
  };
}

interface Parts {
  pool: SandboxPool;
  versions: Versions;
  accounts: CallerAccounts;
  coldStarts: ColdStarts;
  stale: StaleSandboxes;
  notices: StateNotices;
  parked: ParkedCalls;
  store: TaskStore;
  inFlight: TenantLimiter;
}

/** Where a call runs. A call that was parked also has its id in that sandbox, and its earlier options. */
type Placement = Pick<ParkedCall, 'version' | 'lease' | 'limit' | 'params'> &
  Partial<Pick<ParkedCall, 'callId' | 'options'>>;

/** Runs a call in the right sandbox, starting it if need be. Direct calls and tasks both come through here. */
export class CallRunner {
  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly parts: Parts,
  ) {}

  async run(call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    const { versions, parked, inFlight } = this.parts;
    if (call.resume !== undefined) {
      const placement = parked.take(call.projectId, call.resume);
      return (placement && (await this.#execute(placement, call, observer))) ?? NOT_WAITING;
    }
    // An outage is thrown as `unavailable`, so that even a task that cannot be repeated goes back to the queue.
    const version = await versions.get(call).catch(rethrowOutage);
    // The caller's credential may have expired while the task was queued.
    const failure = call.task && (await this.#connectionFailure(version, call));
    if (failure) return { failure };
    inFlight.take(version.tenantId);
    try {
      return await this.#start(version, call, observer);
    } finally {
      inFlight.giveBack(version.tenantId);
    }
  }

  async #start(version: RunnableVersion, call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    const { pool, versions } = this.parts;
    const lane = laneFor(version, call);
    const limit = lane.use === 'exclusive' ? 'parked_tasks' : 'parked_calls';
    for (let sends = 0; sends < MAX_SENDS; sends++) {
      let lease: Lease<Sandbox>;
      try {
        lease = await pool.acquire(lane, async (reserveQuota) => {
          await reserveQuota(await versions.sandboxQuotaOf(version));
          return this.parts.coldStarts.start(version, call);
        });
      } catch (error) {
        if (error instanceof DiedStarting && sends + 1 < MOST_STARTS) continue;
        if (!(error instanceof BerthError && error.code === 'startup_failed')) return rethrowOutage(error);
        return { failure: { code: 'startup_failed', message: error.message } };
      }
      if (this.parts.stale.isBehind(lease.sandbox, call.revision)) {
        await this.parts.stale.catchUp(lane, lease.sandbox).finally(lease.release).catch(rethrowOutage);
        continue;
      }
      const outcome = await this.#execute(
        { version, lease, limit, params: call.request.params },
        call,
        observer,
      );
      if (outcome) return outcome;
    }
    return NEVER_STARTED;
  }

  #connectionFailure({ projectId, connections }: RunnableVersion, { request }: WorkerCall) {
    return (
      connections &&
      this.parts.accounts.failureFor(projectId, connections, request.caller).catch(rethrowOutage)
    );
  }

  async isWarm(call: WorkerCall): Promise<boolean> {
    return this.parts.pool.has(laneFor(await this.parts.versions.get(call).catch(rethrowOutage), call));
  }

  /** Runs until the reply or the next question, and gives up the lease. Undefined if the call never began. */
  async #execute(
    placement: Placement,
    call: WorkerCall,
    observer: CallObserver,
  ): Promise<Reply | Round | undefined> {
    const { version, lease, callId, params } = placement;
    const { task, request, projectId } = call;
    const { limits } = this.dependencies.settings;
    const { sandbox } = lease;
    const scrubber = () => sandbox.environment.scrubber;
    const notice = this.parts.notices.due(sandbox, version, request);
    const { tracing } = this.dependencies.telemetry;
    const span = tracing.start('execute', { role: 'execute', projectId, parent: call.parent });
    if (task) span.setAttributes({ [ATTR.task]: task.id, [ATTR.attempt]: task.attempt });
    if (call.parent.unsampled) span.setAttribute(ATTR.unsampled, true);
    const recorded = callId === undefined ? call : { ...call, request: { ...request, params } };
    const recorder = new SpanRecorder(tracing, recorded, version, span, limits, scrubber);
    let throttle: NotificationThrottle | undefined;
    const notify = (notification: Notification) => {
      if (notification.method === PROGRESS) recorder.progress(notification.params ?? {});
      throttle ??= new NotificationThrottle(limits.log_bytes, scrubber, (passed) => observer.notify(passed));
      throttle.offer(notification);
    };
    const options: CallOptions = {
      recorder,
      wallLimit: task
        ? { ms: version.taskWallMs, name: 'limits.task_wall_ms' }
        : { ms: limits.call_wall_ms, name: 'call_wall_ms' },
      saveStep:
        placement.options?.saveStep ??
        (task && stepSaver(this.parts.store, { ...task, projectId }, request, limits)),
      // A function's notifications carry its response, which has its own flow control.
      observer: version.kind === 'function' ? observer : { signal: observer.signal, notify },
    };
    const outcome = await (callId === undefined
      ? sandbox.call(request, options)
      : sandbox.resume(callId, request.answers ?? {}, options));
    throttle?.flush();

    if (outcome === NOT_STARTED) {
      lease.release();
      endSpan(span, { type: 'not_started', message: 'The process ended first.' });
      return undefined;
    }
    let reply: Reply | Round;
    if ('questions' in outcome) reply = this.parts.parked.park({ ...placement, ...outcome, options });
    else {
      lease.release();
      reply = scrubbedReply(outcome, scrubber(), limits.captured_bytes);
      // Completions of a sensitive argument are a plain list, so redaction by key would miss them.
      if ('result' in reply && completesSensitiveKey(params, scrubber()))
        reply.captured = JSON.stringify(REDACTED);
      if (task && recorder.sawException && 'result' in reply) reply.threw = true;
      const hasFailed = 'error' in reply || ('result' in reply && reply.result.isError);
      if (task && recorder.lostStatement && hasFailed) reply = LOST_STATEMENT;
      if (version.connections && (callId !== undefined || USES_STATE.has(request.method)))
        reply = withReconnectHint(
          reply,
          await this.#connectionFailure(version, call)?.catch(() => undefined),
        );
    }
    const lost = notice && (await notice.addTo(reply));
    if (lost) span.setAttribute(ATTR.stateLost, captureText(lost, NOTICE_BYTES, scrubber()));
    if (task) {
      // The request's span may have ended long ago, with only the task's handle as its output.
      const shown = 'result' in reply ? reply.result : 'questions' in reply ? reply.questions : reply;
      span.setAttribute(ATTR.output, captureJson(shown, limits.captured_bytes, recorder.secrets));
    }
    const succeeded = 'questions' in reply || ('result' in reply && reply.result.isError !== true);
    endSpan(span, succeeded ? undefined : failureOf(reply as Reply, recorder.secrets));
    return reply;
  }
}
