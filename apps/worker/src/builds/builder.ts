import { TenantLimiter } from '@berth/cluster';
import {
  BerthError,
  type Build,
  type BuildRequest,
  type BuiltCode,
  type CodeType,
  ExposedServer,
  type JsonObject,
  channels,
  type RuntimeName,
  Manifest,
  METHODS,
} from '@berth/contracts';
import { type BuildContext, NOT_STARTED, type Runtime, type SandboxSpec, startupError } from '@berth/sandbox';
import type { Scrubber } from '@berth/scrubber';
import { z } from 'zod';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Installs } from '../files/installs.ts';
import type { CallerAccounts } from '../versions/caller-accounts.ts';
import type { Deployment, Environments } from '../versions/environments.ts';
import type { Versions } from '../versions/versions.ts';
import { TrialRecorder } from './trial-recorder.ts';
import type { TrialCall, Trials } from './trials.ts';

interface Parts {
  runtimes: Record<RuntimeName, Runtime>;
  trials: Trials;
  environments: Environments;
  accounts: CallerAccounts;
  versions: Versions;
  installs: Installs;
}

/** Turns an upload into a server or a function that is known to start. Its code runs only in a sandbox. */
export class Builder {
  readonly #building: Record<RuntimeName, TenantLimiter>;

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly parts: Parts,
  ) {
    const { limits } = dependencies.settings;
    this.#building = {
      isolate: new TenantLimiter(limits, 'builds', 'uploads that a worker bundles at once'),
      process: new TenantLimiter(limits, 'installs', 'packages that a worker installs at once'),
    };
  }

  async build(request: BuildRequest): Promise<Build> {
    const { built, changesLists, description, answer } = await this.#buildAndStart(
      request,
      'server',
      METHODS.manifest,
    );
    const changes_lists = changesLists || answer.changes_lists === true;
    const manifest = parseAnswer(Manifest, { ...answer, changes_lists });
    if (description) manifest.info.description ??= description;
    return { ...built, manifest };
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
    const { runtimes, trials, environments, accounts, versions, installs } = this.parts;
    const { settings, cluster } = this.dependencies;
    const { tenantId, projectId, slug, keyId, deployer, connections = [], runtime = 'isolate' } = request;
    const progress = (line: string) =>
      void cluster.bus.publish(channels.deployProgress(projectId, keyId), line).catch(() => {});
    const deployment: Deployment = { ...request, key: { id: keyId, slug, of: 'trial' } };
    // Before an install, which may take minutes, so that a missing secret is reported at once.
    const [ofProject, forRegistry] = await Promise.all([
      environments.load(deployment),
      environments.forRegistry(deployment),
      versions.sandboxQuotaOf({ tenantId, kind, runtime }),
    ]);
    const environment = deployer ? accounts.bind(ofProject, deployment, deployer) : ofProject;
    const keep: BuildContext['keep'] = (folder, facts) => installs.keep(tenantId, folder, facts);
    this.#building[runtime].take(tenantId);
    const { changesLists, description, ...built } = await runtimes[runtime]
      .build(request, { tenantId, ...forRegistry, progress, keep })
      .finally(() => this.#building[runtime].giveBack(tenantId));

    if (runtime === 'process') progress('Starting the server');
    const recorder = new TrialRecorder(environment.scrubber);
    const cpuMs = Math.max(
      settings.limits.startup_cpu_ms,
      runtime === 'process' ? settings.limits.process_cpu_ms : 0,
    );
    const spec = { tenantId, kind, slug, environment, cpuMs, startupRecorder: recorder };
    const runTrial = (opening?: SandboxSpec['opening']) =>
      trials.run(runtimes[runtime], request, built, { ...spec, opening }, async (call): Promise<JsonObject> =>
        method ? await ask(call, method, recorder, environment.scrubber) : {},
      );
    try {
      const answer = await runTrial();
      // The 2026 handshake may crash an old server, so it is tried in a separate process.
      if (answer.modern_stdio === false)
        answer.modern_stdio = (await runTrial('probe').catch(() => answer)).modern_stdio;
      return { built, changesLists, description, answer };
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      const explained = recorder.explain(error, built.warnings);
      const unconnected = deployer && (await accounts.failureFor(projectId, connections, deployer));
      if (!unconnected) throw explained;
      throw new BerthError(
        'connection_required',
        `A deploy reads the tools with the deployer's own credential. ${unconnected.message}\n\n${explained.message}`,
      );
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
