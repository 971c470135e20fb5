import type { Shares } from '@berth/cluster';
import {
  ATTR,
  BerthError,
  type CallObserver,
  interrupted,
  type Notification,
  PROGRESS,
  type Reply,
  type Round,
  type WorkerCall,
} from '@berth/contracts';
import { type TaskStore, throwExplained } from '@berth/db';
import {
  type CallOptions,
  type Lease,
  NOT_STARTED,
  type Sandbox,
  type SandboxHost,
  type SandboxPool,
} from '@berth/sandbox';
import { captureJson, captureText, endSpan, failureOf } from '@berth/telemetry';
import type { WorkerDependencies } from '../dependencies.ts';
import type { ColdStarts } from './cold-starts.ts';
import { laneFor } from './lanes.ts';
import { NotificationThrottle } from './notification-throttle.ts';
import type { ParkedCall, ParkedCalls } from './parked-calls.ts';
import { scrubbedReply } from './scrubbed-reply.ts';
import { SpanWitness } from './span-witness.ts';
import type { StaleSandboxes } from './stale-sandboxes.ts';
import type { StateNotices } from './state-notices.ts';
import { stepSaver } from './step-saver.ts';
import type { RunnableVersion, Versions } from './versions.ts';

/** Each time a call finds its process dead, another call has used up a whole CPU budget. */
const MOST_SENDS = 8;
const NOTICE_BYTES = 500;

const NEVER_BEGAN: Reply = {
  failure: {
    code: 'neighbour_failed',
    message: "Other calls keep ending this server's process. This call never began.",
  },
};
const NOT_WAITING = interrupted(
  'The call is no longer waiting for this answer: it was answered before, waited too long, or its process has ended. It may have partly run.',
);

/** As `unavailable`, a task goes back to the queue, even one that cannot be repeated. */
const notBegun = throwExplained;

interface Parts {
  host: SandboxHost;
  pool: SandboxPool;
  versions: Versions;
  coldStarts: ColdStarts;
  stale: StaleSandboxes;
  notices: StateNotices;
  parked: ParkedCalls;
  store: TaskStore;
  inFlight: Shares;
}

/** Where a call runs. Once it has been parked, also which call it is there. */
type Seat = Pick<ParkedCall, 'version' | 'lease' | 'limit'> & Partial<Pick<ParkedCall, 'callId' | 'options'>>;

/** Runs a call in the right sandbox, starting it if need be. Direct calls and tasks both come through here. */
export class CallRunner {
  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly parts: Parts,
  ) {}

  async run(call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    const { versions, parked, inFlight } = this.parts;
    if (call.resume !== undefined) {
      const seat = parked.take(call.projectId, call.resume);
      return (seat && (await this.#execute(seat, call, observer))) ?? NOT_WAITING;
    }
    const version = await versions.get(call).catch(notBegun);
    inFlight.take(version.tenantId);
    try {
      return await this.#begin(version, call, observer);
    } finally {
      inFlight.giveBack(version.tenantId);
    }
  }

  async #begin(version: RunnableVersion, call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    const { pool, versions } = this.parts;
    const lane = laneFor(version, call);
    const limit = lane.use === 'exclusive' ? 'parked_tasks' : 'parked_calls';
    for (let sends = 0; sends < MOST_SENDS; sends++) {
      let lease: Lease<Sandbox>;
      try {
        lease = await pool.acquire(lane, async (keepWithin) => {
          await keepWithin(await versions.sandboxQuotaOf(version));
          return this.parts.coldStarts.start(version, call);
        });
      } catch (error) {
        if (!(error instanceof BerthError && error.code === 'startup_failed')) return notBegun(error);
        return { failure: { code: 'startup_failed', message: error.message } };
      }
      if (this.parts.stale.isBehind(lease.sandbox, call.revision)) {
        await this.parts.stale.catchUp(lane, lease.sandbox).finally(lease.release).catch(notBegun);
        continue;
      }
      const outcome = await this.#execute({ version, lease, limit }, call, observer);
      if (outcome) return outcome;
    }
    return NEVER_BEGAN;
  }

  async isWarm(call: WorkerCall): Promise<boolean> {
    return this.parts.pool.has(laneFor(await this.parts.versions.get(call).catch(notBegun), call));
  }

  /** Runs until the reply or the next question, and gives up the lease. Undefined if the call never began. */
  async #execute(seat: Seat, call: WorkerCall, observer: CallObserver): Promise<Reply | Round | undefined> {
    const { version, lease, callId } = seat;
    const { task, request, projectId } = call;
    const { limits } = this.parts.host;
    const { sandbox } = lease;
    const scrubber = () => sandbox.environment.scrubber;
    const notice = this.parts.notices.due(sandbox, version, request);
    const { tracing } = this.dependencies.telemetry;
    const span = tracing.start('execute', { role: 'execute', projectId, parent: call.parent });
    if (task) span.setAttributes({ [ATTR.task]: task.id, [ATTR.attempt]: task.attempt });
    if (call.parent.unsampled) span.setAttribute(ATTR.unsampled, true);
    const witness = new SpanWitness(tracing, call, version, span, limits, scrubber);
    let throttle: NotificationThrottle | undefined;
    const notify = (notification: Notification) => {
      if (notification.method === PROGRESS) witness.progress(notification.params ?? {});
      throttle ??= new NotificationThrottle(limits.log_bytes, scrubber, (passed) => observer.notify(passed));
      throttle.offer(notification);
    };
    const options: CallOptions = {
      witness,
      wall: task
        ? { ms: version.taskWallMs, name: 'limits.task_wall_ms' }
        : { ms: limits.call_wall_ms, name: 'call_wall_ms' },
      saveStep:
        seat.options?.saveStep ??
        (task && stepSaver(this.parts.store, { ...task, projectId }, request, limits)),
      // A function's notifications are its response, which its reader paces.
      observer: version.kind === 'function' ? observer : { cancellation: observer.cancellation, notify },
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
    if ('questions' in outcome) reply = this.parts.parked.park({ ...seat, ...outcome, options });
    else {
      lease.release();
      reply = scrubbedReply(outcome, scrubber(), limits.captured_bytes);
      if (task && witness.sawException && 'result' in reply) reply.threw = true;
    }
    const lost = notice && (await notice.addTo(reply));
    if (lost) span.setAttribute(ATTR.stateLost, captureText(lost, NOTICE_BYTES, scrubber()));
    if (task) {
      // The request's own span may have ended long ago, with only a handle to show.
      const shown = 'result' in reply ? reply.result : 'questions' in reply ? reply.questions : reply;
      span.setAttribute(ATTR.output, captureJson(shown, limits.captured_bytes, witness.secrets));
    }
    const succeeded = 'questions' in reply || ('result' in reply && reply.result.isError !== true);
    endSpan(span, succeeded ? undefined : failureOf(reply as Reply, witness.secrets));
    return reply;
  }
}
