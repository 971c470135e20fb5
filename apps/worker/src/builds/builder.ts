import { Shares } from '@berth/cluster';
import {
  BerthError,
  type Build,
  type BuildRequest,
  type BuiltCode,
  type CodeType,
  ExposedServer,
  type JsonObject,
  type Limits,
  Manifest,
  METHODS,
} from '@berth/contracts';
import { NOT_STARTED, type Runtime, startupError } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';
import { z } from 'zod';
import type { Environments } from '../versions/environments.ts';
import { TrialRecorder } from './trial-recorder.ts';
import type { TrialCall, Trials } from './trials.ts';

/** Turns an upload into a server or a function that is known to start. Its code runs only in a sandbox. */
export class Builder {
  readonly #building: Shares;

  constructor(
    private readonly runtime: Runtime,
    private readonly trials: Trials,
    private readonly environments: Environments,
    private readonly limits: Limits,
  ) {
    this.#building = new Shares(limits, 'builds', 'uploads that a worker bundles at once');
  }

  async build(request: BuildRequest): Promise<Build> {
    const { built, changesLists, answer } = await this.#buildAndStart(request, 'server', METHODS.manifest);
    const changes_lists = changesLists || answer.changes_lists === true;
    return { ...built, manifest: parseAnswer(Manifest, { ...answer, changes_lists }) };
  }

  async buildFunction(request: BuildRequest): Promise<BuiltCode> {
    return (await this.#buildAndStart(request, 'function')).built;
  }

  async exposedServers(request: Omit<BuildRequest, 'slug'>): Promise<ExposedServer[]> {
    const { answer } = await this.#buildAndStart({ ...request, slug: '' }, 'server', METHODS.servers);
    return parseAnswer(z.object({ servers: z.array(ExposedServer) }), answer).servers;
  }

  /** `answer` is the program's result for `method`, and is empty if none is given. */
  async #buildAndStart(request: BuildRequest, kind: CodeType, method?: string) {
    const { tenantId, slug, keyId } = request;
    this.#building.take(tenantId);
    const { changesLists, ...built } = await this.runtime
      .build(request)
      .finally(() => this.#building.giveBack(tenantId));
    const environment = await this.environments.load({ ...request, key: { id: keyId, slug, of: 'trial' } });
    const recorder = new TrialRecorder(environment.scrubber);
    const spec = { kind, slug, environment, cpuMs: this.limits.startup_cpu_ms, startupRecorder: recorder };
    try {
      const answer = await this.trials.run(request, built, spec, async (call): Promise<JsonObject> =>
        method ? await ask(call, method, recorder, environment.scrubber) : {},
      );
      return { built, changesLists, answer };
    } catch (error) {
      throw error instanceof BerthError ? recorder.explain(error, built.warnings) : error;
    }
  }
}

async function ask(
  call: TrialCall,
  method: string,
  recorder: TrialRecorder,
  secrets: Scrubber,
): Promise<JsonObject> {
  recorder.thrown = undefined;
  const outcome = await call(method);
  if (outcome === NOT_STARTED) throw failedToStart('its process ended unexpectedly.');
  if ('questions' in outcome) throw failedToStart('it asked a question while describing itself.');
  if ('failure' in outcome) throw failedToStart(outcome.failure.message);
  if ('result' in outcome) return outcome.result;
  throw recorder.thrown
    ? startupError(recorder.thrown, 'server', secrets)
    : failedToStart(outcome.error.message);
}

const failedToStart = (cause: string) =>
  new BerthError('startup_failed', `The server failed to start: ${cause}`);

function parseAnswer<T>(schema: z.ZodType<T>, answer: JsonObject): T {
  const { data, error } = schema.safeParse(answer);
  if (!error) return data;
  const issues = error.issues.slice(0, 5).map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}`);
  throw new BerthError(
    'startup_failed',
    `The server describes itself in a way that MCP does not allow. ${issues.join('; ')}`,
  );
}
