import { openCluster } from '@berth/cluster';
import { readSettings, type Reply, type Round, type ServerState, type WorkerCall } from '@berth/contracts';
import { packText, purposeOfSecret, Sealer } from '@berth/db';
import { eventually, openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import { createLogger, openTelemetry, type Telemetry } from '@berth/telemetry';
import * as fc from 'fast-check';
import { startWorker, type Worker } from '../src/index.ts';

/** Its one tool answers with the secret KEY as it was at start-up, and the number of calls that its process has had. */
const SERVER = `import { McpResponse, McpServer, McpTool } from '@berth/mcp';
  import { z } from 'zod';
  const key = process.env.KEY;
  let calls = 0;
  class CountTool extends McpTool {
    schema() { return z.looseObject({}); }
    async handle({ exits, asks }, ctx) {
      if (exits) process.exit(1);
      const count = ++calls;
      if (asks) await ctx.roots();
      return McpResponse.text(key + ' ' + count);
    }
  }
  export default class Counter extends McpServer { protected tools = [CountTool]; }`;

const sealer = new Sealer(Buffer.alloc(32, 1));
const opened: { close(): Promise<void> }[] = [];
let database: TestDatabase;
let telemetry: Telemetry;
let worker: Worker;
let build: Awaited<ReturnType<Worker['build']>>;

beforeAll(async () => {
  opened.push((database = await openTestDatabase()));
  const log = createLogger('silent');
  const { redisUrl, redisPrefix, dataDir: runtimeDir } = database.storage;
  const cluster = await openCluster({
    redisUrl,
    redisPrefix,
    postgres: database.connection,
    onError: (err) => log.error({ err }),
  });
  opened.push(cluster, (telemetry = await openTelemetry(database, log, undefined)));
  const data = { answer: () => Promise.reject(new Error('It has no tables.')) };
  opened.push(
    (worker = await startWorker({
      settings: readSettings({}),
      database,
      sealer,
      data,
      cluster,
      telemetry,
      runtimeDir,
    })),
  );
  const owner = await seedProject(database.prisma);
  build = await worker.build({
    ...owner,
    files: { 'server.ts': SERVER },
    slug: 'echo',
    vars: {},
    byAgent: false,
    keyId: 'k',
  });
});

afterAll(async () => {
  for (const part of opened.toReversed()) await part.close();
});

async function coldStarts(): Promise<number> {
  const count = /berth_cold_start_duration_seconds_count\{outcome="ok"\} (\d+)/.exec(
    await telemetry.metrics.render(),
  );
  return Number(count?.[1] ?? 0);
}

const textOf = (reply: Reply | Round) =>
  'result' in reply ? (reply.result.content as { text: string }[])[0]!.text : JSON.stringify(reply);

async function deploy(state: ServerState) {
  const { prisma } = database;
  const { tenantId, projectId, versionId } = await seedProject(prisma);
  const [code, sourceMap] = await Promise.all([packText(build.code), packText(build.sourceMap)]);
  await prisma.version.update({
    where: { id: versionId },
    data: {
      settings: JSON.stringify({ state, limits: {} }),
      manifest: JSON.stringify(build.manifest),
      bundle: { create: { format: build.format, code, sourceMap, upload: Buffer.alloc(0) } },
    },
  });
  const startsBefore = await coldStarts();
  let revision = 0;

  const server = {
    starts: async () => (await coldStarts()) - startsBefore,
    /** How many leases are held on each of its sandboxes. */
    leases: async () =>
      (await worker.states())[0]!.sandboxes
        .filter(({ project_id }) => project_id === projectId)
        .map(({ calls }) => calls),
    /** The bus is not told, so the worker learns of it late: from the revision that calls carry. */
    async setSecret(name: string, plain: string) {
      const key = { ownerId: projectId, name };
      const value = await sealer.seal(purposeOfSecret(key), plain);
      const create = { ...key, value, tenantId, projectId, isLimited: false, updatedAt: new Date() };
      await prisma.secret.upsert({ where: { ownerId_name: key }, create, update: { value } });
      ({ revision } = await prisma.project.update({
        where: { id: projectId },
        data: { revision: { increment: 1 } },
      }));
    },
    call(input = {}, resume?: string, answers?: WorkerCall['request']['answers']) {
      const caller = { id: 'ada', kind: 'token' as const, name: 'Ada', scopes: [] };
      const request = {
        method: 'tools/call',
        params: { name: 'count', arguments: input },
        caller,
        capabilities: { roots: {} },
        answers,
      };
      const parent = { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) };
      return worker.call(
        { projectId, versionId, revision, request, parent, resume },
        { signal: new AbortController().signal, notify() {} },
      );
    },
    burst: async (size: number) =>
      new Set((await Promise.all(Array.from({ length: size }, () => server.call()))).map(textOf)),
    dismiss: (parked: string) => worker.dismiss(projectId, parked),
  };
  await server.setSecret('KEY', 'first');
  return server;
}

/** What `size` calls answer in one process that has had `before`. */
const counted = (key: string, before: number, size: number) =>
  new Set(Array.from({ length: size }, (_, index) => `${key} ${before + index + 1}`));

test.each(['shared', 'per_caller', 'stateless'] as const)(
  'ten concurrent calls after a late secret change start one process for a %s server',
  async (state) => {
    const server = await deploy(state);
    await server.call();
    await server.setSecret('KEY', 'second');
    const answers = await server.burst(10);

    expect(await server.starts()).toBe(2);
    expect(answers).toEqual(counted('second', 0, 10));
  },
);

test('a shared server is replaced only by its exit or by a secret that it read, and no lease is left behind', async () => {
  const steps = fc.array(fc.oneof(fc.integer({ min: 1, max: 6 }), fc.constantFrom('KEY', 'OTHER', 'exit')), {
    minLength: 6,
    maxLength: 10,
  });
  const property = fc.asyncProperty(steps, async (all) => {
    const server = await deploy('shared');
    const model = { key: 'first', calls: 0, starts: 0, isRunning: false };
    const needProcess = () => {
      if (!model.isRunning) Object.assign(model, { calls: 0, starts: model.starts + 1, isRunning: true });
    };
    async function burst(size: number) {
      needProcess();
      expect(await server.burst(size)).toEqual(counted(model.key, model.calls, size));
      model.calls += size;
    }
    async function exit() {
      needProcess();
      expect(textOf(await server.call({ exits: true }))).toContain('process.exit(');
      model.isRunning = false;
    }
    async function change(name: string, value: string) {
      await server.setSecret(name, value);
      if (name === 'KEY') Object.assign(model, { key: value, isRunning: false });
    }
    for (const [index, step] of [...all, 1].entries())
      await (typeof step === 'number'
        ? burst(step)
        : step === 'exit'
          ? exit()
          : change(step, `value-${index}`));
    expect(await server.starts()).toBe(model.starts);
    expect(await server.leases()).toEqual([0]);
  });
  await fc.assert(property, { seed: 4, numRuns: 6, endOnFailure: true });
});

describe('a parked call', () => {
  async function parkOne() {
    const server = await deploy('shared');
    const { parked, questions } = (await server.call({ asks: true })) as Round;
    const answer = () => server.call({}, parked, { [Object.keys(questions)[0]!]: { roots: [] } });
    return { server, parked, answer };
  }

  test('keeps its old process through a secret change, until it is answered', async () => {
    const { server, answer } = await parkOne();
    await server.setSecret('KEY', 'second');
    expect(textOf(await server.call())).toBe('second 1');
    expect(await server.leases()).toEqual([1, 0]);
    expect(textOf(await answer())).toBe('first 1');
    await eventually(async () => expect(await server.leases()).toEqual([0]));
  });

  test('gives up its lease when it is dismissed, and then takes no answer', async () => {
    const { server, parked, answer } = await parkOne();
    await server.dismiss(parked);
    expect(await server.leases()).toEqual([0]);
    expect(await answer()).toMatchObject({ failure: { code: 'interrupted' } });
  });
});
