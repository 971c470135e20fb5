import {
  BerthError,
  type CallObserver,
  type DeletedVolume,
  interrupted,
  type Reply,
  type Round,
  type WorkerCall,
  type WorkerLink,
  type WorkerMethod,
  workerOfParked,
  type WorkerState,
} from '@berth/contracts';
import { NoAnswerError } from '../link/remote-worker.ts';
import type { ClusterWorker, WorkerDirectory } from './directory.ts';
import { LoadBalancer } from './load-balancer.ts';

/** Each try that fails takes a worker out of the directory. */
const MOST_TRIES = 8;

const LOST = interrupted(
  'The call was interrupted because its worker died or stopped answering. It may have partly run, and was not run again.',
);
const GONE = interrupted(
  'The call was interrupted because its worker went away while it waited for an answer. It may have partly run.',
);
const unavailable = (detail: string) => new BerthError('unavailable', detail, { retryAfterSeconds: 1 });
const lostBuild = (): never => {
  throw unavailable('The worker that was building this upload went away. Nothing was stored; try again.');
};
const lostRequest = (): never => {
  throw unavailable('The worker that was asked went away. Try again.');
};
const byProjectAndSlug = ({ projectId, slug }: { projectId: string; slug: string }) => projectId + slug;

/** Routes each request to one of the cluster's workers. */
export class WorkerRouter implements WorkerLink {
  readonly #balancer: LoadBalancer;

  constructor(
    private readonly directory: WorkerDirectory,
    spreadCalls: number,
  ) {
    this.#balancer = new LoadBalancer(spreadCalls);
  }

  readonly build = this.#routed('build', byProjectAndSlug, lostBuild);
  readonly buildFunction = this.#routed('buildFunction', byProjectAndSlug, lostBuild);
  readonly exposedServers = this.#routed('exposedServers', ({ projectId }) => projectId, lostBuild);
  readonly checkInputs = this.#routed('checkInputs', ({ projectId }) => projectId, lostBuild);
  readonly advanceScript = this.#routed('advanceScript', ({ runId }) => runId, lostRequest);
  readonly endScript = this.#routed('endScript', ({ runId }) => runId, lostRequest);
  readonly heldSecrets = this.#routed('heldSecrets', ({ versionId }) => versionId, lostRequest);
  readonly readArchive = this.#routed('readArchive', ({ downloadId }) => downloadId, lostRequest);
  readonly closeArchive = this.#routed('closeArchive', ({ downloadId }) => downloadId, lostRequest);

  call(call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    if (call.resume !== undefined)
      return this.#toHolder(call.resume, (worker) => worker.call(call, observer), GONE);
    const { own } = this.directory;
    const [home, next] = this.directory.rankingOf(call.versionId);
    if (call.stateless && next) return this.#toAny(call, observer);
    if (own && home === own) return own.call(call, observer);
    return this.#send(
      call.versionId,
      (worker) => worker.call(call, observer),
      () => LOST,
    );
  }

  async dismiss(projectId: string, parked: string): Promise<void> {
    await this.#toHolder(parked, (worker) => worker.dismiss(projectId, parked), undefined).catch(() => {});
  }

  async isWarm(call: WorkerCall): Promise<boolean> {
    if (this.directory.size === 0) return false;
    return await this.#send(
      call.versionId,
      (worker) => worker.isWarm(call),
      () => false,
    );
  }

  async states(): Promise<WorkerState[]> {
    const states = this.directory.all.map(async (worker): Promise<WorkerState> => {
      const [state] = await worker.states().catch(() => []);
      return {
        state: 'unreachable',
        running_tasks: 0,
        most_sandboxes: 0,
        sandboxes: [],
        ...state,
        ...worker.address,
      };
    });
    return (await Promise.all(states)).sort((a, b) => String(a.url).localeCompare(String(b.url)));
  }

  async stopWriter(volume: DeletedVolume): Promise<void> {
    if (!this.directory.find(volume.holder)) await this.directory.refresh();
    await (this.directory.find(volume.holder) ?? lostRequest()).stopWriter(volume).catch(lostRequest);
  }

  async withdraw(workerId: string): Promise<void> {
    await this.directory.find(workerId)?.withdraw(workerId).catch(lostRequest);
  }

  /** A method that goes to the home of its request's key. */
  #routed<M extends WorkerMethod>(
    method: M,
    keyOf: (request: Parameters<WorkerLink[M]>[0]) => string,
    ifLost: () => never,
  ): WorkerLink[M] {
    const ask = (request: never) =>
      this.#send<unknown>(
        keyOf(request),
        (worker) => Reflect.apply(worker[method], worker, [request]),
        ifLost,
      );
    return ask as WorkerLink[M];
  }

  /** A worker that is full is passed over, unless it is the last. */
  async #toAny(call: WorkerCall, observer: CallObserver): Promise<Reply | Round> {
    const { versionId } = call;
    const full = new Set<ClusterWorker>();
    const open = () => this.directory.rankingOf(versionId).filter((worker) => !full.has(worker));
    let chosen: ClusterWorker | undefined;
    for (;;) {
      try {
        return await this.#send(
          versionId,
          (worker) => this.#balancer.during(versionId, worker, () => worker.call(call, observer)),
          () => LOST,
          () => (chosen = this.#balancer.choose(versionId, open())),
        );
      } catch (error) {
        if (!(chosen && error instanceof BerthError && error.code === 'overloaded')) throw error;
        full.add(chosen);
        if (open().length === 0) throw error;
      }
    }
  }

  /** Goes on to another worker only with a request that cannot have begun. */
  async #send<T>(
    key: string,
    ask: (worker: ClusterWorker) => Promise<T>,
    ifLost: () => T,
    choose = () => this.directory.homeOf(key),
  ): Promise<T> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (this.directory.size === 0) await this.directory.refresh();
      const worker = choose();
      if (!worker) break;
      try {
        return await ask(worker);
      } catch (error) {
        if (!(error instanceof NoAnswerError)) throw error;
        if (error.mayHaveBegun) return ifLost();
      }
    }
    throw unavailable('No worker is available. Start one with `berth start --role worker`, or try again.');
  }

  async #toHolder<T>(parked: string, ask: (worker: WorkerLink) => Promise<T>, ifGone: T): Promise<T> {
    const id = workerOfParked(parked);
    if (!this.directory.find(id)) await this.directory.refresh();
    const worker = this.directory.find(id);
    try {
      return worker ? await ask(worker) : ifGone;
    } catch (error) {
      if (error instanceof NoAnswerError) return ifGone;
      throw error;
    }
  }
}
