import { randomUUID } from 'node:crypto';
import { Shares } from '@berth/cluster';
import {
  BerthError,
  type Build,
  type BuildRequest,
  type BuiltCode,
  type CodeKind,
  ExposedServer,
  type JsonObject,
  Manifest,
  METHODS,
} from '@berth/contracts';
import { Cancellation } from '@berth/hot-path';
import {
  bundle,
  BUNDLE_FORMAT,
  NOT_STARTED,
  Sandbox,
  type SandboxHost,
  type SandboxPool,
  startupError,
  UploadedFiles,
} from '@berth/sandbox';
import { z } from 'zod';
import type { Environments } from '../calls/environments.ts';
import { TrialWitness } from './trial-witness.ts';

const DEPLOYER = { id: 'deploy', kind: 'anonymous' as const, name: 'deploy', scopes: [] };

/** Turns an upload into a server or a function that is known to start. Its code runs only in a sandbox. */
export class Builder {
  readonly #bundling: Shares;

  constructor(
    private readonly host: SandboxHost,
    private readonly pool: SandboxPool,
    private readonly environments: Environments,
  ) {
    this.#bundling = new Shares(host.limits, 'builds', 'uploads that a worker bundles at once');
  }

  async build(request: BuildRequest): Promise<Build> {
    const { answer, changesLists, ...built } = await this.#tryOut(request, 'server', (sandbox, witness) =>
      this.#ask(sandbox, witness, METHODS.manifest),
    );
    const manifest = parseAnswer(Manifest, {
      ...answer,
      changes_lists: changesLists || answer.changes_lists === true,
    });
    return { ...built, manifest };
  }

  async buildFunction(request: BuildRequest): Promise<BuiltCode> {
    const { entry, format, code, sourceMap, warnings } = await this.#tryOut(
      request,
      'function',
      async () => {},
    );
    return { entry, format, code, sourceMap, warnings };
  }

  async exposedServers(request: Omit<BuildRequest, 'slug'>): Promise<ExposedServer[]> {
    const { answer } = await this.#tryOut({ ...request, slug: '' }, 'server', (sandbox, witness) =>
      this.#ask(sandbox, witness, METHODS.servers),
    );
    return parseAnswer(z.object({ servers: z.array(ExposedServer) }), answer).servers;
  }

  async #tryOut<T>(
    request: BuildRequest,
    kind: CodeKind,
    use: (sandbox: Sandbox, witness: TrialWitness) => Promise<T>,
  ) {
    const { limits } = this.host;
    const { tenantId, projectId, slug, keyId } = request;
    const files = new UploadedFiles(request, limits);
    this.#bundling.take(tenantId);
    const built = await bundle(files, limits).finally(() => this.#bundling.giveBack(tenantId));
    const environment = await this.environments.load({ ...request, key: { id: keyId, slug, of: 'trial' } });
    const witness = new TrialWitness(environment.scrubber);
    const spec = {
      sourceMap: built.sourceMap,
      kind,
      slug,
      environment,
      cpuMs: limits.startup_cpu_ms,
      startup: witness,
      onNotification() {},
    };
    try {
      const { sandbox, release } = await this.pool.acquire(
        { key: randomUUID(), tenantId, projectId, serverId: '', use: 'once', stateful: false },
        () => Sandbox.start(this.host, built.code, async () => spec),
      );
      return {
        ...built,
        entry: files.entry,
        format: BUNDLE_FORMAT,
        answer: await use(sandbox, witness).finally(release),
      };
    } catch (error) {
      throw error instanceof BerthError ? witness.explain(error, built.warnings) : error;
    }
  }

  async #ask(sandbox: Sandbox, witness: TrialWitness, method: string): Promise<JsonObject> {
    witness.thrown = undefined;
    const outcome = await sandbox.call(
      { method, params: {}, caller: DEPLOYER },
      {
        witness,
        wall: { ms: this.host.limits.startup_ms, name: 'startup_ms' },
        observer: { cancellation: new Cancellation(), notify() {} },
      },
    );
    if (outcome === NOT_STARTED) throw failedToStart('its process ended unexpectedly.');
    if ('questions' in outcome) throw failedToStart('it asked a question while describing itself.');
    if ('failure' in outcome) throw failedToStart(outcome.failure.message);
    if ('result' in outcome) return outcome.result;
    throw witness.thrown
      ? startupError(witness.thrown, 'server', sandbox.environment.scrubber)
      : failedToStart(outcome.error.message);
  }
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
