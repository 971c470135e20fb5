import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { selfSigned } from '../support/certificate.ts';
import { freePort } from '../support/platform.ts';
import { startServer } from './server-process.ts';

export interface Kubernetes {
  /** Names this server, and no other. */
  kubeconfig: string;
  /** A field that the server does not know is an error. */
  send(method: string, path: string, body?: object): Promise<{ status: number; body: any }>;
}

/** An API server and its etcd, on loopback. It validates, admits and stores, but has no node to run a pod. */
export async function startKubernetes(cleanup: AsyncDisposableStack): Promise<Kubernetes> {
  const { path: cwd } = cleanup.use(await mkdtempDisposable(join(tmpdir(), 'berth-kubernetes-')));
  const [store, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const server = `https://127.0.0.1:${port}`;
  const token = randomBytes(24).toString('hex');
  const { cert, key } = await selfSigned('127.0.0.1');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const files = {
    'cert.pem': cert,
    'key.pem': key,
    'accounts.pem': privateKey.export({ type: 'sec1', format: 'pem' }),
    'tokens.csv': `${token},test,test,system:masters`,
    kubeconfig: JSON.stringify({
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': 'cert.pem' } }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    }),
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(cwd, name), content, { mode: 0o600 });

  const options = { cwd, env: { PATH: process.env.PATH }, stop: 'SIGKILL' } as const;
  await startServer(
    cleanup,
    [
      'etcd',
      '--unsafe-no-fsync',
      `--listen-client-urls=${store}`,
      `--advertise-client-urls=${store}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
    ],
    { ...options, ready: /ready to serve client requests/ },
  );
  await startServer(
    cleanup,
    [
      'kube-apiserver',
      `--etcd-servers=${store}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--secure-port=${port}`,
      '--tls-cert-file=cert.pem',
      '--tls-private-key-file=key.pem',
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
      `--service-account-issuer=${server}`,
      '--service-account-key-file=accounts.pem',
      '--service-account-signing-key-file=accounts.pem',
      '--service-cluster-ip-range=10.0.0.0/24',
      '--allow-privileged',
      // No controller is there to give a namespace its default account.
      '--disable-admission-plugins=ServiceAccount',
    ],
    { ...options, ready: /Serving securely/ },
  );

  const send: Kubernetes['send'] = async (method, path, body) => {
    const url = new URL(path, server);
    if (body) url.searchParams.set('fieldValidation', 'Strict');
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const sent = request(url, { method, headers, ca: cert, agent: false }).end(JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const answer = await text(response);
    const isJson = response.headers['content-type'] === 'application/json';
    return { status: response.statusCode!, body: isJson ? JSON.parse(answer) : answer };
  };
  await eventually(async () => {
    const { status, body } = await send('GET', '/readyz');
    if (status !== 200) throw new Error(`kube-apiserver is not ready:\n${body}`);
  });
  return { kubeconfig: join(cwd, 'kubeconfig'), send };
}
