import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Run, Terminal } from '../../cli/support/terminal.ts';
import { ROOT } from '../../support/platform.ts';

interface Variable {
  name: string;
  value?: string;
  valueFrom?: { fieldRef?: { fieldPath: string }; secretKeyRef?: { key: string } };
}

type Probe = 'startupProbe' | 'readinessProbe' | 'livenessProbe';

export interface Container extends Record<Probe, { httpGet: { path: string; port: string } }> {
  name: string;
  args: string[];
  env: Variable[];
  ports: { name: string; containerPort: number }[];
  volumeMounts: { mountPath: string }[];
}

/** What a kubelet makes of a container's `envFrom` and `env`. */
export function environmentOf(container: Container, secret: Record<string, string>): Record<string, string> {
  const fields: Record<string, string> = { 'metadata.name': container.name, 'status.podIP': '127.0.0.1' };
  const env = { ...secret };
  for (const { name, value, valueFrom: { fieldRef, secretKeyRef } = {} } of container.env) {
    const found = fieldRef ? fields[fieldRef.fieldPath] : secretKeyRef && secret[secretKeyRef.key];
    const expanded = value?.replace(/\$\$|\$\((\w+)\)/g, (whole, other?: string) =>
      other ? (env[other] ?? whole) : '$',
    );
    const given = found ?? expanded;
    if (given === undefined) throw new Error(`${name} has no value.`);
    env[name] = given;
  }
  return env;
}

/** Runs the image's entrypoint as a container would, but on loopback, and with folders for its volumes. */
export function startContainer(
  terminal: Terminal,
  container: Container,
  secret: Record<string, string>,
): Run {
  const env = environmentOf(container, secret);
  for (const { mountPath } of container.volumeMounts) {
    const folder = join(terminal.cwd, mountPath);
    mkdirSync(folder, { recursive: true });
    for (const name of Object.keys(env)) if (env[name] === mountPath) env[name] = folder;
  }
  Object.assign(terminal.env, env, { BERTH_HOME: ROOT, BERTH_HOST: '127.0.0.1' });
  return terminal.start(join(ROOT, 'infra/image/berth'), container.args);
}

export async function probe(container: Container, kind: Probe): Promise<number> {
  const { path, port } = container[kind].httpGet;
  const { containerPort } = container.ports.find(({ name }) => name === port)!;
  const response = await fetch(`http://127.0.0.1:${containerPort}${path}`);
  await response.arrayBuffer();
  return response.status;
}
