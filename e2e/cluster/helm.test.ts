import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { DEFAULT_LIMITS, readSettings } from '@berth/contracts';
import { createTestStorage, eventually } from '@berth/db/testing';
import { parseAllDocuments } from 'yaml';
import { Terminal } from '../cli/support/terminal.ts';
import { type Kubernetes, startKubernetes } from '../services/kubernetes.ts';
import { metricOf } from '../support/cluster.ts';
import { freePort, ROOT } from '../support/platform.ts';
import { deployProbe } from '../support/process-servers.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';
import { type Container, environmentOf, probe, startContainer } from './support/pods.ts';

const CHART = join(ROOT, 'infra/helm');
const LEAST = {
  publicUrl: 'https://mcp.example.com',
  existingSecret: 'berth',
  image: { repository: 'registry.example.com/berth' },
};
const peers = (name: string) => [{ namespaceSelector: { matchLabels: { name } } }];
const EVERYTHING = {
  publicUrl: 'https://example.com/berth',
  image: { ...LEAST.image, tag: '7', pullSecrets: ['registry'] },
  functionsDomain: 'fn.example.net',
  trustedProxies: ['10.1.0.0/16'],
  drainMs: 1_200_000,
  settings: { BERTH_SIGN_UP: 'open', BERTH_LIMIT_STORAGE_BYTES: 20_000_000_000 },
  proxy: { https: 'http://proxy.example.com:3128', except: ['.svc', '10.0.0.0/8'] },
  authorities: { configMap: 'company' },
  otel: { endpoint: 'http://collector.example.com:4318', ratio: 0.5, attributes: { team: 'a, b' } },
  gateway: { autoscaling: { enabled: true }, nodeSelector: { pool: 'edge' } },
  worker: { autoscaling: { enabled: true }, access: 'privileged', runtimeClassName: 'kata' },
  files: { storageClass: 'nfs' },
  ingress: { enabled: true, className: 'nginx', tlsSecret: 'certificate' },
  networkPolicy: { clients: peers('edge'), monitoring: peers('metrics'), egress: [{ to: peers('data') }] },
  serviceMonitor: { enabled: true, labels: { release: 'prometheus' } },
};
const SECRET = {
  DATABASE_URL: 'postgresql://postgres.example.com/berth',
  REDIS_URL: 'redis://redis.example.com',
  BERTH_MASTER_KEY: randomBytes(32).toString('base64'),
};

const cleanup = new AsyncDisposableStack();
let kubernetes: Kubernetes;

async function helm(args: string[], values: object) {
  await using terminal = new Terminal({ 'values.json': JSON.stringify({ ...LEAST, ...values }) });
  // Whatever could point it at someone's real cluster is left out.
  for (const name of Object.keys(terminal.env))
    if (/^(HELM_|KUBE|XDG_)/.test(name)) delete terminal.env[name];
  Object.assign(terminal.env, { HOME: terminal.cwd, KUBECONFIG: kubernetes.kubeconfig });
  return await terminal.start('helm', [...args, 'berth', CHART, '--values=values.json']).ended;
}

async function create(path: string, object: object): Promise<void> {
  const { status, body } = await kubernetes.send('POST', path, object);
  if (status !== 201) throw new Error(body.message);
}

async function install(namespace: string, values: object): Promise<void> {
  const args = ['upgrade', '--install', '--create-namespace', `--namespace=${namespace}`];
  const { code, output } = await helm(args, values);
  if (code !== 0) throw new Error(output);
}

const stored = async (namespace: string, group: string, path: string) =>
  (await kubernetes.send('GET', `/apis/${group}/v1/namespaces/${namespace}/${path}`)).body;

const podOf = async (namespace: string, role: string) =>
  (await stored(namespace, 'apps', `deployments/berth-${role}`)).spec.template.spec;

/** Why a namespace that enforces this Pod Security level refuses the pod, if it does. */
async function refusalOf(level: string, spec: object): Promise<string | undefined> {
  const path = `/api/v1/namespaces/${level}/pods?dryRun=All`;
  return (await kubernetes.send('POST', path, { metadata: { name: 'trial' }, spec })).body.message;
}

beforeAll(async () => {
  kubernetes = await startKubernetes(cleanup);
  for (const name of ['restricted', 'baseline', 'privileged'])
    await create('/api/v1/namespaces', {
      metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': name } },
    });
  await create('/apis/node.k8s.io/v1/runtimeclasses', { metadata: { name: 'kata' }, handler: 'kata' });
  // In place of the Prometheus operator's own definition.
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  await create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: 'servicemonitors.monitoring.coreos.com' },
    spec: {
      group: 'monitoring.coreos.com',
      scope: 'Namespaced',
      names: { plural: 'servicemonitors', kind: 'ServiceMonitor' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  });
  await install('least', {});
  await install('everything', {});
  await install('everything', EVERYTHING);
});
afterAll(() => cleanup.disposeAsync());

test.each([
  ['the least values', {}, 9],
  ['every option', EVERYTHING, 13],
  ['IPv6 and a claim of your own', { ipFamily: 'IPv6', files: { existingClaim: 'mine' } }, 8],
])('with %s, every object passes strict validation', async (_name, values, count) => {
  const { stdout } = await helm(['template', '--namespace=privileged'], values);
  const objects = parseAllDocuments(stdout).flatMap((document) => document.toJS() ?? []);
  expect(objects).toHaveLength(count);
  for (const object of objects) {
    const group = object.apiVersion === 'v1' ? '/api/v1' : `/apis/${object.apiVersion}`;
    const plural = `${object.kind.toLowerCase().replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
    await create(`${group}/namespaces/privileged/${plural}?dryRun=All`, object);
  }
});

test('gateways are restricted, and workers exceed that only in what bubblewrap needs', async () => {
  expect(await refusalOf('restricted', await podOf('everything', 'gateway'))).toBeUndefined();
  const worker = await podOf('least', 'worker');
  expect(await refusalOf('privileged', worker)).toBeUndefined();
  expect(await refusalOf('privileged', await podOf('everything', 'worker'))).toBeUndefined();
  expect(await refusalOf('baseline', worker)).toMatch(/AppArmor.*seccompProfile/);
  for (const name of ['appArmorProfile', 'seccompProfile', 'procMount'])
    delete worker.containers[0].securityContext[name];
  expect(await refusalOf('restricted', worker)).toBeUndefined();
});

test.each([
  ['least', 'gateway', DEFAULT_LIMITS.drain_ms],
  ['everything', 'gateway', EVERYTHING.drainMs],
  ['everything', 'worker', EVERYTHING.drainMs],
])('in %s, a %s has time for its notice and its drain', async (namespace, role, drainMs) => {
  const pod = await podOf(namespace, role);
  const { limits, stopNoticeMs } = readSettings(environmentOf(pod.containers[0], SECRET));
  expect(limits.drain_ms).toBe(drainMs);
  expect(pod.terminationGracePeriodSeconds * 1000).toBe(stopNoticeMs + drainMs + 15_000);
});

test('values become settings', async () => {
  expect(environmentOf((await podOf('everything', 'worker')).containers[0], SECRET)).toMatchObject({
    BERTH_LIMIT_STORAGE_BYTES: '20000000000',
    NO_PROXY: '.svc,10.0.0.0/8',
    OTEL_TRACES_SAMPLER_ARG: '0.5',
    OTEL_RESOURCE_ATTRIBUTES: 'k8s.pod.name=worker,k8s.namespace.name=everything,team=a%2C%20b',
  });
});

test("the ingress serves the public path, OAuth's metadata and functions, but no metrics", async () => {
  const { spec } = await stored('everything', 'networking.k8s.io', 'ingresses/berth-gateway');
  const routes = spec.rules.flatMap(({ host, http }: any) =>
    http.paths.map(({ path, backend }: any) => `${host}${path} ${backend.service.port.name}`),
  );
  expect(routes).toEqual([
    '*.fn.example.net/metrics closed',
    '*.fn.example.net/ http',
    'example.com/berth http',
    'example.com/.well-known/oauth-authorization-server/berth http',
    'example.com/.well-known/openid-configuration/berth http',
    'example.com/.well-known/oauth-protected-resource/berth http',
  ]);
});

test.each([
  ['publicUrl', { publicUrl: 'mcp.example.com' }],
  ['existingSecret', { existingSecret: '' }],
  ['replica', { worker: { replica: 3 } }],
  ['drainMs', { drainMs: '30s' }],
  ['otel/protocol', { otel: { protocol: 'grpc' } }],
  ['proxy/https', { proxy: { https: 'http://user:password@proxy.example.com' } }],
  ['BERTH_MASTER_KEY', { settings: { BERTH_MASTER_KEY: 'key' } }],
  ['BERTH_LIMIT_DRAIN_MS', { settings: { BERTH_LIMIT_DRAIN_MS: 5 } }],
  ['trustedProxies', { ingress: { enabled: true } }],
  ['networkPolicy.monitoring', { serviceMonitor: { enabled: true } }],
  ['gateway.autoscaling.minReplicas', { gateway: { autoscaling: { minReplicas: 11 } } }],
])('a bad %s is refused by name', async (name, values) => {
  expect(await helm(['template'], values)).toMatchObject({ code: 1, stderr: expect.stringContaining(name) });
});

test("the pods' commands and settings pass their probes, serve calls and drain", async () => {
  await using stack = new AsyncDisposableStack();
  const storage = stack.adopt(await createTestStorage(), (made) => made.remove());
  const port = await freePort();
  const site = { url: `http://127.0.0.1:${port}`, adminToken: randomBytes(24).toString('hex') };
  await install('local', {
    publicUrl: site.url,
    stopNoticeMs: 1000,
    gateway: { port },
    worker: { port: await freePort() },
    settings: { BERTH_REDIS_PREFIX: storage.redisPrefix },
  });
  const secret = {
    ...SECRET,
    DATABASE_URL: storage.databaseUrl!,
    REDIS_URL: storage.redisUrl!,
    BERTH_ADMIN_TOKEN: site.adminToken,
  };
  const containers: Container[] = [];
  for (const role of ['gateway', 'worker']) containers.push((await podOf('local', role)).containers[0]);
  const runs = containers.map((container) => startContainer(stack.use(new Terminal()), container, secret));
  for (const run of runs) await run.prints('Berth is running');
  for (const container of containers)
    for (const kind of ['startupProbe', 'readinessProbe', 'livenessProbe'] as const)
      expect(await probe(container, kind)).toBe(200);
  await eventually(async () => expect(await metricOf(site, 'berth_workers')).toBe(1));

  const tenant = await newTenant(site);
  const isolate = await tenant.deploy(serverWith({ hello: `return text('hello');` }), { slug: 'isolate' });
  expect(await isolate.text('hello')).toBe('hello');
  const server = await deployProbe(tenant);
  expect(await server.run(`return 'started'`)).toBe('started');

  const slow = server.run(`await sleep(2500); return 'finished'`);
  const worker = { ...site, url: `http://127.0.0.1:${containers[1]!.ports[0]!.containerPort}` };
  await eventually(async () => expect(await metricOf(worker, 'berth_calls_in_flight')).toBe(1));
  const stopped = Promise.all(runs.map((run) => run.stop('SIGTERM')));
  expect(await slow).toBe('finished');
  expect((await stopped).map(({ code }) => code)).toEqual([0, 0]);
});
